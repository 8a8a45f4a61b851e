//! The register tile of `gemm`: up to four vectors high and six columns wide.

use crate::lanes::{Lanes, prefetch, prefetch_far};
use crate::real::Real;

pub(crate) const COLUMNS: usize = 6;
pub(crate) const LARGEST_BYTES: usize = 4 * 64 * COLUMNS;

/// From this depth on, a tile runs long enough for its part of `c` to arrive meanwhile.
const PREFETCH_FROM_DEPTH: usize = 24;

/// The steps between two of a deep tile's prefetches.
const TURN: usize = 4;
/// A deep tile has this many steps or more: enough to fetch each column of `c` twice, a turn each.
pub(crate) const DEEP: usize = 2 * COLUMNS * TURN;

/// `c = alpha * a * b + beta * c`. The columns of `a` and `c` are contiguous; `b` is only ever
/// broadcast, so it may lie any way and needs no packing.
pub(crate) struct RegisterTile<T> {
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

/// What a deep tile fetches for those after it. Any address will do.
#[derive(Clone, Copy)]
pub(crate) struct Later<T> {
    /// The first of two columns of `b`.
    pub b: *const T,
    /// The next tile of `c`.
    pub c: *const T,
}

type Multiply<T> = unsafe fn(&RegisterTile<T>);

/// One function for each shape of tile, so that an edge runs as fast as its size allows.
#[derive(Clone, Copy)]
pub(crate) struct Microkernels<T> {
    /// By vectors, where 0 is part of one, and by columns less one.
    shapes: [[Multiply<T>; COLUMNS]; 5],
    /// For a whole, [`DEEP`] tile whose `a` is packed and whose `b` has contiguous columns.
    pub deep: unsafe fn(&RegisterTile<T>, Later<T>),
    log2_lanes: u32,
    /// The most rows that a tile can have.
    pub rows: usize,
}

impl<T> Microkernels<T> {
    /// With `IN_ORDER` the sums start from `-c`, not zero. Then `alpha` is -1 and `beta` is unused.
    pub(crate) const fn of<V: Lanes<Real = T>, const IN_ORDER: bool>() -> Self {
        let shapes = [
            widths::<V, 1, true, IN_ORDER>(),
            widths::<V, 1, false, IN_ORDER>(),
            widths::<V, 2, false, IN_ORDER>(),
            widths::<V, 3, false, IN_ORDER>(),
            widths::<V, 4, false, IN_ORDER>(),
        ];
        let deep = [
            multiply_deep::<V, 1, IN_ORDER>,
            multiply_deep::<V, 2, IN_ORDER>,
            multiply_deep::<V, 3, IN_ORDER>,
            multiply_deep::<V, 4, IN_ORDER>,
        ];
        Self {
            shapes,
            deep: deep[V::GEMM_VECTORS - 1],
            log2_lanes: V::COUNT.ilog2(),
            rows: V::GEMM_VECTORS * V::COUNT,
        }
    }

