//! The drivers' plan of tiles, with what a device needs to hold them.

use crate::Trans;
use crate::device::ALIGNMENT;
pub(super) use ferroblas_drivers::plan::{MatrixName, Plan as Tiles, TileIndex};
use std::ops::Deref;

#[derive(Clone, Copy)]
pub(super) struct Plan {
    /// Their side is a power of two.
    pub tiles: Tiles,
    pub element_bytes: usize,
    /// Whether A should stay on the device for a later call.
    pub keeps_a: bool,
}

impl Deref for Plan {
    type Target = Tiles;

    fn deref(&self) -> &Tiles {
        &self.tiles
    }
}

impl Plan {
    /// The bytes that hold any one tile.
    pub fn slot_bytes(&self) -> usize {
        let elements = [MatrixName::A, MatrixName::B, MatrixName::C].map(|operand| {
            let (rows, columns) = self.extent(operand.at(Trans::No, 0, 0));
            rows * columns
        });
        (elements.into_iter().fold(0, usize::max) * self.element_bytes).next_multiple_of(ALIGNMENT)
    }
}
