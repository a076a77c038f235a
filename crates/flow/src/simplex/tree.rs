//! A rooted tree whose branches can be moved.
//!
//! A ring joins the nodes in preorder, so a node's branch is the stretch from it to its `last`.

use super::Number;

/// The arc between a node and its parent.
#[derive(Clone, Copy)]
pub struct Link<N> {
    pub arc: u32,
    pub room_up: N,
    pub room_down: N,
}

#[derive(Clone, Copy)]
struct Branch {
    parent: u32,
    size: u32,
}

/// Nodes that follow each other in the ring.
#[derive(Clone, Copy)]
pub struct Stretch {
    first: u32,
    last: u32,
    pub length: u32,
}

pub struct Tree<N> {
    branches: Vec<Branch>,
    links: Vec<Link<N>>,
    next: Vec<u32>,
    previous: Vec<u32>,
    last: Vec<u32>,
}

impl<N: Number> Tree<N> {
    /// Every node sends its supply to a root, which comes after them, or gets its demand from it.
    pub fn star(supplies: impl Iterator<Item = N>, endless: N) -> Self {
        let link = |supply: N| {
            let (room_up, room_down) =
                if supply < N::default() { (-supply, endless) } else { (endless, supply) };
            Link { arc: u32::MAX, room_up, room_down }
        };
        let links: Vec<_> = supplies.map(link).collect();
        let root = links.len() as u32;
        let mut branches = vec![Branch { parent: root, size: 1 }; links.len() + 1];
        branches[links.len()].size = root + 1;
        Self {
            branches,
            links,
            next: (1..=root).chain([0]).collect(),
            previous: [root].into_iter().chain(0..root).collect(),
            last: (0..root).chain([root.saturating_sub(1)]).collect(),
        }
    }

    pub fn parent(&self, node: usize) -> usize {
        self.branches[node].parent as usize
    }

    /// The number of nodes in its branch.
    pub fn size(&self, node: usize) -> u32 {
        self.branches[node].size
    }

    pub fn link(&self, node: usize) -> Link<N> {
        self.links[node]
    }

    pub fn send_up(&mut self, mut node: usize, ancestor: usize, amount: N) {
        while node != ancestor {
            let link = &mut self.links[node];
            (link.room_up, link.room_down) = (link.room_up - amount, link.room_down + amount);
            node = self.parent(node);
        }
    }

    /// The branch at `top`, as a stretch of the ring.
    pub fn below(&self, top: usize) -> Stretch {
        Stretch { first: top as u32, last: self.last[top], length: self.size(top) }
    }

    /// The rest of the ring, which has the root in it.
    pub fn outside(&self, Stretch { first, last, length }: Stretch) -> Stretch {
        let (first, last) = (self.next[last as usize], self.previous[first as usize]);
        Stretch { first, last, length: self.next.len() as u32 - length }
    }

    /// Each step waits for the one before, so it walks from both ends at once.
    pub fn for_each_in(&self, stretch: Stretch, mut visit: impl FnMut(usize)) {
        let (mut front, mut back) = (stretch.first as usize, stretch.last as usize);
        for _ in 0..stretch.length / 2 {
            visit(front);
            visit(back);
            (front, back) = (self.next[front] as usize, self.previous[back] as usize);
        }
        if stretch.length % 2 == 1 {
            visit(front);
        }
    }

    /// Cuts the branch at `top` off, and hangs it again by its `node`, from `parent`. The lowest
    /// node above both `top` and `parent` is `highest`.
    ///
    /// ```text
    /// before:      highest             after:   highest
    ///              /     \                         |
    ///            top    parent                   parent
    ///           / | \                              |
    ///          A mid E                            node
    ///           / | \                             /  \
    ///          B node D                          C   mid
    ///             |                                 / | \
    ///             C                                B  D  top
    ///                                                    / \
    /// ring:  top A mid B node C D E                     A   E
    ///    to  node C mid B D top A E, straight after `parent`
    /// ```
    pub fn rehang(
        &mut self,
        top: usize,
        [node, parent]: [usize; 2],
        link: Link<N>,
        highest: usize,
    ) {
        let size = self.size(top);
        self.cut_off(top, highest);
        let last = self.turn_over(top, [node, parent], link);
        self.put_below(parent, Stretch { first: node as u32, last, length: size }, highest);
    }

    /// Closes the ring over the branch at `top`.
    fn cut_off(&mut self, top: usize, highest: usize) {
        let (size, last, before) = (self.size(top), self.last[top], self.previous[top]);
        self.join(before, self.next[last as usize]);
        self.change_above(self.parent(top), highest, |old| old - size, [last, before]);
    }

    /// Makes `branch` the first of those below `parent`.
    fn put_below(&mut self, parent: usize, branch: Stretch, highest: usize) {
        self.join(branch.last, self.next[parent]);
        self.join(parent as u32, branch.first);
        self.change_above(parent, highest, |old| old + branch.length, [parent as u32, branch.last]);
    }

    /// Turns the path from `node` up to `top` upside down. Returns the branch's new last node.
    ///
    /// The new order is the old branch of `node`, then what is left of its old parent's, and so on.
    /// In the picture, the step from `node` to `mid` has `before` at the end of B, `after` at the
    /// start of D, and `end` at the end of C. It appends `mid B`, and then `D`.
    fn turn_over(&mut self, top: usize, [node, parent]: [usize; 2], mut link: Link<N>) -> u32 {
        let total = self.size(top);
        let (mut child, mut new) = (node, Branch { parent: parent as u32, size: total });
        let mut end = self.last[node];
        let (mut before, mut after) = (self.previous[node], self.next[end as usize]);
        loop {
            let old = std::mem::replace(&mut self.branches[child], new);
            let Link { arc, room_up, room_down } = std::mem::replace(&mut self.links[child], link);
            if child == top {
                break;
            }
            // The old parent's branch is a stretch up to `before`, the child's, and maybe one from `after`.
            let (above, last) = (old.parent as usize, self.last[old.parent as usize]);
            let has_stretch_after = last != self.last[child];
            let next_before = self.previous[above];
            self.join(end, above as u32);
            end = before;
            if has_stretch_after {
                self.join(before, after);
                (end, after) = (last, self.next[last as usize]);
            }
            before = next_before;
            link = Link { arc, room_up: room_down, room_down: room_up };
            (child, new) = (above, Branch { parent: child as u32, size: total - old.size });
        }
        while child != parent {
            self.last[child] = end;
            child = self.parent(child);
        }
        end
    }

    /// From `start` up: changes the sizes below `highest`, and each `last` that was `old` to `new`.
    fn change_above(
        &mut self,
        start: usize,
        highest: usize,
        resize: impl Fn(u32) -> u32,
        [old, new]: [u32; 2],
    ) {
        let mut node = start;
        while node != highest {
            self.branches[node].size = resize(self.size(node));
            node = self.parent(node);
        }
        // The root is its own parent, which ends this once the root is changed.
        node = start;
        while self.last[node] == old {
            self.last[node] = new;
            node = self.parent(node);
        }
    }

    fn join(&mut self, first: u32, second: u32) {
        self.next[first as usize] = second;
        self.previous[second as usize] = first;
    }
}
