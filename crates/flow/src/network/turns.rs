//! Which engine goes next in a maximum flow.
//!
//! Both move excess towards a drain, and either can carry on from where the other stopped.
//! `pseudoflow` is the quicker on most networks, but always looks at the whole. A phase of `dinic`
//! costs only what it reaches, so that goes first after a small change, and where the flow comes in
//! single units, as in a matching.
//!
//! From then on they alternate, and each turn is twice as long as the last. So the total is within
//! a constant factor of the better of their two bounds.
//!
//! ```text
//! flow_up_to:
//!     give the source an excess of the limit
//!     Dinic's first turns, if the change was small or the flow comes in units
//!     if they did not finish: drain to the sink, and then drain what is left to the source
//!
//! drain:
//!     until no excess can reach the drain:
//!         a turn of Pseudoflow::drains, then a shorter one of Dinic::drains
//!         double the turn
//! ```

use super::dinic::Dinic;
use super::pseudoflow::Pseudoflow;
use super::residual::Residual;

// The first turns are in steps for each node and arc. A whole phase of Dinic's takes about two.

/// Enough to fill one new path and find that there is no other.
const AFTER_A_SMALL_CHANGE: u64 = 3;
/// About five phases, which finish an easy matching. A hard one is better left to pseudoflow.
const FOR_SINGLE_UNITS: u64 = 10;
/// Most networks need less, so they never pay for a change of engine, which loses the forest.
const FOR_PSEUDOFLOW: u64 = 64;
/// Pseudoflow's turn is this many times as long as Dinic's after it. Dinic is there for its bound
/// and seldom wins, so it adds only an eighth.
const PSEUDOFLOW_SHARE: u64 = 8;

/// Its space is kept between flows, so that a small one costs only as much as it reaches.
#[derive(Clone, Default)]
pub struct Engines {
    dinic: Dinic,
    /// All 0 between flows. During one they add up to at most its limit, so none overflows.
    excess: Vec<u64>,
    /// The work so far. A step is a look at an arc, or a visit to a node.
    pub steps: u64,
}

impl Engines {
    /// `is_fresh` says that the network was just built, so the flow is likely to be large.
    pub fn flow_up_to(
        &mut self,
        network: &mut Residual,
        [source, sink]: [usize; 2],
        limit: u64,
        is_fresh: bool,
    ) -> u64 {
        self.excess.resize(network.lists.len(), 0);
        self.excess[source] = limit;
        let mut finishes = |network: &mut Residual, steps_each: u64| {
            let turn = steps_each * network.size();
            self.dinic.drains(network, &mut self.excess, &[source], sink, turn, &mut self.steps)
        };
        let is_done = !is_fresh && finishes(network, AFTER_A_SMALL_CHANGE)
            || is_in_units(network, [source, sink]) && finishes(network, FOR_SINGLE_UNITS);
        if !is_done {
            let turn = FOR_PSEUDOFLOW * network.size();
            self.drain(network, sink, None, turn);
            // What cannot reach the sink goes back.
            self.excess[source] = 0;
            self.drain(network, source, Some(sink), turn);
        }
        self.excess[source] = 0;
        std::mem::take(&mut self.excess[sink])
    }

    /// Moves all the excess that can reach `drain` to it, but for that of `closed`.
    fn drain(
        &mut self,
        network: &mut Residual,
        drain: usize,
        closed: Option<usize>,
        mut turn: u64,
    ) {
        let Self { dinic, excess, steps } = self;
        let holders = |excess: &[u64]| -> Vec<usize> {
            let holds = |&node: &usize| excess[node] > 0 && node != drain && Some(node) != closed;
            (0..excess.len()).filter(holds).collect()
        };
        let mut is_done = holders(excess).is_empty();
        while !is_done {
            let end = *steps + turn;
            while !is_done && *steps < end {
                is_done = Pseudoflow::new(network, excess, drain, closed).drains(steps, end);
            }
            is_done = is_done || {
                let sources = holders(excess);
                dinic.drains(network, excess, &sources, drain, turn / PSEUDOFLOW_SHARE, steps)
            };
            turn *= 2;
        }
    }
}

fn is_in_units(network: &Residual, [source, sink]: [usize; 2]) -> bool {
    network.arcs_of(source).iter().all(|arc| arc.residual <= 1)
        || network.arcs_of(sink).iter().all(|arc| network.room_against(arc) <= 1)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::network::Pair;
    use testkit::Random;

    #[test]
    fn each_engine_carries_on_from_the_other_however_short_the_turns() {
        let random = &mut Random::new(1);
        for _ in 0..300 {
            let nodes = random.within(2..=200);
            let mut peer = ac_library::MfGraph::new(nodes);
            let edge = |_| {
                let [from, to] = [(); 2].map(|()| random.extent(nodes) - 1);
                let capacity = random.below(100) as u64;
                peer.add_edge(from, to, capacity);
                Pair { from, to, rooms: [capacity, 0] }
            };
            let edges: Vec<_> = (0..4 * nodes).map(edge).collect();
            let network = &mut Residual::new(nodes, edges.into_iter());
            let mut engines = Engines { excess: vec![0; nodes], ..Engines::default() };
            let (sink, supply) = (nodes - 1, random.extent(100_000) as u64);
            engines.excess[0] = supply;
            engines.drain(network, sink, None, PSEUDOFLOW_SHARE);
            engines.drain(network, 0, Some(sink), PSEUDOFLOW_SHARE);
            let flow = peer.flow_with_capacity(0, sink, supply);
            assert_eq!([engines.excess[0], engines.excess[sink]], [supply - flow, flow]);
        }
    }
}
