//! Hopcroft-Karp phases, each of which takes paths of every length.

use super::{Graph, NONE};

/// Makes the matching a maximum one. Returns which nodes some maximum matching leaves out.
pub(super) fn augment(graph: &mut Graph) -> Vec<bool> {
    let nodes = graph.mates.len() as u32;
    let mut free = [0..graph.left, graph.left..nodes].map(Vec::from_iter);
    let mut search = Search {
        depth: vec![NONE; graph.mates.len()],
        reached: Vec::new(),
        ends: Vec::new(),
        path: Vec::new(),
    };
    // The sides take turns. A free node that a search from the other side misses is never on a
    // path again, so the later searches start from few nodes.
    let mut side = 0;
    loop {
        free[side].retain(|&node| graph.mates[node as usize] == NONE);
        search.spread(graph, &free[side]);
        side = 1 - side;
        free[side].clone_from(&search.ends);
        if search.ends.is_empty() {
            break;
        }
        for &end in &free[side] {
            search.flip_path_from(graph, end);
        }
    }
    // Flipping an even path from a free node frees its other end instead.
    let free: Vec<u32> = (0..nodes).filter(|&node| graph.mates[node as usize] == NONE).collect();
    search.spread(graph, &free);
    search.depth.iter().map(|&depth| depth != NONE).collect()
}

struct Search {
    /// How many matched edges lie between a node and the nearest start on its side.
    depth: Vec<u32>,
    reached: Vec<u32>,
    /// The free nodes found on the other side.
    ends: Vec<u32>,
    /// The nodes of a path on the side of its end, each with its next neighbour to try.
    path: Vec<(u32, u32)>,
}

impl Search {
    /// Breadth-first search along alternating paths.
    fn spread(&mut self, graph: &Graph, starts: &[u32]) {
        for node in self.reached.drain(..).chain(self.ends.drain(..)) {
            self.depth[node as usize] = NONE;
        }
        self.reached.extend(starts);
        starts.iter().for_each(|&node| self.depth[node as usize] = 0);
        let mut next = 0;
        while let Some(&node) = self.reached.get(next) {
            next += 1;
            let depth = self.depth[node as usize] + 1;
            for &other in graph.neighbours.of(node) {
                let (found, list) = match graph.mates[other as usize] {
                    NONE => (other, &mut self.ends),
                    mate => (mate, &mut self.reached),
                };
                if self.depth[found as usize] == NONE {
                    self.depth[found as usize] = depth;
                    list.push(found);
                }
            }
        }
    }

    /// Searches back from `end` to a start, using up the nodes that it tries.
    fn flip_path_from(&mut self, graph: &mut Graph, end: u32) {
        self.path.push((end, 0));
        let end_depth = self.depth[end as usize];
        while let Some(&(node, tried)) = self.path.last() {
            let wanted = end_depth - self.path.len() as u32;
            let untried = &graph.neighbours.of(node)[tried as usize..];
            self.path.pop();
            let skipped =
                match untried.iter().position(|&other| self.depth[other as usize] == wanted) {
                    Some(skipped) => skipped,
                    None => continue,
                };
            let other = untried[skipped];
            self.depth[other as usize] = NONE;
            self.path.push((node, tried + skipped as u32 + 1));
            if wanted > 0 {
                self.path.push((graph.mates[other as usize], 0));
                continue;
            }
            for (node, tried) in self.path.drain(..) {
                let mate = graph.neighbours.of(node)[tried as usize - 1];
                (graph.mates[node as usize], graph.mates[mate as usize]) = (mate, node);
            }
        }
    }
}
