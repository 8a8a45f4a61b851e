//! Products of a dense and a sparse matrix, with SIMD across the dense one's rows.

use crate::strips::{Rows, Strip, add_scaled, in_strips};
use crate::{MlKernels, column_at, is_list, is_table};
use ferroblas_kernels::Real;
use ferroblas_kernels::lanes::Lanes;
use ferroblas_kernels::{Matrix, Vector, View};

/// Entries by which the requests for columns of `w` run ahead: most are not in a near cache.
const AHEAD: usize = 8;

/// Compressed columns. `indices` and `values` begin with the entry `starts[0]`.
#[derive(Clone, Copy)]
pub struct Sparse<'a, T> {
    pub starts: Vector<'a, i32>,
    pub indices: Vector<'a, i32>,
    pub values: Vector<'a, T>,
}

impl<'a, T: Copy> Sparse<'a, T> {
    fn assert_fits(self, w: Matrix<T>, y: Matrix<T>) {
        assert!(is_list(self.starts, y.cols() + 1) && is_list(self.indices, self.values.len()));
        assert!(
            self.values.stride() == 1 && w.into_raw().1[0] == 1 && is_table(y, w.rows(), y.cols())
        );
    }

    #[inline(always)]
    pub(crate) fn column(self, j: usize) -> (Vector<'a, i32>, Vector<'a, T>) {
        let entry = |j| self.starts.get(j).wrapping_sub(self.starts.get(0)) as usize;
        (self.indices.part(entry(j)..entry(j + 1)), self.values.part(entry(j)..entry(j + 1)))
    }
}

impl MlKernels {
    /// `y += w * x`
    pub fn sgather(self, x: Sparse<f32>, w: Matrix<f32>, y: Matrix<f32>) {
        x.assert_fits(w, y);
        compiled!(self, V: Single, product::<V, false>(x, w, y));
    }

    /// `y += w * x`
    pub fn dgather(self, x: Sparse<f64>, w: Matrix<f64>, y: Matrix<f64>) {
        x.assert_fits(w, y);
        compiled!(self, V: Double, product::<V, false>(x, w, y));
    }

    /// `y += w * x` for one sparse vector, with each product rounded before it is added.
    pub fn combine(
        self,
        indices: Vector<i32>,
        values: Vector<f64>,
        w: Matrix<f64>,
        y: Vector<f64>,
    ) {
        assert!(indices.stride() == 1 && is_list(values, indices.len()));
        assert!(y.stride() == 1 && is_table(w, y.len(), w.cols()));
        compiled!(self, V: Double, {
            in_strips(y.len(), &mut Unfused(Column::<V, false> { indices, values, w, y: y.as_ptr() }))
        });
    }

    /// `w += y * x'`
    pub fn scatter(self, x: Sparse<f64>, y: Matrix<f64>, w: Matrix<f64>) {
        x.assert_fits(w, y);
        compiled!(self, V: Double, product::<V, true>(x, w, y));
    }
}

/// # Safety
/// The CPU has `V`'s instruction set. `w` and `y` have contiguous columns of one height, and `x`
/// has as many columns as `y`.
#[inline(always)]
unsafe fn product<V: Lanes, const SCATTER: bool>(
    x: Sparse<V::Real>,
    w: Matrix<V::Real>,
    y: Matrix<V::Real>,
) {
    for j in 0..y.cols() {
        let (indices, values) = x.column(j);
        let mut column = Column::<V, SCATTER> { indices, values, w, y: y.at(0, j) };
        if w.rows() == 1 { column.run_scalar() } else { in_strips(w.rows(), &mut column) }
    }
}

struct Column<'a, V: Lanes, const SCATTER: bool> {
    indices: Vector<'a, i32>,
    values: Vector<'a, V::Real>,
    w: Matrix<'a, V::Real>,
    y: *mut V::Real,
}

impl<V: Lanes, const SCATTER: bool> Column<'_, V, SCATTER> {
    /// # Safety
    /// `w` has one row, and `y` one element.
    #[inline(always)]
    unsafe fn run_scalar(&self) {
        let (len, y) = (self.values.len(), *self.y);
        if SCATTER {
            for p in 0..len {
                let (w, value) = self.entry(p);
                *w = *w + value * y;
            }
            return;
        }
        // Four sums, so that no addition waits for the one before.
        let mut sums = [y, V::Real::ZERO, V::Real::ZERO, V::Real::ZERO];
        for first in (0..len - len % 4).step_by(4) {
            for i in 0..4 {
                let (w, value) = self.entry(first + i);
                sums[i] = V::scalar_mul_add(value, *w, sums[i]);
            }
        }
        for p in len - len % 4..len {
            let (w, value) = self.entry(p);
            sums[0] = V::scalar_mul_add(value, *w, sums[0]);
        }
        *self.y = (sums[0] + sums[1]) + (sums[2] + sums[3]);
    }

    /// # Safety
    /// `p` is less than the number of entries.
    #[inline(always)]
    unsafe fn entry(&self, p: usize) -> (*mut V::Real, V::Real) {
        (column_at(self.w, *self.indices.as_ptr().add(p)), *self.values.as_ptr().add(p))
    }
}

impl<V: Lanes, const SCATTER: bool> Strip<V> for Column<'_, V, SCATTER> {
    #[inline(always)]
    unsafe fn run<const N: usize>(&mut self, rows: Rows<V, N>) {
        let mut y = rows.read(self.y);
        for p in 0..self.values.len() {
            if p + AHEAD < self.values.len() {
                rows.prefetch(self.entry(p + AHEAD).0);
            }
            let (w, value) = self.entry(p);
            if SCATTER {
                rows.write(add_scaled(rows.read(w), y, value), w);
            } else {
                y = add_scaled(y, rows.read(w), value);
            }
        }
        if !SCATTER {
            rows.write(y, self.y);
        }
    }
}

struct Unfused<'a, V: Lanes>(Column<'a, V, false>);

impl<V: Lanes> Strip<V> for Unfused<'_, V> {
    #[inline(always)]
    unsafe fn run<const N: usize>(&mut self, rows: Rows<V, N>) {
        let column = &self.0;
        let mut y = rows.read(column.y);
        for p in 0..column.values.len() {
            if p + AHEAD < column.values.len() {
                rows.prefetch(column.entry(p + AHEAD).0);
            }
            let (w, value) = column.entry(p);
            let w = rows.read(w);
            for v in 0..N {
                y[v] = y[v].add(w[v].mul(V::splat(value)));
            }
        }
        rows.write(y, column.y);
    }
}
