//! Chooses who serves a long call, and says why. A GPU backend has been offered the call already.

use crate::{Call, Host, Real, View};
use ferroblas_kernels::InstructionSet;
use ferroblas_scratch::POOL;
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tier {
    /// A driver, on our kernels alone.
    Ours,
    /// A driver that leaves its products to the library.
    Library,
    /// No driver. Nothing has changed, and the host must serve the call in another way.
    Declined,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Route {
    pub tier: Tier,
    pub reason: &'static str,
}

impl Route {
    pub(crate) const fn declined(reason: &'static str) -> Self {
        Self { tier: Tier::Declined, reason }
    }
}

impl fmt::Display for Route {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let way = match self.tier {
            Tier::Ours => "runs on our driver",
            Tier::Library => "runs on the library, in tiles",
            Tier::Declined => "is declined by our driver",
        };
        write!(out, "{way}: {}", self.reason)
    }
}

/// Whether our large products have been measured to be at least level with OpenBLAS's here.
pub fn own_products_lead() -> bool {
    matches!(InstructionSet::chosen(), InstructionSet::Avx512 | InstructionSet::Avx2)
}

pub fn route<T: Real>(call: &Call<T>, host: &Host<T>) -> Route {
    let ours = |reason| Route { tier: Tier::Ours, reason };
    let by_library = |reason| Route { tier: Tier::Library, reason };
    // A task copies whole columns where it must interchange rows, and a second time to compare.
    let copies_too_much = |a: crate::MatRef<T>| {
        !a.is_pinnable() && 2 * a.rows() * size_of::<T>() > (POOL.cap() / 8).max(1 << 20)
    };
    match (call, host.library) {
        (Call::Getrf { a, .. }, _) if copies_too_much(a.input()) => {
            Route::declined("this JVM cannot pin its columns, and they are too long to copy")
        }
        (Call::Getrf { .. }, _) => ours("equal rows must cancel exactly in LU"),
        (Call::Gemv { .. }, _) => ours("memory sets its speed"),
        (Call::Level3(..), Some(library)) if library.is_named => {
            by_library("ferroblas.backend names the library")
        }
        _ if own_products_lead() => ours("our products are the faster on this instruction set"),
        (_, Some(_)) => by_library("our products have not been measured on this instruction set"),
        (_, None) => ours("there is no library"),
    }
}
