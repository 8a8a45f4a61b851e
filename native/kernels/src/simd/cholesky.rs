//! Register-blocked Cholesky factorisation, through a padded copy.
//!
//! The copy holds the lower factor in bands of one vector's rows. A band's columns follow each
//! other, so every inner loop reads a few aligned streams with no mask and no stride. Panels of four
//! columns are finished from left to right.
//!
//! Only matrices that are plainly positive definite are finished here. At any doubtful pivot the
//! original is still untouched, and the caller's careful algorithm decides.

use super::copy::four_lines;
use crate::lanes::Lanes;
use crate::real::Real;
use crate::triangle::Triangle;
use crate::view::Uplo;

const PANEL: usize = 4;

/// The elements of workspace that [`factor`] needs.
pub(crate) fn workspace_len(order: usize, lanes: usize) -> usize {
    let rows = (order + lanes - 1) & !(lanes - 1);
    rows * (rows + lanes) / 2 + rows
}

/// Factors `a` and returns true, or leaves it as it was. `workspace` is aligned for vectors.
///
/// # Safety
/// The CPU has `V`'s instruction set. `workspace` has [`workspace_len`] elements.
pub(crate) unsafe fn factor<V: Lanes>(a: Triangle<V::Real>, workspace: *mut V::Real) -> bool {
    enabled!(V, {
        let copy = Bands::<V> { vectors: workspace.cast(), count: a.order.div_ceil(V::COUNT) };
        let columns = a.order.next_multiple_of(PANEL);
        copy.pad(a.order, columns);
        copy.exchange::<true>(a);
        // A pivot that has cancelled down to rounding error may really be zero or negative.
        let noise = V::Real::EPSILON * V::Real::from_f64((a.order + 16) as f64);
        for panel in 0..columns / PANEL {
            if !copy.finish_panel(panel * PANEL, noise) {
                return false;
            }
        }
        copy.exchange::<false>(a);
        for j in 0..a.order {
            *a.at(j, j) = *copy.roots().add(j);
        }
        true
    })
}

#[derive(Clone, Copy)]
struct Bands<V> {
    vectors: *mut V,
    count: usize,
}

impl<V: Lanes> Bands<V> {
    /// A band's columns, one vector each, up to the end of its square on the diagonal.
    ///
    /// # Safety
    /// `index` is at most `count`.
    #[inline(always)]
    unsafe fn band(self, index: usize) -> *mut V {
        self.vectors.add(index * (index + 1) / 2 * V::COUNT)
    }

    /// # Safety
    /// The element lies in the copy, in or left of its band's square on the diagonal.
    #[inline(always)]
    unsafe fn at(self, i: usize, j: usize) -> *mut V::Real {
        self.band(i / V::COUNT).add(j).cast::<V::Real>().add(i % V::COUNT)
    }

    /// The factor's diagonal. It lies apart, since a scalar store would stall the vector loads.
    ///
    /// # Safety
    /// `vectors` has [`workspace_len`] elements.
    #[inline(always)]
    unsafe fn roots(self) -> *mut V::Real {
        self.band(self.count).cast()
    }

    /// Fills all that the matrix will not: with zeros, and ones on the diagonal.
    ///
    /// # Safety
    /// The copy was made for that order, which `columns` rounds up to whole panels.
    #[inline(always)]
    unsafe fn pad(self, order: usize, columns: usize) {
        for index in 0..self.count {
            let square = self.band(index).add(index * V::COUNT);
            square.write_bytes(0, V::COUNT);
        }
        if !order.is_multiple_of(V::COUNT) {
            for earlier in 0..self.count - 1 {
                self.band(self.count - 1).add(earlier * V::COUNT).write_bytes(0, V::COUNT);
            }
        }
        for j in order..columns {
            *self.at(j, j) = V::Real::ONE;
        }
    }

    /// Copies from `a` if `INWARD`, else back to it.
    ///
    /// # Safety
    /// The CPU has `V`'s instruction set. The copy was made for the order of `a`, whose columns are
    /// contiguous.
    #[inline(always)]
    unsafe fn exchange<const INWARD: bool>(self, a: Triangle<V::Real>) {
        match a.uplo {
            Uplo::Upper => self.exchange_upper::<INWARD>(a),
            Uplo::Lower => self.exchange_lower::<INWARD>(a),
        }
    }

    /// The columns of an upper triangle are the rows of the copy.
    ///
    /// # Safety
    /// The CPU has `V`'s instruction set. The copy was made for the order of `a`, whose columns are
    /// contiguous.
    #[inline(always)]
    unsafe fn exchange_upper<const INWARD: bool>(self, a: Triangle<V::Real>) {
        for group in 0..a.order / 4 {
            let i = 4 * group;
            let (lines, ours) =
                ([a.at(0, i), a.at(0, i + 1), a.at(0, i + 2), a.at(0, i + 3)], self.at(i, 0));
            for block in 0..group {
                let j = 4 * block;
                let theirs = [lines[0].add(j), lines[1].add(j), lines[2].add(j), lines[3].add(j)];
                let ours = four_lines(ours.add(j * V::COUNT), V::COUNT as isize);
                if INWARD { V::transpose(theirs, ours) } else { V::transpose(ours, theirs) }
            }
            for r in 0..4 {
                for c in 0..r + 1 {
                    transfer::<_, INWARD>(lines[r].add(i + c), ours.add((i + c) * V::COUNT + r));
                }
            }
        }
        for i in a.order / 4 * 4..a.order {
            let (theirs, ours) = (a.at(0, i), self.at(i, 0));
            for j in 0..i + 1 {
                // Volatile, or the compiler turns this short loop into slow gathers and scatters.
                let (theirs, ours) = (theirs.add(j), ours.add(j * V::COUNT));
                if INWARD { ours.write_volatile(*theirs) } else { *theirs = ours.read_volatile() }
            }
        }
    }

