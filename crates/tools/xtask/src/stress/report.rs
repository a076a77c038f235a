//! Showing a counterexample.

use super::saved::Saved;
use super::trial::Counterexample;
use anyhow::Result;
use runner::host::shown;
use runner::{Problem, Program, Workspace};

const LINES_SHOWN: usize = 60;

/// `replay` is the arguments of check.sh that run it again.
pub fn print(
    found: &Counterexample,
    saved: &Saved,
    program: &Program,
    problem: &Problem,
    workspace: &Workspace,
    replay: &[String],
) -> Result<()> {
    println!("Shrunk. {}", found.failure);
    print_text("input", &found.input);
    print_text("expected", &found.expected);
    print_text("actual", &found.outcome.output);
    println!("---");
    let clues = runner::report::clues(program, &found.input, &found.outcome);
    for line in clues.into_iter().chain(runner::report::warnings(program)) {
        println!("{line}");
    }
    let input = String::from_utf8_lossy(&found.input);
    if found.is_slow() {
        println!(
            "It is too slow on this input, or it hangs. To test only its answers, add --time-limit 60."
        );
    } else if let Some(explanation) = crate::explain::in_brief(&problem.name, &input) {
        let explain =
            [&*script(workspace, "explain"), &problem.name, &saved.to_string()].map(String::from);
        match explanation? {
            Some(text) => println!("{text}---"),
            None => {
                println!("To see why: {}", shlex::try_join(explain.iter().map(String::as_str))?)
            }
        }
    }
    let check = script(workspace, "check");
    let words = [&check].into_iter().chain(replay).map(String::as_str);
    println!("Saved as {saved} and .out. Replay with:\n{}", shlex::try_join(words)?);
    Ok(())
}

fn print_text(title: &str, bytes: &[u8]) {
    println!("--- {title}");
    let text = String::from_utf8_lossy(bytes);
    let mut lines = text.lines();
    for line in lines.by_ref().take(LINES_SHOWN) {
        println!("{line:.200}");
    }
    if let left @ 1.. = lines.count() {
        println!("... and {left} more lines");
    }
}

/// A script, as it is typed in the working directory.
pub fn script(workspace: &Workspace, name: &str) -> String {
    let path = shown(&workspace.root().join(format!("scripts/{name}.sh")));
    if path.contains('/') {
        path
    } else {
        format!("./{path}")
    }
}
