//! Asking rustc about a bundle.

use crate::tokens::Names;
use anyhow::{ensure, Result};
use base::host::{capture, tool};
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel};
use std::ops::Range;
use std::path::PathBuf;
use std::process::Command;

/// How Luogu and LibreOJ call rustc.
pub const JUDGE_FLAGS: [&[&str]; 2] = [
    &["--edition", "2024", "-C", "opt-level=2"],
    &["--edition", "2021", "-Copt-level=3", "--cfg", "ONLINE_JUDGE"],
];
const FILE: &str = "bundle.rs";

/// Stretches of a file's bytes.
#[derive(Default)]
pub struct Places(pub Vec<Range<usize>>);

impl Places {
    /// Whether one of them holds the start of `span`.
    pub fn cover(&self, span: proc_macro2::Span) -> bool {
        let start = span.byte_range().start;
        self.0.iter().any(|place| place.contains(&start))
    }
}

#[derive(Default)]
pub struct Findings {
    /// The names of unused items, and unused imports.
    pub unused: Places,
    /// How those items are spelt. It includes those that a macro makes.
    pub unused_names: Names,
    /// Names that refer to nothing.
    pub dangling: Places,
    /// Code that would drop a value at another time, if rustc was asked.
    pub changed_in_2024: Places,
    /// Every error, as rustc words it, and where they are.
    pub errors: Vec<String>,
    pub faults: Places,
}

pub struct Rustc {
    /// rustup chooses the compiler by this.
    pub folder: PathBuf,
    /// These give it the crates that the judge provides.
    pub externs: Vec<String>,
}

impl Rustc {
    pub fn check(&self, source: &str, flags: &[&str]) -> Result<Findings> {
        let scratch = tempfile::tempdir()?;
        std::fs::write(scratch.path().join(FILE), source)?;
        let mut rustc = Command::new(tool("RUSTC", "rustc"));
        rustc.current_dir(&self.folder).args(flags).args(&self.externs);
        rustc.args(["--emit=metadata", "--error-format=json", "--cap-lints=allow"]);
        rustc.arg(format!("--remap-path-prefix={}=", scratch.path().display()));
        let ran =
            capture(rustc.arg("--out-dir").arg(scratch.path()).arg(scratch.path().join(FILE)))?;
        let mut findings = Findings::default();
        let diagnostics = ran.errors.lines().filter_map(|line| serde_json::from_str(line).ok());
        diagnostics.for_each(|diagnostic| findings.add(diagnostic, source));
        if !ran.status.success() && findings.errors.is_empty() {
            // An older compiler refuses a later edition in plain text.
            ensure!(ran.errors.contains("edition"), "rustc failed: {}", ran.errors);
            findings.errors.push(ran.errors);
        }
        Ok(findings)
    }
}

impl Findings {
    fn add(&mut self, diagnostic: Diagnostic, source: &str) {
        let spans = diagnostic.spans.iter().filter(|it| it.is_primary && it.file_name == FILE);
        let places = spans.map(|span| span.byte_start as usize..span.byte_end as usize);
        match diagnostic.code.as_ref().map_or("", |code| &code.code) {
            "dead_code" => {
                let quoted = diagnostic.message.split('`').skip(1).step_by(2);
                let names = places.clone().filter_map(|place| source.get(place)).chain(quoted);
                self.unused_names.extend(names.map(|it| it.trim_start_matches("r#").to_owned()));
                self.unused.0.extend(places.clone());
            }
            "unused_imports" | "unused_macros" => self.unused.0.extend(places.clone()),
            "E0405" | "E0412" | "E0425" | "E0432" | "E0433" => {
                self.dangling.0.extend(places.clone())
            }
            "if_let_rescope" | "tail_expr_drop_order" => {
                self.changed_in_2024.0.extend(places.clone())
            }
            _ => {}
        }
        if diagnostic.level == DiagnosticLevel::Error {
            self.faults.0.extend(places);
            self.errors.push(diagnostic.rendered.unwrap_or(diagnostic.message));
        }
    }
}
