//! The platform that rustc is asked about, which is the same on every host.

use crate::attributes::Attributed;
use crate::cfg::{arguments, evaluate};
use cfg_expr::targets::{get_builtin_target_by_triple, TargetInfo};
use cfg_expr::{Predicate, TargetPredicate};

pub fn target(is_c_route: bool) -> &'static TargetInfo {
    let triple = if is_c_route { "wasm32-unknown-unknown" } else { "x86_64-unknown-linux-gnu" };
    get_builtin_target_by_triple(triple).expect("rustc has these targets")
}

/// A judge's Linux.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Platform {
    /// On no particular processor, so that any host's rustc can check the code.
    AnyCpu,
    /// For code that has no portable fallback. Only an x86-64 host can check it.
    X86,
}

impl Platform {
    /// Whether a `cfg` on `node` is false here.
    pub fn skips(self, node: &impl Attributed) -> bool {
        let holds = |predicate: &Predicate| {
            Some(match predicate {
                Predicate::Target(TargetPredicate::Arch(_)) if self == Self::AnyCpu => false,
                Predicate::Target(predicate) => predicate.matches(target(false)),
                Predicate::TargetFeature(name) => {
                    self == Self::X86 && ["sse", "sse2", "fxsr"].contains(name)
                }
                _ => false,
            })
        };
        let mut predicates =
            node.attributes().iter().filter_map(|attr| arguments(attr, "cfg")).flatten();
        predicates.any(|predicate| evaluate(&predicate, holds) == Some(false))
    }

    /// `source` with the host's conditions renamed, and the flags that set the new names.
    ///
    /// No byte moves, so rustc's places still hold.
    pub fn disguise(self, source: &str) -> (String, &'static [&'static str]) {
        const LINUX: &[&str] = &[
            r#"--cfg=judges_os="linux""#,
            r#"--cfg=judges_env="gnu""#,
            r#"--cfg=judges_vendor="unknown""#,
        ];
        let keys: &[&str] =
            if self == Self::AnyCpu { &["arch", "feature", "os", "env", "vendor"] } else { &[] };
        let rename = |text: String, key| {
            let [old, new] = ["target", "judges"].map(|start| format!("{start}_{key}"));
            text.replace(&format!("{old} ="), &format!("{new} ="))
                .replace(&(old + "="), &(new + "="))
        };
        (keys.iter().fold(source.to_owned(), rename), LINUX)
    }
}
