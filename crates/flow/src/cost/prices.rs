//! The potentials that a network keeps between flows, in 64 bits at first.
//!
//! They move to 128 bits for good once they might not fit, or once the simplex wins a race.

use super::paths::{Ledger, Order, Paths};
use super::search::Search;
use crate::network::Residual;
use crate::number::{beyond_any_path, dearest, SMALL};

#[derive(Clone, Default)]
pub struct Prices {
    pub ledger: Ledger,
    narrow: Search<i64>,
    /// Once there is one, it takes the other's place for good.
    wide: Option<Search<i128>>,
    dearest: i128,
}

impl Prices {
    /// For when the lists have been built anew.
    pub fn forget_places(&mut self) {
        self.ledger.known_edges = 0;
    }

    /// See [`Paths::advances`].
    pub fn advances(&mut self, network: &mut Residual, costs: &[i64], order: &mut Order) -> bool {
        self.dearest = self.dearest.max(dearest(costs[self.ledger.known_edges..].iter().copied()));
        let furthest = beyond_any_path(network.lists.len(), self.dearest) + self.ledger.furthest;
        if self.wide.is_none() && furthest >= SMALL {
            let narrow = std::mem::take(&mut self.narrow).marks;
            self.set_wide(narrow.iter().map(|mark| mark.potential.into()).collect());
        }
        let ledger = &mut self.ledger;
        match &mut self.wide {
            Some(search) => Paths { network, search, ledger, order }.advances(costs),
            None => Paths { network, search: &mut self.narrow, ledger, order }.advances(costs),
        }
    }

    pub fn potential(&self, node: usize) -> i128 {
        let potential = match &self.wide {
            Some(search) => search.marks.get(node).map(|mark| mark.potential),
            None => self.narrow.marks.get(node).map(|mark| mark.potential.into()),
        };
        potential.unwrap_or(0)
    }

    pub fn set_wide(&mut self, potentials: Vec<i128>) {
        let search = self.wide.insert(Search::default());
        search.grow(potentials.len());
        self.ledger.furthest = potentials.iter().map(|it| it.abs()).max().unwrap_or(0);
        search.marks.iter_mut().zip(potentials).for_each(|(mark, it)| mark.potential = it);
        self.forget_places();
    }

    /// If any is further from 0 than `most`, each becomes the least cost of a path to its node.
    pub fn potentials_within(
        mut self,
        network: &mut Residual,
        costs: &[i64],
        most: i128,
    ) -> Vec<i128> {
        let potentials: Vec<_> =
            (0..network.lists.len()).map(|node| self.potential(node)).collect();
        if potentials.iter().all(|potential| potential.abs() <= most) {
            return potentials;
        }
        self.set_wide(potentials);
        // An empty order only has the search learn the costs.
        self.advances(network, costs, &mut Order::default());
        let mut search = self.wide.unwrap_or_default();
        (0..network.lists.len()).for_each(|node| search.start(node, -search.marks[node].potential));
        search.run(network, None, i128::MAX, &mut 0);
        search.marks.iter().map(|mark| mark.label).collect()
    }
}
