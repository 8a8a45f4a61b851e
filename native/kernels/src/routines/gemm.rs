//! The matrix product, at every size.
//!
//! A register tile loads vectors from `a` and broadcasts elements of `b`. So only `a` ever has to be
//! packed, and transposing the whole product swaps the two roles.
//!
//! | Product | `a` | `b` |
//! |---|---|---|
//! | Small, or with few columns | In place, unless it must be transposed | In place |
//! | Skinny or middling | One panel at a time, on the stack | In place |
//! | Large | Blocks for the L2 cache, leased | Leased where it pays |
//!
//! All three sum each element in an order that only the inner dimension decides. So a refused lease
//! changes no bit, and equal rows or columns give equal results wherever they lie.

use super::chunks;
use crate::real::Real;
use crate::simd::tile::{self, Tile};
use crate::stack::Stack;
use crate::table::Kernels;
use crate::view::{Half, Matrix};
use crate::workspace::{self};
use std::ops::Range;

/// Up to this size in every dimension, nothing is planned or blocked.
const DIRECT_UP_TO: usize = 64;
/// One tile's rows of `a`, at full depth.
const PANEL_BYTES: usize = 32 << 10;
const DEEPEST: usize = 256;
/// A panel of `a` with contiguous columns is packed only if this many columns will use it.
const PACK_FROM_COLUMNS: usize = 24;
/// The part of `b` that stays in the L2 cache while single panels of `a` pass, and the block of `a`
/// that stays there while a large `b` passes.
const L2_BLOCK_BYTES: usize = 256 << 10;
/// Scratch is leased when both dimensions of `c` reach this.
const LEASE_FROM: usize = 120;
const LEASED_COLUMNS: usize = 2040;
/// Estimates in cycles per element. A cycle is also what a tile takes to multiply 64 bytes.
const TRANSPOSE_A_CYCLES: f32 = 0.45;
const TRANSPOSE_C_CYCLES: f32 = 2.0;

/// `c = alpha * a * b + beta * c`, for all of `c` or only one half.
#[derive(Clone, Copy)]
struct Product<'a, T> {
    alpha: T,
    a: Matrix<'a, T>,
    b: Matrix<'a, T>,
    beta: T,
    c: Matrix<'a, T>,
    half: Option<Half>,
    in_order: bool,
}

impl<T: Real> Product<'_, T> {
    fn transposed(self) -> Self {
        let (a, b, c) = (self.b.transposed(), self.a.transposed(), self.c.transposed());
        Self { a, b, c, half: self.half.map(Half::flipped), ..self }
    }

    /// The estimated cycles, counting the lanes that a ragged edge leaves idle.
    fn cost(&self, lanes: usize) -> f32 {
        let (m, n, k) = (self.c.rows as f32, self.c.cols as f32, self.a.cols as f32);
        let padded_rows = ((self.c.rows + lanes - 1) & !(lanes - 1)) as f32;
        let pack = if self.a.row_stride == 1 { 0.0 } else { TRANSPOSE_A_CYCLES * m * k };
        let passes = 1.0 + k / DEEPEST as f32;
        let scatter =
            if self.c.row_stride == 1 { 0.0 } else { TRANSPOSE_C_CYCLES * m * n * passes };
        padded_rows * n * k * (size_of::<T>() as f32 / 64.0) + pack + scatter
    }

    /// The rows that these columns have in the part of `c` that is wanted.
    #[inline(always)]
    fn wanted_rows(&self, cols: &Range<usize>) -> Range<usize> {
        match self.half {
            None => 0..self.c.rows,
            Some(Half::Upper) => 0..cols.end,
            Some(Half::Lower) => cols.start..self.c.rows,
        }
    }
}

/// How much is taken at a time, and where it is packed, if anywhere.
struct Blocks<T> {
    rows: usize,
    cols: usize,
    depth: usize,
    packed_a: Option<*mut T>,
    packed_b: Option<*mut T>,
}

impl<T: Real> Kernels<T> {
    /// `c = alpha * a * b + beta * c`
    #[inline(always)]
    pub fn gemm(&self, alpha: T, a: Matrix<T>, b: Matrix<T>, beta: T, c: Matrix<T>) {
        assert!(a.rows == c.rows && b.cols == c.cols && a.cols == b.rows);
        if a.cols == 0 || self.is_direct(a, c) {
            self.matmul(alpha, a, b, beta, c);
        } else if c.cols == 1 {
            self.gemv(alpha, a, b.column(0), beta, c.column(0));
        } else if c.rows == 1 {
            self.gemv(alpha, b.transposed(), a.row(0), beta, c.row(0));
        } else {
            self.plan(Product { alpha, a, b, beta, c, half: None, in_order: false });
        }
    }

