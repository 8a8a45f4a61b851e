//! Any `gesvd` call, as one that cuSOLVER takes.
//!
//! cuSOLVER needs `m >= n`, so a wide A is transposed, and its two sets of vectors change places.
//! Vectors that are transposed, or that replace A, are computed in the workspace and then moved.

use super::layout::{Dense, Layout};
use crate::Vectors;

/// A call on a matrix that is no wider than tall, with the jobs `A`, `S` and `N` alone.
pub(super) struct TallSvd {
    pub a: Dense,
    pub u: Side,
    pub vt: Side,
    /// Whether `a` must first be filled with the caller's A, transposed.
    pub transposed: bool,
}

pub(super) struct Side {
    pub job: u8,
    /// With job `N` it has no columns, but the leading dimension that cuSOLVER demands.
    pub computed: Dense,
    /// Where the caller wants it, if not there.
    pub destination: Option<Dense>,
}

impl TallSvd {
    pub fn plan(a: Dense, u: (Vectors, Dense), vt: (Vectors, Dense), layout: &mut Layout) -> Self {
        let transposed = a.rows < a.columns;
        let (left, right) = if transposed { (vt, u) } else { (u, vt) };
        let tall = if transposed { layout.matrix(a.columns, a.rows) } else { a };
        let mut side = |(job, wanted): (Vectors, Dense), rows| {
            let (letter, columns, destination) = match job {
                Vectors::All => (b'A', rows, transposed.then_some(wanted)),
                Vectors::Thin => (b'S', tall.columns, transposed.then_some(wanted)),
                Vectors::Overwrite => (b'S', tall.columns, Some(a)),
                Vectors::None => (b'N', 0, None),
            };
            let in_place = columns > 0 && destination.is_none();
            let computed = if in_place { wanted } else { layout.matrix(rows, columns) };
            Side { job: letter, computed, destination }
        };
        Self { u: side(left, tall.rows), vt: side(right, tall.columns), a: tall, transposed }
    }
}