    /// The functions for tiles of this many rows, by columns less one.
    #[inline(always)]
    pub(crate) fn with_rows(&self, rows: usize) -> &[Multiply<T>; COLUMNS] {
        &self.shapes
            [if rows >> self.log2_lanes == 0 { 0 } else { ((rows - 1) >> self.log2_lanes) + 1 }]
    }
}

const fn widths<V: Lanes, const HIGH: usize, const MASKED: bool, const IN_ORDER: bool>()
-> [Multiply<V::Real>; COLUMNS] {
    [
        multiply::<V, HIGH, 1, MASKED, IN_ORDER>,
        multiply::<V, HIGH, 2, MASKED, IN_ORDER>,
        multiply::<V, HIGH, 3, MASKED, IN_ORDER>,
        multiply::<V, HIGH, 4, MASKED, IN_ORDER>,
        multiply::<V, HIGH, 5, MASKED, IN_ORDER>,
        multiply::<V, HIGH, 6, MASKED, IN_ORDER>,
    ]
}

/// # Safety
/// The CPU has `V`'s instruction set. The tile's pointers cover its shape, which is `WIDE` columns
/// of `HIGH` vectors, or less than a vector if `MASKED`.
unsafe fn multiply<
    V: Lanes,
    const HIGH: usize,
    const WIDE: usize,
    const MASKED: bool,
    const IN_ORDER: bool,
>(
    tile: &RegisterTile<V::Real>,
) {
    // The constant condition keeps unused shapes from being compiled.
    if const { HIGH <= V::GEMM_VECTORS } {
        V::enable(
            #[inline(always)]
            move || multiply_in_registers::<V, HIGH, WIDE, MASKED, IN_ORDER>(tile, None),
        );
    } else {
        unreachable!("the tile is higher than the registers allow");
    }
}

/// # Safety
/// As for [`multiply`], of such a tile as [`Microkernels::deep`] describes.
unsafe fn multiply_deep<V: Lanes, const HIGH: usize, const IN_ORDER: bool>(
    tile: &RegisterTile<V::Real>,
    later: Later<V::Real>,
) {
    if const { HIGH == V::GEMM_VECTORS } {
        enabled!(V, {
            // Rebuilt, so that the compiler knows these.
            let rows = HIGH * V::COUNT;
            let tile = RegisterTile { rows, a_col_stride: rows as isize, b_row_stride: 1, ..*tile };
            multiply_in_registers::<V, HIGH, COLUMNS, false, IN_ORDER>(&tile, Some(later));
        });
    }
}

/// # Safety
/// As for [`multiply`]. `later` is for a deep tile.
#[inline(always)]
unsafe fn multiply_in_registers<
    V: Lanes,
    const HIGH: usize,
    const WIDE: usize,
    const MASKED: bool,
    const IN_ORDER: bool,
>(
    tile: &RegisterTile<V::Real>,
    later: Option<Later<V::Real>>,
) {
    // The last vector ends at the last row, even if it then repeats rows of the one before. Only a
    // tile that is lower than one vector needs a mask.
    let mask = if MASKED { Some(V::first(tile.rows)) } else { None };
    let mut starts = [0; HIGH];
    for v in 1..HIGH {
        starts[v] = if v + 1 < HIGH { v * V::COUNT } else { tile.rows - V::COUNT };
    }
    let fetch_column = |c: *const V::Real, j: usize| {
        let column = c.wrapping_offset(j as isize * tile.c_col_stride);
        for line in 0..(HIGH * size_of::<V>()).div_ceil(64) {
            prefetch(column.wrapping_byte_add(64 * line));
        }
        prefetch(column.wrapping_add(tile.rows - 1));
    };
    if tile.depth >= PREFETCH_FROM_DEPTH && later.is_none() {
        // Sums that start from `c` need it at once, so each tile fetches for the one below.
        let below = if IN_ORDER { tile.rows } else { 0 };
        (0..WIDE).for_each(|j| fetch_column(tile.c.wrapping_add(below), j));
    }

    let mut sums = [[V::zero(); HIGH]; WIDE];
    if IN_ORDER {
        for j in 0..WIDE {
            for v in 0..HIGH {
                let old =
                    V::read(tile.c.offset(j as isize * tile.c_col_stride).add(starts[v]), mask);
                sums[j][v] = old.mul(V::splat(tile.alpha));
            }
        }
    }
    let (mut a, mut b, mut steps) = (tile.a, tile.b, tile.depth);
    macro_rules! step {
        () => {
            let mut column = [V::zero(); HIGH];
            for v in 0..HIGH {
                column[v] = V::read(a.add(starts[v]), mask);
            }
            for j in 0..WIDE {
                let factor = V::splat(*b.offset(j as isize * tile.b_col_stride));
                for v in 0..HIGH {
                    sums[j][v] = column[v].mul_add(factor, sums[j][v]);
                }
            }
            (a, b) = (a.wrapping_offset(tile.a_col_stride), b.wrapping_offset(tile.b_row_stride));
        };
    }
    if let Some(later) = later {
        // A burst of prefetches would stall the multiplications, so they are spread over the turns.
        // A tile of `c` is fetched again just before its use, since `a` pushes it out of the first cache.
        // The three loops stand apart, since branches in one would cost a twentieth of its time.
        let mut ahead = later.b;
        macro_rules! turn {
            () => {
                prefetch_far(ahead);
                prefetch_far(ahead.wrapping_offset(tile.b_col_stride));
                ahead = ahead.wrapping_add(TURN);
                for _ in 0..TURN {
                    step!();
                }
            };
        }
        for j in 0..WIDE {
            fetch_column(later.c, j);
            turn!();
        }
        for _ in 2 * WIDE..steps / TURN {
            turn!();
        }
        for j in 0..WIDE {
            fetch_column(if IN_ORDER { later.c } else { tile.c }, j);
            turn!();
        }
        steps %= TURN;
    }
    for _ in 0..steps {
        step!();
    }

    let (c, ldc, alpha, beta) =
        (tile.c, tile.c_col_stride, V::splat(tile.alpha), V::splat(tile.beta));
    for j in 0..WIDE {
        for v in 0..HIGH {
            // Adding zero keeps a difference that has cancelled from being negative zero.
            sums[j][v] =
                if IN_ORDER { sums[j][v].mul_add(alpha, V::zero()) } else { sums[j][v].mul(alpha) };
        }
    }
    // All loads come before all stores, since the vectors may overlap.
    if tile.beta != V::Real::ZERO && !IN_ORDER {
        for j in 0..WIDE {
            for v in 0..HIGH {
                let old = V::read(c.offset(j as isize * ldc).add(starts[v]), mask);
                sums[j][v] = old.mul_add(beta, sums[j][v]);
            }
        }
    }
    for j in 0..WIDE {
        for v in 0..HIGH {
            sums[j][v].write(c.offset(j as isize * ldc).add(starts[v]), mask);
        }
    }
}
