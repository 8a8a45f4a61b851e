//! Chooses the instruction set, once per process.

use crate::lanes::{Lanes, portable::Portable};
use crate::real::Real;
use crate::self_check;
use crate::table::Kernels;
use std::sync::OnceLock;

/// Caps the choice, for tests and benchmarks.
const CAP_VARIABLE: &str = "FERROBLAS_TEST_ISA";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InstructionSet {
    Avx512,
    Avx2,
    Neon,
    Portable,
}

impl InstructionSet {
    /// The best first.
    pub const ALL: [Self; 4] = [Self::Avx512, Self::Avx2, Self::Neon, Self::Portable];

    pub fn name(self) -> &'static str {
        match self {
            Self::Avx512 => "avx512",
            Self::Avx2 => "avx2",
            Self::Neon => "neon",
            Self::Portable => "portable",
        }
    }

    /// The one that this process uses.
    pub fn chosen() -> Self {
        choice().set
    }

    /// This instruction set's kernels, if the CPU has it.
    pub fn kernels<T: HasKernels>(self) -> Option<&'static Kernels<T>> {
        self.precisions().map(|both| T::pick(&both))
    }

    fn precisions(self) -> Option<Precisions> {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => {
                use crate::lanes::avx512::{Double, Single};
                let present = Self::Avx2.precisions().is_some()
                    && is_x86_feature_detected!("avx512f")
                    && is_x86_feature_detected!("avx512dq")
                    && is_x86_feature_detected!("avx512vl")
                    && is_x86_feature_detected!("bmi2");
                present.then(Precisions::of::<Single, Double>)
            }
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => {
                use crate::lanes::avx2::{Double, Single};
                let present = is_x86_feature_detected!("avx2") && is_x86_feature_detected!("fma");
                present.then(Precisions::of::<Single, Double>)
            }
            #[cfg(target_arch = "aarch64")]
            Self::Neon => {
                use crate::lanes::neon::{Double, Single};
                std::arch::is_aarch64_feature_detected!("neon")
                    .then(Precisions::of::<Single, Double>)
            }
            Self::Portable => Some(Precisions::portable()),
            _ => None,
        }
    }

    /// The machines that run the tests may lack these two instruction sets, so they are checked at
    /// start-up.
    fn passes_self_check(self, kernels: &Precisions) -> bool {
        let portable = Precisions::portable();
        !matches!(self, Self::Avx512 | Self::Neon)
            || (self_check::agree(kernels.single, portable.single)
                && self_check::agree(kernels.double, portable.double))
    }
}

/// A scalar type with its kernels. Apart from [`Real`], which the kernels themselves are written over.
pub trait HasKernels: Real {
    /// The kernels of the best instruction set that this CPU has.
    #[inline]
    fn kernels() -> &'static Kernels<Self> {
        Self::pick(&choice().kernels)
    }

    #[doc(hidden)]
    fn pick(both: &Precisions) -> &'static Kernels<Self>;
}

impl HasKernels for f32 {
    #[inline(always)]
    fn pick(both: &Precisions) -> &'static Kernels<Self> {
        both.single
    }
}

impl HasKernels for f64 {
    #[inline(always)]
    fn pick(both: &Precisions) -> &'static Kernels<Self> {
        both.double
    }
}

pub struct Precisions {
    pub(crate) single: &'static Kernels<f32>,
    pub(crate) double: &'static Kernels<f64>,
}

impl Precisions {
    fn of<Single: Lanes<Real = f32>, Double: Lanes<Real = f64>>() -> Self {
        Self {
            single: &const { Kernels::of::<Single>() },
            double: &const { Kernels::of::<Double>() },
        }
    }

    fn portable() -> Self {
        Self::of::<Portable<f32>, Portable<f64>>()
    }
}

pub(crate) struct Choice {
    pub(crate) set: InstructionSet,
    pub(crate) kernels: Precisions,
    description: String,
}

/// The name of the instruction set in use. If a better one was passed over for failing its
/// self-check, or the cap names none, that follows in brackets.
pub fn instruction_set() -> &'static str {
    &choice().description
}

#[inline]
pub(crate) fn choice() -> &'static Choice {
    static CHOICE: OnceLock<Choice> = OnceLock::new();
    CHOICE.get_or_init(choose_for_process)
}

fn choose_for_process() -> Choice {
    let cap = std::env::var(CAP_VARIABLE).unwrap_or_default();
    let (set, description) = choose(&cap, |set| Some(set.passes_self_check(&set.precisions()?)));
    Choice { set, kernels: set.precisions().expect("the CPU has it"), description }
}

/// `passes` says whether a set passes its self-check, or nothing if the CPU lacks it. The tests
/// give their own, and so need not compile every kernel once more.
fn choose(cap: &str, passes: fn(InstructionSet) -> Option<bool>) -> (InstructionSet, String) {
    let best_allowed = InstructionSet::ALL.iter().position(|set| set.name() == cap);
    let mut remarks = String::new();
    if best_allowed.is_none() && !cap.is_empty() {
        remarks = format!(" ({CAP_VARIABLE}={cap} is none of avx512, avx2, neon, portable)");
    }
    for &set in &InstructionSet::ALL[best_allowed.unwrap_or(0)..] {
        match passes(set) {
            Some(true) => return (set, format!("{}{remarks}", set.name())),
            Some(false) => remarks += &format!(" ({} failed its self-check)", set.name()),
            None => {}
        }
    }
    unreachable!("the portable kernels run everywhere")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cap_lowers_the_choice_and_a_misspelt_one_is_reported() {
        assert_eq!(choose("", |_| Some(true)).1, "avx512");
        assert_eq!(choose("portable", |_| Some(true)).1, "portable");
        assert!(choose("sse", |_| Some(true)).1.contains("FERROBLAS_TEST_ISA=sse is none of"));
    }

    #[test]
    fn a_failed_self_check_is_passed_over_and_named() {
        let passes = |set| match set {
            InstructionSet::Avx2 | InstructionSet::Neon => None,
            other => Some(other == InstructionSet::Portable),
        };
        let expected = (InstructionSet::Portable, "portable (avx512 failed its self-check)".into());
        assert_eq!(choose("", passes), expected);
    }
}
