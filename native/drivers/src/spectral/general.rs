//! Eigenvalues and eigenvectors of a general matrix, balanced as today's LAPACK balances it.

use super::{hessenberg, with_column, write};
use crate::cuts::Cuts;
use crate::driver::Driver;
use crate::factor::qr;
use crate::storage::tiles::open;
use crate::workspace::Needs;
use crate::{Blocking, MatMut, MatRef, Real};
use ferroblas_kernels::halves::Engine;
use ferroblas_kernels::{Balance, Declined, Line, Lines, Norms, Vector, View};
use std::ops::Range;

/// In LAPACK's format. Vectors that are not wanted have no columns.
#[derive(Clone, Copy)]
pub struct GeneralEigenproblem<'a, T> {
    pub a: MatMut<'a, T>,
    pub real: MatMut<'a, T>,
    pub imaginary: MatMut<'a, T>,
    pub left: MatMut<'a, T>,
    pub right: MatMut<'a, T>,
}

/// A real eigenvalue or a conjugate pair, and its rows in the Schur form.
#[derive(Clone)]
struct Value<T> {
    rows: Range<usize>,
    parts: [T; 2],
}

impl<T> Value<T> {
    /// Its vector, in a strip that begins at that column.
    fn columns_of<V: View>(&self, strip: V, first: usize) -> V {
        strip.column_range(self.rows.start - first..self.rows.end - first)
    }
}

/// The rows of some neighbouring values.
fn span<T>(values: &[Value<T>]) -> Range<usize> {
    values[0].rows.start..values[values.len() - 1].rows.end
}

/// The values in each diagonal block of the back substitution, and the blocks whose vectors are found together.
fn blocks(blocking: &Blocking) -> (usize, usize) {
    (blocking.grain, (blocking.panel / blocking.grain / 2).max(2))
}

impl<T: Real> GeneralEigenproblem<'_, T> {
    pub(crate) fn needs(&self, blocking: &Blocking) -> Needs {
        let (n, (values, blocks)) = (self.a.rows(), blocks(blocking));
        let stages = [
            hessenberg::spare(blocking, n),
            qr::needs(blocking, n, [n, n]).spare,
            2 * n * n.min(2 * values * blocks),
        ];
        Needs { spare: stages.into_iter().fold(0, usize::max), packs: true, ..Needs::default() }
    }
}

impl<T: Real> Lines<T> for MatMut<'_, T> {
    fn with<R>(&self, lines: [Line; 2], body: impl FnOnce([Vector<T>; 2]) -> R) -> R {
        let tiles = lines.map(|line| match line {
            Line::Row(i) => self.row_range(i..i + 1).transposed(),
            Line::Column(j) => self.column_range(j..j + 1),
        });
        open([], tiles, |[], lines| body(lines.map(|line| line.column(0))))
    }
}

impl<'a, T: Real> Driver<'a, T> {
    pub(crate) fn general_eigenproblem(
        &self,
        problem: GeneralEigenproblem<'a, T>,
    ) -> Result<(), Declined> {
        let (GeneralEigenproblem { a, left, right, .. }, kernels) = (problem, T::kernels());
        let (n, first_factor) = (a.rows(), self.scale_for_squares(a, None)?.0);
        let mut record = vec![T::ZERO; n];
        let coupled =
            Balance::of(kernels, &a, Norms::Whole, Vector::from_slice(&mut record)).coupled;
        let factors = [self.scale_for_squares(a, None)?.0, first_factor];

        let z = if right.is_empty() { left } else { right };
        self.set_identity(z);
        if coupled.len() > 2 {
            self.reduce_coupled(a, coupled.clone(), z);
        }
        let z_rows = if z.is_empty() { a.row_range(0..0) } else { z.row_range(coupled.clone()) };
        self.triangularise(a, coupled.clone(), z_rows)?;
        let values = values_of(a.input());
        let unscaled = |part: T| T::from_f64(part.into() / factors[0] / factors[1]);
        let real =
            values.iter().flat_map(|value| value.rows.clone().map(|_| unscaled(value.parts[0])));
        // A pair's imaginary parts never underflow to zero, as they say how its vectors are stored.
        let imaginary = values.iter().flat_map(|value| {
            match unscaled(value.parts[1]).max(T::LEAST_NORMAL * T::EPSILON) {
                part if value.rows.len() == 2 => vec![part, -part],
                _ => vec![T::ZERO],
            }
        });
        write(&Vec::from_iter(real), problem.real);
        write(&Vec::from_iter(imaginary), problem.imaginary);

        if !left.is_empty() && !right.is_empty() {
            self.copy(right.input(), left);
        }
        if !right.is_empty() {
            self.multiply_by_eigenvectors(a.input(), &values, right);
        }
        if !left.is_empty() {
            // The left ones are the right ones of the transpose, which is upper again once reversed.
            // Reversing a pair's columns turns `x` into `i * conjugate(x)`, which is what is wanted.
            let reversed = Vec::from_iter((0..n).rev());
            self.transpose(a);
            self.reverse_rows(a);
            [a, left].into_iter().for_each(|both| self.permute_columns(both, &reversed));
            self.multiply_by_eigenvectors(a.input(), &values_of(a.input()), left);
            self.permute_columns(left, &reversed);
        }
        for (vectors, is_left) in
            [(left, true), (right, false)].into_iter().filter(|(side, _)| !side.is_empty())
        {
            self.for_each(Cuts::new(values.len(), self.blocking.grain, 1), |part| {
                let (cols, mut record) = (span(&values[part.clone()]), record.clone());
                let balance =
                    Balance { coupled: coupled.clone(), record: Vector::from_slice(&mut record) };
                open([], [vectors.column_range(cols.clone())], |[], [strip]| {
                    balance.undo(kernels, is_left, strip);
                    values[part]
                        .iter()
                        .for_each(|value| kernels.normalise(value.columns_of(strip, cols.start)));
                });
            });
        }
        Ok(())
    }

