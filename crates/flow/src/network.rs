//! Maximum flow by Dinic's algorithm, without recursion. Tested against ac-library-rs.

const NONE: usize = usize::MAX;

/// An edge of the [`Network`] that returned it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EdgeId(usize);

/// Arc 2e runs along edge e, and arc 2e + 1 against it.
struct Arc {
    to: usize,
    spare: u64,
    next: usize,
}

/// A directed network with V nodes, numbered from 0, and E edges.
///
/// ```
/// let mut network = flow::Network::new(3);
/// let wide = network.add_edge(0, 1, 5);
/// network.add_edge(1, 2, 3);
///
/// assert_eq!(network.flow_up_to(0, 2, 1), 1);
/// assert_eq!(network.max_flow(0, 2), 2);
/// assert_eq!(network.flow_on(wide), 3);
/// assert_eq!(network.min_cut(0), [true, true, false]);
/// ```
pub struct Network {
    first_arc: Vec<usize>,
    arcs: Vec<Arc>,
}

impl Network {
    /// A network with no edges. O(V).
    ///
    /// ```
    /// assert_eq!(flow::Network::new(2).max_flow(0, 1), 0);
    /// ```
    pub fn new(nodes: usize) -> Self {
        Self { first_arc: vec![NONE; nodes], arcs: Vec::new() }
    }

    /// Adds an edge with no flow on it. Loops and parallel edges are allowed. Amortised O(1).
    ///
    /// ```
    /// let mut network = flow::Network::new(2);
    /// assert_ne!(network.add_edge(0, 1, 4), network.add_edge(0, 1, 4));
    /// ```
    ///
    /// # Panics
    ///
    /// If either end is not a node.
    pub fn add_edge(&mut self, from: usize, to: usize, capacity: u64) -> EdgeId {
        assert!(from.max(to) < self.first_arc.len(), "no such node");
        let id = EdgeId(self.arcs.len() / 2);
        for (from, to, spare) in [(from, to, capacity), (to, from, 0)] {
            let next = std::mem::replace(&mut self.first_arc[from], self.arcs.len());
            self.arcs.push(Arc { to, spare, next });
        }
        id
    }

    /// The flow that `edge` carries now. O(1).
    ///
    /// ```
    /// let mut network = flow::Network::new(2);
    /// let edge = network.add_edge(0, 1, 4);
    /// network.max_flow(0, 1);
    /// assert_eq!(network.flow_on(edge), 4);
    /// ```
    ///
    /// # Panics
    ///
    /// It may, if `edge` belongs to another network.
    pub fn flow_on(&self, edge: EdgeId) -> u64 {
        self.arcs[2 * edge.0 + 1].spare
    }

    /// [`flow_up_to`](Self::flow_up_to) with a limit of `u64::MAX`.
    ///
    /// ```
    /// let mut network = flow::Network::new(2);
    /// network.add_edge(0, 1, 4);
    /// assert_eq!([network.max_flow(0, 1), network.max_flow(0, 1)], [4, 0]);
    /// ```
    pub fn max_flow(&mut self, source: usize, sink: usize) -> u64 {
        self.flow_up_to(source, sink, u64::MAX)
    }

    /// Adds as much flow as fits, up to `limit`, and returns how much that was.
    ///
    /// O(V² E), and O(E √E) when every capacity is 1.
    ///
    /// ```
    /// let mut network = flow::Network::new(2);
    /// network.add_edge(0, 1, 4);
    /// assert_eq!([network.flow_up_to(0, 1, 3), network.flow_up_to(0, 1, 3)], [3, 1]);
    /// ```
    ///
    /// # Panics
    ///
    /// Unless `source` and `sink` are two different nodes.
    pub fn flow_up_to(&mut self, source: usize, sink: usize, limit: u64) -> u64 {
        assert!(source.max(sink) < self.first_arc.len(), "no such node");
        assert!(source != sink, "the source is the sink");
        let mut sent = 0;
        while sent < limit {
            let distance = self.distances_from(source);
            if distance[sink] == NONE {
                break;
            }
            sent += self.fill_shortest_paths(source, sink, limit - sent, &distance);
        }
        sent
    }

    /// Which nodes `source` can still send flow to. O(V + E).
    ///
    /// After a maximum flow, they are the smallest source side of a minimum cut.
    ///
    /// ```
    /// let mut network = flow::Network::new(2);
    /// network.add_edge(0, 1, 4);
    /// network.max_flow(0, 1);
    /// assert_eq!(network.min_cut(0), [true, false]);
    /// ```
    ///
    /// # Panics
    ///
    /// If `source` is not a node.
    pub fn min_cut(&self, source: usize) -> Vec<bool> {
        let distances = self.distances_from(source);
        distances.iter().map(|&distance| distance != NONE).collect()
    }

    fn distances_from(&self, source: usize) -> Vec<usize> {
        let mut distance = vec![NONE; self.first_arc.len()];
        distance[source] = 0;
        let mut queue = std::collections::VecDeque::from([source]);
        while let Some(node) = queue.pop_front() {
            let mut id = self.first_arc[node];
            while let Some(arc) = self.arcs.get(id) {
                if arc.spare > 0 && distance[arc.to] == NONE {
                    distance[arc.to] = distance[node] + 1;
                    queue.push_back(arc.to);
                }
                id = arc.next;
            }
        }
        distance
    }

    /// Walks back from the sink, where every step has a way on, until no shortest path is left.
    fn fill_shortest_paths(
        &mut self,
        source: usize,
        sink: usize,
        limit: u64,
        distance: &[usize],
    ) -> u64 {
        let mut untried = self.first_arc.clone();
        let mut path: Vec<usize> = Vec::new();
        let mut sent = 0;
        while sent < limit {
            let node = path.last().map_or(sink, |&id| self.arcs[id].to);
            if node == source {
                let spare = |id: &usize| self.arcs[id ^ 1].spare;
                let amount = path.iter().map(spare).fold(limit - sent, u64::min);
                for &id in &path {
                    self.arcs[id ^ 1].spare -= amount;
                    self.arcs[id].spare += amount;
                }
                sent += amount;
                let open = path.iter().take_while(|&id| self.arcs[id ^ 1].spare > 0);
                path.truncate(open.count());
            } else if let Some(arc) = self.arcs.get(untried[node]) {
                if self.arcs[untried[node] ^ 1].spare > 0 && distance[arc.to] == distance[node] - 1
                {
                    path.push(untried[node]);
                } else {
                    untried[node] = arc.next;
                }
            } else if let Some(dead_end) = path.pop() {
                untried[self.arcs[dead_end ^ 1].to] = self.arcs[dead_end].next;
            } else {
                break;
            }
        }
        sent
    }
}
