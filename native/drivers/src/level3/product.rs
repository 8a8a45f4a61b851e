//! The matrix product, for a team.
//!
//! | Product | Its tasks |
//! |---|---|
//! | With a small result and a long inner dimension | Sum slices of that dimension apart, and the sums are then added in order |
//! | Skinny | Each give a kernel one tile of the result, with its operands as they lie |
//! | Any other | First pack a slice of `a`, once for the whole team, and then each multiply one tile by it |
//!
//! The sizes alone choose among these, and each treats every element of the result alike. So equal
//! rows get equal bits wherever they lie, and `transpose(x) * x` is symmetric.

use crate::cuts::Cuts;
use crate::driver::Driver;
use crate::storage::tiles::open;
use crate::workspace::{Needs, Panels};
use crate::{Blocking, MatMut, MatRef, Real};
use ferroblas_kernels::{Matrix, Packed, Update, View};
use std::ops::Range;

/// The most sums that a product keeps apart, and how many of the largest size it has room for.
const MOST_SUMS: usize = 32;
const LARGE_SUMS: usize = 8;
/// A multiple of a register tile's columns.
const COLUMN_GRAIN: usize = 24;

/// The workspace of a product with a result of that shape.
pub(crate) fn needs(blocking: &Blocking, rows: usize, cols: usize) -> Needs {
    let (result, small) = (rows * cols, blocking.small_result);
    let spare = if result <= small { (MOST_SUMS * result).min(LARGE_SUMS * small) } else { 0 };
    Needs { spare, packs: rows.min(cols) >= blocking.shared_from, ..Needs::default() }
}

#[derive(Clone, Copy)]
pub(crate) struct Product<'a, T> {
    pub update: Update<T>,
    pub a: MatRef<'a, T>,
    pub b: MatRef<'a, T>,
    pub c: MatMut<'a, T>,
}

impl<T: Real> Product<'_, T> {
    fn transposed(self) -> Self {
        let (a, b, c) = (self.b.transposed(), self.a.transposed(), self.c.transposed());
        Self { update: self.update.transposed(), a, b, c }
    }

    fn tile(self, rows: Range<usize>, cols: Range<usize>) -> Self {
        let (a, b) = (self.a.row_range(rows.clone()), self.b.column_range(cols.clone()));
        Self { update: self.update.at(rows.start, cols.start), a, b, c: self.c.block(rows, cols) }
    }

    fn slice(self, inner: Range<usize>) -> Self {
        let (a, b) = (self.a.column_range(inner.clone()), self.b.row_range(inner.clone()));
        Self { update: self.update.for_slice(inner.start), a, b, c: self.c }
    }

    /// The rows of the result that are referred to.
    fn wanted_rows(self) -> Range<usize> {
        self.update.wanted_rows(self.c.rows(), &(0..self.c.cols()))
    }
}

impl<'a, T: Real> Driver<'a, T> {
    pub(crate) fn multiply(
        &self,
        update: Update<T>,
        a: MatRef<'a, T>,
        b: MatRef<'a, T>,
        c: MatMut<'a, T>,
    ) {
        assert!(a.rows() == c.rows() && b.cols() == c.cols() && a.cols() == b.rows());
        let (product, (m, n, k)) = (Product { update, a, b, c }, (c.rows(), c.cols(), a.cols()));
        let is_transposed = if m == 1 || n == 1 { n > 1 } else { c.input().is_transposed() };
        let product = if is_transposed { product.transposed() } else { product };
        let blocking = self.blocking;
        let is_skinny = m.min(n) < blocking.shared_from || 2 * m * n * k < 8 * blocking.task_flops;
        let sums = match m * n <= blocking.small_result && !update.in_order {
            true => (self.spare.len() / (m * n).max(1)).min(MOST_SUMS).min(k / blocking.depth),
            false => 0,
        };
        match self.library {
            _ if c.is_empty() => {}
            Some(library) if !is_skinny && !update.in_order => {
                self.multiply_in_library(library, product)
            }
            _ if sums > 1 && k > m.max(n) => self.multiply_in_sums(product, sums),
            _ if is_skinny || self.panels.len == 0 => self.multiply_in_place(product),
            _ => self.multiply_packed(product),
        }
    }

