//! Arrays that may move, which are reached by copying blocks of them or by pinning them briefly.

use crate::Uplo;
use std::marker::PhantomData;
use std::ptr::{self, NonNull};

/// An array that holds one or more of a call's operands.
///
/// Several threads copy disjoint blocks at once, each on its own stack, never on one of
/// `ferroblas_backends::stack`. A block is about a megabyte at most, unless one column is longer.
/// A panic reaches the thread that made the call.
pub trait Array<T>: Sync {
    /// For each of the block's [runs](Block::runs), copies from the array to `buffer`.
    fn read(&self, block: &Block, buffer: &mut [T]);

    /// For each of the block's runs, copies from `buffer` to the array, and writes nothing else.
    fn write(&self, block: &Block, buffer: &[T]);

    /// The way to the elements themselves, if there is one.
    fn pinnable(&self) -> Option<&dyn Pinnable<T>> {
        None
    }

    /// Asked of a call's output array on a helper thread, before that thread touches any of the
    /// call's arrays. On `false` the other threads do its share. Helpers end with the `Offload`.
    fn admits_this_thread(&self) -> bool {
        true
    }

    /// A promise that the elements never change, and are those of every array with this key. A
    /// device may then keep a level-3 call's A for the next.
    fn constant_key(&self) -> Option<u64> {
        None
    }

    /// A new array in the caller's own kind of memory, if that has ample room. It holds a
    /// result or a workspace that is too large for scratch. Asked on the calling thread.
    fn spare(&self, _len: usize) -> Option<Box<dyn Array<T> + '_>> {
        None
    }
}

/// An array that can be held in place.
///
/// # Safety
/// What `pin` returns is the array's own elements, and is valid until it is given to `unpin`.
pub unsafe trait Pinnable<T> {
    /// `None` if the pin would be a copy. Until `unpin`, this thread may only compute, and pin and
    /// unpin other arrays: it must not wait for a thread that may be pinning.
    fn pin(&self) -> Option<NonNull<[T]>>;

    /// # Safety
    /// `elements` came from this array's `pin` on this thread, and is not used again.
    unsafe fn unpin(&self, elements: NonNull<[T]>);
}

/// A column-major matrix, or with one column a vector. The call gives its sizes.
pub struct ArrayMatrix<'a, T> {
    pub array: &'a dyn Array<T>,
    pub offset: usize,
    pub ld: usize,
}

impl<'a, T> ArrayMatrix<'a, T> {
    pub fn new(array: &'a dyn Array<T>, offset: usize, ld: usize) -> Self {
        Self { array, offset, ld }
    }

    /// The matrix that begins at this element.
    pub fn at(self, row: usize, column: usize) -> Self {
        Self { offset: self.offset + column * self.ld + row, ..self }
    }
}

impl<T> Clone for ArrayMatrix<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for ArrayMatrix<'_, T> {}

/// Which elements of a matrix are referenced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    All,
    Triangle(Uplo),
    /// A triangle without its diagonal, which is taken to be ones.
    UnitTriangle(Uplo),
}

/// Adjacent columns of a matrix. In the buffer they are packed, `rows` elements to a column.
#[derive(Clone, Copy, Debug)]
pub struct Block {
    /// The index in the array of the first column's first row.
    pub start: usize,
    pub ld: usize,
    pub rows: usize,
    pub columns: usize,
    pub part: Part,
    /// The row in which the first column meets the diagonal.
    pub diagonal: usize,
}

/// Elements that are adjacent in both the array and the buffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    pub in_array: usize,
    pub in_buffer: usize,
    pub len: usize,
}

impl Block {
    /// The referenced elements, in rising order. No run is empty.
    pub fn runs(&self) -> impl Iterator<Item = Run> + use<> {
        let mut block = *self;
        if block.part == Part::All && block.ld == block.rows {
            (block.rows, block.columns) = (block.rows * block.columns, 1);
        }
        let run = move |column| {
            let diagonal = block.diagonal + column;
            let (first, end) = match block.part {
                Part::All => (0, block.rows),
                Part::Triangle(Uplo::Upper) => (0, diagonal + 1),
                Part::UnitTriangle(Uplo::Upper) => (0, diagonal),
                Part::Triangle(Uplo::Lower) => (diagonal, block.rows),
                Part::UnitTriangle(Uplo::Lower) => (diagonal + 1, block.rows),
            };
            Run {
                in_array: block.start + column * block.ld + first,
                in_buffer: column * block.rows + first,
                len: end.min(block.rows).saturating_sub(first),
            }
        };
        (0..block.columns).map(run).filter(|run| run.len > 0)
    }
}

/// An [`Array`] over a slice. It panics on a block that lies outside the slice.
pub struct Slice<'a, T> {
    start: *mut T,
    len: usize,
    writable: bool,
    borrow: PhantomData<&'a mut [T]>,
    /// A spare array's own elements.
    _owned: Vec<T>,
}

// SAFETY: the blocks that threads write at one time are disjoint from all others in use.
unsafe impl<T: Send + Sync> Sync for Slice<'_, T> {}

impl<'a, T> Slice<'a, T> {
    pub fn new(elements: &'a mut [T]) -> Self {
        let (start, len) = (elements.as_mut_ptr(), elements.len());
        Self { start, len, writable: true, borrow: PhantomData, _owned: Vec::new() }
    }

    /// For an input: writing panics.
    pub fn shared(elements: &'a [T]) -> Self {
        let (start, len) = (elements.as_ptr().cast_mut(), elements.len());
        Self { start, len, writable: false, borrow: PhantomData, _owned: Vec::new() }
    }

    fn locate(&self, run: Run) -> *mut T {
        let inside = run.in_array.checked_add(run.len).is_some_and(|end| end <= self.len);
        assert!(inside, "{run:?} lies outside an array of {}", self.len);
        self.start.wrapping_add(run.in_array)
    }
}

impl<T: Copy + Default + Send + Sync> Array<T> for Slice<'_, T> {
    fn read(&self, block: &Block, buffer: &mut [T]) {
        for run in block.runs() {
            let to = &mut buffer[run.in_buffer..][..run.len];
            // SAFETY: both ranges were checked, and a buffer is never part of the slice.
            unsafe { ptr::copy_nonoverlapping(self.locate(run), to.as_mut_ptr(), run.len) };
        }
    }

    fn write(&self, block: &Block, buffer: &[T]) {
        assert!(self.writable, "an input was written");
        for run in block.runs() {
            let from = &buffer[run.in_buffer..][..run.len];
            // SAFETY: as in `read`.
            unsafe { ptr::copy_nonoverlapping(from.as_ptr(), self.locate(run), run.len) };
        }
    }

    fn pinnable(&self) -> Option<&dyn Pinnable<T>> {
        self.writable.then_some(self)
    }

    fn spare(&self, len: usize) -> Option<Box<dyn Array<T> + '_>> {
        let mut owned = vec![T::default(); len];
        let start = owned.as_mut_ptr();
        Some(Box::new(Slice { start, len, writable: true, borrow: PhantomData, _owned: owned }))
    }
}

// SAFETY: a slice does not move while it is borrowed.
unsafe impl<T> Pinnable<T> for Slice<'_, T> {
    fn pin(&self) -> Option<NonNull<[T]>> {
        NonNull::new(ptr::slice_from_raw_parts_mut(self.start, self.len))
    }

    unsafe fn unpin(&self, _: NonNull<[T]>) {}
}
