//! Prints a random input that the brute force can answer. Its one argument is the seed.

use std::collections::hash_map::DefaultHasher;
use std::hash::Hasher;

fn main() {
    let seed = std::env::args().nth(1).expect("give a seed");
    let mut state = DefaultHasher::new();
    state.write(seed.as_bytes());
    let mut between = |low: i64, high: i64| {
        state.write_u8(0);
        low + (state.finish() % (high - low + 1) as u64) as i64
    };

    let count = between(1, 12);
    let values: Vec<_> = (0..count).map(|_| between(-9, 9).to_string()).collect();
    println!("{count}\n{}", values.join(" "));
}
