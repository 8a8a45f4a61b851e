//! Tells whether NVBLAS has finished a tile, in time that grows only with the tile's area.
//!
//! A mark in the output shows each element that was never written. It cannot serve `trmm` and
//! `trsm`, whose output is their input, nor show a sum that was stored half done. For those there
//! is a checksum on each column: every routine is a sum of products `L R`, and for a vector of
//! weights `w`, `(w L) R` must be `w` times the result.

use crate::{Level3, Op, Precision, Real, Side, Trans, Uplo};
use std::ops::Range;

/// Signalling NaNs. Arithmetic makes them quiet, so that no result is one.
const MARK_32: u32 = 0x7F8F_EB1A;
const MARK_64: u64 = 0x7FF0_FEB1_A5FE_B1A5;

/// In rounding errors of the sum of a checksum's magnitudes. If it is exceeded, the CPU computes
/// the tile again.
const TOLERANCE: f64 = 8.0;

/// The mark to fill an output with.
pub fn unwritten<T: Real>() -> T {
    // SAFETY: `T` is the float of that size. A conversion would make the NaN quiet.
    unsafe {
        match T::PRECISION {
            Precision::Single => std::mem::transmute_copy(&MARK_32),
            Precision::Double => std::mem::transmute_copy(&MARK_64),
        }
    }
}

pub fn has_unwritten<T: Real>(op: Op, rows: usize, result: &[T]) -> bool {
    // SAFETY: as in `unwritten`.
    let is_mark = |element: &T| unsafe {
        match T::PRECISION {
            Precision::Single => std::mem::transmute_copy::<T, u32>(element) == MARK_32,
            Precision::Double => std::mem::transmute_copy::<T, u64>(element) == MARK_64,
        }
    };
    written(op, rows, result).any(|column| column.iter().fold(false, |any, x| any | is_mark(x)))
}

/// Whether `result` passes for the call's, taking `beta` as zero. `call.c` is the output as it was.
pub fn is_plausible<T: Real>(call: &Level3<&[T]>, result: &[T]) -> bool {
    let Level3 { m, n, k, alpha, .. } = *call;
    let plain = |elements| Factor::of(elements, Trans::No, m, n);
    let symmetric =
        |elements, uplo, order| Factor { elements, rows: order, form: Form::Mirrored(uplo) };
    let sided =
        |side, square, other| if side == Side::Left { [square, other] } else { [other, square] };
    let outer = |trans: Trans, left, right| {
        [Factor::of(left, trans, n, k), Factor::of(right, trans.flipped(), k, n)]
    };
    let weights = weights(m);
    let product = |[left, right]: [Factor<T>; 2]| right.weighed(&left.weighed(&weights));

    let (scaled, other) = match call.op {
        Op::Gemm { trans_a, trans_b } => (
            product([Factor::of(call.a, trans_a, m, k), Factor::of(call.b, trans_b, k, n)]),
            plain(result).weighed(&weights),
        ),
        Op::Symm { side, uplo } => (
            product(sided(side, symmetric(call.a, uplo, k), plain(call.b))),
            plain(result).weighed(&weights),
        ),
        Op::Syrk { uplo, trans } => {
            (product(outer(trans, call.a, call.a)), symmetric(result, uplo, n).weighed(&weights))
        }
        Op::Syr2k { uplo, trans } => {
            let mut both = product(outer(trans, call.a, call.b));
            both.iter_mut().zip(product(outer(trans, call.b, call.a))).for_each(|(x, y)| x.add(y));
            (both, symmetric(result, uplo, n).weighed(&weights))
        }
        Op::Trmm(flags) | Op::Trsm(flags) => {
            if is_much_unchanged(call.c, result, m.max(n)) {
                return false;
            }
            let triangle = Factor::of(call.a, flags.trans, k, k);
            let times_triangle = |matrix| product(sided(flags.side, triangle, plain(matrix)));
            match call.op {
                Op::Trmm(_) => (times_triangle(call.c), plain(result).weighed(&weights)),
                _ => (plain(call.c).weighed(&weights), times_triangle(result)),
            }
        }
    };
    scaled.iter().zip(other).all(|(scaled, other)| {
        let bound = alpha.abs() * scaled.magnitude + other.magnitude;
        let error = (alpha * scaled.value - other.value).abs();
        bound.is_finite() && error <= TOLERANCE * epsilon::<T>() * bound
    })
}

/// Whether `found` is further from `right` than rounding explains. Where `right` is not finite,
/// libraries differ in how far that spreads, so nothing is concluded.
pub fn differs<T: Real>(op: Op, rows: usize, right: &[T], found: &[T]) -> bool {
    let values = |matrix| written::<T>(op, rows, matrix).flatten().map(|&x| -> f64 { x.into() });
    let largest = values(right).map(f64::abs).fold(0.0, f64::max);
    let close = |(x, y): (f64, f64)| (x - y).abs() <= epsilon::<T>().sqrt() * largest;
    values(right).all(f64::is_finite) && !values(right).zip(values(found)).all(close)
}

