//! The second of two stages in reducing a symmetric matrix: from a band to tridiagonal form.
//!
//! *Sweep* `s` clears column `s` with one reflector, and chases the bulge that this makes down the band
//! with one more for each *step*. Step `t` acts on a band's width of rows from `s + 1 + t * width`. It
//! needs only step `t + 1` of the sweep before, so many sweeps follow each other down the band at once.

use super::condensed::Condensed;
use crate::cuts::Cuts;
use crate::driver::Driver;
use crate::factor::reflectors::couple;
use crate::storage::tiles::{open, with_temporary};
use crate::{Blocking, MatMut, MatRef, Real};
use ferroblas_kernels::{Matrix, Uplo, Vector, View};
use std::ops::Range;

/// A task is this many steps of this many sweeps.
const TASK: usize = 4;

/// The band and its bulges. The padding keeps a block's columns from evicting each other.
fn stored_rows(width: usize) -> usize {
    2 * width + 9
}

/// For `chase_bulges` and for `undo_bulges`.
pub(super) fn spare(blocking: &Blocking, order: usize, width: usize) -> usize {
    let blocks =
        order.div_ceil(width) * 2 * blocking.joined_sweeps * (width + blocking.joined_sweeps);
    blocks.max((stored_rows(width) + width) * order)
}

#[derive(Clone, Copy)]
struct Shape {
    order: usize,
    width: usize,
}

impl Shape {
    fn steps(self, sweep: usize) -> usize {
        (self.order - 1 - sweep).div_ceil(self.width)
    }

    fn rows(self, sweep: usize, steps: Range<usize>) -> Range<usize> {
        let [start, end] =
            [steps.start, steps.end].map(|step| (sweep + 1 + step * self.width).min(self.order));
        start..end
    }
}

impl<'a, T: Real> Driver<'a, T> {
    /// Column `s` of `kept` gets that sweep's reflectors in their rows, each with `tau` for its one.
    pub(super) fn chase_bulges(
        &self,
        lower: MatRef<T>,
        width: usize,
        kept: Option<MatMut<T>>,
    ) -> Condensed {
        let (n, kernels) = (lower.rows(), T::kernels());
        let (shape, (band, driver)) = (Shape { order: n, width }, self.take(stored_rows(width), n));
        // Each sweep's latest reflector.
        let (carried, _) = driver.take(width, n);
        self.for_each(Cuts::new(n, 4 * width, 1), |cols| {
            let from = lower.block(cols.start..n.min(cols.end + width), cols.clone());
            open([from], [band.column_range(cols)], |[from], [to]| {
                kernels.apply_beta_to_matrix(T::ZERO, to);
                for j in 0..to.cols() {
                    let count = (width + 1).min(from.rows() - j);
                    kernels.copy(from.column(j).part(j..j + count), to.column(j).part(0..count));
                }
            });
        });
        // With steps counted from their sweep's number, a task needs those before it in both directions.
        let groups = Cuts::new(n - 1, TASK, TASK);
        let turns = |group: usize| {
            group..(groups.get(group).end + shape.steps(group * TASK)).div_ceil(TASK)
        };
        let mut first = 0;
        for wave in 0.. {
            first +=
                (first..groups.count).take_while(|&group| group + turns(group).end <= wave).count();
            if first == groups.count {
                break;
            }
            self.team.for_each((wave / 2 + 1).min(groups.count).saturating_sub(first), &|part| {
                let turn = wave - (first + part);
                run_task(
                    shape,
                    groups.get(first + part),
                    turn * TASK..(turn + 1) * TASK,
                    band,
                    carried,
                    kept,
                );
            });
        }
        let (d, e) = (
            super::read(band.row_range(0..1).input()),
            super::read(band.block(1..2, 0..n - 1).input()),
        );
        Condensed::new(&d, &e, false)
    }

