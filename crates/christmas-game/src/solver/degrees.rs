//! Finding the nodes of degree 1 and 2, sixteen at a time.

use super::links::Links;
#[cfg(not(target_arch = "x86_64"))]
use portable::ones_and_twos;
#[cfg(target_arch = "x86_64")]
use sse2::ones_and_twos;

/// How many nodes are tested at once.
pub const GROUP: usize = 16;

/// A bit for each node.
pub type NodeSet = [u64; 2];

/// The nodes of degree 1, and those of degree 2. `links` is whole groups, of 128 nodes at most.
#[inline(always)]
pub fn leaves_and_path_nodes(links: &[Links]) -> [NodeSet; 2] {
    let mut sets = [[0; 2]; 2];
    for (word, links) in (0..2).zip(links.chunks(64)) {
        for group in links.chunks_exact(GROUP).rev() {
            for (set, bits) in sets.iter_mut().zip(ones_and_twos(group)) {
                set[word] = (set[word] << GROUP) | u64::from(bits);
            }
        }
    }
    sets
}

/// Takes the lowest node out of `bits`, which are this word of a `NodeSet`.
#[inline(always)]
pub fn pop_node(bits: &mut u64, word: usize) -> u8 {
    let node = 64 * word as u8 + bits.trailing_zeros() as u8;
    *bits &= *bits - 1;
    node
}

#[cfg(target_arch = "x86_64")]
mod sse2 {
    use super::Links;
    use std::arch::x86_64::*;

    #[inline(always)]
    pub fn ones_and_twos(group: &[Links]) -> [u16; 2] {
        // SAFETY: every x86-64 processor has SSE2, and four `Links` are 16 plain bytes.
        unsafe {
            let four = |start: usize| {
                _mm_srli_epi32::<16>(_mm_loadu_si128(group[start..start + 4].as_ptr().cast()))
            };
            // Packing saturates, so a high degree stays high.
            let degrees = _mm_packs_epi16(
                _mm_packs_epi32(four(0), four(4)),
                _mm_packs_epi32(four(8), four(12)),
            );
            let equal =
                |degree| _mm_movemask_epi8(_mm_cmpeq_epi8(degrees, _mm_set1_epi8(degree))) as u16;
            [equal(1), equal(2)]
        }
    }
}

#[cfg(any(test, not(target_arch = "x86_64")))]
mod portable {
    use super::Links;

    #[inline(always)]
    pub fn ones_and_twos(group: &[Links]) -> [u16; 2] {
        /// The ones are gathered in the low half of a word, and the twos in the high half.
        const FLAGS: [u32; 4] = [0, 1, 1 << 16, 0];
        let flags = |bits: u32, links: &Links| 2 * bits + FLAGS[links.degree().min(3) as usize];
        let bits = group.iter().rev().fold(0, flags);
        [bits as u16, (bits >> 16) as u16]
    }
}

#[cfg(test)]
mod tests {
    use super::super::links::Link;
    use super::*;

    #[test]
    fn nodes_are_sorted_by_degree() {
        let mut links = [Links::NONE; 80];
        for (node, degree) in [(0, 1), (15, 2), (16, 1), (30, 3), (31, 257), (63, 2), (79, 2)] {
            links[node] = (0..degree).fold(Links::NONE, |links, _| links.with(Link::edge_to(0)));
        }
        let [leaves, [mut low, mut high]] = leaves_and_path_nodes(&links);
        assert_eq!(leaves, [1 | (1 << 16), 0]);
        assert_eq!(
            [pop_node(&mut low, 0), pop_node(&mut low, 0), pop_node(&mut high, 1)],
            [15, 63, 79]
        );
        assert_eq!([low, high], [0, 0]);
        assert!(links
            .chunks(GROUP)
            .all(|group| ones_and_twos(group) == portable::ones_and_twos(group)));
    }
}