/// A checksum can miss a triangle close to the identity. A unit diagonal leaves one line unchanged.
fn is_much_unchanged<T: Real>(before: &[T], after: &[T], line: usize) -> bool {
    let zero = T::from_f64(0.0);
    before.iter().zip(after).filter(|&(&old, &new)| old == new && old != zero).count() > 2 * line
}

fn epsilon<T: Real>() -> f64 {
    if T::PRECISION == Precision::Single { f32::EPSILON.into() } else { f64::EPSILON }
}

/// Of each column of an output, the part that the routine writes.
fn written<T>(op: Op, rows: usize, output: &[T]) -> impl Iterator<Item = &[T]> {
    output.chunks_exact(rows).enumerate().map(move |(index, column)| match op {
        Op::Syrk { uplo: Uplo::Upper, .. } | Op::Syr2k { uplo: Uplo::Upper, .. } => {
            &column[..=index]
        }
        Op::Syrk { .. } | Op::Syr2k { .. } => &column[index..],
        _ => column,
    })
}

/// A sum, and the sum of its terms' magnitudes, which bounds its rounding error.
#[derive(Clone, Copy, Default)]
struct Sum {
    value: f64,
    magnitude: f64,
}

impl Sum {
    fn add(&mut self, other: Self) {
        self.value += other.value;
        self.magnitude += other.magnitude;
    }

    fn times(self, factor: impl Into<f64>) -> Self {
        let factor = factor.into();
        Self { value: self.value * factor, magnitude: self.magnitude * factor.abs() }
    }
}

/// Between one half and one in size, with signs that follow no pattern that a matrix would.
fn weights(count: usize) -> Vec<Sum> {
    let mut state = 0x9E37_79B9_7F4A_7C15_u64;
    let next = |_| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        let magnitude = 0.5 + ((state >> 32) & 0xFFFF) as f64 / f64::from(1 << 17);
        Sum { value: if state >> 63 == 0 { magnitude } else { -magnitude }, magnitude }
    };
    (0..count).map(next).collect()
}

#[derive(Clone, Copy)]
enum Form {
    Plain,
    Transposed,
    Mirrored(Uplo),
}

/// A packed matrix with `rows` rows in memory, and how a routine reads it.
#[derive(Clone, Copy)]
struct Factor<'a, T> {
    elements: &'a [T],
    rows: usize,
    form: Form,
}

impl<'a, T: Real> Factor<'a, T> {
    /// One that is `rows` by `columns` after `trans`.
    fn of(elements: &'a [T], trans: Trans, rows: usize, columns: usize) -> Self {
        let form = if trans == Trans::No { Form::Plain } else { Form::Transposed };
        Self { elements, rows: trans.stored(rows, columns).0, form }
    }

    /// The row vector `weights` times this matrix.
    fn weighed(&self, weights: &[Sum]) -> Vec<Sum> {
        let columns = self.elements.chunks_exact(self.rows);
        let count = if let Form::Plain = self.form { columns.len() } else { self.rows };
        let mut sums = vec![Sum::default(); count];
        for (index, column) in columns.enumerate() {
            // The rows that count as they are stored, and those that count transposed.
            let (down, across): (Range<usize>, Range<usize>) = match self.form {
                Form::Plain => (0..self.rows, 0..0),
                Form::Transposed => (0..0, 0..self.rows),
                Form::Mirrored(Uplo::Upper) => (0..index + 1, 0..index),
                Form::Mirrored(Uplo::Lower) => (index..self.rows, index + 1..self.rows),
            };
            if !down.is_empty() {
                sums[index].add(dot(&weights[down.clone()], &column[down]));
            }
            for (sum, &element) in sums[across.clone()].iter_mut().zip(&column[across]) {
                sum.add(weights[index].times(element));
            }
        }
        sums
    }
}

/// Four sums at once, as each addition waits for the last.
fn dot<T: Real>(weights: &[Sum], column: &[T]) -> Sum {
    let mut parts = [Sum::default(); 4];
    let ((weights, last_weights), (column, last)) =
        (weights.as_chunks::<4>(), column.as_chunks::<4>());
    for (weights, elements) in weights.iter().zip(column) {
        (0..4).for_each(|lane| parts[lane].add(weights[lane].times(elements[lane])));
    }
    let mut total = Sum::default();
    let rest = last_weights.iter().zip(last).map(|(weight, &element)| weight.times(element));
    parts.into_iter().chain(rest).for_each(|part| total.add(part));
    total
}
