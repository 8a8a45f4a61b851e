use crate::case::{Case, sizes};
use crate::dense::Dense;
use crate::guarded_array::{GuardedArray, Layout};
use ferroblas_kernels::{Failure, HasKernels, Uplo};

properties!(
    factors_solves_and_inverses_have_small_residuals,
    ill_conditioned_matrices_are_factored_stably,
    a_failure_names_its_column_and_keeps_the_leading_factor,
    exactly_singular_matrices_fail,
    extreme_scales_are_factored,
    a_zero_in_the_factor_refuses_inversion,
);

/// Full storage, then packed.
const STORAGES: [Option<usize>; 2] = [Some(3), None];

fn each_layout() -> impl Iterator<Item = (Uplo, Option<usize>)> {
    [Uplo::Upper, Uplo::Lower].into_iter().flat_map(|uplo| STORAGES.map(|padding| (uplo, padding)))
}

/// A Gram matrix of rank `rank`, plus `ridge` on the diagonal, as in ALS.
fn gram<T: HasKernels>(case: &mut Case<T>, n: usize, rank: usize, ridge: f64) -> Dense {
    let x = case.inexact(n, rank);
    x.times(&x.transposed()).plus(ridge, &Dense::identity(n)).map(|value| T::from_f64(value).into())
}

fn factor<T: HasKernels>(
    case: &mut Case<T>,
    a: &Dense,
    uplo: Uplo,
    padding: Option<usize>,
) -> (GuardedArray<T>, Result<(), Failure>) {
    let stored = case.place(a, Layout::Triangle { uplo, padding });
    let outcome = match padding {
        Some(_) => case.kernels.potrf(stored.matrix(), uplo),
        None => case.kernels.pptrf(stored.triangle()),
    };
    (stored, outcome)
}

/// Checks the leading block of this order.
#[track_caller]
fn assert_is_factor<T: HasKernels>(
    case: &Case<T>,
    stored: &GuardedArray<T>,
    uplo: Uplo,
    a: &Dense,
    order: usize,
) {
    let (lower, a) = (
        stored.read().transposed_if(uplo == Uplo::Upper).block(0..order, 0..order),
        a.block(0..order, 0..order),
    );
    assert!((0..order).all(|j| lower[(j, j)] > 0.0));
    case.assert_close(&lower.times(&lower.transposed()), &a, order.isqrt(), a.largest());
}

fn factors_solves_and_inverses_have_small_residuals<T: HasKernels>(case: &mut Case<T>) {
    for n in sizes(50, &[64, 87, 88, 89, 131, 200, 451]) {
        let (a, columns) = (gram(case, n, 9, 4.0), case.choose(&[1, 1, 2, 6]));
        let b = case.inexact(n, columns);
        for (uplo, padding) in each_layout() {
            let (stored, outcome) = factor(case, &a, uplo, padding);
            assert_eq!(outcome, Ok(()));
            assert_is_factor(case, &stored, uplo, &a, n);

            let x = case.column_major(&b);
            let inverted = if padding.is_some() {
                case.kernels.potrs(stored.matrix(), uplo, x.matrix());
                case.kernels.potri(stored.matrix(), uplo)
            } else {
                case.kernels.pptrs(stored.triangle(), x.matrix());
                case.kernels.pptri(stored.triangle())
            };
            assert_eq!(inverted, Ok(()));
            case.assert_close(&a.times(&x.read()), &b, n, a.largest() * x.read().largest());
            let inverse = stored.read().mirrored(uplo);
            case.assert_close(
                &a.times(&inverse),
                &Dense::identity(n),
                n,
                a.largest() * inverse.largest(),
            );
        }
    }
}

fn ill_conditioned_matrices_are_factored_stably<T: HasKernels>(case: &mut Case<T>) {
    for (n, rank) in [(4, 1), (10, 2), (10, 5), (33, 13), (70, 1)].repeat(4) {
        let ridge = case.choose(&[300.0, 1e4]) * rank as f64 * T::EPSILON.into();
        let (a, uplo) = (gram(case, n, rank, ridge), case.uplo());
        let (stored, outcome) = factor(case, &a, uplo, None);
        assert_eq!(outcome, Ok(()));
        assert_is_factor(case, &stored, uplo, &a, n);
    }
}

fn a_failure_names_its_column_and_keeps_the_leading_factor<T: HasKernels>(case: &mut Case<T>) {
    for (n, column) in [(1, 0), (3, 2), (10, 0), (10, 5), (10, 9), (40, 33), (100, 64), (450, 300)]
    {
        let mut a = gram(case, n, 5, 2.0);
        for (uplo, padding) in each_layout() {
            a[(column, column)] = case.choose(&[0.0, -1.0]);
            let (stored, outcome) = factor(case, &a, uplo, padding);
            assert_eq!(outcome, Err(Failure { column }));
            assert_is_factor(case, &stored, uplo, &a, column);
        }
    }
}

fn exactly_singular_matrices_fail<T: HasKernels>(case: &mut Case<T>) {
    for first in 1..60 {
        let x = Dense::column(&[f64::from(first), f64::from(case.random.u8(1..60)), 5.0]);
        for (uplo, padding) in each_layout() {
            assert_eq!(
                factor(case, &x.times(&x.transposed()), uplo, padding).1,
                Err(Failure { column: 1 })
            );
        }
    }
}

fn extreme_scales_are_factored<T: HasKernels>(case: &mut Case<T>) {
    for scale in [T::TINY.into() / 1024.0, T::HUGE.into() * 1024.0] {
        let (a, uplo) = (gram(case, 13, 5, 2.0).scaled(scale), case.uplo());
        let (stored, outcome) = factor(case, &a, uplo, None);
        assert_eq!(outcome, Ok(()));
        assert_is_factor(case, &stored, uplo, &a, 13);
    }
}

fn a_zero_in_the_factor_refuses_inversion<T: HasKernels>(case: &mut Case<T>) {
    let (mut values, uplo) = (Dense::identity(6).scaled(2.0), case.uplo());
    values[(4, 4)] = 0.0;
    let stored = case.place(&values, Layout::Triangle { uplo, padding: None });
    assert_eq!(case.kernels.pptri(stored.triangle()), Err(Failure { column: 4 }));
    stored.read().assert_equals(&values);
}
