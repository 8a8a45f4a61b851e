//! The one solver behind every symmetric eigenproblem, whatever its storage and its selection.

use super::condensed::{Condensed, Scales, sorted_by};
use super::generalised::Pencil;
use super::{NO_CONVERGENCE, band, bulges, read, tridiagonal, vectors, with_column, write};
use crate::driver::Driver;
use crate::factor::qr;
use crate::storage::tiles::{open, run_of};
use crate::workspace::Needs;
use crate::{ArrayMatrix, Blocking, MatMut, Real, Side, grading};
use ferroblas_kernels::halves::Engine;
use ferroblas_kernels::{Declined, Failure, Uplo, View};

#[derive(Clone, Copy)]
pub enum Symmetric<'a, T> {
    /// The lower half, in full or packed storage; and for a pencil the lower half of `B`.
    Dense {
        lower: MatMut<'a, T>,
        pencil: Option<(Pencil, MatMut<'a, T>)>,
    },
    Tridiagonal {
        d: MatMut<'a, T>,
        e: MatMut<'a, T>,
    },
}

#[derive(Clone, Copy)]
pub enum Wanted {
    All,
    /// Counted from 0 in ascending order: the first, and the one after the last.
    Indices(usize, usize),
    /// Those above the first bound, up to and including the second.
    Between(f64, f64),
    /// All, from the greatest magnitude down.
    ByMagnitude,
}

/// The integers that some routines return for each vector.
#[derive(Clone, Copy)]
pub enum Report<'a> {
    None,
    /// Its first and last element that is not zero.
    Supports(ArrayMatrix<'a, i32>),
    /// Zero, as it has converged.
    Failures(ArrayMatrix<'a, i32>),
}

#[derive(Clone, Copy)]
pub struct Eigenproblem<'a, T> {
    pub matrix: Symmetric<'a, T>,
    pub wanted: Wanted,
    pub values: MatMut<'a, T>,
    /// Has no columns if none are wanted.
    pub vectors: MatMut<'a, T>,
    /// Whether the vectors take the matrix's place.
    pub overwrites: bool,
    pub report: Report<'a>,
}

/// The reflectors that have made a matrix tridiagonal.
#[derive(Clone, Copy)]
struct Reduction<'a, T> {
    /// In QR's format, for all but the first rows.
    reflectors: MatMut<'a, T>,
    tau: MatMut<'a, T>,
    /// The second stage's, if there was one.
    bulges: Option<MatMut<'a, T>>,
}

impl<T: Real> Eigenproblem<'_, T> {
    pub(crate) fn order(&self) -> usize {
        self.vectors.rows()
    }

    pub(crate) fn spread(&self) -> f64 {
        match self.matrix {
            Symmetric::Dense { lower, .. } if lower.input().is_transposed() => {
                grading::symmetric(lower.input().transposed(), Uplo::Upper)
            }
            Symmetric::Dense { lower, .. } => grading::symmetric(lower.input(), Uplo::Lower),
            Symmetric::Tridiagonal { d, e } => grading::tridiagonal(d.input(), e.input()),
        }
    }

    pub(crate) fn needs(&self, blocking: &Blocking) -> Needs {
        let (n, columns) = (self.order(), self.vectors.cols());
        let Symmetric::Dense { lower, .. } = self.matrix else {
            let spare = if columns > 0 { vectors::spare(blocking, n) } else { 0 };
            return Needs { spare, bulk: [vectors::bulk(n, columns); 2], packs: columns > 0 };
        };
        let mut needs = needs(blocking, n, columns);
        let extra = [(self.overwrites, half_of(n)), (lower.input().is_packed(), n * n)];
        let extra: usize =
            extra.into_iter().filter_map(|(is_needed, len)| is_needed.then_some(len)).sum();
        needs.bulk = needs.bulk.map(|len| len + extra);
        needs
    }
}

fn half_of(order: usize) -> usize {
    order * (order + 1) / 2
}

/// The width of the band between two stages, or 1 for one stage. Two do more work for each vector.
fn band_width(blocking: &Blocking, order: usize, columns: usize) -> usize {
    let [none, one, all] = blocking.two_stages_from;
    let least = if columns == 0 { none } else { one + (all - one) * columns / order };
    let width = blocking.band[usize::from(columns > order / 8)];
    if order >= least && order > width + 1 { width } else { 1 }
}

/// For a matrix in full storage, and that many vectors in another.
pub(super) fn needs(blocking: &Blocking, n: usize, columns: usize) -> Needs {
    let width = band_width(blocking, n, columns);
    let stages = [
        tridiagonal::spare(blocking, n),
        if width > 1 {
            band::spare(blocking, n, width).max(bulges::spare(blocking, n, width))
        } else {
            0
        },
        if columns > 0 {
            vectors::spare(blocking, n).max(qr::needs(blocking, n, [n, n]).spare)
        } else {
            0
        },
    ];
    let bulges = if width > 1 && columns > 0 { half_of(n) } else { 0 };
    Needs {
        spare: stages.into_iter().fold(0, usize::max),
        bulk: [bulges + vectors::bulk(n, columns), 0],
        packs: true,
    }
}

