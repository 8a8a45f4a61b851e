//! Products of two sparse matrices, added to a dense one.

use crate::{MlKernels, Sparse, is_list, is_table};
use ferroblas_kernels::{Matrix, Vector, View};

impl MlKernels {
    /// `c += a * b`
    pub fn spgemm(self, a: Sparse<f64>, b: Sparse<f64>, c: Matrix<f64>) {
        assert!(is_table(c, c.rows(), b.starts.len() - 1));
        for j in 0..c.cols() {
            let (indices, factors) = b.column(j);
            for p in 0..indices.len() {
                let (rows, values) = a.column(indices.get(p) as usize);
                add_entries(factors.get(p), rows, values, c.column(j));
            }
        }
    }

    /// `packed += x * diag(weights) * x'` in an upper triangle of that order.
    ///
    /// The triangle is larger than the caches, so the entries are sorted by index, and each of its
    /// columns then gets all its updates at once.
    pub fn sparse_sprk(
        self,
        order: usize,
        x: Sparse<f64>,
        weights: Vector<f64>,
        packed: Vector<f64>,
        work: Vector<i32>,
    ) {
        let entries = x.values.len();
        assert!(is_list(packed, order * (order + 1) / 2) && is_list(work, order + 2 * entries));
        let ends = work.part(0..order);
        let sorted = work.part(order..work.len());
        (0..order).for_each(|j| ends.set(j, 0));
        for entry in 0..entries {
            let j = x.indices.get(entry) as usize;
            ends.set(j, ends.get(j) + 1);
        }
        let mut before = 0;
        for j in 0..order {
            let count = ends.get(j);
            ends.set(j, before);
            before += count;
        }
        for column in 0..weights.len() {
            let (indices, _) = x.column(column);
            for p in 0..indices.len() {
                let j = indices.get(p) as usize;
                let place = ends.get(j);
                ends.set(j, place + 1);
                sorted.set(2 * place as usize, column as i32);
                sorted.set(2 * place as usize + 1, p as i32);
            }
        }

        let mut first = 0;
        for j in 0..order {
            let target = packed.part(j * (j + 1) / 2..(j + 1) * (j + 2) / 2);
            for place in first..ends.get(j) as usize {
                let (column, p) =
                    (sorted.get(2 * place) as usize, sorted.get(2 * place + 1) as usize);
                let (indices, values) = x.column(column);
                let factor = weights.get(column) * values.get(p);
                add_entries(factor, indices.part(0..p + 1), values.part(0..p + 1), target);
            }
            first = ends.get(j) as usize;
        }
    }
}

#[inline(always)]
fn add_entries(factor: f64, indices: Vector<i32>, values: Vector<f64>, target: Vector<f64>) {
    assert!(indices.stride() == 1 && is_list(values, indices.len()) && target.stride() == 1);
    for p in 0..indices.len() {
        // SAFETY: all three are contiguous, `p` is within the first two, and the index is checked.
        unsafe {
            let index = *indices.as_ptr().add(p) as usize;
            assert!(index < target.len(), "an index is out of range");
            *target.as_ptr().add(index) += factor * *values.as_ptr().add(p);
        }
    }
}
