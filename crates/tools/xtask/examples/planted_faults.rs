//! `planted_faults PROBLEM` is a solution with a realistic fault, for the tests of `stress.sh`.

use std::collections::BTreeSet;
use std::str::SplitAsciiWhitespace;

struct Words<'a>(SplitAsciiWhitespace<'a>);

impl Words<'_> {
    fn number(&mut self) -> Option<usize> {
        self.0.next()?.parse().ok()
    }

    fn pairs(&mut self) -> Option<Vec<[usize; 2]>> {
        (0..self.number()?).map(|_| Some([self.number()?, self.number()?])).collect()
    }
}

fn main() -> std::io::Result<()> {
    let text = std::io::read_to_string(std::io::stdin())?;
    let words = &mut Words(text.split_ascii_whitespace());
    let case = match std::env::args().nth(1).as_deref() {
        Some("hanafuda") => greedy_matching,
        Some("game-of-tiles") => colour_counts,
        Some("christmas-game") => single_edges,
        _ => selfish_players,
    };
    while case(words).is_some() {}
    Ok(())
}

/// Takes a greedy matching for a maximum one.
fn greedy_matching(words: &mut Words) -> Option<()> {
    let (_, _, alices, shinobus) =
        (words.number()?, words.number()?, words.pairs()?, words.pairs()?);
    let unmatched_without = |skipped: usize| {
        let mut left = shinobus.clone();
        for (_, card) in alices.iter().enumerate().filter(|&(index, _)| index != skipped) {
            if let Some(mate) =
                left.iter().position(|other| other[0] == card[0] || other[1] == card[1])
            {
                left.remove(mate);
            }
        }
        left.len()
    };
    for card in 0..alices.len() {
        println!("{}", u8::from(unmatched_without(card) > unmatched_without(usize::MAX)));
    }
    Some(())
}

/// Takes equal colour counts for a tiling.
fn colour_counts(words: &mut Words) -> Option<()> {
    let (rows, _) = (words.number()?, words.number()?);
    let mut counts = [0; 2];
    for row in 0..rows {
        words.0.next()?.match_indices('.').for_each(|(column, _)| counts[(row + column) % 2] += 1);
    }
    println!("{}", if counts[0] == counts[1] { 2 } else { 1 });
    Some(())
}

/// Takes a double edge for one edge.
fn single_edges(words: &mut Words) -> Option<()> {
    let graphs = words.number()?;
    let mut case = graphs.to_string();
    for _ in 0..graphs {
        let nodes = words.number()?;
        let edges: BTreeSet<_> =
            words.pairs()?.into_iter().map(|[u, v]| (u.min(v), u.max(v))).collect();
        case += &format!(" {nodes} {}", edges.len());
        edges.iter().for_each(|(u, v)| case += &format!(" {u} {v}"));
    }
    print!("{}", testkit::kit("christmas-game")?.textbook(&case));
    Some(())
}

/// Lets each player maximise only their own score.
fn selfish_players(words: &mut Words) -> Option<()> {
    fn totals(
        scores: &[Vec<usize>],
        lengths: &mut [usize],
        columns: usize,
        player: usize,
    ) -> [usize; 2] {
        let mut outcomes = Vec::new();
        for row in 0..lengths.len() {
            if lengths[row] < if row == 0 { columns } else { lengths[row - 1] } {
                lengths[row] += 1;
                let mut outcome = totals(scores, lengths, columns, 1 - player);
                lengths[row] -= 1;
                outcome[player] += scores[player][row * columns + lengths[row]];
                outcomes.push(outcome);
            }
        }
        outcomes.into_iter().max_by_key(|outcome| outcome[player]).unwrap_or_default()
    }
    let (rows, columns) = (words.number()?, words.number()?);
    let mut matrix = || (0..rows * columns).map(|_| words.number()).collect::<Option<Vec<_>>>();
    let [first, second] = totals(&[matrix()?, matrix()?], &mut vec![0; rows], columns, 0);
    println!("{}", first as i64 - second as i64);
    Some(())
}
