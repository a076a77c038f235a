//! Maximum flow, without recursion.
//!
//! `pseudoflow` is the quickest way to a large flow, but always looks at the whole network. A phase
//! of `dinic` costs only what it reaches, so that goes first after a small change. It is also the
//! better where the flow comes in single units, as in a matching.

mod components;
mod dinic;
mod forest;
mod pseudoflow;
mod residual;

use dinic::Dinic;
pub(crate) use residual::{Arc, Residual};
use std::fmt;

/// Dinic gives up after this many steps for each arc.
const DINIC_STEPS: u64 = 3;
/// Rebuilding every list is the quicker way once one edge in this many is new.
const EDGES_PER_NEW_EDGE: usize = 8;

/// An edge of the network that returned it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EdgeId(pub(crate) usize);

/// An edge as it is now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edge {
    /// The node that it leaves.
    pub from: usize,
    /// The node that it enters.
    pub to: usize,
    /// The most that it can carry.
    pub capacity: u64,
    /// What it carries.
    pub flow: u64,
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
#[derive(Clone)]
pub struct Network {
    nodes: usize,
    /// The edges that were there at the last flow.
    residual: Residual,
    /// Those added since, as their ends and capacity.
    added: Vec<(u32, u32, u64)>,
    dinic: Dinic,
}

impl fmt::Debug for Network {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let edges: Vec<_> = self.edges().collect();
        formatter
            .debug_struct("Network")
            .field("nodes", &self.nodes)
            .field("edges", &edges)
            .finish()
    }
}

impl Network {
    /// A network with no edges. O(V).
    ///
    /// ```
    /// assert_eq!(flow::Network::new(2).max_flow(0, 1), 0);
    /// ```
    ///
    /// # Panics
    ///
    /// If V is 2³¹ or more.
    pub fn new(nodes: usize) -> Self {
        assert!(nodes < 1 << 31, "too many nodes");
        Self {
            nodes,
            residual: Residual::new(nodes, std::iter::empty()),
            added: Vec::new(),
            dinic: Dinic::default(),
        }
    }

    /// Adds an edge with no flow on it. Loops and parallel edges are allowed. Amortised O(1).
    ///
    /// It may follow a flow. The next flow keeps what is there, and adds to it.
    ///
    /// ```
    /// let mut network = flow::Network::new(2);
    /// assert_ne!(network.add_edge(0, 1, 4), network.add_edge(0, 1, 4));
    /// ```
    ///
    /// # Panics
    ///
    /// If either end is not a node, or E would reach 2³¹.
    pub fn add_edge(&mut self, from: usize, to: usize, capacity: u64) -> EdgeId {
        assert!(from.max(to) < self.nodes, "no such node");
        let id = self.edge_count();
        assert!(id + 1 < 1 << 31, "too many edges");
        self.added.push((from as u32, to as u32, capacity));
        EdgeId(id)
    }

    /// The id of the edge that was added after `index` others. O(1).
    ///
    /// ```
    /// let mut network = flow::Network::new(2);
    /// assert_eq!(network.add_edge(0, 1, 4), network.edge_id(0));
    /// ```
    ///
    /// # Panics
    ///
    /// If there is no such edge.
    pub fn edge_id(&self, index: usize) -> EdgeId {
        assert!(index < self.edge_count(), "no such edge");
        EdgeId(index)
    }

    /// Reads an edge back. O(1).
    ///
    /// ```
    /// let mut network = flow::Network::new(2);
    /// let id = network.add_edge(0, 1, 4);
    /// network.flow_up_to(0, 1, 3);
    /// assert_eq!(network.edge(id), flow::Edge { from: 0, to: 1, capacity: 4, flow: 3 });
    /// ```
    ///
    /// # Panics
    ///
    /// It may, if `edge` belongs to another network.
    #[inline]
    pub fn edge(&self, edge: EdgeId) -> Edge {
        let Residual { arcs, places, .. } = &self.residual;
        let (from, to, capacity, flow) = match places.get(edge.0) {
            Some(&place) => {
                let forth = arcs[place as usize];
                let back = arcs[forth.reverse as usize];
                (back.to, forth.to, forth.residual + back.residual, back.residual)
            }
            None => {
                let (from, to, capacity) = self.added[edge.0 - places.len()];
                (from, to, capacity, 0)
            }
        };
        Edge { from: from as usize, to: to as usize, capacity, flow }
    }

