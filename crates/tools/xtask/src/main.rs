//! The command line behind `scripts/`.

mod bench;
mod bundle;
mod explain;
mod generate;
mod inputs;
mod new;
mod profile;
mod stress;
mod submission;

use runner::{check, cli};

const TASKS: &str =
    "Usage: scripts/TASK.sh [--help], where TASK is bench, bundle, check, explain, gen, new, profile or stress";

fn main() -> std::process::ExitCode {
    let mut words = std::env::args_os().skip(1);
    let task = words.next().unwrap_or_default().to_string_lossy().into_owned();
    cli::main(|| match &*task {
        "bench" => bench::run(cli::parse(&task, words)),
        "bundle" => bundle::run(cli::parse(&task, words)).map(|()| true),
        "check" => check::run(cli::parse(&task, words), submission::program),
        "explain" => explain::run(cli::parse(&task, words)).map(|()| true),
        "gen" => generate::run(cli::parse(&task, words)),
        "new" => new::run(cli::parse(&task, words)).map(|()| true),
        "profile" => profile::run(cli::parse(&task, words)).map(|()| true),
        "stress" => stress::run(cli::parse(&task, words)),
        "-h" | "--help" | "help" => {
            println!("{TASKS}");
            Ok(true)
        }
        _ => anyhow::bail!("there is no task {task:?}\n{TASKS}"),
    })
}
