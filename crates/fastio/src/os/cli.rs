//! The command line of an installed binary. A bundle has none.

use super::{Input, Output};
use crate::about::{About, EarlyExit, Streams};
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::Path;

/// Acts on the arguments.
#[clippy::msrv = "1.70"]
pub(crate) fn open(
    About { name, version, help }: About,
) -> Result<Streams<Input, Output>, EarlyExit> {
    let refuse = |message: String| Err(EarlyExit::Misuse(message));
    let mut output = standard_output();
    let arguments: Vec<OsString> = std::env::args_os().skip(1).collect();
    let has = |long: &str, short: &str| arguments.iter().any(|word| word == long || word == short);
    let reply = if has("--help", "-h") {
        Some(format!("Usage: {name} [FILE]\nReads FILE, or standard input.\n\n{help}"))
    } else {
        version.filter(|_| has("--version", "-V")).map(|version| format!("{name} {version}\n"))
    };
    if let Some(reply) = reply {
        return Err(EarlyExit::Replied(output.write_all(reply.as_bytes())));
    }
    let path = match &arguments[..] {
        [] => None,
        [dash] if dash == "-" => None,
        [flag] if flag.to_string_lossy().starts_with('-') => {
            return refuse(format!("unknown option {flag:?}: try --help"))
        }
        [path] => Some(Path::new(path)),
        _ => return refuse("expected at most one file: try --help".to_owned()),
    };
    let (input, is_terminal): (Input, _) = match path {
        None => (Box::new(io::stdin()), io::stdin().is_terminal()),
        Some(path) => match File::open(path) {
            Ok(file) => (Box::new(file), false),
            Err(error) => return refuse(format!("cannot open {path:?}: {error}")),
        },
    };
    Ok(Streams { input, output, await_end: !is_terminal })
}

/// Goes around `Stdout` where it can, since that hides writes to a bad descriptor.
fn standard_output() -> Output {
    #[cfg(unix)]
    if let Ok(copy) = std::os::unix::io::AsFd::as_fd(&io::stdout()).try_clone_to_owned() {
        return Box::new(File::from(copy));
    }
    Box::new(io::stdout())
}
