use crate::dense::Dense;
use crate::stage::Stage;
use ferroblas_drivers::route::Tier;
use ferroblas_drivers::{Call, Diagonal, Failure, Real, Uplo, View};

crate::properties!(
    lu,
    lu_solves,
    equal_rows_are_singular,
    cholesky,
    indefinite_matrices_fail,
    triangles,
    qr,
    least_squares,
    dependent_columns_are_declined
);

fn factor_lu<T: Real>(stage: &mut Stage<T>, a: &Dense) -> Dense {
    stage.pivots = vec![0; a.rows.min(a.cols)];
    let [factors] = stage.run([a], |[a], pivots| Call::Getrf { a, pivots, b: None });
    factors
}

fn lu<T: Real>(stage: &mut Stage<T>) {
    let (m, n) = (stage.size(), stage.size());
    let (a, steps) = (stage.matrix(m, n), m.min(n));
    let factors = factor_lu(stage, &a);
    let mut order = Vec::from_iter(0..m);
    stage.pivots.iter().enumerate().for_each(|(i, &pivot)| order.swap(i, pivot as usize - 1));
    let lower = factors.corner(m, steps).triangle(Uplo::Lower, Diagonal::Unit);
    assert!(lower.elements.iter().all(|x| x.abs() <= 1.0));
    let upper = factors.corner(steps, n).triangle(Uplo::Upper, Diagonal::Stored);
    stage.assert_near(&lower.times(&upper), &a.map(|i, j, _| a.get(order[i], j)));
}

fn lu_solves<T: Real>(stage: &mut Stage<T>) {
    let (n, sides, transposed) = (stage.size(), stage.size(), stage.random.bool());
    let (dominant, b, mut order) =
        (stage.dominant(n), stage.matrix(n, sides), Vec::from_iter(0..n));
    stage.random.shuffle(&mut order);
    let a = dominant.map(|i, j, _| dominant.get(order[i], j));
    stage.pivots = vec![0; n];
    let [factors, x] = stage.run([&a, &b], |[a, b], pivots| Call::Getrf { a, pivots, b: Some(b) });
    stage.assert_near(&a.times(&x), &b);
    let [_, x] = stage.run([&factors, &b], |[a, b], pivots| Call::Getrs {
        a: a.input(),
        pivots,
        transposed,
        b,
    });
    stage.assert_near(&a.transposed_if(transposed).times(&x), &b);
    let [inverse] = stage.run([&factors], |[a], pivots| Call::Getri { a, pivots });
    stage.assert_near(&inverse.times(&a), &Dense::identity(n, n));
}

/// The kernels round the last few rows as the reference does, so a twin is kept away from them.
fn equal_rows_are_singular<T: Real>(stage: &mut Stage<T>) {
    let n = 20 + stage.size();
    let (a, twin) = (stage.matrix(n, n), stage.random.usize(1..n));
    factor_lu(
        stage,
        &a.map(|i, j, x| {
            if i == 0 || i == twin { a.get(0, j) * if j < n / 2 { 8.0 } else { 1.0 } } else { x }
        }),
    );
    assert_eq!(stage.outcome, Err(Failure { column: n - 1 }));
}

fn cholesky<T: Real>(stage: &mut Stage<T>) {
    let (n, sides, uplo) = (stage.size(), stage.size(), stage.uplo());
    let (a, b, upper) =
        (stage.dominant(n).symmetric(uplo), stage.matrix(n, sides), uplo == Uplo::Upper);
    stage.packed = stage.random.bool().then_some(uplo);
    let [factor, x] = stage.run([&a.only(uplo), &b], |[a, b], _| Call::Potrf {
        lower: a.transposed_if(upper),
        b: Some(b),
    });
    let lower = factor.triangle(uplo, Diagonal::Stored).transposed_if(upper);
    stage.assert_near(&lower.times(&lower.transposed()), &a);
    stage.assert_near(&factor, &factor.only(uplo));
    stage.assert_near(&a.times(&x), &b);
    let [_, again] = stage
        .run([&factor, &b], |[a, b], _| Call::Potrs { lower: a.input().transposed_if(upper), b });
    stage.assert_near(&again, &x);
    let [inverse] = stage.run([&factor], |[a], _| Call::Potri { lower: a.transposed_if(upper) });
    stage.assert_near(&inverse.symmetric(uplo).times(&a), &Dense::identity(n, n));
    stage.assert_near(&inverse, &inverse.only(uplo));
}

fn indefinite_matrices_fail<T: Real>(stage: &mut Stage<T>) {
    let n = stage.size();
    let (column, b) = (stage.random.usize(..n), stage.matrix(n, 2));
    let a = stage.dominant(n).map(|i, j, x| if i == j && i >= column { -x } else { x });
    let [_, left] = stage.run([&a, &b], |[lower, b], _| Call::Potrf { lower, b: Some(b) });
    assert_eq!((stage.outcome, left), (Err(Failure { column }), b));
}

