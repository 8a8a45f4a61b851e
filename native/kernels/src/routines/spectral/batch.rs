//! The rotations of many sweeps, for a matrix that is too large for the cache.
//!
//! They are reordered into waves, after Van Zee, van de Geijn and Quintana-Ortí (2014): every sweep
//! crosses a window of columns before any enters the next, so the window stays in the first cache.

use super::rotations::Rotations;
use crate::real::Real;
use crate::simd::rotations::Chain;
use crate::table::Kernels;
use crate::view::{Matrix, Vector};
use std::cell::RefCell;
use std::ops::Range;

/// How many columns a wave advances by.
const WINDOW: isize = 64;
/// A batch has as many rotations as this many whole sweeps, which repay a pass over the matrix.
const SWEEPS: usize = 64;

pub type Apply<'a, T> = &'a dyn Fn(&Batch<T>);

pub struct Batch<T> {
    chains: Vec<Chain>,
    angles: Vec<T>,
    columns: Range<usize>,
}

impl<T: Real> Batch<T> {
    fn new() -> Self {
        Self { chains: Vec::new(), angles: Vec::new(), columns: 0..0 }
    }

    /// Those that it changes.
    pub fn columns(&self) -> Range<usize> {
        self.columns.clone()
    }

    fn push(&mut self, chains: &[Chain], angles: Vector<T>) {
        let mut used = 0;
        for alike in chains.chunk_by(|one, next| one.backwards == next.backwards) {
            let sign = if alike[0].backwards { -1 } else { 1 };
            // Each chain lags one column behind the one before, whose results it needs.
            let start = |lag: usize| sign * alike[lag].first_column as isize + lag as isize;
            let first = (0..alike.len()).map(start).min().unwrap_or(0);
            let ends = (0..alike.len()).map(|lag| start(lag) + alike[lag].rotations as isize);
            for window in (first..ends.max().unwrap_or(0)).step_by(WINDOW as usize) {
                let mut at = used;
                for (lag, &chain) in alike.iter().enumerate() {
                    let [from, to] = [window, window + WINDOW]
                        .map(|edge| (edge - start(lag)).clamp(0, chain.rotations as isize));
                    if from < to {
                        let first_column = (chain.first_column as isize + sign * from) as u32;
                        self.add(Chain { first_column, rotations: (to - from) as u32, ..chain });
                        let places = at + 2 * from as usize..at + 2 * to as usize;
                        self.angles.extend(places.map(|place| angles.get(place)));
                    }
                    at += 2 * chain.rotations as usize;
                }
            }
            used += alike.iter().map(|chain| 2 * chain.rotations as usize).sum::<usize>();
        }
    }

    fn add(&mut self, chain: Chain) {
        let (first, count) = (chain.first_column as usize, chain.rotations as usize);
        let low = if chain.backwards { first.checked_sub(count).expect("a column") } else { first };
        let Range { start, end } = if self.chains.is_empty() { low..low } else { self.columns() };
        self.columns = start.min(low)..end.max(low + count + 1);
        self.chains.push(chain);
    }
}

impl<T: Real> Kernels<T> {
    /// The rows that [`rotate`](Self::rotate) takes at a time.
    pub fn rotated_rows(&self) -> usize {
        4 * self.loops.lanes
    }

    /// `strip` has the batch's columns, contiguous, and a multiple of that many rows.
    pub fn rotate(&self, batch: &Batch<T>, mut strip: Matrix<T>) {
        assert!(strip.cols == batch.columns.len() && strip.row_stride == 1);
        assert!(strip.rows.is_multiple_of(self.rotated_rows()));
        strip.ptr = strip.ptr.wrapping_offset(-(batch.columns.start as isize) * strip.col_stride);
        // SAFETY: the chains count columns from the whole matrix's first, and stay within the strip's.
        unsafe { (self.loops.rotate)(&batch.chains, batch.angles.as_ptr(), strip) }
    }
}

/// Runs an iteration of that order, whose rotations reach `targets` in batches.
pub(super) fn in_batches<T: Real, const N: usize, R>(
    kernels: &Kernels<T>,
    order: usize,
    targets: [Option<Apply<T>>; N],
    iteration: impl FnOnce([Rotations<T>; N]) -> R,
) -> R {
    let batches = targets.map(|target| (target, RefCell::new(Batch::new())));
    let apply_from = |index: usize, least: usize| {
        if let (Some(apply), batch) = &batches[index]
            && batch.borrow().angles.len() >= least
        {
            apply(&batch.replace(Batch::new()));
        }
    };
    let sinks: [_; N] = std::array::from_fn(|index| {
        let (apply_from, (target, batch)) = (&apply_from, &batches[index]);
        move |chains: &[Chain], angles: Vector<T>| {
            if target.is_some() {
                batch.borrow_mut().push(chains, angles);
                apply_from(index, 2 * SWEEPS * order);
            }
        }
    });
    let mut angles =
        targets.map(|target| vec![T::ZERO; Rotations::<T>::len(order, target.is_some())]);
    let mut parts = angles.iter_mut().zip(&sinks);
    let result = iteration(std::array::from_fn(|_| {
        let (angles, sink) = parts.next().expect("one for each target");
        Rotations::handed_to(kernels, sink, Vector::from_slice(angles))
    }));
    (0..N).for_each(|index| apply_from(index, 1));
    result
}