    /// As `gemm`, but a single row or column is summed as any other. An element's bits then do not
    /// depend on the shape of `c`, so a caller may cut a product up as it likes.
    #[inline(always)]
    pub fn matmul(&self, alpha: T, a: Matrix<T>, b: Matrix<T>, beta: T, c: Matrix<T>) {
        assert!(a.rows == c.rows && b.cols == c.cols && a.cols == b.rows);
        if !self.is_direct(a, c) || alpha == T::ZERO {
            self.plan(Product { alpha, a, b, beta, c, half: None, in_order: false });
        } else if a.row_stride == 1 {
            self.multiply_tiles(alpha, a, b, beta, c, false);
        } else {
            self.transpose_and_multiply(alpha, a, b, beta, c);
        }
    }

    #[inline(always)]
    fn is_direct(&self, a: Matrix<T>, c: Matrix<T>) -> bool {
        let small = [c.rows, c.cols, a.cols].iter().all(|size| (1..=DIRECT_UP_TO).contains(size));
        // So few rows leave lanes idle that the transposed product might fill.
        let flat = 2 * c.rows <= self.loops.lanes && c.cols >= 2 * self.loops.lanes;
        small && !flat && c.row_stride == 1
    }

    /// `c -= a * b`, one term at a time and in order. However a product is cut up, each element
    /// then sees the same operations.
    pub fn subtract_in_order(&self, a: Matrix<T>, b: Matrix<T>, c: Matrix<T>) {
        assert!(a.rows == c.rows && b.cols == c.cols && a.cols == b.rows);
        let (alpha, beta) = (-T::ONE, T::ONE);
        let small = [c.rows, c.cols, a.cols].iter().all(|size| (1..=DIRECT_UP_TO).contains(size));
        if small && a.row_stride == 1 && c.row_stride == 1 {
            self.multiply_tiles(alpha, a, b, beta, c, true);
        } else {
            self.plan(Product { alpha, a, b, beta, c, half: None, in_order: true });
        }
    }

    #[inline(never)]
    fn transpose_and_multiply(&self, alpha: T, a: Matrix<T>, b: Matrix<T>, beta: T, c: Matrix<T>) {
        let mut stack = Stack::<{ DIRECT_UP_TO * DIRECT_UP_TO * size_of::<f64>() }>::new();
        // SAFETY: the buffer holds any small matrix, outlives the view, and is filled first.
        let copy =
            unsafe { Matrix::new(stack.as_mut_ptr(), a.rows, a.cols, a.rows.next_multiple_of(8)) };
        self.copy_matrix(a, copy);
        self.multiply_tiles(alpha, copy, b, beta, c, false);
    }

    #[inline(always)]
    fn multiply_tiles(
        &self,
        alpha: T,
        a: Matrix<T>,
        b: Matrix<T>,
        beta: T,
        c: Matrix<T>,
        in_order: bool,
    ) {
        for rows in chunks(0..c.rows, self.loops.tiles.rows) {
            for cols in tile_columns(0..c.cols) {
                let (a, b) = (a.row_range(rows.clone()), b.column_range(cols.clone()));
                self.multiply_tile(alpha, a, b, beta, c.block(rows.clone(), cols), in_order);
            }
        }
    }

    /// As `gemm`, but refers to only one half of the square `c`.
    pub fn gemmt(&self, half: Half, alpha: T, a: Matrix<T>, b: Matrix<T>, beta: T, c: Matrix<T>) {
        assert!(a.rows == c.rows && b.cols == c.cols && a.cols == b.rows && c.rows == c.cols);
        self.plan(Product { alpha, a, b, beta, c, half: Some(half), in_order: false });
    }

