//! Moves matrices between the caller's arrays and a lane, through staging buffers.
//!
//! The caller's arrays are pageable and may move, so a device cannot copy from them. While it
//! copies one buffer, several threads fill or empty the other.

use crate::device::{DeviceTile, Mark, Queue};
use crate::guard::GuardedLane;
use crate::staging_threads::CallThreads;
use crate::{ArrayMatrix, Block, Fault, Part, Real};
use std::collections::VecDeque;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::{ptr, slice};

/// What one thread copies at a time: small enough to keep a dozen threads evenly busy on a buffer.
const PIECE_BYTES: usize = 256 << 10;

/// Two buffers in each direction keep both the host and the link busy.
pub(crate) const MOST_BUFFERS: usize = 4;

/// Staging memory, aligned for any scalar. Its owner lends it to one link at a time.
#[derive(Clone, Copy)]
pub(crate) struct Buffer(pub *mut [u8]);

// SAFETY: it is plain memory with one user.
unsafe impl Send for Buffer {}

/// The largest magnitude among the elements that any thread has noted; NaN if one was.
#[derive(Default)]
pub(crate) struct Largest(AtomicU64);

impl Largest {
    /// Magnitudes are ordered as their bits are, with NaN above infinity.
    pub fn note<T: Real>(&self, elements: &[T]) {
        let bits = elements.iter().map(|&element| element.into().abs().to_bits());
        self.0.fetch_max(bits.fold(0, u64::max), Relaxed);
    }

    pub fn get(&self) -> f64 {
        f64::from_bits(self.0.load(Relaxed))
    }
}

/// Some columns of a tile, no more than fill a buffer.
#[derive(Clone, Debug)]
pub(crate) struct Strip {
    pub tile: DeviceTile,
    pub columns: Range<usize>,
}

impl Strip {
    /// Cuts a tile into strips of `width` columns.
    pub fn all(tile: DeviceTile, width: usize) -> impl DoubleEndedIterator<Item = Self> {
        let strip =
            move |first: usize| Self { tile, columns: first..tile.columns.min(first + width) };
        (0..tile.columns).step_by(width).map(strip)
    }

    fn len(&self) -> usize {
        self.tile.rows * self.columns.len()
    }

    fn offset<T>(&self) -> usize {
        self.tile.offset + self.columns.start * self.tile.rows * size_of::<T>()
    }

    /// How many of its columns make a piece.
    fn piece<T>(&self) -> usize {
        (PIECE_BYTES / size_of::<T>() / self.tile.rows).max(1)
    }

    /// Where the piece with this index and length lies, in a tile that begins at `matrix`.
    fn block<T>(&self, matrix: ArrayMatrix<T>, part: Part, index: usize, len: usize) -> Block {
        let (rows, first) = (self.tile.rows, self.columns.start + index * self.piece::<T>());
        let start = matrix.at(0, first).offset;
        Block { start, ld: matrix.ld, rows, columns: len / rows, part, diagonal: first }
    }

    /// Shares out the strip's `elements`, with the place of each piece in a tile that begins at `matrix`.
    pub fn each_piece<T: Sync>(
        &self,
        call_threads: CallThreads,
        elements: &[T],
        matrix: ArrayMatrix<T>,
        part: Part,
        visit: impl Fn(&Block, &[T]) + Sync,
    ) {
        let pieces = elements.chunks(self.piece::<T>() * self.tile.rows).enumerate();
        call_threads.for_each(call_threads.threads, pieces, |(index, piece)| {
            visit(&self.block(matrix, part, index, piece.len()), piece)
        });
    }

    /// Copies the strip from a tile that begins at `from` to one that begins at `to`.
    pub fn copy<T: Clone + Default>(
        &self,
        call_threads: CallThreads,
        from: ArrayMatrix<T>,
        to: ArrayMatrix<T>,
        part: Part,
    ) {
        let (whole, len) = (self.piece::<T>() * self.tile.rows, self.len());
        call_threads.for_each(call_threads.threads, 0..len.div_ceil(whole), |index| {
            let mut piece = vec![T::default(); whole.min(len - index * whole)];
            from.array.read(&self.block(from, part, index, piece.len()), &mut piece);
            to.array.write(&self.block(to, part, index, piece.len()), &piece);
        });
    }
}

/// A lane with its staging buffers. `L` labels downloads.
pub(crate) struct Link<'a, L> {
    pub lane: &'a mut GuardedLane,
    pub call_threads: CallThreads<'a>,
    /// If it is set, it notes all that is uploaded.
    pub largest: Option<Largest>,
    /// The first half is for uploads. A buffer's index is also the mark of its latest copy.
    buffers: &'a [Buffer],
    uploads: usize,
    downloads: usize,
    /// The first `flying` of these have a buffer.
    wanted: VecDeque<Download<L>>,
    flying: usize,
}

struct Download<L> {
    offset: usize,
    bytes: usize,
    after: Option<Mark>,
    label: L,
}

impl<'a, L> Link<'a, L> {
    /// The lane's queues must be empty, and the buffers equal and even in number.
    pub fn new(
        lane: &'a mut GuardedLane,
        buffers: &'a [Buffer],
        call_threads: CallThreads<'a>,
    ) -> Self {
        Self {
            lane,
            call_threads,
            largest: None,
            buffers,
            uploads: 0,
            downloads: 0,
            wanted: VecDeque::new(),
            flying: 0,
        }
    }

    /// How many of a tile's columns a buffer holds.
    pub fn width<T>(&self, tile: DeviceTile) -> usize {
        self.buffers[0].0.len() / size_of::<T>() / tile.rows
    }

