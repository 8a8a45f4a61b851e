//! A band times a contiguous vector.

use crate::band::Band;
use crate::declined::Declined;
use crate::real::Real;
use crate::table::Kernels;
use crate::view::{Diagonal, Vector, View};
use crate::workspace::WorkMatrix;

impl<T: Real> Kernels<T> {
    /// `y = alpha * a * x + beta * y`, or the same with `a` transposed.
    pub fn gbmv(
        &self,
        alpha: T,
        a: Band<T>,
        transposed: bool,
        x: Vector<T>,
        beta: T,
        y: Vector<T>,
    ) {
        let shape = a.matrix.transposed_if(transposed);
        assert!(shape.rows == y.len && shape.cols == x.len && x.stride == 1 && y.stride == 1);
        self.apply_beta(beta, y);
        if !shape.is_empty() {
            let add =
                if transposed { self.loops.dot_band_columns } else { self.loops.add_band_columns };
            // SAFETY: the shapes match and the vectors are contiguous.
            unsafe { add(alpha, a, x, y) }
        }
    }

    /// `y = alpha * a * x + beta * y`, for a symmetric `a`.
    pub fn sbmv(&self, alpha: T, a: Band<T>, x: Vector<T>, beta: T, y: Vector<T>) {
        self.gbmv(alpha, a, true, x, beta, y);
        self.add_off_diagonal(alpha, a, false, x, y);
    }

    /// Overwrites `x` with `a * x`, or the same with `a` transposed.
    pub fn tbmv(
        &self,
        a: Band<T>,
        transposed: bool,
        diagonal: Diagonal,
        x: Vector<T>,
    ) -> Result<(), Declined> {
        self.with_workspace([WorkMatrix::Unset(x.len, 1)], |[copy]| {
            let copy = copy.column(0);
            self.copy(x, copy);
            if diagonal == Diagonal::Unit {
                self.add_off_diagonal(T::ONE, a, transposed, copy, x);
            } else {
                self.gbmv(T::ONE, a, transposed, copy, T::ZERO, x);
            }
            Ok(())
        })
    }

    /// Without its main diagonal, a triangular band is a narrower one, a row or a column on.
    fn add_off_diagonal(&self, alpha: T, a: Band<T>, transposed: bool, x: Vector<T>, y: Vector<T>) {
        let n = a.order();
        if a.below + a.above == 0 || n < 2 {
            return;
        }
        let (rows, cols) = if a.above > 0 { (0..n - 1, 1..n) } else { (1..n, 0..n - 1) };
        let (below, above) = (a.below.saturating_sub(1), a.above.saturating_sub(1));
        let rest = Band { matrix: a.matrix.block(rows.clone(), cols.clone()), below, above };
        let (from, to) = if transposed { (rows, cols) } else { (cols, rows) };
        self.gbmv(alpha, rest, transposed, x.part(from), T::ONE, y.part(to));
    }
}
