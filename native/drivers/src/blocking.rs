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
}

impl Blocking {
    pub fn of<T: Real>() -> Self {
        // Half of the least L2 cache that processors with that instruction set have.
        let (depth, block_bytes) = match InstructionSet::chosen() {
            InstructionSet::Avx512 => (512, 512 << 10),
            _ => (256, 256 << 10),
        };
        let grain = T::kernels().tile_rows().max(32);
        let block_rows = block_bytes / size_of::<T>() / depth / grain * grain;
        Self {
            grain,
            depth,
            block_rows,
            shared_rows: 6 * block_rows,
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
        }
    }

    /// Where a recursion cuts a length of at least 2.
    pub(crate) fn middle(&self, length: usize) -> usize {
        let unit = [self.leaf, self.panel_leaf, 1].into_iter().find(|&unit| unit < length);
        (length / 2).next_multiple_of(unit.unwrap_or(1))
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
