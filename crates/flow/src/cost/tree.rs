//! A rooted tree whose branches can be moved.

const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Node {
    parent: u32,
    /// The arc from it to its parent.
    arc_up: u32,
    depth: u32,
    first_child: u32,
    next_sibling: u32,
    previous_sibling: u32,
}

pub struct Tree(Vec<Node>);

impl Tree {
    /// Every node hangs by `arc_up` from a root, whose number is `nodes`.
    pub fn star(nodes: usize, arc_up: usize) -> Self {
        let alone = Node {
            parent: NONE,
            arc_up: NONE,
            depth: 1,
            first_child: NONE,
            next_sibling: NONE,
            previous_sibling: NONE,
        };
        let mut tree = Self(vec![alone; nodes + 1]);
        tree.0[nodes].depth = 0;
        (0..nodes).for_each(|node| tree.attach(node, nodes, arc_up));
        tree
    }

    pub fn parent(&self, node: usize) -> usize {
        self.0[node].parent as usize
    }

    pub fn arc_up(&self, node: usize) -> usize {
        self.0[node].arc_up as usize
    }

    pub fn depth(&self, node: usize) -> u32 {
        self.0[node].depth
    }

    /// Cuts the branch at `top` off, and hangs it again by `node`, from `parent`, by `arc_up`.
    /// Then calls `visit` for every node of the branch.
    pub fn rehang(
        &mut self,
        top: usize,
        node: usize,
        parent: usize,
        arc_up: usize,
        visit: impl FnMut(usize),
    ) {
        // The path from `node` to `top` turns upside down.
        let mut child = node;
        let mut parent = parent;
        let mut arc_up = arc_up;
        loop {
            let old = self.0[child];
            self.detach(child);
            self.attach(child, parent, arc_up);
            if child == top {
                break;
            }
            (child, parent, arc_up) = (old.parent as usize, child, old.arc_up as usize ^ 1);
        }
        self.set_depths(node, visit);
    }

    fn detach(&mut self, node: usize) {
        let Node { parent, next_sibling, previous_sibling, .. } = self.0[node];
        match previous_sibling {
            NONE => self.0[parent as usize].first_child = next_sibling,
            previous => self.0[previous as usize].next_sibling = next_sibling,
        }
        if next_sibling != NONE {
            self.0[next_sibling as usize].previous_sibling = previous_sibling;
        }
    }

    fn attach(&mut self, node: usize, parent: usize, arc_up: usize) {
        let next_sibling = std::mem::replace(&mut self.0[parent].first_child, node as u32);
        if next_sibling != NONE {
            self.0[next_sibling as usize].previous_sibling = node as u32;
        }
        let parent = parent as u32;
        let arc_up = arc_up as u32;
        self.0[node] =
            Node { parent, arc_up, next_sibling, previous_sibling: NONE, ..self.0[node] };
    }

    /// Walks the branch in preorder, with no stack.
    fn set_depths(&mut self, top: usize, mut visit: impl FnMut(usize)) {
        let mut node = top;
        loop {
            self.0[node].depth = self.depth(self.parent(node)) + 1;
            visit(node);
            let mut next = self.0[node].first_child;
            while next == NONE {
                if node == top {
                    return;
                }
                next = self.0[node].next_sibling;
                node = self.parent(node);
            }
            node = next as usize;
        }
    }
}
