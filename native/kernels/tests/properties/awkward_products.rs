//! The BLAS on [`Awkward`] matrices.

use crate::awkward::Awkward;
use crate::case::Case;
use crate::dense::Dense;
use crate::guarded_array::Layout;
use crate::hard::unset;
use ferroblas_kernels::{Diagonal, HasKernels, Uplo, Vector};

properties!(vectors, matrices_times_vectors, updates, matrices_times_matrices);

fn vectors<T: HasKernels>(case: &mut Case<T>) {
    case.for_awkward(|case, a| {
        let (n, kernels) = (a.stored.rows, case.kernels);
        let a = a.map::<T>(|a| Dense::from_fn(n * n, 1, |at, _| a[(at % n, at / n)]));
        let other = case.inexact(n * n, 1);
        let (x, y) = (case.vector(&a.stored), case.vector(&other));
        let (x, y) = (x.vector(), y.vector());
        let found =
            [kernels.nrm2(x), kernels.asum(x), kernels.dot(x, y), x.get(kernels.iamax(x)).abs()];
        let dot = |x: &Dense, y: &Dense| x.transposed().times(y)[(0, 0)];
        let expected = [
            dot(&a.measured, &a.measured).sqrt(),
            dot(&a.measured, &a.measured.map(f64::signum)),
            dot(&a.measured, &other),
            a.measured.largest(),
        ];
        let found = a.measure(&Dense::column(&found.map(Into::into)));
        a.assert_close::<T>(&found, &Dense::column(&expected), n as f64);
    });
}

/// `multiply` is given a vector, and a copy of it that is to become the product.
#[track_caller]
fn check_product<T: HasKernels>(
    case: &mut Case<T>,
    a: &Awkward,
    multiply: impl FnOnce(Vector<T>, Vector<T>),
) {
    let values = case.inexact(a.stored.cols, 1);
    let [x, y] = [(); 2].map(|()| case.place(&values, Layout::Vector { stride: 1 }));
    multiply(x.vector(), y.vector());
    a.assert_close::<T>(&a.measure(&y.read()), &a.measured.times(&values), 1.0);
}

fn matrices_times_vectors<T: HasKernels>(case: &mut Case<T>) {
    case.for_awkward(|case, a| {
        let (n, kernels, one, zero) = (a.stored.rows, case.kernels, T::ONE, T::ZERO);
        let (uplo, transposed, k) = (case.uplo(), case.random.bool(), case.choose(&[1, 4, n]));
        let a = a.map::<T>(|a| a.within(k, k));
        let sides = if uplo == Uplo::Upper { (0, k) } else { (k, 0) };
        let (full, band) = (case.matrix(&a.stored), case.band(&a.stored, (k, k)));
        let (triangle, half_band) = (case.triangle(&a.stored, uplo), case.band(&a.stored, sides));
        let (triangle, half_band) = (triangle.triangle(), half_band.band((n, n), sides));

        check_product(case, &a, |x, y| kernels.gemv(one, full.matrix(), x, zero, y));
        check_product(case, &a.map::<T>(|a| a.transposed_if(transposed)), |x, y| {
            kernels.gbmv(one, band.band((n, n), (k, k)), transposed, x, zero, y)
        });
        let symmetric = a.map::<T>(|a| a.mirrored(uplo));
        check_product(case, &symmetric, |x, y| kernels.symv(one, triangle, x, zero, y));
        check_product(case, &symmetric, |x, y| kernels.sbmv(one, half_band, x, zero, y));
        let triangular = a.map::<T>(|a| a.keep(uplo, 0.0).transposed_if(transposed));
        let stored = Diagonal::Stored;
        check_product(case, &triangular, |_, y| kernels.trmv(triangle, transposed, stored, y));
        check_product(case, &triangular, |_, y| {
            kernels.tbmv(half_band, transposed, stored, y).unwrap()
        });
    });
}

fn updates<T: HasKernels>(case: &mut Case<T>) {
    case.for_awkward(|case, a| {
        let (n, uplo, kernels) = (a.stored.rows, case.uplo(), case.kernels);
        let (column, other) = (a.measured.block(0..n, 0..1), case.inexact(n, 1));
        let (x, y) = (case.vector(&a.stored.block(0..n, 0..1)), case.vector(&other));
        let outer = column.times(&other.transposed());

        let full = case.column_major(&a.stored);
        kernels.ger(T::ONE, x.vector(), y.vector(), full.matrix());
        a.assert_close::<T>(&a.measure(&full.read()), &a.measured.plus(1.0, &outer), 1.0);

        let triangle = case.triangle(&a.stored, uplo);
        kernels.syr2(T::ONE, x.vector(), y.vector(), triangle.triangle());
        kernels.syr(T::from_f64(a.unit), y.vector(), triangle.triangle());
        let sum = outer.plus(1.0, &outer.transposed()).plus(1.0, &other.times(&other.transposed()));
        let expected = a.measured.plus(1.0, &sum).keep(uplo, 0.0);
        a.assert_close::<T>(&a.measure(&triangle.read()), &expected, 1.0);
    });
}

fn matrices_times_matrices<T: HasKernels>(case: &mut Case<T>) {
    case.for_awkward(|case, a| {
        let (n, uplo, kernels) = (a.stored.rows, case.uplo(), case.kernels);
        let (other, one, zero) = (case.inexact(n, n), T::ONE, T::ZERO);
        let [left, right, result] = [&a.stored, &other, &unset(n, n)].map(|m| case.matrix(m));
        let (left, right, c) = (left.matrix(), right.matrix(), result.matrix());
        let found = || a.measure(&result.read());

        kernels.gemm(one, left, right, zero, c);
        a.assert_close::<T>(&found(), &a.measured.times(&other), 1.0);
        kernels.symm(one, left, uplo, right, zero, c);
        a.assert_close::<T>(&found(), &a.measured.mirrored(uplo).times(&other), 1.0);
        kernels.syr2k(uplo, one, left, right, zero, c);
        let outer = a.measured.times(&other.transposed());
        let expected = outer.plus(1.0, &outer.transposed()).keep(uplo, 0.0);
        a.assert_close::<T>(&found().keep(uplo, 0.0), &expected, 2.0);

        let result = case.matrix(&other);
        kernels.trmm(one, left, uplo, Diagonal::Stored, result.matrix());
        a.assert_close::<T>(
            &a.measure(&result.read()),
            &a.measured.keep(uplo, 0.0).times(&other),
            1.0,
        );

        // Its squares lie where the elements of `a` do.
        let root = a.measured.scaled((a.unit / (4 * n) as f64).sqrt());
        let root = root.map(|value| T::from_f64(value).into());
        kernels.syrk(uplo, one, case.matrix(&root).matrix(), zero, c);
        let root = root.map(|value| value / a.unit.sqrt());
        let expected = root.times(&root.transposed()).keep(uplo, 0.0);
        a.assert_close::<T>(&found().keep(uplo, 0.0), &expected, 1.0);
    });
}
