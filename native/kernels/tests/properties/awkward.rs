//! Random matrices with repeated, zero and defective eigenvalues, twin rows and columns, and
//! elements anywhere from subnormal to nearly overflowing.

use crate::case::Case;
use crate::dense::Dense;
use ferroblas_kernels::{HasKernels, Uplo};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    Plain,
    /// An orthogonal similarity of a diagonal with a few distinct values, zero among them.
    RepeatedEigenvalues,
    /// Integers, with two or three distinct ones on the diagonal: it is mostly defective.
    Triangular,
    /// Jordan blocks behind an orthogonal similarity.
    Defective,
    /// Bidiagonal, but for a tiny element in the far corner.
    TinyCorner,
    Twins,
    /// `exp(-distance²)` between scattered points, with a diagonal of zeros.
    Affinities,
    /// Each row and each column has a scale of its own.
    Graded,
    /// Each element has a scale of its own, and some are zero.
    Scattered,
    /// Elements of about one, mixed with subnormal ones and zeros.
    PartlySubnormal,
}

const FAMILIES: [Family; 10] = [
    Family::Plain,
    Family::RepeatedEigenvalues,
    Family::Triangular,
    Family::Defective,
    Family::TinyCorner,
    Family::Twins,
    Family::Affinities,
    Family::Graded,
    Family::Scattered,
    Family::PartlySubnormal,
];

const ORDERS: [usize; 14] = [1, 2, 2, 3, 3, 4, 4, 5, 6, 7, 9, 12, 17, 33];

/// A matrix, and the power of two in which the oracle measures it so that its own sums stay finite.
pub struct Awkward {
    pub family: Family,
    /// Exact in the precision under test.
    pub stored: Dense,
    /// `stored` in that unit. Its largest element is from one to two, unless it is zero or subnormal.
    pub measured: Dense,
    pub unit: f64,
    /// What one underflow can lose, in that unit.
    pub underflow: f64,
}

/// The exponent of the least subnormal number.
fn least_exponent<T: HasKernels>() -> f64 {
    (T::LEAST_NORMAL.into().log2() + T::EPSILON.into().log2()).round()
}

impl Awkward {
    pub fn new<T: HasKernels>(family: Family, values: &Dense) -> Self {
        let stored = values.map(|value| T::from_f64(value).into());
        let unit = T::from_f64(stored.largest()).binade().into();
        let underflow = T::LEAST_NORMAL.into() / unit * T::EPSILON.into();
        Self { family, measured: stored.map(|value| value / unit), stored, unit, underflow }
    }

    /// The same with its elements rearranged.
    pub fn map<T: HasKernels>(&self, change: impl Fn(&Dense) -> Dense) -> Self {
        Self::new::<T>(self.family, &change(&self.stored))
    }

    /// A result that scales with the matrix, in its unit.
    pub fn measure(&self, result: &Dense) -> Dense {
        result.map(|value| value / self.unit)
    }

    /// Two results differ by no more than rounding and underflow can make them, at this norm.
    #[track_caller]
    pub fn assert_close<T: HasKernels>(&self, found: &Dense, expected: &Dense, norm: f64) {
        let size = (self.stored.rows.max(self.stored.cols) + 4) as f64;
        let error = found.plus(-1.0, expected).largest();
        let bound = 16.0 * size * norm * (T::EPSILON.into() + self.underflow);
        assert!(
            error <= bound,
            "{:?}: error {error:e} exceeds {bound:e} for {:?}",
            self.family,
            self.stored
        );
    }
}

/// A kernel may decline, but not so often that the property would say nothing.
#[derive(Default)]
pub struct Served(std::cell::Cell<(usize, usize)>);

impl Served {
    pub fn count(&self, served: bool) -> bool {
        let (some, all) = self.0.get();
        self.0.set((some + usize::from(served), all + 1));
        served
    }

    #[track_caller]
    pub fn assert_share(&self, least: f64) {
        let (some, all) = self.0.get();
        assert!(some as f64 >= least * all as f64, "only {some} of {all} were served");
    }
}

impl<T: HasKernels> Case<T> {
    /// Runs `check` on square matrices of every family, at scales all over the range.
    /// `AWKWARD_DRAWS` sets how many.
    pub fn for_awkward(&mut self, check: impl Fn(&mut Self, Awkward)) {
        let draws = std::env::var("AWKWARD_DRAWS").map_or(600, |text| text.parse().unwrap());
        for family in FAMILIES.into_iter().cycle().take(draws) {
            let n = self.choose(&ORDERS);
            let values = self.of_family(family, n);
            let values = self.anywhere_in_range(&values);
            check(self, Awkward::new::<T>(family, &values));
        }
    }

    /// The same for symmetric matrices.
    pub fn for_awkward_symmetric(&mut self, check: impl Fn(&mut Self, Awkward)) {
        self.for_awkward(|case, a| check(case, a.map::<T>(|a| a.mirrored(Uplo::Upper))));
    }