impl<'a, T: Real> Driver<'a, T> {
    /// Returns how many values there are.
    pub(crate) fn eigenproblem(&self, problem: Eigenproblem<'a, T>) -> Result<usize, Failure> {
        let pencil = if let Symmetric::Dense { lower, pencil: Some((kind, b)) } = problem.matrix {
            self.cholesky(b).map_err(|failure| failure.after(problem.order()))?;
            self.standardise(kind, lower, b.input());
            Some((kind, b.input()))
        } else {
            None
        };
        let values = self.eigenpairs(problem).map_err(|_| {
            write(&vec![T::from_f64(f64::NAN); problem.values.rows()], problem.values);
            NO_CONVERGENCE
        })?;
        write(&values, problem.values.row_range(0..values.len()));
        let z = problem.vectors.column_range(0..values.len().min(problem.vectors.cols()));
        pencil.into_iter().for_each(|(kind, l)| self.generalise(kind, l, z));
        let (place, numbers) = match problem.report {
            Report::None => return Ok(values.len()),
            Report::Failures(place) => (place, vec![0; z.cols()]),
            Report::Supports(place) => {
                (place, (0..z.cols()).flat_map(|j| support(z.column_range(j..j + 1))).collect())
            }
        };
        if !numbers.is_empty() {
            place.array.write(&run_of(place.offset, numbers.len()), &numbers);
        }
        Ok(values.len())
    }

    /// Fills the vectors, and returns the values.
    pub(super) fn eigenpairs(&self, problem: Eigenproblem<'a, T>) -> Result<Vec<T>, Declined> {
        let (n, z, spread) = (problem.order(), problem.vectors, problem.spread());
        let given = match problem.matrix {
            Symmetric::Dense { lower, .. } => lower,
            Symmetric::Tridiagonal { d, e } => {
                let mut both = [read(d.input()), read(e.input())].concat();
                let (factor, largest) =
                    with_column(&mut both, |both| self.scale_for_squares(both, None))?;
                let matrix = Condensed::new(&both[..n], &both[n..], false);
                return self.finish_eigenpairs(
                    problem,
                    &matrix,
                    Scales { largest, spread },
                    factor,
                    None,
                );
            }
        };
        let (mut lower, mut driver) = (given, *self);
        let (is_packed, is_upper) = (given.input().is_packed(), given.input().is_transposed());
        if problem.overwrites && is_upper {
            self.transpose(z);
            lower = z;
        } else if is_packed && let Some(unpacked) = self.take_bulk(n, n) {
            (lower, driver) = unpacked;
            driver.copy(given.input(), lower);
        }
        let (factor, largest) = driver.scale_for_squares(lower, Some(Uplo::Lower))?;
        let scales = Scales { largest, spread };
        // LAPACK reduces an upper triangle from its last column. The end matters to a graded matrix,
        // and to the tridiagonal one that a packed matrix returns.
        let is_reversed = is_upper && (is_packed || scales.are_graded());
        if is_reversed {
            reverse_triangle(lower);
        }

        let (mut width, mut bulges) =
            (if scales.are_graded() { 1 } else { band_width(self.blocking, n, z.cols()) }, None);
        if width > 1 && !z.is_empty() {
            let moved = if problem.overwrites { half_of(n) } else { 0 };
            match driver.take_packed(n).filter(|(_, rest)| rest.bulk.len() >= moved) {
                Some((kept, rest)) => (bulges, driver) = (Some(kept), rest),
                None => width = 1,
            }
        }
        let mut tau = vec![T::ZERO; n - width];
        let matrix = if width == 1 {
            driver.tridiagonalise(lower, &mut tau)
        } else {
            with_column(&mut tau, |tau| driver.reduce_to_band(lower, width, tau));
            driver.chase_bulges(lower.input(), width, bulges)
        };
        let values = with_column(&mut tau, |tau| {
            let reduction =
                Reduction { reflectors: lower.block(width..n, 0..n - width), tau, bulges };
            driver.finish_eigenpairs(problem, &matrix, scales, factor, Some(reduction))
        })?;
        if is_reversed {
            driver.reverse_rows(z.column_range(0..values.len().min(z.cols())));
        }
        for j in (0..n).filter(|_| is_packed) {
            let at = |len: usize| if is_reversed { len - 1 - j } else { j };
            let beside = (j + 1 < n).then(|| matrix.e[at(n - 1)]);
            let column = Vec::from_iter(
                [matrix.d[at(n)]].into_iter().chain(beside).map(|x| T::from_f64(x / factor)),
            );
            write(&column, given.block(j..j + column.len(), j..j + 1));
        }
        Ok(values)
    }

