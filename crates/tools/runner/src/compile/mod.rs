//! Compiling a source file as a judge does.

use crate::host::{capture, command_from, read, shown};
use crate::{Judge, Program, Purpose};
use anyhow::{Context, Result};
use std::fmt;
use std::path::Path;
use std::process::Command;

#[derive(Clone, Copy)]
pub enum Language {
    C,
    Cpp,
    Rust,
    Python,
    Java,
}

impl Language {
    pub fn of(path: &Path) -> Option<Self> {
        let ending = path.extension()?.to_str()?;
        Some(match &*ending.to_lowercase() {
            "c" if ending == "c" => Self::C,
            "c" | "cc" | "cpp" | "cxx" | "c++" => Self::Cpp,
            "rs" => Self::Rust,
            "py" => Self::Python,
            "java" => Self::Java,
            _ => return None,
        })
    }
}

/// The compiler's message. It is the solution's fault, unlike a compiler that is missing.
#[derive(Debug)]
pub struct CompileError(String);

impl fmt::Display for CompileError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for CompileError {}

pub fn compile(
    source: &Path,
    language: Language,
    judge: &Judge,
    purpose: Purpose,
) -> Result<Program> {
    let home = tempfile::tempdir()?;
    let job = Job { source, home: home.path(), judge, is_profiled: purpose == Purpose::Profiling };
    let program = match language {
        Language::C => job.with_gcc(["CC", "cc", "c"], &["gnu17", "gnu89"]),
        Language::Cpp => job.with_gcc(["CXX", "c++", "c++"], &["gnu++11", "gnu++98", "gnu++20"]),
        Language::Rust => job.with_rustc(),
        Language::Python => job.with_python(),
        Language::Java => job.with_javac(),
    };
    Ok(program?.keeping(home))
}

struct Job<'a> {
    source: &'a Path,
    home: &'a Path,
    judge: &'a Judge,
    is_profiled: bool,
}

impl Job<'_> {
    fn run(&self, command: &mut Command) -> Result<()> {
        const LINES_SHOWN: usize = 40;
        let name = command.get_program().to_string_lossy().into_owned();
        let output = command.envs(self.judge.environment.iter().cloned()).output();
        let output = output.with_context(|| {
            format!("{} needs {name}, which cannot be started", shown(self.source))
        })?;
        if output.status.success() {
            return Ok(());
        }
        let message =
            String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        let lines = Vec::from_iter(message.lines().take(LINES_SHOWN));
        Err(CompileError(format!("{} does not compile:\n{}", shown(self.source), lines.join("\n")))
            .into())
    }

    /// Judges have other standards than this compiler's default, so those get a try too.
    fn with_gcc(
        &self,
        [variable, default, language]: [&str; 3],
        standards: &[&str],
    ) -> Result<Program> {
        let program = self.home.join("solution");
        let attempt = |standard: Option<&str>| {
            let mut command = command_from(variable, default)?;
            command
                .args(["-O2", "-DONLINE_JUDGE", "-w"])
                .args(standard.map(|name| format!("-std={name}")));
            if self.is_profiled {
                command.args(["-g", "-fno-omit-frame-pointer"]);
            }
            self.run(
                command.args(["-x", language]).arg(self.source).args(["-lm", "-o"]).arg(&program),
            )
        };
        if let Err(error) = attempt(None) {
            let is_fixed = std::env::var(variable)
                .is_ok_and(|flags| flags.contains("-std=") || flags.contains("-ansi"));
            let standard = standards
                .iter()
                .find(|standard| !is_fixed && attempt(Some(standard)).is_ok())
                .ok_or(error)?;
            eprintln!("note: {} compiles only as -std={standard}", shown(self.source));
        }
        Ok(Program::new(program))
    }

    fn with_rustc(&self) -> Result<Program> {
        let program = self.home.join("solution");
        let mut command = Command::new("rustc");
        command.args([
            "--edition",
            &self.judge.rust_edition,
            "-Copt-level=2",
            "--cfg=ONLINE_JUDGE",
        ]);
        command.args(["-Awarnings", "--crate-name=solution"]);
        if self.is_profiled {
            command.args(["-g", "-Cforce-frame-pointers=yes"]);
        }
        self.run(command.arg(self.source).arg("-o").arg(&program))?;
        Ok(Program::new(program))
    }

    fn with_python(&self) -> Result<Program> {
        // A version manager's stand-in for Python is slow to start, which would count.
        let python =
            capture(Command::new("python3").args(["-c", "import sys; print(sys.executable)"]))
                .with_context(|| format!("{} needs python3", shown(self.source)))?;
        let python = python.trim_end();
        self.run(
            Command::new(python)
                .args(["-m", "py_compile"])
                .arg(self.source)
                .env("PYTHONPYCACHEPREFIX", self.home),
        )?;
        Ok(Program::new(python).with("-B").with(self.source))
    }

    fn with_javac(&self) -> Result<Program> {
        // javac insists that a public class has a file of its own name.
        let bytes = read(self.source)?;
        let bytes = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(&bytes);
        let text = String::from_utf8_lossy(bytes);
        let name = public_class(&text).unwrap_or("Main");
        let copy = self.home.join(format!("{name}.java"));
        std::fs::write(&copy, &*text)?;
        self.run(
            Command::new("javac")
                .args(["-encoding", "UTF-8", "-nowarn", "-d"])
                .arg(self.home)
                .arg(copy),
        )?;

        let has_main = |path: &Path| {
            let signature = b"([Ljava/lang/String;)V";
            read(path)
                .is_ok_and(|class| class.windows(signature.len()).any(|bytes| bytes == signature))
        };
        let files = walkdir::WalkDir::new(self.home).sort_by_file_name().into_iter().flatten();
        let main = files.map(walkdir::DirEntry::into_path).filter(|path| has_main(path));
        let main = main.min_by_key(|path| !path.ends_with(format!("{name}.class")));
        let main =
            main.ok_or(CompileError(format!("{} has no main method", shown(self.source))))?;
        let class =
            main.strip_prefix(self.home)?.with_extension("").to_string_lossy().replace('/', ".");
        // A small young generation keeps garbage from counting as memory.
        let mib = self.judge.memory_limit_mib;
        let flags = [
            format!("-Xmx{mib}m"),
            format!("-Xss{}m", mib.min(1024)),
            "-Xms8m".to_owned(),
            "-Xmn4m".to_owned(),
        ];
        let java = flags.iter().fold(Program::new("java"), Program::with);
        Ok(java
            .with("-XX:+UseSerialGC")
            .with("-DONLINE_JUDGE=true")
            .with("-cp")
            .with(self.home)
            .with(class))
    }
}

/// The name of the first public class outside any braces.
fn public_class(text: &str) -> Option<&str> {
    text.match_indices("public").find_map(|(place, _)| {
        let (before, rest) = text.split_at(place);
        let mut words = rest.split(|letter: char| letter.is_whitespace() || "{<".contains(letter));
        let mut words =
            words.by_ref().filter(|word| !["", "public", "final", "abstract"].contains(word));
        let is_outermost = before.matches('{').count() == before.matches('}').count();
        let is_comment = before
            .rsplit('\n')
            .next()
            .is_some_and(|line| line.contains("//") || line.trim_start().starts_with('*'));
        (is_outermost && !is_comment && words.next()? == "class").then(|| words.next())?
    })
}
