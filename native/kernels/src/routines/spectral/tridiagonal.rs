//! The implicit QL iteration on a symmetric tridiagonal matrix. Eigenvalues converge at the top, so
//! a block whose large end is there is taken upside down.

use super::plane::{Rotation, length, symmetric_eigen};
use super::rotations::{Angles, Rotations};
use crate::declined::Declined;
use crate::real::Real;
use crate::view::Vector;
use std::ops::Range;

const SWEEPS_FOR_EACH_VALUE: usize = 30;

/// Leaves the eigenvalues in `d`, in no order.
pub(super) fn diagonalise<T: Real>(
    d: Vector<T>,
    e: Vector<T>,
    mut vectors: Option<&mut Rotations<T>>,
) -> Result<(), Declined> {
    let mut start = 0;
    while start < d.len {
        let rows = start..end_of_block(d, e, start, is_negligible);
        start = rows.end;
        if rows.len() == 1 {
            continue;
        }
        let mirrored = d.get(rows.end - 1).abs() < d.get(rows.start).abs();
        let (d, e) = (
            d.part(rows.clone()).reversed_if(mirrored),
            e.part(rows.start..rows.end - 1).reversed_if(mirrored),
        );
        // A block can be far smaller than the matrix, and its squares must not underflow.
        let largest = (0..e.len)
            .fold(d.get(e.len).abs(), |largest, i| largest.max(d.get(i).abs().max(e.get(i).abs())));
        let unit = if largest < T::EPSILON { largest.binade() } else { T::ONE };
        let scale = |x: Vector<T>, factor: T| {
            (0..x.len).filter(|_| factor != T::ONE).for_each(|i| x.set(i, x.get(i) * factor))
        };
        scale(d, T::ONE / unit);
        scale(e, T::ONE / unit);
        match &mut vectors {
            Some(vectors) => with_vectors(d, e, rows, mirrored, vectors)?,
            None => without_vectors(d, e)?,
        }
        scale(d, unit);
    }
    vectors.into_iter().for_each(Rotations::flush);
    Ok(())
}

fn with_vectors<T: Real>(
    d: Vector<T>,
    e: Vector<T>,
    columns: Range<usize>,
    mirrored: bool,
    vectors: &mut Rotations<T>,
) -> Result<(), Declined> {
    let column = |i: usize| if mirrored { columns.end - 1 - i } else { columns.start + i };
    let (mut top, mut sweeps_left) = (0, SWEEPS_FOR_EACH_VALUE * d.len);
    // Between zeros, no tie is relatively small. But one whose square underflows would stop the
    // bulge, and would give a rotation of too few digits.
    let floor = T::LEAST_NORMAL.sqrt();
    while top + 1 < d.len {
        let bottom = end_of_block(d, e, top, |tie, above, below| {
            tie <= floor || is_negligible(tie, above, below)
        }) - 1;
        if bottom > top + 1 {
            sweeps_left = sweeps_left.checked_sub(1).ok_or(Declined::NoConvergence)?;
            let angles = vectors.chain(column(bottom), !mirrored, bottom - top);
            sweep(d.part(top..bottom + 1), e.part(top..bottom), angles);
            continue;
        } else if bottom > top {
            let (first, second) = if mirrored { (bottom, top) } else { (top, bottom) };
            let (values, rotation) = symmetric_eigen(d.get(first), e.get(top), d.get(second));
            d.set(first, values[0]);
            d.set(second, values[1]);
            vectors.chain(column(first), false, 1).set(0, rotation);
        }
        top = bottom + 1;
    }
    Ok(())
}

/// Pal, Walker and Kahan's form, on the squares of `e`. It takes no roots, and cancels less.
fn without_vectors<T: Real>(d: Vector<T>, e: Vector<T>) -> Result<(), Declined> {
    (0..e.len).for_each(|i| e.set(i, e.get(i) * e.get(i)));
    let (mut top, mut sweeps_left) = (0, SWEEPS_FOR_EACH_VALUE * d.len);
    while top + 1 < d.len {
        let bottom = end_of_block(d, e, top, |square, above, below| {
            square <= T::ROUNDING * T::ROUNDING * (above * below)
        }) - 1;
        if bottom > top + 1 {
            sweeps_left = sweeps_left.checked_sub(1).ok_or(Declined::NoConvergence)?;
            sweep_squares(d.part(top..bottom + 1), e.part(top..bottom));
            continue;
        } else if bottom > top {
            let (values, _) = symmetric_eigen(d.get(top), e.get(top).sqrt(), d.get(bottom));
            d.set(top, values[0]);
            d.set(bottom, values[1]);
        }
        top = bottom + 1;
    }
    Ok(())
}

