//! Householder QR in LAPACK's format: below the diagonal lie the reflectors, each with an implied
//! leading one. The work arrays are fixed blocks on the stack, so the caller's workspace never
//! forces unblocked code.

use super::{chunks, indices};
use crate::real::Real;
use crate::table::Kernels;
use crate::view::{Diagonal, Half, Matrix, Vector};
use crate::workspace::Stack;
use std::ops::Range;

/// Reflectors are applied this many at a time, and inside such a panel `INNER` at a time.
const BLOCK: usize = 48;
const INNER: usize = 8;
/// How many columns a block of reflectors meets at a time.
const COLUMNS: usize = 240;
/// Fewer reflectors or columns than this do not repay forming a block.
const BLOCKED_FROM: usize = 6;

fn narrower(width: usize) -> usize {
    if width > INNER { INNER } else { 1 }
}

/// The runs of `width` reflectors among `count`.
fn runs(count: usize, width: usize, ascending: bool) -> impl Iterator<Item = Range<usize>> {
    indices(count.div_ceil(width), ascending)
        .map(move |run| run * width..count.min((run + 1) * width))
}

impl<T: Real> Kernels<T> {
    pub fn geqrf(&self, a: Matrix<T>, tau: Vector<T>) {
        assert!(tau.len == a.rows.min(a.cols));
        self.factor_in_runs(a, tau, BLOCK);
    }

    fn factor_in_runs(&self, a: Matrix<T>, tau: Vector<T>, width: usize) {
        for run in runs(tau.len, width, true) {
            let (panel, tau) = (a.block(run.start..a.rows, run.clone()), tau.part(run.clone()));
            if width == 1 {
                tau.set(0, self.make_reflector(panel.column(0)));
            } else {
                self.factor_in_runs(panel, tau, narrower(width));
            }
            self.reflect(panel, tau, true, a.block(run.start..a.rows, run.end..a.cols));
        }
    }

    /// Overwrites the reflectors in `a` with the first columns of their product `Q`.
    pub fn orgqr(&self, a: Matrix<T>, tau: Vector<T>) {
        assert!(tau.len <= a.cols && a.cols <= a.rows);
        for j in tau.len..a.cols {
            self.apply_beta(T::ZERO, a.column(j));
            a.set(j, j, T::ONE);
        }
        self.expand_in_runs(a, tau, BLOCK);
    }

    fn expand_in_runs(&self, a: Matrix<T>, tau: Vector<T>, width: usize) {
        for run in runs(tau.len, width, false) {
            let ((above, panel), tau) =
                (a.column_range(run.clone()).split_rows(run.start), tau.part(run.clone()));
            self.reflect(panel, tau, false, a.block(run.start..a.rows, run.end..a.cols));
            if width == 1 {
                self.scal(-tau.get(0), panel.column(0).part(1..panel.rows));
                panel.set(0, 0, T::ONE - tau.get(0));
            } else {
                self.expand_in_runs(panel, tau, narrower(width));
            }
            self.apply_beta_to_matrix(T::ZERO, above);
        }
    }

    /// `c = Q * c`, or the same with `Q` transposed.
    pub fn ormqr(&self, reflectors: Matrix<T>, tau: Vector<T>, transposed: bool, c: Matrix<T>) {
        assert!(reflectors.rows == c.rows && reflectors.cols == tau.len && tau.len <= c.rows);
        for run in runs(tau.len, BLOCK, transposed) {
            let rows = run.start..c.rows;
            self.reflect(
                reflectors.block(rows.clone(), run.clone()),
                tau.part(run),
                transposed,
                c.row_range(rows),
            );
        }
    }

    /// Turns `x` into a multiple of the first axis, stored over the reflector that does so, and
    /// returns the reflector's `tau`.
    fn make_reflector(&self, x: Vector<T>) -> T {
        let tail = x.part(1..x.len);
        let tail_norm = self.nrm2(tail);
        if tail_norm == T::ZERO {
            return T::ZERO;
        }
        let head = x.get(0);
        let norm = self.nrm2(Vector::from_slice(&mut [head, tail_norm]));
        if norm < T::TINY {
            // Near underflow the norm is inexact and its reciprocal may overflow.
            self.scal(T::HUGE, x);
            let tau = self.make_reflector(x);
            x.set(0, x.get(0) * T::TINY);
            return tau;
        }
        let image = if head.into().is_sign_negative() { norm } else { -norm };
        self.scal(T::ONE / (head - image), tail);
        x.set(0, image);
        (image - head) / image
    }

    /// Applies the product of up to `BLOCK` reflectors, or its transpose.
    fn reflect(&self, reflectors: Matrix<T>, tau: Vector<T>, transposed: bool, c: Matrix<T>) {
        if tau.len.min(c.cols) >= BLOCKED_FROM {
            return self.reflect_as_block(reflectors, tau, transposed, c);
        }
        for k in indices(tau.len, transposed).filter(|&k| tau.get(k) != T::ZERO) {
            let tail = reflectors.column(k).part(k + 1..c.rows);
            for j in 0..c.cols {
                let below = c.column(j).part(k + 1..c.rows);
                let amount = tau.get(k) * (c.get(k, j) + self.dot(tail, below));
                c.set(k, j, c.get(k, j) - amount);
                self.axpy(-amount, tail, below);
            }
        }
    }

    /// Writes the product as `I - V S V'` with `S` upper triangular.
    #[inline(never)]
    fn reflect_as_block(
        &self,
        reflectors: Matrix<T>,
        tau: Vector<T>,
        transposed: bool,
        c: Matrix<T>,
    ) {
        let count = tau.len;
        let (mut head_elements, mut s_elements) =
            ([T::ZERO; BLOCK * BLOCK], [T::ZERO; BLOCK * BLOCK]);
        let head = Matrix::from_slice(&mut head_elements, count, count);
        let s = Matrix::from_slice(&mut s_elements, count, count);
        let tail = reflectors.row_range(count..c.rows);
        for j in 0..count {
            head.set(j, j, T::ONE);
            self.copy(reflectors.column(j).part(j + 1..count), head.column(j).part(j + 1..count));
        }
        self.syrk(Half::Upper, T::ONE, head.transposed(), T::ZERO, s);
        self.syrk(Half::Upper, T::ONE, tail.transposed(), T::ONE, s);
        for j in 0..count {
            let column = s.column(j).part(0..j);
            self.trmv(s.triangle(Half::Upper).part(0..j), false, Diagonal::Stored, column);
            self.scal(-tau.get(j), column);
            s.set(j, j, tau.get(j));
        }

        let mut stack = Stack::<{ BLOCK * COLUMNS * size_of::<f64>() }>::new();
        let half = if transposed { Half::Lower } else { Half::Upper };
        for cols in chunks(0..c.cols, COLUMNS) {
            // SAFETY: the buffer is large enough, outlives the view, and is first an output.
            let amounts = unsafe { Matrix::new(stack.as_mut_ptr(), count, cols.len(), count) };
            let (top, bottom) = c.column_range(cols).split_rows(count);
            self.gemm(T::ONE, head.transposed(), top, T::ZERO, amounts);
            self.gemm(T::ONE, tail.transposed(), bottom, T::ONE, amounts);
            self.trmm(T::ONE, s.transposed_if(transposed), half, Diagonal::Stored, amounts);
            self.gemm(-T::ONE, head, amounts, T::ONE, top);
            self.gemm(-T::ONE, tail, amounts, T::ONE, bottom);
        }
    }
}
