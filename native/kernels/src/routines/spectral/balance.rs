//! Balancing, after Parlett and Reinsch: a similarity that moves aside the eigenvalues which need no
//! iteration, and gives each other row about its column's norm.

use crate::real::Real;
use crate::table::Kernels;
use crate::view::{Matrix, Vector};
use crate::workspace::Declined;
use std::ops::Range;

/// A step must shrink the two norms' sum to this share.
const WORTHWHILE: f64 = 0.95;

pub(super) struct Balance<'a, T> {
    /// The rows that were scaled. The others were interchanged.
    coupled: Range<usize>,
    /// For each row, its factor or the row that it changed places with.
    record: Vector<'a, T>,
}

impl<'a, T: Real> Balance<'a, T> {
    pub(super) fn of(
        kernels: &Kernels<T>,
        a: Matrix<T>,
        record: Vector<'a, T>,
    ) -> Result<Self, Declined> {
        let mut coupled = 0..a.rows;
        let is_alone = |line: Vector<T>, own: usize, among: Range<usize>| {
            among.into_iter().all(|i| i == own || line.get(i) == T::ZERO)
        };
        let interchange = |from: usize, to: usize| {
            record.set(to, T::from_f64(from as f64));
            kernels.swap(a.column(from), a.column(to));
            kernels.swap(a.row(from), a.row(to));
        };
        while let Some(i) = coupled.clone().rfind(|&i| is_alone(a.row(i), i, coupled.clone())) {
            coupled.end -= 1;
            interchange(i, coupled.end);
        }
        while let Some(j) = coupled.clone().find(|&j| is_alone(a.column(j), j, coupled.clone())) {
            interchange(j, coupled.start);
            coupled.start += 1;
        }
        coupled.clone().for_each(|i| record.set(i, T::ONE));
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for i in coupled.clone() {
                let diagonal = a.get(i, i);
                a.set(i, i, T::ZERO);
                let [column, row] = [a.column(i), a.row(i)]
                    .map(|line| kernels.short_asum(line.part(coupled.clone())));
                let factor = evening_factor(column, row);
                // With a wider range of factors, undoing the balancing would leave no digit that
                // another algorithm agrees with.
                if !(T::EPSILON..=T::ONE / T::EPSILON).contains(&(factor * record.get(i))) {
                    return Err(Declined);
                } else if factor != T::ONE {
                    record.set(i, factor * record.get(i));
                    kernels.short_scal(factor, a.column(i));
                    kernels.short_scal(T::ONE / factor, a.row(i));
                    changed = true;
                }
                a.set(i, i, diagonal);
            }
        }
        Ok(Self { coupled, record })
    }

    /// Turns the balanced matrix's eigenvectors, left or right, into the original's.
    pub(super) fn undo(&self, kernels: &Kernels<T>, left: bool, vectors: Matrix<T>) {
        for i in self.coupled.clone().filter(|&i| self.record.get(i) != T::ONE) {
            let factor = self.record.get(i);
            kernels.short_scal(if left { T::ONE / factor } else { factor }, vectors.row(i));
        }
        for i in (0..self.coupled.start).rev().chain(self.coupled.end..vectors.rows) {
            kernels.swap(vectors.row(i), vectors.row(self.record.get(i).into() as usize));
        }
    }
}

/// The power of two for the column that brings the two norms within a factor of two, if that pays.
fn evening_factor<T: Real>(mut column: T, mut row: T) -> T {
    let (mut factor, before, two) = (T::ONE, column + row, T::from_f64(2.0));
    if !(column > T::ZERO && row > T::ZERO && before.into().is_finite()) {
        return T::ONE;
    }
    while column < row / two {
        (factor, column, row) = (factor * two, column * two, row / two);
    }
    while column / two >= row {
        (factor, column, row) = (factor / two, column / two, row * two);
    }
    if column + row < T::from_f64(WORTHWHILE) * before { factor } else { T::ONE }
}
