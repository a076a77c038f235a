//! Neighbour lists in which an arc can be turned round.
//!
//! To turn the arc from u to v, its entry must change sides in both lists. Its place in u's list
//! is known. In v's it must be searched for, which is slow if that list is long. There `turn` looks
//! only at the start, and otherwise overwrites another entry and notes the mistake.
//!
//! ```text
//!                     outgoing | incoming             outgoing | incoming
//! u                    a v b c | x y            ->       a c b | v x y
//! v                          p | w u z          ->         p u | w z
//! v, if u is far in          p | w z ... u ...  ->         p u | z ... u ...   u is stale, w is lost
//! ```
//!
//! - The outgoing lists are always exact, and so are the lengths of the incoming ones.
//! - `repair` makes the incoming lists exact, in one pass over each that has a mistake.
//! - Every entry is a node's number, and `COPIED` entries follow the last list.

use super::start::CountedArcs;
use super::Node;
use crate::lists::accumulate;

/// This many entries are handled in one step, without a branch on the length of their list.
pub const SHORT: usize = 8;
/// A search copies this many entries for a list that is no longer.
const COPIED: usize = 2 * SHORT;
/// `turn` searches a list of up to this many entries. One pass repairs any number of mistakes.
const LONGEST_SEARCHED: usize = 2048;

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
    bounds: Vec<u32>,
    neighbours: Vec<N>,
    mistakes: Vec<Mistake<N>>,
    /// 1 for each node that `search` has yet to reach.
    is_unseen: Vec<u8>,
}

/// The incoming list of `node` has kept `stale`, and has lost `lost` in its place.
struct Mistake<N> {
    node: N,
    stale: N,
    lost: N,
}

impl<N: Node> Adjacency<N> {
    #[inline(never)]
    pub fn new(counted: CountedArcs<N>) -> Self {
        let (arcs, mut bounds) = counted.into_parts();
        let nodes = bounds.len() / 2;
        let mut neighbours = vec![N::new(0); 2 * arcs.len() + COPIED];
        accumulate(&mut bounds);
        for &[from, to] in arcs {
            for (list, neighbour) in [(2 * from.index(), to), (2 * to.index() + 1, from)] {
                // SAFETY: the arcs were counted, so this list exists and has a place left for this
                // entry. Checks would make the loop a fifth slower.
                unsafe {
                    let bound = bounds.get_unchecked_mut(list);
                    *bound -= 1;
                    *neighbours.get_unchecked_mut(*bound as usize) = neighbour;
                }
            }
        }
        Self { bounds, mistakes: Vec::new(), neighbours, is_unseen: vec![0; nodes] }
    }

    /// Where a list starts, and its length.
    #[inline(always)]
    fn span(&self, node: usize, side: Side) -> (usize, usize) {
        let list = 2 * node + side as usize;
        let ends = &self.bounds[list..list + 2];
        (ends[0] as usize, (ends[1] - ends[0]) as usize)
    }

    #[inline(always)]
    pub fn outgoing(&self, node: usize) -> &[N] {
        let (start, length) = self.span(node, Side::Outgoing);
        &self.neighbours[start..start + length]
    }

    /// The least height among at most `SHORT` outgoing neighbours, and the first place that has it. With no
    /// neighbour, that is at least `NONE`.
    #[inline(always)]
    pub fn lowest_neighbour(&self, node: usize, height: &[N]) -> (usize, usize) {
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
        assert!(length <= SHORT && height.len() == self.is_unseen.len());
        // With the height above the place in one word, a minimum finds both without a branch.
        let key = |(place, to): (&u64, &N)| {
            // SAFETY: every entry is a node. Checks would make push-relabel a tenth slower.
            (unsafe { height.get_unchecked(to.index()) }.index() as u64) << 32 | place
        };
        let keys = PLACES[length].iter().zip(&self.neighbours[start..start + SHORT]).map(key);
        let best = keys.fold(u64::MAX, u64::min);
        ((best >> 32) as usize, best as u32 as usize)
    }

