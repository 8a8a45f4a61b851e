//! The generated Java. The hand-written code that it calls is in the packages `check`, `route` and `bridge`.

mod adapters;
mod checks;
mod expressions;
mod native_call;
mod routine_class;
mod screening;
pub(crate) mod signature;

use crate::model::{Family, Spec};
use anyhow::Result;

/// Each file's path below the source root, and its contents.
pub fn sources(spec: &Spec) -> Result<Vec<(String, String)>> {
    let mut classes: Vec<_> =
        Family::ALL.into_iter().flat_map(|family| adapters::classes(spec, family)).collect();
    for routine in &spec.routines {
        classes.push(routine_class::class(spec, routine)?);
    }
    Ok(classes
        .into_iter()
        .map(|(name, source)| (name.replace('.', "/") + ".java", source))
        .chain([crate::slot_layout::java(spec)?, crate::codes::java()])
        .collect())
}
