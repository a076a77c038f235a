//! `textbook PROBLEM` answers standard input with the textbook solver, for benchmarks.

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let problem = std::env::args().nth(1).unwrap_or_default();
    let kit = testkit::kit(&problem).ok_or("usage: textbook PROBLEM")?;
    let input = std::io::read_to_string(std::io::stdin())?;
    print!("{}", kit.textbook(&input));
    Ok(())
}