    fn multiply_in_sums(&self, product: Product<'a, T>, count: usize) {
        let (Product { update, c, .. }, k) = (product, product.a.cols());
        let (m, n) = (c.rows(), c.cols());
        let least = self.blocking.lines_per_task(k, 2 * m * n);
        let slices = Cuts::new(
            k,
            k.div_ceil(count).max(least.min(self.blocking.tile_elements / (m + n))),
            1,
        );
        if slices.count == 1 {
            return self.multiply_in_place(product);
        }
        let (sums, _) = self.take(m, n * slices.count);
        self.team.for_each(slices.count, &|index| {
            let update = Update { alpha: T::ONE, beta: T::ZERO, ..update };
            let c = sums.column_range(index * n..(index + 1) * n);
            self.multiply_in_place(Product { update, c, ..product.slice(slices.get(index)) });
        });
        let strips = Cuts::new(n, self.blocking.tile_elements / 32 / (m * slices.count), 1);
        self.for_each(strips, |cols| {
            open([sums.input()], [c.column_range(cols.clone())], |[sums], [c]| {
                for j in cols.clone() {
                    let rows = update.wanted_rows(m, &(j..j + 1));
                    let target = c.column(j - cols.start).part(rows.clone());
                    T::kernels().apply_beta(update.beta, target);
                    for sum in (0..slices.count).map(|index| sums.column(index * n + j)) {
                        T::kernels().axpy(update.alpha, sum.part(rows.clone()), target);
                    }
                }
            });
        });
    }

    fn multiply_in_place(&self, product: Product<T>) {
        let Blocking { grain, depth, tile_elements, .. } = *self.blocking;
        let (m, n, k) = (product.c.rows(), product.c.cols(), product.a.cols());
        let inner = Cuts::new(k.max(1), 4 * depth, 1);
        let short = Cuts::new(m.min(n), depth, grain);
        let lines = self.blocking.lines_per_task(m.max(n), 2 * short.longest() * k);
        // Where little is done to each element, `a` must come from memory in long runs.
        let streams = m > n && n < grain && !product.a.is_transposed();
        let lines = lines.min(tile_elements / inner.longest()).max(if streams {
            16 * grain
        } else {
            2 * grain
        });
        let long = Cuts::new(m.max(n), lines, grain);
        let (rows, cols) = if m > n { (long, short) } else { (short, long) };
        self.team.for_each(rows.count * cols.count, &|part| {
            let tile = product.tile(rows.get(part % rows.count), cols.get(part / rows.count));
            for inner in inner.iter().filter(|_| !tile.wanted_rows().is_empty()) {
                let Product { update, a, b, c } = tile.slice(inner.start..inner.end.min(k));
                open([a, b], [c], |[a, b], [c]| {
                    match n == 1 && k > 0 && !update.in_order && update.uplo.is_none() {
                        true => T::kernels().gemv(
                            update.alpha,
                            a,
                            b.column(0),
                            update.beta,
                            c.column(0),
                        ),
                        false => T::kernels().multiply(update, a, b, c),
                    }
                });
            }
        });
    }

    fn multiply_packed(&self, product: Product<T>) {
        let Blocking { depth, block_rows, shared_rows, shared_cols, .. } = *self.blocking;
        let (high, inner) = (T::kernels().tile_rows(), Cuts::new(product.a.cols(), depth, 1));
        // The register tiles read `b` an element at a time, so contiguous columns need no packing.
        let packs_b = product.b.is_transposed() || !product.b.is_pinnable();
        let lines = self.panels.len / inner.longest();
        // A thin slice leaves room in the cache for more rows.
        let [block_rows, shared_rows] =
            [block_rows, shared_rows].map(|rows| rows * depth / inner.longest().max(depth / 3));
        let most_rows = shared_rows.min(if packs_b { lines / 2 } else { lines }) / high * high;
        let most_cols = if packs_b { shared_cols.min(lines - most_rows) } else { 2 * shared_cols };
        for cols in Cuts::new(product.c.cols(), most_cols, COLUMN_GRAIN.min(most_cols)).iter() {
            let strip = product.tile(0..product.c.rows(), cols.clone());
            let strip = strip.tile(strip.wanted_rows(), 0..cols.len());
            for slice in inner.iter().map(|inner| strip.slice(inner)) {
                for rows in Cuts::new(strip.c.rows(), most_rows, high).iter() {
                    let step = Step {
                        product: slice.tile(rows.clone(), 0..cols.len()),
                        panels: self.panels,
                        b_at: packs_b.then_some(most_rows * inner.longest()),
                    };
                    self.pack(&step, packs_b && rows.start == 0);
                    self.multiply_tiles(&step, block_rows);
                }
            }
        }
    }

