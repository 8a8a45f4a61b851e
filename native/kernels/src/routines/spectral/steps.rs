//! The steps from which the drivers build large eigenproblems and SVDs.

use super::batch::{Apply, in_batches};
use super::{bidiagonal, tridiagonal};
use crate::declined::Declined;
use crate::real::Real;
use crate::simd::secular::Root;
use crate::simd::two_products::{TwoProducts, WIDE};
use crate::table::Kernels;
use crate::view::{Vector, View};

impl<T: Real> Kernels<T> {
    /// Leaves a tridiagonal matrix's eigenvalues in `d`, in no order. `vectors` is handed the
    /// rotations for the columns of its eigenvectors.
    pub fn steqr(
        &self,
        d: &mut [T],
        e: &mut [T],
        vectors: Option<Apply<T>>,
    ) -> Result<(), Declined> {
        let (d, e) = (Vector::from_slice(d), Vector::from_slice(e));
        in_batches(self, d.len, [vectors], |[mut rotations]| {
            tridiagonal::diagonalise(d, e, vectors.is_some().then_some(&mut rotations))
        })
    }

    /// The same for an upper bidiagonal matrix's singular values, which may come out negative, and
    /// for its left and right vectors.
    pub fn bdsqr(
        &self,
        d: &mut [T],
        e: &mut [T],
        vectors: [Option<Apply<T>>; 2],
    ) -> Result<(), Declined> {
        let (d, e) = (Vector::from_slice(d), Vector::from_slice(e));
        in_batches(self, d.len, vectors, |[mut left, mut right]| {
            bidiagonal::diagonalise(d, e, &mut left, &mut right)
        })
    }

    pub fn two_products(&self, products: TwoProducts<T>) {
        let TwoProducts { dotted, v, dots, added, factors, sums } = products;
        assert!(dotted.rows == v.len && dotted.cols == dots.len);
        assert!(added.rows == sums.len && added.cols == factors.len && added.rows == dotted.rows);
        let is_contiguous = [dotted.row_stride, added.row_stride, v.stride, sums.stride] == [1; 4];
        let joint = if is_contiguous { dotted.cols.min(added.cols) / WIDE * WIDE } else { 0 };
        let is_same = dotted.ptr == added.ptr && dotted.col_stride == added.col_stride;
        let [first, second] = [dotted, added].map(|both| both.column_range(0..joint));
        // SAFETY: the shapes match, and the rest was seen to above.
        unsafe {
            self.loops.two_products[usize::from(is_same)](&TwoProducts {
                dotted: first,
                added: second,
                ..products
            });
        }
        let (first, second) = (joint..dotted.cols, joint..added.cols);
        self.gemv(
            T::ONE,
            dotted.column_range(first.clone()).transposed(),
            v,
            T::ONE,
            dots.part(first),
        );
        self.gemv(T::ONE, added.column_range(second.clone()), factors.part(second), T::ONE, sums);
    }

    /// The sum of the weights over their poles' distances from the root, and its derivative.
    pub fn secular_sums(&self, root: Root<T>, poles: &[T], weights: &[T]) -> [T; 2] {
        assert!(poles.len() == weights.len());
        // SAFETY: the lengths match.
        unsafe { (self.loops.secular_sums)(root, poles, weights) }
    }

    /// Divides each element by its pole's distance from the root.
    pub fn divide_by_distances(&self, root: Root<T>, poles: &[T], elements: &mut [T]) {
        assert!(poles.len() == elements.len());
        // SAFETY: the lengths match.
        unsafe { (self.loops.secular_divide)(root, None, poles, elements) }
    }

    /// Multiplies each element by its pole's distance from the root, over that from the other pole.
    pub fn multiply_by_ratios(&self, root: Root<T>, other: T, poles: &[T], elements: &mut [T]) {
        assert!(poles.len() == elements.len());
        let beside = Root { pole: other, offset: T::ZERO, ..root };
        // SAFETY: the lengths match.
        unsafe { (self.loops.secular_divide)(root, Some(beside), poles, elements) }
    }
}
