//! Which tile is in which slot of an arena.

use super::plan::{MatrixName, TileIndex};
use crate::resident::ResidentTile;
use std::collections::HashMap;

/// A cache of equal slots that gives up the least recently used tile first.
pub(super) struct TileCache {
    slots: Vec<Slot>,
    by_place: HashMap<TileIndex, usize>,
}

#[derive(Clone, Copy, Default)]
struct Slot {
    place: Option<TileIndex>,
    /// The last step that used it.
    step: Option<usize>,
    /// Whether it holds output that the caller does not have yet.
    kept: bool,
}

impl TileCache {
    /// With the tiles of A that an earlier call has left.
    pub fn new(count: usize, resident: &[ResidentTile]) -> Self {
        let (mut slots, mut by_place) = (vec![Slot::default(); count], HashMap::new());
        for &ResidentTile { row, column, slot } in resident {
            let place = TileIndex { operand: MatrixName::A, row, column };
            slots[slot].place = Some(place);
            by_place.insert(place, slot);
        }
        Self { slots, by_place }
    }

    pub fn tiles_of_a(&self) -> Vec<ResidentTile> {
        let of_a = self.by_place.iter().filter(|(place, _)| place.operand == MatrixName::A);
        of_a.map(|(&TileIndex { row, column, .. }, &slot)| ResidentTile { row, column, slot })
            .collect()
    }

    /// The slot that holds a tile, which `step` now uses.
    pub fn find(&mut self, place: TileIndex, step: usize) -> Option<usize> {
        let index = *self.by_place.get(&place)?;
        self.slots[index].step = Some(step);
        Some(index)
    }

    /// A slot for a new tile, and the last step that used it. `None` if all are in use.
    pub fn assign(&mut self, place: TileIndex, step: usize) -> Option<(usize, Option<usize>)> {
        let (index, slot) = (self.slots.iter_mut().enumerate())
            .filter(|(_, slot)| !slot.kept && slot.step != Some(step))
            .min_by_key(|(_, slot)| (slot.place.is_some(), slot.step))?;
        if let Some(old) = slot.place.replace(place) {
            self.by_place.remove(&old);
        }
        self.by_place.insert(place, index);
        Some((index, slot.step.replace(step)))
    }

    pub fn keep(&mut self, index: usize) {
        self.slots[index].kept = true;
    }

    /// Ends `keep`. A tile that will not be read again makes way at once.
    pub fn release(&mut self, index: usize, read_again: bool) {
        let slot = &mut self.slots[index];
        slot.kept = false;
        if let Some(place) = slot.place.take_if(|_| !read_again) {
            self.by_place.remove(&place);
        }
    }
}