    /// Every edge, in the order in which they were added. O(E).
    ///
    /// ```
    /// let mut network = flow::Network::new(2);
    /// network.add_edge(0, 1, 4);
    /// network.add_edge(1, 0, 5);
    /// assert!(network.edges().map(|edge| edge.capacity).eq([4, 5]));
    /// ```
    pub fn edges(&self) -> impl ExactSizeIterator<Item = Edge> + Clone + '_ {
        (0..self.edge_count()).map(move |id| self.edge(EdgeId(id)))
    }

    /// Sets an edge's capacity and its flow, and changes no other edge. Amortised O(1).
    ///
    /// ```
    /// let mut network = flow::Network::new(2);
    /// let id = network.add_edge(0, 1, 4);
    /// network.max_flow(0, 1);
    /// network.change_edge(id, 9, network.flow_on(id));
    /// assert_eq!(network.max_flow(0, 1), 5);
    /// ```
    ///
    /// # Panics
    ///
    /// If `flow` is over `capacity`. It may, if `edge` belongs to another network.
    pub fn change_edge(&mut self, edge: EdgeId, capacity: u64, flow: u64) {
        assert!(flow <= capacity, "the flow is over the capacity");
        if let Some(index) = edge.0.checked_sub(self.residual.places.len()) {
            if flow == 0 {
                self.added[index].2 = capacity;
                return;
            }
            self.absorb_added();
        }
        let Residual { arcs, places, .. } = &mut self.residual;
        let forth = places[edge.0] as usize;
        let back = arcs[forth].reverse as usize;
        (arcs[forth].residual, arcs[back].residual) = (capacity - flow, flow);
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
        self.edge(edge).flow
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
        assert!(source.max(sink) < self.nodes, "no such node");
        assert!(source != sink, "the source is the sink");
        let is_new = self.absorb_added();
        let budget = if is_new { 0 } else { DINIC_STEPS * self.residual.arcs.len() as u64 };
        match self.dinic.flow_up_to(&mut self.residual, [source, sink], limit, budget) {
            (sent, true) => sent,
            (sent, false) => {
                self.dinic = Dinic::default();
                sent + large_flow(&mut self.residual, [source, sink], limit - sent)
            }
        }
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
        let rebuilt = (!self.added.is_empty()).then(|| Residual::new(self.nodes, self.edges()));
        dinic::reach(rebuilt.as_ref().unwrap_or(&self.residual), source)
    }

    fn edge_count(&self) -> usize {
        self.residual.places.len() + self.added.len()
    }

    /// Tells whether every list was built anew.
    fn absorb_added(&mut self) -> bool {
        let are_many = self.added.len() > (self.nodes / 2 + self.edge_count()) / EDGES_PER_NEW_EDGE;
        if are_many {
            self.residual = Residual::new(self.nodes, self.edges());
            self.added = Vec::new();
        }
        for (from, to, capacity) in self.added.drain(..) {
            self.residual.insert(from as usize, to as usize, capacity);
        }
        are_many
    }
}

/// [`Network::flow_up_to`], where it may take time for the whole network.
pub(crate) fn large_flow(residual: &mut Residual, [source, sink]: [usize; 2], limit: u64) -> u64 {
    let arcs_of = |node: usize| residual.arcs_in(residual.lists[node].clone()).iter();
    let is_in_units = arcs_of(source).all(|arc| arc.residual <= 1)
        || arcs_of(sink).all(|arc| residual.arcs[arc.reverse as usize].residual <= 1);
    if is_in_units {
        Dinic::default().flow_up_to(residual, [source, sink], limit, u64::MAX).0
    } else {
        pseudoflow::flow_up_to(residual, source, sink, limit)
    }
}
