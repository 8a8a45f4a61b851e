//! Level 3 through Fortran's calling convention.

use crate::{Diag, Level3, Op, Side, Trans, Uplo};
use ferroblas_kernels::Real;
use std::mem::transmute;

/// A matrix in host memory.
#[derive(Clone, Copy, Debug)]
pub struct Raw {
    pub start: *mut u8,
    pub ld: usize,
}

/// Calls the routine at `address`, on the present stack.
///
/// # Safety
/// It must be the call's routine for `T`, and the matrices must have the call's sizes.
pub unsafe fn call<T: Real>(address: *const (), call: &Level3<Raw>) {
    /// Passes each argument by pointer, and then the length of each flag.
    macro_rules! fortran {
        ($($flag:expr),*; $($argument:expr),*) => {
            transmute::<
                *const (),
                unsafe extern "C-unwind" fn(
                    $(fortran!(@type $flag, *const u8),)*
                    $(fortran!(@type $argument, *const _),)*
                    $(fortran!(@type $flag, usize),)*
                ),
            >(address)($(&$flag.letter(),)* $($argument,)* $(fortran!(@one $flag),)*)
        };
        (@type $value:expr, $type:ty) => { $type };
        (@one $value:expr) => { 1 };
    }

    let [m, n, k, lda, ldb, ldc] = &[call.m, call.n, call.k, call.a.ld, call.b.ld, call.c.ld]
        .map(|size| i32::try_from(size).expect("sizes fit Fortran's integers"));
    let [alpha, beta] = &[call.alpha, call.beta].map(T::from_f64);
    let [a, b, c] = [call.a, call.b, call.c].map(|matrix| matrix.start.cast_const());
    // SAFETY: these are BLAS's argument lists.
    unsafe {
        match call.op {
            Op::Gemm { trans_a, trans_b } => {
                fortran!(trans_a, trans_b; m, n, k, alpha, a, lda, b, ldb, beta, c, ldc)
            }
            Op::Symm { side, uplo } => {
                fortran!(side, uplo; m, n, alpha, a, lda, b, ldb, beta, c, ldc)
            }
            Op::Syrk { uplo, trans } => fortran!(uplo, trans; n, k, alpha, a, lda, beta, c, ldc),
            Op::Syr2k { uplo, trans } => {
                fortran!(uplo, trans; n, k, alpha, a, lda, b, ldb, beta, c, ldc)
            }
            Op::Trmm(f) | Op::Trsm(f) => {
                fortran!(f.side, f.uplo, f.trans, f.diag; m, n, alpha, a, lda, c, ldc)
            }
        }
    }
}

/// A flag as Fortran spells it.
pub trait Letter {
    fn letter(self) -> u8;
}

macro_rules! letters {
    ($($flag:ident: $first:ident $first_letter:literal, $second:ident $second_letter:literal;)*) => {
        $(impl Letter for $flag {
            fn letter(self) -> u8 {
                match self {
                    Self::$first => $first_letter,
                    Self::$second => $second_letter,
                }
            }
        })*
    };
}

letters! {
    Trans: No b'N', Yes b'T';
    Uplo: Upper b'U', Lower b'L';
    Side: Left b'L', Right b'R';
    Diag: NonUnit b'N', Unit b'U';
}
