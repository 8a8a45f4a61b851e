//! LAPACK through cuSOLVER, on operands that are already in device memory.

mod layout;
mod library;
mod svd;

use super::driver::call;
use crate::device::Tile;
use crate::{Fault, Lapack, Precision, Uplo};
use cudarc::cublas::sys as blas;
use cudarc::driver::sys::CUstream;
use layout::{Dense, Layout};
use library::{Handle, Library, Pointer};
use std::ptr;
use svd::TallSvd;

const NO_TRANSPOSE: i32 = 0;

/// Loads cuSOLVER, and returns the facts about it.
pub(super) fn load(driver_version: i32) -> Result<Vec<(String, String)>, String> {
    Ok(vec![("cuSOLVER".into(), Library::load(driver_version)?.description.clone())])
}

/// A cuSOLVER handle on one stream. Its context must be current whenever it is used or dropped.
pub(super) struct Solver {
    library: &'static Library,
    handle: Handle,
    stream: CUstream,
    /// On the same stream.
    blas: blas::cublasHandle_t,
}

/// A call with all its addresses.
struct Plan {
    call: Lapack<Dense>,
    svd: Option<TallSvd>,
    info: Pointer,
    /// For `gesvd`'s unconverged superdiagonal.
    rwork: Pointer,
    work: Pointer,
    lwork: i32,
    end: Pointer,
}

impl Solver {
    pub fn new(stream: CUstream, blas: blas::cublasHandle_t) -> Result<Self, Fault> {
        let library = Library::loaded()?;
        let mut handle = ptr::null_mut();
        // SAFETY: it writes one handle.
        unsafe { (library.common.create)(&mut handle) }.check("Create")?;
        let solver = Self { library, handle, stream, blas };
        // SAFETY: both are alive.
        unsafe { (library.common.set_stream)(handle, stream) }.check("SetStream")?;
        Ok(solver)
    }

    /// The bytes that `solve` needs beside the operands, or `None` if cuSOLVER cannot take the call.
    pub fn workspace(
        &mut self,
        precision: Precision,
        call: &Lapack<Tile>,
    ) -> Result<Option<usize>, Fault> {
        Ok(self.plan(precision, call, 0, 0)?.map(|plan| plan.end as usize))
    }

    /// Runs the call to its end, and returns `info`.
    ///
    /// # Safety
    /// The operands, and the workspace at byte `workspace`, must be disjoint parts of the arena.
    pub unsafe fn solve(
        &mut self,
        precision: Precision,
        call: &Lapack<Tile>,
        arena: u64,
        workspace: usize,
    ) -> Result<i32, Fault> {
        let plan = self.plan(precision, call, arena, arena + workspace as u64)?;
        let Plan { call, svd, info, rwork, work, lwork, .. } = plan
            .ok_or_else(|| Fault::Device("cuSOLVER refused a size that it took before".into()))?;
        let (routines, handle) = (self.library.routines(precision), self.handle);
        // SAFETY: the caller's promise, and the workspace is laid out as it was when measured.
        unsafe {
            match call {
                Lapack::Getrf { a, pivots, .. } | Lapack::Gesv { a, pivots, .. } => {
                    let Dense { start, rows, columns } = a;
                    (routines.getrf)(handle, rows, columns, start, rows, work, pivots.start, info)
                        .check("getrf")?
                }
                Lapack::Potrf { uplo, a: Dense { start, rows: n, .. }, .. } => {
                    (routines.potrf)(handle, fill(uplo), n, start, n, work, lwork, info)
                        .check("potrf")?
                }
                Lapack::Geqrf { a: Dense { start, rows: m, columns: n }, tau, .. } => {
                    (routines.geqrf)(handle, m, n, start, m, tau.start, work, lwork, info)
                        .check("geqrf")?
                }
                Lapack::Syev { vectors, uplo, a: Dense { start, rows: n, .. }, w, .. } => {
                    let (jobz, uplo) = (vectors.into(), fill(uplo));
                    (routines.syevd)(handle, jobz, uplo, n, start, n, w.start, work, lwork, info)
                        .check("syevd")?
                }
                Lapack::Gesvd { a: given, s, .. } => {
                    let TallSvd { a, u, vt, transposed } = svd.expect("gesvd has a plan");
                    if transposed {
                        self.copy(precision, given, a, true)?;
                    }
                    let (m, n, left, right) = (a.rows, a.columns, u.computed, vt.computed);
                    (routines.gesvd)(
                        handle,
                        u.job as i8,
                        vt.job as i8,
                        m,
                        n,
                        a.start,
                        m,
                        s.start,
                        left.start,
                        m,
                        right.start,
                        n,
                        work,
                        lwork,
                        rwork,
                        info,
                    )
                    .check("gesvd")?;
                    for side in [u, vt] {
                        if let Some(destination) = side.destination {
                            self.copy(precision, side.computed, destination, transposed)?;
                        }
                    }
                }
            }
            // cuSOLVER's own `gesv` is another algorithm, which leaves no factors.
            match (call, self.read_info(info)?) {
                (Lapack::Gesv { a, pivots, b, nrhs: 1.., .. }, 0) => {
                    let (n, nrhs, pivots) = (a.rows, b.columns, pivots.start);
                    (routines.getrs)(
                        handle,
                        NO_TRANSPOSE,
                        n,
                        nrhs,
                        a.start,
                        n,
                        pivots,
                        b.start,
                        n,
                        info,
                    )
                    .check("getrs")?;
                    self.read_info(info)
                }
                (_, info) => Ok(info),
            }
        }
    }

