//! Dinic's algorithm on arcs that are stored side by side, without recursion.

use super::Edge;
use crate::lists::accumulate;

const NONE: u32 = u32::MAX;

/// One direction of an edge.
#[derive(Clone, Copy, Default)]
pub struct Arc {
    pub to: u32,
    /// The place of the other direction.
    pub twin: u32,
    pub spare: u64,
}

/// Node v's arcs are `arcs[starts[v]..starts[v + 1]]`.
pub struct Residual {
    starts: Vec<u32>,
    pub arcs: Vec<Arc>,
    /// Where each edge's forward arc is.
    pub places: Vec<u32>,
}

/// A node on the way back from the sink.
#[derive(Clone, Copy)]
struct Visit {
    node: usize,
    /// How much it could pass on to the sink, and how much of that has been found.
    wanted: u64,
    found: u64,
}

/// Distances from the source. The other nodes have `NONE`.
pub struct Levels {
    pub of: Vec<u32>,
    reached: Vec<u32>,
}

impl Levels {
    pub fn new(nodes: usize) -> Self {
        Self { of: vec![NONE; nodes], reached: Vec::new() }
    }

    pub fn has(&self, node: usize) -> bool {
        self.of[node] != NONE
    }
}

impl Residual {
    pub fn new(nodes: usize, edges: impl Iterator<Item = Edge> + Clone) -> Self {
        let mut starts = vec![0; nodes + 1];
        for edge in edges.clone() {
            starts[edge.from] += 1;
            starts[edge.to] += 1;
        }
        let mut arcs = vec![Arc::default(); accumulate(&mut starts)];
        let place = |Edge { from, to, capacity, flow }| {
            starts[from] -= 1;
            let forth = starts[from];
            starts[to] -= 1;
            let back = starts[to];
            arcs[forth as usize] = Arc { to: to as u32, twin: back, spare: capacity - flow };
            arcs[back as usize] = Arc { to: from as u32, twin: forth, spare: flow };
            forth
        };
        let places = edges.map(place).collect();
        Self { starts, arcs, places }
    }

    pub fn flow_up_to(&mut self, source: usize, sink: usize, limit: u64) -> u64 {
        let mut levels = Levels::new(self.starts.len() - 1);
        let (mut untried, mut path, mut sent) = (self.starts.clone(), Vec::new(), 0);
        while sent < limit {
            self.measure(source, Some(sink), &mut levels);
            if !levels.has(sink) {
                break;
            }
            path.push(Visit { node: sink, wanted: limit - sent, found: 0 });
            sent += self.fill_paths(source, &mut levels.of, &mut untried, &mut path);
            for node in levels.reached.drain(..).map(|node| node as usize) {
                (levels.of[node], untried[node]) = (NONE, self.starts[node]);
            }
        }
        sent
    }

    /// Breadth-first search that does not pass through `sink`.
    ///
    /// On finding the sink it goes on for as long again. That at most doubles its time, and lets
    /// one phase fill paths of many lengths.
    pub fn measure(&self, source: usize, sink: Option<usize>, Levels { of, reached }: &mut Levels) {
        of[source] = 0;
        reached.push(source as u32);
        let (mut next, mut work, mut most_work) = (0, 0, usize::MAX);
        while next < reached.len() && work <= most_work {
            let node = reached[next] as usize;
            next += 1;
            if Some(node) == sink {
                most_work = 2 * work;
                continue;
            }
            let arcs = &self.arcs[self.starts[node] as usize..self.starts[node + 1] as usize];
            let level = of[node] + 1;
            work += arcs.len();
            for arc in arcs {
                if arc.spare > 0 && of[arc.to as usize] == NONE {
                    of[arc.to as usize] = level;
                    reached.push(arc.to);
                }
            }
        }
    }

    /// Searches back from the sink, which is all that `path` holds, and returns the flow found.
    ///
    /// The first step may go to any level, and each other goes one down. No arc of a node before
    /// `untried[node]` can bring more. For the nodes on `path`, the arc there is the one taken.
    fn fill_paths(
        &mut self,
        source: usize,
        levels: &mut [u32],
        untried: &mut [u32],
        path: &mut Vec<Visit>,
    ) -> u64 {
        levels[path[0].node] = NONE;
        let mut visit = path[0];
        path.clear();
        loop {
            let Visit { node, wanted, found } = visit;
            if node == source {
                visit.found = wanted;
            } else if found < wanted {
                let below = levels[node].wrapping_sub(1);
                let is_next = |level: u32| level == below || path.is_empty() && level != NONE;
                let rest = &self.arcs[untried[node] as usize..self.starts[node + 1] as usize];
                let inflow = |arc: &Arc| self.arcs[arc.twin as usize].spare;
                match rest
                    .iter()
                    .position(|arc| is_next(levels[arc.to as usize]) && inflow(arc) > 0)
                {
                    Some(skipped) => {
                        untried[node] += skipped as u32;
                        path.push(visit);
                        let (arc, left) = (&rest[skipped], wanted - found);
                        visit = Visit {
                            node: arc.to as usize,
                            wanted: left.min(inflow(arc)),
                            found: 0,
                        };
                        continue;
                    }
                    None => levels[node] = NONE,
                }
            }
            let amount = visit.found;
            visit = match path.pop() {
                Some(earlier) => Visit { found: earlier.found + amount, ..earlier },
                None => return amount,
            };
            let back = &mut self.arcs[untried[visit.node] as usize];
            back.spare += amount;
            let forth = back.twin as usize;
            self.arcs[forth].spare -= amount;
        }
    }
}
