//! cuBLAS: handles and the real level-3 routines, with scalars on the host.

use crate::call::{Out, exports};
use crate::compute::{DeviceMatrix, FILL, OPERATION, Real, fortran, launch, letter};
use crate::control::SETTINGS;
use crate::machine::{Id, version_part};
use crate::memory::Address;
use crate::status::{ApiResult, require};

const SIDE: &[u8] = b"LR";
const DIAGONAL: &[u8] = b"NU";

exports! { Blas, machine;
    fn cublasCreate_v2(handle: Out<Id>) { handle.set(machine.create_handle()?) }
    fn cublasDestroy_v2(handle: Id) { machine.destroy_handle(handle) }
    fn cublasSetStream_v2(handle: Id, stream: Id) { machine.set_stream(handle, stream) }
    fn cublasSetWorkspace_v2(handle: Id, workspace: Address, bytes: usize) {
        let device = machine.handle(handle)?.device;
        require(workspace.is_multiple_of(256), "the workspace is not aligned to 256 bytes")?;
        machine.memory.resolve::<u8>(device, workspace, bytes).map(drop)
    }
    fn cublasSetMathMode(handle: Id, mode: i32) {
        machine.handle(handle)?;
        require(mode == 0, "only the default math mode keeps BLAS's precision")
    }
    fn cublasGetProperty(part: i32, value: Out<i32>) {
        value.set(version_part(SETTINGS.library_version / 1000, part)?)
    }
    fn cublasGetVersion_v2(_handle: Id, version: Out<i32>) {
        version.set(SETTINGS.library_version * 10)
    }

    fn cublasSgemm_v2 | cublasDgemm_v2(handle: Id, transa: i32, transb: i32, m: i32, n: i32, k: i32,
            alpha: &T, a: Address, lda: i32, b: Address, ldb: i32, beta: &T, c: Address, ldc: i32) {
        let (transa, transb) = (letter(transa, OPERATION)?, letter(transb, OPERATION)?);
        let a = DeviceMatrix::<T>::new(a, stored(transa, m, k), lda)?;
        let b = DeviceMatrix::<T>::new(b, stored(transb, k, n), ldb)?;
        let (alpha, beta, c) = (*alpha, *beta, DeviceMatrix::<T>::new(c, (m, n), ldc)?);
        launch(machine, handle, c, 2 * k, move |kernel| {
            let (a, b, c) = (kernel.start(a)?, kernel.start(b)?, kernel.start(c)?);
            fortran!(T, "gemm", &transa, &transb, &m, &n, &k, &alpha, a, &lda, b, &ldb, &beta, c, &ldc; 1, 1);
            Ok(())
        })
    }

    fn cublasSsymm_v2 | cublasDsymm_v2(handle: Id, side: i32, uplo: i32, m: i32, n: i32,
            alpha: &T, a: Address, lda: i32, b: Address, ldb: i32, beta: &T, c: Address, ldc: i32) {
        let (side, uplo) = (letter(side, SIDE)?, letter(uplo, FILL)?);
        let (a, b) = sided::<T>(side, (m, n), a, lda, b, ldb)?;
        let (alpha, beta, c) = (*alpha, *beta, DeviceMatrix::<T>::new(c, (m, n), ldc)?);
        launch(machine, handle, c, 2 * a.order(), move |kernel| {
            let (a, b, c) = (kernel.start(a)?, kernel.start(b)?, kernel.start(c)?);
            fortran!(T, "symm", &side, &uplo, &m, &n, &alpha, a, &lda, b, &ldb, &beta, c, &ldc; 1, 1);
            Ok(())
        })
    }

    fn cublasSsyrk_v2 | cublasDsyrk_v2(handle: Id, uplo: i32, trans: i32, n: i32, k: i32,
            alpha: &T, a: Address, lda: i32, beta: &T, c: Address, ldc: i32) {
        let (uplo, trans) = (letter(uplo, FILL)?, letter(trans, OPERATION)?);
        let a = DeviceMatrix::<T>::new(a, stored(trans, n, k), lda)?;
        let (alpha, beta, c) = (*alpha, *beta, DeviceMatrix::<T>::new(c, (n, n), ldc)?);
        launch(machine, handle, c, k, move |kernel| {
            let (a, c) = (kernel.start(a)?, kernel.start(c)?);
            fortran!(T, "syrk", &uplo, &trans, &n, &k, &alpha, a, &lda, &beta, c, &ldc; 1, 1);
            Ok(())
        })
    }

    fn cublasSsyr2k_v2 | cublasDsyr2k_v2(handle: Id, uplo: i32, trans: i32, n: i32, k: i32,
            alpha: &T, a: Address, lda: i32, b: Address, ldb: i32, beta: &T, c: Address, ldc: i32) {
        let (uplo, trans) = (letter(uplo, FILL)?, letter(trans, OPERATION)?);
        let shape = stored(trans, n, k);
        let (a, b) = (DeviceMatrix::<T>::new(a, shape, lda)?, DeviceMatrix::<T>::new(b, shape, ldb)?);
        let (alpha, beta, c) = (*alpha, *beta, DeviceMatrix::<T>::new(c, (n, n), ldc)?);
        launch(machine, handle, c, 2 * k, move |kernel| {
            let (a, b, c) = (kernel.start(a)?, kernel.start(b)?, kernel.start(c)?);
            fortran!(T, "syr2k", &uplo, &trans, &n, &k, &alpha, a, &lda, b, &ldb, &beta, c, &ldc; 1, 1);
            Ok(())
        })
    }

    // Unlike BLAS's, this one writes to C, which may be B.
    fn cublasStrmm_v2 | cublasDtrmm_v2(handle: Id, side: i32, uplo: i32, trans: i32, diag: i32,
            m: i32, n: i32, alpha: &T, a: Address, lda: i32, b: Address, ldb: i32, c: Address, ldc: i32) {
        require(b != c || ldb == ldc, "B is C, but with another leading dimension")?;
        let [side, uplo, trans, diag] = triangular(side, uplo, trans, diag)?;
        let (a, b) = sided::<T>(side, (m, n), a, lda, b, ldb)?;
        let (alpha, c) = (*alpha, DeviceMatrix::<T>::new(c, (m, n), ldc)?);
        launch(machine, handle, c, a.order(), move |kernel| {
            let (a, b, c) = (kernel.start(a)?, kernel.view(b)?, kernel.view(c)?);
            c.fill(|row, col| Some(b.get(row, col)));
            fortran!(T, "trmm", &side, &uplo, &trans, &diag, &m, &n, &alpha, a, &lda, c.start, &ldc; 1, 1, 1, 1);
            Ok(())
        })
    }

    fn cublasSgeam | cublasDgeam(handle: Id, transa: i32, transb: i32, m: i32, n: i32, alpha: &T,
            a: Address, lda: i32, beta: &T, b: Address, ldb: i32, c: Address, ldc: i32) {
        let (transa, transb) = (letter(transa, OPERATION)?, letter(transb, OPERATION)?);
        let term = |scale: T, trans, address, ld| {
            require(address != c || (trans == b'N' && ld == ldc), "C is an input of another layout")?;
            Ok((scale, trans, DeviceMatrix::<T>::new(address, stored(trans, m, n), ld)?))
        };
        let terms = [term(*alpha, transa, a, lda)?, term(*beta, transb, b, ldb)?];
        let c = DeviceMatrix::<T>::new(c, (m, n), ldc)?;
        launch(machine, handle, c, 1, move |kernel| {
            let used = terms.into_iter().filter(|&(scale, ..)| scale != 0.0);
            let terms = used.map(|(scale, trans, term)| Ok((scale, trans, kernel.view(term)?)));
            let terms = terms.collect::<ApiResult<Vec<_>>>()?;
            kernel.view(c)?.fill(|row, col| {
                let parts = terms.iter().map(|(scale, trans, term)| {
                    let (row, col) = stored(*trans, row, col);
                    scale * term.get(row, col)
                });
                Some(parts.sum())
            });
            Ok(())
        })
    }

    fn cublasStrsm_v2 | cublasDtrsm_v2(handle: Id, side: i32, uplo: i32, trans: i32, diag: i32,
            m: i32, n: i32, alpha: &T, a: Address, lda: i32, b: Address, ldb: i32) {
        let [side, uplo, trans, diag] = triangular(side, uplo, trans, diag)?;
        let (alpha, (a, b)) = (*alpha, sided::<T>(side, (m, n), a, lda, b, ldb)?);
        launch(machine, handle, b, a.order(), move |kernel| {
            let (a, b) = (kernel.start(a)?, kernel.start(b)?);
            fortran!(T, "trsm", &side, &uplo, &trans, &diag, &m, &n, &alpha, a, &lda, b, &ldb; 1, 1, 1, 1);
            Ok(())
        })
    }
}

/// The shape in memory of a matrix that is `rows` by `cols` after `trans`.
fn stored<N>(trans: u8, rows: N, cols: N) -> (N, N) {
    if trans == b'N' { (rows, cols) } else { (cols, rows) }
}

/// A square A on one side of B.
fn sided<T: Real>(
    side: u8,
    (m, n): (i32, i32),
    a: Address,
    lda: i32,
    b: Address,
    ldb: i32,
) -> ApiResult<(DeviceMatrix<T>, DeviceMatrix<T>)> {
    let order = if side == b'L' { m } else { n };
    Ok((DeviceMatrix::new(a, (order, order), lda)?, DeviceMatrix::new(b, (m, n), ldb)?))
}

fn triangular(side: i32, uplo: i32, trans: i32, diag: i32) -> ApiResult<[u8; 4]> {
    let (side, uplo) = (letter(side, SIDE)?, letter(uplo, FILL)?);
    Ok([side, uplo, letter(trans, OPERATION)?, letter(diag, DIAGONAL)?])
}
