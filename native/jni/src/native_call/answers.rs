//! This thread's recent answers to workspace queries. Asking costs as much as a small call, and
//! programs repeat their shapes. A collision of digests does no harm: the routine is told how much
//! workspace it has, and rejects too little.

use std::cell::Cell;

/// For the real and the integer workspace.
pub type Answers = [usize; 2];

const KEPT: usize = 16;

thread_local! {
    static RECENT: [Cell<Option<(u64, Answers)>>; KEPT] = const { [const { Cell::new(None) }; KEPT] };
}

#[inline(always)]
pub fn digest(so_far: u64, value: u64) -> u64 {
    const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
    (so_far ^ value).wrapping_mul(GOLDEN_RATIO).rotate_left(26)
}

pub fn recall(question: u64) -> Option<Answers> {
    let (asked, answers) = RECENT.with(|recent| recent[question as usize % KEPT].get())?;
    (asked == question).then_some(answers)
}

pub fn remember(question: u64, answers: Answers) {
    RECENT.with(|recent| recent[question as usize % KEPT].set(Some((question, answers))));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_same_scalars_in_the_same_order_are_recalled() {
        let question =
            |scalars: &[u64]| scalars.iter().fold(0, |so_far, &value| digest(so_far, value));
        remember(question(&[77, 3, 5]), [96, 0]);
        assert_eq!(recall(question(&[77, 3, 5])), Some([96, 0]));
        assert_eq!(recall(question(&[77, 5, 3])), None);
        assert!((0..999).all(|n| recall(question(&[78, n, 5])).is_none()));
    }
}
