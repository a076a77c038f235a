//! Dinic's algorithm (Dinitz, 1970), without recursion.
//!
//! ```text
//! repeat:
//!     find each node's level, its distance from any excess, without passing through the sink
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

/// Scratch space.
#[derive(Clone, Default)]
pub struct Dinic {
    /// `NONE` for a node that is not reached, or leads nowhere.
    levels: Vec<u32>,
    reached: Vec<u32>,
    /// How many of a node's arcs can bring no more. On the path, the next is the one taken.
    tried: Vec<u32>,
    path: Vec<Visit>,
}

/// Which nodes `source` can send flow to.
pub fn reach(network: &Residual, source: usize) -> Vec<bool> {
    let mut dinic = Dinic { levels: vec![NONE; network.lists.len()], ..Dinic::default() };
    dinic.levels[source] = 0;
    dinic.reached.push(source as u32);
    dinic.measure(network, None);
    dinic.levels.iter().map(|&level| level != NONE).collect()
}

impl Dinic {
    /// Moves the excess of `sources` to `sink`. `false` if it gives up, after about `turn` steps.
    pub fn drains(
        &mut self,
        network: &mut Residual,
        excess: &mut [u64],
        sources: &[usize],
        sink: usize,
        turn: u64,
        steps: &mut u64,
    ) -> bool {
        let end = *steps + turn;
        self.levels.resize(network.lists.len(), NONE);
        self.tried.resize(network.lists.len(), 0);
        while *steps < end {
            let mut waiting = 0;
            for &source in sources.iter().filter(|&&source| excess[source] > 0) {
                self.levels[source] = 0;
                self.reached.push(source as u32);
                waiting += excess[source];
            }
            *steps += (sources.len() + self.measure(network, Some(sink))) as u64;
            let is_reached = self.levels[sink] != NONE;
            if is_reached {
                let last = Visit { node: sink, wanted: waiting, found: 0 };
                // A phase that is cut short would only have to be measured again.
                *steps += self.fill_paths(network, excess, last, turn);
            }
            for node in self.reached.drain(..) {
                self.levels[node as usize] = NONE;
                self.tried[node as usize] = 0;
            }
            if !is_reached {
                return true;
            }
        }
        false
    }

    /// Breadth-first search from `reached`, that does not pass through `sink`. Returns its steps.
    ///
    /// On finding the sink it goes on for as long again. That at most doubles its time, and lets
    /// one phase fill paths of many lengths.
    fn measure(&mut self, network: &Residual, sink: Option<usize>) -> usize {
        let levels = &mut self.levels[..];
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
            let arcs = network.arcs_of(node);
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

    /// A depth-first search back from the sink, with `path` as its stack. Returns its steps.
    fn fill_paths(
        &mut self,
        network: &mut Residual,
        excess: &mut [u64],
        mut visit: Visit,
        most_steps: u64,
    ) -> u64 {
        let sink = visit.node;
        let mut steps = 0;
        self.levels[sink] = NONE;
        loop {
            if visit.found < visit.wanted && steps < most_steps {
                steps += 1;
                if let Some((node, inflow)) =
                    self.next_supplier(network, visit.node, visit.node == sink)
                {
                    self.path.push(visit);
                    visit =
                        Visit { node, wanted: inflow.min(visit.wanted - visit.found), found: 0 };
                    if self.levels[node] == 0 {
                        visit.found = visit.wanted.min(excess[node]);
                        excess[node] -= visit.found;
                    }
                    continue;
                }
                self.levels[visit.node] = NONE;
            }
            let amount = visit.found;
            visit = match self.path.pop() {
                Some(earlier) => Visit { found: earlier.found + amount, ..earlier },
                None => {
                    excess[sink] += amount;
                    return steps;
                }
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
        let inflow = |arc: &Arc| network.room_against(arc);
        let list = &network.lists[node];
        let rest = network.arcs_in(list.start + self.tried[node]..list.end);
        let skipped =
            rest.iter().position(|arc| is_next(self.levels[arc.to as usize]) && inflow(arc) > 0)?;
        self.tried[node] += skipped as u32;
        Some((rest[skipped].to as usize, inflow(&rest[skipped])))
    }
}
