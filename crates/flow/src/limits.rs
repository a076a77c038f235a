//! The checks that every network makes. Each panics at the line of the program that called it.

/// Nodes and edges are numbered in 31 bits, and arcs in 32.
const TOO_MANY: usize = 1 << 31;

#[inline]
#[track_caller]
pub fn check_node(node: usize, nodes: usize) {
    if node >= nodes {
        no_such_node(node, nodes);
    }
}

/// Apart, so that a loop of checks keeps both numbers in registers.
#[cold]
#[inline(never)]
#[track_caller]
fn no_such_node(node: usize, nodes: usize) -> ! {
    panic!("no such node: {node}, where there are {nodes}, counted from 0")
}

#[track_caller]
pub fn check_ends([source, sink]: [usize; 2], nodes: usize) {
    check_node(source, nodes);
    check_node(sink, nodes);
    assert!(source != sink, "the source is the sink: both are node {source}");
}

#[inline]
#[track_caller]
pub fn check_count(count: usize, things: &str) {
    assert!(count < TOO_MANY, "too many {things}: {count}");
}