    #[inline(never)]
    fn plan(&self, product: Product<T>) {
        let Product { alpha, a, beta, c, .. } = product;
        if c.is_empty() {
            return;
        }
        if alpha == T::ZERO || a.cols == 0 {
            return (0..c.cols).for_each(|j| {
                self.apply_beta(beta, c.column(j).part(product.wanted_rows(&(j..j + 1))))
            });
        }
        let (lanes, other) = (self.loops.lanes, product.transposed());
        let product = if other.cost(lanes) < product.cost(lanes) { &other } else { &product };

        // Equal slices of the inner dimension, so that none is too thin to repay its pass over `c`.
        let deepest = DEEPEST.min((PANEL_BYTES / size_of::<T>()) >> self.loops.tiles.rows.ilog2());
        let depth =
            if a.cols <= deepest { a.cols } else { a.cols.div_ceil(a.cols.div_ceil(deepest)) };
        if c.rows.min(c.cols) < LEASE_FROM
            || !self.multiply_in_leased_blocks(product, depth, deepest)
        {
            self.multiply_by_panels(product, depth, deepest);
        }
    }

    fn multiply_in_leased_blocks(
        &self,
        product: &Product<T>,
        depth: usize,
        deepest: usize,
    ) -> bool {
        let (rows, cols) =
            (L2_BLOCK_BYTES / size_of::<T>() / deepest, LEASED_COLUMNS.min(product.c.cols));
        let packs_b = product.b.row_stride != 1 || product.c.rows > 2 * rows;
        let Some(mut lease) =
            workspace::lease::<T>(depth * (rows + if packs_b { cols } else { 0 }))
        else {
            return false;
        };
        let packed_a = lease.as_mut_ptr::<T>();
        let packed_b = packs_b.then(|| packed_a.wrapping_add(rows * depth));
        // SAFETY: the lease holds a block of each.
        unsafe {
            self.multiply_blocks(
                product,
                &Blocks { rows, cols, depth, packed_a: Some(packed_a), packed_b },
            )
        };
        true
    }

    #[inline(never)]
    fn multiply_by_panels(&self, product: &Product<T>, depth: usize, deepest: usize) {
        let a = product.a;
        // A panel that is spread wider than the L1 cache can evict its own columns.
        let spread = depth * a.col_stride.unsigned_abs() * size_of::<T>() > PANEL_BYTES;
        let packs = a.row_stride != 1 || (spread && product.c.cols >= PACK_FROM_COLUMNS);
        let mut panel = Stack::<PANEL_BYTES>::new();
        let (rows, cols) =
            (self.loops.tiles.rows, (L2_BLOCK_BYTES / size_of::<T>()) >> deepest.ilog2());
        let blocks = Blocks {
            rows,
            cols,
            depth,
            packed_a: packs.then(|| panel.as_mut_ptr()),
            packed_b: None,
        };
        // Where all of `b` stays in the cache, each row of a transposed `a` is read to its end before
        // the next panel's: memory then streams instead of skipping.
        let b_bytes = a.cols * product.c.cols * size_of::<T>();
        let streams = a.row_stride != 1 && product.half.is_none() && b_bytes <= L2_BLOCK_BYTES;
        for rows in chunks(0..a.rows, if streams { blocks.rows } else { a.rows }) {
            let part =
                Product { a: a.row_range(rows.clone()), c: product.c.row_range(rows), ..*product };
            // SAFETY: `deepest` was chosen so that a panel fits.
            unsafe { self.multiply_blocks(&part, &blocks) }
        }
    }

    /// # Safety
    /// Each buffer in `blocks` has room for a block, and `blocks.rows` is a multiple of a tile's.
    unsafe fn multiply_blocks(&self, product: &Product<T>, blocks: &Blocks<T>) {
        let high = self.loops.tiles.rows;
        for cols in chunks(0..product.c.cols, blocks.cols) {
            for inner in chunks(0..product.a.cols, blocks.depth) {
                let (depth, beta) =
                    (inner.len(), if inner.start == 0 { product.beta } else { T::ONE });
                let (a, mut b) =
                    (product.a.column_range(inner.clone()), product.b.block(inner, cols.clone()));
                if let Some(buffer) = blocks.packed_b {
                    // SAFETY: the caller vouches for the room.
                    let packed = unsafe { Matrix::new(buffer, depth, b.cols, depth) };
                    self.copy_matrix(b, packed);
                    b = packed;
                }
                for block in chunks(product.wanted_rows(&cols), blocks.rows) {
                    let panel = |rows: &Range<usize>| match blocks.packed_a {
                        // SAFETY: the caller vouches for the room.
                        Some(buffer) => unsafe {
                            Matrix::new(
                                buffer.add((rows.start - block.start) * depth),
                                rows.len(),
                                depth,
                                high,
                            )
                        },
                        None => a.row_range(rows.clone()),
                    };
                    if blocks.packed_a.is_some() {
                        chunks(block.clone(), high).for_each(|rows| {
                            self.copy_matrix(a.row_range(rows.clone()), panel(&rows))
                        });
                    }
                    for tile_cols in tile_columns(cols.clone()) {
                        let b = b
                            .column_range(tile_cols.start - cols.start..tile_cols.end - cols.start);
                        for rows in chunks(block.clone(), high) {
                            self.place_tile(
                                product,
                                panel(&rows),
                                b,
                                beta,
                                rows,
                                tile_cols.clone(),
                            );
                        }
                    }
                }
            }
        }
    }

