//! The multishift QR iteration's work on a window of a large Hessenberg matrix's diagonal, after
//! Braman, Byers and Mathias (2002). Each step returns the orthogonal matrix by which it has changed
//! the window, and a driver applies that to the rest.

use super::exchange::move_up;
use super::schur::{self, imaginary_part};
use crate::declined::Declined;
use crate::real::Real;
use crate::simd::bulge::Sweep;
use crate::table::Kernels;
use crate::view::{Matrix, View};
use crate::workspace::WorkMatrix;
use std::ops::Range;

/// Two shifts, each real or together a conjugate pair.
#[derive(Clone, Copy)]
pub struct Shifts<T> {
    pub real: [T; 2],
    pub imaginary: T,
}

pub struct Deflation<T> {
    /// How many eigenvalues have converged at the window's end. With none, nothing has changed.
    pub count: usize,
    /// The element before the window's first row.
    pub spike: T,
    /// The other eigenvalues of the window, from the least magnitude up.
    pub shifts: Vec<Shifts<T>>,
}

impl<T: Real> Kernels<T> {
    /// Clears the last negligible element below the diagonal, and returns its row.
    pub fn split_hessenberg(&self, h: Matrix<T>) -> Option<usize> {
        (1..h.rows).rfind(|&k| schur::is_negligible(h, k)).inspect(|&k| h.set(k, k - 1, T::ZERO))
    }

    /// Aggressive early deflation: in the window's Schur form, the `spike` before its first row
    /// becomes a column, and an eigenvalue has converged if its element of that is negligible.
    pub fn deflate_early(
        &self,
        window: Matrix<T>,
        spike: T,
        vectors: Matrix<T>,
    ) -> Result<Deflation<T>, Declined> {
        let n = window.rows;
        self.with_allocated([schur::workspace(self, n, n)], |[stacked]| {
            let (t, z) = self.enter_window(window, stacked);
            // SAFETY: `h` and `z` are from `in_workspace`.
            unsafe { schur::triangularise(self, t, z) }?;
            let (mut kept, mut end) = (0, n);
            while kept < end {
                let last = end - 1;
                let pair = if last > kept { imaginary_part(t, last - 1) } else { None };
                let (start, value) = (
                    last - usize::from(pair.is_some()),
                    t.get(last, last).abs() + pair.unwrap_or(T::ZERO),
                );
                let tolerance =
                    T::TINY.max(T::EPSILON * if value == T::ZERO { spike.abs() } else { value });
                if (start..end).all(|j| (spike * z.get(0, j)).abs() <= tolerance) {
                    end = start;
                } else if move_up(t, z, start, end - start, kept) {
                    kept += end - start;
                } else {
                    break;
                }
            }
            let mut deflation =
                Deflation { count: n - end, spike, shifts: shifts_of(t.block(0..end, 0..end)) };
            if end < n {
                deflation.spike = self.restore_hessenberg(t, z, end, spike);
                self.copy_matrix(t, window);
                self.copy_matrix(z, vectors);
            }
            Ok(deflation)
        })
    }

    /// Reduces the first `count` rows and columns, so that their spike has one element. Returns that.
    fn restore_hessenberg(&self, t: Matrix<T>, z: Matrix<T>, count: usize, spike: T) -> T {
        let (n, order) = (t.rows, count + 1);
        if count == 0 {
            return T::ZERO;
        }
        let wanted_matrices = [
            WorkMatrix::Zeros(order, order),
            WorkMatrix::Zeros(order, order),
            WorkMatrix::Zeros(order, 5),
            WorkMatrix::Zeros(n, count),
        ];
        self.with_allocated(wanted_matrices, |[bordered, q, lists, old]| {
            let (inner, corner) = (bordered.quarters(1)[3], t.quarters(count)[0]);
            (0..count).for_each(|j| bordered.set(j + 1, 0, spike * z.get(0, j)));
            self.copy_matrix(corner, inner);
            // SAFETY: these are whole columns of the workspace, which began as zeros.
            unsafe { self.reduce_to_hessenberg(bordered, q, lists) };
            self.copy_matrix(inner, corner);
            for target in [t.quarters(count)[1].transposed(), z.column_range(0..count)] {
                let old = old.row_range(0..target.rows);
                self.copy_matrix(target, old);
                self.matmul(T::ONE, old, q.quarters(1)[3], T::ZERO, target);
            }
            bordered.get(1, 0)
        })
    }

