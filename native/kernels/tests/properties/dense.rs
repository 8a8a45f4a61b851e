//! The oracle: a matrix of `f64` and the definitions of the operations on it.

use ferroblas_kernels::Uplo;
use std::ops::{Index, IndexMut, Range};

#[derive(Clone, Debug)]
pub struct Dense {
    pub rows: usize,
    pub cols: usize,
    elements: Vec<f64>,
}

impl Index<(usize, usize)> for Dense {
    type Output = f64;
    fn index(&self, (i, j): (usize, usize)) -> &f64 {
        &self.elements[i + j * self.rows]
    }
}

impl IndexMut<(usize, usize)> for Dense {
    fn index_mut(&mut self, (i, j): (usize, usize)) -> &mut f64 {
        &mut self.elements[i + j * self.rows]
    }
}

pub fn in_half(uplo: Uplo, i: usize, j: usize) -> bool {
    if uplo == Uplo::Upper { i <= j } else { i >= j }
}

impl Dense {
    pub fn from_fn(rows: usize, cols: usize, mut element: impl FnMut(usize, usize) -> f64) -> Self {
        Self {
            rows,
            cols,
            elements: (0..rows * cols).map(|at| element(at % rows, at / rows)).collect(),
        }
    }

    pub fn column(values: &[f64]) -> Self {
        Self::from_fn(values.len(), 1, |i, _| values[i])
    }

    pub fn identity(order: usize) -> Self {
        Self::from_fn(order, order, |i, j| f64::from(i == j))
    }

    pub fn map(&self, function: impl Fn(f64) -> f64) -> Self {
        Self::from_fn(self.rows, self.cols, |i, j| function(self[(i, j)]))
    }

    pub fn transposed(&self) -> Self {
        Self::from_fn(self.cols, self.rows, |i, j| self[(j, i)])
    }

    pub fn transposed_if(&self, transpose: bool) -> Self {
        if transpose { self.transposed() } else { self.clone() }
    }

    pub fn block(&self, rows: Range<usize>, cols: Range<usize>) -> Self {
        Self::from_fn(rows.len(), cols.len(), |i, j| self[(rows.start + i, cols.start + j)])
    }

    pub fn keep(&self, uplo: Uplo, elsewhere: f64) -> Self {
        Self::from_fn(self.rows, self.cols, |i, j| {
            if in_half(uplo, i, j) { self[(i, j)] } else { elsewhere }
        })
    }

    /// With zeros outside that many diagonals below and above the main one.
    pub fn within(&self, below: usize, above: usize) -> Self {
        Self::from_fn(self.rows, self.cols, |i, j| {
            if i <= j + below && j <= i + above { self[(i, j)] } else { 0.0 }
        })
    }

    pub fn reversed(&self) -> Self {
        Self::from_fn(self.rows, self.cols, |i, j| self[(self.rows - 1 - i, self.cols - 1 - j)])
    }

    /// The symmetric matrix that has this half.
    pub fn mirrored(&self, uplo: Uplo) -> Self {
        Self::from_fn(self.rows, self.cols, |i, j| {
            if in_half(uplo, i, j) { self[(i, j)] } else { self[(j, i)] }
        })
    }

    pub fn times(&self, other: &Self) -> Self {
        assert_eq!(self.cols, other.rows);
        let mut product = Self::from_fn(self.rows, other.cols, |_, _| 0.0);
        for (j, sums) in product.elements.chunks_mut(self.rows.max(1)).enumerate() {
            for (k, column) in self.elements.chunks(self.rows).enumerate() {
                let factor = other[(k, j)];
                sums.iter_mut().zip(column).for_each(|(sum, element)| *sum += element * factor);
            }
        }
        product
    }

    pub fn plus(&self, factor: f64, other: &Self) -> Self {
        assert_eq!((self.rows, self.cols), (other.rows, other.cols));
        Self::from_fn(self.rows, self.cols, |i, j| self[(i, j)] + factor * other[(i, j)])
    }

    pub fn scaled(&self, factor: f64) -> Self {
        self.map(|value| value * factor)
    }

    /// The largest magnitude, or NaN if there is one.
    pub fn largest(&self) -> f64 {
        self.elements.iter().map(|value| value.abs()).max_by(f64::total_cmp).unwrap_or(0.0)
    }

    pub fn bits(&self) -> Vec<u64> {
        self.elements.iter().map(|value| value.to_bits()).collect()
    }

    #[track_caller]
    pub fn assert_equals(&self, expected: &Self) {
        assert_eq!((self.rows, self.cols), (expected.rows, expected.cols));
        for (at, (found, expected)) in self.elements.iter().zip(&expected.elements).enumerate() {
            let (same, rows) =
                (found == expected || (found.is_nan() && expected.is_nan()), self.rows);
            assert!(
                same,
                "{rows}×{}: {found} for {expected} at ({}, {})",
                self.cols,
                at % rows,
                at / rows
            );
        }
    }
}
