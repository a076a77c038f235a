//! The residual network, with each node's arcs side by side.

use super::Edge;
use std::ops::Range;

/// One direction of an edge.
#[derive(Clone, Copy, Default)]
pub struct Arc {
    pub to: u32,
    /// The place of the other direction.
    pub reverse: u32,
    /// How much more it can carry.
    pub residual: u64,
}

#[derive(Clone)]
pub struct Residual {
    /// Where each node's arcs are.
    pub lists: Vec<Range<u32>>,
    pub arcs: Vec<Arc>,
    /// Where each edge's forward arc is.
    pub places: Vec<u32>,
    /// These two are filled in by the first `insert`: where each node's room ends, and for each
    /// place that holds a forward arc, its edge.
    room_ends: Vec<u32>,
    edge_at: Vec<u32>,
}

const NO_EDGE: u32 = u32::MAX;

impl Residual {
    pub fn new(nodes: usize, edges: impl Iterator<Item = Edge> + Clone) -> Self {
        let mut lists = vec![0..0; nodes];
        for edge in edges.clone() {
            lists[edge.from].end += 1;
            lists[edge.to].end += 1;
        }
        let mut total = 0;
        for list in &mut lists {
            total += list.end;
            *list = total..total;
        }
        let mut arcs = vec![Arc::default(); total as usize];
        let place = |Edge { from, to, capacity, flow }| {
            let [forth, back] = [from, to].map(|node| {
                lists[node].start -= 1;
                lists[node].start
            });
            arcs[forth as usize] = Arc { to: to as u32, reverse: back, residual: capacity - flow };
            arcs[back as usize] = Arc { to: from as u32, reverse: forth, residual: flow };
            forth
        };
        let places = edges.map(place).collect();
        Self { lists, arcs, places, room_ends: Vec::new(), edge_at: Vec::new() }
    }

    #[inline]
    pub fn arcs_in(&self, places: Range<u32>) -> &[Arc] {
        &self.arcs[places.start as usize..places.end as usize]
    }

    /// What each edge carries.
    pub fn flows(&self) -> impl Iterator<Item = u64> + '_ {
        let back = |&place: &u32| self.arcs[place as usize].reverse as usize;
        self.places.iter().map(move |place| self.arcs[back(place)].residual)
    }

    #[inline(always)]
    pub fn send(&mut self, place: usize, amount: u64) {
        let arc = &mut self.arcs[place];
        arc.residual -= amount;
        let reverse = arc.reverse as usize;
        self.arcs[reverse].residual += amount;
    }

    /// Adds one edge, in amortised O(1).
    pub fn insert(&mut self, from: usize, to: usize, capacity: u64) {
        if self.room_ends.is_empty() {
            self.room_ends = self.lists.iter().map(|list| list.end).collect();
            self.edge_at = vec![NO_EDGE; self.arcs.len()];
            (0..).zip(&self.places).for_each(|(edge, &place)| self.edge_at[place as usize] = edge);
        }
        self.make_room(from);
        self.make_room(to);
        let [forth, back] = [from, to].map(|node| {
            self.lists[node].end += 1;
            self.lists[node].end - 1
        });
        self.arcs[forth as usize] = Arc { to: to as u32, reverse: back, residual: capacity };
        self.arcs[back as usize] = Arc { to: from as u32, reverse: forth, residual: 0 };
        self.edge_at[forth as usize] = self.places.len() as u32;
        self.places.push(forth);
    }

    /// Leaves room for both arcs of a loop. A full list moves to the end, with twice the room.
    fn make_room(&mut self, node: usize) {
        let old = self.lists[node].clone();
        if old.end + 2 <= self.room_ends[node] {
            return;
        }
        let start = self.arcs.len() as u32;
        let room_end = self.arcs.len() + 2 * old.len() + 2;
        assert!(room_end < NO_EDGE as usize - 2, "too many edges");
        self.arcs.resize(room_end, Arc::default());
        self.edge_at.resize(room_end, NO_EDGE);
        self.room_ends[node] = room_end as u32;
        self.lists[node] = start..start + old.len() as u32;
        for (place, old_place) in (start..).zip(old) {
            let arc = self.arcs[old_place as usize];
            self.arcs[place as usize] = arc;
            self.arcs[arc.reverse as usize].reverse = place;
            let edge = self.edge_at[old_place as usize];
            self.edge_at[place as usize] = edge;
            if edge != NO_EDGE {
                self.places[edge as usize] = place;
            }
        }
    }
}