    /// # Safety
    /// The CPU has `V`'s instruction set. The copy was made for the order of `a`, whose columns are
    /// contiguous.
    #[inline(always)]
    unsafe fn exchange_lower<const INWARD: bool>(self, a: Triangle<V::Real>) {
        for j in 0..a.order {
            let (column, mut i) = (a.at(0, j), j);
            while i < a.order {
                let (theirs, ours) = (column.wrapping_add(i), self.at(i, j));
                if i.is_multiple_of(4) && i + 4 <= a.order {
                    transfer::<[V::Real; 4], INWARD>(theirs.cast(), ours.cast());
                    i += 4;
                } else {
                    transfer::<_, INWARD>(theirs, ours);
                    i += 1;
                }
            }
        }
    }

    /// Turns the four columns from `j` into columns of the factor, unless a pivot is doubtful.
    ///
    /// # Safety
    /// The CPU has `V`'s instruction set. `j` starts a panel of the padded copy.
    #[inline(always)]
    unsafe fn finish_panel(self, j: usize, noise: V::Real) -> bool {
        let (first, corner) = (j / V::COUNT, self.at(j, j));
        let mut floors = [noise; PANEL];
        for c in 0..PANEL {
            floors[c] = noise * *corner.add(c * V::COUNT + c);
        }
        let mut index = first;
        while j > 0 && index < self.count {
            // Two tiles of middling height run faster than a full one and a thin one.
            let (left, most) = (self.count - index, V::CHOLESKY_VECTORS);
            let high = if left == most + 1 { left.div_ceil(2) } else { left.min(most) };
            match high {
                4 if V::CHOLESKY_VECTORS >= 4 => self.subtract_earlier_columns::<4>(index, j),
                3 if V::CHOLESKY_VECTORS >= 3 => self.subtract_earlier_columns::<3>(index, j),
                2 if V::CHOLESKY_VECTORS >= 2 => self.subtract_earlier_columns::<2>(index, j),
                _ => self.subtract_earlier_columns::<1>(index, j),
            }
            index += high;
        }

        let (multipliers, pivots) = eliminate_corner::<V>(corner);
        let (mut scales, mut sound) = ([V::zero(); PANEL], true);
        for c in 0..PANEL {
            sound &= (pivots[c] > floors[c].abs()) & pivots[c].is_moderate();
            let root = pivots[c].sqrt();
            *self.roots().add(j + c) = root;
            scales[c] = V::splat(V::Real::ONE / root);
        }
        for index in first..self.count {
            let panel = self.band(index).add(j);
            let mut columns = panel.cast::<[V; PANEL]>().read();
            for c in 0..PANEL {
                for earlier in 0..c {
                    columns[c] =
                        columns[earlier].neg_mul_add(V::splat(multipliers[c][earlier]), columns[c]);
                }
                *panel.add(c) = columns[c].mul(scales[c]);
            }
        }
        sound
    }

    /// Updates the panel at column `j`, in the `HIGH` bands from `index`.
    ///
    /// # Safety
    /// The CPU has `V`'s instruction set. `j` starts a panel, and those bands exist and lie at or
    /// below it.
    #[inline(always)]
    unsafe fn subtract_earlier_columns<const HIGH: usize>(self, index: usize, j: usize) {
        let mut bands = [self.vectors; HIGH];
        let mut tile = [[V::zero(); PANEL]; HIGH];
        for v in 0..HIGH {
            bands[v] = self.band(index + v);
            for c in 0..PANEL {
                tile[v][c] = *bands[v].add(j + c);
            }
        }
        let panel_rows = self.at(j, 0);
        for k in 0..j {
            let mut column = [V::zero(); HIGH];
            for v in 0..HIGH {
                column[v] = *bands[v].add(k);
            }
            for c in 0..PANEL {
                let factor = V::splat(*panel_rows.add(k * V::COUNT + c));
                for v in 0..HIGH {
                    tile[v][c] = column[v].neg_mul_add(factor, tile[v][c]);
                }
            }
        }
        for v in 0..HIGH {
            for c in 0..PANEL {
                *bands[v].add(j + c) = tile[v][c];
            }
        }
    }
}

/// The multipliers and pivots of the panel's block on the diagonal, as in `L D L'`.
///
/// That form keeps the square roots off the chain from one pivot to the next, which is most of the
/// time at small orders. The vector code repeats these operations in this order, and so gets the
/// same bits: pivots that did not match the factor's entries would not be backward stable.
///
/// # Safety
/// `corner` is a panel's first element on the diagonal of the copy.
#[inline(always)]
unsafe fn eliminate_corner<V: Lanes>(
    corner: *const V::Real,
) -> ([[V::Real; PANEL]; PANEL], [V::Real; PANEL]) {
    let mut entries = [[V::Real::ZERO; PANEL]; PANEL];
    let (mut multipliers, mut pivots) = (entries, entries[0]);
    for c in 0..PANEL {
        for r in c..PANEL {
            entries[r][c] = *corner.add(c * V::COUNT + r);
            for earlier in 0..c {
                entries[r][c] =
                    V::scalar_mul_add(-entries[r][earlier], multipliers[c][earlier], entries[r][c]);
            }
        }
        pivots[c] = entries[c][c];
        for r in c + 1..PANEL {
            multipliers[r][c] = entries[r][c] * (V::Real::ONE / pivots[c]);
        }
    }
    (multipliers, pivots)
}

/// # Safety
/// Both point to a `T`, and the target is writable.
#[inline(always)]
unsafe fn transfer<T: Copy, const INWARD: bool>(theirs: *mut T, ours: *mut T) {
    if INWARD { *ours = *theirs } else { *theirs = *ours }
}
