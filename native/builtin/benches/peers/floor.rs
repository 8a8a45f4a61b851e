//! The floor that a Rust program has without us: `cblas-sys` on the system's OpenBLAS. CBLAS has no
//! LAPACK, so those routines go to the same library's Fortran symbols.

use crate::contender::TimedCall;
use cblas_sys::*;
use openblas_src as _;

unsafe extern "C" {
    safe fn openblas_set_num_threads(threads: i32);
}

/// The library was loaded before `main` could set the environment.
pub fn use_one_thread() {
    openblas_set_num_threads(1);
}

/// A CBLAS argument, made from the address of the Fortran one.
trait FromFortran {
    /// # Safety
    /// `address` points to a Fortran argument of this kind.
    unsafe fn from_fortran(address: *mut ()) -> Self;
}

macro_rules! from_fortran {
    ($($($type:ty),+ => |$address:ident| $value:expr;)*) => {
        $($(impl FromFortran for $type {
            /// # Safety
            /// `address` points to a Fortran argument of this kind.
            #[allow(unused_unsafe)]
            unsafe fn from_fortran($address: *mut ()) -> Self {
                // SAFETY: the caller passes the address of an argument of this kind.
                unsafe { $value }
            }
        })+)*
    };
}

from_fortran! {
    i32, f32, f64 => |address| *address.cast();
    *const f32, *const f64, *mut f32, *mut f64 => |address| address.cast();
    CBLAS_TRANSPOSE => |flag| if *flag.cast::<u8>() == b'N' { CblasNoTrans } else { CblasTrans };
    CBLAS_UPLO => |flag| if *flag.cast::<u8>() == b'U' { CblasUpper } else { CblasLower };
    CBLAS_SIDE => |flag| if *flag.cast::<u8>() == b'L' { CblasLeft } else { CblasRight };
    CBLAS_DIAG => |flag| if *flag.cast::<u8>() == b'U' { CblasUnit } else { CblasNonUnit };
}

trait Value {
    fn value(self) -> f64;
}

impl Value for () {
    fn value(self) -> f64 {
        0.0
    }
}

impl Value for f32 {
    fn value(self) -> f64 {
        self.into()
    }
}

impl Value for f64 {
    fn value(self) -> f64 {
        self
    }
}

/// The call through CBLAS, which takes Fortran's arguments in the same order, after the layout.
pub fn cblas(routine: &str, addresses: Vec<*mut ()>) -> Option<TimedCall> {
    let mut addresses = addresses.into_iter();
    macro_rules! bind {
        ($function:ident ($([$layout:ident])? $($argument:ident)*)) => {{
            // SAFETY: the case built this routine's arguments, and outlives the call.
            $(let $argument = unsafe { FromFortran::from_fortran(addresses.next()?) };)*
            Some(Box::new(move || unsafe { $function($($layout,)? $($argument),*) }.value()))
        }};
    }
    macro_rules! routines {
        ($($single:ident $double:ident $arguments:tt)*) => {
            match format!("cblas_{routine}").as_str() {
                $(stringify!($single) => bind!($single $arguments), stringify!($double) => bind!($double $arguments),)*
                _ => None,
            }
        };
    }
    routines! {
        cblas_sdot cblas_ddot (n x incx y incy)
        cblas_saxpy cblas_daxpy (n alpha x incx y incy)
        cblas_sscal cblas_dscal (n alpha x incx)
        cblas_snrm2 cblas_dnrm2 (n x incx)
        cblas_sgemv cblas_dgemv ([CblasColMajor] trans m n alpha a lda x incx beta y incy)
        cblas_sger cblas_dger ([CblasColMajor] m n alpha x incx y incy a lda)
        cblas_ssyr cblas_dsyr ([CblasColMajor] uplo n alpha x incx a lda)
        cblas_sspr cblas_dspr ([CblasColMajor] uplo n alpha x incx ap)
        cblas_sspmv cblas_dspmv ([CblasColMajor] uplo n alpha ap x incx beta y incy)
        cblas_sgemm cblas_dgemm ([CblasColMajor] transa transb m n k alpha a lda b ldb beta c ldc)
        cblas_ssyrk cblas_dsyrk ([CblasColMajor] uplo trans n k alpha a lda beta c ldc)
        cblas_strsm cblas_dtrsm ([CblasColMajor] side uplo trans diag m n alpha a lda b ldb)
    }
}
