//! The singular value decomposition, and least squares by it. A wide matrix is taken as its transpose.

use super::condensed::{Condensed, Scales, sorted_by};
use super::symmetric::{self, Eigenproblem, Report, Symmetric, Wanted};
use super::{NO_CONVERGENCE, bidiagonal, vectors, with_column, write};
use crate::cuts::Cuts;
use crate::driver::Driver;
use crate::factor::qr;
use crate::route::Route;
use crate::storage::tiles::open;
use crate::workspace::Needs;
use crate::{Blocking, MatMut, Real, Side, grading};
use ferroblas_kernels::halves::Engine;
use ferroblas_kernels::{Declined, Failure, View};

const SIDES: [Side; 2] = [Side::Left, Side::Right];

#[derive(Clone, Copy)]
pub struct Svd<'a, T> {
    pub a: MatMut<'a, T>,
    pub values: MatMut<'a, T>,
    /// The left and the right ones. Each has a column for each value, or is square, or has none.
    pub vectors: [MatMut<'a, T>; 2],
    /// The side whose vectors lie in `a`, if one does.
    pub overwrites: Option<Side>,
    /// The ratio of the sides from which LAPACK's routine makes a QR factorisation first.
    pub qr_first_from: [usize; 2],
    pub least_squares: Option<LeastSquares<'a, T>>,
}

#[derive(Clone, Copy)]
pub struct LeastSquares<'a, T> {
    /// Has as many rows as the longer side of `a`.
    pub b: MatMut<'a, T>,
    /// A value counts as zero unless it exceeds this share of the largest.
    pub rcond: f64,
}

/// Reflectors in QR's format, which act on all but the first rows of one side.
struct Stage<'a, T> {
    side: usize,
    skipped: usize,
    reflectors: MatMut<'a, T>,
    tau: Vec<T>,
}

/// A matrix as reflectors around a bidiagonal one.
struct Reduced<'a, T> {
    /// From the outside in.
    stages: Vec<Stage<'a, T>>,
    matrix: Condensed,
    /// For the left and the right side, which side of the bidiagonal matrix it is.
    sides: [Side; 2],
}

/// With this shape, a QR factorisation first saves more than it costs.
fn is_oblong(long: usize, short: usize) -> bool {
    3 * long >= 4 * short && long > short
}

impl<T: Real> Svd<'_, T> {
    pub(crate) fn needs(&self, blocking: &Blocking) -> Needs {
        let (long, n) = (self.a.rows().max(self.a.cols()), self.a.rows().min(self.a.cols()));
        let sides = self.least_squares.map_or(0, |problem| problem.b.cols());
        let columns = self.vectors.iter().map(|side| side.cols()).fold(sides, usize::max);
        let spare = [
            bidiagonal::spare(blocking, if self.is_very_oblong() { n } else { long }, n),
            qr::needs(blocking, n, [long, n.max(columns)]).spare,
            if columns > 0 { vectors::spare(blocking, n) } else { 0 },
        ];
        let overwriting = self
            .overwrites
            .map_or(0, |side| n * self.vectors[usize::from(side == Side::Right)].rows());
        let least = overwriting + if long > n { n * n } else { 0 };
        let (mut spare, mut most) =
            (spare.into_iter().fold(0, usize::max), vectors::bulk(n, columns));
        if long == n {
            let symmetric = symmetric::needs(blocking, n, columns);
            (spare, most) = (spare.max(symmetric.spare), most.max(symmetric.bulk[0]));
        }
        Needs { spare, bulk: [least + most, least], packs: true }
    }

    /// A graded matrix keeps the values that it keeps in LAPACK only if it takes the same steps.
    fn is_very_oblong(&self) -> bool {
        let (long, short) = (self.a.rows().max(self.a.cols()), self.a.rows().min(self.a.cols()));
        long >= short * self.qr_first_from[0] / self.qr_first_from[1] && long > short
    }
}

impl<'a, T: Real> Driver<'a, T> {
    /// Returns the rank, if it is a least-squares problem.
    pub(crate) fn svd(&self, given: Svd<'a, T>) -> Result<Result<usize, Failure>, Route> {
        let (mut problem, mut driver, count) = (given, *self, given.values.rows());
        let overwriting = given.overwrites.map(|side| usize::from(side == Side::Right));
        if let Some(side) = overwriting {
            (problem.vectors[side], driver) =
                self.take_bulk(given.vectors[side].rows(), count).ok_or(Route::NO_ROOM)?;
        }
        if given.is_very_oblong() && driver.bulk.len() < count * count {
            return Err(Route::NO_ROOM);
        }
        let outcome = match given.least_squares.is_none() && driver.is_large_and_symmetric(given.a)
        {
            true => driver.symmetric_svd(problem).map(|()| 0),
            false => driver.general_svd(problem),
        };
        overwriting
            .into_iter()
            .for_each(|side| driver.copy(problem.vectors[side].input(), given.vectors[side]));
        Ok(outcome.map_err(|_| NO_CONVERGENCE))
    }

