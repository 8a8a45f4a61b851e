//! Uninitialised memory for packed copies: on the stack for small calls, leased for large ones.

use crate::declined::Declined;
use crate::real::Real;
use crate::stack::Stack;
use crate::table::Kernels;
use crate::view::{Matrix, View};
use ferroblas_scratch::{Lease, POOL};

const LINE_BYTES: usize = 64;
/// With a product's panel, this stays within the 80 KB that HotSpot leaves to native code.
const STACK_BYTES: usize = 12 << 10;
/// A workspace is granted under any cap up to the first size, and is never more than the second.
const GRANTED_BYTES: usize = 1 << 20;
const LARGEST_BYTES: usize = 32 << 20;

/// Workspace for `len` elements, if it is free now. Doing without must change no bit of the result.
pub(crate) fn lease<T>(len: usize) -> Option<Lease<'static>> {
    POOL.lease(len.checked_mul(size_of::<T>())?)
}

/// Workspace for `len` elements, on which the algorithm depends. Only the system can refuse it.
pub(crate) fn require<T>(len: usize) -> Option<Lease<'static>> {
    POOL.lease_briefly(len.checked_mul(size_of::<T>())?)
}

/// The size of a matrix in a workspace.
#[derive(Clone, Copy)]
pub(crate) enum WorkMatrix {
    Zeros(usize, usize),
    /// To be written before it is read.
    Unset(usize, usize),
}

impl<T: Real> Kernels<T> {
    /// That many rows, and the rest of their last vector.
    #[inline(always)]
    pub(crate) fn padded(&self, rows: usize) -> usize {
        (rows + self.loops.lanes - 1) & !(self.loops.lanes - 1)
    }

    /// Runs `body` on matrices whose columns each start on a vector, and have room to the end of
    /// their last. Declines if they need over an eighth of the cap, or the system refuses them.
    #[inline(always)]
    pub(crate) fn with_workspace<const N: usize, R>(
        &self,
        wanted_matrices: [WorkMatrix; N],
        body: impl FnOnce([Matrix<T>; N]) -> Result<R, Declined>,
    ) -> Result<R, Declined> {
        let mut len = 0_usize;
        for WorkMatrix::Zeros(rows, cols) | WorkMatrix::Unset(rows, cols) in wanted_matrices {
            len = len.saturating_add(self.column_step(rows).saturating_mul(cols));
        }
        let (mut stack, mut lease) = (Stack::<STACK_BYTES>::new(), None);
        let mut next: *mut T = if len <= STACK_BYTES / size_of::<T>() {
            stack.as_mut_ptr()
        } else {
            lease.insert(lease_within_share(len.saturating_mul(size_of::<T>()))?).as_mut_ptr()
        };
        // SAFETY: the memory holds them all, and outlives `body`.
        let mut matrices = [unsafe { Matrix::new(next, 0, 0, 0) }; N];
        for (matrix, wanted) in matrices.iter_mut().zip(wanted_matrices) {
            let (WorkMatrix::Zeros(rows, cols) | WorkMatrix::Unset(rows, cols)) = wanted;
            let step = self.column_step(rows);
            // SAFETY: as above.
            unsafe {
                if matches!(wanted, WorkMatrix::Zeros(..)) {
                    next.write_bytes(0, step * cols);
                }
                *matrix = Matrix::new(next, rows, cols, step);
                next = next.add(step * cols);
            }
        }
        body(matrices)
    }

    /// The same, as zeros from the allocator, for a step of a driver, which cannot decline.
    pub(crate) fn with_allocated<const N: usize, R>(
        &self,
        wanted_matrices: [WorkMatrix; N],
        body: impl FnOnce([Matrix<T>; N]) -> R,
    ) -> R {
        let (shapes, line) = (
            wanted_matrices.map(
                |(WorkMatrix::Zeros(rows, cols) | WorkMatrix::Unset(rows, cols))| (rows, cols),
            ),
            LINE_BYTES / size_of::<T>(),
        );
        let mut all =
            shapes.map(|(rows, cols)| vec![T::ZERO; self.column_step(rows) * cols + line]);
        let mut parts = all.iter_mut().zip(shapes);
        body(std::array::from_fn(|_| {
            let (elements, (rows, cols)) = parts.next().expect("one for each matrix");
            let skipped = elements.as_ptr().align_offset(LINE_BYTES);
            Matrix::from_slice(&mut elements[skipped..], self.column_step(rows), cols)
                .row_range(0..rows)
        }))
    }

    /// An odd number of cache lines from one long column to the next keeps a row from evicting itself.
    #[inline(always)]
    fn column_step(&self, rows: usize) -> usize {
        let per_line = LINE_BYTES / size_of::<T>();
        if rows <= 4 * per_line {
            self.padded(rows)
        } else {
            (rows.div_ceil(per_line) | 1) * per_line
        }
    }
}

#[inline(never)]
fn lease_within_share(bytes: usize) -> Result<Lease<'static>, Declined> {
    let fits = bytes <= GRANTED_BYTES || bytes <= LARGEST_BYTES.min(POOL.cap() / 8);
    fits.then(|| POOL.lease_briefly(bytes)).flatten().ok_or(Declined::NoWorkspace)
}
