use crate::case::{Case, sizes};
use crate::guarded_array::Layout;
use ferroblas_kernels::HasKernels;

properties!(
    gemm_is_exact_for_every_tile,
    gemm_is_exact_for_small_sizes,
    gemm_is_exact_across_blocks,
    symmetric_routines_are_exact,
    triangular_routines_multiply_and_solve,
);

fn check_gemm<T: HasKernels>(case: &mut Case<T>, (m, n, k): (usize, usize, usize), alpha: f64) {
    let (a, b, c, beta) = (case.exact(m, k), case.exact(k, n), case.exact(m, n), case.factor());
    let expected = c.scaled(beta).plus(alpha, &a.times(&b));
    // With alpha zero, the factors are not referred to.
    let [a, b, c] = [(alpha, &a), (alpha, &b), (beta, &c)]
        .map(|(factor, values)| case.before_beta(factor, values));
    for layouts in 0..4 {
        let padding = case.random.usize(..3);
        let a = case.place(&a, Layout::Matrix { padding, row_major: layouts & 1 != 0 });
        let b = case.place(&b, Layout::Matrix { padding, row_major: layouts & 2 != 0 });
        let c = if layouts == 0 { case.column_major(&c) } else { case.matrix(&c) };
        case.kernels.gemm(
            T::from_f64(alpha),
            a.matrix(),
            b.matrix(),
            T::from_f64(beta),
            c.matrix(),
        );
        c.read().assert_equals(&expected);
    }
}

fn gemm_is_exact_for_every_tile<T: HasKernels>(case: &mut Case<T>) {
    for m in 0..=66 {
        for n in 0..=7 {
            let (k, alpha) = (case.random.usize(..30), case.factor());
            check_gemm(case, (m, n, k), alpha);
        }
    }
}

fn gemm_is_exact_for_small_sizes<T: HasKernels>(case: &mut Case<T>) {
    for m in 1..=66 {
        let (n, k) = (case.random.usize(8..=66), case.random.usize(8..=66));
        check_gemm(case, (m, n, k), 2.0);
    }
}

fn gemm_is_exact_across_blocks<T: HasKernels>(case: &mut Case<T>) {
    let skinny = [
        (1300, 10, 100),
        (10, 100, 1300),
        (70, 531, 9),
        (131, 50, 500),
        (64, 64, 64),
        (1, 300, 77),
    ];
    let leased = [(201, 203, 261), (1100, 200, 5), (200, 2100, 3)];
    skinny.into_iter().chain(leased).for_each(|shape| check_gemm(case, shape, -0.5));
}

fn symmetric_routines_are_exact<T: HasKernels>(case: &mut Case<T>) {
    for n in sizes(36, &[67, 130, 281]).repeat(4) {
        let (uplo, alpha, beta, k) =
            (case.uplo(), case.factor(), case.factor(), case.choose(&[0, 1, 7, 20, 140]));
        let (a, b, c) = (case.exact(n, k), case.exact(n, k), case.exact(n, n).mirrored(uplo));
        let (left, right, before) = (case.matrix(&a), case.matrix(&b), case.before_beta(beta, &c));
        let (kernels, factors) = (case.kernels, [alpha, beta].map(T::from_f64));
        let layout = Layout::Triangle { uplo, padding: Some(2) };

        let result = case.place(&before, layout);
        kernels.syrk(uplo, factors[0], left.matrix(), factors[1], result.matrix());
        result
            .read()
            .assert_equals(&c.scaled(beta).plus(alpha, &a.times(&a.transposed())).keep(uplo, 0.0));

        let (result, outer) = (case.place(&before, layout), a.times(&b.transposed()));
        kernels.syr2k(uplo, factors[0], left.matrix(), right.matrix(), factors[1], result.matrix());
        result.read().assert_equals(
            &c.scaled(beta).plus(alpha, &outer.plus(1.0, &outer.transposed())).keep(uplo, 0.0),
        );

        let before = case.before_beta(beta, &b);
        let (symmetric, result) = (case.place(&c, layout), case.matrix(&before));
        kernels.symm(
            factors[0],
            symmetric.matrix(),
            uplo,
            left.matrix(),
            factors[1],
            result.matrix(),
        );
        result.read().assert_equals(&b.scaled(beta).plus(alpha, &c.times(&a)));
    }
}

fn triangular_routines_multiply_and_solve<T: HasKernels>(case: &mut Case<T>) {
    for n in sizes(36, &[67, 130]).repeat(8) {
        let (uplo, diagonal, alpha, cols) =
            (case.uplo(), case.diagonal(), case.factor(), case.choose(&[0, 1, 4, 7, 70]));
        let ((a, stored), b) = (case.triangular(n, uplo, diagonal), case.exact(n, cols));
        let (triangle, result) = (case.matrix(&stored), case.matrix(&b));
        case.kernels.trmm(T::from_f64(alpha), triangle.matrix(), uplo, diagonal, result.matrix());
        result.read().assert_equals(&a.times(&b).scaled(alpha));
        case.kernels.trsm(T::from_f64(-2.0), triangle.matrix(), uplo, diagonal, result.matrix());
        case.assert_close(&result.read(), &b.scaled(-2.0 * alpha), n, 4.0);
    }
}
