//! The residual network, as both methods for costs see it.

use crate::{EdgeId, Network};
use std::ops::{Add, Neg, Sub};

/// `i64`, or `i128` where the costs are huge.
pub trait Cost:
    Copy + Ord + From<i64> + Into<i128> + Add<Output = Self> + Sub<Output = Self> + Neg<Output = Self>
{
}

impl Cost for i64 {}
impl Cost for i128 {}

/// Arc 2e runs along entry e, and arc 2e + 1 against it. So `arc ^ 1` is an arc's reverse.
#[derive(Clone, Copy)]
pub struct Entry<C> {
    /// The tail of each of the two arcs.
    pub tails: [u32; 2],
    pub residuals: [u64; 2],
    pub cost: C,
}

pub struct Arcs<C> {
    pub entries: Vec<Entry<C>>,
    ids: Vec<u32>,
}

impl<C: Cost> Arcs<C> {
    /// The edges are dealt out like cards. With many piles, a stretch of entries is a fair sample.
    pub fn new(network: &Network, costs: &[i64], piles: usize) -> Self {
        let count = costs.len() as u32;
        let ids: Vec<u32> =
            (0..piles as u32).flat_map(|pile| (pile..count).step_by(piles)).collect();
        let entry = |&id: &u32| {
            let edge = network.edge(EdgeId(id as usize));
            Entry {
                tails: [edge.from as u32, edge.to as u32],
                residuals: [edge.capacity - edge.flow, edge.flow],
                cost: costs[id as usize].into(),
            }
        };
        Self { entries: ids.iter().map(entry).collect(), ids }
    }

    pub fn copy_flows_to(&self, network: &mut Network) {
        for (&id, &Entry { residuals: [unused, flow], .. }) in self.ids.iter().zip(&self.entries) {
            network.change_edge(EdgeId(id as usize), unused + flow, flow);
        }
    }

    pub fn tail(&self, arc: usize) -> usize {
        self.entries[arc / 2].tails[arc % 2] as usize
    }

    pub fn head(&self, arc: usize) -> usize {
        self.tail(arc ^ 1)
    }

    pub fn residual(&self, arc: usize) -> u64 {
        self.entries[arc / 2].residuals[arc % 2]
    }

    /// Its cost, plus its tail's potential, less its head's. Round a cycle the potentials cancel.
    pub fn reduced_cost(&self, arc: usize, potentials: &[C]) -> C {
        let cost = self.entries[arc / 2].cost;
        let cost = if arc % 2 == 0 { cost } else { -cost };
        cost + potentials[self.tail(arc)] - potentials[self.head(arc)]
    }

    pub fn send(&mut self, arc: usize, amount: u64) {
        let residuals = &mut self.entries[arc / 2].residuals;
        residuals[arc % 2] -= amount;
        residuals[1 - arc % 2] += amount;
    }
}
