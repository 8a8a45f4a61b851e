use crate::case::Case;
use crate::dense::Dense;
use crate::guarded_array::Layout;
use crate::hard::Kind;
use ferroblas_kernels::{Declined, Diagonal, Failure, HasKernels, Uplo, Vector};

properties!(
    products_are_exact,
    triangular_and_definite_bands_are_solved,
    general_bands_are_solved,
    singular_and_indefinite_bands_are_reported,
);

/// Orders, and diagonals on one side.
const SHAPES: [(usize, usize); 12] = [
    (1, 0),
    (1, 3),
    (2, 1),
    (7, 0),
    (7, 2),
    (5, 8),
    (33, 1),
    (33, 5),
    (45, 12),
    (50, 19),
    (75, 40),
    (300, 270),
];
const SOLVABLE: [Kind; 4] = [Kind::Plain, Kind::Graded, Kind::NearOverflow, Kind::NearUnderflow];
const CONTIGUOUS: Layout = Layout::Vector { stride: 1 };

fn sides(uplo: Uplo, k: usize) -> (usize, usize) {
    if uplo == Uplo::Upper { (0, k) } else { (k, 0) }
}

fn products_are_exact<T: HasKernels>(case: &mut Case<T>) {
    for (n, k) in SHAPES.repeat(4) {
        let (m, below, transposed) =
            (case.choose(&[n, n + 9, n.div_ceil(3)]), case.choose(&[0, 1, k]), case.random.bool());
        let (a, beta) = (case.exact(m, n).within(below, k), case.factor());
        let (stored, operand) = (case.band(&a, (below, k)), a.transposed_if(transposed));
        let (x, y) = (case.exact(operand.cols, 1), case.exact(operand.rows, 1));
        let (given, before) = (case.place(&x, CONTIGUOUS), case.before_beta(beta, &y));
        let result = case.place(&before, CONTIGUOUS);
        case.kernels.gbmv(
            T::from_f64(2.0),
            stored.band((m, n), (below, k)),
            transposed,
            given.vector(),
            T::from_f64(beta),
            result.vector(),
        );
        result.read().assert_equals(&y.scaled(beta).plus(2.0, &operand.times(&x)));

        let (uplo, diagonal, x) = (case.uplo(), case.diagonal(), case.exact(n, 1));
        let (below, above) = sides(uplo, k);
        let a = case.exact(n, n).within(below, above);
        let (stored, given, result) =
            (case.band(&a, (below, above)), case.place(&x, CONTIGUOUS), case.place(&x, CONTIGUOUS));
        let band = stored.band((n, n), (below, above));
        case.kernels.sbmv(-T::ONE, band, given.vector(), T::ONE, result.vector());
        result.read().assert_equals(&x.plus(-1.0, &a.mirrored(uplo).times(&x)));
        assert_eq!(case.kernels.tbmv(band, transposed, diagonal, given.vector()), Ok(()));
        let a = Dense::from_fn(n, n, |i, j| {
            if i == j && diagonal == Diagonal::Unit { 1.0 } else { a[(i, j)] }
        });
        given.read().assert_equals(&a.transposed_if(transposed).times(&x));
    }
}

/// With a diagonal that outweighs each row and column, and elements up to one.
fn dominant<T: HasKernels>(case: &mut Case<T>, kind: Kind, n: usize, k: usize) -> Dense {
    let (noise, weight) =
        (case.hard(kind, n, n).within(k, k), (4 * k.min(n) + 1).next_power_of_two() as f64);
    Dense::from_fn(n, n, |i, j| if i == j { 1.0 } else { noise[(i, j)] / weight })
}

