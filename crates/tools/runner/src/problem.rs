//! A problem, as its crate's manifest describes it.

use anyhow::{bail, Context, Result};
use serde_json::{Map, Value};
use std::fmt;
use std::path::PathBuf;

pub struct Problem {
    pub name: String,
    /// The crate's folder.
    pub folder: PathBuf,
    pub judge: Judge,
}

/// A crate's `[package.metadata.judge]`. `docs/architecture.md` explains the keys.
pub struct Judge {
    pub name: String,
    pub id: String,
    pub url: String,
    pub takes_rust: bool,
    pub time_limit_ms: u64,
    pub memory_limit_mib: u64,
    pub source_limit_bytes: Option<u64>,
    pub exact_output: bool,
    pub rust_edition: String,
    pub environment: Vec<(String, String)>,
    pub checker: Option<String>,
}

impl fmt::Display for Judge {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} {}", self.name, self.id)
    }
}

/// The keys that have not been read. Deriving `Deserialize` would slow the first run.
struct Keys(Map<String, Value>);

impl Keys {
    fn optional<T>(&mut self, key: &str, read: impl Fn(&Value) -> Option<T>) -> Result<Option<T>> {
        let read = |value| read(&value).with_context(|| format!("`{key}` cannot be {value}"));
        self.0.remove(key).map(read).transpose()
    }

    fn required<T>(&mut self, key: &str, read: impl Fn(&Value) -> Option<T>) -> Result<T> {
        self.optional(key, read)?.with_context(|| format!("missing field `{key}`"))
    }
}

impl Judge {
    pub(crate) fn from_table(table: &Value) -> Result<Self> {
        let mut keys = Keys(table.as_object().context("it is not a table")?.clone());
        let text = |value: &Value| value.as_str().map(str::to_owned);
        let variables = |table: &Value| {
            table
                .as_object()?
                .iter()
                .map(|(name, value)| Some((name.clone(), text(value)?)))
                .collect()
        };
        let judge = Self {
            name: keys.required("name", text)?,
            id: keys.required("id", text)?,
            url: keys.required("url", text)?,
            takes_rust: keys.required("takes-rust", Value::as_bool)?,
            time_limit_ms: keys.required("time-limit-ms", Value::as_u64)?,
            memory_limit_mib: keys.required("memory-limit-mib", Value::as_u64)?,
            source_limit_bytes: keys.optional("source-limit-bytes", Value::as_u64)?,
            exact_output: keys.optional("exact-output", Value::as_bool)?.unwrap_or(false),
            rust_edition: keys.optional("rust-edition", text)?.unwrap_or("2021".to_owned()),
            environment: keys.optional("environment", variables)?.unwrap_or_default(),
            checker: keys.optional("checker", text)?,
        };
        if let Some(key) = keys.0.keys().next() {
            bail!("unknown field `{key}`");
        }
        Ok(judge)
    }
}

impl Problem {
    /// Whether `name` is its crate's name, its id with or without the judge, or its address.
    pub(crate) fn answers_to(&self, name: &str) -> bool {
        let (name, id) = (words(name), words(&self.judge.id).concat());
        let number = id.trim_start_matches(char::is_alphabetic);
        // The site's name may be the judge's short one, as `loj` is.
        let address = words(&self.judge.url);
        let site = address.iter().find(|word| !["http", "https", "www"].contains(&word.as_str()));
        let judges =
            [String::new(), words(&self.judge.name).concat(), site.cloned().unwrap_or_default()];
        let is_id = |judge: &String| {
            [&*id, number].iter().any(|id| !id.is_empty() && name.concat() == judge.clone() + id)
        };
        let is_address =
            site.is_some_and(|site| name.contains(site)) && name.contains(&id) && name.len() > 2;
        name.concat() == words(&self.name).concat()
            || name == address
            || judges.iter().any(is_id)
            || is_address
    }
}

fn words(text: &str) -> Vec<String> {
    let words = text.split(|letter: char| !letter.is_ascii_alphanumeric());
    words.filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}
