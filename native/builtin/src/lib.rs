//! The routines of `ferroblas-kernels` behind the Fortran ABI, so that ours and a library's differ
//! only in address.
//!
//! | Module | Job |
//! |---|---|
//! | this one | Routine names to addresses |
//! | `blas`, `lapack` | One entry point for each routine, generic over the precision |
//! | `partial` | The same for kernels that may decline a call, whose arguments differ |
//! | `ml` | The same for the routines that netlib lacks |
//! | `fortran` | Fortran arguments to views |
//!
//! Every entry point is `unsafe extern "C-unwind"`, with 32-bit integers and all scalars by
//! pointer and the lengths of flags last. It checks nothing: the arguments must be legal and the
//! arrays long enough. It runs on the calling thread, touches only the elements in the routine's
//! shape, and never logs.

/// Looks a name up in rows of `single double => entry point`.
macro_rules! by_name {
    ($name:expr; $($single:ident $double:ident => $module:ident::$entry:ident,)*) => {
        match $name {
            $(
                stringify!($single) => Some($module::$entry::<f32> as *const ()),
                stringify!($double) => Some($module::$entry::<f64> as *const ()),
            )*
            _ => None,
        }
    };
}

mod blas;
mod fortran;
mod lapack;
mod ml;
mod partial;

pub use ferroblas_kernels::{Declined, has_doubtful_pivot, instruction_set};

/// The kernel of this name, of any kind. It needs about 60 KB of stack at most.
pub fn kernel(name: &str) -> Option<*const ()> {
    routine(name).or_else(|| ml::kernel(name)).or_else(|| partial::kernel(name))
}

/// The kernel of this name, if it can stand wherever a library's routine can.
pub fn routine(name: &str) -> Option<*const ()> {
    // Choosing allocates and may wait for another thread, which a call on pinned arrays must not.
    instruction_set();
    by_name! { name;
        sdot ddot => blas::dot,
        saxpy daxpy => blas::axpy,
        sscal dscal => blas::scal,
        snrm2 dnrm2 => blas::nrm2,
        sasum dasum => blas::asum,
        isamax idamax => blas::iamax,
        scopy dcopy => blas::copy,
        sswap dswap => blas::swap,
        srot drot => blas::rot,
        sgemv dgemv => blas::gemv,
        sger dger => blas::ger,
        ssyr dsyr => blas::syr,
        sspr dspr => blas::spr,
        ssyr2 dsyr2 => blas::syr2,
        sspr2 dspr2 => blas::spr2,
        ssymv dsymv => blas::symv,
        sspmv dspmv => blas::spmv,
        strsv dtrsv => blas::trsv,
        stpsv dtpsv => blas::tpsv,
        strmv dtrmv => blas::trmv,
        stpmv dtpmv => blas::tpmv,
        sgemm dgemm => blas::gemm,
        ssymm dsymm => blas::symm,
        ssyrk dsyrk => blas::syrk,
        ssyr2k dsyr2k => blas::syr2k,
        strsm dtrsm => blas::trsm,
        strmm dtrmm => blas::trmm,
        spptrf dpptrf => lapack::pptrf,
        spptrs dpptrs => lapack::pptrs,
        sppsv dppsv => lapack::ppsv,
        spptri dpptri => lapack::pptri,
        spotrf dpotrf => lapack::potrf,
        spotf2 dpotf2 => lapack::potrf,
        spotri dpotri => lapack::potri,
        spotrs dpotrs => lapack::potrs,
        sposv dposv => lapack::posv,
        sgetrf dgetrf => lapack::getrf,
        sgetf2 dgetf2 => lapack::getrf,
        sgetrs dgetrs => lapack::getrs,
        sgesv dgesv => lapack::gesv,
        strtrs dtrtrs => lapack::trtrs,
        stptrs dtptrs => lapack::tptrs,
        strtri dtrtri => lapack::trtri,
    }
}
