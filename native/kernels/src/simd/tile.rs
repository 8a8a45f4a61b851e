//! The register tile of `gemm`: up to four vectors high and six columns wide.

use crate::lanes::{Lanes, prefetch};
use crate::real::Real;

pub(crate) const COLUMNS: usize = 6;
pub(crate) const LARGEST_BYTES: usize = 4 * 64 * COLUMNS;

/// From this depth on, a tile runs long enough for its part of `c` to arrive meanwhile.
const PREFETCH_FROM_DEPTH: usize = 24;

/// `c = alpha * a * b + beta * c`. The columns of `a` and `c` are contiguous; `b` is only ever
/// broadcast, so it may lie any way and needs no packing.
pub(crate) struct Tile<T> {
    pub rows: usize,
    /// At least 1.
    pub depth: usize,
    pub alpha: T,
    pub beta: T,
    pub a: *const T,
    pub a_col_stride: isize,
    pub b: *const T,
    pub b_row_stride: isize,
    pub b_col_stride: isize,
    pub c: *mut T,
    pub c_col_stride: isize,
}

type Multiply<T> = unsafe fn(&Tile<T>);

/// One function for each shape of tile, so that an edge runs as fast as its size allows.
#[derive(Clone, Copy)]
pub(crate) struct Tiles<T> {
    /// By vectors and columns, each less one.
    whole: [[Multiply<T>; COLUMNS]; 4],
    /// The same, where the last vector is not full.
    ragged: [[Multiply<T>; COLUMNS]; 4],
    log2_lanes: u32,
    /// The most rows that a tile can have.
    pub rows: usize,
}

impl<T> Tiles<T> {
    pub(crate) const fn of<V: Lanes<Real = T>>() -> Self {
        let ragged = shapes::<V, true>();
        let whole = if V::FREE_MASKS { ragged } else { shapes::<V, false>() };
        Self { whole, ragged, log2_lanes: V::COUNT.ilog2(), rows: V::GEMM_VECTORS * V::COUNT }
    }

    /// The functions for tiles of this many rows, by columns less one.
    #[inline(always)]
    pub(crate) fn with_rows(&self, rows: usize) -> &[Multiply<T>; COLUMNS] {
        let shapes =
            if rows.trailing_zeros() >= self.log2_lanes { &self.whole } else { &self.ragged };
        &shapes[(rows - 1) >> self.log2_lanes]
    }
}

const fn shapes<V: Lanes, const RAGGED: bool>() -> [[Multiply<V::Real>; COLUMNS]; 4] {
    [
        widths::<V, 1, RAGGED>(),
        widths::<V, 2, RAGGED>(),
        widths::<V, 3, RAGGED>(),
        widths::<V, 4, RAGGED>(),
    ]
}

const fn widths<V: Lanes, const HIGH: usize, const RAGGED: bool>() -> [Multiply<V::Real>; COLUMNS] {
    [
        multiply::<V, HIGH, 1, RAGGED>,
        multiply::<V, HIGH, 2, RAGGED>,
        multiply::<V, HIGH, 3, RAGGED>,
        multiply::<V, HIGH, 4, RAGGED>,
        multiply::<V, HIGH, 5, RAGGED>,
        multiply::<V, HIGH, 6, RAGGED>,
    ]
}

unsafe fn multiply<V: Lanes, const HIGH: usize, const WIDE: usize, const RAGGED: bool>(
    tile: &Tile<V::Real>,
) {
    // The constant condition keeps unused shapes from being compiled.
    if const { HIGH <= V::GEMM_VECTORS } {
        V::enable(
            #[inline(always)]
            move || multiply_in_registers::<V, HIGH, WIDE, RAGGED>(tile),
        );
    } else {
        unreachable!("the tile is higher than the registers allow");
    }
}

#[inline(always)]
unsafe fn multiply_in_registers<
    V: Lanes,
    const HIGH: usize,
    const WIDE: usize,
    const RAGGED: bool,
>(
    tile: &Tile<V::Real>,
) {
    let mut masks = [None; HIGH];
    if RAGGED {
        masks[HIGH - 1] = Some(V::first(tile.rows - (HIGH - 1) * V::COUNT));
    }
    if tile.depth >= PREFETCH_FROM_DEPTH {
        for j in 0..WIDE {
            let column = tile.c.offset(j as isize * tile.c_col_stride);
            for line in 0..(HIGH * size_of::<V>()).div_ceil(64) {
                prefetch(column.wrapping_byte_add(64 * line));
            }
            prefetch(column.add(tile.rows - 1));
        }
    }

    let mut sums = [[V::zero(); HIGH]; WIDE];
    let (mut a, mut b) = (tile.a, tile.b);
    for _ in 0..tile.depth {
        let mut column = [V::zero(); HIGH];
        for v in 0..HIGH {
            column[v] = V::read(a.add(v * V::COUNT), masks[v]);
        }
        for j in 0..WIDE {
            let factor = V::splat(*b.offset(j as isize * tile.b_col_stride));
            for v in 0..HIGH {
                sums[j][v] = column[v].mul_add(factor, sums[j][v]);
            }
        }
        (a, b) = (a.wrapping_offset(tile.a_col_stride), b.wrapping_offset(tile.b_row_stride));
    }

    let (c, ldc, alpha, beta) =
        (tile.c, tile.c_col_stride, V::splat(tile.alpha), V::splat(tile.beta));
    for j in 0..WIDE {
        for v in 0..HIGH {
            sums[j][v] = sums[j][v].mul(alpha);
        }
    }
    // All loads come before all stores: a load would wait for a masked store that it overlaps.
    if tile.beta != V::Real::ZERO {
        for j in 0..WIDE {
            for v in 0..HIGH {
                let old = V::read(c.offset(j as isize * ldc).add(v * V::COUNT), masks[v]);
                sums[j][v] = old.mul_add(beta, sums[j][v]);
            }
        }
    }
    for j in 0..WIDE {
        for v in 0..HIGH {
            sums[j][v].write(c.offset(j as isize * ldc).add(v * V::COUNT), masks[v]);
        }
    }
}
