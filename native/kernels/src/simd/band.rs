//! Loops over band matrices with contiguous columns, and contiguous vectors.

use super::level1::add_multiple;
use crate::band::Band;
use crate::lanes::Lanes;
use crate::real::Real;
use crate::view::{Matrix, Vector};

/// From this many vectors in a column, going across the columns wastes too much of each cache line.
const BY_COLUMNS_FROM_VECTORS: usize = 16;
const FEW_COLUMNS: usize = 8;

/// `y += alpha * a * x`
///
/// # Safety
/// The CPU has `V`'s instruction set. `x` has an element for each column, and `y` one for each row.
/// All three are contiguous.
pub(crate) unsafe fn add_columns<V: Lanes>(
    alpha: V::Real,
    a: Band<V::Real>,
    x: Vector<V::Real>,
    y: Vector<V::Real>,
) {
    enabled!(V, {
        let (Band { matrix, below, above }, x, y) = (a, x.ptr, y.ptr);
        if below + above >= BY_COLUMNS_FROM_VECTORS * V::COUNT && matrix.cols > FEW_COLUMNS {
            for j in 0..matrix.cols.min(matrix.rows + above) {
                let rows = a.rows(j);
                add_multiple::<V>(
                    alpha * *x.add(j),
                    matrix.at(rows.start, j),
                    y.add(rows.start),
                    rows.len(),
                );
            }
            return;
        }
        // Neighbouring columns would each wait for the other's stores, so a vector of `y` takes all
        // its terms at once.
        for i in (0..matrix.rows).step_by(V::COUNT) {
            let count = V::COUNT.min(matrix.rows - i);
            let end = matrix.cols.min(i + count + above);
            let (mut j, mut sums) = (i.saturating_sub(below), [V::zero(); 2]);
            let whole = (i + V::COUNT - 1).saturating_sub(below)..if count == V::COUNT {
                end.min(i + above + 1)
            } else {
                0
            };
            while j < end {
                let column = matrix.ptr.offset(j as isize * matrix.col_stride).add(i);
                if j >= whole.start && j + 1 < whole.end {
                    sums[0] = V::load(column).mul_add(V::splat(*x.add(j)), sums[0]);
                    sums[1] = V::load(column.offset(matrix.col_stride))
                        .mul_add(V::splat(*x.add(j + 1)), sums[1]);
                    j += 2;
                    continue;
                }
                let (absent, present) =
                    (V::first(j.saturating_sub(above + i)), V::first(count.min(j + below + 1 - i)));
                let term = V::load_masked(column, present).mul(V::splat(*x.add(j)));
                sums[0] =
                    sums[0].add(V::select(absent, V::zero(), V::select(present, term, V::zero())));
                j += 1;
            }
            let mask = Some(V::first(count));
            sums[0]
                .add(sums[1])
                .mul_add(V::splat(alpha), V::read(y.add(i), mask))
                .write(y.add(i), mask);
        }
    })
}

/// `y += alpha * transpose(a) * x`
///
/// # Safety
/// The CPU has `V`'s instruction set. `x` has an element for each row, and `y` one for each column.
/// All three are contiguous.
pub(crate) unsafe fn dot_columns<V: Lanes>(
    alpha: V::Real,
    a: Band<V::Real>,
    x: Vector<V::Real>,
    y: Vector<V::Real>,
) {
    enabled!(V, {
        let (Band { matrix, below, above }, x, y) = (a, x.ptr, y.ptr);
        let (mut j, end) = (0, matrix.cols.min(matrix.rows + above));
        while j < end {
            if j >= above && j + 4 <= end && j + 4 + below <= matrix.rows {
                let (first, x, mut sums) =
                    (matrix.at(j - above, j), x.add(j - above), [V::zero(); 4]);
                sweep!(V, below + above + 1, 0, |i, mask| for c in 0..4 {
                    let column =
                        V::read(first.offset(c as isize * (matrix.col_stride + 1)).add(i), mask);
                    sums[c] = column.mul_add(V::read(x.add(c + i), mask), sums[c]);
                });
                let (dots, mut results) = (V::sums(sums), y.add(j).cast::<[V::Real; 4]>().read());
                for c in 0..4 {
                    results[c] = V::scalar_mul_add(alpha, dots[c], results[c]);
                }
                y.add(j).cast::<[V::Real; 4]>().write(results);
                j += 4;
            } else {
                let (rows, mut sum) = (a.rows(j), V::zero());
                let (column, x) = (matrix.at(rows.start, j), x.add(rows.start));
                sweep!(V, rows.len(), 0, |i, mask| sum =
                    V::read(column.add(i), mask).mul_add(V::read(x.add(i), mask), sum));
                *y.add(j) = V::scalar_mul_add(alpha, sum.sum(), *y.add(j));
                j += 1;
            }
        }
    })
}

/// The zeros that [`cholesky`] needs after each column of a band with that many subdiagonals.
pub(crate) fn cholesky_padding(below: usize, lanes: usize) -> usize {
    if below < 2 * lanes { lanes } else { 4 * lanes }
}

/// Factors a copy whose column `j` starts with element `(j, j)`. Fails at a pivot that is not
/// positive and moderate.
///
/// # Safety
/// The CPU has `V`'s instruction set. Each column of `copy` has `below + 1` contiguous elements,
/// and then [`cholesky_padding`] zeros.
pub(crate) unsafe fn cholesky<V: Lanes>(copy: Matrix<V::Real>, below: usize) -> bool {
    enabled!(
        V,
        if cholesky_padding(below, V::COUNT) == V::COUNT {
            factor_columns::<V, 1>(copy, below)
        } else {
            factor_columns::<V, 4>(copy, below)
        }
    )
}

/// Each column sums the updates from the earlier ones in registers. The padding of zeros makes
/// masks unnecessary.
///
/// # Safety
/// The CPU has `V`'s instruction set. Each column of `copy` has `below + 1` contiguous elements,
/// and then [`cholesky_padding`] zeros.
#[inline(always)]
unsafe fn factor_columns<V: Lanes, const HIGH: usize>(copy: Matrix<V::Real>, below: usize) -> bool {
    for j in 0..copy.cols {
        let (column, mut reciprocal, mut root) = (copy.at(0, j), V::zero(), V::Real::ZERO);
        for top in (0..(below + 1).min(copy.cols - j)).step_by(HIGH * V::COUNT) {
            let mut sums = [V::zero(); HIGH];
            for v in 0..HIGH {
                sums[v] = V::load(column.add(top + v * V::COUNT));
            }
            for back in (1..=j.min(below - top)).rev() {
                let earlier = column.offset(-(back as isize) * copy.col_stride).add(back);
                for v in 0..HIGH {
                    sums[v] = V::load(earlier.add(top + v * V::COUNT))
                        .neg_mul_add(V::splat(*earlier), sums[v]);
                }
            }
            if top == 0 {
                sums[0].store(column);
                if !(*column > V::Real::ZERO && (*column).is_moderate()) {
                    return false;
                }
                root = (*column).sqrt();
                reciprocal = V::splat(V::Real::ONE / root);
            }
            for v in 0..HIGH {
                sums[v].mul(reciprocal).store(column.add(top + v * V::COUNT));
            }
        }
        *column = root;
    }
    true
}
