//! Cuts a length into pieces.

use std::ops::Range;

/// Pieces of nearly equal length, each but the last a whole number of grains.
#[derive(Clone, Copy)]
pub(crate) struct Cuts {
    total: usize,
    grain: usize,
    grains: usize,
    pub count: usize,
}

impl Cuts {
    /// No piece is longer than `most`, or than one grain if that is more.
    pub fn new(total: usize, most: usize, grain: usize) -> Self {
        let grains = total.div_ceil(grain);
        let count =
            if total <= most { total.min(1) } else { grains.div_ceil((most / grain).max(1)) };
        Self { total, grain, grains, count }
    }

    /// The same, but what is left over joins the last piece, so that none is shorter than a grain.
    pub fn at_least_a_grain(total: usize, most: usize, grain: usize) -> Self {
        let whole = Self::new((total / grain * grain).max(total.min(grain)), most, grain);
        Self { total, ..whole }
    }

    pub fn get(self, piece: usize) -> Range<usize> {
        let start = |piece: usize| (self.grains * piece / self.count * self.grain).min(self.total);
        start(piece)..if piece + 1 == self.count { self.total } else { start(piece + 1) }
    }

    pub fn iter(self) -> impl DoubleEndedIterator<Item = Range<usize>> {
        (0..self.count).map(move |piece| self.get(piece))
    }

    pub fn longest(self) -> usize {
        (self.grains.div_ceil(self.count.max(1)) * self.grain).min(self.total)
    }
}

/// `0..total`, in pieces from the first or from the last.
pub(crate) fn in_turn(cuts: Cuts, ascending: bool) -> impl Iterator<Item = Range<usize>> {
    (0..cuts.count).map(move |step| cuts.get(if ascending { step } else { cuts.count - 1 - step }))
}
