//! Eigenproblems and SVDs are judged by their residuals and their orthogonality, which need no oracle.

use crate::dense::Dense;
use crate::stage::Stage;
use ferroblas_drivers::{
    Call, Diagonal, Eigenproblem, Failure, GeneralEigenproblem, LeastSquares, Pencil, Real, Report,
    Side, Svd, Symmetric, Uplo, View, Wanted,
};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

crate::properties!(
    symmetric,
    selections,
    tridiagonal,
    pencils,
    graded_values_are_kept,
    singular_values,
    symmetric_singular_values,
    least_squares,
    general
);

/// A place for a count that outlives any call.
fn counter() -> &'static AtomicUsize {
    Box::leak(Box::default())
}

/// Random, or with repeated, zero or clustered values, or on uneven or extreme scales.
fn awkward<T: Real>(stage: &mut Stage<T>, m: usize, n: usize) -> Dense {
    let (plain, rank) = (stage.matrix(m, n), stage.random.usize(1..4));
    let scales = Vec::from_iter((0..m.max(n)).map(|_| 0.5_f64.powi(stage.random.i32(0..12))));
    let kind = stage.random.usize(0..12);
    println!("kind {kind}, {m} by {n}");
    let a = match kind {
        0 => plain.map(|_, _, _| 0.0),
        1 => plain.map(|_, _, _| 1.0),
        2 => plain.map(|i, j, x| f64::from(i == j) + x * 8.0 * T::EPSILON.into()),
        3 => plain.map(|i, j, _| plain.get(i % rank.min(m), j % rank.min(n))),
        4 => plain.map(|i, j, x| x * scales[i] * scales[j]),
        5 => plain.map(|i, j, _| {
            if i == j { (i as f64 - (n / 2) as f64).abs() } else { f64::from(i.abs_diff(j) == 1) }
        }),
        6 => plain.map(|i, j, _| f64::from(i == (j + 1) % m)),
        7 => plain.map(|i, j, x| if i <= j || x > 0.9 { (2.0 * x).round() } else { 0.0 }),
        8 => plain.map(|_, _, x| x * if rank == 1 { T::HUGE.into() } else { T::TINY.into() }),
        _ => plain,
    };
    a.map(|_, _, x| T::from_f64(x).into())
}

fn diagonal(values: &[f64]) -> Dense {
    Dense::of(values.len(), values.len(), |i, j| if i == j { values[i] } else { 0.0 })
}

fn unset(rows: usize, cols: usize) -> Dense {
    Dense::of(rows, cols, |_, _| f64::NAN)
}

/// Both are measured against the size of `a`, and neither may hold NaN.
#[track_caller]
fn assert_alike<T: Real>(stage: &Stage<T>, a: &Dense, [found, expected]: [Dense; 2]) {
    let size = a.elements.iter().fold(0.0, |sum: f64, &x| sum.hypot(x)).max(f64::MIN_POSITIVE);
    assert!(found.elements.iter().all(|x| x.is_finite()));
    stage.assert_near(
        &found.map(|_, _, x| 8.0 * x / size).plus(1.0, -8.0, &expected.map(|_, _, x| x / size)),
        &found.map(|_, _, _| 0.0),
    );
}

#[track_caller]
fn assert_orthonormal<T: Real>(stage: &Stage<T>, z: &Dense) {
    stage.assert_near(&z.transposed().times(z), &Dense::identity(z.cols, z.cols));
}

#[track_caller]
fn assert_eigenpairs<T: Real>(stage: &Stage<T>, a: &Dense, values: &[f64], z: &Dense) {
    assert!(values.is_sorted());
    assert_orthonormal(stage, z);
    assert_alike(stage, a, [a.times(z), z.times(&diagonal(values))]);
}

/// The values and the vectors, which take the matrix's place if `columns` is none.
fn solve<T: Real>(
    stage: &mut Stage<T>,
    a: &Dense,
    wanted: Wanted,
    columns: Option<usize>,
) -> (Vec<f64>, Dense) {
    let (n, uplo, found) = (a.rows, stage.uplo(), counter());
    stage.packed = Some(uplo).filter(|_| columns.is_some() && stage.random.bool());
    let [a, values, z] = stage.run(
        [&a.only(uplo), &unset(n, 1), &unset(n, columns.unwrap_or(0))],
        |[a, values, z], _| {
            let matrix =
                Symmetric::Dense { lower: a.transposed_if(uplo == Uplo::Upper), pencil: None };
            let (overwrites, vectors) = (columns.is_none(), if columns.is_none() { a } else { z });
            Call::Eigenproblem(
                Eigenproblem { matrix, wanted, values, vectors, overwrites, report: Report::None },
                found,
            )
        },
    );
    let other_half = a.map(|i, j, x| if crate::dense::is_in(uplo, i, j) { f64::NAN } else { x });
    assert!(
        columns.is_none() || other_half.elements.iter().all(|x| x.is_nan()),
        "the other half was written"
    );
    let (count, z) = (found.load(Relaxed), if columns.is_none() { a } else { z });
    (values.elements[..count].to_vec(), z.corner(n, count.min(z.cols)))
}

