//! cuSOLVER's dense routines. Pivots and `info` are in device memory, like all else.

use crate::call::{Out, exports};
use crate::compute::{DeviceMatrix, FILL, Kernel, OPERATION, Real, View, fortran, launch, letter};
use crate::control::SETTINGS;
use crate::jacobi::{self, Columns};
use crate::machine::{Id, Machine, version_part};
use crate::memory::Address;
use crate::status::{ApiResult, require};

const EIGEN_MODE: &[u8] = b"NV";

exports! { Solver, machine;
    fn cusolverDnCreate(handle: Out<Id>) { handle.set(machine.create_handle()?) }
    fn cusolverDnDestroy(handle: Id) { machine.destroy_handle(handle) }
    fn cusolverDnSetStream(handle: Id, stream: Id) { machine.set_stream(handle, stream) }
    fn cusolverGetProperty(part: i32, value: Out<i32>) {
        value.set(version_part(SETTINGS.library_version / 1000 - 1, part)?)
    }

    fn cusolverDnSgetrf_bufferSize | cusolverDnDgetrf_bufferSize(handle: Id, m: i32, n: i32,
            a: Address, lda: i32, lwork: Out<i32>) {
        query::<T>(machine, handle, a, (m, n), lda, lwork)
    }
    fn cusolverDnSgeqrf_bufferSize | cusolverDnDgeqrf_bufferSize(handle: Id, m: i32, n: i32,
            a: Address, lda: i32, lwork: Out<i32>) {
        query::<T>(machine, handle, a, (m, n), lda, lwork)
    }
    fn cusolverDnSpotrf_bufferSize | cusolverDnDpotrf_bufferSize(handle: Id, uplo: i32, n: i32,
            a: Address, lda: i32, lwork: Out<i32>) {
        letter(uplo, FILL)?;
        query::<T>(machine, handle, a, (n, n), lda, lwork)
    }
    fn cusolverDnSsyevd_bufferSize | cusolverDnDsyevd_bufferSize(handle: Id, jobz: i32, uplo: i32,
            n: i32, a: Address, lda: i32, _w: Address, lwork: Out<i32>) {
        letter(jobz, EIGEN_MODE).and(letter(uplo, FILL))?;
        query::<T>(machine, handle, a, (n, n), lda, lwork)
    }
    fn cusolverDnSgesvd_bufferSize | cusolverDnDgesvd_bufferSize(handle: Id, m: i32, n: i32,
            lwork: Out<i32>) {
        query::<T>(machine, handle, 0, (m, n), m.max(1), lwork)
    }

    fn cusolverDnSgetrf | cusolverDnDgetrf(handle: Id, m: i32, n: i32, a: Address, lda: i32,
            work: Address, pivots: Address, info: Address) {
        require(pivots != 0, "without pivots it would not be LAPACK's getrf")?;
        let (a, pivots) = (DeviceMatrix::<T>::new(a, (m, n), lda)?, DeviceMatrix::<i32>::vector(pivots, m.min(n))?);
        let scratch = Scratch::<T>::new((m, n), work, needed((m, n)), info)?;
        launch(machine, handle, a, a.order(), move |kernel| {
            let (a, pivots, info) = (kernel.start(a)?, kernel.start(pivots)?, scratch.take(kernel)?);
            fortran!(T, "getrf", &m, &n, a, &lda, pivots, info.start);
            Ok(())
        })
    }

    fn cusolverDnSgetrs | cusolverDnDgetrs(handle: Id, trans: i32, n: i32, nrhs: i32, a: Address,
            lda: i32, pivots: Address, b: Address, ldb: i32, info: Address) {
        let (trans, a) = (letter(trans, OPERATION)?, DeviceMatrix::<T>::new(a, (n, n), lda)?);
        let (pivots, info) = (DeviceMatrix::<i32>::vector(pivots, n)?, DeviceMatrix::<i32>::vector(info, 1)?);
        let b = DeviceMatrix::<T>::new(b, (n, nrhs), ldb)?;
        launch(machine, handle, b, b.order(), move |kernel| {
            let (a, b, info) = (kernel.start(a)?, kernel.start(b)?, kernel.start(info)?);
            let pivots = kernel.view(pivots)?;
            let legal = (0..pivots.rows).all(|row| (1..=n).contains(&pivots.get(row, 0)));
            require(legal, "a pivot is out of range")?;
            fortran!(T, "getrs", &trans, &n, &nrhs, a, &lda, pivots.start, b, &ldb, info; 1);
            Ok(())
        })
    }

    fn cusolverDnSpotrf | cusolverDnDpotrf(handle: Id, uplo: i32, n: i32, a: Address, lda: i32,
            work: Address, lwork: i32, info: Address) {
        let (uplo, a) = (letter(uplo, FILL)?, DeviceMatrix::<T>::new(a, (n, n), lda)?);
        let scratch = Scratch::<T>::new((n, n), work, lwork, info)?;
        launch(machine, handle, a, a.order(), move |kernel| {
            let (a, info) = (kernel.view(a)?, scratch.take(kernel)?);
            fortran!(T, "potrf", &uplo, &n, a.start, &lda, info.start; 1);
            a.fill(|row, col| (!is_stored(uplo, row, col)).then_some(T::NAN));
            Ok(())
        })
    }

    fn cusolverDnSgeqrf | cusolverDnDgeqrf(handle: Id, m: i32, n: i32, a: Address, lda: i32,
            tau: Address, work: Address, lwork: i32, info: Address) {
        let (a, tau) = (DeviceMatrix::<T>::new(a, (m, n), lda)?, DeviceMatrix::<T>::vector(tau, m.min(n))?);
        let scratch = Scratch::<T>::new((m, n), work, lwork, info)?;
        launch(machine, handle, a, a.order(), move |kernel| {
            let (a, tau, info) = (kernel.start(a)?, kernel.start(tau)?, scratch.take(kernel)?);
            info.set(0, 0, fortran!(T, "geqrf", &m, &n, a, &lda, tau => i32));
            Ok(())
        })
    }

    fn cusolverDnSsyevd | cusolverDnDsyevd(handle: Id, jobz: i32, uplo: i32, n: i32, a: Address,
            lda: i32, w: Address, work: Address, lwork: i32, info: Address) {
        let (jobz, uplo) = (letter(jobz, EIGEN_MODE)?, letter(uplo, FILL)?);
        let (a, w) = (DeviceMatrix::<T>::new(a, (n, n), lda)?, DeviceMatrix::<T>::vector(w, n)?);
        let scratch = Scratch::<T>::new((n, n), work, lwork, info)?;
        launch(machine, handle, w, w.order(), move |kernel| {
            let (a, w, info) = (kernel.view(a)?, kernel.view(w)?, scratch.take(kernel)?);
            let stored = |row, col| if is_stored(uplo, row, col) { (row, col) } else { (col, row) };
            let found = jacobi::eigen(consume(&a, stored));
            info.set(0, 0, i32::from(found.is_none()));
            if let Some((values, vectors)) = found {
                w.fill(|row, _| Some(T::of(values[row])));
                a.fill(|row, col| (jobz == b'V').then(|| T::of(vectors[col][row])));
            }
            Ok(())
        })
    }

    fn cusolverDnSgesvd | cusolverDnDgesvd(handle: Id, jobu: u8, jobvt: u8, m: i32, n: i32,
            a: Address, lda: i32, s: Address, u: Address, ldu: i32, vt: Address, ldvt: i32,
            work: Address, lwork: i32, _rwork: Address, info: Address) {
        require(m >= n && n > 0, "gesvd supports only m >= n > 0")?;
        require(b"ASON".contains(&jobu) && b"ASON".contains(&jobvt), "no such job")?;
        require(jobu != b'O' || jobvt != b'O', "both jobs would overwrite A")?;
        let (a, s) = (DeviceMatrix::<T>::new(a, (m, n), lda)?, DeviceMatrix::<T>::vector(s, n)?);
        // Unlike LAPACK, the manual wants full leading dimensions whatever the job.
        let vectors = |job, address, order, ld| match job {
            b'O' => DeviceMatrix::<T>::new(address, (order, 0), ld).and(Ok(a)),
            b'A' => DeviceMatrix::new(address, (order, order), ld),
            _ => DeviceMatrix::new(address, (order, if job == b'S' { n } else { 0 }), ld),
        };
        let (u, vt) = (vectors(jobu, u, m, ldu)?, vectors(jobvt, vt, n, ldvt)?);
        let scratch = Scratch::<T>::new((m, n), work, lwork, info)?;
        launch(machine, handle, s, s.order(), move |kernel| {
            let (a, s, info) = (kernel.view(a)?, kernel.view(s)?, scratch.take(kernel)?);
            let (u, vt) = (kernel.view(u)?, kernel.view(vt)?);
            let found = jacobi::svd(consume(&a, |row, col| (row, col)));
            info.set(0, 0, i32::from(found.is_none()));
            if let Some(svd) = found {
                let left = svd.left(u.cols.max(a.cols));
                s.fill(|row, _| Some(T::of(svd.values[row])));
                u.fill(|row, col| Some(T::of(left[col][row])));
                vt.fill(|row, col| svd.right.get(row).map(|vector| T::of(vector[col])));
            }
            Ok(())
        })
    }
}

