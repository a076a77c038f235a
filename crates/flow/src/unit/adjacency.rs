//! Neighbour lists in which an arc can be turned round.

pub const UNREACHED: u32 = u32::MAX;
/// Lists up to this long are copied in one step.
const SHORT: usize = 8;
/// An arc is not looked for any further into a list than this.
const LONG: usize = 256;

#[derive(Clone, Copy)]
pub enum Side {
    Outgoing,
    Incoming,
}

/// Node v's outgoing neighbours lie between bounds 2v and 2v + 1, and its incoming ones follow.
pub struct Adjacency {
    bounds: Vec<u32>,
    neighbours: Vec<u32>,
    /// Whether the incoming lists have only their lengths right.
    stale: bool,
}

impl Adjacency {
    #[inline(never)]
    pub fn new(nodes: usize, arcs: &[[u32; 2]]) -> Self {
        let mut bounds = vec![0; 2 * nodes + 1];
        for &[from, to] in arcs {
            bounds[2 * from as usize] += 1;
            bounds[2 * to as usize + 1] += 1;
        }
        let mut total = 0;
        for bound in &mut bounds {
            total += *bound;
            *bound = total;
        }
        let mut neighbours = vec![0; total as usize + SHORT];
        for &[from, to] in arcs {
            for (list, neighbour) in [(2 * from as usize, to), (2 * to as usize + 1, from)] {
                bounds[list] -= 1;
                neighbours[bounds[list] as usize] = neighbour;
            }
        }
        Self { bounds, neighbours, stale: false }
    }

    #[inline(always)]
    pub fn outgoing(&self, node: usize) -> &[u32] {
        &self.neighbours[self.bounds[2 * node] as usize..self.bounds[2 * node + 1] as usize]
    }

    /// Turns round the outgoing arc at `index`, whose place the last one takes. Returns its end.
    #[inline(always)]
    pub fn turn(&mut self, from: usize, index: usize) -> usize {
        let place = self.bounds[2 * from] as usize + index;
        let to = self.neighbours[place] as usize;
        self.bounds[2 * from + 1] -= 1;
        self.neighbours.swap(place, self.bounds[2 * from + 1] as usize);
        let incoming = &mut self.neighbours[self.bounds[2 * to + 1] as usize..];
        // Searching a huge list on every push would be quadratic. One repair is linear.
        if !self.stale {
            match incoming.iter().take(LONG).position(|&node| node == from as u32) {
                Some(twin) => incoming[twin] = incoming[0],
                None => self.stale = true,
            }
        }
        incoming[0] = from as u32;
        self.bounds[2 * to + 1] += 1;
        to
    }

    /// Rebuilds the incoming lists if they are stale.
    #[inline(never)]
    pub fn repair(&mut self, scratch: &mut [u32]) {
        if !std::mem::take(&mut self.stale) {
            return;
        }
        for (cursor, bounds) in scratch.iter_mut().zip(self.bounds.chunks_exact(2)) {
            *cursor = bounds[1];
        }
        for (from, bounds) in (0..).zip(self.bounds.chunks_exact(2)) {
            for place in bounds[0]..bounds[1] {
                let cursor = &mut scratch[self.neighbours[place as usize] as usize];
                self.neighbours[*cursor as usize] = from;
                *cursor += 1;
            }
        }
    }

    /// Breadth-first search from the nodes in `queue[..end]`. Returns how many it reaches.
    ///
    /// Short lists are joined into one long one, so that their lengths cause no branches.
    #[inline(never)]
    pub fn search(
        &self,
        side: Side,
        queue: &mut [u32],
        mut end: usize,
        distance: &mut [u32],
    ) -> usize {
        const JOINED: usize = 1024;
        let mut joined = [0; JOINED + SHORT];
        let (mut next, mut level_end, mut level) = (0, 0, 0);
        while next < end {
            if next == level_end {
                (level_end, level) = (end, level + 1);
            }
            let (mut count, mut long_list) = (0, &[][..]);
            while next < level_end && count < JOINED {
                let list = 2 * queue[next] as usize + side as usize;
                next += 1;
                let (start, stop) = (self.bounds[list] as usize, self.bounds[list + 1] as usize);
                if stop - start > SHORT {
                    long_list = &self.neighbours[start..stop];
                    break;
                }
                joined[count..][..SHORT].copy_from_slice(&self.neighbours[start..start + SHORT]);
                count += stop - start;
            }
            for list in [&joined[..count], long_list] {
                for &node in list {
                    let known = distance[node as usize];
                    distance[node as usize] = known.min(level);
                    queue[end] = node;
                    end += usize::from(known > level);
                }
            }
        }
        end
    }
}
