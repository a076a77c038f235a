//! Reads standard input and does nothing else: the least time that a Rust solver can take.

use std::io::Read;

fn main() -> std::io::Result<()> {
    let mut buffer = [0; 1 << 15];
    while std::io::stdin().read(&mut buffer)? > 0 {}
    Ok(())
}
