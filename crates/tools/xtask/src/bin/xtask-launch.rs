//! The launcher that the tool of this name starts programs with.

fn main() {
    runner::launcher::main();
}
