//! The loops that an optimiser runs over all the coefficients in each step.

use crate::{MlKernels, lists, sum_of};
use ferroblas_kernels::Vector;

impl MlKernels {
    /// `g = alpha * x / divisors`; returns the sum of `x * x / divisors`. A negative divisor exempts.
    pub fn ridge(self, alpha: f64, divisors: Vector<f64>, x: Vector<f64>, g: Vector<f64>) -> f64 {
        let (n, [divisors, x, g]) = lists([divisors, x, g]);
        compiled!(self, V: Double, sum_of(n, #[inline(always)] |i| {
            let (divisor, x) = (*divisors.add(i), *x.add(i));
            let scaled = x / divisor;
            *g.add(i) = if divisor < 0.0 { 0.0 } else { alpha * scaled };
            if divisor < 0.0 { 0.0 } else { x * scaled }
        }))
    }

    /// Writes the pseudo-gradient to `y`, and returns the sum of `penalties * |x|`.
    pub fn lasso(
        self,
        penalties: Vector<f64>,
        x: Vector<f64>,
        g: Vector<f64>,
        y: Vector<f64>,
    ) -> f64 {
        let (n, [penalties, x, g, y]) = lists([penalties, x, g, y]);
        compiled!(self, V: Double, sum_of(n, #[inline(always)] |i| {
            let (penalty, x, g) = (*penalties.add(i), *x.add(i), *g.add(i));
            let (below, above) = (g - penalty, g + penalty);
            let at_zero = if below > 0.0 { below } else if above < 0.0 { above } else { 0.0 };
            let penalised = if x == 0.0 { at_zero } else { g + sign(x) * penalty };
            *y.add(i) = if penalty == 0.0 { g } else { penalised };
            if penalty == 0.0 { 0.0 } else { (penalty * x).abs() }
        }))
    }

    /// `y = x + step * d`, projected onto the orthant of `x`, whose zeros take the sign of `-g`.
    pub fn orthant(
        self,
        step: f64,
        x: Vector<f64>,
        d: Vector<f64>,
        g: Vector<f64>,
        y: Vector<f64>,
    ) {
        let (n, [x, d, g, y]) = lists([x, d, g, y]);
        compiled!(self, V: Double, for i in 0..n {
            let (from, downhill) = (*x.add(i), -*g.add(i));
            let to = from + *d.add(i) * step;
            let side = if from == 0.0 { downhill } else { from };
            *y.add(i) = if sign(to) == sign(side) { to } else { to * 0.0 };
        });
    }

    /// `y = d` wherever that leads against the gradient `g`, and zero elsewhere.
    pub fn downhill(self, d: Vector<f64>, g: Vector<f64>, y: Vector<f64>) {
        let (n, [d, g, y]) = lists([d, g, y]);
        compiled!(self, V: Double, for i in 0..n {
            *y.add(i) = if *d.add(i) * *g.add(i) < 0.0 { *d.add(i) } else { 0.0 };
        });
    }
}

/// Zero and NaN stay as they are.
#[inline(always)]
fn sign(x: f64) -> f64 {
    if x > 0.0 {
        1.0
    } else if x < 0.0 {
        -1.0
    } else {
        x
    }
}
