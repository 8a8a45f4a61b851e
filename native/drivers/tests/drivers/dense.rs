//! The oracle: matrices of doubles, and plain loops.

use ferroblas_drivers::{Diagonal, Uplo};

#[derive(Clone, Debug, PartialEq)]
pub struct Dense {
    pub rows: usize,
    pub cols: usize,
    pub elements: Vec<f64>,
}

impl Dense {
    pub fn of(rows: usize, cols: usize, mut element: impl FnMut(usize, usize) -> f64) -> Self {
        Self {
            rows,
            cols,
            elements: (0..rows * cols).map(|at| element(at % rows, at / rows)).collect(),
        }
    }

    pub fn identity(rows: usize, cols: usize) -> Self {
        Self::of(rows, cols, |i, j| f64::from(i == j))
    }

    pub fn get(&self, i: usize, j: usize) -> f64 {
        self.elements[i + j * self.rows]
    }

    pub fn map(&self, mut element: impl FnMut(usize, usize, f64) -> f64) -> Self {
        Self::of(self.rows, self.cols, |i, j| element(i, j, self.get(i, j)))
    }

    pub fn corner(&self, rows: usize, cols: usize) -> Self {
        Self::of(rows, cols, |i, j| self.get(i, j))
    }

    pub fn transposed(&self) -> Self {
        Self::of(self.cols, self.rows, |i, j| self.get(j, i))
    }

    pub fn transposed_if(&self, transpose: bool) -> Self {
        if transpose { self.transposed() } else { self.clone() }
    }

    pub fn times(&self, other: &Self) -> Self {
        assert_eq!(self.cols, other.rows);
        Self::of(self.rows, other.cols, |i, j| {
            (0..self.cols).map(|l| self.get(i, l) * other.get(l, j)).sum()
        })
    }

    /// `alpha * self + beta * other`, where zero overwrites NaN.
    pub fn plus(&self, alpha: f64, beta: f64, other: &Self) -> Self {
        self.map(|i, j, x| alpha * x + if beta == 0.0 { 0.0 } else { beta * other.get(i, j) })
    }

    pub fn triangle(&self, uplo: Uplo, diagonal: Diagonal) -> Self {
        self.map(|i, j, x| match i == j && diagonal == Diagonal::Unit {
            true => 1.0,
            false if is_in(uplo, i, j) => x,
            false => 0.0,
        })
    }

    pub fn symmetric(&self, uplo: Uplo) -> Self {
        self.map(|i, j, x| if is_in(uplo, i, j) { x } else { self.get(j, i) })
    }

    /// With NaN in the other half, which nothing may read or write.
    pub fn only(&self, uplo: Uplo) -> Self {
        self.map(|i, j, x| if is_in(uplo, i, j) { x } else { f64::NAN })
    }
}

pub fn is_in(uplo: Uplo, i: usize, j: usize) -> bool {
    if uplo == Uplo::Upper { i <= j } else { i >= j }
}
