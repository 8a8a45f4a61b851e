//! Francis's double-shift QR iteration on a Hessenberg matrix.

use super::plane::{Rotation, standardise};
use crate::declined::Declined;
use crate::real::Real;
use crate::simd::bulge::Sweep;
use crate::table::Kernels;
use crate::view::{Matrix, Vector, View};
use crate::workspace::WorkMatrix;

const SWEEPS_FOR_EACH_VALUE: usize = 30;
/// After so many sweeps without a value, an arbitrary shift breaks what may be a cycle.
const STALLED_AFTER: usize = 10;

/// The workspace of [`triangularise`]: `z` lies in the whole vectors just above `h`, and a spare row
/// and column of zeros follow `h`.
pub(super) fn workspace<T: Real>(kernels: &Kernels<T>, n: usize, z_rows: usize) -> WorkMatrix {
    WorkMatrix::Zeros(kernels.padded(z_rows) + n + 1, n + 1)
}

/// The places of `h` and `z` in that [`workspace`].
pub(super) fn in_workspace<T: Real>(workspace: Matrix<T>, z_rows: usize) -> (Matrix<T>, Matrix<T>) {
    let n = workspace.cols - 1;
    (
        workspace.block(workspace.rows - 1 - n..workspace.rows - 1, 0..n),
        workspace.block(0..z_rows, 0..n),
    )
}

/// Overwrites `h` with its real Schur form and multiplies `z` by the vectors. If `z` has no rows, only
/// the blocks on the diagonal are kept right.
///
/// # Safety
/// `h` and `z` are from [`in_workspace`].
pub(super) unsafe fn triangularise<T: Real>(
    kernels: &Kernels<T>,
    h: Matrix<T>,
    z: Matrix<T>,
) -> Result<(), Declined> {
    let (n, mut end, mut sweeps) = (h.rows, h.rows, 0);
    while end > 0 {
        let start = (1..end).rfind(|&k| is_negligible(h, k)).unwrap_or(0);
        if start > 0 {
            h.set(start, start - 1, T::ZERO);
        }
        if start + 2 == end {
            split_pair(h, z, start);
        }
        if start + 2 >= end {
            (end, sweeps) = (start, 0);
            continue;
        } else if sweeps == SWEEPS_FOR_EACH_VALUE {
            return Err(Declined::NoConvergence);
        }
        let shift = shift(h, end - 1, sweeps > 0 && sweeps % STALLED_AFTER == 0);
        let (first, bulge) = first_row(h, start, end, shift);
        let (top, right) =
            if z.is_empty() { (start as isize, end) } else { (-(kernels.padded(n) as isize), n) };
        let (steps, starts_inside) = (first..end - 1, first > start);
        let sweep = Sweep { h, steps, end, starts_inside, bulge: Some(bulge), top, right };
        // SAFETY: by the caller's promise.
        unsafe { (kernels.loops.chase_bulge)(&sweep) };
        sweeps += 1;
    }
    Ok(())
}

/// Ahues and Tisseur's test of the element before diagonal element `k`, which spares a graded matrix.
#[inline]
pub(super) fn is_negligible<T: Real>(h: Matrix<T>, k: usize) -> bool {
    let (below, first, second) = (h.get(k, k - 1).abs(), h.get(k - 1, k - 1), h.get(k, k));
    let mut around = first.abs() + second.abs();
    if around == T::ZERO {
        let neighbours = [k - 1, k + 1].into_iter().filter(|i| (1..h.rows).contains(i));
        around = neighbours.fold(T::ZERO, |sum, i| sum + h.get(i, i - 1).abs());
    }
    if below > T::EPSILON * around {
        return below <= T::TINY;
    }
    let (above, gap) = (h.get(k - 1, k).abs(), (first - second).abs());
    let (ties, values) =
        ((below.min(above), below.max(above)), (gap.min(second.abs()), gap.max(second.abs())));
    let scale = ties.1 + values.1;
    below <= T::TINY
        || ties.0 * (ties.1 / scale) <= T::TINY.max(T::EPSILON * (values.0 * (values.1 / scale)))
}