    /// Moves a chain of bulges down the window. The first makes those `steps`, and each other one those
    /// that lie three rows higher. A bulge enters at step 0, so the window must then begin a block.
    pub fn chase_chain(
        &self,
        window: Matrix<T>,
        steps: Range<usize>,
        shifts: &[Shifts<T>],
        vectors: Matrix<T>,
    ) {
        let n = window.rows;
        self.with_allocated([schur::workspace(self, n, n)], |[stacked]| {
            let (h, z) = self.enter_window(window, stacked);
            for (index, &shifts) in shifts.iter().enumerate() {
                let [first, stop] =
                    [steps.start, steps.end].map(|step| step.saturating_sub(3 * index).min(n - 1));
                let (bulge, top) =
                    ((first == 0).then(|| bulge_of(h, shifts)), -(self.padded(n) as isize));
                let sweep = Sweep {
                    h,
                    steps: first..stop,
                    end: n,
                    starts_inside: false,
                    bulge,
                    top,
                    right: n,
                };
                // SAFETY: by the layout of `schur::workspace`.
                unsafe { (self.loops.chase_bulge)(&sweep) };
            }
            self.copy_matrix(h, window);
            self.copy_matrix(z, vectors);
        });
    }

    /// A copy of the window, and the identity as its vectors.
    fn enter_window<'a>(
        &self,
        window: Matrix<T>,
        stacked: Matrix<'a, T>,
    ) -> (Matrix<'a, T>, Matrix<'a, T>) {
        let (h, z) = schur::in_workspace(stacked, window.rows);
        self.copy_matrix(window, h);
        (0..z.rows).for_each(|j| z.set(j, j, T::ONE));
        (h, z)
    }
}

/// A multiple of the first column of the product of the two shifted matrices.
fn bulge_of<T: Real>(h: Matrix<T>, Shifts { real, imaginary }: Shifts<T>) -> [T; 3] {
    let [first, second] = real.map(|shift| h.get(0, 0) - shift);
    let scale = (second.abs() + imaginary + h.get(1, 0).abs()).max(T::TINY);
    let below = h.get(1, 0) / scale;
    let lead = first * (second / scale) + imaginary * (imaginary / scale) + h.get(0, 1) * below;
    [lead, below * (first + (h.get(1, 1) - real[1])), below * h.get(2, 1)]
}

/// The eigenvalues of a Schur form. An odd real one is taken twice.
fn shifts_of<T: Real>(t: Matrix<T>) -> Vec<Shifts<T>> {
    let (mut shifts, mut reals, mut k) = (Vec::new(), Vec::new(), 0);
    while k < t.rows {
        match imaginary_part(t, k) {
            Some(imaginary) => shifts.push(Shifts { real: [t.get(k, k); 2], imaginary }),
            None => reals.push(t.get(k, k)),
        }
        k += 1 + usize::from(imaginary_part(t, k).is_some());
    }
    reals.sort_by(|x: &T, y| x.abs().into().total_cmp(&y.abs().into()));
    shifts.extend(
        reals
            .chunks(2)
            .map(|two| Shifts { real: [two[0], two[two.len() - 1]], imaginary: T::ZERO }),
    );
    let size = |shifts: &Shifts<T>| (shifts.real[0].abs() + shifts.imaginary).into();
    shifts.sort_by(|x, y| size(x).total_cmp(&size(y)));
    shifts
}
