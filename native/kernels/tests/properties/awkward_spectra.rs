//! Eigenvalues and singular values of [`Awkward`] matrices: finite, orthonormal, and with small residuals.

use crate::awkward::{Awkward, Family, Served};
use crate::case::Case;
use crate::dense::Dense;
use crate::hard::unset;
use crate::spectral::{block_diagonal, diagonal, geev, squared_norms, svd};
use ferroblas_kernels::{HasKernels, Matrix, Uplo, Vector, View};

properties!(
    symmetric_eigenpairs_in_every_storage,
    singular_triplets,
    general_eigenpairs,
    a_tiny_corner_spoils_neither_values_nor_vectors,
    a_tiny_column_does_not_swallow_the_other_vectors,
    a_repeated_zero_eigenvalue_has_finite_vectors,
    a_subnormal_pair_of_eigenvalues_has_orthonormal_vectors,
);

/// `solve` is given the outputs, and says whether it has served.
fn check_symmetric<T: HasKernels>(
    case: &mut Case<T>,
    a: &Awkward,
    solve: impl Fn(&mut Case<T>, Vector<T>, Matrix<T>) -> bool,
) -> bool {
    let n = a.stored.rows;
    let [values, alone] = [(); 2].map(|()| case.vector(&unset(n, 1)));
    let vectors = case.column_major(&unset(n, n));
    if !solve(case, values.vector(), vectors.matrix()) {
        return false;
    }
    let (values, z) = (a.measure(&values.read()), vectors.read());
    let norm = values.largest().max(1.0);
    assert!((1..n).all(|i| values[(i - 1, 0)] <= values[(i, 0)]));
    case.assert_orthonormal(&z);
    a.assert_close::<T>(&a.measured.times(&z), &z.times(&diagonal(&values, n, n)), norm);
    if solve(case, alone.vector(), vectors.matrix().column_range(0..0)) {
        a.assert_close::<T>(&a.measure(&alone.read()), &values, norm);
    }
    true
}

fn syev<T: HasKernels>(case: &mut Case<T>, a: &Awkward, uplo: Uplo) -> bool {
    check_symmetric(case, a, |case, values, vectors| {
        let stored = case.triangle(&a.stored, uplo);
        case.kernels.syev(stored.triangle(), values, vectors).is_ok()
    })
}

fn symmetric_eigenpairs_in_every_storage<T: HasKernels>(case: &mut Case<T>) {
    let (full, banded) = (Served::default(), Served::default());
    case.for_awkward_symmetric(|case, a| {
        let (n, uplo, k) = (a.stored.rows, case.uplo(), case.choose(&[0, 1, 1, 2, 5]));
        full.count(syev(case, &a, uplo));
        let a = a.map::<T>(|a| a.within(k, k));
        full.count(syev(case, &a, uplo));
        banded.count(check_symmetric(case, &a, |case, values, vectors| {
            let sides = if uplo == Uplo::Upper { (0, k) } else { (k, 0) };
            let stored = case.band(&a.stored, sides);
            case.kernels.sbev(stored.band((n, n), sides), values, vectors).is_ok()
        }));
    });
    full.assert_share(0.9);
    banded.assert_share(0.3);
}

fn singular_triplets<T: HasKernels>(case: &mut Case<T>) {
    let served = Served::default();
    case.for_awkward_shapes(|case, a| {
        let (m, n) = (a.stored.rows, a.stored.cols);
        let counts = case.choose(&[(m.min(n), m.min(n)), (m, n)]);
        let outcome = svd(case, &a.stored, counts);
        served.count(outcome.is_ok());
        let Ok([values, left, right]) = outcome else { return };
        let values = a.measure(&values);
        // The iteration neglects what is a hundred roundings of its neighbours, as LAPACK's does.
        let norm = 2.0 * values.largest().max(1.0);
        assert!(
            (0..values.rows).all(|i| (0.0..=values[(i.max(1) - 1, 0)]).contains(&values[(i, 0)]))
        );
        case.assert_orthonormal(&left);
        case.assert_orthonormal(&right);
        let product = left.times(&diagonal(&values, counts.0, counts.1)).times(&right.transposed());
        a.assert_close::<T>(&product, &a.measured, norm);
        if let Ok([alone, ..]) = svd(case, &a.stored, (0, 0)) {
            a.assert_close::<T>(&a.measure(&alone), &values, norm);
        }
    });
    served.assert_share(0.9);
}

