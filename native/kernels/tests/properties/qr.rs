use crate::case::Case;
use crate::dense::Dense;
use crate::hard::{KINDS, Kind, unset};
use ferroblas_kernels::{Declined, HasKernels, Orientation, Uplo, Vector, View};

properties!(
    reflectors_are_in_lapacks_format,
    least_squares_and_least_norm_solutions_are_found,
    hard_matrices_are_reproduced_column_by_column,
    lq_ql_and_rq_are_qr_of_another_orientation,
    pivoting_orders_the_diagonal,
    doubtful_least_squares_are_declined_untouched,
);

/// `H(1) H(2) ...` with `H = I - tau v v'`, by the definition.
pub fn product_of_reflectors(factors: &Dense, tau: &Dense) -> Dense {
    (0..tau.rows).fold(Dense::identity(factors.rows), |q, k| {
        let v = Dense::from_fn(factors.rows, 1, |i, _| {
            if i > k { factors[(i, k)] } else { f64::from(i == k) }
        });
        q.plus(-tau[(k, 0)], &q.times(&v).times(&v.transposed()))
    })
}

fn reflectors_are_in_lapacks_format<T: HasKernels>(case: &mut Case<T>) {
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
        let (stored, tau) =
            (case.column_major(&a), case.vector(&Dense::column(&vec![f64::NAN; steps])));
        kernels.geqrf(stored.matrix(), tau.vector());
        let (factors, q) = (stored.read(), product_of_reflectors(&stored.read(), &tau.read()));
        case.assert_close(&q.times(&factors.keep(Uplo::Upper, 0.0)), &a, m, 1.0);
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

/// Checks `factors` as the QR factorisation of `a` times the scale, each column by its own norm.
fn assert_factors<T: HasKernels>(
    case: &mut Case<T>,
    a: &Dense,
    scale: f64,
    factors: &Dense,
    tau: &Dense,
) {
    let (m, steps) = (a.rows, tau.rows);
    let (q, tau) = (case.column_major(&factors.block(0..m, 0..steps)), case.vector(tau));
    case.kernels.orgqr(q.matrix(), tau.vector());
    case.assert_orthonormal(&q.read());
    let product = q.read().times(
        &factors.keep(Uplo::Upper, 0.0).block(0..steps, 0..a.cols).map(|value| value / scale),
    );
    for j in 0..a.cols {
        let column = a.block(0..m, j..j + 1);
        case.assert_close(&product.block(0..m, j..j + 1), &column, m, 2.0 * column.largest());
    }
}

fn hard_matrices_are_reproduced_column_by_column<T: HasKernels>(case: &mut Case<T>) {
    let small = [(2, 2), (4, 4), (6, 9), (21, 10), (33, 33)]
        .into_iter()
        .flat_map(|shape| KINDS.map(|kind| (shape, kind)));
    // Columns that take several slices, and a matrix that outgrows the cache.
    for ((m, n), kind) in small.chain([((900, 7), Kind::Plain), ((1500, 70), Kind::Graded)]) {
        let (a, scale) = (case.hard(kind, m, n), kind.scale::<T>());
        let (stored, tau) = (case.column_major(&a.scaled(scale)), case.vector(&unset(m.min(n), 1)));
        case.kernels.geqrf(stored.matrix(), tau.vector());
        assert_factors(case, &a, scale, &stored.read(), &tau.read());
    }
}

fn lq_ql_and_rq_are_qr_of_another_orientation<T: HasKernels>(case: &mut Case<T>) {
    for orientation in [Orientation::Lq, Orientation::Ql, Orientation::Rq] {
        let reverse = |a: Dense| if orientation == Orientation::Lq { a } else { a.reversed() };
        let reorient = |a: &Dense| reverse(a.transposed_if(orientation != Orientation::Ql));
        for (m, n) in [(1, 1), (1, 6), (3, 2), (7, 7), (5, 43), (43, 5), (20, 13), (99, 110)]
            .into_iter()
            .chain([(6, 11); 8])
        {
            let (kind, steps) = (case.choose(&KINDS), m.min(n));
            let (a, scale) = (case.hard(kind, m, n), kind.scale::<T>());
            let (stored, tau) =
                (case.column_major(&reorient(&a.scaled(scale))), case.vector(&unset(steps, 1)));
            assert_eq!(
                case.kernels.factor_reoriented(orientation, stored.matrix(), tau.vector()),
                Ok(())
            );
            let (factors, in_order) = (reorient(&stored.read()), reverse(tau.read()));
            assert_factors(case, &a, scale, &factors, &in_order);
            let q = case.column_major(&reorient(&factors.block(0..m, 0..steps)));
            assert_eq!(
                case.kernels.expand_reoriented(orientation, q.matrix(), tau.vector()),
                Ok(())
            );
            case.assert_close(
                &reorient(&q.read()),
                &product_of_reflectors(&factors, &in_order).block(0..m, 0..steps),
                m,
                1.0,
            );
        }
    }
}

fn pivoting_orders_the_diagonal<T: HasKernels>(case: &mut Case<T>) {
    for ((m, n), kind) in [(1, 3), (3, 1), (6, 6), (9, 30), (40, 27)]
        .into_iter()
        .flat_map(|shape| KINDS.map(|kind| (shape, kind)))
    {
        let (a, scale, mut order) = (case.hard(kind, m, n), kind.scale::<T>(), vec![0; n]);
        let (stored, tau) = (case.column_major(&a.scaled(scale)), case.vector(&unset(m.min(n), 1)));
        assert_eq!(
            case.kernels.geqp3(stored.matrix(), Vector::from_slice(&mut order), tau.vector()),
            Ok(())
        );
        let factors = stored.read();
        assert_factors(
            case,
            &Dense::from_fn(m, n, |i, j| a[(i, order[j] as usize - 1)]),
            scale,
            &factors,
            &tau.read(),
        );
        let size = |j: usize| factors[(j, j)].abs() / scale;
        assert!(
            (1..m.min(n))
                .all(|j| size(j) <= 1.01 * size(j - 1) + 8.0 * T::EPSILON.into() * size(0)),
            "{kind:?}"
        );
        assert_eq!(
            case.kernels.geqp3(stored.matrix(), Vector::from_slice(&mut order), tau.vector()),
            Err(Declined::UnsupportedOptions)
        );
        order.sort_unstable();
        assert_eq!(order, Vec::from_iter(1..=n as i32));
    }
}

/// Solves `system * x = b`, with the system stored transposed or not.
pub fn gels<T: HasKernels>(
    case: &mut Case<T>,
    system: &Dense,
    b: &Dense,
) -> Result<Dense, Declined> {
    let (transposed, long) = (case.random.bool(), system.rows.max(system.cols));
    let a = case.column_major(&system.transposed_if(transposed));
    let x = case.column_major(&Dense::from_fn(long, b.cols, |i, j| {
        if i < b.rows { b[(i, j)] } else { f64::NAN }
    }));
    let before = (a.read(), x.read());
    case.kernels.gels(a.matrix(), transposed, x.matrix()).inspect_err(|_| {
        a.read().assert_equals(&before.0);
        x.read().assert_equals(&before.1);
    })?;
    Ok(x.read().block(0..system.cols, 0..b.cols))
}

fn least_squares_and_least_norm_solutions_are_found<T: HasKernels>(case: &mut Case<T>) {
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

fn doubtful_least_squares_are_declined_untouched<T: HasKernels>(case: &mut Case<T>) {
    for (m, n) in [(4, 2), (2, 4), (30, 9), (9, 30)] {
        for kind in [Kind::Zero, Kind::Singular, Kind::RankDeficient] {
            let (a, b) = (case.hard(kind, m, n), case.inexact(m, 1));
            assert_eq!(gels(case, &a, &b).err(), Some(Declined::DoubtfulPivot), "{kind:?}");
        }
        let (mut a, b) = (case.inexact(m, n), case.inexact(m, 1));
        a[(1, 0)] = f64::NAN;
        assert_eq!(gels(case, &a, &b).err(), Some(Declined::NotFinite));
    }
}