    /// The same for square, tall and wide ones.
    pub fn for_awkward_shapes(&mut self, check: impl Fn(&mut Self, Awkward)) {
        self.for_awkward(|case, a| {
            let n = a.stored.rows;
            let (short, wide) =
                (case.choose(&[n, n, n.div_ceil(3), n - n / 4]), case.random.bool());
            check(case, a.map::<T>(|a| a.block(0..n, 0..short).transposed_if(wide)));
        });
    }

    /// Scaled so that its sums stay finite, but perhaps only just.
    fn anywhere_in_range(&mut self, values: &Dense) -> Dense {
        let room = (8.0 * (values.rows * values.rows) as f64).log2().ceil();
        let (lowest, highest) =
            (least_exponent::<T>() + 8.0, -T::LEAST_NORMAL.into().log2() - room);
        let [some, nearly_subnormal] =
            [highest - lowest, 60.0].map(|span| self.random.f64() * span);
        let own = values.largest().max(f64::MIN_POSITIVE).log2().floor();
        let top = self.choose(&[own, own, own, highest, lowest + some, lowest + nearly_subnormal]);
        // In two steps, as one factor could itself be out of range.
        values.scaled((-own).exp2()).scaled(top.round().exp2())
    }

    fn of_family(&mut self, family: Family, n: usize) -> Dense {
        let (noise, depth) = (self.inexact(n, n), -least_exponent::<T>());
        let span = self.choose(&[0.02, 0.1, 0.5, 1.0]) * depth;
        let small = |case: &mut Self| (-(case.random.f64() * span).round()).exp2();
        match family {
            Family::Plain => noise,
            Family::RepeatedEigenvalues | Family::Defective => {
                let values: Vec<_> = (0..n).map(|_| self.choose(&[0.0, 0.0, 1.0, -2.0])).collect();
                let jordan = Dense::from_fn(n, n, |i, j| match family {
                    _ if i == j => values[i],
                    Family::Defective if i + 1 == j && values[i] == values[j] => 1.0,
                    _ => 0.0,
                });
                let v = noise.block(0..n, 0..1);
                let length = v.transposed().times(&v)[(0, 0)];
                let q = Dense::identity(n).plus(-2.0 / length, &v.times(&v.transposed()));
                q.times(&jordan).times(&q)
            }
            Family::Triangular => {
                let (most, one) = (self.choose(&[1, 9, 1_000_000]), self.choose(&[1.0, 1e-6]));
                Dense::from_fn(n, n, |i, j| match i.cmp(&j) {
                    std::cmp::Ordering::Less => f64::from(self.random.i32(-most..=most)),
                    std::cmp::Ordering::Equal => self.choose(&[0.0, 0.0, one, 2.0 * one]),
                    std::cmp::Ordering::Greater => 0.0,
                })
            }
            Family::TinyCorner => {
                let (corner, step) = (small(self), self.choose(&[0.0, 1e-3, 1.0, 1.0]));
                Dense::from_fn(n, n, |i, j| match j as isize - i as isize {
                    0 => 1.0 + step * i as f64,
                    1 => 1.0,
                    _ if (i, j) == (n - 1, 0) => corner,
                    _ => 0.0,
                })
            }
            Family::Twins => {
                let sources: Vec<_> = (0..n).map(|i| self.random.usize(..=i)).collect();
                let (rows, cols) = self.choose(&[(true, false), (false, true), (true, true)]);
                let source = |i: usize, twinned: bool| if twinned { sources[i] } else { i };
                Dense::from_fn(n, n, |i, j| noise[(source(i, rows), source(j, cols))])
            }
            Family::Affinities => {
                let reach = depth.sqrt() * self.choose(&[1.0, 2.0, n as f64 / 2.0]);
                let distance = |i: usize, j: usize| (noise[(i, 0)] - noise[(j, 0)]) * reach / 2.0;
                Dense::from_fn(n, n, |i, j| f64::from(i != j) * (-distance(i, j).powi(2)).exp())
            }
            Family::Graded => {
                let scales = Dense::from_fn(n, 2, |_, _| small(self).sqrt());
                Dense::from_fn(n, n, |i, j| noise[(i, j)] * scales[(i, 0)] * scales[(j, 1)])
            }
            Family::Scattered => {
                let share = self.choose(&[0.3, 0.6, 1.0]);
                Dense::from_fn(n, n, |i, j| {
                    noise[(i, j)] * small(self) * f64::from(self.random.f64() < share)
                })
            }
            Family::PartlySubnormal => {
                let subnormal = (self.random.f64() * 12.0 + 4.0 - depth).exp2();
                let scales: Vec<_> = (0..n).map(|_| self.choose(&[1.0, subnormal])).collect();
                Dense::from_fn(n, n, |i, j| {
                    noise[(i, j)] * scales[i].min(scales[j]) * self.choose(&[0.0, 1.0, 1.0])
                })
            }
        }
    }
}
