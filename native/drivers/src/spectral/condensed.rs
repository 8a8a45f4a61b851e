//! The tridiagonal or bidiagonal form of a matrix, and the choice of a method for it.
//!
//! Divide and conquer is the fast one. On a graded matrix it deflates only what is negligible beside
//! the smallest row, and its values are then held against the QR iteration's, which cost O(n²). Only
//! if they differ do the vectors come from the QR iteration too.

use super::tree::{Node, Plan, Tolerance};
use crate::cuts::Cuts;
use crate::driver::Driver;
use crate::grading::EVEN_SCALES;
use crate::storage::tiles::{open, with_temporary};
use crate::{MatMut, Real};
use ferroblas_kernels::{Apply, Batch, Declined, HasKernels, View};

/// In double precision whatever the call's, since it is only O(n).
#[derive(Clone)]
pub(super) struct Condensed {
    pub d: Vec<f64>,
    /// Beside the diagonal; above it, in a bidiagonal matrix.
    pub e: Vec<f64>,
    pub is_bidiagonal: bool,
}

/// The scales of the matrix before it was condensed.
#[derive(Clone, Copy)]
pub(super) struct Scales {
    pub largest: f64,
    /// As [`grading`](crate::grading) finds it.
    pub spread: f64,
}

impl Scales {
    pub fn are_graded(self) -> bool {
        self.spread > EVEN_SCALES
    }
}

pub(super) struct Conquered {
    pub tree: Node,
    /// In the order of the tree's vectors.
    pub values: Vec<f64>,
    /// Whether the tree is as accurate as the QR iteration.
    pub is_accurate: bool,
}

impl Condensed {
    pub fn new<T: Real>(d: &[T], e: &[T], is_bidiagonal: bool) -> Self {
        let [d, e] = [d, e].map(|list| list.iter().map(|&x| x.into()).collect());
        Self { d, e, is_bidiagonal }
    }

    /// By the QR iteration, in no order.
    fn iterated_values(&self) -> Result<Vec<f64>, Declined> {
        let Self { mut d, mut e, is_bidiagonal } = self.clone();
        if is_bidiagonal {
            f64::kernels().bdsqr(&mut d, &mut e, [None, None])?;
            d.iter_mut().for_each(|value| *value = value.abs());
        } else {
            f64::kernels().steqr(&mut d, &mut e, None)?;
        }
        Ok(d)
    }
}

/// The indices of the values, from that of the least key on.
pub(super) fn sorted_by(values: &[f64], key: impl Fn(f64) -> f64) -> Vec<usize> {
    let mut order = Vec::from_iter(0..values.len());
    order.sort_by(|&i, &j| key(values[i]).total_cmp(&key(values[j])));
    order
}

impl<'a, T: Real> Driver<'a, T> {
    /// In no order.
    pub(super) fn values_alone(
        &self,
        matrix: &Condensed,
        scales: Scales,
    ) -> Result<Vec<f64>, Declined> {
        if scales.are_graded() {
            return matrix.iterated_values();
        }
        let tolerance = Tolerance { share: f64::EPSILON, amount: f64::INFINITY };
        let values = self
            .divide(Plan { matrix, tolerance, keeps_vectors: false }, 0..matrix.d.len())?
            .values;
        // A matrix that was bidiagonal already fixes its tiny values exactly, whatever its scales.
        let is_tiny = |&value: &f64| value < f64::EPSILON.sqrt() * scales.largest;
        if matrix.is_bidiagonal && values.iter().any(is_tiny) {
            matrix.iterated_values()
        } else {
            Ok(values)
        }
    }

    pub(super) fn conquer(
        &self,
        matrix: &Condensed,
        scales: Scales,
    ) -> Result<Conquered, Declined> {
        let (share, least_scale) = (T::EPSILON.into(), scales.largest / scales.spread);
        let amount = if scales.are_graded() { share * least_scale } else { f64::INFINITY };
        let plan = Plan {
            matrix,
            tolerance: Tolerance { share: (2.0 * f64::EPSILON).max(share / 4.0), amount },
            keeps_vectors: true,
        };
        let iterated = std::sync::OnceLock::new();
        let tree =
            self.map(Cuts::new(1 + usize::from(scales.are_graded()), 1, 1), |part| {
                match part.start {
                    0 => Some(self.divide(plan, 0..matrix.d.len())),
                    _ => iterated.set(matrix.iterated_values()).ok().and(None),
                }
            });
        let tree = tree.into_iter().next().expect("the first part's")?;
        let (mut values, mut is_accurate) = (tree.values.clone(), true);
        if let Some(mut iterated) = iterated.into_inner().transpose()? {
            iterated.sort_by(f64::total_cmp);
            // What counts as rounding: of the value itself, and of the smallest row.
            let rounding =
                |value: f64| (16.0 * share).max(1e-12) * value.abs() + EVEN_SCALES * amount;
            for (j, right) in sorted_by(&tree.values, |value| value).into_iter().zip(iterated) {
                is_accurate &= (values[j] - right).abs() <= rounding(right);
                values[j] = right;
            }
        }
        Ok(Conquered { tree, values, is_accurate })
    }

    /// Runs the QR iteration, and rotates the columns of the left and the right vectors, either of
    /// which may have none. A tridiagonal matrix has only right ones. A singular value may be negative.
    pub(super) fn iterate(
        &self,
        matrix: &Condensed,
        vectors: [MatMut<T>; 2],
    ) -> Result<Vec<f64>, Declined> {
        let [mut d, mut e] =
            [&matrix.d, &matrix.e].map(|list| Vec::from_iter(list.iter().map(|&x| T::from_f64(x))));
        let rotators = vectors.map(|side| move |batch: &Batch<T>| self.rotate(batch, side));
        let targets =
            [0, 1].map(|side| (!vectors[side].is_empty()).then_some(&rotators[side] as Apply<T>));
        match matrix.is_bidiagonal {
            true => T::kernels().bdsqr(&mut d, &mut e, targets)?,
            false => T::kernels().steqr(&mut d, &mut e, targets[1])?,
        }
        Ok(d.into_iter().map(Into::into).collect())
    }

    /// Rows are independent, so each task takes a strip of them through the whole batch.
    fn rotate(&self, batch: &Batch<T>, x: MatMut<T>) {
        let (x, kernels) = (x.column_range(batch.columns()), T::kernels());
        let high = kernels.rotated_rows();
        self.for_each(Cuts::new(x.rows(), high, high), |rows| {
            with_temporary(high, x.cols(), |strip| {
                let (used, padding) = strip.split_rows(rows.len());
                kernels.apply_beta_to_matrix(T::ZERO, padding);
                open([], [x.row_range(rows)], |[], [x]| {
                    kernels.copy_matrix(x, used);
                    kernels.rotate(batch, strip);
                    kernels.copy_matrix(used, x);
                });
            });
        });
    }
}