    /// Multiplies `z` by the reflectors in `kept`. Those of one step in several sweeps overlap in all
    /// but a few rows, so they are joined into a block that is applied by two products.
    pub(super) fn undo_bulges(&self, kept: MatRef<T>, width: usize, z: MatMut<T>) {
        let (shape, most) = (Shape { order: z.rows(), width }, self.blocking.joined_sweeps);
        let size = 2 * most * (width + most);
        for sweeps in Cuts::new(shape.order - 1, most, most).iter().rev() {
            let steps = shape.steps(sweeps.start);
            let (blocks, _) = self.take(size, steps);
            let rows = |step: usize| {
                shape.rows(sweeps.start, step..step + 1).start
                    ..shape.rows(sweeps.end - 1, step..step + 1).end
            };
            self.team.for_each(steps, &|step| {
                open(
                    [kept.block(rows(step), sweeps.clone())],
                    [blocks.column_range(step..step + 1)],
                    |[kept], [room]| {
                        join(kept, width, split_block(room.column(0), kept.rows(), most, width));
                    },
                );
            });
            let below = z.row_range(sweeps.start + 1..shape.order);
            let strip = self
                .blocking
                .lines_per_task(z.cols(), 4 * most * below.rows())
                .max(self.blocking.grain * 3 / 2);
            self.for_each(Cuts::new(z.cols(), strip, 6), |cols| {
                with_temporary(most, cols.len(), |dots| {
                    open([blocks.input()], [below.column_range(cols)], |[blocks], [z]| {
                        for step in 0..steps {
                            let z = z.row_range(step * width..step * width + rows(step).len());
                            apply(
                                split_block(blocks.column(step), z.rows(), most, width),
                                width,
                                dots,
                                z,
                            );
                        }
                    });
                });
            });
        }
    }
}

fn run_task<T: Real>(
    shape: Shape,
    sweeps: Range<usize>,
    counted: Range<usize>,
    band: MatMut<T>,
    carried: MatMut<T>,
    kept: Option<MatMut<T>>,
) {
    let steps = |sweep: usize| {
        let [start, end] =
            [counted.start, counted.end].map(|at| at.saturating_sub(sweep).min(shape.steps(sweep)));
        start..end
    };
    for sweep in sweeps.filter(|&sweep| !steps(sweep).is_empty()) {
        let rows = shape.rows(sweep, steps(sweep));
        let first = rows.start.saturating_sub(shape.width).max(sweep);
        let mut made = vec![T::ZERO; rows.len() + shape.width];
        let tiles = [band.column_range(first..rows.end), carried.column_range(sweep..sweep + 1)];
        open([], tiles, |[], [band, carried]| {
            let (work, made) = made.split_at_mut(shape.width);
            for (step, v) in steps(sweep).zip(made.chunks_mut(shape.width)) {
                let start = shape.rows(sweep, step..step + 1).start - first;
                let before = (step > 0).then_some(carried.column(0));
                let v = Vector::from_slice(v);
                run_step(band, start, before, v, Vector::from_slice(work));
                T::kernels().copy(v, carried.column(0).part(0..v.len()));
            }
        });
        if let Some(kept) = kept {
            super::write(&made[shape.width..], kept.block(rows, sweep..sweep + 1));
        }
    }
}

