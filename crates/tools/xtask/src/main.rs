//! The command line behind `scripts/`.

mod bench;
mod bundle;
mod c_file;
mod cases;
mod check;
mod generate;
mod profile;
mod program;
mod run;
mod rust_file;
mod stress;
mod verdict;
mod workspace;

use clap::Parser;
use nix::sys::signal::{signal, SigHandler, Signal};
use std::process::ExitCode;

#[derive(Parser)]
enum Task {
    /// Run test cases under the judge's limits. Exits 0 if all pass, 1 if any fails, 2 on misuse.
    #[command(bin_name = "scripts/check.sh")]
    Check(check::Options),
    /// Write each problem as one file in dist/, ready to submit.
    #[command(bin_name = "scripts/bundle.sh")]
    Bundle(bundle::Options),
    /// Time our solvers beside another program. Exits 1 if their answers differ.
    #[command(bin_name = "scripts/bench.sh")]
    Bench(bench::Options),
    /// Print a valid input, or list the families of inputs.
    #[command(bin_name = "scripts/gen.sh")]
    Gen(generate::Options),
    /// Hunt for a small input that breaks a solution. Exits 1 if there is one.
    #[command(bin_name = "scripts/stress.sh")]
    Stress(stress::Options),
    /// Show where a solver's time goes, and draw a flame graph.
    #[command(bin_name = "scripts/profile.sh")]
    Profile(profile::Options),
}

fn main() -> ExitCode {
    // SAFETY: no handler is installed. The default lets `| head` end us without a panic.
    let _ = unsafe { signal(Signal::SIGPIPE, SigHandler::SigDfl) };
    let passed = match Task::parse() {
        Task::Check(options) => check::run(options),
        Task::Bundle(options) => bundle::run(options).map(|()| true),
        Task::Bench(options) => bench::run(options),
        Task::Gen(options) => generate::run(options).map(|()| true),
        Task::Stress(options) => stress::run(options),
        Task::Profile(options) => profile::run(options).map(|()| true),
    };
    match passed {
        Ok(passed) => ExitCode::from(u8::from(!passed)),
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(2)
        }
    }
}
