//! Plain double-precision matrices, for forming residuals.

use crate::Cpu;
use ferroblas_gpu::cpu::Raw;
use ferroblas_gpu::{Level3, Precision, Trans};

pub(crate) struct Dense {
    pub rows: usize,
    pub columns: usize,
    elements: Vec<f64>,
}

impl Dense {
    pub fn new(rows: usize, columns: usize, value: impl Fn(usize, usize) -> f64) -> Self {
        let places = (0..columns).flat_map(|column| (0..rows).map(move |row| (row, column)));
        Self { rows, columns, elements: places.map(|(row, column)| value(row, column)).collect() }
    }

    pub fn identity(order: usize) -> Self {
        Self::new(order, order, |row, column| f64::from(row == column))
    }

    pub fn get(&self, row: usize, column: usize) -> f64 {
        self.elements[column * self.rows + row]
    }

    pub fn transposed(&self) -> Self {
        Self::new(self.columns, self.rows, |row, column| self.get(column, row))
    }

    /// The first `columns`, each times its `factor`.
    pub fn scaled(&self, columns: usize, factor: impl Fn(usize) -> f64) -> Self {
        Self::new(self.rows, columns, |row, column| self.get(row, column) * factor(column))
    }

    pub fn times(&self, right: &Self, cpu: &Cpu) -> Self {
        assert_eq!(self.columns, right.rows);
        let (m, n, k) = (self.rows, right.columns, self.columns);
        let mut product = Self { rows: m, columns: n, elements: vec![0.0; m * n] };
        let raw = |start: *const f64, rows: usize| Raw { start: start as *mut u8, ld: rows.max(1) };
        let (a, b) = (raw(self.elements.as_ptr(), m), raw(right.elements.as_ptr(), k));
        let c = raw(product.elements.as_mut_ptr(), m);
        let call = Level3::gemm(Trans::No, Trans::No, m, n, k, 1.0, a, b, 0.0, c);
        // SAFETY: the three have the call's sizes, and only the product is written.
        unsafe { cpu.level3(Precision::Double, &call) };
        product
    }

    /// Frobenius's.
    pub fn norm(&self) -> f64 {
        self.elements.iter().map(|element| element * element).sum::<f64>().sqrt()
    }

    pub fn distance(&self, other: &Self) -> f64 {
        assert_eq!((self.rows, self.columns), (other.rows, other.columns));
        Self::new(self.rows, self.columns, |i, j| self.get(i, j) - other.get(i, j)).norm()
    }

    /// How far the columns are from orthonormal.
    pub fn skew(&self, cpu: &Cpu) -> f64 {
        let gram = self.transposed().times(self, cpu);
        gram.distance(&Self::identity(self.columns)) / (self.columns as f64).sqrt()
    }
}
