use crate::case::{Case, sizes};
use crate::dense::Dense;
use crate::hard::{KINDS, Kind};
use ferroblas_kernels::{Declined, Failure, HasKernels, Uplo, Vector};

properties!(
    indefinite_systems_are_solved_or_found_singular,
    inverses_of_hard_matrices_have_small_residuals,
    condition_estimates_are_near_and_never_below_the_truth,
    packed_triangles_solve_many_sides,
);

fn norm_of_columns(a: &Dense) -> f64 {
    (0..a.cols).map(|j| (0..a.rows).map(|i| a[(i, j)].abs()).sum()).fold(0.0, f64::max)
}

fn indefinite_systems_are_solved_or_found_singular<T: HasKernels>(case: &mut Case<T>) {
    for (n, kind) in
        sizes(9, &[18, 41]).into_iter().skip(1).flat_map(|n| KINDS.map(|kind| (n, kind)))
    {
        let (uplo, scale, columns) = (case.uplo(), kind.scale::<T>(), case.choose(&[1, 3, 20]));
        let (a, b) = (case.hard(kind, n, n).mirrored(uplo), case.exact(n, columns));
        let (stored, x, mut pivots) = (
            case.triangle(&a.scaled(scale), uplo),
            case.column_major(&b.scaled(scale)),
            vec![0; n],
        );
        let pivots = Vector::from_slice(&mut pivots);
        let outcome = case.kernels.sytrf(stored.triangle(), pivots).unwrap();
        match kind {
            Kind::Zero | Kind::Singular => assert!(outcome.is_err()),
            Kind::Plain | Kind::Graded | Kind::NearOverflow => assert_eq!(outcome, Ok(())),
            _ => {}
        }
        if outcome.is_ok() && kind != Kind::RankDeficient {
            case.kernels.sytrs(stored.triangle(), pivots, x.matrix());
            case.assert_close(&a.times(&x.read()), &b, 2 * n, x.read().largest());
        }
    }
}

/// The reciprocal condition numbers that `gecon` estimates, by columns and by rows, and the inverse.
type Inverted = ([Result<f64, Declined>; 2], Result<Dense, Failure>);

fn invert<T: HasKernels>(case: &mut Case<T>, a: &Dense) -> Inverted {
    let (stored, mut pivots) = (case.column_major(a), vec![0; a.rows]);
    let pivots = Vector::from_slice(&mut pivots);
    let (factored, factors) = (case.kernels.getrf(stored.matrix(), pivots), stored.read());
    let estimates = [false, true].map(|by_rows| {
        let norm = T::from_f64(norm_of_columns(&a.transposed_if(by_rows)));
        case.kernels.gecon(stored.matrix(), by_rows, norm).map(Into::into)
    });
    let inverted = case.kernels.getri(stored.matrix(), pivots).unwrap();
    assert_eq!(inverted, factored);
    inverted.inspect_err(|_| stored.read().assert_equals(&factors)).ok();
    (estimates, inverted.map(|()| stored.read()))
}

fn inverses_of_hard_matrices_have_small_residuals<T: HasKernels>(case: &mut Case<T>) {
    for n in [1, 2, 5, 6, 7, 16, 35, 70] {
        for kind in [Kind::Graded, Kind::NearOverflow, Kind::NearUnderflow] {
            let (noise, scale) = (case.hard(kind, n, n), kind.scale::<T>());
            // Near the ends of the range, only a well-conditioned matrix has an inverse within it.
            let a =
                if scale == 1.0 { noise } else { noise.plus(2.0 * n as f64, &Dense::identity(n)) };
            let inverse = invert(case, &a.scaled(scale)).1.unwrap().scaled(scale);
            case.assert_close(
                &inverse.times(&a),
                &Dense::identity(n),
                n,
                inverse.largest() * a.largest(),
            );
        }
        let singular = case.hard(Kind::Singular, n, n);
        let (estimates, inverse) = invert(case, &singular);
        assert!(inverse.is_err() && estimates == [Err(Declined::ExtremeScale); 2]);
    }
}

fn condition_estimates_are_near_and_never_below_the_truth<T: HasKernels>(case: &mut Case<T>) {
    let assert_estimates = |estimate: f64, a: &Dense, inverse: &Dense| {
        let ratio = estimate * norm_of_columns(a) * norm_of_columns(inverse);
        assert!((0.99..4.0).contains(&ratio), "order {}: {ratio}", a.rows);
    };
    for n in sizes(14, &[33, 60]).into_iter().skip(1) {
        let a = case.inexact(n, n);
        let (estimates, inverse) = invert(case, &a);
        let inverse = inverse.unwrap();
        assert_estimates(estimates[0].unwrap(), &a, &inverse);
        assert_estimates(estimates[1].unwrap(), &a.transposed(), &inverse.transposed());

        let (definite, uplo) =
            (a.times(&a.transposed()).plus(0.5, &Dense::identity(n)), case.uplo());
        let stored = case.column_major(&definite);
        case.kernels.potrf(stored.matrix(), uplo).unwrap();
        let estimate = case
            .kernels
            .pocon(stored.matrix().triangle(uplo), T::from_f64(norm_of_columns(&definite)));
        assert_estimates(estimate.unwrap().into(), &definite, &invert(case, &definite).1.unwrap());
    }
}

fn packed_triangles_solve_many_sides<T: HasKernels>(case: &mut Case<T>) {
    for (n, columns) in [(1, 5), (9, 2), (9, 7), (50, 21)].repeat(4) {
        let (uplo, diagonal, transposed): (Uplo, _, _) =
            (case.uplo(), case.diagonal(), case.random.bool());
        let ((a, stored), b) = (case.triangular(n, uplo, diagonal), case.exact(n, columns));
        let (stored, x) = (case.triangle(&stored, uplo), case.column_major(&b));
        case.kernels.tpsm(stored.triangle(), transposed, diagonal, x.matrix());
        case.assert_close(&a.transposed_if(transposed).times(&x.read()), &b, n, x.read().largest());
    }
}
