use crate::case::{Case, sizes};
use crate::dense::Dense;
use crate::guarded_array::{GuardedArray, Layout};
use crate::hard::{KINDS, Kind, unset};
use ferroblas_kernels::{Declined, HasKernels, SingularVectors, Spectrum, Uplo, View};

properties!(
    symmetric_eigenpairs_reproduce_hard_matrices,
    band_and_tridiagonal_eigenpairs_reproduce_their_matrices,
    packed_and_band_matrices_are_left_as_tridiagonal_ones,
    singular_vectors_reproduce_hard_matrices,
    small_singular_values_keep_their_digits,
    general_eigenpairs_have_small_residuals,
    a_permutation_has_the_roots_of_unity,
    what_is_not_finite_is_declined_untouched,
);

pub fn diagonal(values: &Dense, rows: usize, cols: usize) -> Dense {
    Dense::from_fn(rows, cols, |i, j| if i == j { values[(i, 0)] } else { 0.0 })
}

fn assert_eigenpairs<T: HasKernels>(case: &Case<T>, a: &Dense, values: &Dense, vectors: &Dense) {
    let n = a.rows;
    assert!((1..n).all(|i| values[(i - 1, 0)] <= values[(i, 0)]));
    case.assert_orthonormal(vectors);
    case.assert_close(
        &a.times(vectors),
        &vectors.times(&diagonal(values, n, n)),
        n,
        values.largest(),
    );
}

fn symmetric_eigenpairs_reproduce_hard_matrices<T: HasKernels>(case: &mut Case<T>) {
    for (n, kind) in sizes(10, &[17, 34, 70]).into_iter().flat_map(|n| KINDS.map(|kind| (n, kind)))
    {
        let (uplo, scale) = (case.uplo(), kind.scale::<T>());
        let a = case.hard(kind, n, n).mirrored(uplo);
        let stored = case.triangle(&a.scaled(scale), uplo);
        let [values, alone] = [(); 2].map(|()| case.vector(&unset(n, 1)));
        let vectors = case.column_major(&unset(n, n));
        assert_eq!(
            case.kernels.syev(stored.triangle(), values.vector(), vectors.matrix()),
            Ok(()),
            "{kind:?} {n}"
        );
        let values = values.read().map(|value| value / scale);
        assert_eigenpairs(case, &a, &values, &vectors.read());
        let stored = case.triangle(&a.scaled(scale), uplo);
        case.kernels
            .syev(stored.triangle(), alone.vector(), vectors.matrix().column_range(0..0))
            .unwrap();
        case.assert_close(&alone.read().map(|value| value / scale), &values, n, values.largest());
    }
}

fn band_and_tridiagonal_eigenpairs_reproduce_their_matrices<T: HasKernels>(case: &mut Case<T>) {
    for (n, k) in [(1, 0), (1, 2), (2, 1), (5, 0), (9, 1), (9, 3), (6, 9), (40, 1), (40, 7)] {
        for kind in [Kind::Plain, Kind::NearOverflow, Kind::NearUnderflow] {
            let (uplo, scale, noise) = (case.uplo(), kind.scale::<T>(), case.hard(kind, n, n));
            let mut a = Dense::from_fn(n, n, |i, j| if i == j { 1.0 } else { noise[(i, j)] })
                .mirrored(uplo)
                .within(k, k);
            let sides = if uplo == Uplo::Upper { (0, k) } else { (k, 0) };
            let (values, vectors) = (case.vector(&unset(n, 1)), case.column_major(&unset(n, n)));
            let stored = case.band(&a.scaled(scale), sides);
            assert_eq!(
                case.kernels.sbev(stored.band((n, n), sides), values.vector(), vectors.matrix()),
                Ok(())
            );
            assert_eigenpairs(case, &a, &values.read().map(|value| value / scale), &vectors.read());

            a[(n / 2, n / 2)] = 1e6;
            let graded = case.band(&a, sides);
            assert_eq!(
                case.kernels
                    .sbev(graded.band((n, n), sides), values.vector(), vectors.matrix())
                    .is_err(),
                n > 1
            );
        }
    }
}

