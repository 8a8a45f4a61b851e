//! The QR iteration on an upper bidiagonal matrix, after Demmel and Kahan: every singular value is
//! found to high relative accuracy.

use super::plane::{Rotation, smaller_singular_value, triangular_svd};
use super::rotations::{Angles, Rotations};
use crate::declined::Declined;
use crate::real::Real;
use crate::view::Vector;

/// For each element of a square matrix of the same order.
const STEPS_FOR_EACH_ELEMENT: usize = 6;

/// Leaves the singular values in `d`, with signs and in no order.
pub(super) fn diagonalise<'a, T: Real>(
    d: Vector<T>,
    e: Vector<T>,
    left: &mut Rotations<'a, T>,
    right: &mut Rotations<'a, T>,
) -> Result<(), Declined> {
    let (n, order) = (d.len, T::from_f64(d.len as f64));
    // The eighth root of the precision, but at least 10.
    let tolerance = T::ROUNDING * T::from_f64(if size_of::<T>() == 8 { 98.7 } else { 10.0 });
    let floor = tolerance * least_value(d, e, None).unwrap_or(T::ZERO) / order.sqrt();
    let (mut end, mut last_block, mut mirrored) = (n, 0..0, false);
    let mut steps_left = STEPS_FOR_EACH_ELEMENT * n * n;
    while end > 1 {
        let (mut start, mut largest) = (end - 1, d.get(end - 1).abs());
        while start > 0 && e.get(start - 1).abs() > floor {
            start -= 1;
            largest = largest.max(d.get(start).abs().max(e.get(start).abs()));
        }
        if start > 0 {
            e.set(start - 1, T::ZERO);
        }
        if start + 2 == end {
            let (values, rotations) = triangular_svd(d.get(start), e.get(start), d.get(start + 1));
            d.set(start, values[0]);
            d.set(start + 1, values[1]);
            left.chain(start, false, 1).set(0, rotations[0]);
            right.chain(start, false, 1).set(0, rotations[1]);
        }
        if start + 2 >= end {
            end = start;
            continue;
        }
        // Values converge at the bottom, which must be the small end of a graded matrix.
        if start >= last_block.end || end <= last_block.start {
            mirrored = d.get(start).abs() < d.get(end - 1).abs();
        }
        let (d, e) = (
            d.part(start..end).reversed_if(mirrored),
            e.part(start..end - 1).reversed_if(mirrored),
        );
        let last = e.len;
        if e.get(last - 1).abs() <= tolerance * d.get(last).abs() {
            e.set(last - 1, T::ZERO);
            continue;
        }
        let Some(least) = least_value(d, e, Some(tolerance)) else { continue };
        (last_block, steps_left) =
            (start..end, steps_left.checked_sub(last).ok_or(Declined::NoConvergence)?);
        // A shift would cost the small values their accuracy, if they are far enough below the
        // large.
        let may_shift = order * tolerance * (least / largest) > T::ROUNDING;
        let shift = if may_shift {
            smaller_singular_value(d.get(last - 1), e.get(last - 1), d.get(last))
        } else {
            T::ZERO
        };
        let first = if mirrored { end - 1 } else { start };
        let (left, right) = (left.chain(first, mirrored, last), right.chain(first, mirrored, last));
        let (left, right) = if mirrored { (right, left) } else { (left, right) };
        if may_shift && (shift / d.get(0)) * (shift / d.get(0)) >= T::ROUNDING {
            shifted_sweep(d, e, shift, left, right);
        } else {
            unshifted_sweep(d, e, left, right);
        }
    }
    left.flush();
    right.flush();
    Ok(())
}

/// A bound on the smallest singular value, to a factor of the order's root. If an element of `e` is
/// within the tolerance of the bound for the rows above it, clears that and returns none.
#[inline]
fn least_value<T: Real>(d: Vector<T>, e: Vector<T>, tolerance: Option<T>) -> Option<T> {
    // The reciprocals' recurrence has no division that waits for the last.
    let mut reciprocal = T::ONE / d.get(0).abs();
    let mut greatest = reciprocal;
    for i in 0..e.len {
        let share = if e.get(i) == T::ZERO { T::ZERO } else { e.get(i).abs() * reciprocal };
        if tolerance.is_some_and(|tolerance| share <= tolerance) {
            e.set(i, T::ZERO);
            return None;
        }
        reciprocal = (T::ONE + share) * (T::ONE / d.get(i + 1).abs());
        greatest = greatest.max(reciprocal);
    }
    Some(T::ONE / greatest)
}

fn shifted_sweep<T: Real>(d: Vector<T>, e: Vector<T>, shift: T, left: Angles<T>, right: Angles<T>) {
    let (mut diagonal, mut tie) = (d.get(0), e.get(0));
    let mut lead = (diagonal.abs() - shift) * (T::ONE.with_sign_of(diagonal) + shift / diagonal);
    let mut bulge = tie;
    for i in 0..e.len {
        let (across, landed) = Rotation::onto_axis(lead, bulge);
        if i > 0 {
            e.set(i - 1, landed);
        }
        (lead, tie) = across.apply(diagonal, tie);
        let (down, landed) = Rotation::onto_axis(lead, across.sin * d.get(i + 1));
        d.set(i, landed);
        (lead, diagonal) = down.apply(tie, across.cos * d.get(i + 1));
        if i + 1 < e.len {
            (bulge, tie) = (down.sin * e.get(i + 1), down.cos * e.get(i + 1));
        }
        right.set(i, across);
        left.set(i, down);
    }
    d.set(e.len, diagonal);
    e.set(e.len - 1, lead);
}

/// It subtracts nothing, so nothing cancels.
fn unshifted_sweep<T: Real>(d: Vector<T>, e: Vector<T>, left: Angles<T>, right: Angles<T>) {
    let (mut across, mut down) = (Rotation::NONE, Rotation::NONE);
    for i in 0..e.len {
        let (landed, diagonal);
        (across, landed) = Rotation::onto_axis(d.get(i) * across.cos, e.get(i));
        if i > 0 {
            e.set(i - 1, down.sin * landed);
        }
        (down, diagonal) = Rotation::onto_axis(down.cos * landed, d.get(i + 1) * across.sin);
        d.set(i, diagonal);
        right.set(i, across);
        left.set(i, down);
    }
    let rest = d.get(e.len) * across.cos;
    d.set(e.len, rest * down.cos);
    e.set(e.len - 1, rest * down.sin);
}