fn symmetric<T: Real>(stage: &mut Stage<T>) {
    let n = stage.size();
    let a = awkward(stage, n, n).symmetric(Uplo::Lower);
    for columns in [None, Some(n)] {
        let (values, z) = solve(stage, &a, Wanted::All, columns);
        assert_eq!(values.len(), n);
        assert_eigenpairs(stage, &a, &values, &z);
        let alone = solve(stage, &a, Wanted::All, Some(0)).0;
        assert_alike(stage, &a, [diagonal(&alone), diagonal(&values)]);
    }
    // With no room beyond O(n), the QR iteration serves.
    stage.has_bulk = false;
    let (values, z) = solve(stage, &a, Wanted::All, None);
    assert_eigenpairs(stage, &a, &values, &z);
}

fn selections<T: Real>(stage: &mut Stage<T>) {
    let n = stage.size();
    let (a, first) = (awkward(stage, n, n).symmetric(Uplo::Lower), stage.random.usize(0..n));
    let (all, end) = (solve(stage, &a, Wanted::All, Some(0)).0, stage.random.usize(first + 1..=n));
    stage.has_bulk = stage.random.bool();
    let (values, z) = solve(stage, &a, Wanted::Indices(first, end), Some(end - first));
    assert_eigenpairs(stage, &a, &values, &z);
    assert_alike(stage, &a, [diagonal(&values), diagonal(&all[first..end])]);
    let a = stage.matrix(n, n).symmetric(Uplo::Lower);
    let all = solve(stage, &a, Wanted::All, Some(0)).0;
    let (values, z) = solve(stage, &a, Wanted::Between(-1.0, 0.25), Some(n));
    assert_eq!(values.len(), all.iter().filter(|&&x| -1.0 < x && x <= 0.25).count());
    assert_eigenpairs(stage, &a, &values, &z);
}

fn tridiagonal<T: Real>(stage: &mut Stage<T>) {
    let n = stage.size();
    let a = awkward(stage, n, n)
        .symmetric(Uplo::Lower)
        .map(|i, j, x| if i.abs_diff(j) <= 1 { x } else { 0.0 });
    let (d, e) = (Dense::of(n, 1, |i, _| a.get(i, i)), Dense::of(n - 1, 1, |i, _| a.get(i + 1, i)));
    stage.pivots = vec![0; 2 * n];
    let [d, _, z] = stage.run([&d, &e, &unset(n, n)], |[d, e, vectors], supports| {
        let (matrix, report) = (Symmetric::Tridiagonal { d, e }, Report::Supports(supports));
        Call::Eigenproblem(
            Eigenproblem {
                matrix,
                wanted: Wanted::All,
                values: d,
                vectors,
                overwrites: false,
                report,
            },
            counter(),
        )
    });
    assert_eigenpairs(stage, &a, &d.elements, &z);
    for (j, ends) in stage.pivots.chunks(2).enumerate() {
        assert!(
            (0..n).all(|i| z.get(i, j) == 0.0 || (ends[0]..=ends[1]).contains(&(i as i32 + 1)))
        );
    }
}