/// A symmetric matrix's eigenvalues are fixed by the traces of its powers, up to its order.
fn packed_and_band_matrices_are_left_as_tridiagonal_ones<T: HasKernels>(case: &mut Case<T>) {
    for (n, k, wanted) in
        [(1, 1, 1), (3, 2, 0), (3, 2, 3), (6, 0, 6), (6, 1, 0), (6, 3, 6)].repeat(6)
    {
        let (uplo, kind) = (case.uplo(), case.choose(&[Kind::Plain, Kind::NearOverflow]));
        let (noise, scale) = (case.hard(kind, n, n), kind.scale::<T>());
        let a = noise.plus(2.0, &Dense::identity(n)).mirrored(uplo).within(k, k);
        let (values, vectors) = (case.vector(&unset(n, 1)), case.column_major(&unset(n, wanted)));
        let sides = if uplo == Uplo::Upper { (0, k) } else { (k, 0) };
        let packed = case.place(&a.scaled(scale), Layout::Triangle { uplo, padding: None });
        let band = case.band(&a.scaled(scale), sides);
        case.kernels.syev(packed.triangle(), values.vector(), vectors.matrix()).unwrap();
        case.kernels.sbev(band.band((n, n), sides), values.vector(), vectors.matrix()).unwrap();
        let diagonals = band.read();
        let unbanded = Dense::from_fn(n, n, |i, j| match (i + sides.1).checked_sub(j) {
            Some(row) if row <= k => diagonals[(row, j)],
            _ => 0.0,
        });
        for left in [packed.read(), unbanded] {
            let t = left.mirrored(uplo).within(1, 1).map(|value| value / scale);
            let traces = |a: &Dense| {
                let mut power = Dense::identity(n);
                Dense::from_fn(n, 1, |_, _| {
                    power = power.times(a).scaled(0.2);
                    (0..n).map(|i| power[(i, i)]).sum()
                })
            };
            case.assert_close(&traces(&t), &traces(&a), n, n as f64);
        }
    }
}

/// The values, and that many left and right vectors.
pub fn svd<T: HasKernels>(
    case: &mut Case<T>,
    a: &Dense,
    (lefts, rights): (usize, usize),
) -> Result<[Dense; 3], Declined> {
    let (stored, values) = (case.column_major(a), case.vector(&unset(a.rows.min(a.cols), 1)));
    let (left, right) =
        (case.column_major(&unset(a.rows, lefts)), case.column_major(&unset(rights, a.cols)));
    let vectors = SingularVectors { left: left.matrix(), right: right.matrix().transposed() };
    case.kernels.gesvd(stored.matrix(), values.vector(), vectors)?;
    Ok([values.read(), left.read(), right.read().transposed()])
}

fn singular_vectors_reproduce_hard_matrices<T: HasKernels>(case: &mut Case<T>) {
    let shapes = [
        (1, 1),
        (2, 1),
        (2, 2),
        (3, 2),
        (3, 3),
        (5, 4),
        (9, 2),
        (8, 8),
        (19, 17),
        (37, 11),
        (52, 50),
    ];
    for ((m, n), kind) in shapes
        .into_iter()
        .flat_map(|(m, n)| [(m, n), (n, m)])
        .flat_map(|shape| KINDS.map(|kind| (shape, kind)))
    {
        let (a, scale, k) = (case.hard(kind, m, n), kind.scale::<T>(), m.min(n));
        let counts = case.choose(&[(k, k), (m, n)]);
        let [values, left, right] = svd(case, &a.scaled(scale), counts).unwrap();
        let values = values.map(|value| value / scale);
        assert!(values[(k - 1, 0)] >= 0.0 && (1..k).all(|i| values[(i - 1, 0)] >= values[(i, 0)]));
        case.assert_orthonormal(&left);
        case.assert_orthonormal(&right);
        let product = left.times(&diagonal(&values, counts.0, counts.1)).times(&right.transposed());
        // The iteration neglects what is a hundred roundings of its neighbours, as LAPACK's does.
        case.assert_close(&product, &a, m.max(n) + 16, values.largest());
        let [alone, ..] = svd(case, &a.scaled(scale), (0, 0)).unwrap();
        case.assert_close(
            &alone.map(|value| value / scale),
            &values,
            m.max(n) + 16,
            values.largest(),
        );
    }
}

/// The product of a bidiagonal matrix's singular values is that of its diagonal.
fn small_singular_values_keep_their_digits<T: HasKernels>(case: &mut Case<T>) {
    for n in [2, 3, 6, 12].repeat(5) {
        let exponents: Vec<i32> = (0..2 * n).map(|_| case.random.i32(-3..=3) * 2).collect();
        let a = Dense::from_fn(n, n, |i, j| {
            if j == i || j == i + 1 { 1.5 * 2_f64.powi(exponents[i + j]) } else { 0.0 }
        });
        let [values, ..] = svd(case, &a, (n, n)).unwrap();
        let ratio: f64 = (0..n).map(|i| values[(i, 0)] / a[(i, i)]).product();
        assert!(
            (ratio - 1.0).abs() <= 100.0 * n as f64 * T::EPSILON.into(),
            "{exponents:?}: {ratio}"
        );
    }
}

/// The real parts, the imaginary parts, and the left and right vectors.
pub fn geev<T: HasKernels>(
    case: &mut Case<T>,
    a: &Dense,
    wanted: usize,
) -> (Result<(), Declined>, [Dense; 4]) {
    let (stored, n) = (case.column_major(a), a.rows);
    let [real, imaginary] = [(); 2].map(|()| case.vector(&unset(n, 1)));
    let [left, right] = [(); 2].map(|()| case.column_major(&unset(n, wanted)));
    let spectrum = Spectrum {
        real: real.vector(),
        imaginary: imaginary.vector(),
        left: left.matrix(),
        right: right.matrix(),
    };
    (
        case.kernels.geev(stored.matrix(), spectrum),
        [&real, &imaginary, &left, &right].map(GuardedArray::read),
    )
}

