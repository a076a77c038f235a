//! The command line of an installed binary. A bundle has none.

use super::{Input, Output};
use crate::about::{About, EarlyExit, Streams};
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

/// Acts on the arguments.
pub(crate) fn open(
    About { name, version, help }: About,
) -> Result<Streams<Input, Output>, EarlyExit> {
    let refuse = |message: String| Err(EarlyExit::Misuse(message));
    // `Stdout` hides writes to a bad descriptor.
    let mut output =
        own_handle(io::stdout()).map_or(Box::new(io::stdout()) as Output, |file| Box::new(file));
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
    let file = match path.map(File::open) {
        None => own_handle(io::stdin()),
        Some(Ok(file)) => Some(file),
        Some(Err(error)) => return refuse(format!("cannot open {:?}: {error}", arguments[0])),
    };
    let await_end = matches!(file.as_ref().map(File::metadata), Some(Ok(it)) if it.is_file());
    let input = file.map_or(Box::new(io::stdin()) as Input, |file| Box::new(file));
    Ok(Streams { input, output, await_end })
}

#[cfg(unix)]
fn own_handle(stream: impl std::os::unix::io::AsFd) -> Option<File> {
    stream.as_fd().try_clone_to_owned().ok().map(File::from)
}

/// A console needs the standard streams' own handling of text.
#[cfg(not(unix))]
fn own_handle<T>(_stream: T) -> Option<File> {
    None
}
