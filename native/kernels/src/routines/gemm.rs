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
use crate::simd::tile::{self, Later, Microkernels, RegisterTile};
use crate::stack::Stack;
use crate::table::Kernels;
use crate::view::{Matrix, Uplo, View};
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
/// A thinner product gains nothing by it, and may be short enough for a critical downcall.
const LEASE_FROM_DEPTH: usize = 5;
const LEASED_COLUMNS: usize = 2040;
/// Packing reads this many columns side by side, so that the hardware sees each as a stream.
const PACKED_COLUMNS: usize = 8;
/// Estimates in cycles per element. A cycle is also what a tile takes to multiply 64 bytes.
const TRANSPOSE_A_CYCLES: f32 = 0.45;
const TRANSPOSE_C_CYCLES: f32 = 2.0;

/// How a product changes `c`: to `alpha * a * b + beta * c`.
#[derive(Clone, Copy)]
pub struct Update<T> {
    pub alpha: T,
    pub beta: T,
    /// The half of `c` that is referred to, if not all of it is.
    pub uplo: Option<Uplo>,
    /// The column in which the first row meets the diagonal.
    pub diagonal: isize,
    /// See [`Kernels::subtract_in_order`].
    pub in_order: bool,
}

impl<T: Real> Update<T> {
    #[inline(always)]
    pub fn new(alpha: T, beta: T) -> Self {
        Self { alpha, beta, uplo: None, diagonal: 0, in_order: false }
    }

    #[inline(always)]
    pub fn subtraction_in_order() -> Self {
        Self { in_order: true, ..Self::new(-T::ONE, T::ONE) }
    }

    #[inline(always)]
    pub fn transposed(self) -> Self {
        Self { uplo: self.uplo.map(Uplo::flipped), diagonal: -self.diagonal, ..self }
    }

    /// For the block of `c` that starts at this element.
    #[inline(always)]
    pub fn at(self, row: usize, col: usize) -> Self {
        Self { diagonal: self.diagonal + row as isize - col as isize, ..self }
    }

    /// For the slice of the inner dimension that starts there: only the first scales `c`.
    #[inline(always)]
    pub fn for_slice(self, start: usize) -> Self {
        Self { beta: if start == 0 { self.beta } else { T::ONE }, ..self }
    }

    /// Those of `rows` rows in which any of these columns is referred to.
    #[inline(always)]
    pub fn wanted_rows(&self, rows: usize, cols: &Range<usize>) -> Range<usize> {
        let row = |col: usize| ((col as isize - self.diagonal).max(0) as usize).min(rows);
        match self.uplo {
            None => 0..rows,
            Some(Uplo::Upper) => 0..row(cols.end),
            Some(Uplo::Lower) => row(cols.start)..rows,
        }
    }
}

/// Room for a copy of `a` as the register tiles read it: panels of one tile's rows, in turn.
#[derive(Clone, Copy)]
pub struct Packed<'a, T> {
    /// The first panel, whatever rows it has.
    first: Matrix<'a, T>,
    panel_stride: usize,
    rows: usize,
}

impl<'a, T: Real> Packed<'a, T> {
    /// # Safety
    /// As for [`Vector::new`](crate::Vector::new), for `depth` times `rows` elements at `ptr`, with
    /// `rows` rounded up to the [`tile_rows`](Kernels::tile_rows) of `kernels`.
    #[inline(always)]
    pub unsafe fn new(kernels: &Kernels<T>, ptr: *mut T, rows: usize, depth: usize) -> Self {
        let high = kernels.tile_rows();
        // SAFETY: by the caller's promise.
        let first = unsafe { Matrix::new(ptr, high, depth, high) };
        Self { first, panel_stride: high * depth, rows }
    }

    /// These rows, of which the first begins a panel, and these columns.
    #[inline(always)]
    pub fn block(self, rows: Range<usize>, cols: Range<usize>) -> Self {
        let high = self.first.rows;
        assert!(rows.start & (high - 1) == 0 && rows.start <= rows.end && rows.end <= self.rows);
        let mut first = self.first.column_range(cols);
        first.ptr = first.ptr.wrapping_add((rows.start >> high.ilog2()) * self.panel_stride);
        Self { first, rows: rows.len(), ..self }
    }

    #[inline(always)]
    fn panel(self, rows: Range<usize>) -> Matrix<'a, T> {
        self.block(rows.clone(), 0..self.first.cols).first.row_range(0..rows.len())
    }
}

#[derive(Clone, Copy)]
struct Product<'a, T> {
    update: Update<T>,
    a: Matrix<'a, T>,
    b: Matrix<'a, T>,
    c: Matrix<'a, T>,
}

