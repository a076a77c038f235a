//! What a whole file spells. Two things may be spelt alike, so this only gives reasons to keep.

use super::mentions::{as_member, mentions};
use super::scope::{is_type_or_trait, Scope};
use crate::tokens::{item_name, name_of, names_in, Names};
use std::collections::HashMap;
use syn::Item;

#[derive(Default)]
pub struct Index {
    all: Names,
    pub traits: Names,
    types_and_traits: Names,
    /// The words of imports that may lead out of the file.
    outside: Names,
    /// Names for we know not what: aliases, renamed imports, and what a macro may define.
    opaque: Names,
    /// What each macro's definition mentions.
    macros: HashMap<String, Vec<String>>,
}

impl Index {
    pub fn add(&mut self, items: &[Item]) {
        let defined: Names = items.iter().filter_map(item_name).map(name_of).collect();
        for item in items {
            let name = item_name(item).map(name_of);
            match (item, name.clone()) {
                (Item::Mod(module), _) => module.content.iter().for_each(|it| self.add(&it.1)),
                (Item::Use(import), _) => {
                    let words = names_in(&import.tree);
                    let renames = words.windows(2).filter(|it| it[0] == "as");
                    self.opaque.extend(renames.map(|it| it[1].clone()));
                    let is_inside = |root: &String| {
                        ["crate", "self", "super"].contains(&&**root) || defined.contains(root)
                    };
                    if !words.first().is_some_and(is_inside) {
                        self.outside.extend(words);
                    }
                }
                (Item::Macro(_), Some(name)) => {
                    self.macros.entry(name).or_default().extend(mentions(item))
                }
                (Item::Macro(_), None) if may_define(&self.expanded(item)) => {
                    self.opaque.extend(names_in(item))
                }
                (Item::Type(_), name) => self.opaque.extend(name),
                (Item::Trait(_), name) => self.traits.extend(name),
                _ => {}
            }
            self.types_and_traits.extend(name.filter(|_| is_type_or_trait(item)));
        }
        self.all.extend(defined);
    }

    /// The import of such a trait is needed though nothing names it.
    pub fn may_be_unknown_trait(&self, name: &String) -> bool {
        let is_known = self.all.contains(name) && !self.outside.contains(name);
        !name.starts_with(char::is_lowercase) && (!is_known || self.opaque.contains(name))
    }

    /// What a macro call's impls are about: the traits of `scope` if it implements no other, and
    /// otherwise any of our types and traits. It has none if that is unsure, or it may make more.
    pub fn subjects(&self, call: &Item, scope: &Scope) -> Names {
        let mut text = self.expanded(call);
        let seen: Names = text.iter().cloned().collect();
        if !seen.contains("impl") || may_define(&text) {
            return Names::new();
        }
        text.retain(|word| !word.starts_with(['.', '=']));
        let before_for = text.windows(2).filter(|pair| pair[1] == "for");
        let traits: Names = before_for.map(|pair| pair[0].clone()).collect();
        let is_own = |name: &String| scope.has_trait(name) && !seen.contains(&as_member(name));
        if !traits.is_empty() && traits.iter().all(is_own) && !seen.contains("pub") {
            traits
        } else if seen
            .iter()
            .any(|it| self.opaque.contains(it) && it.starts_with(char::is_uppercase))
        {
            Names::new()
        } else {
            &seen & &self.types_and_traits
        }
    }

    /// The words of a macro call, and the mentions of every macro that it may reach.
    fn expanded(&self, call: &Item) -> Vec<String> {
        let (mut seen, mut text, mut next) = (Names::new(), names_in(call), 0);
        while let Some(word) = text.get(next).cloned() {
            if seen.insert(word.clone()) {
                text.extend(self.macros.get(&word).into_iter().flatten().cloned());
            }
            next += 1;
        }
        text
    }
}

fn may_define(text: &[String]) -> bool {
    text.iter().any(|word| ["struct", "enum", "trait", "mod", "thread_local"].contains(&&**word))
}
