//! What we have done to the whole process, in words for its operator.

use std::sync::{Mutex, PoisonError};

static EFFECTS: Mutex<Vec<String>> = Mutex::new(Vec::new());

pub fn note(effect: impl Into<String>) {
    let (effect, mut effects) =
        (effect.into(), EFFECTS.lock().unwrap_or_else(PoisonError::into_inner));
    if !effects.contains(&effect) {
        effects.push(effect);
    }
}

pub fn all() -> Vec<String> {
    EFFECTS.lock().unwrap_or_else(PoisonError::into_inner).clone()
}