    /// Turns round the outgoing arc at `index`, whose place the last one takes. Returns its end.
    #[inline(always)]
    pub fn turn(&mut self, from: usize, index: usize) -> usize {
        let (bounds, neighbours) = (&mut self.bounds[..], &mut self.neighbours[..]);
        // In `from`'s list, the entry swaps with the last outgoing one, and the bound moves down.
        let own = &mut bounds[2 * from..2 * from + 2];
        own[1] -= 1;
        let (place, last) = (own[0] as usize + index, own[1] as usize);
        let to = neighbours[..last + 1][place];
        neighbours.swap(place, last);

        // In `to`'s, the first incoming entry takes its place, and the bound moves up.
        let theirs = &mut bounds[2 * to.index() + 1..2 * to.index() + 3];
        let (start, length) = (theirs[0] as usize, (theirs[1] - theirs[0]) as usize);
        theirs[0] += 1;
        let incoming = &mut neighbours[start..start + length + SHORT];
        let (from, first) = (N::new(from), incoming[0]);
        match find(from, incoming, length) {
            Some(place) => incoming[place] = first,
            None => note(&mut self.mistakes, Mistake { node: to, stale: from, lost: first }),
        }
        incoming[0] = from;
        to.index()
    }

    /// Puts right what `turn` has noted.
    #[inline(never)]
    pub fn repair(&mut self) {
        self.mistakes.sort_unstable_by_key(|mistake| mistake.node);
        // How many times too often each node is in the list at hand.
        let mut extra = Vec::new();
        let mut rest = &self.mistakes[..];
        while let Some(&Mistake { node, .. }) = rest.first() {
            let own;
            (own, rest) = rest.split_at(rest.partition_point(|mistake| mistake.node == node));
            extra.resize(self.is_unseen.len(), 0_i32);
            for mistake in own {
                extra[mistake.stale.index()] += 1;
                extra[mistake.lost.index()] -= 1;
            }
            let mut lost = own.iter().map(|mistake| mistake.lost);
            let (start, length) = self.span(node.index(), Side::Incoming);
            for entry in &mut self.neighbours[start..start + length] {
                if extra[entry.index()] > 0 {
                    extra[entry.index()] -= 1;
                    *entry = lost.find(|it| extra[it.index()] < 0).expect("the length is exact");
                    extra[entry.index()] += 1;
                }
            }
        }
        self.mistakes.clear();
    }

    /// Breadth-first search from the first `seeds` nodes of the queue. Returns how many nodes it
    /// reaches, and sets their distances.
    ///
    /// Short lists are joined into one long one, so that their lengths cause no branches.
    #[inline(never)]
    pub fn search(
        &mut self,
        side: Side,
        queue: &mut [N],
        seeds: usize,
        distance: &mut [N],
    ) -> usize {
        const NODES_JOINED: usize = 64;
        let mut marks = std::mem::take(&mut self.is_unseen);
        let is_unseen = &mut marks[..];
        is_unseen.fill(1);
        let are_distinct =
            queue[..seeds].iter().all(|seed| std::mem::take(&mut is_unseen[seed.index()]) == 1);
        assert!(are_distinct && queue.len() > is_unseen.len());
        let mut joined = [N::new(0); (NODES_JOINED + 1) * COPIED];
        let mut end = seeds;
        let mut next = 0;
        let mut level = 0;
        let mut level_end = end;
        while next < end {
            // Join the lists of this level's next nodes, as far as the first long one.
            let mut count = 0;
            let mut long_list = &[][..];
            for &node in &queue[next..next + NODES_JOINED.min(level_end - next)] {
                next += 1;
                distance[node.index()] = N::new(level);
                let list = 2 * node.index() + side as usize;
                // SAFETY: the queue holds nodes, and `COPIED` entries follow the start of any list.
                let (start, end, first) = unsafe {
                    let start = *self.bounds.get_unchecked(list) as usize;
                    let end = *self.bounds.get_unchecked(list + 1) as usize;
                    (start, end, self.neighbours.get_unchecked(start..start + COPIED))
                };
                let length = end - start;
                if length > COPIED {
                    long_list = &self.neighbours[start..end];
                    break;
                }
                joined[count..count + COPIED].copy_from_slice(first);
                count += length;
            }
            // Queue the unseen nodes in those.
            for list in [&joined[..count], long_list] {
                let fours = list.chunks_exact(4);
                // SAFETY: every entry is a node. The queue holds the nodes that are seen, each
                // once, and has a place for all the nodes and one more.
                unsafe {
                    for &node in fours.remainder() {
                        end = visit([node], is_unseen, queue, end);
                    }
                    for four in fours {
                        end = visit([four[0], four[1], four[2], four[3]], is_unseen, queue, end);
                    }
                }
            }
            if next == level_end {
                level += 1;
                level_end = end;
            }
        }
        self.is_unseen = marks;
        end
    }
}

