//! Reads `crossovers.tsv` into the routines that it names.

use crate::model::{Crossover, Routine};
use anyhow::{Context, Result, bail};
use std::collections::HashMap;

pub fn apply(table: &str, routines: &mut [Routine]) -> Result<()> {
    let lines = table.lines().filter(|line| !line.starts_with('#') && !line.is_empty()).skip(1);
    let rows = lines.map(|line| row(line).with_context(|| format!("crossovers.tsv: `{line}`")));
    let rows: HashMap<_, _> = rows.collect::<Result<_>>()?;
    for routine in routines {
        let general = rows.get(routine.family.name());
        routine.crossover = rows.get(routine.name.as_str()).or(general).copied();
    }
    Ok(())
}

fn row(line: &str) -> Result<(&str, Crossover)> {
    let [name, java @ ("yes" | "no"), scalar, vector, library] =
        line.split('\t').collect::<Vec<_>>()[..]
    else {
        bail!("expected a name, yes or no, and three costs, between tabs");
    };
    let crossover = Crossover {
        java_kernel: java == "yes",
        scalar: scalar.parse()?,
        vector: vector.parse()?,
        library: (library != "-").then(|| library.parse()).transpose()?,
    };
    Ok((name, crossover))
}
