use crate::dense::Dense;
use crate::stage::Stage;
use ferroblas_drivers::{Call, Diag, Diagonal, Level3, Real, Side, Trans, Triangular};

crate::properties!(gemm, gemv, symm, rank_updates, triangular, twins_get_equal_bits);

const ALPHA: f64 = -0.75;

fn trans<T: Real>(stage: &mut Stage<T>) -> (Trans, bool) {
    if stage.random.bool() { (Trans::Yes, true) } else { (Trans::No, false) }
}

/// An output and its `beta`. One time in three the call goes to the library.
fn output<T: Real>(
    stage: &mut Stage<T>,
    routine: &'static str,
    m: usize,
    n: usize,
) -> (Dense, f64) {
    stage.library = (stage.random.usize(..3) == 0).then_some(routine);
    let beta = stage.random.choice([0.0, 1.0, 0.375]).unwrap();
    (stage.matrix(m, n).map(|_, _, x| if beta == 0.0 { f64::NAN } else { x }), beta)
}

fn product<T: Real>(stage: &mut Stage<T>, a: &Dense, b: &Dense, beta: f64, c: &Dense) -> Dense {
    let ((trans_a, flips_a), (trans_b, flips_b), (m, n, k)) =
        (trans(stage), trans(stage), (c.rows, c.cols, a.cols));
    let [.., found] =
        stage.run([&a.transposed_if(flips_a), &b.transposed_if(flips_b), c], |[a, b, c], _| {
            Call::Level3(
                Level3::gemm(
                    trans_a,
                    trans_b,
                    m,
                    n,
                    k,
                    ALPHA,
                    a.input(),
                    b.input(),
                    beta,
                    c.input(),
                ),
                c,
            )
        });
    found
}

fn gemm<T: Real>(stage: &mut Stage<T>) {
    let [m, n, k] = [(); 3].map(|()| stage.size() * stage.random.usize(1..=2));
    let (a, b, (c, beta)) = (stage.matrix(m, k), stage.matrix(k, n), output(stage, "gemm", m, n));
    let found = product(stage, &a, &b, beta, &c);
    stage.assert_near(&found, &a.times(&b).plus(ALPHA, beta, &c));
}

fn twins_get_equal_bits<T: Real>(stage: &mut Stage<T>) {
    let (n, k) = (2 * stage.size(), stage.size());
    let (few, c) = (stage.matrix(k, 3), stage.matrix(1, 1));
    let (x, c) = (Dense::of(k, n, |i, j| few.get(i, j % 3)), Dense::of(n, n, |_, _| c.get(0, 0)));
    let found = product(stage, &x.transposed(), &x, 0.3, &c);
    assert_eq!(found, found.transposed());
    assert_eq!(found, found.map(|i, j, _| found.get(i % 3, j % 3)));
}

fn gemv<T: Real>(stage: &mut Stage<T>) {
    use ferroblas_drivers::View;
    let (m, n, (_, flips), strided) =
        (2 * stage.size(), stage.size(), trans(stage), stage.random.bool());
    let (a, x, (y, beta)) = (stage.matrix(m, n), stage.matrix(n, 1), output(stage, "syrk", m, 1));
    let operands = [&a.transposed_if(flips), &x.transposed_if(strided), &y.transposed_if(strided)];
    let [.., found] = stage.run(operands, |[a, x, y], _| Call::Gemv {
        alpha: T::from_f64(ALPHA),
        a: a.input().transposed_if(flips),
        x: x.input().transposed_if(strided),
        beta: T::from_f64(beta),
        y: y.transposed_if(strided),
    });
    stage.assert_near(&found.transposed_if(strided), &a.times(&x).plus(ALPHA, beta, &y));
}

fn symm<T: Real>(stage: &mut Stage<T>) {
    let (m, n, uplo) = (stage.size(), stage.size(), stage.uplo());
    let side = if stage.random.bool() { Side::Left } else { Side::Right };
    let order = side.order(m, n);
    let (a, b, (c, beta)) = (
        stage.matrix(order, order).symmetric(uplo),
        stage.matrix(m, n),
        output(stage, "symm", m, n),
    );
    let [.., found] = stage.run([&a.only(uplo), &b, &c], |[a, b, c], _| {
        Call::Level3(
            Level3::symm(side, uplo, m, n, ALPHA, a.input(), b.input(), beta, c.input()),
            c,
        )
    });
    let product = if side == Side::Left { a.times(&b) } else { b.times(&a) };
    stage.assert_near(&found, &product.plus(ALPHA, beta, &c));
}

fn rank_updates<T: Real>(stage: &mut Stage<T>) {
    let (n, k, uplo, (trans, flips), twice) =
        (stage.size(), stage.size(), stage.uplo(), trans(stage), stage.random.bool());
    let (a, b) = (stage.matrix(n, k), stage.matrix(n, k));
    let (c, beta) = output(stage, if twice { "syr2k" } else { "syrk" }, n, n);
    let [.., found] = stage.run(
        [&a.transposed_if(flips), &b.transposed_if(flips), &c.only(uplo)],
        |[a, b, c], _| {
            let call = match twice {
                true => {
                    Level3::syr2k(uplo, trans, n, k, ALPHA, a.input(), b.input(), beta, c.input())
                }
                false => Level3::syrk(uplo, trans, n, k, ALPHA, a.input(), beta, c.input()),
            };
            Call::Level3(call, c)
        },
    );
    let one = a.times(&if twice { &b } else { &a }.transposed());
    let sum = one.plus(1.0, f64::from(twice), &one.transposed());
    stage.assert_near(&found, &sum.plus(ALPHA, beta, &c).only(uplo));
}

fn triangular<T: Real>(stage: &mut Stage<T>) {
    let (m, n, uplo, (trans, flips), solves) =
        (stage.size(), stage.size(), stage.uplo(), trans(stage), stage.random.bool());
    let side = if stage.random.bool() { Side::Left } else { Side::Right };
    let (diag, diagonal) = if stage.random.bool() {
        (Diag::Unit, Diagonal::Unit)
    } else {
        (Diag::NonUnit, Diagonal::Stored)
    };
    let (a, b, flags) = (
        stage.dominant(side.order(m, n)),
        stage.matrix(m, n),
        Triangular { side, uplo, trans, diag },
    );
    stage.library = stage.random.bool().then_some(if solves { "trsm" } else { "trmm" });
    let [_, found] = stage.run([&a.only(uplo), &b], |[a, b], _| {
        let routine = if solves { Level3::trsm } else { Level3::trmm };
        Call::Level3(routine(flags, m, n, ALPHA, a.input(), b.input()), b)
    });
    let a = a.triangle(uplo, diagonal).transposed_if(flips);
    let apply = |x: &Dense| if side == Side::Left { a.times(x) } else { x.times(&a) };
    match solves {
        true => stage.assert_near(&apply(&found), &b.plus(ALPHA, 0.0, &b)),
        false => stage.assert_near(&found, &apply(&b).plus(ALPHA, 0.0, &b)),
    }
}
