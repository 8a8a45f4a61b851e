//! A call's workspace, which is reserved once, before anything is pinned.
//!
//! | Part | Holds | Comes from |
//! |---|---|---|
//! | Spare matrices | What the algorithm needs | The caller's `work`, else scratch, else the heap |
//! | Bulk | Matrices of the order of the input, for a faster method | The same places, or nowhere |
//! | Panels | Packed copies that the team shares | Scratch. Their size changes no bit of the result |

use crate::route::Route;
use crate::{Array, ArrayMatrix, Blocking, Host, MatMut, MatRef, Real, Slice, View, team};
use ferroblas_scratch::{POOL, Shortage};
use std::marker::PhantomData;
use std::slice;

/// What a driver answers when it is asked for its workspace.
#[derive(Clone, Copy, Default)]
pub(crate) struct Needs {
    /// The elements of its spare matrices.
    pub spare: usize,
    /// The bulk that it can use, and a lesser amount that would still help.
    pub bulk: [usize; 2],
    /// Whether it makes products that are worth packing.
    pub packs: bool,
}

/// Elements that are handed out as matrices. A part that is taken is free again when the taker
/// returns, since the rest is passed on by value.
#[derive(Clone, Copy)]
pub(crate) struct Spare<'a, T> {
    /// Its `ld` is the number of elements.
    place: ArrayMatrix<'a, T>,
}

impl<'a, T> Spare<'a, T> {
    pub fn len(self) -> usize {
        self.place.ld
    }

    pub fn split(self, len: usize) -> (Self, Self) {
        assert!(len <= self.place.ld, "a driver takes no more than it has asked for");
        let rest = ArrayMatrix { ld: self.place.ld - len, ..self.place.at(len, 0) };
        (Self { place: ArrayMatrix { ld: len, ..self.place } }, Self { place: rest })
    }

    /// A matrix with arbitrary contents, and the rest.
    pub fn take(self, rows: usize, cols: usize) -> (MatMut<'a, T>, Self) {
        let (taken, rest) = self.split(rows * cols);
        // SAFETY: the workspace is this call's alone, and the rest excludes these elements.
        (
            unsafe {
                MatMut::new(MatRef::new(ArrayMatrix { ld: rows, ..taken.place }, rows, cols))
            },
            rest,
        )
    }
}

/// Memory that does not move, and begins on a cache line.
#[derive(Clone, Copy)]
pub(crate) struct Panels<'a, T> {
    start: *mut T,
    pub len: usize,
    lease: PhantomData<&'a T>,
}

// SAFETY: it is only an address. Whoever uses it answers for the other threads.
unsafe impl<T> Sync for Panels<'_, T> {}

impl<T> Panels<'_, T> {
    /// The least that one product can use, and the rest, which is no less. Or none and none.
    pub fn split(self, blocking: &Blocking) -> (Self, Self) {
        let len = least_for_a_product(blocking).min(self.len);
        (Self { len, ..self }, Self { start: self.at(len), len: self.len - len, ..self })
    }

    pub fn at(&self, index: usize) -> *mut T {
        self.start.wrapping_add(index)
    }
}

/// A block of each operand.
fn least_for_a_product(blocking: &Blocking) -> usize {
    2 * blocking.block_rows * blocking.depth
}

/// The least and the most elements of panels that a call can use. It may make two products at once.
fn panel_range(blocking: &Blocking) -> [usize; 2] {
    let (least, lines) =
        (least_for_a_product(blocking), blocking.shared_rows + blocking.shared_cols);
    [2 * least, least + lines * blocking.depth]
}

/// Where the bulk lies.
enum Source<'a, T> {
    Work(MatRef<'a, T>),
    Scratch,
    Heap(Box<dyn Array<T> + 'a>),
}

/// Runs `body` with the workspace. `beside` is an array of the caller's, which can make others.
pub(crate) fn reserve<T: Real, R>(
    needs: Needs,
    host: &Host<T>,
    beside: &dyn Array<T>,
    body: impl FnOnce([Spare<T>; 2], Panels<T>) -> R,
) -> Result<R, Route> {
    let (bytes, line) = (|elements: usize| elements * size_of::<T>(), 64 / size_of::<T>());
    let work_for = |len: usize| host.work.filter(|work| work.rows() >= len).map(MatMut::input);
    // The caller's workspace is better spent on the bulk.
    let work = work_for(needs.spare).filter(|_| needs.bulk[0] == 0);
    // These two follow from the settings alone, so that other calls cannot change the algorithm.
    let [least, most] = panel_range(&host.blocking);
    let least = if needs.packs && bytes(least) <= POOL.cap() / 4 { least } else { 0 };
    let fits = work.is_none() && bytes(needs.spare) <= POOL.cap() / 2;
    let mut in_scratch = if fits { needs.spare.next_multiple_of(line) } else { 0 };

    let left = (POOL.cap() / 8 * 7 / size_of::<T>()).saturating_sub(in_scratch + most);
    let found = needs.bulk.into_iter().filter(|_| host.may_take_bulk).find_map(|len| {
        let source = match work_for(len) {
            Some(work) => Source::Work(work),
            None if len <= left => Source::Scratch,
            None => Source::Heap(beside.spare(len)?),
        };
        Some((len, source))
    });
    let ((bulk, source), bulk_at) = (found.unwrap_or((0, Source::Scratch)), in_scratch);
    in_scratch += if let Source::Scratch = source { bulk.next_multiple_of(line) } else { 0 };

    let fair_share = (POOL.cap() / 2 / team::working().max(1) / size_of::<T>()).max(least);
    let mut panels = if least == 0 { 0 } else { most.min(fair_share) };
    let mut lease = Err(Shortage::TooLarge);
    if in_scratch + panels > 0 {
        lease = POOL.try_reserve(bytes(in_scratch + panels), 0);
        if lease.is_err() && host.may_wait {
            panels = least;
            lease = POOL.reserve(bytes(in_scratch + panels), 0);
        }
    }
    let start: *mut T = match &mut lease {
        Ok(lease) => lease.as_mut_ptr(),
        Err(_) => {
            (in_scratch, panels) = (0, 0);
            std::ptr::dangling_mut()
        }
    };
    // SAFETY: the lease holds that many numbers before the panels, and outlives the slice.
    let scratch = Slice::new(unsafe { slice::from_raw_parts_mut(start, in_scratch) });
    let heap;
    let (array, offset): (&dyn Array<T>, _) = match work {
        _ if in_scratch.min(bulk_at) >= needs.spare => (&scratch, 0),
        Some(work) => (work.array(), work.start()),
        None => {
            heap = beside.spare(needs.spare).ok_or(Route::NO_ROOM)?;
            (&*heap, 0)
        }
    };
    let panels = Panels { start: start.wrapping_add(in_scratch), len: panels, lease: PhantomData };
    let bulk = match &source {
        Source::Work(work) if bulk > 0 => ArrayMatrix::new(work.array(), work.start(), bulk),
        Source::Heap(array) => ArrayMatrix::new(&**array, 0, bulk),
        _ => ArrayMatrix::new(&scratch, bulk_at, bulk.min(in_scratch)),
    };
    Ok(body(
        [ArrayMatrix::new(array, offset, needs.spare), bulk].map(|place| Spare { place }),
        panels,
    ))
}