    fn plan(
        &self,
        precision: Precision,
        call: &Lapack<Tile>,
        arena: Pointer,
        workspace: Pointer,
    ) -> Result<Option<Plan>, Fault> {
        let call = call.map(|tile, _| Dense::of(tile, arena), |tile, _| Dense::of(tile, arena));
        let mut layout = Layout::new(workspace, precision);
        let (svd, rank) = match call {
            Lapack::Gesvd { job_u, job_vt, a, u, vt, .. } => {
                let svd = TallSvd::plan(a, (job_u, u), (job_vt, vt), &mut layout);
                (Some(svd), a.rows.min(a.columns))
            }
            _ => (None, 0),
        };
        Ok(self.lwork(precision, &call)?.map(|lwork| {
            let [info, rwork, work] = [1, rank, lwork].map(|length| layout.vector(length));
            Plan { call, svd, info, rwork, work, lwork, end: layout.end }
        }))
    }

    fn lwork(&self, precision: Precision, call: &Lapack<Dense>) -> Result<Option<i32>, Fault> {
        let (routines, handle) = (self.library.routines(precision), self.handle);
        // These two need a few matrices' worth, and a count that wrapped could look plausible.
        let countable = |a: Dense| 4 * i64::from(a.rows) * i64::from(a.columns) < i32::MAX.into();
        let mut lwork = -1;
        // SAFETY: a query reads no matrix, and writes one integer.
        let status = unsafe {
            match *call {
                Lapack::Getrf { a, .. } | Lapack::Gesv { a, .. } => {
                    (routines.getrf_size)(handle, a.rows, a.columns, 0, a.rows, &mut lwork)
                }
                Lapack::Potrf { uplo, a, .. } => {
                    (routines.potrf_size)(handle, fill(uplo), a.rows, 0, a.rows, &mut lwork)
                }
                Lapack::Geqrf { a, .. } => {
                    (routines.geqrf_size)(handle, a.rows, a.columns, 0, a.rows, &mut lwork)
                }
                Lapack::Syev { a, .. } | Lapack::Gesvd { a, .. } if !countable(a) => {
                    return Ok(None);
                }
                Lapack::Syev { vectors, uplo, a: Dense { rows: n, .. }, .. } => (routines
                    .syevd_size)(
                    handle,
                    vectors.into(),
                    fill(uplo),
                    n,
                    0,
                    n,
                    0,
                    &mut lwork,
                ),
                Lapack::Gesvd { a: Dense { rows, columns, .. }, .. } => {
                    (routines.gesvd_size)(handle, rows.max(columns), rows.min(columns), &mut lwork)
                }
            }
        };
        if !status.is_refusal() {
            status.check("workspace query")?;
        }
        Ok((lwork >= 0 && !status.is_refusal()).then_some(lwork))
    }

    /// Waits for the stream.
    unsafe fn read_info(&self, address: Pointer) -> Result<i32, Fault> {
        let mut info = 0_i32;
        // SAFETY: a copy to pageable memory is over when the call returns.
        unsafe {
            call!(cuMemcpyDtoHAsync_v2((&raw mut info).cast(), address, 4, self.stream))?;
            call!(cuStreamSynchronize(self.stream))?;
        }
        Ok(info)
    }

    /// Puts `from`, or its transpose, in the top left corner of `to`, and zeros in the rest.
    unsafe fn copy(
        &self,
        precision: Precision,
        from: Dense,
        to: Dense,
        transposed: bool,
    ) -> Result<(), Fault> {
        use blas::cublasOperation_t::{CUBLAS_OP_N as PLAIN, CUBLAS_OP_T};
        let (op, m, n) = match transposed {
            true => (CUBLAS_OP_T, from.columns, from.rows),
            false => (PLAIN, from.rows, from.columns),
        };
        // The rest is what `gesvd` left of A. It could fail the check that results are finite.
        if (m, n) != (to.rows, to.columns) {
            let bytes = to.rows as usize * to.columns as usize * precision.bytes();
            // SAFETY: it lies in the arena.
            unsafe { call!(cuMemsetD8Async(to.start, 0, bytes, self.stream)) }?;
        }
        // With beta = 0 the second term is not read.
        macro_rules! geam {
            ($function:ident) => {
                blas::$function(
                    self.blas,
                    op,
                    PLAIN,
                    m,
                    n,
                    &1.0,
                    from.start as _,
                    from.rows,
                    &0.0,
                    to.start as _,
                    to.rows,
                    to.start as _,
                    to.rows,
                )
            };
        }
        // SAFETY: both lie in the arena, apart.
        let status = unsafe {
            match precision {
                Precision::Single => geam!(cublasSgeam),
                Precision::Double => geam!(cublasDgeam),
            }
        };
        let failed = |_| Fault::Device(format!("cuBLAS's geam failed with {status:?}"));
        status.result().map_err(failed)
    }
}

impl Drop for Solver {
    fn drop(&mut self) {
        // SAFETY: the handle is not used again.
        if let Err(fault) = unsafe { (self.library.common.destroy)(self.handle) }.check("Destroy") {
            log::debug!("{fault}");
        }
    }
}

/// As a `cublasFillMode_t`.
fn fill(uplo: Uplo) -> i32 {
    match uplo {
        Uplo::Lower => 0,
        Uplo::Upper => 1,
    }
}
