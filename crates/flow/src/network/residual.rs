//! The residual network, with each node's arcs side by side.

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

/// Both directions of an edge.
#[derive(Clone, Copy)]
pub struct Pair {
    pub from: usize,
    pub to: usize,
    /// How much more can go from `from` to `to`, and how much can go back.
    pub rooms: [u64; 2],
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
    pub fn new(nodes: usize, edges: impl Iterator<Item = Pair> + Clone) -> Self {
        let mut lists = vec![0..0; nodes];
        edges.clone().for_each(|edge| {
            lists[edge.from].end += 1;
            lists[edge.to].end += 1;
        });
        let mut total = 0;
        for list in &mut lists {
            total += list.end;
            *list = total..total;
        }
        let mut arcs = vec![Arc::default(); total as usize];
        let place = |Pair { from, to, rooms }| {
            let [forth, back] = [from, to].map(|node| {
                lists[node].start -= 1;
                lists[node].start
            });
            arcs[forth as usize] = Arc { to: to as u32, reverse: back, residual: rooms[0] };
            arcs[back as usize] = Arc { to: from as u32, reverse: forth, residual: rooms[1] };
            forth
        };
        let places = edges.map(place).collect();
        Self { lists, arcs, places, room_ends: Vec::new(), edge_at: Vec::new() }
    }

    #[inline]
    pub fn arcs_in(&self, places: Range<u32>) -> &[Arc] {
        &self.arcs[places.start as usize..places.end as usize]
    }

    #[inline]
    pub fn arcs_of(&self, node: usize) -> &[Arc] {
        self.arcs_in(self.lists[node].clone())
    }

    /// How much more the other direction can carry.
    #[inline]
    pub fn room_against(&self, arc: &Arc) -> u64 {
        self.arcs[arc.reverse as usize].residual
    }

    /// The edge that has an arc at `place`, as that arc sees it.
    #[inline]
    pub fn pair_at(&self, place: u32) -> Pair {
        let forth = self.arcs[place as usize];
        let back = self.arcs[forth.reverse as usize];
        let rooms = [forth.residual, back.residual];
        Pair { from: back.to as usize, to: forth.to as usize, rooms }
    }

    #[inline]
    pub fn set_rooms(&mut self, place: u32, [forth, back]: [u64; 2]) {
        let arc = &mut self.arcs[place as usize];
        arc.residual = forth;
        let reverse = arc.reverse as usize;
        self.arcs[reverse].residual = back;
    }

    /// About the steps of one search that reaches everything.
    pub fn size(&self) -> u64 {
        (self.lists.len() + self.arcs.len()) as u64
    }

    /// Among others, each edge that `insert` has given a place from `first` on.
    pub fn edges_moved_past(&self, first: usize) -> impl Iterator<Item = usize> + '_ {
        let both = |place: usize| [place, self.arcs[place].reverse as usize];
        let edges = (first..self.edge_at.len()).flat_map(both).map(|place| self.edge_at[place]);
        edges.filter(|&edge| edge != NO_EDGE).map(|edge| edge as usize)
    }

    #[inline(always)]
    pub fn send(&mut self, place: usize, amount: u64) {
        let arc = &mut self.arcs[place];
        arc.residual -= amount;
        let reverse = arc.reverse as usize;
        self.arcs[reverse].residual += amount;
    }

    /// Adds one edge, in amortised O(1).
    pub fn insert(&mut self, Pair { from, to, rooms }: Pair) {
        if self.room_ends.is_empty() {
            self.room_ends = self.lists.iter().map(|list| list.end).collect();
            self.edge_at = vec![NO_EDGE; self.arcs.len()];
            (0..).zip(&self.places).for_each(|(edge, &place)| self.edge_at[place as usize] = edge);
        }
        self.room_ends.resize(self.lists.len(), 0);
        self.make_room(from);
        self.make_room(to);
        let [forth, back] = [from, to].map(|node| {
            self.lists[node].end += 1;
            self.lists[node].end - 1
        });
        self.arcs[forth as usize] = Arc { to: to as u32, reverse: back, residual: rooms[0] };
        self.arcs[back as usize] = Arc { to: from as u32, reverse: forth, residual: rooms[1] };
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