/// The first test spares most elements the roots.
#[inline(always)]
fn is_negligible<T: Real>(tie: T, above: T, below: T) -> bool {
    tie <= T::ROUNDING * (above + below) && tie <= T::ROUNDING * above.sqrt() * below.sqrt()
}

/// The end of the rows from `start` on that no element of `e` divides, by this test of its magnitude
/// and of its two neighbours' in `d`.
#[inline(always)]
fn end_of_block<T: Real>(
    d: Vector<T>,
    e: Vector<T>,
    start: usize,
    divides: impl Fn(T, T, T) -> bool,
) -> usize {
    let found =
        (start..d.len - 1).find(|&i| divides(e.get(i).abs(), d.get(i).abs(), d.get(i + 1).abs()));
    found.inspect(|&i| e.set(i, T::ZERO)).map_or(d.len, |i| i + 1)
}

/// How far Wilkinson's shift lies below the first diagonal element.
#[inline(always)]
fn shift_below<T: Real>(d: Vector<T>, tie: T) -> T {
    let offset = (d.get(1) - d.get(0)) * T::from_f64(0.5);
    let side = if offset == T::ZERO { tie } else { offset };
    tie / (offset + length(offset, tie).with_sign_of(side)) * tie
}

fn sweep<T: Real>(d: Vector<T>, e: Vector<T>, angles: Angles<T>) {
    let last = e.len;
    let mut lead = d.get(last) - d.get(0) + shift_below(d, e.get(0));
    // What the last rotation has taken from this row's diagonal element.
    let (mut rotation, mut moved) = (Rotation { cos: T::ONE, sin: T::ONE }, T::ZERO);
    for i in (0..last).rev() {
        let (bulge, kept) = (rotation.sin * e.get(i), rotation.cos * e.get(i));
        let landed;
        (rotation, landed) = Rotation::onto_axis(lead, bulge);
        if i + 1 < last {
            e.set(i + 1, landed);
        }
        let below = d.get(i + 1) - moved;
        let mixed = (d.get(i) - below) * rotation.sin + (kept + kept) * rotation.cos;
        moved = rotation.sin * mixed;
        d.set(i + 1, below + moved);
        lead = rotation.cos * mixed - kept;
        angles.set(last - 1 - i, rotation);
    }
    d.set(0, d.get(0) - moved);
    e.set(0, lead);
}

/// Here `cos`, `sin` and `lead` are squares too.
fn sweep_squares<T: Real>(d: Vector<T>, e: Vector<T>) {
    let (last, shift) = (e.len, d.get(0) - shift_below(d, e.get(0).sqrt()));
    let (mut cos, mut sin, mut shifted) = (T::ONE, T::ZERO, d.get(last) - shift);
    let mut lead = shifted * shifted;
    for i in (0..last).rev() {
        let (sum, cos_before, shifted_before) = (lead + e.get(i), cos, shifted);
        if i + 1 < last {
            e.set(i + 1, sin * sum);
        }
        (cos, sin) = (lead / sum, e.get(i) / sum);
        if cos >= T::TINY && lead >= T::LEAST_NORMAL {
            shifted = cos * (d.get(i) - shift) - sin * shifted_before;
            // This division does not wait for the one above.
            lead = shifted * (shifted * (sum / lead));
        } else {
            // That ratio would magnify what underflow has taken from the squares.
            let (root, cos_root) = (sum.sqrt(), lead.sqrt() / sum.sqrt());
            let carried = (cos_before.sqrt() * root).with_sign_of(shifted_before);
            let lead_root = cos_root * (d.get(i) - shift) - sin * carried;
            (shifted, lead) = (cos_root * lead_root, lead_root * lead_root);
        }
        d.set(i + 1, shifted_before + (d.get(i) - shifted));
    }
    e.set(0, sin * lead);
    d.set(0, shift + shifted);
}
