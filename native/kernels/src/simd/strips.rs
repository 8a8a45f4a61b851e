//! A triangle and a contiguous vector: the symmetric and triangular products, and the solve.
//!
//! The triangle is cut into strips of four columns, and a corner where the columns are shortest.
//! The corner and each strip's block on the diagonal are scalar work; the rest is vectors.

use crate::lanes::Lanes;
use crate::real::Real;
use crate::triangle::Triangle;
use crate::view::{Diagonal, Uplo, Vector};
use std::ops::Range;

/// The least order of a solve's corner. In shorter columns, handing each result from scalar to
/// vector code takes longer than the vectors save.
const SOLVE_CORNER: usize = 8;

struct Strip<T> {
    /// The first column.
    start: usize,
    /// Row 0 of each column.
    columns: [*mut T; 4],
    /// The rows outside the block on the diagonal.
    rows: Range<usize>,
}

/// The columns of the corner: at least `least`, and enough to leave whole strips.
#[inline(always)]
fn corner<T>(a: &Triangle<T>, least: usize) -> Range<usize> {
    let order = a.order.min(least + a.order % 4);
    if a.uplo == Uplo::Upper { 0..order } else { a.order - order..a.order }
}

/// The strip that has `between` columns between it and the triangle's shortest end.
#[inline(always)]
fn strip<T: Copy>(a: Triangle<T>, between: usize) -> Strip<T> {
    let start = if a.uplo == Uplo::Upper { between } else { a.order - between - 4 };
    let rows = if a.uplo == Uplo::Upper { 0..start } else { start + 4..a.order };
    Strip {
        start,
        columns: [a.at(0, start), a.at(0, start + 1), a.at(0, start + 2), a.at(0, start + 3)],
        rows,
    }
}

impl<T: Real> Strip<T> {
    /// One pass over the rows outside the diagonal block. It adds the columns times `factors` to
    /// `y` if `ADD`, and returns their products with `x` if `DOT`.
    ///
    /// # Safety
    /// The CPU has `V`'s instruction set. `x` and `y` have the triangle's order.
    #[inline(always)]
    unsafe fn pass<V: Lanes<Real = T>, const ADD: bool, const DOT: bool>(
        &self,
        factors: [T; 4],
        x: *const T,
        y: *mut T,
    ) -> [T; 4] {
        let mut partial = [V::zero(); 4];
        sweep!(V, self.rows.end - self.rows.start, 0, |offset, mask| {
            let i = self.rows.start + offset;
            let x = if DOT { V::read(x.add(i), mask) } else { V::zero() };
            let mut sum = V::zero();
            for c in 0..4 {
                let column = V::read(self.columns[c].wrapping_add(i), mask);
                partial[c] = if DOT { column.mul_add(x, partial[c]) } else { partial[c] };
                sum = column.mul_add(V::splat(factors[c]), sum);
            }
            if ADD {
                sum.add(V::read(y.add(i), mask)).write(y.add(i), mask);
            }
        });
        V::sums(partial)
    }

    /// Element `(i, j)` of the block on the diagonal, or its mirror image: whichever is stored.
    ///
    /// # Safety
    /// `i` and `j` are less than 4, and `uplo` is the triangle's.
    #[inline(always)]
    unsafe fn mirrored(&self, uplo: Uplo, i: usize, j: usize) -> T {
        let (row, column) =
            if uplo == Uplo::Upper { (i.min(j), i.max(j)) } else { (i.max(j), i.min(j)) };
        *self.columns[column].wrapping_add(self.start + row)
    }
}

/// `y += alpha * a * x` for a symmetric `a`.
///
/// # Safety
/// The CPU has `V`'s instruction set. `x` and `y` are contiguous, and have the order of `a`.
pub(crate) unsafe fn symv<V: Lanes>(
    alpha: V::Real,
    a: Triangle<V::Real>,
    x: Vector<V::Real>,
    y: Vector<V::Real>,
) {
    enabled!(V, {
        let (x, y, corner) = (x.ptr, y.ptr, corner(&a, 0));
        for i in corner.clone() {
            let mut sum = V::Real::ZERO;
            for j in corner.clone() {
                sum = V::scalar_mul_add(a.get(i, j), *x.add(j), sum);
            }
            *y.add(i) = V::scalar_mul_add(alpha, sum, *y.add(i));
        }
        for index in 0..a.order / 4 {
            let strip = strip(a, corner.len() + 4 * index);
            let own = x.add(strip.start).cast::<[V::Real; 4]>().read();
            let factors = [alpha * own[0], alpha * own[1], alpha * own[2], alpha * own[3]];
            let mut sums = strip.pass::<V, true, true>(factors, x, y);
            let results = y.add(strip.start).cast::<[V::Real; 4]>();
            let old = results.read();
            for i in 0..4 {
                for j in 0..4 {
                    sums[i] = V::scalar_mul_add(strip.mirrored(a.uplo, i, j), own[j], sums[i]);
                }
                sums[i] = V::scalar_mul_add(alpha, sums[i], old[i]);
            }
            results.write(sums);
        }
    })
}