    /// Multiplies into these rows and columns of `c`, as far as they are wanted.
    #[inline(always)]
    fn place_tile(
        &self,
        product: &Product<T>,
        a: Matrix<T>,
        b: Matrix<T>,
        beta: T,
        rows: Range<usize>,
        cols: Range<usize>,
    ) {
        let (all, any) = match product.half {
            None => (true, true),
            Some(Half::Upper) => (rows.end <= cols.start + 1, rows.start < cols.end),
            Some(Half::Lower) => (cols.end <= rows.start + 1, cols.start < rows.end),
        };
        if all && product.c.row_stride == 1 {
            self.multiply_tile(
                product.alpha,
                a,
                b,
                beta,
                product.c.block(rows, cols),
                product.in_order,
            );
        } else if any {
            self.place_tile_through_copy(product, a, b, beta, rows, cols, all);
        }
    }

    /// For a tile that the diagonal crosses, or whose columns in `c` are not contiguous.
    #[inline(never)]
    fn place_tile_through_copy(
        &self,
        product: &Product<T>,
        a: Matrix<T>,
        b: Matrix<T>,
        beta: T,
        rows: Range<usize>,
        cols: Range<usize>,
        all: bool,
    ) {
        let c = product.c.block(rows.clone(), cols.clone());
        let mut stack = Stack::<{ tile::LARGEST_BYTES }>::new();
        // SAFETY: the buffer holds any tile and outlives the view. With beta zero it is not read.
        let copy =
            unsafe { Matrix::new(stack.as_mut_ptr(), c.rows, c.cols, self.loops.tiles.rows) };
        if all {
            if beta != T::ZERO {
                self.copy_matrix(c, copy);
            }
            self.multiply_tile(product.alpha, a, b, beta, copy, product.in_order);
            return self.copy_matrix(copy, c);
        }
        self.multiply_tile(product.alpha, a, b, T::ZERO, copy, false);
        for (j, column) in cols.enumerate() {
            let wanted = product.wanted_rows(&(column..column + 1));
            let [start, end] =
                [wanted.start, wanted.end].map(|i| i.clamp(rows.start, rows.end) - rows.start);
            let (from, to) = (copy.column(j).part(start..end), c.column(j).part(start..end));
            for i in 0..from.len {
                to.set(
                    i,
                    if beta == T::ZERO { from.get(i) } else { from.get(i) + beta * to.get(i) },
                );
            }
        }
    }

    #[inline(always)]
    fn multiply_tile(
        &self,
        alpha: T,
        a: Matrix<T>,
        b: Matrix<T>,
        beta: T,
        c: Matrix<T>,
        in_order: bool,
    ) {
        debug_assert!(a.rows == c.rows && b.cols == c.cols && a.cols == b.rows && a.cols > 0);
        debug_assert!(a.row_stride == 1 && c.row_stride == 1);
        let tile = Tile {
            rows: c.rows,
            depth: a.cols,
            alpha,
            beta,
            a: a.ptr,
            a_col_stride: a.col_stride,
            b: b.ptr,
            b_row_stride: b.row_stride,
            b_col_stride: b.col_stride,
            c: c.ptr,
            c_col_stride: c.col_stride,
        };
        let tiles = if in_order { &self.loops.tiles_in_order } else { &self.loops.tiles };
        // SAFETY: the callers in this file cut matching views, and pack or copy what is strided.
        unsafe { tiles.with_rows(c.rows)[c.cols - 1](&tile) }
    }
}

/// Cuts columns into tiles. A very narrow tile has too few sums to hide their latency, so the last
/// two share what is left.
#[inline(always)]
fn tile_columns(cols: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let mut start = cols.start;
    std::iter::from_fn(move || {
        let left = cols.end - start;
        let width = if left <= tile::COLUMNS { left } else { tile::COLUMNS.min(left.div_ceil(2)) };
        start += width;
        (width > 0).then_some(start - width..start)
    })
}
