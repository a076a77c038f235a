//! Telling inputs from answers by their names, as judges export them.

use super::files::File;
use super::Case;
use crate::host::shown;
use anyhow::{ensure, Result};
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// In order of trust: beside an `.ans`, an `.out` is some program's output.
const ANSWER_ENDINGS: [&str; 3] = ["ans", "out", "a"];
const INPUT_FOLDERS: [&str; 3] = ["in", "input", "inputs"];
const ANSWER_FOLDERS: [&str; 6] = ["ans", "answer", "answers", "out", "output", "outputs"];
/// Settings, statements and programs, which are left out without a note.
const OTHER_ENDINGS: [&str; 20] = [
    "yml",
    "yaml",
    "json",
    "toml",
    "xml",
    "ini",
    "conf",
    "cfg",
    "properties",
    "md",
    "pdf",
    "tex",
    "desc",
    "c",
    "cc",
    "cpp",
    "h",
    "java",
    "py",
    "rs",
];

/// A path in lower case, taken apart.
struct Name {
    folders: Vec<String>,
    stem: String,
    ending: String,
}

impl Name {
    fn of(path: &str) -> Self {
        let mut folders = Vec::from_iter(path.to_lowercase().split('/').map(str::to_owned));
        let name = folders.pop().unwrap_or_default();
        let (stem, ending) = name.rsplit_once('.').unwrap_or((&name, ""));
        Self { folders, stem: stem.to_owned(), ending: ending.to_owned() }
    }

    fn input_folder(&self) -> Option<usize> {
        self.folders.iter().rposition(|folder| INPUT_FOLDERS.contains(&folder.as_str()))
    }

    /// Whether it is an input even if no answer goes with it.
    fn is_surely_input(&self) -> bool {
        let is_plain = ["", "txt"].contains(&&*self.ending);
        let label = self.stem.strip_prefix("input");
        let is_labelled = label.is_some_and(|label| !label.contains(char::is_alphabetic));
        let is_numbered =
            self.ending.is_empty() && self.stem.bytes().all(|byte| byte.is_ascii_digit());
        let is_about = ["readme", "config"].contains(&&*self.stem);
        self.ending == "in"
            || is_plain
                && !is_about
                && (is_labelled || is_numbered || self.input_folder().is_some())
    }

    /// Kattis keeps inputs that a validator must refuse beside the real ones.
    fn is_invalid_on_purpose(&self) -> bool {
        self.folders.windows(2).any(|pair| pair[0] == "data" && pair[1].starts_with("invalid_"))
    }

    /// Where its answer may be, likeliest first.
    fn answer_paths(&self) -> Vec<String> {
        let mut folders = vec![self.folders.clone()];
        if let Some(index) = self.input_folder() {
            folders.extend(ANSWER_FOLDERS.map(|twin| {
                [&self.folders[..index], &[twin.to_owned()], &self.folders[index + 1..]].concat()
            }));
        }
        let renamed = ["answer", "output"].map(|word| self.stem.replacen("input", word, 1));
        let mut paths = Vec::new();
        for ending in ANSWER_ENDINGS.into_iter().chain([&*self.ending, "txt"]) {
            for (folder, stem) in folders.iter().flat_map(|folder| {
                renamed.iter().chain([&self.stem]).map(move |stem| (folder, stem))
            }) {
                let is_apart = *folder != self.folders || *stem != self.stem;
                if is_apart || ANSWER_ENDINGS.contains(&ending) {
                    let name =
                        if ending.is_empty() { stem.clone() } else { format!("{stem}.{ending}") };
                    paths.push([&folder[..], &[name]].concat().join("/"));
                }
            }
        }
        paths
    }
}

/// The files by their paths in lower case.
struct Index<'a>(BTreeMap<String, Vec<&'a File>>);

impl<'a> Index<'a> {
    fn new(files: &'a [File]) -> Self {
        let mut index = BTreeMap::<_, Vec<_>>::new();
        files.iter().for_each(|file| index.entry(file.path.to_lowercase()).or_default().push(file));
        Self(index)
    }