fn triangular_and_definite_bands_are_solved<T: HasKernels>(case: &mut Case<T>) {
    for ((n, k), kind) in SHAPES.into_iter().flat_map(|shape| SOLVABLE.map(|kind| (shape, kind))) {
        let (uplo, transposed, columns) =
            (case.uplo(), case.random.bool(), case.choose(&[1, 2, 5, 66]));
        let (a, b, scale) =
            (dominant(case, kind, n, k).mirrored(uplo), case.exact(n, columns), kind.scale::<T>());
        let (stored, x) =
            (case.band(&a.scaled(scale), sides(uplo, k)), case.column_major(&b.scaled(scale)));
        let band = stored.band((n, n), sides(uplo, k));
        assert_eq!(case.kernels.tbtrs(band, transposed, Diagonal::Stored, x.matrix()), Ok(()));
        case.assert_close(
            &a.keep(uplo, 0.0).transposed_if(transposed).times(&x.read()),
            &b,
            k + 2,
            2.0,
        );

        let (before, x) = (stored.read(), case.column_major(&b));
        if scale != 1.0 {
            assert_eq!(case.kernels.pbtrf(band), Err(Declined::DoubtfulPivot));
            stored.read().assert_equals(&before);
            continue;
        }
        assert_eq!(case.kernels.pbtrf(band), Ok(()));
        case.kernels.pbtrs(band, x.matrix());
        case.assert_close(&a.times(&x.read()), &b, k + 2, 2.0);
        let estimate: f64 = case.kernels.pbcon(band, T::ONE).unwrap().into();
        assert!(
            (0.49..=3.01).contains(&estimate),
            "the inverse's norm is from 2/3 to 2, not 1/{estimate}"
        );
    }
}

fn general_bands_are_solved<T: HasKernels>(case: &mut Case<T>) {
    for ((n, k), kind) in SHAPES.into_iter().flat_map(|shape| SOLVABLE.map(|kind| (shape, kind))) {
        // Interchanging each pair of rows makes pivoting necessary.
        let (dominant, scale) = (dominant(case, kind, n, k.saturating_sub(1)), kind.scale::<T>());
        let a =
            Dense::from_fn(n, n, |i, j| dominant[(if k > 0 && i ^ 1 < n { i ^ 1 } else { i }, j)]);
        let (stored, mut pivots) = (case.band(&a.scaled(scale), (k, 2 * k)), vec![0; n]);
        let (band, pivots) = (stored.band((n, n), (k, 2 * k)), Vector::from_slice(&mut pivots));
        assert_eq!(case.kernels.gbtrf(band, pivots), Ok(()));
        for transposed in [false, true] {
            let columns = case.choose(&[1, 3, 19]);
            let b = case.exact(n, columns);
            let x = case.column_major(&b.scaled(scale));
            case.kernels.gbtrs(band, pivots, transposed, x.matrix());
            case.assert_close(&a.transposed_if(transposed).times(&x.read()), &b, k + 2, 2.0);
            let estimate =
                case.kernels.gbcon(band, pivots, transposed, T::from_f64(scale)).map(Into::into);
            assert!(
                estimate.map_or(scale != 1.0, |estimate: f64| (0.49..=3.01).contains(&estimate)),
                "{estimate:?}"
            );
        }
    }
}

fn singular_and_indefinite_bands_are_reported<T: HasKernels>(case: &mut Case<T>) {
    for (n, k) in [(3, 1), (20, 4), (60, 25)] {
        let mut a = dominant(case, Kind::Plain, n, k).mirrored(Uplo::Lower);
        (0..n).for_each(|i| (a[(i, n / 2)], a[(n / 2, i)]) = (0.0, 0.0));
        let (general, lower, b) =
            (case.band(&a, (k, 2 * k)), case.band(&a, (k, 0)), case.exact(n, 1));
        let (failure, x, before) =
            (Err(Failure { column: n / 2 }), case.column_major(&b), lower.read());
        assert_eq!(
            case.kernels
                .gbtrf(general.band((n, n), (k, 2 * k)), Vector::from_slice(&mut vec![0; n])),
            failure
        );
        assert_eq!(
            case.kernels.tbtrs(lower.band((n, n), (k, 0)), false, Diagonal::Stored, x.matrix()),
            failure
        );
        assert_eq!(case.kernels.pbtrf(lower.band((n, n), (k, 0))), Err(Declined::DoubtfulPivot));
        x.read().assert_equals(&b);
        lower.read().assert_equals(&before);
    }
}
