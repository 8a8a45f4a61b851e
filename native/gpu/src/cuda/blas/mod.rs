//! Level 3 through cuBLAS.

mod library;

pub(super) use library::Library;

use super::functions::{Handle, Pointer};
use crate::device::DeviceTile;
use crate::{Diag, Fault, Level3, Op, Precision, Routine, Side, Trans, Uplo};
use library::Scalar;
use std::ptr;
use std::sync::Arc;

/// A handle on one stream. Its context must be current whenever it is used or dropped.
///
/// It keeps the default math mode, which uses no TF32, and the default pointer mode, in which
/// `alpha` and `beta` are read from the host before a routine returns.
pub(super) struct Blas {
    library: Arc<Library>,
    handle: Handle,
}

impl Blas {
    pub fn new(library: &Arc<Library>, stream: Handle) -> Result<Self, Fault> {
        let mut handle = ptr::null_mut();
        // SAFETY: it writes one handle.
        unsafe { (library.common.create)(&mut handle) }.check_creation()?;
        let blas = Self { library: Arc::clone(library), handle };
        // SAFETY: the driver's streams and the runtime's are interchangeable.
        unsafe { (library.common.set_stream)(handle, stream) }.check(|| "SetStream".into())?;
        Ok(blas)
    }

    /// # Safety
    /// As for `Lane::compute`, with the arena at this address.
    pub unsafe fn queue(
        &self,
        precision: Precision,
        call: &Level3<DeviceTile>,
        arena: Pointer,
    ) -> Result<(), Fault> {
        let (routines, handle) = (self.library.routines(precision), self.handle);
        let [m, n, k, lda, ldb, ldc] =
            [call.m, call.n, call.k, call.a.rows, call.b.rows, call.c.rows]
                .map(|size| i32::try_from(size).expect("a tile's sides are short"));
        let [alpha, beta] = &[call.alpha, call.beta].map(|value| Scalar::new(precision, value));
        let [a, b, c] = [call.a, call.b, call.c].map(|tile| arena + tile.offset as u64);
        // SAFETY: the caller's promise.
        let status = unsafe {
            match call.op {
                Op::Gemm { trans_a, trans_b } => {
                    let (op_a, op_b) = (operation(trans_a), operation(trans_b));
                    (routines.gemm)(
                        handle, op_a, op_b, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc,
                    )
                }
                Op::Symm { side, uplo } => {
                    let (side, uplo) = (side_mode(side), fill(uplo));
                    (routines.symm)(handle, side, uplo, m, n, alpha, a, lda, b, ldb, beta, c, ldc)
                }
                Op::Syrk { uplo, trans } => {
                    let (uplo, op) = (fill(uplo), operation(trans));
                    (routines.syrk)(handle, uplo, op, n, k, alpha, a, lda, beta, c, ldc)
                }
                Op::Syr2k { uplo, trans } => {
                    let (uplo, op) = (fill(uplo), operation(trans));
                    (routines.syr2k)(handle, uplo, op, n, k, alpha, a, lda, b, ldb, beta, c, ldc)
                }
                Op::Trmm(flags) | Op::Trsm(flags) => {
                    let (side, uplo) = (side_mode(flags.side), fill(flags.uplo));
                    let (op, unit) = (operation(flags.trans), (flags.diag == Diag::Unit).into());
                    match call.op {
                        // cuBLAS's has a separate output, which may be its input.
                        Op::Trmm(_) => (routines.trmm)(
                            handle, side, uplo, op, unit, m, n, alpha, a, lda, c, ldc, c, ldc,
                        ),
                        _ => (routines.trsm)(
                            handle, side, uplo, op, unit, m, n, alpha, a, lda, c, ldc,
                        ),
                    }
                }
            }
        };
        status.check(|| {
            let name = Routine::of(call.op).name(precision);
            name[..1].to_uppercase() + &name[1..]
        })
    }

    /// Queues a copy of `from`, or of its transpose, that is `m` by `n`. Each matrix comes with its
    /// leading dimension.
    ///
    /// # Safety
    /// Both must lie in the arena, apart.
    pub unsafe fn copy(
        &self,
        precision: Precision,
        trans: Trans,
        (m, n): (i32, i32),
        (from, ld_from): (Pointer, i32),
        (to, ld_to): (Pointer, i32),
    ) -> Result<(), Fault> {
        let geam = self.library.routines(precision).geam;
        let [one, zero] = &[1.0, 0.0].map(|value| Scalar::new(precision, value));
        let (op, plain) = (operation(trans), operation(Trans::No));
        // SAFETY: the caller's promise. With beta = 0 the second term is not read.
        unsafe {
            geam(self.handle, op, plain, m, n, one, from, ld_from, zero, to, ld_to, to, ld_to)
        }
        .check(|| format!("{}geam", precision.letter().to_uppercase()))
    }
}

impl Drop for Blas {
    fn drop(&mut self) {
        // SAFETY: the handle is not used again.
        _ = unsafe { (self.library.common.destroy)(self.handle) };
    }
}

/// As a `cublasOperation_t`.
pub(super) fn operation(trans: Trans) -> i32 {
    (trans == Trans::Yes).into()
}

/// As a `cublasFillMode_t`.
pub(super) fn fill(uplo: Uplo) -> i32 {
    (uplo == Uplo::Upper).into()
}

/// As a `cublasSideMode_t`.
fn side_mode(side: Side) -> i32 {
    (side == Side::Right).into()
}