    fn is_large_and_symmetric(&self, a: MatMut<T>) -> bool {
        let parts = Cuts::new(a.rows(), self.blocking.leaf, 1);
        let mut pairs = parts.iter().enumerate().flat_map(|(index, rows)| {
            parts.iter().take(index + 1).map(move |cols| (rows.clone(), cols))
        });
        a.rows() == a.cols()
            && a.rows() >= self.blocking.symmetric_svd_from
            && pairs.all(|(rows, cols)| {
                let tiles =
                    [a, a.transposed()].map(|both| both.block(rows.clone(), cols.clone()).input());
                open(tiles, [], |[one, other], []| {
                    (0..one.cols())
                        .all(|j| (0..one.rows()).all(|i| one.get(i, j) == other.get(i, j)))
                })
            })
    }

    /// Each left vector has its largest element positive, so that its sign is the same on any machine.
    fn symmetric_svd(&self, problem: Svd<'a, T>) -> Result<(), Declined> {
        let [left, right] = problem.vectors;
        let found = if left.is_empty() { right } else { left };
        let (matrix, is_transposed) = (
            Symmetric::Dense { lower: problem.a, pencil: None },
            found.input().is_transposed() && !found.is_empty(),
        );
        let values = self.eigenpairs(Eigenproblem {
            matrix,
            wanted: Wanted::ByMagnitude,
            values: problem.values,
            vectors: found.transposed_if(is_transposed),
            overwrites: false,
            report: Report::None,
        })?;
        write(&Vec::from_iter(values.iter().map(|value| value.abs())), problem.values);
        let sign = |x: T| T::ONE.with_sign_of(x);
        self.scale_columns(found.transposed_if(is_transposed), |_, column| {
            sign(column.get(T::kernels().iamax(column)))
        });
        if is_transposed {
            self.transpose(found);
        }
        if !left.is_empty() && !right.is_empty() {
            self.copy(left.input(), right);
        }
        if values.iter().any(|&value| value < T::ZERO) {
            self.scale_columns(right, |j, _| sign(values[j]));
        }
        Ok(())
    }

    fn general_svd(&self, problem: Svd<'a, T>) -> Result<usize, Declined> {
        let (n, spread) = (problem.values.rows(), grading::general(problem.a.input()));
        let (factor, largest) = self.scale_for_squares(problem.a, None)?;
        let scales = Scales { largest, spread };
        let (mut reduced, driver) = self.reduce(problem, scales);
        let write_values = |values: &[f64]| {
            let descending = sorted_by(values, |value| -value.abs());
            write(
                &Vec::from_iter(descending.iter().map(|&j| T::from_f64(values[j].abs() / factor))),
                problem.values,
            );
            descending
        };
        if problem.least_squares.is_none() && problem.vectors.iter().all(|side| side.is_empty()) {
            write_values(&driver.values_alone(&reduced.matrix, scales)?);
            return Ok(0);
        }
        let conquered = driver.conquer(&reduced.matrix, scales)?;
        let inner = problem.vectors.map(|side| side.block(0..n, 0..n.min(side.cols())));
        if conquered.is_accurate || problem.least_squares.is_some() {
            let descending = write_values(&conquered.values);
            for (x, side) in inner.into_iter().zip(reduced.sides).filter(|(x, _)| !x.is_empty()) {
                driver.form_vectors(&conquered.tree, side, &descending, x);
            }
        } else {
            log::debug!(
                "its vectors come from the QR iteration: divide and conquer has lost small values"
            );
            let inner = if reduced.sides == SIDES { inner } else { [inner[1], inner[0]] };
            inner.into_iter().for_each(|x| driver.set_identity(x));
            let values = driver.iterate(&reduced.matrix, inner)?;
            driver.scale_columns(inner[1], |j, _| T::from_f64(values[j].signum()));
            let descending = write_values(&values);
            inner.into_iter().for_each(|x| driver.permute_columns(x, &descending));
        }
        for (side, x) in problem.vectors.into_iter().enumerate().filter(|(_, x)| !x.is_empty()) {
            let [_, beside, below, rest] = x.quarters(n);
            [beside, below]
                .into_iter()
                .for_each(|zeros| driver.apply_beta_to_matrix(T::ZERO, zeros));
            driver.set_identity(rest);
            driver.multiply_by_stages(&mut reduced, side, false, x);
        }
        let Some(LeastSquares { b, rcond }) = problem.least_squares else { return Ok(0) };

        let (given, solution) =
            (b.row_range(0..problem.a.rows()), b.row_range(0..problem.a.cols()));
        let ((b_factor, _), top) =
            (driver.scale_for_squares(given, None).unwrap_or((1.0, 0.0)), b.row_range(0..n));
        let floor = (rcond * conquered.values.iter().fold(0.0, |most: f64, &x| most.max(x)))
            .max(T::LEAST_NORMAL.into());
        let reciprocal = |value: f64| T::from_f64(if value > floor { value.recip() } else { 0.0 });
        driver.multiply_by_stages(&mut reduced, 0, true, given);
        driver.multiply_by_vectors(&conquered.tree, reduced.sides[0], true, top);
        driver.scale_columns(top.transposed(), |j, _| reciprocal(conquered.values[j]));
        driver.multiply_by_vectors(&conquered.tree, reduced.sides[1], false, top);
        driver.apply_beta_to_matrix(T::ZERO, solution.split_rows(n).1);
        driver.multiply_by_stages(&mut reduced, 1, false, solution);
        // In two steps, since the ratio of the factors may overflow where the solution does not.
        let root = (factor.sqrt() / b_factor.sqrt()).log2().round().exp2();
        [root, factor / root / b_factor]
            .into_iter()
            .for_each(|part| driver.apply_beta_to_matrix(T::from_f64(part), solution));
        driver.apply_beta_to_matrix(T::from_f64(b_factor.recip()), given.split_rows(n).1);
        if largest == 0.0 {
            driver.apply_beta_to_matrix(T::ZERO, b);
        }
        Ok(conquered.values.iter().filter(|&&value| value > floor).count())
    }

