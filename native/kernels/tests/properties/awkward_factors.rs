//! Factorisations of [`Awkward`] matrices, and the solves, inverses and estimates that use them.

use crate::awkward::{Awkward, Served};
use crate::case::Case;
use crate::dense::Dense;
use crate::hard::unset;
use crate::qr::{gels, product_of_reflectors};
use ferroblas_kernels::{Declined, Diagonal, HasKernels, Matrix, Orientation, Uplo, Vector, View};

properties!(
    orthogonal_factors_in_every_orientation,
    least_squares,
    general_systems,
    symmetric_systems,
    definite_systems,
    triangular_systems,
);

/// Checks the factors of a QR factorisation, and returns Q.
fn assert_qr<T: HasKernels>(case: &Case<T>, a: &Awkward, factors: &Dense, tau: &Dense) -> Dense {
    let q = product_of_reflectors(factors, tau);
    case.assert_orthonormal(&q);
    let r = a.measure(&factors.keep(Uplo::Upper, 0.0));
    a.assert_close::<T>(&q.times(&r), &a.measured, r.largest().max(1.0));
    q
}

fn orthogonal_factors_in_every_orientation<T: HasKernels>(case: &mut Case<T>) {
    case.for_awkward_shapes(|case, a| {
        let (m, n, kernels) = (a.stored.rows, a.stored.cols, case.kernels);
        let (stored, tau) = (case.column_major(&a.stored), case.vector(&unset(m.min(n), 1)));
        kernels.geqrf(stored.matrix(), tau.vector());
        let q = assert_qr(case, &a, &stored.read(), &tau.read());
        let (reflectors, c) = (stored.matrix().column_range(0..m.min(n)), case.matrix(&a.stored));
        kernels.ormqr(reflectors, tau.vector(), true, c.matrix());
        a.assert_close::<T>(&q.times(&a.measure(&c.read())), &a.measured, m as f64);
        kernels.orgqr(reflectors, tau.vector());
        let leading = |a: &Dense| a.block(0..m, 0..m.min(n));
        case.assert_close(&leading(&stored.read()), &leading(&q), m, 2.0);

        let (stored, mut order) = (case.column_major(&a.stored), vec![0; n]);
        kernels.geqp3(stored.matrix(), Vector::from_slice(&mut order), tau.vector()).unwrap();
        let pivoted = a.map::<T>(|a| Dense::from_fn(m, n, |i, j| a[(i, order[j] as usize - 1)]));
        assert_qr(case, &pivoted, &stored.read(), &tau.read());

        let orientation = case.choose(&[Orientation::Lq, Orientation::Ql, Orientation::Rq]);
        let reverse = |a: Dense| if orientation == Orientation::Lq { a } else { a.reversed() };
        let reorient = |a: &Dense| reverse(a.transposed_if(orientation != Orientation::Ql));
        let stored = case.column_major(&reorient(&a.stored));
        kernels.factor_reoriented(orientation, stored.matrix(), tau.vector()).unwrap();
        assert_qr(case, &a, &reorient(&stored.read()), &reverse(tau.read()));
    });
}

/// Right-hand sides on the matrix's own scale.
fn sides<T: HasKernels>(case: &mut Case<T>, a: &Awkward) -> Dense {
    let columns = case.choose(&[1, 2, 6]);
    a.stored.times(&case.exact(a.stored.cols, columns)).map(|value| T::from_f64(value).into())
}

fn least_squares<T: HasKernels>(case: &mut Case<T>) {
    let served = Served::default();
    case.for_awkward_shapes(|case, a| {
        let b = sides(case, &a);
        let outcome = gels(case, &a.stored, &b);
        if served.count(outcome.is_ok()) {
            assert_solves::<T>(&a, &outcome.unwrap(), &b);
        }
    });
    served.assert_share(0.25);
}

