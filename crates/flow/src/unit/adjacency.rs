//! Neighbour lists in which an arc can be turned round.

use super::Node;
use crate::lists::accumulate;

/// Lists up to this long are copied in one step.
const SHORT: usize = 8;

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
    /// How many more entries `turn` may search. At 0 the incoming lists have only their lengths
    /// right, until `repair`. So searching never costs more than rebuilding would.
    patience: usize,
}

impl<N: Node> Adjacency<N> {
    #[inline(never)]
    pub fn new(nodes: usize, arcs: &[[N; 2]]) -> Self {
        let mut bounds = vec![0; 2 * nodes + 1];
        for &[from, to] in arcs {
            bounds[2 * from.index()] += 1;
            bounds[2 * to.index() + 1] += 1;
        }
        let mut neighbours = vec![N::new(0); accumulate(&mut bounds) + SHORT];
        for &[from, to] in arcs {
            for (list, neighbour) in [(2 * from.index(), to), (2 * to.index() + 1, from)] {
                bounds[list] -= 1;
                neighbours[bounds[list] as usize] = neighbour;
            }
        }
        Self { bounds, patience: neighbours.len(), neighbours }
    }

    #[inline(always)]
    pub fn outgoing(&self, node: usize) -> &[N] {
        &self.neighbours[self.bounds[2 * node] as usize..self.bounds[2 * node + 1] as usize]
    }

    /// Turns round the outgoing arc at `index`, whose place the last one takes. Returns its end.
    #[inline(always)]
    pub fn turn(&mut self, from: usize, index: usize) -> usize {
        let place = self.bounds[2 * from] as usize + index;
        let to = self.neighbours[place].index();
        self.bounds[2 * from + 1] -= 1;
        self.neighbours.swap(place, self.bounds[2 * from + 1] as usize);
        let incoming = &mut self.neighbours[self.bounds[2 * to + 1] as usize..];
        match incoming.iter().take(self.patience).position(|&node| node == N::new(from)) {
            Some(twin) => (incoming[twin], self.patience) = (incoming[0], self.patience - twin),
            None => self.patience = 0,
        }
        incoming[0] = N::new(from);
        self.bounds[2 * to + 1] += 1;
        to
    }

    /// Rebuilds the incoming lists if `turn` gave up on them.
    #[inline(never)]
    pub fn repair(&mut self) {
        if std::mem::replace(&mut self.patience, self.neighbours.len()) > 0 {
            return;
        }
        let mut cursors: Vec<u32> = self.bounds.chunks_exact(2).map(|bounds| bounds[1]).collect();
        for (from, bounds) in self.bounds.chunks_exact(2).enumerate() {
            for place in bounds[0]..bounds[1] {
                let cursor = &mut cursors[self.neighbours[place as usize].index()];
                self.neighbours[*cursor as usize] = N::new(from);
                *cursor += 1;
            }
        }
    }

    /// Breadth-first search from the nodes in `queue[..end]`. Returns how many it reaches.
    ///
    /// Short lists are joined into one long one, so that their lengths cause no branches.
    #[inline(never)]
    pub fn search(&self, side: Side, queue: &mut [N], mut end: usize, distance: &mut [N]) -> usize {
        const JOINED: usize = 1024;
        let mut joined = [N::new(0); JOINED + SHORT];
        let (mut next, mut level_end, mut level) = (0, 0, N::new(0));
        while next < end {
            if next == level_end {
                (level_end, level) = (end, N::new(level.index() + 1));
            }
            let (mut count, mut long_list) = (0, &[][..]);
            while next < level_end && count < JOINED {
                let list = 2 * queue[next].index() + side as usize;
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
                    let known = distance[node.index()];
                    distance[node.index()] = known.min(level);
                    queue[end] = node;
                    end += usize::from(known > level);
                }
            }
        }
        end
    }
}