/// Elements of workspace: any figure would do that a caller is unlikely to guess.
fn needed((m, n): (i32, i32)) -> i32 {
    3 * m + 67 * n + 5
}

fn query<T>(
    machine: &mut Machine,
    handle: Id,
    a: Address,
    shape: (i32, i32),
    lda: i32,
    lwork: Out<i32>,
) -> ApiResult {
    machine.handle(handle)?;
    DeviceMatrix::<T>::new(a, shape, lda)?;
    lwork.set(needed(shape))
}

/// The workspace and `info` that every factorisation takes.
#[derive(Clone, Copy)]
struct Scratch<T> {
    work: DeviceMatrix<T>,
    info: DeviceMatrix<i32>,
}

impl<T: Real> Scratch<T> {
    fn new(shape: (i32, i32), work: Address, lwork: i32, info: Address) -> ApiResult<Self> {
        require(lwork >= needed(shape), "lwork is below what bufferSize gave")?;
        Ok(Self { work: DeviceMatrix::vector(work, lwork)?, info: DeviceMatrix::vector(info, 1)? })
    }

    /// Overwrites the whole workspace, and gives `info`.
    fn take(self, kernel: &mut Kernel) -> ApiResult<View<i32>> {
        kernel.view(self.work)?.fill(|_, _| Some(T::of(f64::NAN)));
        kernel.view(self.info)
    }
}

fn is_stored(uplo: u8, row: usize, col: usize) -> bool {
    if uplo == b'L' { row >= col } else { row <= col }
}

/// Reads each element from where `stored` says that it is, and leaves NaN behind.
fn consume<T: Real>(a: &View<T>, stored: impl Fn(usize, usize) -> (usize, usize)) -> Columns {
    let read = |(row, col)| a.get(row, col).into();
    let column = |col| (0..a.rows).map(|row| read(stored(row, col))).collect();
    let columns = (0..a.cols).map(column).collect();
    a.fill(|_, _| Some(T::of(f64::NAN)));
    columns
}
