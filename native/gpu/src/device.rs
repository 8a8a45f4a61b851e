//! What a device must do. Tiling, staging, pooling, recovery and the policy are built on this.
//!
//! Every method here is called on a large stack, with panics caught and turned into faults.

use crate::{Fault, Lapack, Level3, Precision, Routine};

/// Every [`DeviceTile`] begins at a multiple of this many bytes.
pub const ALIGNMENT: usize = 4096;

/// What opening a backend gives.
pub struct Platform {
    /// At least one.
    pub devices: Vec<Box<dyn Device>>,
    /// Names and values for the log and the doctor: libraries, versions, variables that matter.
    pub facts: Vec<(String, String)>,
}

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// The bytes that all lanes together may reserve, unless the user sets another cap.
    pub memory: usize,
    /// The most bytes that one lane can reserve, whatever the cap.
    pub largest_arena: usize,
    /// The side of a tile at which the device is near its best.
    pub tile: usize,
    /// How many calls may use the device at once.
    pub lanes: usize,
    /// Whether a lane keeps its arena between calls. Not if it comes from `ferroblas_scratch`.
    pub keeps_arenas: bool,
    /// Whether a lane works while the host goes on. If not, its memory is better spent on larger
    /// tiles than on staging ahead.
    pub overlaps: bool,
}

pub trait Device: Send + Sync {
    fn name(&self) -> String;

    fn limits(&self) -> Limits;

    /// OpenCL has drivers for the host's own processor.
    fn is_cpu(&self) -> bool {
        false
    }

    fn supports(&self, routine: Routine, _precision: Precision) -> bool {
        routine.is_level3()
    }

    /// Lanes are pooled, move between threads, and are dropped before their device.
    fn open_lane(&self) -> Result<Box<dyn Lane>, Fault>;

    /// Page-locks a staging buffer for all the platform's devices.
    ///
    /// # Safety
    /// The buffer must stay mapped until it is given to `unlock_pages`.
    unsafe fn lock_pages(&self, _buffer: *mut [u8]) -> Result<(), Fault> {
        Ok(())
    }

    /// # Safety
    /// This device must have locked the buffer, and no copy may be using it.
    unsafe fn unlock_pages(&self, _buffer: *mut [u8]) {}
}

/// A packed column-major matrix in a lane's arena: its leading dimension is `rows`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DeviceTile {
    /// In bytes.
    pub offset: usize,
    pub rows: usize,
    pub columns: usize,
}

/// A lane's queues. Each runs in order, and may run beside the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Queue {
    Upload,
    Compute,
    Download,
}

/// Names a point in a queue. The numbers are small, and each is recorded before it is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark(pub usize);

/// One call's share of a device: an arena of memory, and queues of work on it.
///
/// A lane that finishes each request before it returns needs only the first four methods.
pub trait Lane: Send {
    /// Frees the arena, and then allocates one of `bytes`, if that is not zero. The queues are empty.
    /// After [`Fault::Memory`] the lane has no arena, and may be asked for less.
    fn reserve(&mut self, bytes: usize) -> Result<(), Fault>;

    /// Queues a copy to the arena's byte `offset`.
    ///
    /// # Safety
    /// The range must lie in the arena, and `from` must stay unchanged until the copy is over.
    unsafe fn upload(&mut self, from: *const [u8], offset: usize) -> Result<(), Fault>;

    /// Queues a copy from the arena's byte `offset`.
    ///
    /// # Safety
    /// The range must lie in the arena, and `to` must be left alone until the copy is over.
    unsafe fn download(&mut self, offset: usize, to: *mut [u8]) -> Result<(), Fault>;

    /// Queues a routine. No size is zero, nor is `alpha`. The unreferenced triangle of an input
    /// holds zeros, and a unit diagonal ones. With `beta` zero, `c` may hold anything, NaN included.
    ///
    /// # Safety
    /// The tiles must lie in the arena and have the call's sizes, and `c` must overlap no input.
    unsafe fn compute(
        &mut self,
        precision: Precision,
        call: &Level3<DeviceTile>,
    ) -> Result<(), Fault>;

    /// Moves `mark` to the present end of `queue`. Earlier `hold`s keep its earlier place.
    fn record(&mut self, _queue: Queue, _mark: Mark) -> Result<(), Fault> {
        Ok(())
    }

    /// Makes what is put on `queue` from now on wait for `mark`.
    fn hold(&mut self, _queue: Queue, _mark: Mark) -> Result<(), Fault> {
        Ok(())
    }

    /// Waits for `mark`. Success vouches for all the work that led up to it.
    fn wait(&mut self, _mark: Mark) -> Result<(), Fault> {
        Ok(())
    }

    /// Whether `wait` would return at once. A lane that cannot tell says no.
    fn has_reached(&mut self, _mark: Mark) -> Result<bool, Fault> {
        Ok(true)
    }

    /// Waits until all queues are empty. It is called after a fault too.
    fn finish(&mut self) -> Result<(), Fault> {
        Ok(())
    }

    /// The bytes of arena that `solve` needs beside the operands, or `None` to leave this call to
    /// the CPU. The arena may not exist yet. Only `gesv`'s `nrhs` can be zero.
    fn workspace(
        &mut self,
        _: Precision,
        _call: &Lapack<DeviceTile>,
    ) -> Result<Option<usize>, Fault> {
        Ok(None)
    }

    /// Runs a LAPACK routine to its end and returns `info`. The queues are empty, and the input finite.
    ///
    /// # Safety
    /// The operands, and the workspace at byte `workspace`, must be disjoint parts of the arena.
    unsafe fn solve(
        &mut self,
        _: Precision,
        _call: &Lapack<DeviceTile>,
        _workspace: usize,
    ) -> Result<i32, Fault> {
        Err(Fault::Device("the device has no LAPACK".into()))
    }
}
