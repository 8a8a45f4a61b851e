//! Applies chains of plane rotations to the columns of a matrix that is padded to whole vectors.
//!
//! Rows are independent, so a strip of them stays in the cache for all the chains, and the column
//! that two rotations share stays in registers.

use crate::lanes::Lanes;
use crate::view::Matrix;

/// Rotations of each column with its neighbour, one after another.
#[derive(Clone, Copy)]
pub(crate) struct Chain {
    pub first_column: u32,
    pub rotations: u32,
    pub backwards: bool,
}

/// `angles` has a cosine and a sine for each rotation of each chain.
///
/// # Safety
/// The CPU has `V`'s instruction set. Each chain stays within the columns of `a`, which are
/// contiguous and padded to whole vectors.
pub(crate) unsafe fn apply<V: Lanes>(chains: &[Chain], angles: *const V::Real, a: Matrix<V::Real>) {
    enabled!(V, {
        let (mut left, mut top) = (a.rows.div_ceil(V::COUNT), a.ptr);
        while left > 0 {
            // A strip of few rows has too few independent results to hide their latency, so the
            // last two share what is left.
            let high = if left <= 4 { left } else { left.div_ceil(2).min(4) };
            match high {
                1 => rotate_strip::<V, 1>(chains, angles, top, a.col_stride),
                2 => rotate_strip::<V, 2>(chains, angles, top, a.col_stride),
                3 => rotate_strip::<V, 3>(chains, angles, top, a.col_stride),
                _ => rotate_strip::<V, 4>(chains, angles, top, a.col_stride),
            }
            (left, top) = (left - high, top.wrapping_add(high * V::COUNT));
        }
    })
}

/// # Safety
/// As for [`apply`], and each column has `HIGH` vectors from `top`.
#[inline(always)]
unsafe fn rotate_strip<V: Lanes, const HIGH: usize>(
    chains: &[Chain],
    mut angles: *const V::Real,
    top: *mut V::Real,
    col_stride: isize,
) {
    for chain in chains {
        let step = if chain.backwards { -col_stride } else { col_stride };
        let mut column = top.wrapping_offset(chain.first_column as isize * col_stride);
        let mut carried = [V::zero(); HIGH];
        for v in 0..HIGH {
            carried[v] = V::load(column.add(v * V::COUNT));
        }
        for _ in 0..chain.rotations {
            let (cos, sin, next) =
                (V::splat(*angles), V::splat(*angles.add(1)), column.offset(step));
            for v in 0..HIGH {
                let other = V::load(next.add(v * V::COUNT));
                carried[v].mul_add(cos, other.mul(sin)).store(column.add(v * V::COUNT));
                carried[v] = carried[v].neg_mul_add(sin, other.mul(cos));
            }
            (column, angles) = (next, angles.add(2));
        }
        for v in 0..HIGH {
            carried[v].store(column.add(v * V::COUNT));
        }
    }
}