/// Overwrites `x` with `a * x`, or the same with `a` transposed.
///
/// # Safety
/// The CPU has `V`'s instruction set. `x` is contiguous, and has the order of `a`.
pub(crate) unsafe fn trmv<V: Lanes>(
    a: Triangle<V::Real>,
    transposed: bool,
    diagonal: Diagonal,
    x: Vector<V::Real>,
) {
    enabled!(
        V,
        match (a.uplo, transposed) {
            (Uplo::Upper, true) => multiply::<V, true, false>(a, diagonal, x.ptr),
            (Uplo::Upper, false) => multiply::<V, false, true>(a, diagonal, x.ptr),
            (Uplo::Lower, true) => multiply::<V, true, true>(a, diagonal, x.ptr),
            (Uplo::Lower, false) => multiply::<V, false, false>(a, diagonal, x.ptr),
        }
    )
}

/// The order is the opposite of a solve's, so that each element is used before it is overwritten.
///
/// # Safety
/// The CPU has `V`'s instruction set. `x` has the order of `a`, and the two constants match the
/// triangle as the caller's table does.
#[inline(always)]
unsafe fn multiply<V: Lanes, const TRANSPOSED: bool, const FORWARD: bool>(
    a: Triangle<V::Real>,
    diagonal: Diagonal,
    x: *mut V::Real,
) {
    let (corner, uplo) =
        (corner(&a, 0), if TRANSPOSED == FORWARD { Uplo::Lower } else { Uplo::Upper });
    let multiply_corner = || {
        for step in 0..corner.len() {
            let i = corner.start + nth::<FORWARD>(step, corner.len());
            let mut sum =
                if diagonal == Diagonal::Unit { *x.add(i) } else { a.get(i, i) * *x.add(i) };
            for later in step + 1..corner.len() {
                let j = corner.start + nth::<FORWARD>(later, corner.len());
                sum = sum + a.get(i, j) * *x.add(j);
            }
            *x.add(i) = sum;
        }
    };
    if !TRANSPOSED {
        multiply_corner();
    }
    for step in 0..a.order / 4 {
        let strip =
            strip(a, corner.len() + 4 * if TRANSPOSED { a.order / 4 - 1 - step } else { step });
        let own = x.add(strip.start).cast::<[V::Real; 4]>();
        let values = own.read();
        let mut sums = if TRANSPOSED {
            strip.pass::<V, false, true>(values, x, x)
        } else {
            strip.pass::<V, true, false>(values, x, x)
        };
        for i in 0..4 {
            let pivot =
                if diagonal == Diagonal::Unit { V::Real::ONE } else { strip.mirrored(uplo, i, i) };
            sums[i] = V::scalar_mul_add(pivot, values[i], sums[i]);
            for j in if FORWARD { i + 1..4 } else { 0..i } {
                sums[i] = V::scalar_mul_add(strip.mirrored(uplo, i, j), values[j], sums[i]);
            }
        }
        own.write(sums);
    }
    if TRANSPOSED {
        multiply_corner();
    }
}

/// Overwrites `x` with the solution of `a * solution = x`, or of the transposed system.
///
/// # Safety
/// The CPU has `V`'s instruction set. `x` is contiguous, and has the order of `a`.
pub(crate) unsafe fn trsv<V: Lanes>(
    a: Triangle<V::Real>,
    transposed: bool,
    diagonal: Diagonal,
    x: Vector<V::Real>,
) {
    enabled!(
        V,
        match (a.uplo, transposed) {
            (Uplo::Upper, true) => solve::<V, true, true>(a, diagonal, x.ptr),
            (Uplo::Upper, false) => solve::<V, false, false>(a, diagonal, x.ptr),
            (Uplo::Lower, true) => solve::<V, true, false>(a, diagonal, x.ptr),
            (Uplo::Lower, false) => solve::<V, false, true>(a, diagonal, x.ptr),
        }
    )
}

