//! The multishift QR iteration, which brings a Hessenberg matrix to its real Schur form.
//!
//! A kernel works on one window of the diagonal at a time, on one thread. The rows and columns beside
//! the window then take its change as a matrix product, which the others share while that thread is at
//! the next window.

use crate::cuts::Cuts;
use crate::driver::Driver;
use crate::storage::tiles::{open, with_temporary};
use crate::{MatMut, MatRef, Real};
use ferroblas_kernels::{Declined, Matrix, Packed, Shifts, Update, View};
use std::ops::Range;
use std::sync::Mutex;

const STEPS_FOR_EACH_VALUE: usize = 30;
/// After so many steps without a value, arbitrary shifts break what may be a cycle.
const STALLED_AFTER: usize = 6;
/// If early deflation finds one value in this many of its window, it goes on without a sweep.
const ENOUGH_IN: usize = 7;

/// The columns of a change that skip their zeros together: a multiple of a register tile's.
const GROUP: usize = 24;

/// A window's change, which the rest of the matrix has yet to take.
struct Change<T> {
    window: Range<usize>,
    /// Orthogonal, in column-major order.
    vectors: Vec<T>,
    /// Groups of its columns, each with the rows in which they are not all zero.
    groups: Vec<[Range<usize>; 2]>,
}

struct Iteration<'d, 'a, T> {
    driver: &'d Driver<'a, T>,
    h: MatMut<'a, T>,
    z: MatMut<'a, T>,
    /// The rows and columns of `h` that are kept right.
    kept: Range<usize>,
    pending: Option<Change<T>>,
}

impl<'a, T: Real> Driver<'a, T> {
    /// For an `h` that is triangular outside those rows and columns. Multiplies `z` by the vectors. If
    /// that has no rows, only the blocks on the diagonal are kept right.
    pub(super) fn triangularise(
        &self,
        h: MatMut<'a, T>,
        coupled: Range<usize>,
        z: MatMut<'a, T>,
    ) -> Result<(), Declined> {
        let (bulges, most) = self.blocking.multishift(coupled.len());
        let mut iteration = Iteration { driver: self, h, z, kept: 0..h.rows(), pending: None };
        let (mut end, mut stalled, mut steps_left) =
            (coupled.end, 0, STEPS_FOR_EACH_VALUE * coupled.len());
        while end > coupled.start {
            steps_left = steps_left.checked_sub(1).ok_or(Declined::NoConvergence)?;
            let start = iteration.start_of_block(coupled.start..end);
            if z.is_empty() && iteration.kept != (start..end) {
                iteration.finish();
                iteration.kept = start..end;
            }
            // A larger window sees past what has stalled a smaller.
            let size = most << (stalled / STALLED_AFTER).min(1);
            let size =
                if end - start <= size.max(self.blocking.leaf / 2) { end - start } else { size };
            let (count, mut shifts) = iteration.deflate(start, end - size..end)?;
            (end, stalled) = (end - count, if count > 0 { 0 } else { stalled + 1 });
            if count * ENOUGH_IN < size && end - start > most {
                shifts.truncate(bulges);
                if stalled > 0 && stalled.is_multiple_of(STALLED_AFTER) {
                    shifts = iteration.arbitrary_shifts(end - 2 * bulges - 1..end);
                }
                iteration.sweep(start..end, &shifts);
            }
        }
        iteration.finish();
        Ok(())
    }
}

