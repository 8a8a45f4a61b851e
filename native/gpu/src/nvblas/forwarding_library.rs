//! The CPU library that we give NVBLAS: a crate of its own, which `build.rs` compiles.
//!
//! NVBLAS looks for plain Fortran names, which the bundled OpenBLAS and `builtin` do not have. Each
//! routine here calls the address in its `_target` variable, which `forwarder.rs` sets first.

#![no_std]

use core::sync::atomic::{AtomicPtr, AtomicUsize, Ordering::SeqCst};

/// How many calls NVBLAS has kept on the CPU.
#[unsafe(export_name = "ferroblas_forwarded_calls")]
pub static CALLS: AtomicUsize = AtomicUsize::new(0);

/// NVBLAS passes no lengths for the flags, and a routine compiled from Fortran may read them.
macro_rules! forward {
    ($($stem:literal $signature:tt)*) => {
        $(forward!(@routine "s" $stem $signature); forward!(@routine "d" $stem $signature);)*
    };
    (@routine $letter:literal $stem:literal ($($flag:ident)*; $($argument:ident)*)) => {
        const _: () = {
            #[unsafe(export_name = concat!("ferroblas_", $letter, $stem, "_target"))]
            pub static TARGET: AtomicPtr<()> = AtomicPtr::new(core::ptr::null_mut());

            /// # Safety
            /// The arguments are legal for this BLAS routine, and its target has been set.
            #[unsafe(export_name = concat!($letter, $stem, "_"))]
            pub unsafe extern "C" fn routine($($flag: *const u8,)* $($argument: *const ()),*) {
                type Target = unsafe extern "C" fn(
                    $($flag: *const u8,)* $($argument: *const (),)* $($flag: usize),*
                );
                CALLS.fetch_add(1, SeqCst);
                // SAFETY: the target is this same routine in another library.
                unsafe {
                    let target = core::mem::transmute::<*mut (), Target>(TARGET.load(SeqCst));
                    target($($flag,)* $($argument,)* $(size_of_val(&*$flag)),*)
                }
            }
        };
    };
}

forward! {
    "gemm" (trans_a trans_b; m n k alpha a lda b ldb beta c ldc)
    "symm" (side uplo; m n alpha a lda b ldb beta c ldc)
    "syrk" (uplo trans; n k alpha a lda beta c ldc)
    "syr2k" (uplo trans; n k alpha a lda b ldb beta c ldc)
    "trmm" (side uplo trans diag; m n alpha a lda b ldb)
    "trsm" (side uplo trans diag; m n alpha a lda b ldb)
}

/// Required of a crate without `std`; nothing above can panic.
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    loop {}
}
