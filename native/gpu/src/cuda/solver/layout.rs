//! Where in the workspace each thing goes.

use crate::Precision;
use crate::cuda::functions::Pointer;
use crate::device::DeviceTile;

/// As `cuMemAlloc` aligns, which cuSOLVER's kernels may count on.
const ALIGNMENT: u64 = 256;

/// A matrix in device memory whose leading dimension is `rows`.
#[derive(Clone, Copy)]
pub(super) struct Dense {
    pub start: Pointer,
    pub rows: i32,
    pub columns: i32,
}

impl Dense {
    /// Sizes come from Java's or Fortran's 32-bit integers.
    pub fn of(tile: DeviceTile, arena: Pointer) -> Self {
        let size = |size: usize| i32::try_from(size).expect("sizes fit Fortran's integers");
        let start = arena + tile.offset as Pointer;
        Self { start, rows: size(tile.rows), columns: size(tile.columns) }
    }
}

/// Hands out consecutive parts. Run from address 0, it measures what a call needs.
pub(super) struct Layout {
    pub end: Pointer,
    precision: Precision,
}

impl Layout {
    pub fn new(start: Pointer, precision: Precision) -> Self {
        Self { end: start, precision }
    }

    pub fn matrix(&mut self, rows: i32, columns: i32) -> Dense {
        let start = self.end;
        let bytes = rows as u64 * columns as u64 * self.precision.bytes() as u64;
        self.end += bytes.max(1).next_multiple_of(ALIGNMENT);
        Dense { start, rows, columns }
    }

    /// An integer is no longer than a real.
    pub fn vector(&mut self, length: i32) -> Pointer {
        self.matrix(length, 1).start
    }
}