fn pencils<T: Real>(stage: &mut Stage<T>) {
    let (n, uplo, kind) = (
        stage.size(),
        stage.uplo(),
        *stage.random.choice(&[Pencil::AOverB, Pencil::AB, Pencil::BA]).unwrap(),
    );
    let (a, b) = (stage.matrix(n, n).symmetric(uplo), stage.dominant(n).symmetric(uplo));
    let mut run = |b: &Dense| {
        stage.run([&a.only(uplo), &b.only(uplo), &unset(n, 1)], |[a, b, values], _| {
            let [lower, b] = [a, b].map(|both| both.transposed_if(uplo == Uplo::Upper));
            let matrix = Symmetric::Dense { lower, pencil: Some((kind, b)) };
            Call::Eigenproblem(
                Eigenproblem {
                    matrix,
                    wanted: Wanted::All,
                    values,
                    vectors: a,
                    overwrites: true,
                    report: Report::None,
                },
                counter(),
            )
        })
    };
    let [z, factor, values] = run(&b);
    run(&b.map(|i, j, x| if (i, j) == (n / 2, n / 2) { -1.0 } else { x }));
    assert_eq!(stage.outcome, Err(Failure { column: n + n / 2 }));
    let (lower, scaled) = (
        factor.triangle(uplo, Diagonal::Stored).transposed_if(uplo == Uplo::Upper),
        z.times(&diagonal(&values.elements)),
    );
    stage.assert_near(&lower.times(&lower.transposed()), &b);
    assert_alike(
        stage,
        &a,
        match kind {
            Pencil::AOverB => [a.times(&z), b.times(&scaled)],
            Pencil::AB => [a.times(&b).times(&z), scaled],
            Pencil::BA => [b.times(&a).times(&z), scaled],
        },
    );
}

/// The determinant is known from the ungraded matrix, and is right only if every value is, relatively.
fn graded_values_are_kept<T: Real>(stage: &mut Stage<T>) {
    let (n, bits) = (stage.size().max(2), if size_of::<T>() == 8 { 40 } else { 16 });
    let even = stage.dominant(n).symmetric(Uplo::Lower);
    let log_determinant = |values: &[f64]| values.iter().map(|x| x.log2()).sum::<f64>();
    let exponent = |i: usize| -((i * bits / n) as i32);
    let expected = log_determinant(&solve(stage, &even, Wanted::All, Some(0)).0)
        + (0..n).map(|i| 2.0 * f64::from(exponent(i))).sum::<f64>();
    let a = even.map(|i, j, x| x * 2.0_f64.powi(exponent(i) + exponent(j)));
    stage.packed = None;
    let [z, values] = stage.run([&a, &unset(n, 1)], |[a, values], _| {
        let matrix = Symmetric::Dense { lower: a, pencil: None };
        Call::Eigenproblem(
            Eigenproblem {
                matrix,
                wanted: Wanted::All,
                values,
                vectors: a,
                overwrites: true,
                report: Report::None,
            },
            counter(),
        )
    });
    let tolerance = n as f64 * (500.0 * T::EPSILON.into()).max(2e-12);
    assert!((log_determinant(&values.elements) - expected).abs() < tolerance);
    let quotients = z.transposed().times(&a).times(&z);
    assert!((0..n).all(|j| (quotients.get(j, j) / values.elements[j] - 1.0).abs() < tolerance));
    let values =
        decompose(stage, &even.map(|_, j, x| x * 2.0_f64.powi(2 * exponent(j))), [n, n], None).1;
    assert!((log_determinant(&values) - expected).abs() < tolerance);
}

fn decompose<T: Real>(
    stage: &mut Stage<T>,
    a: &Dense,
    [lefts, rights]: [usize; 2],
    overwrites: Option<Side>,
) -> ([Dense; 2], Vec<f64>) {
    let (m, n, count) = (a.rows, a.cols, a.rows.min(a.cols));
    let [a, values, u, vt] = stage.run(
        [a, &unset(count, 1), &unset(m, lefts), &unset(rights, n)],
        |[a, values, u, vt], _| {
            let vectors = match overwrites {
                Some(Side::Left) => [a.column_range(0..count), vt.transposed()],
                Some(Side::Right) => [u, a.row_range(0..count).transposed()],
                None => [u, vt.transposed()],
            };
            Call::Svd(
                Svd { a, values, vectors, overwrites, qr_first_from: [11, 6], least_squares: None },
                counter(),
            )
        },
    );
    let sides = match overwrites {
        Some(Side::Left) => [a.corner(m, count), vt.transposed()],
        Some(Side::Right) => [u, a.corner(count, n).transposed()],
        None => [u, vt.transposed()],
    };
    (sides, values.elements)
}

