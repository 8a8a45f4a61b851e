//! Reads `crossovers.tsv` into the routines that it names.

use crate::model::{Crossover, Family, Routine};
use anyhow::{Context, Result, bail, ensure};
use std::collections::BTreeMap;

const SETS: [&str; 4] = ["avx512", "avx2", "neon", "portable"];

pub fn apply(table: &str, routines: &mut [Routine]) -> Result<()> {
    let mut rows = BTreeMap::new();
    for line in table.lines().filter(|line| !line.starts_with('#') && !line.is_empty()).skip(1) {
        let (name, crossover) = row(line).with_context(|| format!("crossovers.tsv: `{line}`"))?;
        let (plain, set) = name.split_once('@').unwrap_or((name, SETS[0]));
        ensure!(SETS.contains(&set), "crossovers.tsv: `{set}` is none of {SETS:?}");
        let is_family = Family::ALL.iter().any(|family| family.name() == name);
        ensure!(
            is_family || routines.iter().any(|routine| routine.name == plain),
            "crossovers.tsv: `{name}` is no routine"
        );
        ensure!(rows.insert(name, crossover).is_none(), "crossovers.tsv: `{name}` has two rows");
    }
    for routine in routines {
        let name = &routine.name;
        routine.crossover = rows.get(name.as_str()).or(rows.get(routine.family.name())).copied();
        let on_set = |set: &str| Some((set.into(), *rows.get(format!("{name}@{set}").as_str())?));
        routine.crossover_by_set = SETS.into_iter().filter_map(on_set).collect();
        let leaves_kernel = routine.crossover.is_some_and(|crossover| crossover.library.is_some());
        match (&routine.kernel, leaves_kernel) {
            (Some(_), false) if routine.family != Family::Ml => {
                bail!(
                    "crossovers.tsv: {name} has a `@kernel`, so it needs a row with a library cost"
                )
            }
            (None, false) if routine.driver => {
                bail!(
                    "crossovers.tsv: {name} has a `@driver`, so it needs a row with a library cost"
                )
            }
            (None, true) if !routine.driver => {
                bail!("crossovers.tsv: {name} has a library cost, but no `@kernel`")
            }
            _ => {}
        }
    }
    Ok(())
}

fn row(line: &str) -> Result<(&str, Crossover)> {
    let [name, scalar, vector, library] = line.split('\t').collect::<Vec<_>>()[..] else {
        bail!("expected a name and three costs, between tabs");
    };
    let cost = |text: &str| if text == "never" { Ok(i64::MAX) } else { text.parse() };
    let library = (library != "-").then(|| cost(library)).transpose()?;
    Ok((name, Crossover { scalar: cost(scalar)?, vector: cost(vector)?, library }))
}
