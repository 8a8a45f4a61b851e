use crate::case::{Case, sizes};
use crate::dense::Dense;
use crate::guarded_array::GuardedArray;
use ferroblas_kernels::{Failure, HasKernels, Uplo, Vector};

properties!(
    factors_of_any_shape_reproduce_the_matrix,
    a_zero_pivot_is_reported_and_the_factors_completed,
    equal_rows_cancel_exactly,
    pivots_with_no_finite_reciprocal_are_divided_by,
    solves_and_inverses_have_small_residuals,
    triangular_inverses_have_small_residuals,
);

/// Factors `a`, and checks the factors and that each pivot was the largest in its column.
fn factor<T: HasKernels>(
    case: &mut Case<T>,
    a: &Dense,
) -> (GuardedArray<T>, Vec<i32>, Result<(), Failure>) {
    let (stored, steps) = (case.column_major(a), a.rows.min(a.cols));
    let mut pivots = vec![0; steps];
    let outcome = case.kernels.getrf(stored.matrix(), Vector::from_slice(&mut pivots));

    let mut rows: Vec<usize> = (0..a.rows).collect();
    pivots.iter().enumerate().for_each(|(i, &pivot)| rows.swap(i, pivot as usize - 1));
    let factors = stored.read();
    let lower =
        Dense::from_fn(
            a.rows,
            steps,
            |i, j| if i > j { factors[(i, j)] } else { f64::from(i == j) },
        );
    let upper = factors.block(0..steps, 0..a.cols).keep(Uplo::Upper, 0.0);
    assert!(lower.largest() <= 1.0);
    let permuted = Dense::from_fn(a.rows, a.cols, |i, j| a[(rows[i], j)]);
    case.assert_close(&lower.times(&upper), &permuted, steps, upper.largest());
    (stored, pivots, outcome)
}

fn factors_of_any_shape_reproduce_the_matrix<T: HasKernels>(case: &mut Case<T>) {
    for m in sizes(40, &[77, 150]) {
        for n in [0, 1, m, case.random.usize(2..20), case.random.usize(20..90)] {
            let a = case.inexact(m, n);
            assert_eq!(factor(case, &a).2, Ok(()));
        }
    }
}

fn a_zero_pivot_is_reported_and_the_factors_completed<T: HasKernels>(case: &mut Case<T>) {
    for (n, column) in [(1, 0), (4, 2), (20, 0), (50, 37)] {
        let values = case.inexact(n, n);
        let a =
            Dense::from_fn(
                n,
                n,
                |i, j| if j == column || j == column + 9 { 0.0 } else { values[(i, j)] },
            );
        assert_eq!(factor(case, &a).2, Err(Failure { column }));
    }
}

fn equal_rows_cancel_exactly<T: HasKernels>(case: &mut Case<T>) {
    for n in [17, 33, 70, 150, 260] {
        // A large first element makes one of the two the first pivot, so that they meet early.
        let (values, rows) = (case.inexact(n, n), [case.random.usize(..n / 2), n - 1]);
        let a = Dense::from_fn(n, n, |i, j| match rows.contains(&i) {
            true if j == 0 => 49.0,
            true => values[(rows[0], j)],
            false => values[(i, j)],
        });
        assert_eq!(factor(case, &a).2, Err(Failure { column: n - 1 }));
    }
}

fn pivots_with_no_finite_reciprocal_are_divided_by<T: HasKernels>(case: &mut Case<T>) {
    let subnormal = T::TINY.into() * T::EPSILON.into() / 1024.0;
    for n in [3, 20] {
        let a = Dense::from_fn(n, n, |i, j| if i == j { 2.0 } else { f64::from(j == 0) })
            .scaled(subnormal);
        let ((stored, mut pivots, outcome), expected) = (factor(case, &a), case.exact(n, 7));
        assert_eq!(outcome, Ok(()));
        let x = case.column_major(&a.times(&expected));
        case.kernels.getrs(stored.matrix(), Vector::from_slice(&mut pivots), false, x.matrix());
        x.read().assert_equals(&expected);
    }
}

fn solves_and_inverses_have_small_residuals<T: HasKernels>(case: &mut Case<T>) {
    for n in sizes(36, &[67, 210]) {
        let (a, columns) = (case.inexact(n, n), case.choose(&[1, 3, 9]));
        let ((stored, mut pivots, _), b) = (factor(case, &a), case.inexact(n, columns));
        let pivots = Vector::from_slice(&mut pivots);
        for transposed in [false, true] {
            let x = case.column_major(&b);
            case.kernels.getrs(stored.matrix(), pivots, transposed, x.matrix());
            case.assert_close(
                &a.transposed_if(transposed).times(&x.read()),
                &b,
                n,
                x.read().largest(),
            );
        }
        assert_eq!(case.kernels.getri(stored.matrix(), pivots), Ok(Ok(())));
        case.assert_close(
            &stored.read().times(&a),
            &Dense::identity(n),
            n,
            stored.read().largest(),
        );
    }
}

fn triangular_inverses_have_small_residuals<T: HasKernels>(case: &mut Case<T>) {
    for n in sizes(20, &[33, 70]).repeat(3) {
        let (uplo, diagonal) = (case.uplo(), case.diagonal());
        let (a, stored) = case.triangular(n, uplo, diagonal);
        let result = case.matrix(&stored);
        assert_eq!(case.kernels.trtri(result.matrix(), uplo, diagonal), Ok(()));
        let found = result.read();
        let inverse =
            Dense::from_fn(
                n,
                n,
                |i, j| if stored[(i, j)].is_nan() { a[(i, j)] } else { found[(i, j)] },
            );
        case.assert_close(&a.times(&inverse), &Dense::identity(n), n, 1.0);
    }
}
