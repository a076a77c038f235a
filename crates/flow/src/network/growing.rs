//! A residual network that takes more nodes and edges at any time.

use super::residual::{Pair, Residual};
use super::EdgeId;
use crate::limits::{check_count, check_node};

/// Rebuilding every list is the quicker way once one edge in this many is new.
const EDGES_PER_NEW_EDGE: usize = 8;

#[derive(Clone)]
pub struct Growing {
    /// The edges that were there at the last flow.
    pub residual: Residual,
    /// Those added since, as their ends and capacity.
    added: Vec<(u32, u32, u64)>,
    /// For every edge.
    pub is_undirected: Vec<bool>,
}

impl Growing {
    #[track_caller]
    pub fn new(nodes: usize) -> Self {
        check_count(nodes, "nodes");
        let residual = Residual::new(nodes, std::iter::empty());
        Self { residual, added: Vec::new(), is_undirected: Vec::new() }
    }

    pub fn nodes(&self) -> usize {
        self.residual.lists.len()
    }

    pub fn edge_count(&self) -> usize {
        self.is_undirected.len()
    }

    pub fn has_added(&self) -> bool {
        !self.added.is_empty()
    }

    #[track_caller]
    pub fn add_node(&mut self) -> usize {
        check_count(self.nodes() + 1, "nodes");
        self.residual.lists.push(0..0);
        self.nodes() - 1
    }

    #[inline]
    #[track_caller]
    pub fn add_edge(&mut self, from: usize, to: usize, room: u64, is_undirected: bool) -> EdgeId {
        check_node(from, self.nodes());
        check_node(to, self.nodes());
        check_count(self.edge_count() + 1, "edges");
        self.added.push((from as u32, to as u32, room));
        self.is_undirected.push(is_undirected);
        EdgeId(self.edge_count() - 1)
    }

    #[inline]
    pub fn pair(&self, edge: usize) -> Pair {
        match self.residual.places.get(edge) {
            Some(&place) => self.residual.pair_at(place),
            None => {
                added_pair(&self.added[edge - self.residual.places.len()], self.is_undirected[edge])
            }
        }
    }

    pub fn set_rooms(&mut self, edge: usize, rooms: [u64; 2]) {
        if let Some(index) = edge.checked_sub(self.residual.places.len()) {
            self.added[index].2 = rooms[0];
            if self.pair(edge).rooms == rooms {
                return;
            }
            self.absorb_added();
        }
        self.residual.set_rooms(self.residual.places[edge], rooms);
    }

    /// With every edge in it.
    pub fn rebuilt(&self) -> Residual {
        let old = self.residual.places.iter().map(|&place| self.residual.pair_at(place));
        let added = self.added.iter().zip(&self.is_undirected[old.len()..]);
        let added = added.map(|(edge, &is_undirected)| added_pair(edge, is_undirected));
        Residual::new(self.nodes(), old.chain(added))
    }

    /// Brings the residual network up to date. Tells whether every list was built anew.
    pub fn absorb_added(&mut self) -> bool {
        let are_many =
            self.added.len() > (self.nodes() / 2 + self.edge_count()) / EDGES_PER_NEW_EDGE;
        if are_many {
            self.residual = self.rebuilt();
            self.added = Vec::new();
        }
        for edge in self.added.drain(..) {
            self.residual.insert(added_pair(&edge, self.is_undirected[self.residual.places.len()]));
        }
        are_many
    }
}

#[inline]
fn added_pair(&(from, to, room): &(u32, u32, u64), is_undirected: bool) -> Pair {
    Pair {
        from: from as usize,
        to: to as usize,
        rooms: [room, if is_undirected { room } else { 0 }],
    }
}
