//! Following names from `main`.

use crate::tokens::Names;

/// `const _` is there for its effect.
const ALWAYS_NAMED: [&str; 2] = ["main", "_"];

/// What a part needs in order to stay.
#[derive(Clone)]
pub enum Need {
    /// A live part has this name in it.
    Named(String),
    /// Live code that is unseen has this name in it.
    NamedUnseen(String),
    /// A type or trait of ours with this name, or full name, is live.
    Kept(String),
    All(Vec<Need>),
    Any(Vec<Need>),
}

pub const NOTHING: Need = Need::All(Vec::new());
pub const NEVER: Need = Need::Any(Vec::new());

impl Need {
    /// What rustc calls unused stays only for code that it does not see.
    pub fn named(name: String, is_unused: bool) -> Self {
        if is_unused {
            Self::NamedUnseen(name)
        } else {
            Self::Named(name)
        }
    }
}

/// An item, a member of an impl or a trait, or one branch of an import.
pub struct Part {
    pub need: Need,
    pub names: Vec<String>,
    /// Those of them that are in unseen code.
    pub unseen: Vec<String>,
    /// Its names, if it is a type or a trait.
    pub keeps: Vec<String>,
    /// The name that an import binds. If unseen code has that, it has the import's whole path.
    pub stands_for_names: Option<String>,
    pub is_import: bool,
}

#[derive(Default)]
pub struct Reach {
    named: Names,
    pub unseen: Names,
    kept: Names,
    /// For each part.
    pub is_live: Vec<bool>,
}

impl Reach {
    pub fn follow(parts: &[Part], mut named: Names) -> Self {
        named.extend(ALWAYS_NAMED.map(str::to_owned));
        let mut reach = Self { named, is_live: vec![false; parts.len()], ..Self::default() };
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            for (place, part) in parts.iter().enumerate() {
                if !reach.is_live[place] && reach.meets(&part.need) {
                    (reach.is_live[place], has_grown) = (true, true);
                    reach.named.extend(part.names.iter().cloned());
                    reach.unseen.extend(part.unseen.iter().cloned());
                    reach.kept.extend(part.keeps.clone());
                }
                if part.stands_for_names.as_ref().is_some_and(|it| reach.unseen.contains(it)) {
                    let last_two = part.names.iter().rev().take(2);
                    last_two.for_each(|name| has_grown |= reach.unseen.insert(name.clone()));
                }
            }
        }
        reach
    }

    fn meets(&self, need: &Need) -> bool {
        match need {
            Need::Named(name) => self.named.contains(name),
            Need::NamedUnseen(name) => self.unseen.contains(name),
            Need::Kept(name) => self.kept.contains(name),
            Need::All(needs) => needs.iter().all(|need| self.meets(need)),
            Need::Any(needs) => needs.iter().any(|need| self.meets(need)),
        }
    }
}
