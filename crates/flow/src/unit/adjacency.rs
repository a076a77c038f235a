//! Neighbour lists in which an arc can be turned round.
//!
//! To turn the arc from u to v, its entry must change sides in both lists. Its place in u's list
//! is known. In v's it must be searched for, which is slow if that list is long. So the searches
//! share a budget, `patience`, and these invariants hold:
//!
//! - The outgoing lists are always exact, and so are the lengths of the incoming ones.
//! - While `patience` is above 0, the incoming lists are exact too.
//! - Once it is 0, `turn` overwrites any incoming entry, and `repair` must rebuild them all before
//!   they are read. The budget is about the cost of that, so at worst half of the work is wasted.

use super::start::EndCounts;
use super::unchecked::Table;
use super::Node;
use crate::lists::accumulate;

/// This many entries are handled in one step, without a branch on the length of their list.
pub const SHORT: usize = 8;

#[derive(Clone, Copy)]
pub enum Side {
    Outgoing,
    Incoming,
}

/// Each node's neighbours, outgoing and then incoming. Turning an arc moves the bound between.
///
/// ```text
/// bounds:      2v           2v + 1       2v + 2
/// neighbours:  | outgoing   | incoming   | the next node's outgoing ...
/// ```
pub struct Adjacency<N> {
    bounds: Table<u32>,
    neighbours: Table<N>,
    patience: usize,
    /// 1 for each node that `search` has yet to reach.
    is_unseen: Table<u8>,
}

impl<N: Node> Adjacency<N> {
    #[inline(never)]
    pub fn new(EndCounts(counts): EndCounts, arcs: &[[N; 2]]) -> Self {
        let nodes = counts.len() / 2;
        let entries = 2 * arcs.len() + 2 * SHORT;
        // SAFETY: these have room for every node and every entry, and `counts` proves the arcs.
        let (mut bounds, mut neighbours, is_unseen) = unsafe {
            (Table::new(counts), Table::new(vec![N::new(0); entries]), Table::new(vec![0; nodes]))
        };
        accumulate(bounds.all_mut());
        for &[from, to] in arcs {
            for (list, neighbour) in [(2 * from.index(), to), (2 * to.index() + 1, from)] {
                bounds[list] -= 1;
                neighbours[bounds[list] as usize] = neighbour;
            }
        }
        Self { bounds, neighbours, patience: entries, is_unseen }
    }

    /// Where a list starts, and its length.
    #[inline(always)]
    fn span(&self, node: usize, side: Side) -> (usize, usize) {
        let list = 2 * node + side as usize;
        (self.bounds[list] as usize, (self.bounds[list + 1] - self.bounds[list]) as usize)
    }

    #[inline(always)]
    pub fn outgoing(&self, node: usize) -> &[N] {
        let (start, length) = self.span(node, Side::Outgoing);
        self.neighbours.part(start, length)
    }

    /// The least height among the outgoing neighbours, and the first place that has it.
    #[inline(always)]
    pub fn lowest_neighbour(&self, node: usize, height: &Table<N>) -> (usize, usize) {
        /// For each length of list, the places in it, and then keys that cannot win.
        static PLACES: [[u64; SHORT]; SHORT + 1] = {
            let mut places = [[u64::MAX; SHORT]; SHORT + 1];
            let mut cell = 0;
            while cell < SHORT * (SHORT + 1) {
                if cell % SHORT < cell / SHORT {
                    places[cell / SHORT][cell % SHORT] = (cell % SHORT) as u64;
                }
                cell += 1;
            }
            places
        };
        let (start, length) = self.span(node, Side::Outgoing);
        if length > SHORT {
            let heights = self.neighbours.part(start, length).iter().map(|to| height[to.index()]);
            let lowest = heights.clone().fold(N::NONE, N::min);
            return (lowest.index(), heights.take_while(|&height| height != lowest).count());
        }
        // With the height above the place in one word, a minimum finds both without a branch.
        let key = |(place, to): (&u64, &N)| (height[to.index()].index() as u64) << 32 | place;
        let keys = PLACES[length].iter().zip(self.neighbours.part(start, SHORT)).map(key);
        let best = keys.fold(u64::MAX, u64::min);
        ((best >> 32) as usize, best as u32 as usize)
    }

