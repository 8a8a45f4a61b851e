//! Balancing, after Parlett and Reinsch: a similarity that moves aside the eigenvalues which need no
//! iteration, and gives each other row about its column's norm.

use super::plane::length;
use crate::real::Real;
use crate::table::Kernels;
use crate::view::{Matrix, Vector};
use std::ops::Range;

/// A step must shrink the two norms' sum to this share.
const WORTHWHILE: f64 = 0.95;

/// Which norms of rows and columns are made even.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Norms {
    /// 1-norms without the diagonal, as in LAPACK 3.1.1. This scales the furthest.
    OffDiagonal,
    /// 2-norms with the diagonal, as from LAPACK 3.5 on (James, Langou and Lowery, 2014).
    Whole,
    /// Rows and columns are only interchanged.
    None,
}

#[derive(Clone, Copy)]
pub enum Line {
    Row(usize),
    Column(usize),
}

/// A square matrix that is reached two lines at a time.
pub trait Lines<T> {
    fn with<R>(&self, lines: [Line; 2], body: impl FnOnce([Vector<T>; 2]) -> R) -> R;
}

impl<T: Real> Lines<T> for Matrix<'_, T> {
    #[inline(always)]
    fn with<R>(&self, lines: [Line; 2], body: impl FnOnce([Vector<T>; 2]) -> R) -> R {
        let of = |line| match line {
            Line::Row(i) => self.row(i),
            Line::Column(j) => self.column(j),
        };
        body([of(lines[0]), of(lines[1])])
    }
}

pub struct Balance<'a, T> {
    /// The rows that were scaled. The others were interchanged.
    pub coupled: Range<usize>,
    /// For each row, its factor or the row that it changed places with.
    pub record: Vector<'a, T>,
}

impl<'a, T: Real> Balance<'a, T> {
    pub fn of(
        kernels: &Kernels<T>,
        a: &impl Lines<T>,
        norms: Norms,
        record: Vector<'a, T>,
    ) -> Self {
        let mut coupled = 0..record.len;
        let is_alone = |line: fn(usize) -> Line, own: usize, among: Range<usize>| {
            a.with([line(own); 2], |[line, _]| {
                among.into_iter().all(|i| i == own || line.get(i) == T::ZERO)
            })
        };
        let interchange = |from: usize, to: usize| {
            record.set(to, T::from_f64(from as f64));
            for line in [Line::Column, Line::Row] {
                a.with([line(from), line(to)], |[one, other]| kernels.swap(one, other));
            }
        };
        while let Some(i) = coupled.clone().rfind(|&i| is_alone(Line::Row, i, coupled.clone())) {
            coupled.end -= 1;
            interchange(i, coupled.end);
        }
        while let Some(j) = coupled.clone().find(|&j| is_alone(Line::Column, j, coupled.clone())) {
            interchange(j, coupled.start);
            coupled.start += 1;
        }
        coupled.clone().for_each(|i| record.set(i, T::ONE));
        // An eigenvector's elements reach the precision's reciprocal before these factors multiply them.
        let factors = T::TINY / T::EPSILON..=T::HUGE * T::EPSILON;
        let mut changed = norms != Norms::None;
        while std::mem::take(&mut changed) {
            for i in coupled.clone() {
                a.with([Line::Column(i), Line::Row(i)], |lines| {
                    let diagonal = lines[0].get(i);
                    lines.iter().for_each(|line| line.set(i, T::ZERO));
                    let [column, row] = lines.map(|line| match norms {
                        Norms::Whole => length(kernels.nrm2(line.part(coupled.clone())), diagonal),
                        _ => kernels.short_asum(line.part(coupled.clone())),
                    });
                    let factor = evening_factor(column, row);
                    if factor != T::ONE && factors.contains(&(factor * record.get(i))) {
                        record.set(i, factor * record.get(i));
                        kernels.short_scal(factor, lines[0]);
                        kernels.short_scal(T::ONE / factor, lines[1]);
                        changed = true;
                    }
                    lines.iter().for_each(|line| line.set(i, diagonal));
                });
            }
        }
        Self { coupled, record }
    }

    /// The largest factor over the smallest: the most by which undoing them can magnify an error.
    pub(super) fn spread(&self) -> T {
        let factors = || self.coupled.clone().map(|i| self.record.get(i));
        factors().fold(T::ONE, T::max) / factors().fold(T::ONE, T::min)
    }

    /// Turns the balanced matrix's eigenvectors, left or right, into the original's.
    pub fn undo(&self, kernels: &Kernels<T>, left: bool, vectors: Matrix<T>) {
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
