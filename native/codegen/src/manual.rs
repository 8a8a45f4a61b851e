//! The manual's page on which routines run natively.

use crate::model::{Crossover, Family, Routine, Spec};
use std::collections::{BTreeMap, BTreeSet};

pub fn page(spec: &Spec) -> String {
    let mut page = String::from(
        "# Routines\n\n\
        This page is generated from `spec/`. `?` stands for `s` and `d`, and the [glossary](glossary.md) has the other words.\n\n\
        ferroblas implements every method of netlib's interfaces. The routines that this page does not list as Java only\n\
        run in native code, unless the call is empty, is a workspace query, or is too small to gain by that. The family ML\n\
        is not netlib's. It holds the kernels of [MLlib's replaced loops](mllib.md).\n\n\
        | Family | Names | Native | Java only |\n|---|---|---|---|\n",
    );
    for family in Family::ALL {
        let count = |wanted: &dyn Fn(&Routine) -> bool| {
            let matching = spec.family(family).filter(|routine| wanted(routine));
            matching.map(|routine| &routine.name).collect::<BTreeSet<_>>().len()
        };
        let (all, native) = (count(&|_| true), count(&is_native));
        page += &format!(
            "| {} | {all} | {native} | {} |\n",
            family.name().to_uppercase(),
            all - native
        );
    }
    page += &table("Java only", "Why", spec, |routine| {
        let reason = routine.java_reason().unwrap_or("Our Java code is as fast at every size");
        (!is_native(routine)).then_some(reason).into_iter().collect()
    });
    page += &table(
        "Native, except for some calls",
        "Why no library gets those calls",
        spec,
        |routine| {
            let partial = routine.java.iter().filter(|_| is_native(routine));
            partial.map(|rule| rule.reason.as_str()).collect()
        },
    );
    page += &table("Special treatment", "Treatment", spec, |routine| {
        let treatments = [
            (routine.kernel.is_some(), "Small calls, or all, run on our own SIMD kernel"),
            (routine.driver, "Long calls run on a driver, which uses idle cores"),
            (routine.gpu, "Large calls go to a [GPU backend](gpus.md), if one is named"),
            (
                routine.via.is_some(),
                "Larger calls run a faster routine, unless the matrix is graded",
            ),
            (routine.has_factor(), "F2J decides if a pivot is negligible or subnormal"),
            (routine.iterates.is_some(), "Inputs are screened for NaN and infinity"),
            (routine.resumes.is_some(), "Each solve has state of its own"),
        ];
        treatments.into_iter().filter_map(|(applies, text)| applies.then_some(text)).collect()
    });
    page
}

fn is_native(routine: &Routine) -> bool {
    let stays = |row: Crossover| row.scalar == i64::MAX && row.vector == i64::MAX;
    (routine.java_reason().is_none() || routine.kernel.is_some())
        && !routine.crossover.is_some_and(stays)
}

/// A section that lists the routines under each of their keys.
fn table<'spec>(
    title: &str,
    heading: &str,
    spec: &'spec Spec,
    keys: impl Fn(&'spec Routine) -> Vec<&'spec str>,
) -> String {
    let mut rows: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
    for routine in &spec.routines {
        for key in keys(routine) {
            rows.entry(key).or_default().insert(&routine.pattern);
        }
    }
    let mut section = format!("\n## {title}\n\n| {heading} | Routines |\n|---|---|\n");
    for (key, patterns) in rows {
        let key = key[..1].to_uppercase() + &key[1..];
        section += &format!("| {key} | `{}` |\n", Vec::from_iter(patterns).join(" "));
    }
    section
}
