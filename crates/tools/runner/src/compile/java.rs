//! Java.

use super::job::{CompileError, Job};
use crate::host::read;
use crate::{plain_text, Program};
use anyhow::Result;
use std::path::Path;
use std::process::Command;

/// With `-XDrawDiagnostics`, javac says this, in any language, and ends the line with the class.
const MISNAMED_FILE: &str = "compiler.err.class.public.should.be.in.file";

pub fn compile(job: &Job) -> Result<Program> {
    let classes = job.home.join("classes");
    let file_stem = compile_into(&classes, job)?;
    let class = main_class(&classes, &file_stem, job)?;
    if let Some(wanted) = &job.judge.java_class {
        if let Some(other) = [&class, &file_stem].into_iter().find(|name| *name != wanted) {
            eprintln!("note: {} needs the class to be {wanted}, not {other}", job.judge.name);
        }
    }

    let mib = job.judge.memory_limit_mib;
    let mut java = Program::new("java").with(format!("-Xmx{}m", mib.max(8)));
    if !job.judge.java_default_stack {
        java = java.with(format!("-Xss{}m", mib.min(1024)));
    }
    // A small young generation keeps garbage from counting as memory.
    let flags = ["-Xms8m", "-Xmn4m", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-DONLINE_JUDGE=true"];
    Ok(flags.iter().fold(java, Program::with).with("-cp").with(classes).with(class))
}

/// Returns the name that javac wants for the file: that of its public class, or else `Main`.
fn compile_into(classes: &Path, job: &Job) -> Result<String> {
    let text = plain_text(&read(&job.source)?);
    let javac = |stem: &str, flags: &[&str]| {
        let copy = job.home.join(format!("{stem}.java"));
        std::fs::write(&copy, &*String::from_utf8_lossy(&text))?;
        let mut command = Command::new("javac");
        command.args(["-J-XX:-UsePerfData", "-encoding", "UTF-8", "-nowarn"]).args(flags);
        job.run(command.arg("-d").arg(classes).arg(copy)).map(|_| stem.to_owned())
    };
    std::fs::create_dir(classes)?;
    javac("Main", &["-XDrawDiagnostics"]).or_else(|error| {
        let diagnostics = error.to_string();
        let misnamed = diagnostics.lines().find(|line| line.contains(MISNAMED_FILE));
        javac(misnamed.and_then(|line| line.rsplit(' ').next()).unwrap_or("Main"), &[])
    })
}

/// The class with a `main` method. Of several, it is the one that the file is named after.
fn main_class(classes: &Path, file_stem: &str, job: &Job) -> Result<String> {
    let files = walkdir::WalkDir::new(classes).sort_by_file_name().into_iter().flatten();
    let files: Vec<_> = files.map(|file| file.into_path()).filter(|path| path.is_file()).collect();
    let no_main = || CompileError(format!("{} has no main method", job.name));
    if files.is_empty() {
        return Err(no_main().into());
    }
    let mut javap = Command::new("javap");
    let listing = job.run(javap.args(["-J-XX:-UsePerfData", "-p"]).args(&files))?;
    let is_main = |member: &str| {
        let is_void_main = |arguments| member.contains(&format!("void main({arguments})"));
        // Since Java 25 it need not be static, nor take arguments.
        let is_classic = member.contains("public static ") && !is_void_main("");
        let has_signature = ["java.lang.String[]", "java.lang.String...", ""].map(is_void_main);
        has_signature.contains(&true).then_some(is_classic)
    };
    // javap lists the classes in the order given, and ends each with a brace.
    let candidates = files.iter().zip(listing.split("\n}")).filter_map(|(file, members)| {
        let is_classic = members.lines().filter_map(is_main).max()?;
        let name = file.strip_prefix(classes).ok()?.with_extension("");
        Some(((!is_classic, !name.ends_with(file_stem)), name))
    });
    let (_, name) = candidates.min().ok_or_else(no_main)?;
    Ok(name.to_string_lossy().replace('/', "."))
}
