//! A triangular solve whose right-hand sides are the lanes. Any storage of the triangle will do,
//! since its elements are only broadcast.

use crate::band::Band;
use crate::lanes::Lanes;
use crate::real::Real;
use crate::view::{Diagonal, Matrix};

/// The vectors in a row of the panel.
pub(crate) const VECTORS: usize = 4;

/// `a` is a lower band, and `x` has contiguous rows of that many vectors.
///
/// # Safety
/// The CPU has `V`'s instruction set. `x` has a row of [`VECTORS`] whole vectors for each row of
/// `a`.
pub(crate) unsafe fn solve<V: Lanes>(a: Band<V::Real>, diagonal: Diagonal, x: Matrix<V::Real>) {
    enabled!(V, {
        let (below, a) = (a.below, a.matrix);
        // Two rows at a time share their loads, and have enough sums to hide each one's latency.
        for i in (0..a.rows).step_by(2) {
            let (next, shared) = ((i + 1).min(a.rows - 1), (i + 1).saturating_sub(below).min(i));
            let (mut first, mut second) = (load::<V>(x, i), load::<V>(x, next));
            if below > 0 && i >= below {
                subtract(&mut first, *a.at(i, i - below), load(x, i - below));
            }
            for j in shared..i {
                let known = load(x, j);
                subtract(&mut first, *a.at(i, j), known);
                subtract(&mut second, *a.at(next, j), known);
            }
            finish(&mut first, a, diagonal, x, i);
            if next > i {
                if below > 0 {
                    subtract(&mut second, *a.at(next, i), first);
                }
                finish(&mut second, a, diagonal, x, next);
            }
        }
    })
}

/// # Safety
/// As for [`solve`], and `i` is one of the rows.
#[inline(always)]
unsafe fn load<V: Lanes>(x: Matrix<V::Real>, i: usize) -> [V; VECTORS] {
    let mut row = [V::zero(); VECTORS];
    for v in 0..VECTORS {
        row[v] = V::load(x.at(i, 0).add(v * V::COUNT));
    }
    row
}

/// # Safety
/// The CPU has `V`'s instruction set.
#[inline(always)]
unsafe fn subtract<V: Lanes>(row: &mut [V; VECTORS], factor: V::Real, known: [V; VECTORS]) {
    for v in 0..VECTORS {
        row[v] = known[v].neg_mul_add(V::splat(factor), row[v]);
    }
}

/// # Safety
/// As for [`solve`], and `i` is one of the rows.
#[inline(always)]
unsafe fn finish<V: Lanes>(
    row: &mut [V; VECTORS],
    a: Matrix<V::Real>,
    diagonal: Diagonal,
    x: Matrix<V::Real>,
    i: usize,
) {
    if diagonal != Diagonal::Unit {
        let pivot = *a.at(i, i);
        if pivot.is_moderate() {
            for v in 0..VECTORS {
                row[v] = row[v].mul(V::splat(V::Real::ONE / pivot));
            }
        } else {
            for v in 0..VECTORS {
                row[v] = row[v].div(V::splat(pivot));
            }
        }
    }
    for v in 0..VECTORS {
        row[v].store(x.at(i, 0).add(v * V::COUNT));
    }
}
