//! The recursive algorithms, each written once for small and large matrices.
//!
//! A function here cuts its problem in two at `at`, and hands the halves and the product between
//! them back to an [`Engine`]. The kernels are an engine that works on one thread, and recurses down
//! to their inner loops. The drivers are one that shares each step among threads, and recurses down
//! to the kernels.
//!
//! Only the left-hand forms are here: a right-hand one is the left-hand one of the transposes.

use crate::real::Real;
use crate::routines::{Failure, Order};
use crate::table::Kernels;
use crate::view::{Diagonal, Matrix, Uplo, Vector, View};
use std::ops::Range;

/// Declares [`Engine`], whose methods mean what those of [`Kernels`] do, and implements it for them.
macro_rules! engine {
    ($(fn $name:ident($($argument:ident: $type:ty),*) $(-> $result:ty)?;)*) => {
        pub trait Engine<T: Real> {
            type Input: View + From<Self::Output>;
            type Output: View;
            /// Row interchanges, which count from 1 as LAPACK's do.
            type Pivots: Copy;

            fn pivots_in(pivots: Self::Pivots, range: Range<usize>) -> Self::Pivots;
            fn add_to_pivots(pivots: Self::Pivots, rows: usize);
            $(fn $name(&self, $($argument: $type),*) $(-> $result)?;)*
        }

        impl<'a, T: Real> Engine<T> for &'a Kernels<T> {
            type Input = Matrix<'a, T>;
            type Output = Matrix<'a, T>;
            type Pivots = Vector<'a, i32>;

            #[inline(always)]
            fn pivots_in(pivots: Self::Pivots, range: Range<usize>) -> Self::Pivots {
                pivots.part(range)
            }

            #[inline(always)]
            fn add_to_pivots(pivots: Self::Pivots, rows: usize) {
                (0..pivots.len).for_each(|i| pivots.set(i, pivots.get(i) + rows as i32));
            }

            $(#[inline(always)]
            fn $name(&self, $($argument: $type),*) $(-> $result)? {
                Kernels::$name(self, $($argument),*)
            })*
        }
    };
}

engine! {
    fn apply_beta_to_matrix(beta: T, c: Self::Output);
    fn gemm(alpha: T, a: Self::Input, b: Self::Input, beta: T, c: Self::Output);
    fn syrk(uplo: Uplo, alpha: T, a: Self::Input, beta: T, c: Self::Output);
    fn symm(alpha: T, a: Self::Input, uplo: Uplo, b: Self::Input, beta: T, c: Self::Output);
    fn trsm(alpha: T, a: Self::Input, uplo: Uplo, diagonal: Diagonal, b: Self::Output);
    fn trmm(alpha: T, a: Self::Input, uplo: Uplo, diagonal: Diagonal, b: Self::Output);
    fn subtract_in_order(a: Self::Input, b: Self::Input, c: Self::Output);
    fn eliminate_in_order(a: Self::Input, b: Self::Output);
    fn laswp(a: Self::Output, pivots: Self::Pivots, order: Order);
    fn getrf(a: Self::Output, pivots: Self::Pivots) -> Result<(), Failure>;
    fn potrf(a: Self::Output, uplo: Uplo) -> Result<(), Failure>;
    fn invert_triangle(a: Self::Output, uplo: Uplo, diagonal: Diagonal);
    fn gram_of_lower(a: Self::Output);
}

/// A triangular system cut in two. The `free` rows depend on no others.
struct Split<A, B> {
    free: (A, B),
    s_factor: A,
    bound: (A, B),
}

impl<A: View, B: View> Split<A, B> {
    #[inline(always)]
    fn new(a: A, uplo: Uplo, b: B, at: usize) -> Self {
        let ([a11, a12, a21, a22], (b1, b2)) = (a.quarters(at), b.split_rows(at));
        match uplo {
            Uplo::Lower => Self { free: (a11, b1), s_factor: a21, bound: (a22, b2) },
            Uplo::Upper => Self { free: (a22, b2), s_factor: a12, bound: (a11, b1) },
        }
    }
}

