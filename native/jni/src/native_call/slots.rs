//! A call's arguments in the layout that `dev.ferroblas.bridge.ArgumentBuffer` writes.

use crate::arrays::Element;
use crate::layout::*;
use std::ops::Range;

pub use crate::layout::{LONGS, MOST_ARGUMENTS};

/// Of one routine, workspaces included.
pub const MOST_ARRAYS: usize = 17;

/// The kind, the value, then what that kind needs.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Slot(pub [i64; LONGS]);

pub enum Argument {
    Value,
    Flag,
    Text {
        length: usize,
    },
    /// The length of the workspace in that slot.
    Length {
        work: usize,
        /// Whether the best length follows from the scalars alone.
        is_of_scalars: bool,
    },
    ArrayArgument(ArrayArgument),
    Work(Work),
    Select {
        arity: usize,
        real: Element,
    },
}

/// The part of a Java array that an argument spans.
#[derive(Clone, Copy)]
pub struct Span {
    /// Which of the call's distinct arrays. It means nothing if the extent is zero.
    pub array: usize,
    pub element: Element,
    pub offset: usize,
    pub extent: usize,
}

impl Span {
    pub fn range(&self) -> Range<usize> {
        self.offset..self.offset + self.extent
    }
}

#[derive(Clone, Copy)]
pub struct ArrayArgument {
    pub span: Span,
    pub written: bool,
    /// Whether the routine may write every element of the region.
    pub whole: bool,
    /// Whether it will hold a triangular factor.
    pub factor: bool,
    /// The larger of a matrix's rows and columns; zero for any other shape.
    pub longest_side: usize,
    pub region: Region,
}

#[derive(Clone, Copy)]
pub struct Work {
    pub span: Span,
    /// The length that a library may use, where that is more than the extent.
    pub library: usize,
    /// How many leading elements are results.
    pub keeps: usize,
}

/// Some diagonals of a matrix whose element (i, j) lies at `start + i + j * step`.
#[derive(Clone, Copy)]
pub struct Region {
    pub rows: i64,
    pub columns: i64,
    pub below: i64,
    pub above: i64,
    pub step: i64,
    pub start: i64,
}

impl ArrayArgument {
    /// The elements of its shape, from the argument's offset. They never pass the extent.
    pub fn runs(&self) -> impl Iterator<Item = Range<usize>> {
        let Region { rows, columns, below, above, step, start } = self.region;
        let extent = self.span.extent as i64;
        let at =
            move |row: i64, column: i64| (start + row + column * step).clamp(0, extent) as usize;
        let run = move |column: i64| {
            at((column - above).max(0), column)..at((column + below + 1).min(rows), column)
        };
        (0..columns).map(run).filter(|run| !run.is_empty())
    }

    /// Whether reading the whole extent costs less than reading column by column.
    pub fn is_dense(&self) -> bool {
        const ELEMENTS_PER_JNI_CALL: i64 = 32;
        self.region.step <= self.region.rows + ELEMENTS_PER_JNI_CALL
    }
}

#[inline(always)]
pub fn element(code: i64) -> Element {
    match code {
        INT => Element::Int,
        FLOAT => Element::Float,
        DOUBLE => Element::Double,
        _ => unreachable!("element {code}"),
    }
}

impl Slot {
    #[inline(always)]
    pub fn argument(&self) -> Argument {
        let cells = &self.0;
        let (kind, value) = (cells[AT_KIND], cells[AT_VALUE]);
        let span = || Span {
            array: cells[AT_ARRAY] as usize,
            element: element(cells[AT_ELEMENT]),
            offset: if cells[AT_EXTENT] > 0 { value as usize } else { 0 },
            extent: cells[AT_EXTENT] as usize,
        };
        match kind {
            VALUE => Argument::Value,
            FLAG => Argument::Flag,
            TEXT => Argument::Text { length: value as usize },
            LENGTH => Argument::Length {
                work: cells[AT_WORK] as usize,
                is_of_scalars: cells[AT_IS_OF_SCALARS] != 0,
            },
            INPUT | OUTPUT => Argument::ArrayArgument(ArrayArgument {
                span: span(),
                written: kind == OUTPUT,
                whole: cells[AT_TRAITS] & WHOLE != 0,
                factor: cells[AT_TRAITS] & FACTOR != 0,
                longest_side: (cells[AT_TRAITS] >> TRAIT_BITS) as usize,
                region: Region {
                    rows: cells[AT_ROWS],
                    columns: cells[AT_COLUMNS],
                    below: cells[AT_BELOW],
                    above: cells[AT_ABOVE],
                    step: cells[AT_STEP],
                    start: cells[AT_START],
                },
            }),
            WORK => Argument::Work(Work {
                span: span(),
                library: cells[AT_LIBRARY] as usize,
                keeps: cells[AT_KEEPS] as usize,
            }),
            SELECT => Argument::Select { arity: value as usize, real: element(cells[AT_REAL]) },
            _ => unreachable!("slot kind {kind}"),
        }
    }

    /// A scalar's bits. Narrower ones lie in the low bytes, which come first on our platforms.
    pub fn value(&mut self) -> &mut i64 {
        const { assert!(cfg!(target_endian = "little")) };
        &mut self.0[AT_VALUE]
    }

    /// A text's letters, padded with blanks.
    pub fn letters(&mut self) -> *mut u8 {
        self.0[AT_LETTERS..].as_mut_ptr().cast()
    }

    /// A text's letters, up to its first blank.
    pub fn text(&self) -> impl Iterator<Item = u8> {
        self.0[AT_LETTERS..]
            .iter()
            .flat_map(|word| word.to_le_bytes())
            .take_while(|&letter| letter != b' ')
    }

    pub fn is_text(&self, other: &str) -> bool {
        self.text().eq(other.trim().bytes().map(|letter| letter.to_ascii_lowercase()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn runs(
        extent: usize,
        [rows, columns, below, above, step, start]: [i64; 6],
    ) -> Vec<Range<usize>> {
        let span = Span { array: 0, element: Element::Double, offset: 0, extent };
        let region = Region { rows, columns, below, above, step, start };
        ArrayArgument { span, written: true, whole: true, factor: false, longest_side: 0, region }
            .runs()
            .collect()
    }

    #[test]
    fn triangles_leave_out_the_other_half_and_the_padding() {
        assert_eq!(runs(11, [3, 3, 0, 3, 4, 0]), [0..1, 4..6, 8..11]);
        assert_eq!(runs(11, [3, 3, 3, 0, 4, 0]), [0..3, 5..7, 10..11]);
        assert_eq!(runs(11, [3, 3, 3, -1, 4, 0]), [1..3, 6..7]);
    }

    #[test]
    fn a_band_leaves_out_its_unused_corners() {
        // Order 4 with one diagonal on each side, stored with a leading dimension of 3.
        assert_eq!(runs(12, [4, 4, 1, 1, 2, 1]), [1..3, 3..6, 6..9, 9..11]);
    }
}
