//! Brings tiles within a kernel's reach, for one short task.
//!
//! A tile is pinned where it lies. It is copied instead if its matrix is packed, or if the JVM would
//! pin a copy of the whole array.

use super::array::{Block, Part, Pinnable};
use super::view::{Layout, MatMut, MatRef};
use crate::Real;
use ferroblas_kernels::{Matrix, View};
use ferroblas_scratch::{Lease, POOL};
use std::ptr::NonNull;
use std::slice;

/// The most tiles that one task has.
const MOST: usize = 4;

/// Runs `kernel` on these tiles. It must be short, must write only the outputs, and must neither
/// wait for another thread nor open other tiles.
pub(crate) fn open<T: Real, const I: usize, const O: usize, R>(
    inputs: [MatRef<T>; I],
    outputs: [MatMut<T>; O],
    kernel: impl FnOnce([Matrix<T>; I], [Matrix<T>; O]) -> R,
) -> R {
    const { assert!(I + O <= MOST) };
    let view = |index: usize| if index < I { inputs[index] } else { outputs[index - I].input() };
    let mut tiles: [PinnedTile<T>; MOST] = Default::default();
    // Copying calls the JVM, which is not allowed once anything is pinned.
    for index in (0..I + O).filter(|&index| !view(index).is_pinnable()) {
        tiles[index] = PinnedTile::copy_of(view(index), index >= I);
    }
    if !(0..I + O).all(|index| tiles[index].pin_unless_copied(view(index))) {
        tiles.iter_mut().rev().for_each(PinnedTile::unpin);
        for (index, tile) in
            tiles[..I + O].iter_mut().enumerate().filter(|(_, tile)| tile.copy.is_none())
        {
            *tile = PinnedTile::copy_of(view(index), index >= I);
        }
    }
    // SAFETY: each tile is pinned or copied until after the kernel has returned.
    let mut matrix = |index: usize| unsafe { tiles[index].matrix(view(index)) };
    let opened = std::array::from_fn(&mut matrix);
    let result = kernel(opened, std::array::from_fn(|index| matrix(I + index)));
    tiles.iter_mut().rev().for_each(PinnedTile::unpin);
    (I..I + O).for_each(|index| tiles[index].write_back(view(index)));
    result
}

/// Runs `body` on a matrix with contiguous columns and arbitrary contents.
pub(crate) fn with_temporary<T: Real, R>(
    rows: usize,
    cols: usize,
    body: impl FnOnce(Matrix<T>) -> R,
) -> R {
    let mut buffer = Buffer::new(rows * cols);
    body(Matrix::from_slice(buffer.elements(), rows, cols))
}

/// Memory for one task. It is counted against the cap, but a task cannot wait for it.
enum Buffer<T> {
    Leased(Lease<'static>, usize),
    /// The system has refused to map more.
    Allocated(Vec<T>),
}

impl<T: Real> Buffer<T> {
    fn new(len: usize) -> Self {
        let lease = POOL.lease_at_once(len * size_of::<T>());
        lease.map_or_else(|| Self::Allocated(vec![T::ZERO; len]), |lease| Self::Leased(lease, len))
    }

    fn elements(&mut self) -> &mut [T] {
        match self {
            // SAFETY: the lease is that long and aligned, and any bits make a number.
            Self::Leased(lease, len) => unsafe {
                slice::from_raw_parts_mut(lease.as_mut_ptr(), *len)
            },
            Self::Allocated(elements) => elements,
        }
    }
}

#[derive(Default)]
struct PinnedTile<'a, T> {
    pin: Option<(&'a dyn Pinnable<T>, NonNull<[T]>)>,
    /// The tile, and for an output in full storage then what it held at first.
    copy: Option<Buffer<T>>,
}

impl<'a, T: Real> PinnedTile<'a, T> {
    fn pin_unless_copied(&mut self, view: MatRef<'a, T>) -> bool {
        if self.copy.is_none() && !view.is_empty() {
            self.pin = view.array.pinnable().and_then(|array| Some((array, array.pin()?)));
        }
        self.copy.is_some() || self.pin.is_some() || view.is_empty()
    }

