//! What every tool starts a program with.

fn main() {
    runner::launcher::main();
}
