//! LAPACK through cuSOLVER, on operands that are already in device memory.

mod layout;
mod library;
mod svd;

use super::blas::{Blas, fill, operation};
use super::driver::call;
use super::functions::{Handle, Pointer};
use crate::device::DeviceTile;
use crate::{Fault, Lapack, Precision, Trans};
use ferroblas_backends::search::NotFound;
use layout::{Dense, Layout};
use library::Library;
use std::ptr;
use svd::TallSvd;

/// Loads cuSOLVER, and returns the facts about it.
pub(super) fn load(driver_version: i32) -> Result<Vec<(String, String)>, NotFound> {
    Ok(vec![("cuSOLVER".into(), Library::load(driver_version)?.description.clone())])
}

/// A cuSOLVER handle on one stream. Its context must be current whenever it is used or dropped.
pub(super) struct Solver {
    library: &'static Library,
    handle: Handle,
    stream: Handle,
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
    pub fn new(stream: Handle) -> Result<Self, Fault> {
        let library = Library::loaded()?;
        let mut handle = ptr::null_mut();
        // SAFETY: it writes one handle.
        unsafe { (library.common.create)(&mut handle) }.check_creation()?;
        let solver = Self { library, handle, stream };
        // SAFETY: both are alive.
        unsafe { (library.common.set_stream)(handle, stream) }.check("SetStream")?;
        Ok(solver)
    }

    /// The bytes that `solve` needs beside the operands, or `None` if cuSOLVER cannot take the call.
    pub fn workspace(
        &mut self,
        precision: Precision,
        call: &Lapack<DeviceTile>,
    ) -> Result<Option<usize>, Fault> {
        Ok(self.plan(precision, call, 0, 0)?.map(|plan| plan.end as usize))
    }

    /// Runs the call to its end, and returns `info`.
    ///
    /// # Safety
    /// The operands, and the workspace at byte `workspace`, must be disjoint parts of the arena.
    /// `blas` must be on the same stream.
    pub unsafe fn solve(
        &mut self,
        blas: &Blas,
        precision: Precision,
        call: &Lapack<DeviceTile>,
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
                        self.copy(blas, precision, given, a, true)?;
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
                            self.copy(blas, precision, side.computed, destination, transposed)?;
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
                        operation(Trans::No),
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
        call: &Lapack<DeviceTile>,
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
        // These two need workspace of a few matrices, and a count that overflowed 32 bits could
        // look plausible.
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
    ///
    /// # Safety
    /// The stream's context is current, and `address` is an integer on its device.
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
    ///
    /// # Safety
    /// The stream's context is current, both matrices lie on its device, and `to` is large enough.
    unsafe fn copy(
        &self,
        blas: &Blas,
        precision: Precision,
        from: Dense,
        to: Dense,
        transposed: bool,
    ) -> Result<(), Fault> {
        let trans = if transposed { Trans::Yes } else { Trans::No };
        let (m, n) = trans.stored(from.rows, from.columns);
        // The rest is what `gesvd` left of A. It could fail the check that results are finite.
        if (m, n) != (to.rows, to.columns) {
            let bytes = to.rows as usize * to.columns as usize * precision.bytes();
            // SAFETY: it lies in the arena.
            unsafe { call!(cuMemsetD8Async(to.start, 0, bytes, self.stream)) }?;
        }
        // SAFETY: both lie in the arena, apart.
        unsafe { blas.copy(precision, trans, (m, n), (from.start, from.rows), (to.start, to.rows)) }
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