/// By Gauss-Jordan elimination. None unless it is so small that no solve with it could overflow.
fn modest_inverse<T: HasKernels>(a: &Awkward) -> Option<Dense> {
    let tall = a.measured.transposed_if(a.stored.rows < a.stored.cols);
    let square = if tall.rows == tall.cols { tall } else { tall.transposed().times(&tall) };
    let n = square.rows;
    let mut both =
        Dense::from_fn(n, 2 * n, |i, j| if j < n { square[(i, j)] } else { f64::from(i + n == j) });
    for k in 0..n {
        let best = (k..n).max_by(|&i, &j| both[(i, k)].abs().total_cmp(&both[(j, k)].abs()))?;
        let source = |i: usize| if i == best { k } else { i };
        both = Dense::from_fn(n, 2 * n, |i, j| {
            let scaled = both[(best, j)] / both[(best, k)];
            if i == k { scaled } else { both[(source(i), j)] - both[(source(i), k)] * scaled }
        });
    }
    let inverse = both.block(0..n, n..2 * n);
    let error = inverse.largest() * n as f64 * (T::EPSILON.into() + a.underflow);
    (error < 1e-3).then_some(inverse)
}

/// Where the matrix is nearly singular, the solution may overflow and subnormal factors may ruin it,
/// as in LAPACK.
#[track_caller]
fn assert_solves<T: HasKernels>(a: &Awkward, x: &Dense, b: &Dense) {
    if (x.largest() < 1e300 && a.underflow < T::EPSILON.into()) || modest_inverse::<T>(a).is_some()
    {
        let norm = 4.0 * x.largest().max(1.0);
        a.assert_close::<T>(&a.measured.times(x), &a.measure(b), norm);
    }
}

/// Solves for new right-hand sides, and checks the solution.
#[track_caller]
fn check_solve<T: HasKernels>(case: &mut Case<T>, a: &Awkward, solve: impl FnOnce(Matrix<T>)) {
    let b = sides(case, a);
    let x = case.column_major(&b);
    solve(x.matrix());
    assert_solves::<T>(a, &x.read(), &b);
}

#[track_caller]
fn assert_inverts<T: HasKernels>(a: &Awkward, found: &Dense) {
    let Some(inverse) = modest_inverse::<T>(a) else { return };
    let (n, size) = (inverse.rows as f64, inverse.largest());
    if size / a.unit * n * n < 1.0 / T::LEAST_NORMAL.into() {
        // An inverse near underflow has lost digits of its own.
        let lost = T::LEAST_NORMAL.into() * a.unit;
        a.assert_close::<T>(&found.scaled(a.unit), &inverse, n * size.max(1.0).powi(2) + lost);
    }
}

fn one_norm(a: &Dense) -> f64 {
    Dense::from_fn(1, a.rows, |_, _| 1.0).times(&a.map(f64::abs)).largest()
}

/// `estimate` is given the matrix's norm.
#[track_caller]
fn check_estimate<T: HasKernels>(a: &Awkward, estimate: impl Fn(T) -> Result<T, Declined>) {
    let Ok(found) = estimate(T::from_f64(one_norm(&a.stored))) else { return };
    assert!(found >= T::ZERO && found.into().is_finite(), "{found:?} for {:?}", a.stored);
    if let Some(inverse) = modest_inverse::<T>(a) {
        let ratio = found.into() * one_norm(&a.measured) * one_norm(&inverse);
        assert!((0.9..100.0).contains(&ratio), "{ratio} for {:?}", a.stored);
    }
}

/// A factorisation may only fail on a matrix that is nearly singular.
#[track_caller]
fn succeeded<T: HasKernels, E>(outcome: Result<(), E>, a: &Awkward) -> bool {
    assert!(outcome.is_ok() || modest_inverse::<T>(a).is_none(), "failed on {:?}", a.stored);
    outcome.is_ok()
}

fn general_systems<T: HasKernels>(case: &mut Case<T>) {
    case.for_awkward(|case, a| {
        let (n, kernels, transposed) = (a.stored.rows, case.kernels, case.random.bool());
        let (stored, mut pivots) = (case.column_major(&a.stored), vec![0; n]);
        let (factors, pivots) = (stored.matrix(), Vector::from_slice(&mut pivots));
        let outcome = kernels.getrf(factors, pivots);
        assert!(stored.read().largest().is_finite(), "{:?}", a.stored);
        if succeeded::<T, _>(outcome, &a) {
            let system = a.map::<T>(|a| a.transposed_if(transposed));
            check_solve(case, &system, |x| kernels.getrs(factors, pivots, transposed, x));
            check_estimate(&system, |norm| kernels.gecon(factors, transposed, norm));
            kernels.getri(factors, pivots).unwrap().unwrap();
            assert_inverts::<T>(&a, &stored.read());
        }

        let k = case.choose(&[0, 1, 3, 13]);
        let a = a.map::<T>(|a| a.within(k, k));
        let stored = case.band(&a.stored, (k, 2 * k));
        let factors = stored.band((n, n), (k, 2 * k));
        if succeeded::<T, _>(kernels.gbtrf(factors, pivots), &a) {
            let system = a.map::<T>(|a| a.transposed_if(transposed));
            check_solve(case, &system, |x| kernels.gbtrs(factors, pivots, transposed, x));
            check_estimate(&system, |norm| kernels.gbcon(factors, pivots, transposed, norm));
        }
    });
}

