//! One step of LDA's inference for a document, in one pass over the topics.

use crate::strips::{Rows, Strip, add_scaled, dots, in_strips};
use crate::{MlKernels, is_list, is_table};
use ferroblas_kernels::lanes::Lanes;
use ferroblas_kernels::{Matrix, Vector, View};

/// Columns that are read for the second time while the first cache still has them.
const GROUP: usize = 16;

impl MlKernels {
    /// `ratios = counts / (a' * x + least)`, and then `y = a * ratios`.
    pub fn lda_step(
        self,
        a: Matrix<f64>,
        x: Vector<f64>,
        counts: Vector<f64>,
        least: f64,
        ratios: Vector<f64>,
        y: Vector<f64>,
    ) {
        assert!(is_table(a, x.len(), counts.len()) && is_list(ratios, counts.len()));
        assert!(x.stride() == 1 && is_list(y, x.len()));
        compiled!(self, V: Double, step::<V>(a, x, counts, least, ratios, y));
    }
}

/// # Safety
/// The CPU has `V`'s instruction set. All are contiguous. `x` and `y` have an element for each row
/// of `a`, and the other two one for each column.
#[inline(always)]
unsafe fn step<V: Lanes<Real = f64>>(
    a: Matrix<f64>,
    x: Vector<f64>,
    counts: Vector<f64>,
    least: f64,
    ratios: Vector<f64>,
    y: Vector<f64>,
) {
    for i in 0..y.len() {
        *y.as_ptr().add(i) = 0.0;
    }
    for first in (0..a.cols()).step_by(GROUP) {
        let end = a.cols().min(first + GROUP);
        for j in (first..end).step_by(4) {
            // Past the end the last column is repeated, and its products are dropped.
            let four = [0, 1, 2, 3].map(
                #[inline(always)]
                |i| a.at(0, (j + i).min(end - 1)),
            );
            let products = dots::<V>(x.as_ptr(), four, a.rows());
            for i in 0..4.min(end - j) {
                *ratios.as_ptr().add(j + i) = *counts.at(j + i) / (products[i] + least);
            }
        }
        in_strips::<V>(
            a.rows(),
            &mut Sum { a, ratios: ratios.as_ptr(), first, end, y: y.as_ptr() },
        );
    }
}

struct Sum<'a> {
    a: Matrix<'a, f64>,
    ratios: *const f64,
    first: usize,
    end: usize,
    y: *mut f64,
}

impl<V: Lanes<Real = f64>> Strip<V> for Sum<'_> {
    #[inline(always)]
    unsafe fn run<const N: usize>(&mut self, rows: Rows<V, N>) {
        let mut y = rows.read(self.y);
        for j in self.first..self.end {
            y = add_scaled(y, rows.read(self.a.at(0, j)), *self.ratios.add(j));
        }
        rows.write(y, self.y);
    }
}
