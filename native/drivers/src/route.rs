//! Chooses who serves a long call, and says why. A GPU backend has been offered the call already.

use crate::{Call, Eigenproblem, Host, Real, Report, Symmetric, View, Wanted, grading};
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
    /// The same, for want of memory.
    NoWorkspace,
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

    pub(crate) const NO_ROOM: Self = Self {
        tier: Tier::NoWorkspace,
        reason: "neither scratch nor the heap has room for its workspace",
    };
}

impl fmt::Display for Route {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let way = match self.tier {
            Tier::Ours => "runs on our driver",
            Tier::Library => "runs on the library, in tiles",
            Tier::Declined | Tier::NoWorkspace => "is declined by our driver",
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
        (Call::Eigenproblem(problem, _), _) if selects_few_of_tridiagonal(problem) => {
            Route::declined("bisection finds a few values of a tridiagonal matrix sooner")
        }
        (Call::Eigenproblem(..) | Call::Svd(..) | Call::Geev(_), _) if host.is_last_resort => {
            ours("no library can take it")
        }
        (Call::Eigenproblem(problem, _), _)
            if !matches!(problem.report, Report::None) && is_graded(call) =>
        {
            Route::declined("this routine's bisection keeps more of a graded matrix's small values")
        }
        (Call::Eigenproblem(..) | Call::Svd(..) | Call::Geev(_), Some(library))
            if library.is_named =>
        {
            match is_graded(call) {
                true => {
                    ours("a library would lose the small values of a graded matrix, or be slow")
                }
                false => Route::declined("ferroblas.backend names the library"),
            }
        }
        (Call::Level3(..), Some(library)) if library.is_named => {
            by_library("ferroblas.backend names the library")
        }
        _ if own_products_lead() => ours("our products are the faster on this instruction set"),
        (_, Some(_)) => by_library("our products have not been measured on this instruction set"),
        (_, None) => ours("there is no library"),
    }
}

/// Divide and conquer takes O(n²) operations for any selection, and bisection O(n) for each value.
fn selects_few_of_tridiagonal<T: Real>(problem: &Eigenproblem<T>) -> bool {
    matches!(problem.matrix, Symmetric::Tridiagonal { .. })
        && match problem.wanted {
            Wanted::Indices(first, end) => 32 * (end - first) < problem.order(),
            wanted => matches!(wanted, Wanted::Between(..)),
        }
}

fn is_graded<T: Real>(call: &Call<T>) -> bool {
    match call {
        Call::Eigenproblem(problem, _) => problem.spread() > grading::EVEN_SCALES,
        Call::Svd(problem, _) => {
            grading::general(problem.a.input()) > grading::allowed_in_gesdd::<T>()
        }
        _ => false,
    }
}