fn triangles<T: Real>(stage: &mut Stage<T>) {
    let (n, sides, uplo) = (stage.size(), stage.size(), stage.uplo());
    let diagonal = if stage.random.bool() { Diagonal::Unit } else { Diagonal::Stored };
    let (a, b, column) =
        (stage.dominant(n).only(uplo), stage.matrix(n, sides), stage.random.usize(..n));
    let full = a.triangle(uplo, diagonal);
    let [inverse] = stage.run([&a], |[a], _| Call::Trtri { a, uplo, diagonal });
    stage.assert_near(&inverse.triangle(uplo, diagonal).times(&full), &Dense::identity(n, n));
    let singular = a.map(|i, j, x| if i == j && i >= column { 0.0 } else { x });
    let [_, x] =
        stage.run([&singular, &b], |[a, b], _| Call::Trtrs { a: a.input(), uplo, diagonal, b });
    match diagonal {
        Diagonal::Unit => stage.assert_near(&full.times(&x), &b),
        _ => assert_eq!((stage.outcome, x), (Err(Failure { column }), b)),
    }
}

/// Transposed, it is LQ. Some matrices are near underflow or overflow, and some columns are zero.
fn qr<T: Real>(stage: &mut Stage<T>) {
    let (m, n, flips) = (stage.size(), stage.size(), stage.random.bool());
    let scale =
        stage.random.choice([1.0, 1.0, T::TINY.into() / 16.0, T::HUGE.into() * 16.0]).unwrap();
    let (k, zero) = (m.min(n), stage.random.usize(..3 * n));
    let a = stage.matrix(m, n).map(|_, j, x| if j == zero { 0.0 } else { x });
    let [factors, tau] = stage.run(
        [&a.plus(scale, 0.0, &a).transposed_if(flips), &Dense::identity(k, 1)],
        |[a, tau], _| Call::Geqrf { a: a.transposed_if(flips), tau },
    );
    let factors = factors.transposed_if(flips);
    let (wanted, r) = (
        stage.random.usize(k..=m),
        factors.triangle(Uplo::Upper, Diagonal::Stored).map(|_, _, x| x / scale),
    );
    let reflectors = Dense::of(m, wanted, |i, j| if j < k { factors.get(i, j) } else { f64::NAN });
    let [q, _] = stage.run([&reflectors.transposed_if(flips), &tau], |[a, tau], _| Call::Orgqr {
        a: a.transposed_if(flips),
        tau: tau.input(),
    });
    let q = q.transposed_if(flips);
    stage.assert_near(&q.transposed().times(&q), &Dense::identity(wanted, wanted));
    stage.assert_near(&q.times(&r.corner(wanted, n)), &a);
    for (transposed, from, to) in [(true, &a, &r), (false, &r, &a)] {
        let [.., found] = stage.run(
            [&factors.corner(m, k), &tau, &from.transposed_if(flips)],
            |[a, tau, c], _| Call::Ormqr {
                a: a.input(),
                tau: tau.input(),
                transposed,
                c: c.transposed_if(flips),
            },
        );
        stage.assert_near(&found.transposed_if(flips), to);
    }
}

/// A matrix of full rank that is a little taller than it is wide, or a lot.
fn tall<T: Real>(stage: &mut Stage<T>) -> Dense {
    let is_tall = stage.random.bool();
    let n = if is_tall { stage.random.usize(2..9) } else { 1 + stage.size() };
    let m = if is_tall { 16 * n } else { n } + stage.size();
    let (square, rest) = (stage.dominant(n), stage.matrix(m, n));
    // Only the last rows give it its rank.
    rest.map(|i, j, _| if i >= m - n { square.get(i - (m - n), j) } else { rest.get(i, 0) / 8.0 })
}

fn least_squares<T: Real>(stage: &mut Stage<T>) {
    let (a, wide, overdetermined, sides) =
        (tall(stage), stage.random.bool(), stage.random.bool(), stage.size());
    let (b, transposed) = (stage.matrix(a.rows, sides), wide == overdetermined);
    let [_, x] =
        stage.run([&a.transposed_if(wide), &b], |[a, b], _| Call::Gels { a, transposed, b });
    assert_eq!((stage.route.unwrap().tier, stage.outcome), (Tier::Ours, Ok(())));
    let at = a.transposed();
    if overdetermined {
        return stage.assert_near(&at.times(&a.times(&x.corner(a.cols, sides))), &at.times(&b));
    }
    stage.assert_near(&at.times(&x), &b.corner(a.cols, sides));
    // The solution of least norm lies in the range of `a`, so projecting it there leaves it.
    let [_, y] = stage.run([&a, &x], |[a, b], _| Call::Gels { a, transposed: false, b });
    stage.assert_near(&a.times(&y.corner(a.cols, sides)), &x);
}

fn dependent_columns_are_declined<T: Real>(stage: &mut Stage<T>) {
    let a = tall(stage);
    let (twin, b) = (stage.random.usize(1..a.cols), stage.matrix(a.rows, 2));
    let a = a.map(|i, j, x| T::from_f64(if j == twin { a.get(i, 0) } else { x }).into());
    let left = stage.run([&a, &b], |[a, b], _| Call::Gels { a, transposed: false, b });
    assert!(stage.route.unwrap().reason.contains("negligible"));
    assert_eq!((stage.route.unwrap().tier, left), (Tier::Declined, [a, b]));
}
