//! What a whole file defines, by name.

use crate::compiler::Places;
use crate::tokens::{item_name, name_of, names_in, trait_member_name, Names};
use std::collections::HashMap;
use syn::Item;

#[derive(Default)]
pub struct Index {
    pub all: Names,
    pub traits: Names,
    pub types_and_traits: Names,
    /// Those of them that rustc does not call unused.
    pub used: Names,
    /// Whether each member of each trait is used.
    pub trait_members: HashMap<[String; 2], bool>,
    /// The names in each macro's definition.
    macros: HashMap<String, Vec<String>>,
}

pub fn is_type_or_trait(item: &Item) -> bool {
    matches!(item, Item::Struct(_) | Item::Enum(_) | Item::Union(_) | Item::Trait(_))
}

impl Index {
    pub fn add(&mut self, items: &[Item], unused: &Places) {
        for item in items {
            let Some(ident) = item_name(item) else { continue };
            let name = name_of(ident);
            match item {
                Item::Mod(it) => it.content.iter().for_each(|(_, items)| self.add(items, unused)),
                Item::Macro(_) => {
                    self.macros.entry(name.clone()).or_default().extend(names_in(item))
                }
                Item::Trait(definition) => {
                    self.traits.insert(name.clone());
                    for member in definition.items.iter().filter_map(trait_member_name) {
                        let key = [name.clone(), name_of(member)];
                        *self.trait_members.entry(key).or_default() |= !unused.cover(member.span());
                    }
                }
                _ => {}
            }
            if is_type_or_trait(item) {
                self.used.extend((!unused.cover(ident.span())).then(|| name.clone()));
                self.types_and_traits.insert(name.clone());
            }
            self.all.insert(name);
        }
    }

    /// What a macro call's impls are about: our traits if it implements no other, and otherwise
    /// our types. It has none if it may make more than impls. It goes by every macro it may reach.
    pub fn subjects(&self, call: &Item) -> Names {
        let mut seen = Names::new();
        let mut text = names_in(call);
        let mut next = 0;
        while let Some(word) = text.get(next).cloned() {
            if seen.insert(word.clone()) {
                text.extend(self.macros.get(&word).into_iter().flatten().cloned());
            }
            next += 1;
        }
        let makes_more = ["struct", "enum", "trait", "mod", "thread_local"];
        if !seen.contains("impl") || makes_more.iter().any(|word| seen.contains(*word)) {
            return Names::new();
        }
        let before_for = text.windows(2).filter(|pair| pair[1] == "for");
        let traits: Names = before_for.map(|pair| pair[0].clone()).collect();
        if !traits.is_empty() && traits.is_subset(&self.traits) && !seen.contains("pub") {
            return traits;
        }
        &seen & &self.types_and_traits
    }
}
