//! The command line of an installed binary. A bundle has none.

use super::{exit, Input, Output};
use crate::program::{exit_if_failed, exit_with, About, Streams};
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::Path;

/// Acts on the arguments.
#[clippy::msrv = "1.70"]
pub(crate) fn open(About { name, version, help }: About) -> Streams {
    let refuse = |message: String| -> ! { exit_with(2, name, &message) };
    let mut output = standard_output();
    let arguments: Vec<OsString> = std::env::args_os().skip(1).collect();
    let has = |long: &str, short: &str| arguments.iter().any(|word| word == long || word == short);
    let reply = if has("--help", "-h") {
        Some(format!("Usage: {name} [FILE]\nReads FILE, or standard input.\n\n{help}"))
    } else {
        version.filter(|_| has("--version", "-V")).map(|version| format!("{name} {version}\n"))
    };
    if let Some(reply) = reply {
        exit_if_failed(name, output.write_all(reply.as_bytes()));
        exit(0);
    }
    let path = match &arguments[..] {
        [] => None,
        [dash] if dash == "-" => None,
        [flag] if flag.to_string_lossy().starts_with('-') => {
            refuse(format!("unknown option {flag:?}: try --help"))
        }
        [path] => Some(Path::new(path)),
        _ => refuse("expected at most one file: try --help".to_owned()),
    };
    let (input, is_terminal): (Input, _) = match path {
        None => (Box::new(io::stdin()), io::stdin().is_terminal()),
        Some(path) => match File::open(path) {
            Ok(file) => (Box::new(file), false),
            Err(error) => refuse(format!("cannot open {path:?}: {error}")),
        },
    };
    Streams { input, output, await_end: !is_terminal }
}

/// Goes around `Stdout` where it can, since that hides writes to a bad descriptor.
fn standard_output() -> Output {
    #[cfg(unix)]
    if let Ok(copy) = std::os::unix::io::AsFd::as_fd(&io::stdout()).try_clone_to_owned() {
        return Box::new(File::from(copy));
    }
    Box::new(io::stdout())
}
