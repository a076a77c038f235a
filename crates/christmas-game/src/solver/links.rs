//! Links between nodes, packed so that one addition joins, adds or removes them.
//!
//! ```text
//!  31 ............. 16  15 ....... 8  7 ........ 0
//! |       degree       |    length    |  far end   |
//! ```
//!
//! A link is a path of `length` edges, and has degree 1. A node keeps only the sum of its links.
//! Node numbers are below 128 and a graph has under 256 edges, so two links add up without a
//! carry. More may carry into the degree, which then only has to read as more than 2, and is
//! exact again once they have been taken away.

const LENGTH: u32 = 1 << 8;
const DEGREE: u32 = 1 << 16;

/// A path from a node, known by its far end and its length.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Link(u32);

impl Link {
    pub fn edge_to(node: u8) -> Self {
        Self(u32::from(node) + LENGTH + DEGREE)
    }

    pub fn far_end(self) -> u8 {
        self.0 as u8
    }

    pub fn length(self) -> u8 {
        (self.0 / LENGTH) as u8
    }

    /// A link as long as this one, to `node`.
    pub fn ending_at(self, node: u8) -> Self {
        Self(self.0 - u32::from(self.far_end()) + u32::from(node))
    }

    /// The path that comes in along `earlier` and goes on along this link.
    pub fn after(self, earlier: Self) -> Self {
        Self(self.0 + earlier.0 - DEGREE - u32::from(earlier.far_end()))
    }
}

/// The sum of a node's links.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct Links(u32);

impl Links {
    pub const NONE: Self = Self(0);
    /// The ground's links start here, so that it is never spliced or folded.
    pub const BARE_GROUND: Self = Self(3 * DEGREE);

    pub fn degree(self) -> u32 {
        self.0 / DEGREE
    }

    pub fn with(self, link: Link) -> Self {
        Self(self.0.wrapping_add(link.0))
    }

    pub fn without(self, link: Link) -> Self {
        Self(self.0.wrapping_sub(link.0))
    }

    /// The link of a node of degree 1.
    pub fn only_link(self) -> Link {
        Link(self.0)
    }

    /// The other link of a node of degree 2.
    pub fn other_link(self, known: Link) -> Link {
        Link(self.0 - known.0)
    }

    /// Lets the link to `neighbour` go on along `onward`, a link from there.
    pub fn extending(self, neighbour: u8, onward: Link) -> Self {
        Self(self.0.wrapping_add(onward.0).wrapping_sub(u32::from(neighbour) + DEGREE))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn path(far_end: u8, length: u8) -> Link {
        (1..length).fold(Link::edge_to(far_end), |link, _| link.after(Link::edge_to(127)))
    }

    #[test]
    fn two_links_are_told_apart() {
        let (long, short) = (path(127, 200), path(126, 55));
        let both = Links::NONE.with(long).with(short);
        assert_eq!((both.degree(), both.other_link(long)), (2, short));
        let joined = short.after(long).ending_at(9);
        assert_eq!((joined.far_end(), joined.length()), (9, 255));
    }

    #[test]
    fn a_carry_is_undone_when_the_links_go() {
        let link = Link::edge_to(127);
        let many = (0..510).fold(Links::NONE, |links, _| links.with(link));
        assert!(many.degree() >= 510);
        assert_eq!((1..510).fold(many, |links, _| links.without(link)).only_link(), link);
    }

    #[test]
    fn a_link_is_extended_in_place() {
        let links = Links::NONE.with(path(5, 3)).with(path(6, 1)).extending(5, path(9, 4));
        assert_eq!(links.other_link(path(6, 1)), path(9, 7));
    }
}