    fn pack(&self, step: &Step<T>, with_b: bool) {
        let (Product { a, b, .. }, high) = (step.product, T::kernels().tile_rows());
        let (m, k, elements) = (a.rows(), a.cols(), self.blocking.task_flops / 64 + 1);
        // Each task reads whole lines of what is stored, since memory is quickest in long runs.
        let (rows, inner) = match a.is_transposed() {
            true => (Cuts::new(m, elements / k, high), Cuts::new(k, k, 1)),
            false => (Cuts::new(m, m, high), Cuts::new(k, elements / m, 8)),
        };
        let cols = Cuts::new(if with_b { b.cols() } else { 0 }, (elements / k).max(128), 32);
        self.team.for_each(rows.count * inner.count + cols.count, &|part| {
            if let Some(part) = part.checked_sub(cols.count) {
                let (rows, inner) = (rows.get(part % rows.count), inner.get(part / rows.count));
                // SAFETY: these rows and columns are this task's alone.
                let packed = unsafe { step.packed_a() }.block(rows.clone(), inner.clone());
                return open([a.block(rows, inner)], [], |[a], []| T::kernels().pack(a, packed));
            }
            // SAFETY: these columns are this task's alone.
            let packed =
                unsafe { step.packed_b() }.expect("b has its place").column_range(cols.get(part));
            open([b.column_range(cols.get(part))], [], |[b], []| {
                T::kernels().copy_matrix(b, packed)
            });
        });
    }

    fn multiply_tiles(&self, step: &Step<T>, block_rows: usize) {
        let (m, n, k) = (step.product.c.rows(), step.product.c.cols(), step.product.a.cols());
        // With few columns, lower blocks leave enough tasks.
        let lines =
            self.blocking.lines_per_task(m * n.div_ceil(COLUMN_GRAIN), 2 * COLUMN_GRAIN * k);
        let rows = Cuts::new(
            m,
            block_rows.min(lines.max(2 * self.blocking.grain)),
            T::kernels().tile_rows(),
        );
        let width = self.blocking.lines_per_task(n * rows.count, 2 * rows.longest() * k);
        let cols = Cuts::new(n, width, COLUMN_GRAIN);
        // Along the rows first, so that a thread's next task finds the same block of `a` in its cache.
        self.team.for_each(rows.count * cols.count, &|part| {
            let (rows, cols) = (rows.get(part / cols.count), cols.get(part % cols.count));
            let tile = step.product.tile(rows.clone(), cols.clone());
            if tile.wanted_rows().is_empty() {
                return;
            }
            // SAFETY: no task writes the panels now.
            let (a, b) = unsafe { (step.packed_a().block(rows, 0..k), step.packed_b()) };
            let multiply =
                |b: Matrix<T>, c: Matrix<T>| T::kernels().multiply_packed(tile.update, a, b, c);
            match b {
                Some(b) => open([], [tile.c], |[], [c]| multiply(b.column_range(cols), c)),
                None => open([tile.b], [tile.c], |[b], [c]| multiply(b, c)),
            }
        });
    }
}

/// A part of a product whose operands fit the panels.
struct Step<'a, T> {
    product: Product<'a, T>,
    panels: Panels<'a, T>,
    /// Where in them `b` is packed, if it is.
    b_at: Option<usize>,
}

impl<T: Real> Step<'_, T> {
    /// # Safety
    /// No task uses an element of it while another writes that element.
    unsafe fn packed_a(&self) -> Packed<'_, T> {
        let (rows, depth) = (self.product.a.rows(), self.product.a.cols());
        let len = rows.next_multiple_of(T::kernels().tile_rows()) * depth;
        assert!(len <= self.b_at.unwrap_or(self.panels.len));
        // SAFETY: it fits, and the caller answers for other tasks.
        unsafe { Packed::new(T::kernels(), self.panels.at(0), rows, depth) }
    }

    /// # Safety
    /// As for `packed_a`.
    unsafe fn packed_b(&self) -> Option<Matrix<'_, T>> {
        let (at, depth, cols) = (self.b_at?, self.product.b.rows(), self.product.b.cols());
        assert!(at + depth * cols <= self.panels.len);
        // SAFETY: it fits, and the caller answers for other tasks.
        Some(unsafe { Matrix::new(self.panels.at(at), depth, cols, depth) })
    }
}