impl<T: Real> Product<'_, T> {
    fn transposed(self) -> Self {
        let (a, b, c) = (self.b.transposed(), self.a.transposed(), self.c.transposed());
        Self { update: self.update.transposed(), a, b, c }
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
            self.multiply(Update::new(alpha, beta), a, b, c);
        }
    }

    /// As `gemm`, but a single row or column is summed as any other. An element's bits then do not
    /// depend on the shape of `c`, so a caller may cut a product up as it likes.
    #[inline(always)]
    pub fn matmul(&self, alpha: T, a: Matrix<T>, b: Matrix<T>, beta: T, c: Matrix<T>) {
        assert!(a.rows == c.rows && b.cols == c.cols && a.cols == b.rows);
        if !self.is_direct(a, c) || alpha == T::ZERO {
            self.multiply(Update::new(alpha, beta), a, b, c);
        } else if a.row_stride == 1 {
            self.multiply_tiles(alpha, a, b, beta, c, false);
        } else {
            self.transpose_and_multiply(alpha, a, b, beta, c);
        }
    }

    /// For operands that are in the first cache, and of which `a` and `c` should have contiguous
    /// columns. Nothing is then planned or packed.
    #[inline]
    pub fn small_product(&self, alpha: T, a: Matrix<T>, b: Matrix<T>, beta: T, c: Matrix<T>) {
        assert!(a.rows == c.rows && b.cols == c.cols && a.cols == b.rows);
        if a.cols > 0 && a.row_stride == 1 && c.row_stride == 1 {
            self.multiply_tiles(alpha, a, b, beta, c, false);
        } else {
            self.multiply(Update::new(alpha, beta), a, b, c);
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
            self.multiply(Update::subtraction_in_order(), a, b, c);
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
    pub fn gemmt(&self, uplo: Uplo, alpha: T, a: Matrix<T>, b: Matrix<T>, beta: T, c: Matrix<T>) {
        assert!(c.rows == c.cols);
        self.multiply(Update { uplo: Some(uplo), ..Update::new(alpha, beta) }, a, b, c);
    }

    /// Any product. An element's bits do not depend on the shape of `c`.
    #[inline(never)]
    pub fn multiply(&self, update: Update<T>, a: Matrix<T>, b: Matrix<T>, c: Matrix<T>) {
        assert!(a.rows == c.rows && b.cols == c.cols && a.cols == b.rows);
        let product = Product { update, a, b, c };
        if c.is_empty() {
            return;
        }
        if update.alpha == T::ZERO || a.cols == 0 {
            return (0..c.cols).for_each(|j| {
                self.apply_beta(
                    update.beta,
                    c.column(j).part(update.wanted_rows(c.rows, &(j..j + 1))),
                )
            });
        }
        let (lanes, other) = (self.loops.lanes, product.transposed());
        let product = if other.cost(lanes) < product.cost(lanes) { &other } else { &product };

        // Equal slices of the inner dimension, so that none is too thin to repay its pass over `c`.
        let deepest = DEEPEST.min((PANEL_BYTES / size_of::<T>()) >> self.loops.tiles.rows.ilog2());
        let depth =
            if a.cols <= deepest { a.cols } else { a.cols.div_ceil(a.cols.div_ceil(deepest)) };
        if c.rows.min(c.cols) < LEASE_FROM
            || a.cols < LEASE_FROM_DEPTH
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
        let streams =
            a.row_stride != 1 && product.update.uplo.is_none() && b_bytes <= L2_BLOCK_BYTES;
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
        for cols in chunks(0..product.c.cols, blocks.cols) {
            for inner in chunks(0..product.a.cols, blocks.depth) {
                let (depth, update) = (inner.len(), product.update.for_slice(inner.start));
                let (a, mut b) =
                    (product.a.column_range(inner.clone()), product.b.block(inner, cols.clone()));
                if let Some(buffer) = blocks.packed_b {
                    // SAFETY: the caller vouches for the room.
                    let packed = unsafe { Matrix::new(buffer, depth, b.cols, depth) };
                    self.copy_matrix(b, packed);
                    b = packed;
                }
                for rows in chunks(update.wanted_rows(product.c.rows, &cols), blocks.rows) {
                    let (a, update) =
                        (a.row_range(rows.clone()), update.at(rows.start, cols.start));
                    let c = product.c.block(rows, cols.clone());
                    if let Some(buffer) = blocks.packed_a {
                        // SAFETY: the caller vouches for the room.
                        let packed = unsafe { Packed::new(self, buffer, a.rows, depth) };
                        self.pack(a, packed);
                        self.multiply_block(update, |rows| packed.panel(rows), b, c);
                    } else {
                        self.multiply_block(update, |rows| a.row_range(rows), b, c);
                    }
                }
            }
        }
    }

    /// The rows of a register tile: a power of two.
    #[inline(always)]
    pub fn tile_rows(&self) -> usize {
        self.loops.tiles.rows
    }

    #[inline]
    pub fn pack(&self, a: Matrix<T>, packed: Packed<T>) {
        assert!(a.rows == packed.rows && a.cols == packed.first.cols);
        let is_streamed = a.row_stride == 1 && a.rows > self.tile_rows();
        for cols in chunks(0..a.cols, if is_streamed { PACKED_COLUMNS } else { a.cols }) {
            for rows in chunks(0..a.rows, self.tile_rows()) {
                let panel = packed.panel(rows.clone()).column_range(cols.clone());
                self.copy_matrix(a.block(rows, cols.clone()), panel);
            }
        }
    }

    /// A product in one slice, whose `a` should fit the L2 cache. `alpha` is applied even if zero.
    pub fn multiply_packed(&self, update: Update<T>, a: Packed<T>, b: Matrix<T>, c: Matrix<T>) {
        assert!(a.rows == c.rows && b.cols == c.cols && a.first.cols == b.rows && b.rows > 0);
        self.multiply_block(update, |rows| a.panel(rows), b, c);
    }

    /// `panel` gives one tile's rows of `a`, with contiguous columns.
    #[inline(always)]
    fn multiply_block<'a>(
        &self,
        update: Update<T>,
        panel: impl Fn(Range<usize>) -> Matrix<'a, T>,
        b: Matrix<T>,
        c: Matrix<T>,
    ) {
        let high = self.tile_rows();
        for cols in tile_columns(0..c.cols) {
            let wanted = update.wanted_rows(c.rows, &cols);
            for (index, rows) in chunks(0..c.rows, high).enumerate() {
                if rows.start < wanted.end && wanted.start < rows.end {
                    let (update, a) = (update.at(rows.start, cols.start), panel(rows.clone()));
                    // The first tiles down these columns share out the fetching of the next ones.
                    let later = Later {
                        b: b.at(0, cols.end + (2 * index).min(tile::COLUMNS - 2)),
                        c: if rows.end < wanted.end {
                            c.at(rows.end, cols.start)
                        } else {
                            c.at(wanted.start, cols.end)
                        },
                    };
                    self.place_tile(
                        update,
                        a,
                        b.column_range(cols.clone()),
                        c.block(rows, cols.clone()),
                        later,
                    );
                }
            }
        }
    }

    /// Multiplies into one tile of `c`, as far as it is wanted.
    #[inline(always)]
    fn place_tile(
        &self,
        update: Update<T>,
        a: Matrix<T>,
        b: Matrix<T>,
        c: Matrix<T>,
        later: Later<T>,
    ) {
        let is_whole = |j: usize| update.wanted_rows(c.rows, &(j..j + 1)).len() == c.rows;
        let all = is_whole(0) && is_whole(c.cols - 1);
        if !all || c.row_stride != 1 {
            return self.place_tile_through_copy(update, a, b, c, all);
        }
        let tiles = self.tiles(update.in_order);
        let is_packed = a.rows == tiles.rows && a.col_stride == tiles.rows as isize;
        if is_packed && b.row_stride == 1 && b.cols == tile::COLUMNS && b.rows >= tile::DEEP {
            // SAFETY: the views match, and it is such a tile.
            unsafe { (tiles.deep)(&tile_of(update.alpha, a, b, update.beta, c), later) }
        } else {
            self.multiply_tile(update.alpha, a, b, update.beta, c, update.in_order);
        }
    }

    /// For a tile that the diagonal crosses, or whose columns in `c` are not contiguous.
    #[inline(never)]
    fn place_tile_through_copy(
        &self,
        update: Update<T>,
        a: Matrix<T>,
        b: Matrix<T>,
        c: Matrix<T>,
        all: bool,
    ) {
        assert!(c.rows <= self.tile_rows() && c.cols <= tile::COLUMNS);
        let mut stack = Stack::<{ tile::LARGEST_BYTES }>::new();
        // SAFETY: the buffer holds any tile and outlives the view. With beta zero it is not read.
        let copy = unsafe { Matrix::new(stack.as_mut_ptr(), c.rows, c.cols, self.tile_rows()) };
        let copy_wanted = |from: Matrix<T>, to: Matrix<T>| {
            if all {
                return self.copy_matrix(from, to);
            }
            for j in 0..c.cols {
                let rows = update.wanted_rows(c.rows, &(j..j + 1));
                self.copy(from.column(j).part(rows.clone()), to.column(j).part(rows));
            }
        };
        if update.beta != T::ZERO {
            if !all {
                self.apply_beta_to_matrix(T::ZERO, copy);
            }
            copy_wanted(c, copy);
        }
        self.multiply_tile(update.alpha, a, b, update.beta, copy, update.in_order);
        copy_wanted(copy, c);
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
        let multiply = self.tiles(in_order).with_rows(c.rows)[c.cols - 1];
        // SAFETY: `tile_of` checks the views, and this is the microkernel for their shape.
        unsafe { multiply(&tile_of(alpha, a, b, beta, c)) }
    }

    #[inline(always)]
    fn tiles(&self, in_order: bool) -> &Microkernels<T> {
        if in_order { &self.loops.tiles_in_order } else { &self.loops.tiles }
    }
}

#[inline(always)]
fn tile_of<T>(alpha: T, a: Matrix<T>, b: Matrix<T>, beta: T, c: Matrix<T>) -> RegisterTile<T> {
    assert!(a.rows == c.rows && b.cols == c.cols && a.cols == b.rows && a.cols > 0);
    assert!(a.row_stride == 1 && c.row_stride == 1);
    RegisterTile {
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
