//! What passes between a program and its operating system.

/// What a program says of itself.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) struct About<'a> {
    pub name: &'a str,
    pub version: Option<&'a str>,
    pub help: &'a str,
}

/// Why a program ends before it reads anything.
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) enum EarlyExit {
    Misuse(String),
    /// It has printed its help or its version, or failed to.
    Replied(std::io::Result<()>),
}

pub(crate) struct Streams<Input, Output> {
    pub input: Input,
    pub output: Output,
    /// Whether the input is a file, so that looking for extra data cannot mean waiting.
    pub await_end: bool,
}
