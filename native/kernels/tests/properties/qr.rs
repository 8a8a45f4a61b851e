use crate::case::Case;
use crate::dense::Dense;
use ferroblas_kernels::{Failure, Half, Real};

properties!(
    reflectors_are_in_lapacks_format,
    least_squares_and_least_norm_solutions_are_found,
    degenerate_least_squares_follow_lapack,
);

/// `H(1) H(2) ...` with `H = I - tau v v'`, by the definition.
fn product_of_reflectors(factors: &Dense, tau: &Dense) -> Dense {
    (0..tau.rows).fold(Dense::identity(factors.rows), |q, k| {
        let v = Dense::from_fn(factors.rows, 1, |i, _| {
            if i > k { factors[(i, k)] } else { f64::from(i == k) }
        });
        q.plus(-tau[(k, 0)], &q.times(&v).times(&v.transposed()))
    })
}

fn reflectors_are_in_lapacks_format<T: Real>(case: &mut Case<T>) {
    for (m, n) in [
        (0, 3),
        (3, 0),
        (1, 1),
        (5, 3),
        (3, 5),
        (17, 17),
        (40, 15),
        (20, 270),
        (70, 61),
        (105, 105),
    ] {
        let (a, steps, kernels) = (case.inexact(m, n), m.min(n), case.kernels);
        let (stored, tau) = (case.matrix(&a), case.vector(&Dense::column(&vec![f64::NAN; steps])));
        kernels.geqrf(stored.matrix(), tau.vector());
        let (factors, q) = (stored.read(), product_of_reflectors(&stored.read(), &tau.read()));
        case.assert_close(&q.times(&factors.keep(Half::Upper, 0.0)), &a, m, 1.0);
        case.assert_close(&q.transposed().times(&q), &Dense::identity(m), m, 1.0);
        assert!(
            m < 2 || n == 0 || factors[(0, 0)] * a[(0, 0)] < 0.0,
            "R's sign opposes the column's"
        );

        for (transposed, columns) in [(false, 2), (true, 2), (false, 11), (true, 11)] {
            let c = case.inexact(m, columns);
            let result = case.matrix(&c);
            kernels.ormqr(
                stored.matrix().column_range(0..steps),
                tau.vector(),
                transposed,
                result.matrix(),
            );
            case.assert_close(&result.read(), &q.transposed_if(transposed).times(&c), m, 1.0);
        }
        for columns in [steps, m] {
            let result = case.column_major(&Dense::from_fn(m, columns, |i, j| {
                if j < steps { factors[(i, j)] } else { f64::NAN }
            }));
            kernels.orgqr(result.matrix(), tau.vector());
            case.assert_close(&result.read(), &q.block(0..m, 0..columns), m, 1.0);
        }
    }
}

/// Solves `system * x = b`, with the system stored transposed or not.
fn gels<T: Real>(case: &mut Case<T>, system: &Dense, b: &Dense) -> Result<Dense, Failure> {
    let (transposed, long) = (case.random.bool(), system.rows.max(system.cols));
    let a = case.column_major(&system.transposed_if(transposed));
    let x = case.column_major(&Dense::from_fn(long, b.cols, |i, j| {
        if i < b.rows { b[(i, j)] } else { f64::NAN }
    }));
    let tau = case.vector(&Dense::column(&vec![0.0; system.rows.min(system.cols)]));
    case.kernels.gels(a.matrix(), transposed, x.matrix(), tau.vector())?;
    Ok(x.read().block(0..system.cols, 0..b.cols))
}

fn least_squares_and_least_norm_solutions_are_found<T: Real>(case: &mut Case<T>) {
    for (long, short) in [(4, 1), (9, 3), (40, 13), (130, 55)].repeat(6) {
        let scale = case.choose(&[
            1.0,
            1.0,
            T::TINY.into() * T::EPSILON.into() / 16.0,
            T::HUGE.into() * 64.0,
        ]);
        let mut tall = case.exact(long, short);
        (0..short).for_each(|j| tall[(j, j)] = 3.0);
        let b = case.exact(long, 2);
        let x = gels(case, &tall.scaled(scale), &b.scaled(scale)).unwrap();
        // The residual of a least-squares solution is orthogonal to the columns.
        let normal = tall.transposed();
        case.assert_close(&normal.times(&tall.times(&x)), &normal.times(&b), long, 4.0);

        // The solution of least norm is the one in the row space.
        let expected = tall.times(&case.exact(short, 2));
        let x = gels(case, &normal.scaled(scale), &normal.times(&expected).scaled(scale)).unwrap();
        case.assert_close(&x, &expected, long, expected.largest());
    }
}

fn degenerate_least_squares_follow_lapack<T: Real>(case: &mut Case<T>) {
    let (mut a, b) = (Dense::from_fn(4, 2, |_, _| 0.0), case.inexact(4, 1));
    assert_eq!(gels(case, &a, &b).unwrap().largest(), 0.0);
    a[(1, 0)] = 2.0;
    assert_eq!(gels(case, &a, &b).err(), Some(Failure { column: 1 }));
    a[(1, 0)] = f64::NAN;
    assert!(gels(case, &a, &b).unwrap().largest().is_nan());
}