    fn copy_of(view: MatRef<T>, is_output: bool) -> Self {
        let (ld, cols) = (ld_of_copy(view), view.shape[1]);
        if view.is_empty() {
            return Self::default();
        }
        // A kernel may write only one half of a full tile, and another thread may own the other.
        let keeps_original = is_output && matches!(view.layout, Layout::Full(_));
        let mut buffer = Buffer::new(ld * cols * if keeps_original { 2 } else { 1 });
        let elements = buffer.elements();
        for (j, column) in elements.chunks_mut(ld).take(cols).enumerate() {
            let (stored, start) = view.run(j);
            view.array.read(&run_of(start, stored.len()), &mut column[stored]);
        }
        if keeps_original {
            elements.copy_within(..ld * cols, ld * cols);
        }
        Self { pin: None, copy: Some(buffer) }
    }

    fn write_back(&mut self, view: MatRef<T>) {
        let ([rows, cols], Some(buffer)) = (view.shape, &mut self.copy) else { return };
        let ld = ld_of_copy(view);
        let (now, before) = buffer.elements().split_at(ld * cols);
        let bits = |element: T| element.into().to_bits();
        for j in 0..cols {
            let ((stored, start), column) = (view.run(j), &now[j * ld..][..rows]);
            let has_changed = |i: &usize| bits(column[*i]) != bits(before[j * ld + i]);
            if before.is_empty() {
                view.array.write(&run_of(start, stored.len()), &column[stored]);
                continue;
            }
            let mut end = 0;
            while let Some(first) = (end..rows).find(has_changed) {
                end = (first..rows).find(|i| !has_changed(i)).unwrap_or(rows);
                view.array.write(&run_of(start + first, end - first), &column[first..end]);
            }
        }
    }

    /// # Safety
    /// The matrix is not used once this tile is unpinned, written back or dropped.
    unsafe fn matrix<'m>(&mut self, view: MatRef<T>) -> Matrix<'m, T> {
        let [rows, cols] = view.shape;
        let (first, ld) = match (&mut self.copy, self.pin, view.layout) {
            (Some(buffer), ..) => (buffer.elements().as_mut_ptr(), ld_of_copy(view) as isize),
            (None, Some((_, elements)), Layout::Full(ld)) => {
                let starts = [0, cols - 1].map(|j| view.run(j).1);
                let is_inside = |start: &usize| elements.len().saturating_sub(*start) >= rows;
                assert!(starts.iter().all(is_inside), "a tile lies outside its array");
                (elements.cast::<T>().as_ptr().wrapping_add(starts[0]), ld)
            }
            _ => (NonNull::dangling().as_ptr(), rows as isize),
        };
        // SAFETY: the copy or the array holds every element, and `MatMut` vouches for other threads.
        unsafe { Matrix::strided(first, rows, cols, [1, ld]) }.transposed_if(view.is_transposed)
    }
}

impl<T> PinnedTile<'_, T> {
    fn unpin(&mut self) {
        if let Some((array, elements)) = self.pin.take() {
            // SAFETY: this thread pinned them, and its kernel has ended.
            unsafe { array.unpin(elements) };
        }
    }
}

impl<T> Drop for PinnedTile<'_, T> {
    fn drop(&mut self) {
        self.unpin();
    }
}

/// A single row stays strided if it was, since kernels sum a contiguous one in another order.
fn ld_of_copy<T>(view: MatRef<T>) -> usize {
    view.shape[0].max(if matches!(view.layout, Layout::Full(1)) { 1 } else { 2 })
}

/// That many adjacent elements.
pub(crate) fn run_of(start: usize, len: usize) -> Block {
    Block { start, ld: len, rows: len, columns: 1, part: Part::All, diagonal: 0 }
}