/// Makes the reflector `v` for the rows from `start`. `before` is the last step's, if there was one.
fn run_step<T: Real>(
    band: Matrix<T>,
    start: usize,
    before: Option<Vector<T>>,
    v: Vector<T>,
    work: Vector<T>,
) {
    let (kernels, len, width) = (T::kernels(), v.len(), before.map_or(1, Vector::len));
    let (first, [_, stride]) = band.into_raw();
    assert!(width <= start && start + len <= band.cols() && width + len <= band.rows());
    // SAFETY: element (i, j) lies in row `i - j` of column `j`. The blocks are then within the band,
    // except above the diagonal, where nothing refers to them.
    let [beside, diagonal] = [(start - width, width), (start, len)].map(|(j, cols)| unsafe {
        Matrix::strided(
            first.offset(start as isize + j as isize * (stride - 1)),
            len,
            cols,
            [1, stride - 1],
        )
    });
    if let Some(before) = before {
        let tau = before.get(0);
        before.set(0, T::ONE);
        kernels.gemv(tau, beside, before, T::ZERO, work.part(0..len));
        kernels.ger(-T::ONE, work.part(0..len), before, beside);
    }
    let (bulge, rest) = (beside.column(0), beside.column_range(1..width));
    let tau = kernels.make_reflector(bulge);
    kernels.copy(bulge, v);
    kernels.apply_beta(T::ZERO, bulge.part(1..len));
    v.set(0, T::ONE);
    kernels.gemv(tau, rest.transposed(), v, T::ZERO, work.part(0..width - 1));
    kernels.ger(-T::ONE, v, work.part(0..width - 1), rest);
    let (w, diagonal) = (work.part(0..len), diagonal.triangle(Uplo::Lower));
    kernels.symv(tau, diagonal, v, T::ZERO, w);
    kernels.axpy(T::from_f64(-0.5) * tau * kernels.dot(w, v), v, w);
    kernels.syr2(-T::ONE, v, w, diagonal);
    v.set(0, tau);
}

/// `transpose(V)` and `V * T`, of a block `I - V * T * transpose(V)` for that many rows.
fn split_block<T: Real>(
    room: Vector<T>,
    rows: usize,
    count: usize,
    width: usize,
) -> [Matrix<T>; 2] {
    let ((first, _), most) = (room.as_column().into_raw(), width + count);
    assert!(rows <= most && room.len() == 2 * count * most);
    // SAFETY: a column of the workspace is contiguous, and holds both.
    unsafe {
        [
            Matrix::new(first, count, rows, count),
            Matrix::new(first.add(count * most), rows, count, most),
        ]
    }
}

/// Column `j` of `kept` has its reflector from row `j` on.
fn join<T: Real>(kept: Matrix<T>, width: usize, [v_transposed, v_t]: [Matrix<T>; 2]) {
    let (count, kernels) = (v_t.cols(), T::kernels());
    let (mut tau, mut t) = (vec![T::ZERO; count], vec![T::ZERO; count * count]);
    let (tau, t, v) = (Vector::from_slice(&mut tau), Matrix::from_slice(&mut t, count, count), v_t);
    kernels.apply_beta_to_matrix(T::ZERO, v);
    for j in 0..kept.cols().min(kept.rows()) {
        let rows = j..kept.rows().min(j + width);
        kernels.copy(kept.column(j).part(rows.clone()), v.column(j).part(rows));
        tau.set(j, kept.get(j, j));
        v.set(j, j, T::ONE);
    }
    kernels.copy_matrix(v.transposed(), v_transposed);
    kernels.matmul(T::ONE, v_transposed, v, T::ZERO, t);
    couple(t, tau);
    kernels.matmul(T::ONE, v_transposed.transposed(), t, T::ZERO, v_t);
}

/// Each register tile's rows skip the zeros that they all have.
fn apply<T: Real>(
    [v_transposed, v_t]: [Matrix<T>; 2],
    width: usize,
    dots: Matrix<T>,
    z: Matrix<T>,
) {
    let (count, height, kernels) = (v_t.cols().min(z.rows()), z.rows(), T::kernels());
    let high = kernels.tile_rows();
    for part in Cuts::new(count, high, high).iter() {
        let inner = part.start..height.min(part.end - 1 + width);
        kernels.small_product(
            T::ONE,
            v_transposed.block(part.clone(), inner.clone()),
            z.row_range(inner),
            T::ZERO,
            dots.row_range(part),
        );
    }
    for rows in Cuts::new(height, high, high).iter() {
        let inner = (rows.start + 1).saturating_sub(width).min(count - 1)..count;
        kernels.small_product(
            -T::ONE,
            v_t.block(rows.clone(), inner.clone()),
            dots.row_range(inner),
            T::ONE,
            z.row_range(rows),
        );
    }
}