    /// Queues the upload of a tile that begins at `matrix`, and returns the mark of its end.
    ///
    /// # Safety
    /// The tile must lie in the lane's arena.
    pub unsafe fn upload<T: Real>(
        &mut self,
        matrix: ArrayMatrix<T>,
        part: Part,
        tile: DeviceTile,
    ) -> Result<Mark, Fault> {
        let mut strips = Strip::all(tile, self.width::<T>(tile));
        // SAFETY: the caller's promise.
        strips.try_fold(Mark(0), |_, strip| unsafe { self.upload_strip(matrix, part, &strip) })
    }

    /// The same for one strip of the tile.
    ///
    /// # Safety
    /// The strip must lie in the lane's arena, and fit in a buffer.
    pub unsafe fn upload_strip<T: Real>(
        &mut self,
        matrix: ArrayMatrix<T>,
        part: Part,
        strip: &Strip,
    ) -> Result<Mark, Fault> {
        let each_way = self.buffers.len() / 2;
        let mark = Mark(self.uploads % each_way);
        if self.uploads >= each_way {
            self.lane.with(|lane| lane.wait(mark))?;
        }
        self.uploads += 1;
        let start = self.buffers[mark.0].0.cast::<u8>();
        // SAFETY: the strip fits in the buffer, whose last copy is over.
        let elements = unsafe { slice::from_raw_parts_mut(start.cast(), strip.len()) };
        self.fill(strip, elements, matrix, part);
        let staged = ptr::slice_from_raw_parts(start, strip.len() * size_of::<T>());
        self.lane.with(|lane| {
            // SAFETY: the buffer is not touched again before the mark has been waited for.
            unsafe { lane.upload(staged, strip.offset::<T>()) }?;
            lane.record(Queue::Upload, mark)
        })?;
        Ok(mark)
    }

    fn fill<T: Real>(&self, strip: &Strip, elements: &mut [T], matrix: ArrayMatrix<T>, part: Part) {
        let (rows, largest) = (strip.tile.rows, self.largest.as_ref());
        let pieces = elements.chunks_mut(strip.piece::<T>() * rows).enumerate();
        self.call_threads.for_each(self.call_threads.threads, pieces, |(index, piece)| {
            let block = strip.block(matrix, part, index, piece.len());
            // Some libraries multiply what they should ignore by zero, which NaN would survive.
            if part != Part::All {
                piece.fill(T::from_f64(0.0));
            }
            if let Part::UnitTriangle(_) = part {
                let diagonal = piece[block.diagonal..].iter_mut().step_by(rows + 1);
                diagonal.for_each(|element| *element = T::from_f64(1.0));
            }
            matrix.array.read(&block, piece);
            if let Some(largest) = largest {
                largest.note(piece);
            }
        });
    }

    /// Asks for a strip, as it is at the mark `after`. Strips arrive in the order of asking.
    ///
    /// # Safety
    /// The strip must lie in the lane's arena, and fit in a buffer.
    pub unsafe fn request<T>(
        &mut self,
        strip: &Strip,
        after: Option<Mark>,
        label: L,
    ) -> Result<(), Fault> {
        let (offset, bytes) = (strip.offset::<T>(), strip.len() * size_of::<T>());
        self.wanted.push_back(Download { offset, bytes, after, label });
        self.launch_downloads()
    }

    /// Whether `receive` has a strip to give without waiting.
    pub fn has_arrival(&mut self) -> Result<bool, Fault> {
        let oldest = self.download_mark(self.downloads - self.flying);
        Ok(self.flying > 0 && self.lane.with(|lane| lane.has_reached(oldest))?)
    }

    /// Waits for the oldest request and gives its bytes to `take`. `false` if there is none.
    pub fn receive(&mut self, take: impl FnOnce(L, &[u8])) -> Result<bool, Fault> {
        let Some(Download { bytes, label, .. }) = self.wanted.pop_front() else { return Ok(false) };
        let mark = self.download_mark(self.downloads - self.flying);
        self.lane.with(|lane| lane.wait(mark))?;
        // SAFETY: the copy into this buffer is over, and the next is not yet queued.
        take(label, unsafe { slice::from_raw_parts(self.buffers[mark.0].0.cast(), bytes) });
        self.flying -= 1;
        self.launch_downloads().map(|()| true)
    }

    fn launch_downloads(&mut self) -> Result<(), Fault> {
        while self.flying < self.wanted.len().min(self.buffers.len() / 2) {
            let Download { offset, bytes, after, .. } = self.wanted[self.flying];
            let mark = self.download_mark(self.downloads);
            let to = ptr::slice_from_raw_parts_mut(self.buffers[mark.0].0.cast(), bytes);
            self.lane.with(|lane| {
                after.map_or(Ok(()), |after| lane.hold(Queue::Download, after))?;
                // SAFETY: `request`'s promise; and the buffer's last strip has been taken.
                unsafe { lane.download(offset, to) }?;
                lane.record(Queue::Download, mark)
            })?;
            self.downloads += 1;
            self.flying += 1;
        }
        Ok(())
    }

    fn download_mark(&self, download: usize) -> Mark {
        let each_way = self.buffers.len() / 2;
        Mark(each_way + download % each_way)
    }
}

/// Reinterprets staged bytes as elements.
///
/// # Safety
/// Every bit pattern must be a `T`.
pub(crate) unsafe fn elements<T>(bytes: &[u8]) -> &[T] {
    // SAFETY: the caller's promise.
    let (before, elements, after) = unsafe { bytes.align_to() };
    assert!(before.is_empty() && after.is_empty(), "staging memory is aligned");
    elements
}