fn assert_decomposes<T: Real>(stage: &mut Stage<T>, a: &Dense) -> Dense {
    let (m, n, count) = (a.rows, a.cols, a.rows.min(a.cols));
    let overwrites =
        *stage.random.choice(&[None, None, Some(Side::Left), Some(Side::Right)]).unwrap();
    let columns = [m, n].map(|all| if stage.random.bool() { all } else { count });
    let ([u, v], values) = decompose(stage, a, columns, overwrites);
    assert!(values.is_sorted_by(|x, y| x >= y) && values[count - 1] >= 0.0);
    [&u, &v].into_iter().for_each(|side| assert_orthonormal(stage, side));
    assert_alike(
        stage,
        a,
        [
            u.corner(m, count).times(&diagonal(&values)).times(&v.corner(n, count).transposed()),
            a.clone(),
        ],
    );
    let alone = decompose(stage, a, [0, 0], None).1;
    assert_alike(stage, a, [diagonal(&alone), diagonal(&values)]);
    let [_, right] = decompose(stage, a, [0, count], None).0;
    let lengths = a.times(&right);
    let lengths = Vec::from_iter(
        (0..count).map(|j| (0..m).fold(0.0, |sum: f64, i| sum.hypot(lengths.get(i, j)))),
    );
    assert_alike(stage, a, [diagonal(&lengths), diagonal(&values)]);
    u
}

fn singular_values<T: Real>(stage: &mut Stage<T>) {
    let (m, n) = (stage.size(), stage.size());
    let a = awkward(stage, m, n);
    assert_decomposes(stage, &a);
}

fn symmetric_singular_values<T: Real>(stage: &mut Stage<T>) {
    let n = stage.size().max(8);
    let a = awkward(stage, n, n).symmetric(Uplo::Lower);
    for column in assert_decomposes(stage, &a).elements.chunks(n) {
        assert!(
            column.iter().any(|&x| column.iter().all(|other| x >= other.abs())),
            "the largest element is negative"
        );
    }
}

/// The shortest solution lies in the row space, and its residual is orthogonal to the columns.
fn least_squares<T: Real>(stage: &mut Stage<T>) {
    let (m, n, sides, found) = (stage.size(), stage.size(), stage.size(), counter());
    let (rank, b) = (stage.random.usize(1..=m.min(n)), stage.matrix(m.max(n), sides));
    // Columns repeat, so the shortest solution repeats too.
    let full = stage.dominant(m.max(n));
    let a = Dense::of(m, n, |i, j| full.get(i, j % rank));
    let [_, _, x] = stage.run([&a, &unset(m.min(n), 1), &b], |[a, values, b], _| {
        let (none, least_squares) = (
            [a, a.transposed()].map(|side| side.column_range(0..0)),
            Some(LeastSquares { b, rcond: 1e-4 }),
        );
        Call::Svd(
            Svd {
                a,
                values,
                vectors: none,
                overwrites: None,
                qr_first_from: [11, 6],
                least_squares,
            },
            found,
        )
    });
    assert_eq!(found.load(Relaxed), rank);
    let x = x.corner(n, sides);
    stage.assert_near(&x, &x.map(|i, j, _| x.get(i % rank, j)));
    stage.assert_near(
        &a.transposed().times(&a.times(&x)),
        &a.transposed().times(&b.corner(m, sides)),
    );
}

fn general<T: Real>(stage: &mut Stage<T>) {
    let n = stage.size();
    let (a, [lefts, rights]) =
        (awkward(stage, n, n), [(); 2].map(|()| n * usize::from(stage.random.bool())));
    let [_, real, imaginary, left, right] = stage.run(
        [&a, &unset(n, 1), &unset(n, 1), &unset(n, lefts), &unset(n, rights)],
        |[a, real, imaginary, left, right], _| {
            Call::Geev(GeneralEigenproblem { a, real, imaginary, left, right })
        },
    );
    assert_eq!(stage.outcome, Ok(()));
    let blocks = Dense::of(n, n, |i, j| match imaginary.get(i, 0) {
        _ if i == j => real.get(i, 0),
        part if part > 0.0 && j == i + 1 || part < 0.0 && j + 1 == i => part,
        _ => 0.0,
    });
    let mean_diagonal = |a: &Dense| diagonal(&[(0..n).map(|i| a.get(i, i) / n as f64).sum()]);
    assert_alike(stage, &a, [mean_diagonal(&blocks), mean_diagonal(&a)]);
    for (z, is_left) in [(left, true), (right, false)].into_iter().filter(|(z, _)| z.cols > 0) {
        assert_alike(
            stage,
            &a,
            [a.transposed_if(is_left).times(&z), z.times(&blocks.transposed_if(is_left))],
        );
        let vectors = imaginary.elements.iter().filter(|&&part| part >= 0.0).count();
        stage.assert_near(
            &diagonal(&[z.elements.iter().map(|x| x * x).sum()]),
            &diagonal(&[vectors as f64]),
        );
    }
}
