//! The entries that Java 22's critical downcalls reach. The JVM passes the arrays' own addresses and
//! stops no thread meanwhile, so there is no JNI here, and nothing may wait, lock or map memory.
//!
//! Each is generated from `spec/` and named for its routine, as in `ferroblas_dgemm`.

use crate::{bound, codes};
use std::ffi::c_void;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// What an entry gives Java, with a value that stands for a panic.
pub trait KernelResult {
    type Returned;
    const PANICKED: Self::Returned;
    fn returned(self) -> Self::Returned;
}

macro_rules! outcomes {
    ($($type:ty => $returned:ty, $panicked:expr, $convert:expr;)*) => {
        $(impl KernelResult for $type {
            type Returned = $returned;
            const PANICKED: $returned = $panicked;
            #[inline(always)]
            fn returned(self) -> $returned {
                $convert(self)
            }
        })*
    };
}

outcomes! {
    () => i32, codes::PANICKED, |()| 0;
    i32 => i32, codes::PANICKED, std::convert::identity;
    f32 => f32, f32::NAN, std::convert::identity;
    f64 => f64, f64::from_bits((codes::PANICKED_BITS as u64) << 32 | codes::PANICKED_BITS as u64), std::convert::identity;
}

/// Gives `call` the kernel's address and the first element of each array.
///
/// # Safety
/// `binding` is that of a kernel, and Java has checked the call.
#[inline(always)]
pub unsafe fn enter<const N: usize, R: KernelResult>(
    binding: i64,
    may_lease: bool,
    arrays: [*mut c_void; N],
    call: impl Fn(*const (), [*mut c_void; N]) -> R,
) -> R::Returned {
    // SAFETY: by the caller's promise.
    let run = || call(unsafe { bound::binding(binding) }.address, arrays);
    let outcome = catch_unwind(AssertUnwindSafe(|| {
        if may_lease { ferroblas_scratch::without_leases(run) } else { run() }
    }));
    outcome.map_or(R::PANICKED, R::returned)
}
