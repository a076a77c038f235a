//! C and C++.

use super::job::{Job, Purpose};
use crate::host::command_from;
use crate::Program;
use anyhow::Result;
use std::process::Command;

/// The warnings that can explain a failure, without those about style.
const WARNINGS: [&str; 9] = [
    "-Wall",
    "-Wno-unused",
    "-Wno-unused-result",
    "-Wno-sign-compare",
    "-Wno-unknown-pragmas",
    "-Wno-misleading-indentation",
    "-Wno-deprecated",
    "-Wno-register",
    "-Wno-error",
];
const SANITIZERS: [&str; 6] = [
    "-g",
    // The optimiser would remove some of the faults.
    "-O0",
    "-fsanitize=address,undefined",
    "-fno-sanitize-recover=all",
    "-D_GLIBCXX_ASSERTIONS",
    // An older sanitizer cannot start where a newer kernel may place a movable program.
    "-no-pie",
];
/// No judge minds a leak. Handling an abort gives a failed assertion its source line.
const SANITIZER_OPTIONS: [(&str, &str); 2] =
    [("ASAN_OPTIONS", "detect_leaks=0:handle_abort=1"), ("UBSAN_OPTIONS", "print_stacktrace=1")];

struct Compiler<'a> {
    job: &'a Job<'a>,
    /// The environment variable that names it.
    variable: &'a str,
    default: &'a str,
    language: &'a str,
    flags: &'a [String],
}

pub fn compile_c(job: &Job) -> Result<Program> {
    let compiler = Compiler { job, variable: "CC", default: "cc", language: "c", flags: &[] };
    compiler.compile(&["gnu17".to_owned(), "gnu89".to_owned()])
}

pub fn compile_cpp(job: &Job) -> Result<Program> {
    let flags = &job.judge.cpp_flags;
    let compiler = Compiler { job, variable: "CXX", default: "c++", language: "c++", flags };
    compiler.compile(&job.judge.cpp_standards)
}

impl Compiler<'_> {
    /// Judges have other standards than this compiler's default, so those get a try too.
    fn compile(&self, standards: &[String]) -> Result<Program> {
        let job = self.job;
        let path = job.home.join("solution");
        let attempt = |standard: Option<&String>| {
            let mut command = self.command(standard)?;
            if job.purpose == Purpose::Sanitizing {
                command.args(SANITIZERS);
            } else if job.purpose == Purpose::Profiling {
                command.args(["-g", "-fno-omit-frame-pointer"]);
            }
            command.args(WARNINGS);
            job.run(command.args(["-lm", "-o"]).arg(&path))
        };
        let (standard, messages) = match attempt(None) {
            Ok(messages) => (None, messages),
            Err(error) => {
                let is_fixed = std::env::var(self.variable)
                    .is_ok_and(|flags| flags.contains("-std=") || flags.contains("-ansi"));
                let mut others = standards.iter().filter(|_| !is_fixed);
                let (standard, messages) = others
                    .find_map(|standard| Some((standard, attempt(Some(standard)).ok()?)))
                    .ok_or(error)?;
                eprintln!("note: {} compiles only as -std={standard}", job.name);
                (Some(standard), messages)
            }
        };
        self.note_refused_pragmas(standard)?;

        let mut program = Program::new(path);
        program.warnings = warnings(&messages, job);
        if job.purpose == Purpose::Sanitizing {
            program.environment =
                SANITIZER_OPTIONS.map(|(name, value)| (name.into(), value.into())).into();
        }
        Ok(program)
    }

    fn command(&self, standard: Option<&String>) -> Result<Command> {
        let mut command = command_from(self.variable, self.default)?;
        command.args(["-O2", "-DONLINE_JUDGE"]).args(self.flags);
        command.args(standard.map(|name| format!("-std={name}")));
        command.args(["-x", self.language]).arg(&self.job.source);
        Ok(command)
    }

    /// Only the preprocessor knows which pragmas are in force.
    fn note_refused_pragmas(&self, standard: Option<&String>) -> Result<()> {
        let Job { name, judge, .. } = self.job;
        if judge.refused_pragmas.is_empty() {
            return Ok(());
        }
        let text = self.job.run(self.command(standard)?.args(["-E", "-w"]))?;
        let mut is_in_system_header = false;
        let mut pragmas = Vec::new();
        for line in text.lines() {
            if let Some(pragma) = line.strip_prefix("#pragma ").filter(|_| !is_in_system_header) {
                pragmas.push(pragma);
            } else if let Some((_, flags)) =
                line.strip_prefix("# ").and_then(|marker| marker.rsplit_once('"'))
            {
                is_in_system_header = flags.contains('3');
            }
        }
        for refused in &judge.refused_pragmas {
            if pragmas.iter().any(|pragma| pragma.starts_with(refused)) {
                eprintln!(
                    "note: {} refuses `#pragma {refused}`: take it out of {name}",
                    judge.name
                );
            }
        }
        Ok(())
    }
}

/// Those about brackets come last, since `low + high >> 1` draws one and is usually meant.
fn warnings(messages: &str, job: &Job) -> Vec<String> {
    let source = job.source.to_string_lossy();
    let warnings = messages.lines().filter(|line| line.contains(": warning: "));
    let mut warnings: Vec<_> = warnings.map(|line| line.replace(&*source, &job.name)).collect();
    warnings.sort_by_key(|line| line.contains("parentheses]"));
    warnings.dedup();
    warnings
}