    /// Turns round the outgoing arc at `index`, whose place the last one takes. Returns its end.
    #[inline(always)]
    pub fn turn(&mut self, from: usize, index: usize) -> usize {
        let place = self.bounds[2 * from] as usize + index;
        let to = self.neighbours[place];
        self.bounds[2 * from + 1] -= 1;
        let last_outgoing = self.bounds[2 * from + 1] as usize;
        self.neighbours[place] = self.neighbours[last_outgoing];
        self.neighbours[last_outgoing] = to;

        let first_incoming = self.bounds[2 * to.index() + 1] as usize;
        self.bounds[2 * to.index() + 1] += 1;
        if let Some(place) = self.find(N::new(from), first_incoming) {
            self.neighbours[place] = self.neighbours[first_incoming];
        }
        self.neighbours[first_incoming] = N::new(from);
        to.index()
    }

    /// The place of `node` in the incoming list at `start`, unless patience runs out.
    #[inline(always)]
    fn find(&mut self, node: N, mut start: usize) -> Option<usize> {
        while self.patience > 0 {
            let next = self.neighbours.part(start, SHORT);
            match (0..SHORT).fold(0, |bits, place| bits | u32::from(next[place] == node) << place) {
                0 => start += SHORT,
                places => return Some(start + places.trailing_zeros() as usize),
            }
            self.patience -= 1;
        }
        None
    }

    /// Rebuilds the incoming lists if `turn` gave up on them.
    #[inline(never)]
    pub fn repair(&mut self) {
        if std::mem::replace(&mut self.patience, self.neighbours.all().len()) > 0 {
            return;
        }
        let by_node = self.bounds.all().chunks_exact(2);
        let mut cursors: Vec<u32> = by_node.clone().map(|bounds| bounds[1]).collect();
        for (from, bounds) in by_node.enumerate() {
            for place in bounds[0]..bounds[1] {
                let cursor = &mut cursors[self.neighbours[place as usize].index()];
                self.neighbours[*cursor as usize] = N::new(from);
                *cursor += 1;
            }
        }
    }

    /// Breadth-first search from the first `seeds` nodes of the queue. Returns how many nodes it
    /// reaches, and sets their distances.
    ///
    /// Short lists are joined into one long one, so that their lengths cause no branches.
    #[inline(never)]
    pub fn search(
        &mut self,
        side: Side,
        queue: &mut Table<N>,
        seeds: usize,
        distance: &mut Table<N>,
    ) -> usize {
        const NODES_JOINED: usize = 64;
        const COPIED: usize = 2 * SHORT;
        self.is_unseen.all_mut().fill(1);
        queue.part(0, seeds).iter().for_each(|seed| self.is_unseen[seed.index()] = 0);
        let mut joined = [N::new(0); (NODES_JOINED + 1) * COPIED];
        let mut end = seeds;
        let mut next = 0;
        let mut level = 0;
        let mut level_end = end;
        while next < end {
            let mut count = 0;
            let mut long_list = &[][..];
            for &node in queue.part(next, NODES_JOINED.min(level_end - next)) {
                next += 1;
                distance[node.index()] = N::new(level);
                let (start, length) = self.span(node.index(), side);
                if length > COPIED {
                    long_list = self.neighbours.part(start, length);
                    break;
                }
                joined[count..count + COPIED].copy_from_slice(self.neighbours.part(start, COPIED));
                count += length;
            }
            for list in [&joined[..count], long_list] {
                let fours = list.chunks_exact(4);
                for &node in fours.remainder() {
                    end = visit([node], &mut self.is_unseen, queue, end);
                }
                for four in fours {
                    let four = [four[0], four[1], four[2], four[3]];
                    end = visit(four, &mut self.is_unseen, queue, end);
                }
            }
            if next == level_end {
                level += 1;
                level_end = end;
            }
        }
        end
    }
}

/// Marks these nodes as seen, and queues the new ones from `end` on. Returns the next `end`.
///
/// All the marks are read first, so that no read has to wait for a place in the queue.
#[inline(always)]
fn visit<N: Node, const COUNT: usize>(
    nodes: [N; COUNT],
    is_unseen: &mut Table<u8>,
    queue: &mut Table<N>,
    mut end: usize,
) -> usize {
    let mut is_new = [0; COUNT];
    for index in 0..COUNT {
        is_new[index] = usize::from(std::mem::take(&mut is_unseen[nodes[index].index()]));
    }
    for index in 0..COUNT {
        queue[end] = nodes[index];
        end += is_new[index];
    }
    end
}