impl<T: Real> Iteration<'_, '_, T> {
    fn square(&self, rows: Range<usize>) -> MatMut<'_, T> {
        self.h.block(rows.clone(), rows)
    }

    /// The first row of the last block that no negligible element divides.
    fn start_of_block(&self, rows: Range<usize>) -> usize {
        let mut parts = Cuts::new(rows.len() - 1, self.driver.blocking.leaf, 1).iter().rev();
        let found = parts.find_map(|part| {
            let part = rows.start + part.start..rows.start + part.end + 1;
            Some(
                part.start
                    + open([], [self.square(part)], |[], [h]| T::kernels().split_hessenberg(h))?,
            )
        });
        found.unwrap_or(rows.start)
    }

    fn deflate(
        &mut self,
        start: usize,
        window: Range<usize>,
    ) -> Result<(usize, Vec<Shifts<T>>), Declined> {
        let first = window.start;
        let spike = self.h.block(first..first + 1, first - usize::from(first > start)..first);
        let given = super::read(spike.input()).first().copied().unwrap_or(T::ZERO);
        let deflation =
            self.change(window, |h, vectors| T::kernels().deflate_early(h, given, vectors))?;
        if first > start {
            super::write(&[deflation.spike], spike);
        }
        Ok((deflation.count, deflation.shifts))
    }

    fn sweep(&mut self, block: Range<usize>, shifts: &[Shifts<T>]) {
        let chain = 3 * (shifts.len() - 1);
        for steps in Cuts::new(block.len() - 1 + chain, chain + 3, 1).iter() {
            // From the column that holds the last bulge, to the row that the first one reaches.
            let window = steps.start.saturating_sub(chain + 1)..block.len().min(steps.end + 3);
            let steps = steps.start - window.start..steps.end - window.start;
            let window = block.start + window.start..block.start + window.end;
            self.change(window, |h, vectors| {
                T::kernels().chase_chain(h, steps.clone(), shifts, vectors)
            });
        }
    }

    /// LAPACK's, from the last elements of the diagonal.
    fn arbitrary_shifts(&self, rows: Range<usize>) -> Vec<Shifts<T>> {
        open([self.square(rows).input()], [], |[h], []| {
            Vec::from_iter((2..h.rows()).step_by(2).map(|i| {
                let size = h.get(i, i - 1).abs() + h.get(i - 1, i - 2).abs();
                Shifts {
                    real: [h.get(i, i) + T::from_f64(0.75) * size; 2],
                    imaginary: T::from_f64(0.4375).sqrt() * size,
                }
            }))
        })
    }

    /// Runs a kernel on a window, and on the zeros that it overwrites with its vectors if it changes anything.
    fn change<R: Send>(
        &mut self,
        window: Range<usize>,
        kernel: impl Fn(Matrix<T>, Matrix<T>) -> R + Sync,
    ) -> R {
        let (pending, size, result) = (self.pending.take(), window.len(), Mutex::new(None));
        pending.iter().for_each(|change| self.spread(change, &window, true));
        self.driver.team.for_each(1 + usize::from(pending.is_some()), &|part| match &pending {
            Some(change) if part > 0 => self.spread(change, &window, false),
            _ => {
                let mut vectors = vec![T::ZERO; size * size];
                let returned = open([], [self.square(window.clone())], |[], [h]| {
                    kernel(h, Matrix::from_slice(&mut vectors, size, size))
                });
                *result.lock().expect("no other task has it") = Some((returned, vectors));
            }
        });
        let (returned, vectors) =
            result.into_inner().ok().flatten().expect("the first part has run");
        let width = GROUP.min(self.driver.blocking.grain);
        let groups = Cuts::new(size, width, width).iter().map(|cols| {
            let is_used = |&i: &usize| cols.clone().any(|j| vectors[i + j * size] != T::ZERO);
            Some([(0..size).find(is_used)?..(0..size).rfind(is_used)? + 1, cols])
        });
        self.pending =
            groups.collect::<Option<_>>().map(|groups| Change { window, vectors, groups });
        returned
    }

    fn finish(&mut self) {
        self.pending.take().into_iter().for_each(|change| self.spread(&change, &(0..0), false));
    }

    /// Applies a change to what lies in the `next` window's rows and columns, or else to all the rest.
    fn spread(&self, change: &Change<T>, next: &Range<usize>, is_near: bool) {
        let (Self { h, z, kept, driver, .. }, window) = (self, change.window.clone());
        let beside = [(*h, kept.start..window.start), (h.transposed(), window.end..kept.end)];
        let mut strips = Vec::from_iter((!is_near).then_some(*z));
        for (lines, Range { start, end }) in beside {
            let [from, to] = [next.start, next.end].map(|edge| edge.clamp(start, end));
            let parts = [start..from, from..to, to..end].into_iter().enumerate();
            strips.extend(
                parts
                    .filter(|(index, _)| (*index == 1) == is_near)
                    .map(|(_, rows)| lines.row_range(rows)),
            );
        }
        let high = 2 * driver.blocking.grain;
        let strips = Vec::from_iter(strips.into_iter().filter(|lines| !lines.is_empty()).flat_map(
            |lines| {
                Cuts::new(lines.rows(), high, T::kernels().tile_rows())
                    .iter()
                    .map(move |rows| lines.row_range(rows))
            },
        ));
        let vectors = crate::Slice::shared(&change.vectors);
        let vectors = MatRef::new(
            crate::ArrayMatrix::new(&vectors, 0, window.len()),
            window.len(),
            window.len(),
        );
        driver.team.for_each(strips.len(), &|index| {
            multiply(strips[index].column_range(window.clone()), vectors, &change.groups)
        });
    }
}

/// `strip = strip * vectors`. The packed copy is the only one that this needs.
fn multiply<T: Real>(strip: MatMut<T>, vectors: MatRef<T>, groups: &[[Range<usize>; 2]]) {
    let (m, k, kernels) = (strip.rows(), strip.cols(), T::kernels());
    with_temporary(m.next_multiple_of(kernels.tile_rows()), k, |room: Matrix<T>| {
        // SAFETY: the room is that large, and this task's alone.
        let old = unsafe { Packed::new(kernels, room.into_raw().0, m, k) };
        open([vectors], [strip], |[vectors], [strip]| {
            kernels.pack(strip, old);
            for [rows, cols] in groups.iter().cloned() {
                let (a, b) = (old.block(0..m, rows.clone()), vectors.block(rows, cols.clone()));
                kernels.multiply_packed(
                    Update::new(T::ONE, T::ZERO),
                    a,
                    b,
                    strip.column_range(cols),
                );
            }
        });
    });
}