    fn answers_to(&self, input: &File) -> Vec<&'a File> {
        let own = input.path.to_lowercase();
        let paths = Name::of(&input.path).answer_paths().into_iter().chain([format!("{own}.a")]);
        let mut answers = Vec::from_iter(
            paths.filter(|path| *path != own).flat_map(|path| self.0.get(&path)).flatten().copied(),
        );
        // Letter case matters only between inputs that differ in nothing else.
        if self.0.get(&own).is_some_and(|twins| twins.len() > 1) {
            answers.retain(|answer| {
                Path::new(&answer.path).with_extension("")
                    == Path::new(&input.path).with_extension("")
            });
        }
        answers
    }
}

fn case(input: &File, answer: Option<&File>) -> Case {
    let length =
        input.path.len() - if Name::of(&input.path).ending == "in" { ".in".len() } else { 0 };
    Case { name: input.path[..length].to_owned(), input: input.clone(), answer: answer.cloned() }
}

/// The cases among `files`, and the paths of the files that might have been meant as part of one.
pub fn pair(files: &[File]) -> (Vec<Case>, Vec<String>) {
    let (index, mut cases, mut used) = (Index::new(files), Vec::new(), BTreeSet::new());
    let is_other = |name: &Name| OTHER_ENDINGS.contains(&&*name.ending);
    for file in files {
        let (name, answers) = (Name::of(&file.path), index.answers_to(file));
        let has_input_twin = || {
            index.0.contains_key(
                &*Path::new(&file.path.to_lowercase()).with_extension("in").to_string_lossy(),
            )
        };
        // A program `a` beside an `a.out` is no case, so the name must give some other sign.
        let has_sign = name.stem.contains("input")
            || name.input_folder().is_some()
            || index.0.contains_key(&format!("{}.a", file.path.to_lowercase()));
        let is_answer = ANSWER_ENDINGS.contains(&&*name.ending);
        let could_be_input = has_sign && !is_other(&name) && !is_answer && !answers.is_empty();
        let is_input =
            name.ending == "in" || !has_input_twin() && (name.is_surely_input() || could_be_input);
        if is_input && !name.is_invalid_on_purpose() {
            cases.push(case(file, answers.first().copied()));
            used.extend(answers.iter().map(|answer| &answer.path));
        }
    }
    // `out/01` looks like an input until `in/01` claims it.
    cases.retain(|case| case.answer.is_some() || !used.contains(&case.input.path));
    let inputs = BTreeSet::from_iter(cases.iter().map(|case| &case.input.path));
    let unused = files
        .iter()
        .map(|file| &file.path)
        .filter(|path| !used.contains(path) && !inputs.contains(path));
    let unused = unused.filter(|path| !is_other(&Name::of(path))).cloned().collect();
    (cases, unused)
}

/// The case of one input file, whose answer is beside it or in a twin folder.
pub fn single(path: &Path) -> Result<Case> {
    ensure!(path.exists(), "cannot read {}: there is no such file or folder", shown(path));
    let path = std::path::absolute(path)?;
    let (folder, base) =
        (path.with_file_name(""), path.ancestors().nth(2).unwrap_or(Path::new("/")));
    let entries = |folder: &Path| {
        Vec::from_iter(folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()))
    };
    let is_twin = |folder: &&Path| {
        ANSWER_FOLDERS
            .iter()
            .any(|name| folder.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name)))
    };
    let siblings = entries(base);
    let folders = siblings.iter().map(|path| &**path).filter(is_twin).chain([&*folder]);
    let files = Vec::from_iter(folders.flat_map(entries).map(|path| File::on_disk(&path, base)));
    let input = File::on_disk(&path, base);
    let is_answer = ANSWER_ENDINGS.contains(&&*Name::of(&input.path).ending);
    ensure!(!is_answer, "{} is an answer: name its input", input.place);
    Ok(case(&File::on_disk(&path, &folder), Index::new(&files).answers_to(&input).first().copied()))
}