/// `b = inverse(a) * b`
#[inline]
pub fn trsm<T: Real, E: Engine<T>>(
    engine: &E,
    at: usize,
    a: E::Input,
    uplo: Uplo,
    diagonal: Diagonal,
    b: E::Output,
) {
    let Split { free, s_factor, bound } = Split::new(a, uplo, b, at);
    engine.trsm(T::ONE, free.0, uplo, diagonal, free.1);
    engine.gemm(-T::ONE, s_factor, free.1.into(), T::ONE, bound.1);
    engine.trsm(T::ONE, bound.0, uplo, diagonal, bound.1);
}

/// `b = a * b`
#[inline]
pub fn trmm<T: Real, E: Engine<T>>(
    engine: &E,
    at: usize,
    a: E::Input,
    uplo: Uplo,
    diagonal: Diagonal,
    b: E::Output,
) {
    let Split { free, s_factor, bound } = Split::new(a, uplo, b, at);
    engine.trmm(T::ONE, bound.0, uplo, diagonal, bound.1);
    engine.gemm(T::ONE, s_factor, free.1.into(), T::ONE, bound.1);
    engine.trmm(T::ONE, free.0, uplo, diagonal, free.1);
}

/// `c = alpha * a * b + beta * c`, for a symmetric `a` given by its lower half.
#[inline]
pub fn symm<T: Real, E: Engine<T>>(
    engine: &E,
    at: usize,
    alpha: T,
    a: E::Input,
    b: E::Input,
    beta: T,
    c: E::Output,
) {
    let ([a11, _, a21, a22], (b1, b2), (c1, c2)) =
        (a.quarters(at), b.split_rows(at), c.split_rows(at));
    engine.symm(alpha, a11, Uplo::Lower, b1, beta, c1);
    engine.symm(alpha, a22, Uplo::Lower, b2, beta, c2);
    engine.gemm(alpha, a21.transposed(), b2, T::ONE, c1);
    engine.gemm(alpha, a21, b1, T::ONE, c2);
}

#[inline]
pub fn eliminate_in_order<T: Real, E: Engine<T>>(engine: &E, at: usize, a: E::Input, b: E::Output) {
    let Split { free, s_factor, bound } = Split::new(a, Uplo::Lower, b, at);
    engine.eliminate_in_order(free.0, free.1);
    engine.subtract_in_order(s_factor, free.1.into(), bound.1);
    engine.eliminate_in_order(bound.0, bound.1);
}

/// Does to the columns `rest` what factoring `panel` would have done to them.
#[inline]
pub fn update_by_lu_panel<T: Real, E: Engine<T>>(
    engine: &E,
    panel: E::Input,
    pivots: E::Pivots,
    rest: E::Output,
) {
    let ((triangle, below), (top, bottom)) =
        (panel.split_rows(panel.cols()), rest.split_rows(panel.cols()));
    engine.laswp(rest, pivots, Order::Forward);
    engine.eliminate_in_order(triangle, top);
    engine.subtract_in_order(below, top.into(), bottom);
}

/// Completes the LU factorisation of a matrix whose first `at` columns are factored.
#[inline]
pub fn finish_getrf<T: Real, E: Engine<T>>(
    engine: &E,
    at: usize,
    a: E::Output,
    pivots: E::Pivots,
) -> Result<(), Failure> {
    let first = E::pivots_in(pivots, 0..at);
    let second = E::pivots_in(pivots, at..a.rows().min(a.cols()));
    update_by_lu_panel(engine, a.column_range(0..at).into(), first, a.column_range(at..a.cols()));
    let [_, _, a21, a22] = a.quarters(at);
    let outcome = engine.getrf(a22, second);
    engine.laswp(a21, second, Order::Forward);
    E::add_to_pivots(second, at);
    outcome.map_err(|failure| failure.after(at))
}

/// Solves with the factors from `getrf`, or with their transposes.
#[inline]
pub fn getrs<T: Real, E: Engine<T>>(
    engine: &E,
    factors: E::Input,
    pivots: E::Pivots,
    transposed: bool,
    b: E::Output,
) {
    if transposed {
        engine.trsm(T::ONE, factors.transposed(), Uplo::Lower, Diagonal::Stored, b);
        engine.trsm(T::ONE, factors.transposed(), Uplo::Upper, Diagonal::Unit, b);
        engine.laswp(b, pivots, Order::Backward);
    } else {
        engine.laswp(b, pivots, Order::Forward);
        engine.trsm(T::ONE, factors, Uplo::Lower, Diagonal::Unit, b);
        engine.trsm(T::ONE, factors, Uplo::Upper, Diagonal::Stored, b);
    }
}

