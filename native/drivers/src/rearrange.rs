//! Steps that only stream a matrix through memory: they measure, scale, fill or reorder it.

use crate::cuts::Cuts;
use crate::driver::Driver;
use crate::storage::tiles::{open, with_temporary};
use crate::{Blocking, MatMut, MatRef, Real};
use ferroblas_kernels::halves::Engine;
use ferroblas_kernels::{Matrix, Update, Uplo, Vector, View};
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// The part of each column of a tile that lies in that half of its matrix.
fn columns_in<'t, T: Real>(
    tile: Matrix<'t, T>,
    uplo: Option<Uplo>,
    [rows, cols]: [&Range<usize>; 2],
) -> impl Iterator<Item = Vector<'t, T>> {
    let place = Update { uplo, ..Update::new(T::ONE, T::ONE) }.at(rows.start, cols.start);
    let parts = (0..tile.cols())
        .map(move |j| tile.column(j).part(place.wanted_rows(tile.rows(), &(j..j + 1))));
    parts.filter(|part| !part.is_empty())
}

/// The same elements, with contiguous columns.
fn as_stored<V: View>(a: V, uplo: Option<Uplo>, is_transposed: bool) -> (V, Option<Uplo>) {
    if is_transposed { (a.transposed(), uplo.map(Uplo::flipped)) } else { (a, uplo) }
}

impl<'a, T: Real> Driver<'a, T> {
    pub(crate) fn copy(&self, from: MatRef<T>, to: MatMut<T>) {
        self.for_each_tile(from, |rows, cols| {
            let (from, to) = (from.block(rows.clone(), cols.clone()), to.block(rows, cols));
            open([from], [to], |[from], [to]| T::kernels().copy_matrix(from, to));
        });
    }

    /// The largest magnitude, or NaN if there is one.
    pub(crate) fn largest_in(&self, a: MatRef<T>, uplo: Option<Uplo>) -> T {
        // The bits of numbers that are not negative are in the same order as the numbers, and NaN's follow.
        let ((a, uplo), bits, kernels) =
            (as_stored(a, uplo, a.is_transposed()), AtomicU64::new(0), T::kernels());
        let in_part = |part: Vector<T>| match kernels.asum(part).is_nan() {
            true => f64::NAN.abs(),
            false => part.get(kernels.iamax(part)).abs().into(),
        };
        self.for_each_tile(a, |rows, cols| {
            let largest = open([a.block(rows.clone(), cols.clone())], [], |[tile], []| {
                columns_in(tile, uplo, [&rows, &cols])
                    .map(|part| in_part(part).to_bits())
                    .fold(0, u64::max)
            });
            bits.fetch_max(largest, Relaxed);
        });
        T::from_f64(f64::from_bits(bits.into_inner()))
    }

    /// Zero overwrites NaN.
    pub(crate) fn scale_part(&self, factor: T, a: MatMut<T>, uplo: Option<Uplo>) {
        let (a, uplo) = as_stored(a, uplo, a.input().is_transposed());
        self.for_each_tile(a.input(), |rows, cols| {
            open([], [a.block(rows.clone(), cols.clone())], |[], [tile]| {
                columns_in(tile, uplo, [&rows, &cols])
                    .for_each(|part| T::kernels().apply_beta(factor, part));
            });
        });
    }

    pub(crate) fn clear_below_diagonal(&self, square: MatMut<T>) {
        let n = square.rows();
        self.scale_part(T::ZERO, square.block(1..n, 0..n - 1), Some(Uplo::Lower));
    }

    pub(crate) fn set_identity(&self, a: MatMut<'a, T>) {
        self.apply_beta_to_matrix(T::ZERO, a);
        for part in Cuts::new(a.rows().min(a.cols()), self.blocking.grain, 1).iter() {
            open([], [a.block(part.clone(), part)], |[], [block]| {
                (0..block.cols()).for_each(|j| block.set(j, j, T::ONE))
            });
        }
    }

    /// `factor` gets a column's index and the column.
    pub(crate) fn scale_columns(
        &self,
        a: MatMut<T>,
        factor: impl Fn(usize, Vector<T>) -> T + Sync,
    ) {
        self.for_each_strip(a, |start, strip| {
            (0..strip.cols()).for_each(|j| {
                T::kernels().apply_beta(factor(start + j, strip.column(j)), strip.column(j))
            });
        });
    }

    pub(crate) fn reverse_rows(&self, a: MatMut<T>) {
        let n = a.rows();
        self.for_each_strip(a, |_, strip| {
            (0..strip.cols())
                .for_each(|j| (0..n / 2).for_each(|i| strip.column(j).swap(i, n - 1 - i)));
        });
    }

    /// Column `j` becomes what column `sources[j]` was.
    pub(crate) fn permute_columns(&self, a: MatMut<T>, sources: &[usize]) {
        // Each cycle moves its columns along, so only one of them is held aside.
        let (mut cycles, mut is_placed) = (Vec::new(), vec![false; sources.len()]);
        for first in (0..sources.len()).filter(|&j| sources[j] != j) {
            let members = std::iter::successors(Some(first), |&j| Some(sources[j]));
            let cycle = Vec::from_iter(
                members.take_while(|&j| !std::mem::replace(&mut is_placed[j], true)),
            );
            cycles.extend(Some(cycle).filter(|cycle| !cycle.is_empty()));
        }
        let Blocking { grain, tile_elements, .. } = *self.blocking;
        let height = (tile_elements / a.cols().max(1)).min(a.rows() / 4).max(grain);
        self.for_each(
            Cuts::new(if cycles.is_empty() { 0 } else { a.rows() }, height, grain),
            |rows| {
                let (mut held, kernels) = (vec![T::ZERO; rows.len()], T::kernels());
                let held = Vector::from_slice(&mut held);
                open([], [a.row_range(rows)], |[], [strip]| {
                    for cycle in &cycles {
                        kernels.copy(strip.column(cycle[0]), held);
                        cycle.windows(2).for_each(|pair| {
                            kernels.copy(strip.column(pair[1]), strip.column(pair[0]))
                        });
                        kernels.copy(held, strip.column(cycle[cycle.len() - 1]));
                    }
                });
            },
        );
    }

    /// In place, for a square matrix.
    pub(crate) fn transpose(&self, a: MatMut<T>) {
        let (parts, kernels) = (Cuts::new(a.rows(), self.blocking.leaf, 1), T::kernels());
        self.team.for_each(parts.count, &|index| {
            let rows = parts.get(parts.count - 1 - index);
            for cols in parts.iter().take(parts.count - index) {
                let [one, other] =
                    [a, a.transposed()].map(|both| both.block(rows.clone(), cols.clone()));
                with_temporary(rows.len(), cols.len(), |kept| {
                    open([other.input()], [], |[other], []| kernels.copy_matrix(other, kept));
                    if rows != cols {
                        open([one.input()], [other], |[one], [other]| {
                            kernels.copy_matrix(one, other)
                        });
                    }
                    open([], [one], |[], [one]| kernels.copy_matrix(kept, one));
                });
            }
        });
    }

    /// Runs `task` on some whole columns at a time, and gives it the first one's index.
    fn for_each_strip(&self, a: MatMut<T>, task: impl Fn(usize, Matrix<T>) + Sync) {
        let width = (self.blocking.tile_elements / 32 / a.rows().max(1)).max(self.blocking.grain);
        self.for_each(Cuts::new(if a.is_empty() { 0 } else { a.cols() }, width, 1), |cols| {
            open([], [a.column_range(cols.clone())], |[], [strip]| task(cols.start, strip));
        });
    }
}