/// The real and imaginary parts, unless it is declined.
fn check_general<T: HasKernels>(case: &mut Case<T>, a: &Awkward) -> Option<[Dense; 2]> {
    let n = a.stored.rows;
    let (outcome, [real, imaginary, left, right]) = geev(case, &a.stored, n);
    if outcome.is_err() {
        assert!([real, imaginary, left, right].iter().all(|output| output[(0, 0)].is_nan()));
        return None;
    }
    let values = a.measure(&block_diagonal(&real, &imaginary));
    let sides = [
        (a.measured.times(&right), right.times(&values)),
        (a.measured.transposed().times(&left), left.times(&values.transposed())),
    ];
    let is_graded = !matches!(
        a.family,
        Family::Plain
            | Family::RepeatedEigenvalues
            | Family::Triangular
            | Family::Defective
            | Family::TinyCorner
            | Family::Twins
    );
    let (x, y) = (a.measure(&real), a.measure(&imaginary));
    for j in 0..n {
        // Balancing trades the residual of a graded matrix's sensitive vectors for their digits.
        let distance = |k: usize| (x[(k, 0)] - x[(j, 0)]).hypot(y[(k, 0)] - y[(j, 0)]);
        let gap = (0..n).filter(|&k| k != j && is_graded).map(distance).fold(1.0, f64::min);
        let sensitivity = (1.0 / gap).min(1.0 / T::EPSILON.into()) / 1024.0;
        for (found, expected) in &sides {
            let [found, expected] = [found, expected].map(|all| all.block(0..n, j..j + 1));
            a.assert_close::<T>(&found, &expected, 2.0 * n as f64 * sensitivity.max(1.0));
        }
    }
    for vectors in [&left, &right] {
        let ones = Dense::column(&vec![1.0; n]);
        case.assert_close(&squared_norms(vectors, &imaginary), &ones, n, 2.0);
    }
    let (_, [alone, ..]) = geev(case, &a.stored, 0);
    alone.assert_equals(&real);
    Some([real, imaginary])
}

fn general_eigenpairs<T: HasKernels>(case: &mut Case<T>) {
    let served = Served::default();
    case.for_awkward(|case, a| {
        let transposed = case.random.bool();
        let a = a.map::<T>(|a| a.transposed_if(transposed));
        served.count(check_general(case, &a).is_some());
    });
    served.assert_share(0.6);
}

/// Balancing that ignores the diagonal spoils the vectors where that has distinct elements, and
/// balancing that heeds it spoils the values where they are equal.
fn a_tiny_corner_spoils_neither_values_nor_vectors<T: HasKernels>(case: &mut Case<T>) {
    for (n, corner) in [(7, 1e-20), (4, 1e-12), (12, 1e-30), (30, 1e-35)] {
        // No balancing evens out a long Jordan block.
        let steps = [1.0, if n <= 7 { 0.0 } else { 2.0 }];
        for (step, transposed) in steps.into_iter().flat_map(|step| [(step, false), (step, true)]) {
            let a = Dense::from_fn(n, n, |i, j| match (i, j) {
                _ if i == j => 1.0 + step * i as f64,
                (_, 0) if i == n - 1 => corner,
                _ => f64::from(i + 1 == j),
            });
            let a = Awkward::new::<T>(Family::TinyCorner, &a.transposed_if(transposed));
            let [real, imaginary] = check_general(case, &a).unwrap();
            // With equal elements, the eigenvalues are one plus the corner's roots.
            let expected = if step == 0.0 { corner.powf(1.0 / n as f64) } else { 0.0 };
            let distances = Dense::from_fn(n, 1, |i, _| {
                let nearest = if step == 0.0 { 1.0 } else { real[(i, 0)].round() };
                (real[(i, 0)] - nearest).hypot(imaginary[(i, 0)])
            });
            case.assert_close(&distances, &Dense::column(&vec![expected; n]), n, 1000.0);
        }
    }
}

/// Every LAPACK's balancing makes each vector that column's axis.
fn a_tiny_column_does_not_swallow_the_other_vectors<T: HasKernels>(case: &mut Case<T>) {
    for (n, size) in [(2, 1e-12), (5, 1e-30), (20, T::LEAST_NORMAL.into() / 16.0)] {
        let noise = case.inexact(n, n);
        let a = Dense::from_fn(n, n, |i, j| noise[(i, j)] * if j == n / 2 { size } else { 1.0 });
        check_general(case, &Awkward::new::<T>(Family::Plain, &a)).unwrap();
    }
}

fn a_repeated_zero_eigenvalue_has_finite_vectors<T: HasKernels>(case: &mut Case<T>) {
    let large = (T::HUGE.into().sqrt() / 4.0).min(1e17);
    let a = Dense::from_fn(2, 2, |i, j| if i < j { large } else { 0.0 });
    let (outcome, [_, _, left, right]) = geev(case, &a, 2);
    assert_eq!(outcome, Ok(()));
    for (vectors, row) in [(right, 0), (left, 1)] {
        let expected = Dense::from_fn(2, 2, |i, _| f64::from(i == row));
        case.assert_close(&vectors.map(f64::abs), &expected, 2, 1.0);
    }
}

fn a_subnormal_pair_of_eigenvalues_has_orthonormal_vectors<T: HasKernels>(case: &mut Case<T>) {
    let least = T::LEAST_NORMAL.into() * T::EPSILON.into();
    for (tie, uplo) in [1.0, 3.0, 77.0].into_iter().zip([Uplo::Lower, Uplo::Upper, Uplo::Lower]) {
        let a = Dense::from_fn(4, 4, |i, j| match (i.min(j), i.max(j)) {
            (0, 1) => 1.0,
            (1, 2) | (2, 3) => tie * least,
            _ => 0.0,
        });
        assert!(syev(case, &Awkward::new::<T>(Family::Affinities, &a), uplo));
    }
}
