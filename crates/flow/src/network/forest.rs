//! Trees of arcs, which can be joined and split.

use super::residual::Arc;

const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Member {
    parent: u32,
    /// The place of the arc from it to its parent.
    place: u32,
    first_child: u32,
    next_sibling: u32,
    previous_sibling: u32,
}

pub struct Forest(Vec<Member>);

impl Forest {
    /// Each node is a tree of its own.
    pub fn new(nodes: usize) -> Self {
        let alone = Member {
            parent: NONE,
            place: 0,
            first_child: NONE,
            next_sibling: NONE,
            previous_sibling: NONE,
        };
        Self(vec![alone; nodes])
    }

    /// With the place of the arc to it.
    #[inline(always)]
    pub fn parent(&self, node: usize) -> Option<(usize, usize)> {
        let Member { parent, place, .. } = self.0[node];
        (parent != NONE).then_some((parent as usize, place as usize))
    }

    #[inline(always)]
    pub fn children(&self, node: usize) -> Siblings<'_> {
        Siblings { forest: self, next: self.0[node].first_child }
    }

    #[inline(always)]
    pub fn later_siblings(&self, node: usize) -> Siblings<'_> {
        Siblings { forest: self, next: self.0[node].next_sibling }
    }

    /// Hangs the whole tree of `node` by its arc at `place`. The path to its root turns over.
    #[inline(always)]
    pub fn hang(&mut self, mut node: usize, mut place: u32, arcs: &[Arc]) {
        while let Some((parent, old_place)) = self.parent(node) {
            self.detach(node);
            self.attach(node, arcs[place as usize].to, place);
            (node, place) = (parent, arcs[old_place].reverse);
        }
        self.attach(node, arcs[place as usize].to, place);
    }

    #[inline(always)]
    pub fn detach(&mut self, node: usize) {
        let Member { parent, next_sibling, previous_sibling, .. } = self.0[node];
        match previous_sibling {
            NONE => self.0[parent as usize].first_child = next_sibling,
            previous => self.0[previous as usize].next_sibling = next_sibling,
        }
        if next_sibling != NONE {
            self.0[next_sibling as usize].previous_sibling = previous_sibling;
        }
        self.0[node].parent = NONE;
    }

    #[inline(always)]
    fn attach(&mut self, node: usize, parent: u32, place: u32) {
        let next_sibling = std::mem::replace(&mut self.0[parent as usize].first_child, node as u32);
        if next_sibling != NONE {
            self.0[next_sibling as usize].previous_sibling = node as u32;
        }
        self.0[node] =
            Member { parent, place, next_sibling, previous_sibling: NONE, ..self.0[node] };
    }
}

pub struct Siblings<'a> {
    forest: &'a Forest,
    next: u32,
}

impl Iterator for Siblings<'_> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let node = self.next as usize;
        self.next = self.forest.0.get(node)?.next_sibling;
        Some(node)
    }
}
