//! Two matrix-vector products in one pass. In a large reduction memory sets the speed, so the second
//! is nearly free.

use crate::lanes::{Lanes, prefetch};
use crate::view::{Matrix, Vector};

/// The columns that are read side by side.
pub(crate) const WIDE: usize = 4;
const FETCHED_AHEAD_BYTES: usize = 512;

/// `dots += transpose(dotted) * v` and `sums += added * factors`.
#[derive(Clone, Copy)]
pub struct TwoProducts<'a, T> {
    pub dotted: Matrix<'a, T>,
    pub v: Vector<'a, T>,
    pub dots: Vector<'a, T>,
    /// The same as `dotted`, or columns that are still in the cache.
    pub added: Matrix<'a, T>,
    pub factors: Vector<'a, T>,
    pub sums: Vector<'a, T>,
}

/// # Safety
/// The CPU has `V`'s instruction set, and each vector matches its matrix.
/// The matrices have one shape, and whole groups of contiguous columns;
/// `v` and `sums` are contiguous. `SAME` is true only if they are one matrix.
pub(crate) unsafe fn run<V: Lanes, const SAME: bool>(products: &TwoProducts<V::Real>) {
    enabled!(V, {
        let TwoProducts { dotted, v, dots, added, factors, sums } = *products;
        for j in (0..dotted.cols).step_by(WIDE) {
            let (mut splats, mut partial) = ([V::zero(); WIDE], [V::zero(); WIDE]);
            let (mut first, mut second) = ([dotted.ptr; WIDE], [added.ptr; WIDE]);
            for c in 0..WIDE {
                splats[c] = V::splat(*factors.at(j + c));
                (first[c], second[c]) = (dotted.at(0, j + c), added.at(0, j + c));
            }
            sweep!(V, dotted.rows, 0, |i, mask| {
                let (v, mut sum) = (V::read(v.ptr.add(i), mask), V::read(sums.ptr.add(i), mask));
                for c in 0..WIDE {
                    prefetch(first[c].add(i).wrapping_byte_add(FETCHED_AHEAD_BYTES));
                    let column = V::read(first[c].add(i), mask);
                    partial[c] = column.mul_add(v, partial[c]);
                    let column = if SAME { column } else { V::read(second[c].add(i), mask) };
                    sum = column.mul_add(splats[c], sum);
                }
                sum.write(sums.ptr.add(i), mask);
            });
            let totals = V::sums(partial);
            for c in 0..WIDE {
                *dots.at(j + c) = *dots.at(j + c) + totals[c];
            }
        }
    })
}