/// With a pair's real and imaginary parts as two columns, its values are a block of two.
pub fn block_diagonal(real: &Dense, imaginary: &Dense) -> Dense {
    Dense::from_fn(real.rows, real.rows, |i, j| match imaginary[(i, 0)] {
        _ if i == j => real[(i, 0)],
        part if (part > 0.0 && j == i + 1) || (part < 0.0 && j + 1 == i) => part,
        _ => 0.0,
    })
}

/// Of each eigenvector, real or complex.
pub fn squared_norms(vectors: &Dense, imaginary: &Dense) -> Dense {
    let squares = vectors.transposed().times(vectors);
    Dense::from_fn(vectors.cols, 1, |j, _| match imaginary[(j, 0)] {
        0.0 => squares[(j, j)],
        part if part > 0.0 => squares[(j, j)] + squares[(j + 1, j + 1)],
        _ => squares[(j, j)] + squares[(j - 1, j - 1)],
    })
}

fn general_eigenpairs_have_small_residuals<T: HasKernels>(case: &mut Case<T>) {
    for (n, kind) in
        sizes(9, &[17, 45]).into_iter().skip(1).flat_map(|n| KINDS.map(|kind| (n, kind)))
    {
        let (a, scale) = (case.hard(kind, n, n), kind.scale::<T>());
        let (outcome, [real, imaginary, left, right]) = geev(case, &a.scaled(scale), n);
        if kind == Kind::NearOverflow {
            assert!(outcome.is_err() && right[(0, 0)].is_nan() && real[(0, 0)].is_nan());
            continue;
        }
        assert_eq!(outcome, Ok(()), "{kind:?} {n}");
        let values = block_diagonal(&real, &imaginary).map(|value| value / scale);
        let norm = a.largest() * (n as f64).sqrt();
        case.assert_close(&a.times(&right), &right.times(&values), 4 * n, norm);
        case.assert_close(
            &a.transposed().times(&left),
            &left.times(&values.transposed()),
            4 * n,
            norm,
        );
        for vectors in [&left, &right] {
            let ones = Dense::column(&vec![1.0; n]);
            case.assert_close(&squared_norms(vectors, &imaginary), &ones, n, 1.0);
        }
        let (_, [alone, ..]) = geev(case, &a.scaled(scale), 0);
        alone.assert_equals(&real);
    }
}

/// The usual shifts make no progress on it.
fn a_permutation_has_the_roots_of_unity<T: HasKernels>(case: &mut Case<T>) {
    for n in [2, 3, 4, 7, 12] {
        let (outcome, [real, imaginary, ..]) =
            geev(case, &Dense::from_fn(n, n, |i, j| f64::from(i == (j + 1) % n)), 0);
        assert_eq!(outcome, Ok(()));
        let turns =
            |i: usize| imaginary[(i, 0)].atan2(real[(i, 0)]) / std::f64::consts::TAU * n as f64;
        let mut steps: Vec<_> =
            (0..n).map(|i| (turns(i).round() as i64).rem_euclid(n as i64)).collect();
        steps.sort_unstable();
        assert_eq!(steps, Vec::from_iter(0..n as i64));
        case.assert_close(
            &Dense::from_fn(n, 1, |i, _| real[(i, 0)].hypot(imaginary[(i, 0)])),
            &Dense::column(&vec![1.0; n]),
            n,
            2.0,
        );
    }
}

fn what_is_not_finite_is_declined_untouched<T: HasKernels>(case: &mut Case<T>) {
    for (n, poison) in [(1, f64::NAN), (4, f64::INFINITY), (21, f64::NAN), (21, f64::NEG_INFINITY)]
    {
        let mut a = case.exact(n, n);
        a[(n - 1, n / 2)] = poison;
        let (stored, values) = (case.column_major(&a), case.vector(&Dense::column(&vec![7.0; n])));
        let (matrix, none) = (stored.matrix(), stored.matrix().column_range(0..0));
        assert_eq!(
            case.kernels.syev(matrix.triangle(Uplo::Lower), values.vector(), matrix),
            Err(Declined::NotFinite)
        );
        assert_eq!(
            case.kernels.gesvd(
                matrix,
                values.vector(),
                SingularVectors { left: none, right: none }
            ),
            Err(Declined::NotFinite)
        );
        assert_eq!(geev(case, &a, n).0, Err(Declined::NotFinite));
        stored.read().assert_equals(&a);
        values.read().assert_equals(&Dense::column(&vec![7.0; n]));
    }
}
