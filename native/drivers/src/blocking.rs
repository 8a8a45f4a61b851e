//! How large the pieces of a long call are.

use crate::Real;
use ferroblas_kernels::InstructionSet;

/// Sizes in elements, unless their names say otherwise. They depend on the machine and the
/// precision alone.
#[derive(Clone, Copy)]
pub struct Blocking {
    /// A cut falls on a multiple of this, so that register tiles are whole.
    pub(crate) grain: usize,
    /// The slice of the inner dimension that a product takes at a time.
    pub(crate) depth: usize,
    /// The rows of packed `a` that a task keeps in its L2 cache.
    pub(crate) block_rows: usize,
    /// The rows of `a` and the columns of `b` that are packed for the whole team at a time.
    pub(crate) shared_rows: usize,
    pub(crate) shared_cols: usize,
    /// A product with fewer rows or columns would not repay packing for the team.
    pub(crate) shared_from: usize,
    /// A product with a result of at most this many elements is cut along its inner dimension.
    pub(crate) small_result: usize,
    /// The order of a triangle that a kernel takes whole.
    pub(crate) leaf: usize,
    /// The columns of a tall panel that a kernel factors whole.
    pub(crate) panel_leaf: usize,
    /// The columns that LU and Cholesky factor before they update the rest.
    pub(crate) panel: usize,
    /// The same for QR.
    pub(crate) reflectors: usize,
    /// The most that one task reads of a matrix: some milliseconds of memory traffic.
    pub(crate) tile_elements: usize,
    /// A task has at least this many operations, which repay handing it to another thread.
    pub(crate) task_flops: usize,
    /// The side of a library's tile. It packs each anew, so larger is faster.
    pub(crate) library_edge: usize,
    /// The columns that a one-stage reduction takes before it updates the rest.
    pub(crate) reduced: usize,
    /// The order from which a symmetric matrix is reduced in two stages: for no vectors, one, and all.
    pub(crate) two_stages_from: [usize; 3],
    /// The width of the band between those stages: for few vectors, and for many.
    pub(crate) band: [usize; 2],
    /// The second stage's sweeps whose reflectors are applied together. At most the band's width.
    pub(crate) joined_sweeps: usize,
    /// The order up to which divide and conquer uses the QR iteration. At least 4.
    pub(crate) tree_leaf: usize,
    /// The order from which the SVD of a symmetric matrix is an eigenproblem.
    pub(crate) symmetric_svd_from: usize,
}

impl Blocking {
    pub fn of<T: Real>() -> Self {
        // A block is half of the least L2 cache that processors with that instruction set have.
        let (depth, block_bytes, shared_blocks) = match InstructionSet::chosen() {
            InstructionSet::Avx512 => (512, 512 << 10, 6),
            _ => (384, 256 << 10, 20),
        };
        let grain = T::kernels().tile_rows().max(32);
        let block_rows = block_bytes / size_of::<T>() / depth / grain * grain;
        Self {
            grain,
            depth,
            block_rows,
            shared_rows: shared_blocks * block_rows,
            shared_cols: 2048,
            shared_from: 64,
            small_result: 1 << 15,
            leaf: 128,
            panel_leaf: 16,
            panel: 256,
            reflectors: 128,
            tile_elements: 1 << 20,
            task_flops: 3 << 18,
            library_edge: 768,
            reduced: 16,
            two_stages_from: [700, 1500, 5000],
            band: [32, 64],
            joined_sweeps: 32,
            tree_leaf: 16,
            symmetric_svd_from: 128,
        }
    }

    /// For tests: matrices of order 20 then take every way that large ones do.
    pub fn tiny<T: Real>() -> Self {
        let block_rows = T::kernels().tile_rows();
        Self {
            grain: 5,
            depth: 7,
            block_rows,
            shared_rows: 2 * block_rows,
            shared_cols: 24,
            shared_from: 6,
            small_result: 9,
            leaf: 5,
            panel_leaf: 2,
            panel: 10,
            reflectors: 5,
            tile_elements: 40,
            task_flops: 50,
            library_edge: 5,
            reduced: 3,
            two_stages_from: [8, 10, 24],
            band: [3, 4],
            joined_sweeps: 3,
            tree_leaf: 4,
            symmetric_svd_from: 8,
        }
    }

    /// Where a recursion cuts a length of at least 2.
    pub(crate) fn middle(&self, length: usize) -> usize {
        let unit = [self.leaf, self.panel_leaf, 1].into_iter().find(|&unit| unit < length);
        (length / 2).next_multiple_of(unit.unwrap_or(1))
    }

    /// The bulges in a sweep of the multishift QR iteration, and the window for its early deflation.
    pub(crate) fn multishift(&self, order: usize) -> (usize, usize) {
        let bulges = ((order as f64).sqrt() * 0.85) as usize;
        let bulges = bulges.clamp(2, self.leaf / 2);
        (bulges, 3 * bulges)
    }

    /// The tasks for a product of a vector and that many columns of that mean length. Each has sums
    /// of its own, which one thread must add up, so only a large matrix has many.
    pub(crate) fn shares(&self, columns: usize, length: usize) -> usize {
        (columns * length / (self.task_flops / 32 + 1)).clamp(1, (columns / 512).clamp(2, 8) * 4)
    }

    /// How many lines of that many operations each make a task, where there are that many lines.
    /// A large job has longer tasks, but still enough for many cores.
    pub(crate) fn lines_per_task(&self, lines: usize, flops_each: usize) -> usize {
        const TASKS: usize = 256;
        const LONGEST: usize = 64;
        let flops = (lines.saturating_mul(flops_each) / TASKS)
            .clamp(self.task_flops, LONGEST * self.task_flops);
        flops.div_ceil(flops_each.max(1))
    }
}