    fn reduce(&self, problem: Svd<'a, T>, scales: Scales) -> (Reduced<'a, T>, Self) {
        let is_wide = problem.a.rows() < problem.a.cols();
        let (mut a, mut driver, mut stages) = (problem.a.transposed_if(is_wide), *self, Vec::new());
        let (n, mut long_side) = (a.cols(), usize::from(is_wide));
        // A transposed view is slow to bidiagonalise, so it is factored first whatever its shape.
        let is_worth_factoring = !scales.are_graded() && (is_wide || is_oblong(a.rows(), n));
        if let Some((square, rest)) =
            self.take_bulk(n, n).filter(|_| is_worth_factoring || problem.is_very_oblong())
        {
            let mut tau = vec![T::ZERO; n];
            with_column(&mut tau, |tau| rest.geqrf(a, tau));
            stages.push(Stage { side: long_side, skipped: 0, reflectors: a, tau });
            let triangle = square.transposed_if(is_wide);
            rest.copy(a.row_range(0..n).input(), triangle);
            rest.clear_below_diagonal(triangle);
            (a, driver, long_side) = (square, rest, 0);
        }
        let (mut left_tau, mut right_tau) = (vec![T::ZERO; n], vec![T::ZERO; n - 1]);
        let matrix = driver.bidiagonalise(a, scales.are_graded(), [&mut left_tau, &mut right_tau]);
        stages.push(Stage { side: long_side, skipped: 0, reflectors: a, tau: left_tau });
        stages.push(Stage {
            side: 1 - long_side,
            skipped: 1,
            reflectors: a.block(0..n - 1, 1..n).transposed(),
            tau: right_tau,
        });
        (Reduced { stages, matrix, sides: [SIDES[long_side], SIDES[1 - long_side]] }, driver)
    }

    /// Multiplies `x` by the reflectors of the left side, which is 0, or of the right.
    fn multiply_by_stages(
        &self,
        reduced: &mut Reduced<'a, T>,
        side: usize,
        transposed: bool,
        x: MatMut<'a, T>,
    ) {
        let mut stages = Vec::from_iter(
            reduced.stages.iter_mut().filter(|stage| stage.side == side && !stage.tau.is_empty()),
        );
        if !transposed {
            stages.reverse();
        }
        for Stage { skipped, reflectors, tau, .. } in stages.into_iter().filter(|_| !x.is_empty()) {
            let rows = x.row_range(*skipped..*skipped + reflectors.rows());
            with_column(tau, |tau| self.ormqr(reflectors.input(), tau.input(), transposed, rows));
        }
    }
}