    /// Makes `a` Hessenberg. Without a `z`, the rows and columns outside are left as they are.
    fn reduce_coupled(&self, a: MatMut<'a, T>, coupled: Range<usize>, z: MatMut<'a, T>) {
        let (inner, Range { start, end }) = (coupled.start + 1..coupled.end, coupled.clone());
        let reflectors = a.block(inner.clone(), start..end - 1);
        with_column(&mut vec![T::ZERO; inner.len()], |tau| {
            self.reduce_to_hessenberg(a.block(coupled.clone(), coupled), tau);
            if z.is_empty() {
                return;
            }
            let outside = [
                a.block(0..start, inner.clone()).transposed(),
                a.block(inner.clone(), end..a.cols()),
            ];
            for part in outside.into_iter().filter(|part| !part.is_empty()) {
                self.ormqr(reflectors.input(), tau.input(), true, part);
            }
            let q = z.block(inner.clone(), inner);
            self.copy(reflectors.input(), q);
            self.orgqr(q, tau.input());
        });
        self.clear_below_diagonal(reflectors);
    }

    /// Multiplies `z` by the eigenvectors of the Schur form `t`. They make a triangle, so the last
    /// columns come first, and each product needs only columns that have not been overwritten.
    fn multiply_by_eigenvectors(&self, t: MatRef<'a, T>, values: &[Value<T>], z: MatMut<'a, T>) {
        let (each, together) = blocks(self.blocking);
        for first in (0..values.len()).step_by(each * together).rev() {
            let last = values.len().min(first + each * together);
            let cols = span(&values[first..last]);
            let (x, driver) = self.take(cols.end, cols.len());
            driver.apply_beta_to_matrix(T::ZERO, x);
            for (index, block) in values[..last].chunks(each).enumerate().rev() {
                let (rows, active) = (span(block), &values[first.max(index * each)..last]);
                let from = |values: &[Value<T>]| {
                    x.column_range(span(values).start - cols.start..span(values).end - cols.start)
                };
                driver.for_each(Cuts::new(active.len(), each / 2, 1), |part| {
                    let own = &active[part];
                    open([t.block(rows.clone(), rows.clone())], [from(own)], |[t], [strip]| {
                        for value in own {
                            let order = value.rows.end.min(rows.end) - rows.start;
                            let vector = value
                                .columns_of(strip, span(own).start)
                                .row_range(0..value.rows.end);
                            let (t, has_value) =
                                (t.block(0..order, 0..order), value.rows.end <= rows.end);
                            T::kernels().solve_for_eigenvector(
                                t,
                                rows.start,
                                has_value,
                                value.parts,
                                vector,
                            );
                        }
                    });
                });
                let (above, found) =
                    (from(active).row_range(0..rows.start), from(active).row_range(rows.clone()));
                driver.gemm(-T::ONE, t.block(0..rows.start, rows), found.input(), T::ONE, above);
            }
            let (product, driver) = driver.take(z.rows(), cols.len());
            driver.gemm(T::ONE, z.column_range(0..cols.end).input(), x.input(), T::ZERO, product);
            driver.copy(product.input(), z.column_range(cols));
        }
    }
}

fn values_of<T: Real>(t: MatRef<T>) -> Vec<Value<T>> {
    let (n, mut values, mut k) = (t.rows(), Vec::new(), 0);
    while k < n {
        let value = open([t.block(k..n.min(k + 2), k..n.min(k + 2))], [], |[block], []| {
            let is_pair = block.rows() == 2 && block.get(1, 0) != T::ZERO;
            let imaginary = if is_pair {
                block.get(0, 1).abs().sqrt() * block.get(1, 0).abs().sqrt()
            } else {
                T::ZERO
            };
            Value { rows: k..k + 1 + usize::from(is_pair), parts: [block.get(0, 0), imaginary] }
        });
        k = value.rows.end;
        values.push(value);
    }
    values
}