/// Factors the columns of a lower triangle that `panel` holds from their diagonal down.
#[inline]
pub fn factor_cholesky_panel<T: Real, E: Engine<T>>(
    engine: &E,
    panel: E::Output,
) -> Result<(), Failure> {
    let (triangle, below) = panel.split_rows(panel.cols());
    engine.potrf(triangle, Uplo::Lower)?;
    engine.trsm(T::ONE, triangle.into(), Uplo::Lower, Diagonal::Roots, below.transposed());
    Ok(())
}

/// Factors the lower half of `a`.
#[inline]
pub fn potrf<T: Real, E: Engine<T>>(engine: &E, at: usize, a: E::Output) -> Result<(), Failure> {
    let [_, _, a21, a22] = a.quarters(at);
    factor_cholesky_panel(engine, a.column_range(0..at))?;
    engine.syrk(Uplo::Lower, -T::ONE, a21.into(), T::ONE, a22);
    engine.potrf(a22, Uplo::Lower).map_err(|failure| failure.after(at))
}

/// Solves with a lower factor from `potrf`.
#[inline]
pub fn potrs<T: Real, E: Engine<T>>(engine: &E, lower: E::Input, b: E::Output) {
    engine.trsm(T::ONE, lower, Uplo::Lower, Diagonal::Roots, b);
    engine.trsm(T::ONE, lower.transposed(), Uplo::Upper, Diagonal::Roots, b);
}

/// The block off the diagonal is multiplied by an inverse before it meets a solve, as in LAPACK.
/// Two solves would overflow on a large matrix whose inverse is well within range.
#[inline]
pub fn invert_triangle<T: Real, E: Engine<T>>(
    engine: &E,
    at: usize,
    a: E::Output,
    uplo: Uplo,
    diagonal: Diagonal,
) {
    let [a11, a12, a21, a22] = a.quarters(at);
    let (beside, block, last) = if uplo == Uplo::Upper { (a11, a12, a22) } else { (a22, a21, a11) };
    engine.invert_triangle(beside, uplo, diagonal);
    engine.trmm(T::ONE, beside.into(), uplo, diagonal, block);
    engine.trsm(-T::ONE, last.transposed().into(), uplo.flipped(), diagonal, block.transposed());
    engine.invert_triangle(last, uplo, diagonal);
}

/// Overwrites a lower triangle `L` with the lower half of `transpose(L) * L`.
#[inline]
pub fn gram_of_lower<T: Real, E: Engine<T>>(engine: &E, at: usize, a: E::Output) {
    let [a11, _, a21, a22] = a.quarters(at);
    engine.gram_of_lower(a11);
    engine.syrk(Uplo::Lower, T::ONE, a21.transposed().into(), T::ONE, a11);
    engine.trmm(T::ONE, a22.transposed().into(), Uplo::Upper, Diagonal::Stored, a21);
    engine.gram_of_lower(a22);
}

/// Overwrites `b` with the least-squares solution of `Q * r * x = b`, or else with the solution of
/// least norm of the transposed system. `apply_q` multiplies `b` by `Q`, transposed if it is told so.
#[inline]
pub fn solve_by_qr<T: Real, E: Engine<T>>(
    engine: &E,
    r: E::Input,
    apply_q: impl Fn(bool),
    overdetermined: bool,
    b: E::Output,
) {
    let (top, bottom) = b.split_rows(r.rows());
    if overdetermined {
        apply_q(true);
        engine.trsm(T::ONE, r, Uplo::Upper, Diagonal::Stored, top);
    } else {
        engine.trsm(T::ONE, r.transposed(), Uplo::Lower, Diagonal::Stored, top);
        engine.apply_beta_to_matrix(T::ZERO, bottom);
        apply_q(false);
    }
}
