//! Dinic's algorithm (Dinitz, 1970), without recursion.
//!
//! ```text
//! repeat:
//!     find each node's level, its distance from the source, without passing through the sink
//!     fill every path that goes up one level at each step, and then from any level to the sink
//! until the sink is out of reach
//! ```
//!
//! The usual rule allows only the shortest paths. This one allows those too, so after a phase none
//! of them is left. Every arc that a phase opens leads down a level or out of the sink, so none
//! makes a way to the sink shorter. The sink's distance thus grows in each phase, and the usual
//! bounds hold.

use super::residual::{Arc, Residual};

const NONE: u32 = u32::MAX;

/// A node on the way back from the sink.
#[derive(Clone, Copy)]
struct Visit {
    node: usize,
    /// How much it could pass on to the sink, and how much of that has been found.
    wanted: u64,
    found: u64,
}

/// Scratch space. It is kept between flows, so that one costs only as much as it reaches.
#[derive(Clone, Default)]
pub struct Dinic {
    /// `NONE` for a node that is not reached, or leads nowhere.
    levels: Vec<u32>,
    reached: Vec<u32>,
    /// How many of a node's arcs can bring no more. On the path, the next is the one taken.
    tried: Vec<u32>,
    path: Vec<Visit>,
    /// How many more steps this flow may take. A step is a look at an arc, or a visit to a node.
    budget: u64,
}

/// Which nodes `source` can send flow to.
pub fn reach(network: &Residual, source: usize) -> Vec<bool> {
    let mut dinic = Dinic { levels: vec![NONE; network.lists.len()], ..Dinic::default() };
    dinic.measure(network, source, None);
    dinic.levels.iter().map(|&level| level != NONE).collect()
}

impl Dinic {
    /// Returns the flow, and whether that is all. It gives up after about `budget` steps.
    pub fn flow_up_to(
        &mut self,
        network: &mut Residual,
        [source, sink]: [usize; 2],
        limit: u64,
        budget: u64,
    ) -> (u64, bool) {
        let mut sent = 0;
        self.budget = budget;
        while sent < limit {
            if self.budget == 0 {
                return (sent, false);
            }
            self.levels.resize(network.lists.len(), NONE);
            self.tried.resize(network.lists.len(), 0);
            let work = self.measure(network, source, Some(sink));
            let is_reached = self.levels[sink] != NONE;
            if is_reached {
                sent += self.fill_paths(network, source, sink, limit - sent);
            }
            self.budget = self.budget.saturating_sub(work as u64);
            for node in self.reached.drain(..) {
                self.levels[node as usize] = NONE;
                self.tried[node as usize] = 0;
            }
            if !is_reached {
                break;
            }
        }
        (sent, true)
    }

    /// Breadth-first search that does not pass through `sink`. Returns how many arcs it looked at.
    ///
    /// On finding the sink it goes on for as long again. That at most doubles its time, and lets
    /// one phase fill paths of many lengths.
    fn measure(&mut self, network: &Residual, source: usize, sink: Option<usize>) -> usize {
        let levels = &mut self.levels[..];
        levels[source] = 0;
        self.reached.push(source as u32);
        let mut next = 0;
        let mut work = 0;
        let mut most_work = usize::MAX;
        while next < self.reached.len() && work <= most_work {
            let node = self.reached[next] as usize;
            next += 1;
            if Some(node) == sink {
                most_work = 2 * work;
                continue;
            }
            let arcs = network.arcs_in(network.lists[node].clone());
            let level = levels[node] + 1;
            work += arcs.len();
            for arc in arcs {
                if arc.residual > 0 && levels[arc.to as usize] == NONE {
                    levels[arc.to as usize] = level;
                    self.reached.push(arc.to);
                }
            }
        }
        work
    }

    /// A depth-first search back from the sink, with `path` as its stack. Returns the flow found.
    fn fill_paths(
        &mut self,
        network: &mut Residual,
        source: usize,
        sink: usize,
        limit: u64,
    ) -> u64 {
        self.levels[sink] = NONE;
        let mut visit = Visit { node: sink, wanted: limit, found: 0 };
        loop {
            if visit.node == source {
                visit.found = visit.wanted;
            } else if visit.found < visit.wanted && self.budget > 0 {
                self.budget -= 1;
                if let Some((node, inflow)) =
                    self.next_supplier(network, visit.node, visit.node == sink)
                {
                    self.path.push(visit);
                    visit =
                        Visit { node, wanted: inflow.min(visit.wanted - visit.found), found: 0 };
                    continue;
                }
                self.levels[visit.node] = NONE;
            }
            let amount = visit.found;
            visit = match self.path.pop() {
                Some(earlier) => Visit { found: earlier.found + amount, ..earlier },
                None => return amount,
            };
            let place = network.lists[visit.node].start + self.tried[visit.node];
            let back = &mut network.arcs[place as usize];
            back.residual += amount;
            let forth = back.reverse as usize;
            network.arcs[forth].residual -= amount;
        }
    }

    /// The next neighbour that may send to `node`, and how much its arc can carry.
    #[inline(always)]
    fn next_supplier(
        &mut self,
        network: &Residual,
        node: usize,
        is_sink: bool,
    ) -> Option<(usize, u64)> {
        let below = self.levels[node].wrapping_sub(1);
        let is_next = |level: u32| level != NONE && (is_sink || level == below);
        let inflow = |arc: &Arc| network.arcs[arc.reverse as usize].residual;
        let list = &network.lists[node];
        let rest = network.arcs_in(list.start + self.tried[node]..list.end);
        let skipped =
            rest.iter().position(|arc| is_next(self.levels[arc.to as usize]) && inflow(arc) > 0)?;
        self.tried[node] += skipped as u32;
        Some((rest[skipped].to as usize, inflow(&rest[skipped])))
    }
}
