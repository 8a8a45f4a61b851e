use crate::case::{Case, sizes};
use crate::dense::Dense;
use crate::guarded_array::{GuardedArray, Layout};
use ferroblas_kernels::{HasKernels, Uplo, View};

properties!(
    gemv_and_ger_are_exact,
    symmetric_routines_are_exact,
    a_zero_factor_leaves_its_column_alone,
    triangular_routines_multiply_and_solve,
    results_do_not_depend_on_the_address,
);

fn gemv_and_ger_are_exact<T: HasKernels>(case: &mut Case<T>) {
    for size in sizes(70, &[129, 272, 301, 600]).repeat(8) {
        let other = case.random.usize(1..if size > 100 { 160 } else { 40 });
        let (m, n) = if case.random.bool() { (size, other) } else { (other, size) };
        let (a, x, y) = (case.exact(m, n), case.exact(n, 1), case.exact(m, 1));
        let (alpha, beta) = (case.factor(), case.factor());
        let before = case.before_beta(beta, &y);
        let (matrix, xs, ys) = (case.matrix(&a), case.vector(&x), case.vector(&before));
        case.kernels.gemv(
            T::from_f64(alpha),
            matrix.matrix(),
            xs.vector(),
            T::from_f64(beta),
            ys.vector(),
        );
        ys.read().assert_equals(&if n == 0 {
            before
        } else {
            y.scaled(beta).plus(alpha, &a.times(&x))
        });

        let (matrix, ys) = (case.column_major(&a), case.vector(&y));
        case.kernels.ger(T::from_f64(alpha), ys.vector(), xs.vector(), matrix.matrix());
        matrix.read().assert_equals(&a.plus(alpha, &y.times(&x.transposed())));
    }
}

fn symmetric_routines_are_exact<T: HasKernels>(case: &mut Case<T>) {
    for n in sizes(50, &[64, 131, 270]).repeat(8) {
        let (uplo, alpha, beta) = (case.uplo(), case.factor(), case.factor());
        let (a, x, y) = (case.exact(n, n).mirrored(uplo), case.exact(n, 1), case.exact(n, 1));
        let before = case.before_beta(beta, &y);
        let (triangle, xs, ys) = (case.triangle(&a, uplo), case.vector(&x), case.vector(&before));
        case.kernels.symv(
            T::from_f64(alpha),
            triangle.triangle(),
            xs.vector(),
            T::from_f64(beta),
            ys.vector(),
        );
        ys.read().assert_equals(&y.scaled(beta).plus(alpha, &a.times(&x)));

        case.kernels.syr(T::from_f64(alpha), xs.vector(), triangle.triangle());
        let a = a.plus(alpha, &x.times(&x.transposed()));
        triangle.read().assert_equals(&a.keep(uplo, 0.0));

        case.kernels.syr2(
            T::from_f64(alpha),
            xs.vector(),
            case.vector(&y).vector(),
            triangle.triangle(),
        );
        let outer = x.times(&y.transposed());
        triangle
            .read()
            .assert_equals(&a.plus(alpha, &outer).plus(alpha, &outer.transposed()).keep(uplo, 0.0));
    }
}

fn a_zero_factor_leaves_its_column_alone<T: HasKernels>(case: &mut Case<T>) {
    for n in [5, 41].repeat(8) {
        let x = Dense::from_fn(n, 1, |i, _| [f64::INFINITY, 0.0, 1.0][i % 3]);
        let (uplo, a) = (case.uplo(), case.exact(n, n));
        let (triangle, xs) = (case.triangle(&a, uplo), case.vector(&x));
        case.kernels.syr(T::ONE, xs.vector(), triangle.triangle());
        let update =
            Dense::from_fn(n, n, |i, j| if x[(j, 0)] == 0.0 { 0.0 } else { x[(i, 0)] * x[(j, 0)] });
        triangle.read().assert_equals(&a.plus(1.0, &update).keep(uplo, 0.0));
    }
}

fn triangular_routines_multiply_and_solve<T: HasKernels>(case: &mut Case<T>) {
    for n in sizes(40, &[67, 130]).repeat(12) {
        let (uplo, diagonal, transposed) = (case.uplo(), case.diagonal(), case.random.bool());
        let ((a, stored), x) = (case.triangular(n, uplo, diagonal), case.exact(n, 1));
        let (triangle, xs) = (case.triangle(&stored, uplo), case.vector(&x));
        case.kernels.trmv(triangle.triangle(), transposed, diagonal, xs.vector());
        xs.read().assert_equals(&a.transposed_if(transposed).times(&x));
        case.kernels.trsv(triangle.triangle(), transposed, diagonal, xs.vector());
        case.assert_close(&xs.read(), &x, n, 1.0);
    }
}

fn results_do_not_depend_on_the_address<T: HasKernels>(case: &mut Case<T>) {
    for (n, uplo) in [(37, Uplo::Upper), (37, Uplo::Lower), (141, Uplo::Lower), (272, Uplo::Upper)]
    {
        let (a, x, kernels, alpha) =
            (case.inexact(n, n), case.inexact(n, 1), case.kernels, T::from_f64(0.3));
        let results = |shift: usize| {
            let full = GuardedArray::<T>::new(
                &a,
                Layout::Matrix { padding: 0, row_major: false },
                true,
                shift,
            );
            let packed =
                GuardedArray::new(&a, Layout::Triangle { uplo, padding: None }, true, shift);
            let [x, y] = [3, 5].map(|times| {
                GuardedArray::new(&x, Layout::Vector { stride: 1 }, true, shift * times)
            });
            kernels.syr(alpha, x.vector(), packed.triangle());
            kernels.symv(alpha, packed.triangle(), x.vector(), alpha, y.vector());
            kernels.ger(alpha, x.vector(), y.vector(), full.matrix());
            kernels.gemv(alpha, full.matrix(), x.vector(), alpha, y.vector());
            kernels.gemv(alpha, full.matrix().transposed(), y.vector(), alpha, x.vector());
            [packed.read().bits(), x.read().bits()]
        };
        let unshifted = results(0);
        (1..16).for_each(|shift| assert!(results(shift) == unshifted, "{n} shifted by {shift}"));
    }
}