fn symmetric_systems<T: HasKernels>(case: &mut Case<T>) {
    case.for_awkward_symmetric(|case, a| {
        let (uplo, kernels) = (case.uplo(), case.kernels);
        let (stored, mut pivots) = (case.triangle(&a.stored, uplo), vec![0; a.stored.rows]);
        let (factors, pivots) = (stored.triangle(), Vector::from_slice(&mut pivots));
        if succeeded::<T, _>(kernels.sytrf(factors, pivots).unwrap(), &a) {
            check_solve(case, &a, |x| kernels.sytrs(factors, pivots, x));
        }
    });
}

fn definite_systems<T: HasKernels>(case: &mut Case<T>) {
    case.for_awkward(|case, root| {
        let (n, uplo, kernels) = (root.stored.rows, case.uplo(), case.kernels);
        let k = case.choose(&[1, 3, n]);
        let lower = root.measured.within(k, 0);
        let gram = lower.times(&lower.transposed()).scaled(root.unit / (4 * n) as f64);
        let a = Awkward::new::<T>(root.family, &gram);

        let stored = case.column_major(&a.stored);
        if succeeded::<T, _>(kernels.potrf(stored.matrix(), uplo), &a) {
            check_solve(case, &a, |x| kernels.potrs(stored.matrix(), uplo, x));
            check_estimate(&a, |norm| kernels.pocon(stored.matrix().triangle(uplo), norm));
            kernels.potri(stored.matrix(), uplo).unwrap();
            assert_inverts::<T>(&a, &stored.read().mirrored(uplo));
        }
        let stored = case.triangle(&a.stored, uplo);
        if succeeded::<T, _>(kernels.pptrf(stored.triangle()), &a) {
            check_solve(case, &a, |x| kernels.pptrs(stored.triangle(), x));
            kernels.pptri(stored.triangle()).unwrap();
            assert_inverts::<T>(&a, &stored.read().mirrored(uplo));
        }
        let sides = if uplo == Uplo::Upper { (0, k) } else { (k, 0) };
        let stored = case.band(&a.stored, sides);
        let factor = stored.band((n, n), sides);
        if kernels.pbtrf(factor).is_ok() {
            check_solve(case, &a, |x| kernels.pbtrs(factor, x));
            check_estimate(&a, |norm| kernels.pbcon(factor, norm));
        }
    });
}

fn triangular_systems<T: HasKernels>(case: &mut Case<T>) {
    case.for_awkward(|case, a| {
        let (n, kernels, transposed) = (a.stored.rows, case.kernels, case.random.bool());
        let (uplo, k) = (case.uplo(), case.choose(&[1, 13, n]));
        let sides = if uplo == Uplo::Upper { (0, k) } else { (k, 0) };
        let a = a.map::<T>(|a| a.within(sides.0, sides.1));
        let (full, packed) = (case.matrix(&a.stored), case.triangle(&a.stored, uplo));
        if kernels.require_nonsingular(packed.triangle()).is_err() {
            return;
        }
        let (system, band) =
            (a.map::<T>(|a| a.transposed_if(transposed)), case.band(&a.stored, sides));
        check_solve(case, &a, |x| kernels.trsm(T::ONE, full.matrix(), uplo, Diagonal::Stored, x));
        check_solve(case, &system, |x| {
            kernels.tpsm(packed.triangle(), transposed, Diagonal::Stored, x)
        });
        check_solve(case, &system, |x| {
            kernels.tbtrs(band.band((n, n), sides), transposed, Diagonal::Stored, x).unwrap()
        });
        kernels.trtri(full.matrix(), uplo, Diagonal::Stored).unwrap();
        assert_inverts::<T>(&a, &full.read());
    });
}
