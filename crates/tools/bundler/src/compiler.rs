//! Asking rustc about a bundle.

use anyhow::{ensure, Result};
use base::host::capture;
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel};
use std::ops::Range;
use std::process::Command;

/// How Luogu and LibreOJ call rustc.
pub const JUDGE_FLAGS: [&[&str]; 2] = [
    &["--edition", "2024", "-C", "opt-level=2"],
    &["--edition", "2021", "-Copt-level=3", "--cfg", "ONLINE_JUDGE"],
];

/// Stretches of a file's bytes.
#[derive(Default)]
pub struct Places(Vec<Range<usize>>);

impl Places {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether one of them holds the start of `span`.
    pub fn cover(&self, span: proc_macro2::Span) -> bool {
        let start = span.byte_range().start;
        self.0.iter().any(|place| place.contains(&start))
    }

    /// The first of them that starts within `span`.
    pub fn within(&self, span: proc_macro2::Span) -> Option<Range<usize>> {
        self.0.iter().find(|place| span.byte_range().contains(&place.start)).cloned()
    }
}

#[derive(Default)]
pub struct Findings {
    /// The names of unused items, and unused imports.
    pub unused: Places,
    /// Names that refer to nothing.
    pub dangling: Places,
    /// Code that would drop a value at another time, if rustc was asked.
    pub changed_in_2024: Places,
    /// Every error, as rustc words it.
    pub errors: String,
}

pub fn check(source: &str, flags: &[&str]) -> Result<Findings> {
    let folder = tempfile::tempdir()?;
    std::fs::write(folder.path().join("bundle.rs"), source)?;
    let arguments = ["--emit=metadata", "--error-format=json", "--cap-lints=warn", "bundle.rs"];
    let ran = capture(Command::new("rustc").args(flags).args(arguments).current_dir(&folder))?;
    let messages = ran.errors;
    let mut findings = Findings::default();
    for diagnostic in
        messages.lines().filter_map(|line| serde_json::from_str::<Diagnostic>(line).ok())
    {
        let spans = diagnostic.spans.iter().filter(|span| span.is_primary);
        let places = spans.map(|span| span.byte_start as usize..span.byte_end as usize);
        let code = diagnostic.code.as_ref().map(|code| &*code.code);
        match code {
            Some("dead_code" | "unused_imports" | "unused_macros") => {
                findings.unused.0.extend(places)
            }
            Some("E0405" | "E0412" | "E0425" | "E0432" | "E0433") => {
                findings.dangling.0.extend(places);
            }
            Some("if_let_rescope" | "tail_expr_drop_order") => {
                findings.changed_in_2024.0.extend(places)
            }
            _ => {}
        }
        if diagnostic.level == DiagnosticLevel::Error {
            findings.errors += diagnostic.rendered.as_deref().unwrap_or(&diagnostic.message);
        }
    }
    ensure!(ran.status.success() || !findings.errors.is_empty(), "rustc failed: {messages}");
    Ok(findings)
}