    /// `factor` has scaled the matrix.
    fn finish_eigenpairs(
        &self,
        problem: Eigenproblem<'a, T>,
        matrix: &Condensed,
        scales: Scales,
        factor: f64,
        mut reduction: Option<Reduction<'a, T>>,
    ) -> Result<Vec<T>, Declined> {
        let (n, z) = (problem.order(), problem.vectors);
        let unscaled = |value: f64| T::from_f64(value / factor);
        let select = |values: &[f64]| {
            let mut chosen = sorted_by(values, |value| value);
            match problem.wanted {
                Wanted::All => {}
                Wanted::Indices(first, end) => chosen = chosen[first..end].to_vec(),
                Wanted::Between(low, high) => {
                    chosen.retain(|&j| {
                        low < unscaled(values[j]).into() && unscaled(values[j]).into() <= high
                    });
                }
                Wanted::ByMagnitude => chosen = sorted_by(values, |value| -value.abs()),
            }
            (Vec::from_iter(chosen.iter().map(|&j| unscaled(values[j]))), chosen)
        };
        if z.is_empty() {
            return Ok(select(&self.values_alone(matrix, scales)?).0);
        }
        let moved =
            reduction.filter(|_| problem.overwrites).map(|kept| self.take_packed(kept.tau.rows()));
        let conquered =
            if let Some(None) = moved { None } else { Some(self.conquer(matrix, scales)?) };
        let may_iterate = matches!(problem.wanted, Wanted::All | Wanted::ByMagnitude);
        let Some(conquered) = conquered.filter(|conquered| conquered.is_accurate || !may_iterate)
        else {
            log::debug!(
                "its vectors come from the QR iteration: {}",
                match moved {
                    Some(None) => "divide and conquer has no room",
                    _ => "divide and conquer has lost small values",
                }
            );
            self.form_reduction(reduction, problem.overwrites, z);
            let (values, chosen) = select(&self.iterate(matrix, [z.column_range(0..0), z])?);
            self.permute_columns(z, &chosen);
            return Ok(values);
        };
        let mut driver = *self;
        if let (Some(reduction), Some(Some((place, rest)))) = (&mut reduction, moved) {
            self.copy(reduction.reflectors.input(), place);
            (reduction.reflectors, driver) = (place, rest);
        }
        let (values, chosen) = select(&conquered.values);
        let z = z.column_range(0..chosen.len());
        driver.form_vectors(&conquered.tree, Side::Right, &chosen, z);
        if let Some(Reduction { reflectors, tau, bulges }) = reduction.filter(|_| !z.is_empty()) {
            let width = n - tau.rows();
            bulges.into_iter().for_each(|kept| driver.undo_bulges(kept.input(), width, z));
            driver.ormqr(reflectors.input(), tau.input(), false, z.row_range(width..n));
        }
        Ok(values)
    }

    /// Fills `z` with the product of a one-stage reduction's reflectors, in no further room.
    fn form_reduction(
        &self,
        reduction: Option<Reduction<'a, T>>,
        lie_in_z: bool,
        z: MatMut<'a, T>,
    ) {
        let n = z.rows();
        let Some(Reduction { reflectors, tau, .. }) = reduction else {
            return self.set_identity(z);
        };
        let product = z.block(1..n, 0..n - 1);
        if !lie_in_z {
            self.copy(reflectors.input(), product);
        }
        if n > 1 {
            self.orgqr(product, tau.input());
        }
        // The first column is built in the last one's place, and then moved to the front.
        self.apply_beta_to_matrix(T::ZERO, z.row_range(0..1));
        self.set_identity(z.column_range(n - 1..n));
        self.permute_columns(z, &Vec::from_iter((0..n).map(|j| (j + n - 1) % n)));
    }
}

/// Gives the rows and the columns the opposite order, within the lower half.
fn reverse_triangle<T: Real>(lower: MatMut<T>) {
    let n = lower.rows();
    for (j, i) in (0..n / 2).map(|j| (j, n - 1 - j)) {
        open(
            [],
            [lower.block(j..i, j..j + 1), lower.block(i..i + 1, j + 1..i + 1)],
            |[], [column, row]| {
                T::kernels().swap(column.column(0), row.row(0).reversed_if(true));
            },
        );
    }
}

/// Counted from 1.
fn support<T: Real>(vector: MatMut<T>) -> [i32; 2] {
    open([vector.input()], [], |[vector], []| {
        let mut rows =
            (0..vector.rows()).filter(|&i| vector.get(i, 0) != T::ZERO).map(|i| i as i32 + 1);
        let first = rows.next().unwrap_or(1);
        [first, rows.next_back().unwrap_or(first)]
    })
}
