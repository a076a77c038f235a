//! `scripts/check.sh`.

fn main() -> std::process::ExitCode {
    base::cli::main(runner::check::run)
}
