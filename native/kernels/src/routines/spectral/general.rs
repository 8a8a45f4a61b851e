//! Eigenvalues and eigenvectors of a general matrix.

use super::balance::{Balance, Norms};
use super::plane::{Rotation, length};
use super::schur::{self, imaginary_part, rotate};
use super::{Products, eigenvectors};
use crate::declined::Declined;
use crate::real::Real;
use crate::routines::chunks;
use crate::simd::reduction::Pass;
use crate::table::Kernels;
use crate::view::{Matrix, Vector, View};
use crate::workspace::WorkMatrix;
use std::ops::Range;

/// The triangle of eigenvectors is multiplied in strips this wide, to skip most of its zeros.
const STRIP: usize = 24;

/// Balancing whose factors lie within this of each other can do no harm that would be worth a check.
const HARMLESS_SPREAD: f64 = 8.0;

/// `geev`'s results, in LAPACK's format. Vectors that are not wanted have no columns.
#[derive(Clone, Copy)]
pub struct Spectrum<'a, T> {
    pub real: Vector<'a, T>,
    pub imaginary: Vector<'a, T>,
    pub left: Matrix<'a, T>,
    pub right: Matrix<'a, T>,
}

impl<T: Real> Spectrum<'_, T> {
    /// The columns of each eigenvector in turn: one, or two for a complex pair.
    pub(super) fn columns(self) -> impl Iterator<Item = Range<usize>> {
        let width = move |k: usize| if self.imaginary.get(k) == T::ZERO { 1 } else { 2 };
        let firsts = (0..self.real.len).filter(move |&k| self.imaginary.get(k) >= T::ZERO);
        firsts.map(move |k| k..k + width(k))
    }

    /// A pair's imaginary parts never underflow to zero, as they say how its vectors are stored.
    pub(super) fn scale_values(self, factor: T) {
        for k in (0..self.real.len).filter(|_| factor != T::ONE) {
            let (part, least) = (self.imaginary.get(k), T::LEAST_NORMAL * T::EPSILON);
            self.real.set(k, self.real.get(k) * factor);
            if part != T::ZERO {
                self.imaginary.set(k, (part.abs() * factor).max(least).with_sign_of(part));
            }
        }
    }
}

impl<T: Real> Kernels<T> {
    pub fn geev(&self, a: Matrix<T>, spectrum: Spectrum<T>) -> Result<(), Declined> {
        if a.rows == 0 || self.geev_if_well_scaled(a, spectrum)? {
            return Ok(());
        }
        self.geev_of_badly_scaled(a, spectrum)
    }

    /// False, with nothing changed, if balancing would scale `a` so far that it might do harm.
    pub(super) fn geev_if_well_scaled(
        &self,
        a: Matrix<T>,
        spectrum: Spectrum<T>,
    ) -> Result<bool, Declined> {
        self.geev_balanced_by(Norms::OffDiagonal, Some(T::from_f64(HARMLESS_SPREAD)), a, spectrum)
    }

    /// False, with nothing changed, if the balancing's factors spread further than they may.
    #[inline(never)]
    pub(super) fn geev_balanced_by(
        &self,
        norms: Norms,
        most_spread: Option<T>,
        a: Matrix<T>,
        spectrum: Spectrum<T>,
    ) -> Result<bool, Declined> {
        let (n, Spectrum { real, imaginary, left, right }) = (a.rows, spectrum);
        let z_rows = if left.is_empty() && right.is_empty() { 0 } else { n };
        let wanted_matrices = [
            schur::workspace(self, n, z_rows),
            WorkMatrix::Zeros(n, 6),
            WorkMatrix::Zeros(n, right.cols),
            WorkMatrix::Zeros(n, 2 * left.cols),
        ];
        self.with_workspace(wanted_matrices, |[stacked, lists, of_right, for_left]| {
            let (h, z) = schur::in_workspace(stacked, z_rows);
            // SAFETY: these are whole columns of the workspace, which began as zeros.
            let unscale = unsafe { self.copy_for_geev(a, h) }?;
            let balance = Balance::of(self, &h, norms, lists.column(0));
            if most_spread.is_some_and(|most| balance.spread() > most) {
                return Ok(false);
            }
            // SAFETY: these are whole columns of the workspace, which began as zeros.
            let unscale_again = unsafe { self.scale_for_geev(h) }?;
            // SAFETY: these are whole columns of the workspace, which began as zeros.
            unsafe { self.reduce_to_hessenberg(h, z, lists.column_range(1..6)) };
            // SAFETY: `h` and `z` are from `in_workspace`.
            unsafe { schur::triangularise(self, h, z) }?;
            if !right.is_empty() {
                eigenvectors::of_schur_form(self, h, of_right);
            }
            // The left ones are the right ones of the transpose, which is upper again once reversed.
            let (flipped, of_left) = (
                for_left.column_range(0..left.cols),
                for_left.column_range(left.cols..2 * left.cols),
            );
            if !left.is_empty() {
                self.copy_matrix(h.transposed().reversed_if(true), flipped);
                eigenvectors::of_schur_form(self, flipped, of_left);
            }
            for results in [h, of_right, of_left] {
                self.scale_into(T::ZERO..=T::HUGE, results)?;
            }

            for k in 0..n {
                let part =
                    imaginary_part(h, k).or_else(|| Some(-imaginary_part(h, k.checked_sub(1)?)?));
                real.set(k, h.get(k, k));
                imaginary.set(k, part.unwrap_or(T::ZERO));
            }
            if !right.is_empty() {
                self.multiply_by_triangle(z, of_right, right);
            }
            if !left.is_empty() {
                // Reversing a pair's columns turns `x` into `i * conjugate(x)`, which is what is wanted.
                self.multiply_by_triangle(z.columns_reversed(), of_left, left.columns_reversed());
            }
            self.undo_balancing(&balance, spectrum);
            spectrum.scale_values(unscale_again);
            spectrum.scale_values(unscale);
            Ok(true)
        })
    }