#[cold]
#[inline(never)]
fn note<N>(mistakes: &mut Vec<Mistake<N>>, mistake: Mistake<N>) {
    mistakes.push(mistake);
}

/// The first place of `node` in the first `length` entries of `list`, unless it is far into a long one.
#[inline(always)]
fn find<N: Node>(node: N, list: &[N], length: usize) -> Option<usize> {
    let mut steps = list.chunks_exact(SHORT).enumerate();
    let in_step = |(step, entries)| match places_of(node, entries) {
        0 => None,
        places => Some(step * SHORT + places.trailing_zeros() as usize / 2),
    };
    let place = if length <= LONGEST_SEARCHED {
        steps.find_map(in_step)
    } else {
        steps.next().and_then(in_step)
    };
    place.filter(|&place| place < length)
}

/// Bit 2i is set if entry i of the first `SHORT` is `node`, and bit 2i + 1 may be too.
#[inline(always)]
fn places_of<N: Node>(node: N, entries: &[N]) -> u32 {
    let entries = &entries[..SHORT];
    #[cfg(target_arch = "x86_64")]
    if std::mem::size_of_val(entries) == 16 {
        use std::arch::x86_64::{
            _mm_cmpeq_epi16, _mm_loadu_si128, _mm_movemask_epi8, _mm_set1_epi16,
        };
        // SAFETY: every x86-64 processor has SSE2, and the slice holds the 16 bytes loaded.
        return unsafe {
            let entries = _mm_loadu_si128(entries.as_ptr().cast());
            _mm_movemask_epi8(_mm_cmpeq_epi16(entries, _mm_set1_epi16(node.index() as i16))) as u32
        };
    }
    (0..SHORT).fold(0, |bits, place| bits | u32::from(entries[place] == node) << (2 * place))
}

/// Marks these nodes as seen, and queues the new ones from `end` on. Returns the next `end`.
///
/// All the marks are read first, so that no read has to wait for a place in the queue. Bounds
/// checks would make a search a fifth slower.
///
/// # Safety
///
/// Each node must have a mark. From `end` on, there must be more places than unseen nodes.
#[inline(always)]
unsafe fn visit<N: Node, const COUNT: usize>(
    nodes: [N; COUNT],
    is_unseen: &mut [u8],
    queue: &mut [N],
    mut end: usize,
) -> usize {
    let mut is_new = [0; COUNT];
    for index in 0..COUNT {
        // SAFETY: the caller has promised it.
        let mark = unsafe { is_unseen.get_unchecked_mut(nodes[index].index()) };
        is_new[index] = usize::from(std::mem::take(mark));
    }
    for index in 0..COUNT {
        // SAFETY: likewise.
        unsafe { *queue.get_unchecked_mut(end) = nodes[index] };
        end += is_new[index];
    }
    end
}
