//! Level 3 through cuBLAS.

use crate::device::Tile;
use crate::{Diag, Fault, Level3, Op, Precision, Side, Trans, Uplo};
use cudarc::cublas::sys::{self, cublasHandle_t, cublasStatus_t, libraryPropertyType};
use cudarc::driver::sys::{CUdeviceptr, CUstream};
use std::ptr;

macro_rules! call {
    ($function:ident($($argument:expr),*)) => {
        check(stringify!($function), sys::$function($($argument),*))
    };
}

fn check(function: &str, status: cublasStatus_t) -> Result<(), Fault> {
    let cause = || format!("{} failed with {status:?}", function.trim_end_matches("_v2"));
    match status {
        cublasStatus_t::CUBLAS_STATUS_SUCCESS => Ok(()),
        cublasStatus_t::CUBLAS_STATUS_ALLOC_FAILED => Err(Fault::Memory(cause())),
        _ => Err(Fault::Device(cause())),
    }
}

/// The major, minor and patch version of the cuBLAS that `cudarc` has bound.
pub(super) fn version() -> Result<[i32; 3], Fault> {
    use libraryPropertyType::{MAJOR_VERSION, MINOR_VERSION, PATCH_LEVEL};
    let mut version = [0; 3];
    for (property, value) in
        [MAJOR_VERSION, MINOR_VERSION, PATCH_LEVEL].into_iter().zip(&mut version)
    {
        // SAFETY: it writes one integer.
        unsafe { call!(cublasGetProperty(property, value)) }?;
    }
    Ok(version)
}

/// A handle on one stream. Its context must be current whenever it is used or dropped.
///
/// It keeps the default math mode, which uses no TF32, and the default pointer mode, in which
/// `alpha` and `beta` are read from the host before a routine returns.
pub(super) struct Blas(pub cublasHandle_t);

impl Blas {
    pub fn new(stream: CUstream) -> Result<Self, Fault> {
        let mut handle = ptr::null_mut();
        // SAFETY: it writes one handle.
        unsafe { call!(cublasCreate_v2(&mut handle)) }?;
        let blas = Self(handle);
        // SAFETY: the driver's streams and the runtime's are interchangeable.
        unsafe { call!(cublasSetStream_v2(handle, stream.cast())) }?;
        Ok(blas)
    }

    /// # Safety
    /// As for `Lane::compute`, with the arena at this address.
    pub unsafe fn queue(
        &self,
        precision: Precision,
        call: &Level3<Tile>,
        arena: CUdeviceptr,
    ) -> Result<(), Fault> {
        let handle = self.0;
        let [m, n, k, lda, ldb, ldc] =
            [call.m, call.n, call.k, call.a.rows, call.b.rows, call.c.rows]
                .map(|size| i32::try_from(size).expect("a tile's sides are short"));
        macro_rules! routines {
            ($real:ty: $gemm:ident $symm:ident $syrk:ident $syr2k:ident $trmm:ident $trsm:ident) => {{
                let (alpha, beta) = (&(call.alpha as $real), &(call.beta as $real));
                let [a, b, c] =
                    [call.a, call.b, call.c].map(|tile| (arena + tile.offset as u64) as *mut $real);
                match call.op {
                    Op::Gemm { trans_a, trans_b } => {
                        let (trans_a, trans_b) = (trans_a.into(), trans_b.into());
                        call!($gemm(
                            handle, trans_a, trans_b, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc
                        ))
                    }
                    Op::Symm { side, uplo } => {
                        let (side, uplo) = (side.into(), uplo.into());
                        call!($symm(handle, side, uplo, m, n, alpha, a, lda, b, ldb, beta, c, ldc))
                    }
                    Op::Syrk { uplo, trans } => {
                        call!($syrk(
                            handle,
                            uplo.into(),
                            trans.into(),
                            n,
                            k,
                            alpha,
                            a,
                            lda,
                            beta,
                            c,
                            ldc
                        ))
                    }
                    Op::Syr2k { uplo, trans } => {
                        let (uplo, trans) = (uplo.into(), trans.into());
                        call!($syr2k(
                            handle, uplo, trans, n, k, alpha, a, lda, b, ldb, beta, c, ldc
                        ))
                    }
                    Op::Trmm(flags) | Op::Trsm(flags) => {
                        let (side, uplo) = (flags.side.into(), flags.uplo.into());
                        let (trans, diag) = (flags.trans.into(), flags.diag.into());
                        match call.op {
                            // cuBLAS's has a separate output, which may be its input.
                            Op::Trmm(_) => call!($trmm(
                                handle, side, uplo, trans, diag, m, n, alpha, a, lda, c, ldc, c,
                                ldc
                            )),
                            _ => call!($trsm(
                                handle, side, uplo, trans, diag, m, n, alpha, a, lda, c, ldc
                            )),
                        }
                    }
                }
            }};
        }
        // SAFETY: the caller's promise.
        unsafe {
            match precision {
                Precision::Single => routines!(f32: cublasSgemm_v2 cublasSsymm_v2 cublasSsyrk_v2
                    cublasSsyr2k_v2 cublasStrmm_v2 cublasStrsm_v2),
                Precision::Double => routines!(f64: cublasDgemm_v2 cublasDsymm_v2 cublasDsyrk_v2
                    cublasDsyr2k_v2 cublasDtrmm_v2 cublasDtrsm_v2),
            }
        }
    }
}

impl Drop for Blas {
    fn drop(&mut self) {
        // SAFETY: the handle is not used again.
        _ = unsafe { call!(cublasDestroy_v2(self.0)) };
    }
}

macro_rules! flags {
    ($($flag:ident as $theirs:ident: $($value:ident $constant:ident),*;)*) => {
        $(impl From<$flag> for sys::$theirs {
            fn from(flag: $flag) -> Self {
                match flag {
                    $($flag::$value => Self::$constant,)*
                }
            }
        })*
    };
}

flags! {
    Trans as cublasOperation_t: No CUBLAS_OP_N, Yes CUBLAS_OP_T;
    Uplo as cublasFillMode_t: Upper CUBLAS_FILL_MODE_UPPER, Lower CUBLAS_FILL_MODE_LOWER;
    Side as cublasSideMode_t: Left CUBLAS_SIDE_LEFT, Right CUBLAS_SIDE_RIGHT;
    Diag as cublasDiagType_t: NonUnit CUBLAS_DIAG_NON_UNIT, Unit CUBLAS_DIAG_UNIT;
}