    /// Returns the factor that undoes the copy's scaling.
    ///
    /// # Safety
    /// `copy` is whole columns of a matrix of the workspace that began as zeros.
    pub(super) unsafe fn copy_for_geev(
        &self,
        a: Matrix<T>,
        copy: Matrix<T>,
    ) -> Result<T, Declined> {
        self.copy_matrix(a, copy);
        // SAFETY: by the caller's promise.
        unsafe { self.scale_for_geev(copy) }
    }

    /// Declines a huge matrix: LAPACK shrinks that further than we would, which decides what is
    /// left of its small eigenvalues.
    ///
    /// # Safety
    /// `copy` is whole columns of a matrix of the workspace that began as zeros.
    pub(super) unsafe fn scale_for_geev(&self, copy: Matrix<T>) -> Result<T, Declined> {
        // SAFETY: by the caller's promise.
        Some(unsafe { self.scale_for_squares(copy) }?)
            .filter(|&unscale| unscale <= T::ONE)
            .ok_or(Declined::ExtremeScale)
    }

    pub(super) fn undo_balancing(&self, balance: &Balance<T>, spectrum: Spectrum<T>) {
        for (vectors, left) in [(spectrum.left, true), (spectrum.right, false)] {
            if !vectors.is_empty() {
                balance.undo(self, left, vectors);
                spectrum.columns().for_each(|cols| self.normalise(vectors.column_range(cols)));
            }
        }
    }

    /// `z` gets the product of the reflectors, unless it has no rows.
    ///
    /// # Safety
    /// `h` and `lists` lie in a workspace that began as zeros. Their columns start on a vector and
    /// are padded to whole vectors, and `lists` is as high as `h`.
    pub(super) unsafe fn reduce_to_hessenberg(&self, h: Matrix<T>, z: Matrix<T>, lists: Matrix<T>) {
        let n = h.rows;
        // The reflector's update from the right is `x v'`, and from the left `v y'`.
        let [mut last, mut v, x, y, tau] = [0, 1, 2, 3, 4].map(|c| lists.column(c));
        for j in 0..n - 1 {
            let from_right = Pass { a: h, first_row: 0, left: last, right: y, v, dots: y, sums: x };
            if j > 0 {
                // SAFETY: by the caller's promise.
                unsafe {
                    self.run_pass(Products::Sums, &Pass { first_row: j, ..from_right }, j..j + 1)
                };
            }
            tau.set(j, self.reflector_into(h.column(j), j + 1, v));
            for i in j + 2..n {
                if !z.is_empty() {
                    z.set(i, j + 1, h.get(i, j));
                }
                h.set(i, j, T::ZERO);
            }
            // SAFETY: by the caller's promise.
            unsafe { self.run_pass(Products::Sums, &from_right, j + 1..n) };
            self.short_scal(tau.get(j), x);
            // SAFETY: by the caller's promise.
            unsafe {
                self.run_pass(Products::Dots, &Pass { left: x, right: v, ..from_right }, j + 1..n)
            };
            self.short_scal(tau.get(j), y.part(j + 1..n));
            (last, v) = (v, last);
        }
        if !z.is_empty() {
            self.expand_from_second(z, tau);
        }
    }

    /// `x` is upper triangular, but for its pairs.
    fn multiply_by_triangle(&self, z: Matrix<T>, x: Matrix<T>, product: Matrix<T>) {
        for cols in chunks(0..x.cols, STRIP) {
            let depth = 0..x.rows.min(cols.end + 1);
            self.gemm(
                T::ONE,
                z.column_range(depth.clone()),
                x.block(depth, cols.clone()),
                T::ZERO,
                product.column_range(cols),
            );
        }
    }

    /// Gives a vector, of one column or of two, the norm one and a real largest element.
    #[inline]
    pub fn normalise(&self, vector: Matrix<T>) {
        let x = vector.column(0);
        if vector.cols == 1 {
            return self.short_scal(T::ONE / self.nrm2(x), x);
        }
        let y = vector.column(1);
        self.apply_beta_to_matrix(T::ONE / length(self.nrm2(x), self.nrm2(y)), vector);
        let square = |i: usize| x.get(i) * x.get(i) + y.get(i) * y.get(i);
        let largest = (1..x.len).fold(0, |best, i| if square(i) > square(best) { i } else { best });
        rotate(Rotation::onto_axis(x.get(largest), y.get(largest)).0, x, y);
        y.set(largest, T::ZERO);
    }
}
