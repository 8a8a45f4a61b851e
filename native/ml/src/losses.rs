//! Cross-entropy losses. Each turns the margins into its gradient, and passes over weights of zero.

use crate::elementary::{exp, ln};
use crate::{MlKernels, is_list, is_table};
use ferroblas_kernels::lanes::Lanes;
use ferroblas_kernels::{Matrix, Vector, View};

/// Logarithms are taken in groups, so that they are vectorised.
const GROUP: usize = 64;

impl MlKernels {
    pub fn softmax(self, labels: Vector<i32>, weights: Vector<f64>, margins: Matrix<f64>) -> f64 {
        assert!(is_list(weights, labels.len()) && is_table(margins, margins.rows(), labels.len()));
        assert!(margins.into_raw().1[1] == margins.rows() as isize);
        compiled!(self, V: Double, softmax::<V>(labels, weights, margins))
    }

    pub fn logistic(self, labels: Vector<i32>, weights: Vector<f64>, margins: Vector<f64>) -> f64 {
        assert!(
            labels.stride() == 1
                && is_list(weights, labels.len())
                && is_list(margins, labels.len())
        );
        compiled!(self, V: Double, logistic::<V>(labels, weights, margins))
    }
}

/// # Safety
/// The CPU has `V`'s instruction set. `labels` and `weights` are contiguous, with an element for
/// each contiguous column of `margins`.
#[inline(always)]
unsafe fn softmax<V: Lanes<Real = f64>>(
    labels: Vector<i32>,
    weights: Vector<f64>,
    margins: Matrix<f64>,
) -> f64 {
    let (classes, mut loss) = (margins.rows(), 0.0);
    for first in (0..labels.len()).step_by(GROUP) {
        let count = GROUP.min(labels.len() - first);
        for j in first..first + count {
            subtract_largest(margins.at(0, j), classes);
        }
        let all = margins.at(0, first);
        for i in 0..count * classes {
            *all.add(i) = exp::<V>(*all.add(i));
        }
        let mut chances = [1.0; GROUP];
        for j in 0..count {
            let (column, weight) = (margins.column(first + j), *weights.at(first + j));
            let label = labels.get(first + j) as usize;
            let share = 1.0 / (0..classes).fold(0.0, |sum, i| sum + *column.as_ptr().add(i));
            chances[j] = column.get(label) * share;
            for i in 0..classes {
                let gradient = *column.as_ptr().add(i) * share * weight;
                *column.as_ptr().add(i) = if weight == 0.0 { 0.0 } else { gradient };
            }
            column.set(label, column.get(label) - weight);
        }
        for chance in &mut chances[..count] {
            *chance = -ln::<V>(*chance);
        }
        loss += weighted_sum(&chances[..count], weights.at(first));
    }
    loss
}

/// An infinite margin becomes zero, not NaN, and so takes all the probability.
///
/// # Safety
/// `margins` has `len` elements.
#[inline(always)]
unsafe fn subtract_largest(margins: *mut f64, len: usize) {
    let mut largest = f64::MIN;
    for i in 0..len {
        largest = if *margins.add(i) > largest { *margins.add(i) } else { largest };
    }
    for i in 0..len {
        let margin = *margins.add(i);
        *margins.add(i) = if margin == largest { 0.0 } else { margin - largest };
    }
}

/// # Safety
/// The CPU has `V`'s instruction set. The three are contiguous and equally long.
#[inline(always)]
unsafe fn logistic<V: Lanes<Real = f64>>(
    labels: Vector<i32>,
    weights: Vector<f64>,
    margins: Vector<f64>,
) -> f64 {
    let (mut losses, mut loss) = ([0.0; GROUP], 0.0);
    for first in (0..labels.len()).step_by(GROUP) {
        let count = GROUP.min(labels.len() - first);
        for j in 0..count {
            let (margin, weight) =
                (*margins.as_ptr().add(first + j), *weights.as_ptr().add(first + j));
            let label = f64::from(*labels.as_ptr().add(first + j));
            let odds = exp::<V>(-margin.abs());
            let (sum, share) = (1.0 + odds, 1.0 / (1.0 + odds));
            let wrong_by = if label > 0.0 { -margin } else { margin };
            // The second term is what rounding `sum` has lost.
            let tail = ln::<V>(sum) + (odds - (sum - 1.0)) * share;
            losses[j] = if wrong_by > 0.0 { wrong_by + tail } else { tail };
            let chance = if margin < 0.0 { odds * share } else { share };
            *margins.as_ptr().add(first + j) =
                if weight == 0.0 { 0.0 } else { weight * (chance - label) };
        }
        loss += weighted_sum(&losses[..count], weights.at(first));
    }
    loss
}

/// # Safety
/// `weights` has as many elements as `losses`.
#[inline(always)]
unsafe fn weighted_sum(losses: &[f64], weights: *const f64) -> f64 {
    let mut sum = 0.0;
    for j in 0..losses.len() {
        sum += if *weights.add(j) == 0.0 { 0.0 } else { *weights.add(j) * losses[j] };
    }
    sum
}