/// The real and imaginary parts of an eigenvalue of the block that ends at `last`: if they are real,
/// the nearer to that element.
fn shift<T: Real>(h: Matrix<T>, last: usize, arbitrary: bool) -> (T, T) {
    let corner = h.get(last, last);
    let mut block =
        [h.get(last - 1, last - 1), h.get(last - 1, last), h.get(last, last - 1), corner];
    if arbitrary {
        let size = block[2].abs() + h.get(last - 1, last - 2).abs();
        let diagonal = corner + T::from_f64(0.75) * size;
        block = [diagonal, T::from_f64(-0.4375) * size, size, diagonal];
    }
    let scale = block.iter().fold(T::ZERO, |sum, element| sum + element.abs());
    let [a, b, c, d] = block.map(|element| element / scale);
    let mean = (a + d) * T::from_f64(0.5);
    let determinant = (a - mean) * (d - mean) - b * c;
    let root = determinant.abs().sqrt();
    if determinant >= T::ZERO {
        (mean * scale, root * scale)
    } else {
        ((mean + root.with_sign_of(d - mean)) * scale, T::ZERO)
    }
}

/// The last row at which a sweep can start without disturbing those above, and its bulge.
fn first_row<T: Real>(
    h: Matrix<T>,
    start: usize,
    end: usize,
    (real, imaginary): (T, T),
) -> (usize, [T; 3]) {
    let mut m = end - 3;
    loop {
        let (own, next) = (h.get(m, m), h.get(m + 1, m + 1));
        let scale = T::ONE / ((own - real).abs() + imaginary + h.get(m + 1, m).abs());
        let below = h.get(m + 1, m) * scale;
        let lead = below * h.get(m, m + 1)
            + (own - real) * ((own - real) * scale)
            + imaginary * (imaginary * scale);
        let bulge = [lead, below * (own + next - real - real), below * h.get(m + 2, m + 1)];
        if m == start {
            return (m, bulge);
        }
        let (fill, around) =
            (bulge[1].abs() + bulge[2].abs(), h.get(m - 1, m - 1).abs() + own.abs() + next.abs());
        if h.get(m, m - 1).abs() * fill < T::EPSILON * lead.abs() * around {
            return (m, bulge);
        }
        m -= 1;
    }
}

pub(super) fn split_pair<T: Real>(h: Matrix<T>, z: Matrix<T>, k: usize) {
    let places = [(k, k), (k, k + 1), (k + 1, k), (k + 1, k + 1)];
    let mut block = places.map(|(i, j)| h.get(i, j));
    let rotation = standardise(&mut block);
    places.into_iter().zip(block).for_each(|((i, j), element)| h.set(i, j, element));
    if !z.is_empty() {
        rotate(rotation, h.row(k).part(k + 2..h.cols), h.row(k + 1).part(k + 2..h.cols));
        rotate(rotation, h.column(k).part(0..k), h.column(k + 1).part(0..k));
        rotate(rotation, z.column(k), z.column(k + 1));
    }
}

pub(super) fn rotate<T: Real>(rotation: Rotation<T>, x: Vector<T>, y: Vector<T>) {
    assert!(x.len == y.len);
    for i in 0..x.len {
        let (first, second) = rotation.apply(x.get(i), y.get(i));
        x.set(i, first);
        y.set(i, second);
    }
}

/// The imaginary part of eigenvalue `k` of a Schur form, if a pair starts there.
pub(super) fn imaginary_part<T: Real>(t: Matrix<T>, k: usize) -> Option<T> {
    let is_pair = k + 1 < t.rows && t.get(k + 1, k) != T::ZERO;
    is_pair.then(|| t.get(k, k + 1).abs().sqrt() * t.get(k + 1, k).abs().sqrt())
}
