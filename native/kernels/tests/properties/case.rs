//! The kernels under test, and random inputs for them.

use crate::dense::Dense;
use crate::guarded_array::{GuardedArray, Layout};
use ferroblas_kernels::{Diagonal, HasKernels, InstructionSet, Kernels, Uplo};
use std::io::Write;

pub struct Case<T: 'static> {
    pub kernels: &'static Kernels<T>,
    pub random: fastrand::Rng,
}

pub fn on_every_instruction_set<T: HasKernels>(property: fn(&mut Case<T>)) {
    for set in InstructionSet::ALL {
        if let Some(kernels) = set.kernels::<T>() {
            println!("{} in {}", set.name(), std::any::type_name::<T>());
            property(&mut Case { kernels, random: fastrand::Rng::with_seed(7) });
        }
    }
}

/// Names what every property leaves out here, in a line that `make test` counts as a skip.
#[test]
fn the_instruction_sets_are_there() {
    let (present, absent): (Vec<_>, Vec<_>) =
        InstructionSet::ALL.into_iter().partition(|set| set.kernels::<f64>().is_some());
    assert!(!present.is_empty(), "the properties test nothing");
    if !absent.is_empty() {
        let names = absent.iter().map(|set| set.name()).collect::<Vec<_>>().join(", ");
        // `println!` would be captured.
        writeln!(std::io::stdout(), "SKIPPED kernels::properties: this CPU lacks {names}").unwrap();
    }
}

/// Every size up to `all_up_to`, so every tail, and then the larger ones.
pub fn sizes(all_up_to: usize, larger: &[usize]) -> Vec<usize> {
    (0..=all_up_to).chain(larger.iter().copied()).collect()
}

impl<T: HasKernels> Case<T> {
    pub fn choose<Choice: Copy>(&mut self, choices: &[Choice]) -> Choice {
        choices[self.random.usize(..choices.len())]
    }

    pub fn uplo(&mut self) -> Uplo {
        self.choose(&[Uplo::Upper, Uplo::Lower])
    }

    pub fn diagonal(&mut self) -> Diagonal {
        self.choose(&[Diagonal::Unit, Diagonal::Stored])
    }

    pub fn factor(&mut self) -> f64 {
        self.choose(&[0.0, 1.0, 1.0, -1.0, 0.5, -2.0])
    }

    /// Eighths, whose sums of products are exact in any order: results must equal the oracle's.
    pub fn exact(&mut self, rows: usize, cols: usize) -> Dense {
        Dense::from_fn(rows, cols, |_, _| f64::from(self.random.i8(-8..=8)) / 8.0)
    }

    /// Numbers from -1 to 1 that use all of `T`'s digits.
    pub fn inexact(&mut self, rows: usize, cols: usize) -> Dense {
        Dense::from_fn(rows, cols, |_, _| T::from_f64(self.random.f64() * 2.0 - 1.0).into())
    }

    /// What an output holds before a call with this `beta`: NaN, where that is zero.
    pub fn before_beta(&mut self, beta: f64, old: &Dense) -> Dense {
        old.map(|value| if beta == 0.0 { f64::NAN } else { value })
    }

    /// A well-conditioned triangular matrix, and what is stored for it: NaN wherever a routine
    /// must not look.
    pub fn triangular(&mut self, order: usize, uplo: Uplo, diagonal: Diagonal) -> (Dense, Dense) {
        let (values, unit) = (self.exact(order, order), diagonal == Diagonal::Unit);
        let shrink = (order / 4 + 1).next_power_of_two() as f64;
        let pivot = |i: usize| if unit { 1.0 } else { 2.0 + values[(i, i)] };
        let a =
            Dense::from_fn(
                order,
                order,
                |i, j| if i == j { pivot(i) } else { values[(i, j)] / shrink },
            );
        let stored =
            Dense::from_fn(order, order, |i, j| if i == j && unit { f64::NAN } else { a[(i, j)] });
        (a.keep(uplo, 0.0), stored.keep(uplo, f64::NAN))
    }

    pub fn place(&mut self, values: &Dense, layout: Layout) -> GuardedArray<T> {
        GuardedArray::new(values, layout, self.random.bool(), 0)
    }

    pub fn vector(&mut self, values: &Dense) -> GuardedArray<T> {
        let stride = self.choose(&[1, 1, 1, 1, -1, 2, -3]);
        self.place(values, Layout::Vector { stride })
    }

    pub fn column_major(&mut self, values: &Dense) -> GuardedArray<T> {
        let padding = self.choose(&[0, 0, 1, 5]);
        self.place(values, Layout::Matrix { padding, row_major: false })
    }

    pub fn matrix(&mut self, values: &Dense) -> GuardedArray<T> {
        let (padding, row_major) = (self.choose(&[0, 0, 1, 5]), self.random.bool());
        self.place(values, Layout::Matrix { padding, row_major })
    }

    pub fn triangle(&mut self, values: &Dense, uplo: Uplo) -> GuardedArray<T> {
        let padding = self.choose(&[None, None, Some(0), Some(3)]);
        self.place(values, Layout::Triangle { uplo, padding })
    }

    /// In LAPACK's band storage, with NaN in its unused corners.
    pub fn band(&mut self, values: &Dense, (below, above): (usize, usize)) -> GuardedArray<T> {
        let stored = Dense::from_fn(below + above + 1, values.cols, |row, j| {
            (row + j)
                .checked_sub(above)
                .filter(|&i| i < values.rows)
                .map_or(f64::NAN, |i| values[(i, j)])
        });
        self.column_major(&stored)
    }

    /// LAPACK's test ratio: the difference in units of `size * epsilon * scale` stays small.
    #[track_caller]
    pub fn assert_close(&self, found: &Dense, expected: &Dense, size: usize, scale: f64) {
        let error = found.plus(-1.0, expected).largest();
        let bound = 4.0 * size.max(2) as f64 * T::EPSILON.into() * scale;
        assert!(error <= bound, "{}×{}: error {error:e} exceeds {bound:e}", found.rows, found.cols);
    }
}