/// The transposed system starts at the corner, and each strip gathers what is known. The plain one
/// ends there, and each strip scatters what it has found.
///
/// # Safety
/// The CPU has `V`'s instruction set. `x` has the order of `a`, and the two constants match the
/// triangle as the caller's table does.
#[inline(always)]
unsafe fn solve<V: Lanes, const TRANSPOSED: bool, const FORWARD: bool>(
    a: Triangle<V::Real>,
    diagonal: Diagonal,
    x: *mut V::Real,
) {
    let uplo = if TRANSPOSED == FORWARD { Uplo::Upper } else { Uplo::Lower };
    let corner = corner(&a, SOLVE_CORNER);
    let strips = (a.order - corner.len()) / 4;
    if TRANSPOSED {
        solve_corner::<V, TRANSPOSED, FORWARD>(
            a.part(corner.clone()),
            diagonal,
            x.add(corner.start),
        );
    }
    for step in 0..strips {
        let strip = strip(a, corner.len() + 4 * nth::<TRANSPOSED>(step, strips));
        let own = x.add(strip.start).cast::<[V::Real; 4]>();
        let mut values = own.read();
        if TRANSPOSED {
            let known = strip.pass::<V, false, true>(values, x, x);
            for i in 0..4 {
                values[i] = values[i] - known[i];
            }
        }
        for step in 0..4 {
            let i = nth::<FORWARD>(step, 4);
            for earlier in 0..step {
                let j = nth::<FORWARD>(earlier, 4);
                values[i] = V::scalar_mul_add(-strip.mirrored(uplo, i, j), values[j], values[i]);
            }
            values[i] = divide(values[i], strip.columns[i].wrapping_add(strip.start + i), diagonal);
        }
        own.write(values);
        if !TRANSPOSED {
            strip.pass::<V, true, false>([-values[0], -values[1], -values[2], -values[3]], x, x);
        }
    }
    if !TRANSPOSED {
        solve_corner::<V, TRANSPOSED, FORWARD>(
            a.part(corner.clone()),
            diagonal,
            x.add(corner.start),
        );
    }
}

/// # Safety
/// `x` has the order of `a`, which is at most `SOLVE_CORNER + 3`.
#[inline(always)]
#[expect(unused_assignments, reason = "no step follows the last to read what it keeps")]
unsafe fn solve_corner<V: Lanes, const TRANSPOSED: bool, const FORWARD: bool>(
    a: Triangle<V::Real>,
    diagonal: Diagonal,
    x: *mut V::Real,
) {
    debug_assert!(a.order <= SOLVE_CORNER + 3);
    // Both arrays are indexed by step. The steps are written out, which the compiler will not do
    // for so long a loop, so that the values stay in registers.
    let mut columns = [x; SOLVE_CORNER + 3];
    let mut values = [V::Real::ZERO; SOLVE_CORNER + 3];
    macro_rules! steps {
        ($($step:literal)*) => {
            const { assert!([$($step),*].len() == SOLVE_CORNER + 3) };
            $(
                if $step == a.order {
                    return;
                }
                let i = nth::<FORWARD>($step, a.order);
                let (column, mut value) = (a.at(0, i), *x.add(i));
                for (earlier, known) in values.split_at($step).0.iter().enumerate() {
                    let j = nth::<FORWARD>(earlier, a.order);
                    let element = if TRANSPOSED { column.wrapping_add(j) } else { columns[earlier].wrapping_add(i) };
                    value = V::scalar_mul_add(-*element, *known, value);
                }
                value = divide(value, column.wrapping_add(i), diagonal);
                (columns[$step], values[$step], *x.add(i)) = (column, value, value);
            )*
        };
    }
    steps!(0 1 2 3 4 5 6 7 8 9 10);
}

#[inline(always)]
fn nth<const FORWARD: bool>(step: usize, count: usize) -> usize {
    if FORWARD { step } else { count - 1 - step }
}

/// # Safety
/// `by` is readable, unless the diagonal is `Unit`.
#[inline(always)]
unsafe fn divide<T: Real>(value: T, by: *const T, diagonal: Diagonal) -> T {
    match diagonal {
        Diagonal::Unit => value,
        Diagonal::Stored => value / *by,
        // The reciprocal does not wait for `value`, so the division leaves the critical path.
        Diagonal::Roots => value * (T::ONE / *by),
    }
}
