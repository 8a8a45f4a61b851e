//! Householder QR in LAPACK's format: below the diagonal lie the reflectors, each with an implied
//! leading one. It needs no workspace.

use super::{chunks, indices};
use crate::real::Real;
use crate::reflector::{Reflector, make_carefully};
use crate::simd::householder::{GROUP, TriangularFactor};
use crate::table::Kernels;
use crate::view::{Matrix, Vector, View};
use std::ops::Range;

/// A matrix that outgrows the second cache meets this many reflectors at a time, in slices that fit.
const PANEL: usize = 8 * GROUP;
const SLICE_BYTES: usize = 192 << 10;
const LEAST_SLICE: usize = 16;

/// The runs of `width` reflectors among `count`.
#[inline(always)]
fn runs(count: usize, width: usize, ascending: bool) -> impl Iterator<Item = Range<usize>> {
    indices(count.div_ceil(width), ascending)
        .map(move |run| run * width..count.min((run + 1) * width))
}

fn outgrows_cache<T>(a: Matrix<T>) -> bool {
    a.cols > PANEL && a.rows > PANEL && a.rows * a.cols * size_of::<T>() > 2 * SLICE_BYTES
}

impl<T: Real> Kernels<T> {
    /// `a` has contiguous columns.
    pub fn geqrf(&self, a: Matrix<T>, tau: Vector<T>) {
        assert!(a.row_stride == 1 && tau.len == a.rows.min(a.cols));
        if outgrows_cache(a) {
            for run in runs(tau.len, PANEL, true) {
                let (panel, tau) = (a.block(run.start..a.rows, run.clone()), tau.part(run.clone()));
                self.geqrf(panel, tau);
                self.ormqr(panel, tau, true, a.block(run.start..a.rows, run.end..a.cols));
            }
            return;
        }
        for run in runs(tau.len, GROUP, true) {
            let group = a.block(run.start..a.rows, run.clone());
            // SAFETY: the group's columns are contiguous, and no more than its rows.
            let s_factor = unsafe { (self.loops.factor_group)(group, tau.part(run.clone())) };
            self.reflect(group, &s_factor, true, a.block(run.start..a.rows, run.end..a.cols));
        }
    }

    /// Overwrites the reflectors in `a`, whose columns are contiguous, with the first columns of
    /// their product `Q`.
    pub fn orgqr(&self, a: Matrix<T>, tau: Vector<T>) {
        assert!(a.row_stride == 1 && tau.len <= a.cols && a.cols <= a.rows);
        for j in tau.len..a.cols {
            self.apply_beta(T::ZERO, a.column(j));
            a.set(j, j, T::ONE);
        }
        let width = if outgrows_cache(a) { PANEL } else { GROUP };
        for run in runs(tau.len, width, false) {
            let ((above, panel), tau) =
                (a.column_range(run.clone()).split_rows(run.start), tau.part(run.clone()));
            let rest = a.block(run.start..a.rows, run.end..a.cols);
            if width == PANEL {
                self.ormqr(panel, tau, false, rest);
                self.orgqr(panel, tau);
            } else {
                let s_factor = self.triangular_factor(panel, tau);
                self.reflect(panel, &s_factor, false, rest);
                // SAFETY: as in `geqrf`.
                unsafe { (self.loops.expand_group)(panel, &s_factor) };
            }
            self.apply_beta_to_matrix(T::ZERO, above);
        }
    }

    /// `c = Q * c`, or the same with `Q` transposed. The reflectors are contiguous, and so are the
    /// columns or the rows of `c`.
    pub fn ormqr(&self, reflectors: Matrix<T>, tau: Vector<T>, transposed: bool, c: Matrix<T>) {
        assert!(reflectors.rows == c.rows && reflectors.cols == tau.len && tau.len <= c.rows);
        if c.is_empty() {
            return;
        }
        let group = |run: &Range<usize>| reflectors.block(run.start..c.rows, run.clone());
        if !outgrows_cache(c) {
            for run in runs(tau.len, GROUP, transposed) {
                let s_factor = self.triangular_factor(group(&run), tau.part(run.clone()));
                self.reflect(group(&run), &s_factor, transposed, c.row_range(run.start..c.rows));
            }
            return;
        }
        for panel in runs(tau.len, PANEL, transposed) {
            let groups = || {
                runs(panel.len(), GROUP, transposed)
                    .map(|run| panel.start + run.start..panel.start + run.end)
            };
            let mut couplings = [[[T::ZERO; GROUP]; GROUP]; PANEL / GROUP];
            for (run, s_factor) in groups().zip(&mut couplings) {
                *s_factor = self.triangular_factor(group(&run), tau.part(run));
            }
            let slice = (SLICE_BYTES / size_of::<T>() / (c.rows - panel.start)).max(LEAST_SLICE);
            for cols in chunks(0..c.cols, slice - slice % LEAST_SLICE) {
                for (run, s_factor) in groups().zip(&couplings) {
                    self.reflect(
                        group(&run),
                        s_factor,
                        transposed,
                        c.block(run.start..c.rows, cols.clone()),
                    );
                }
            }
        }
    }

    /// Overwrites `x` with its image and the rest of the reflector's `v`, and returns its `tau`.
    #[inline]
    pub fn make_reflector(&self, x: Vector<T>) -> T {
        if x.len == 1 {
            return T::ZERO;
        }
        let (first, tail) = (x.get(0), x.part(1..x.len));
        let rest = self.short_dot(tail, tail);
        let squares = first * first + rest;
        if !(rest.is_moderate() && squares.is_moderate()) {
            return make_carefully(x);
        }
        let Reflector { image, tau, scale } = Reflector::new(first, squares.sqrt());
        x.set(0, image);
        self.short_scal(scale, tail);
        tau
    }

    #[inline]
    fn triangular_factor(&self, group: Matrix<T>, tau: Vector<T>) -> TriangularFactor<T> {
        assert!(is_group(group) && group.cols == tau.len);
        // SAFETY: it is a group, with a `tau` for each column.
        unsafe { (self.loops.form_triangular_factor)(group, tau) }
    }

    #[inline]
    fn reflect(
        &self,
        group: Matrix<T>,
        s_factor: &TriangularFactor<T>,
        transposed: bool,
        c: Matrix<T>,
    ) {
        if !c.is_empty() {
            assert!(
                is_group(group) && group.rows == c.rows && (c.row_stride == 1 || c.col_stride == 1)
            );
            let apply = if c.row_stride == 1 {
                self.loops.apply_group
            } else {
                self.loops.apply_group_across
            };
            // SAFETY: it is a group, and `c` lies as that loop needs.
            unsafe { apply(group, s_factor, transposed, c) }
        }
    }
}

/// Whether these are from one to four contiguous columns, and no more than there are rows.
#[inline(always)]
fn is_group<T>(a: Matrix<T>) -> bool {
    a.row_stride == 1 && (1..=GROUP.min(a.rows)).contains(&a.cols)
}
