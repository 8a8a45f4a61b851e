//! The pairwise term of a factorization machine, and its gradient.

use crate::strips::{Rows, Strip, add_scaled, in_strips};
use crate::{MlKernels, column_at, is_list, is_table};
use ferroblas_kernels::lanes::Lanes;
use ferroblas_kernels::{Matrix, Vector, View};

impl MlKernels {
    /// Sets `sums = v * x`, and returns half of what its square has beyond its terms' squares.
    pub fn pair_sum(
        self,
        indices: Vector<i32>,
        values: Vector<f64>,
        v: Matrix<f64>,
        sums: Vector<f64>,
    ) -> f64 {
        let mut sum = Sum { terms: Terms::new(indices, values, v, sums), total: 0.0 };
        compiled!(self, V: Double, in_strips::<V>(v.rows(), &mut sum));
        0.5 * sum.total
    }

    /// `g += alpha *` the gradient of [`Self::pair_sum`], which gave `sums`.
    pub fn pair_gradient(
        self,
        indices: Vector<i32>,
        values: Vector<f64>,
        v: Matrix<f64>,
        sums: Vector<f64>,
        alpha: f64,
        g: Matrix<f64>,
    ) {
        assert!(is_table(g, v.rows(), v.cols()));
        let mut gradient = Gradient { terms: Terms::new(indices, values, v, sums), alpha, g };
        compiled!(self, V: Double, in_strips::<V>(v.rows(), &mut gradient));
    }
}

#[derive(Clone, Copy)]
struct Terms<'a> {
    indices: Vector<'a, i32>,
    values: Vector<'a, f64>,
    v: Matrix<'a, f64>,
    sums: Vector<'a, f64>,
}

impl<'a> Terms<'a> {
    fn new(
        indices: Vector<'a, i32>,
        values: Vector<'a, f64>,
        v: Matrix<'a, f64>,
        sums: Vector<'a, f64>,
    ) -> Self {
        assert!(indices.len() == values.len() && v.into_raw().1[0] == 1 && is_list(sums, v.rows()));
        Self { indices, values, v, sums }
    }
}

struct Sum<'a> {
    terms: Terms<'a>,
    total: f64,
}

impl<V: Lanes<Real = f64>> Strip<V> for Sum<'_> {
    #[inline(always)]
    unsafe fn run<const N: usize>(&mut self, rows: Rows<V, N>) {
        let Terms { indices, values, v, sums: out } = self.terms;
        let (mut sums, mut squares) = ([V::zero(); N], [V::zero(); N]);
        for p in 0..values.len() {
            let (column, value) = (rows.read(column_at(v, *indices.at(p))), *values.at(p));
            for i in 0..N {
                // Unfused, so that a lone term cancels exactly.
                let term = column[i].mul(V::splat(value));
                (sums[i], squares[i]) = (sums[i].add(term), squares[i].add(term.mul(term)));
            }
        }
        rows.write(sums, out.as_ptr());
        for i in 0..N {
            self.total += squares[i].neg_mul_add(V::splat(1.0), sums[i].mul(sums[i])).sum();
        }
    }
}

struct Gradient<'a> {
    terms: Terms<'a>,
    alpha: f64,
    g: Matrix<'a, f64>,
}

impl<V: Lanes<Real = f64>> Strip<V> for Gradient<'_> {
    #[inline(always)]
    unsafe fn run<const N: usize>(&mut self, rows: Rows<V, N>) {
        let Terms { indices, values, v, sums } = self.terms;
        let sums = rows.read(sums.as_ptr());
        for p in 0..values.len() {
            let (index, value) = (*indices.at(p), *values.at(p));
            let (mut others, g) = (rows.read(column_at(v, index)), column_at(self.g, index));
            for i in 0..N {
                others[i] = sums[i].add(others[i].mul(V::splat(-value)));
            }
            rows.write(add_scaled(rows.read(g), others, self.alpha * value), g);
        }
    }
}
