//! The inner loops, written once over [`Lanes`].
//!
//! These functions are unsafe because the CPU must have `V`'s instruction set and the operands'
//! shapes must match. Each states its own conditions, and the methods of `Kernels` check them. Nearly
//! every line is a load or a store under those conditions, so single operations are not marked.
#![allow(unsafe_op_in_unsafe_fn)]
// Register tiles are arrays under constant loops, which the compiler unrolls before it allocates
// registers. Iterator adapters over them do not always dissolve in time.
#![allow(clippy::needless_range_loop)]

use crate::lanes::Lanes;

/// Compiles the block for `$lanes`'s instruction set.
macro_rules! enabled {
    ($lanes:ty, $body:expr) => {
        <$lanes>::enable(
            #[inline(always)]
            || $body,
        )
    };
}

/// Runs the block for each vector of `0..len`: `head` elements under a mask, whole vectors, and a
/// masked tail. The block is compiled apart for each, so testing the mask costs nothing.
macro_rules! sweep {
    ($lanes:ty, $len:expr, $head:expr, |$index:ident, $mask:ident| $body:expr) => {
        sweep!($lanes, by 1, $len, $head, |$index, $mask| $body)
    };
    ($lanes:ty, by $group:expr, $len:expr, $head:expr, |$index:ident, $mask:ident| $body:expr) => {
        $crate::simd::for_each_vector::<$lanes, { $group }>(
            $len,
            $head,
            #[inline(always)]
            |$index, $mask| $body,
        )
    };
}

pub(crate) mod band;
pub(crate) mod bulge;
pub(crate) mod cholesky;
pub(crate) mod copy;
pub(crate) mod gemv;
pub(crate) mod householder;
pub(crate) mod level1;
pub(crate) mod lu;
pub(crate) mod panel;
pub(crate) mod rank1;
pub(crate) mod reduction;
pub(crate) mod rotations;
pub(crate) mod secular;
pub(crate) mod strips;
pub(crate) mod substitute;
pub(crate) mod tile;
pub(crate) mod two_products;

/// From this many vectors on, a stream repays one more masked step that aligns the rest.
const ALIGN_FROM_VECTORS: usize = 16;

/// Vectors in each turn of a loop that does little to each. With only one, counting and branching
/// cost it much of its speed on a core that another thread shares.
const UNROLLED: usize = 4;

/// # Safety
/// The CPU has `V`'s instruction set. `head` is at most `len`, and less than a vector.
#[inline(always)]
unsafe fn for_each_vector<V: Lanes, const GROUP: usize>(
    len: usize,
    head: usize,
    mut body: impl FnMut(usize, Option<V::Mask>),
) {
    if head != 0 {
        body(0, Some(V::first(head)));
    }
    let mut i = head;
    while GROUP > 1 && i + GROUP * V::COUNT <= len {
        for v in 0..GROUP {
            body(i + v * V::COUNT, None);
        }
        i += GROUP * V::COUNT;
    }
    while i + V::COUNT <= len {
        body(i, None);
        i += V::COUNT;
    }
    if i < len {
        body(i, Some(V::first(len - i)));
    }
}

/// Overwrites each vector of a column with what `updated` makes of it. The last vector overlaps the
/// one before, since a masked store is slow; it is loaded first, so no element is updated twice.
///
/// # Safety
/// The CPU has `V`'s instruction set. `column` has `len` writable elements.
#[inline(always)]
unsafe fn update_column<V: Lanes>(
    column: *mut V::Real,
    len: usize,
    updated: impl Fn(usize, Option<V::Mask>, V) -> V,
) {
    if len < V::COUNT {
        let mask = Some(V::first(len));
        return updated(0, mask, V::read(column, mask)).write(column, mask);
    }
    let (mut i, end) = (0, len - V::COUNT);
    let last = updated(end, None, V::load(column.add(end)));
    if len >= ALIGN_FROM_VECTORS * V::COUNT {
        i = V::until_aligned(column);
        let aligned = V::load(column.add(i));
        updated(0, None, V::load(column)).store(column);
        updated(i, None, aligned).store(column.add(i));
        i += V::COUNT;
    }
    while i + V::COUNT < end {
        let next = i + V::COUNT;
        let pair = [
            updated(i, None, V::load(column.add(i))),
            updated(next, None, V::load(column.add(next))),
        ];
        pair[0].store(column.add(i));
        pair[1].store(column.add(next));
        i += 2 * V::COUNT;
    }
    if i < end {
        updated(i, None, V::load(column.add(i))).store(column.add(i));
    }
    last.store(column.add(end));
}

/// The `head` that keeps a sweep over `len` elements at `ptr` from splitting cache lines. Only for
/// work whose result is the same wherever the vectors begin.
#[inline(always)]
fn aligning_head<V: Lanes>(ptr: *const V::Real, len: usize) -> usize {
    if len >= ALIGN_FROM_VECTORS * V::COUNT { V::until_aligned(ptr) } else { 0 }
}
