//! Which editions a bundle may be compiled in.
//!
//! Edition 2024 drops some temporaries sooner than 2021 does, so a file that compiles in both may
//! still not do the same in both. rustc can point those places out, but only in code for 2021.

use crate::blame;
use crate::compiler::JUDGE_FLAGS;
use crate::draft::Draft;
use anyhow::{anyhow, Result};
use std::ops::Range;

/// Those of `claimed` in which `source`, a text of `draft`, compiles and does what its crates do.
pub fn suited(source: &str, claimed: &[&str], draft: &Draft) -> Result<Vec<&'static str>> {
    let [flags_2024, flags_2021] = JUDGE_FLAGS;
    let drop_order = ["--force-warn=if_let_rescope", "--force-warn=tail_expr_drop_order"];
    let (in_2021, in_2024) = std::thread::scope(|scope| {
        let rustc = &draft.rustc;
        let in_2024 = scope.spawn(|| rustc.check(source, flags_2024));
        let mut in_2021 = rustc.check(source, &[flags_2021, &drop_order].concat())?;
        // A compiler from before that edition does not know its lints.
        if in_2021.errors.iter().any(|error| error.contains("[E0602]")) {
            in_2021 = rustc.check(source, flags_2021)?;
        }
        anyhow::Ok((in_2021, in_2024.join().expect("checking does not panic")?))
    })?;
    let owner = blame::owners(source, &draft.crates)?;
    let is_older = |place: &&Range<usize>| !owner(place.start).is_2024;
    let change = in_2021.changed_in_2024.0.iter().find(is_older);

    let mut editions = Vec::new();
    if in_2021.errors.is_empty() && claimed.contains(&"2021") {
        editions.push("2021");
    }
    if in_2024.errors.is_empty() && change.is_none() && claimed.contains(&"2024") {
        editions.push("2024");
    }
    if !editions.is_empty() {
        return Ok(editions);
    }
    let needs_2024 = |place: &Range<usize>, harm: &str| {
        let krate = owner(place.start);
        let error = anyhow!(
            "one file has one edition, and this needs 2024. But {} is in an earlier one, and `{}` \
             at {} {harm}. Set `edition = \"2021\"` in your own crates",
            krate.package,
            &source[place.clone()],
            blame::origin(source, place.start, krate).unwrap_or("some line of it".to_owned())
        );
        blame::outside(error, krate)
    };
    if let Some(place) = change.filter(|_| in_2024.errors.is_empty()) {
        let harm = "would drop a value at another time, unless that were kept in a variable";
        return Err(needs_2024(place, harm));
    }
    let is_right_in_2021 = |place: &&Range<usize>| !in_2021.faults.0.contains(place);
    let outdated = in_2024.faults.0.first().filter(is_older).filter(is_right_in_2021);
    if let Some(place) = outdated.filter(|_| !claimed.contains(&"2021")) {
        return Err(needs_2024(place, "would not compile"));
    }
    let findings = if claimed.contains(&"2021") { in_2021 } else { in_2024 };
    let error = anyhow!(findings.errors.concat()).context("it does not compile as one file");
    Err(blame::outside(error, owner(findings.faults.0.first().map_or(0, |place| place.start))))
}
