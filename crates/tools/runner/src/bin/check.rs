//! `scripts/check.sh`, in all but the forms that need the bundler.

use runner::{check, cli};

fn main() -> std::process::ExitCode {
    cli::main(|| {
        let options = cli::parse("check", std::env::args_os().skip(1));
        check::run(options, |_, _, _| anyhow::bail!("--bundle and --c need scripts/check.sh"))
    })
}
