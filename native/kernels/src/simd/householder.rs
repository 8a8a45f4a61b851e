//! Householder reflectors in groups of four, whose product is `I - V S V'` with `S` upper
//! triangular. Four are enough to keep the multipliers busy, and `S` then costs next to nothing.
//!
//! A *group* is from one to four contiguous columns, and no more than there are rows. One of fewer
//! than four repeats its last column, with zeros in `S`, which LAPACK's `larft` calls `T`.

use super::level1::scale;
use crate::lanes::Lanes;
use crate::real::Real;
use crate::reflector::{Reflector, make_carefully};
use crate::view::{Matrix, Vector, View};
use std::ops::Range;

pub(crate) const GROUP: usize = 4;

/// `S`, by columns.
pub(crate) type TriangularFactor<T> = [[T; GROUP]; GROUP];

/// What a group's rows take of the first cache while columns pass them, and those columns too.
const CACHED_BYTES: usize = 12 << 10;
const MOST_COLUMNS: usize = 32;

#[derive(Clone, Copy)]
struct Group<T> {
    columns: [*mut T; GROUP],
    width: usize,
    rows: usize,
    /// The rows that the diagonal crosses. They are scalar work while the group is made.
    head: usize,
}

impl<T: Real> Group<T> {
    #[inline(always)]
    fn new(a: Matrix<T>) -> Self {
        let column = |c: usize| a.at(0, c.min(a.cols - 1));
        let columns = [column(0), column(1), column(2), column(3)];
        Self { columns, width: a.cols, rows: a.rows, head: a.rows.min(GROUP) }
    }

    /// # Safety
    /// The CPU has `V`'s instruction set. The rows from `i` that the mask selects lie in the group.
    #[inline(always)]
    unsafe fn read<V: Lanes<Real = T>>(&self, i: usize, mask: Option<V::Mask>) -> [V; GROUP] {
        let mut vectors = [V::zero(); GROUP];
        for c in 0..GROUP {
            vectors[c] = V::read(self.columns[c].add(i), mask);
        }
        vectors
    }

    /// Column `j` times each column, over the rows after the head.
    ///
    /// # Safety
    /// The CPU has `V`'s instruction set. `j` is less than [`GROUP`].
    #[inline(always)]
    unsafe fn tail_products<V: Lanes<Real = T>>(&self, j: usize) -> [T; GROUP] {
        let mut sums = [V::zero(); GROUP];
        sweep!(V, self.rows - self.head, 0, |i, mask| {
            let (x, all) =
                (V::read(self.columns[j].add(GROUP + i), mask), self.read::<V>(GROUP + i, mask));
            for c in 0..GROUP {
                sums[c] = all[c].mul_add(x, sums[c]);
            }
        });
        V::sums(sums)
    }

    /// Adds the head's rows after row `j` to those products.
    ///
    /// # Safety
    /// The CPU has `V`'s instruction set. `j` is less than [`GROUP`].
    #[inline(always)]
    unsafe fn with_head<V: Lanes<Real = T>>(&self, j: usize, mut sums: [T; GROUP]) -> [T; GROUP] {
        for i in 1..GROUP {
            if i > j && i < self.head {
                for c in 0..GROUP {
                    sums[c] = V::scalar_mul_add(
                        *self.columns[c].add(i),
                        *self.columns[j].add(i),
                        sums[c],
                    );
                }
            }
        }
        sums
    }

    /// The first vector of each `v`, with the zeros and the one that are not stored.
    ///
    /// # Safety
    /// The CPU has `V`'s instruction set.
    #[inline(always)]
    unsafe fn first_vectors<V: Lanes<Real = T>>(&self) -> [V; GROUP] {
        let mut vectors = self.read::<V>(0, Some(V::first(self.rows.min(V::COUNT))));
        for c in 0..GROUP {
            let implied = V::select(V::first(c), V::zero(), V::splat(T::ONE));
            vectors[c] = V::select(V::first(c + 1), implied, vectors[c]);
        }
        vectors
    }

    /// Gives `body` each vector of these rows of the four `v`.
    ///
    /// # Safety
    /// The CPU has `V`'s instruction set. The rows lie in the group, and start at zero or on a
    /// later vector.
    #[inline(always)]
    unsafe fn over<V: Lanes<Real = T>>(
        &self,
        first: &[V; GROUP],
        rows: Range<usize>,
        mut body: impl FnMut(usize, Option<V::Mask>, [V; GROUP]),
    ) {
        if rows.end < V::COUNT {
            return body(0, Some(V::first(rows.end)), *first);
        }
        if rows.start == 0 {
            body(0, None, *first);
        }
        let start = rows.start.max(V::COUNT);
        sweep!(V, rows.end - start, 0, |i, mask| body(
            start + i,
            mask,
            self.read::<V>(start + i, mask)
        ));
    }
}

/// The QR factorisation of up to four columns, which are no more than the rows.
///
/// Each column takes one pass, which applies its reflector and forms the products from which the
/// next is made. So a tall and skinny matrix is read about as seldom as by a tree of factorisations,
/// and the result is still in LAPACK's format.
///
/// # Safety
/// The CPU has `V`'s instruction set. `a` is a group, and `tau` has an element for each of its
/// columns.
pub(crate) unsafe fn factor<V: Lanes>(
    a: Matrix<V::Real>,
    tau: Vector<V::Real>,
) -> TriangularFactor<V::Real> {
    enabled!(V, {
        let (group, mut s_factor) = (Group::new(a), [[V::Real::ZERO; GROUP]; GROUP]);
        let mut products = group.tail_products::<V>(0);
        factor_column::<V, 0>(&group, &mut products, &mut s_factor);
        factor_column::<V, 1>(&group, &mut products, &mut s_factor);
        factor_column::<V, 2>(&group, &mut products, &mut s_factor);
        factor_column::<V, 3>(&group, &mut products, &mut s_factor);
        for j in 0..a.cols {
            *tau.at(j) = s_factor[j][j];
        }
        s_factor
    })
}

/// # Safety
/// The CPU has `V`'s instruction set. The group has no more columns than rows.
#[inline(always)]
unsafe fn factor_column<V: Lanes, const J: usize>(
    group: &Group<V::Real>,
    tail_products: &mut [V::Real; GROUP],
    s_factor: &mut TriangularFactor<V::Real>,
) {
    if J >= group.width || J + 1 == group.rows {
        return;
    }
    let (columns, first) = (group.columns, *group.columns[J].add(J));
    let mut products = group.with_head::<V>(J, *tail_products);
    let squares = V::scalar_mul_add(first, first, products[J]);
    // Products that are taken before the column is scaled may have overflowed or underflowed.
    let are_sound = products.iter().fold(squares.is_moderate(), |all, one| all & one.is_moderate());
    let (tau, scale);
    if are_sound {
        let reflector = Reflector::new(first, squares.sqrt());
        (*columns[J].add(J), tau, scale) = (reflector.image, reflector.tau, reflector.scale);
    } else {
        (tau, products) = scale_first::<V>(*group, J, products[J]);
        scale = V::Real::ONE;
    }
    let mut amounts = [V::Real::ZERO; GROUP];
    for c in 0..GROUP {
        products[c] = V::scalar_mul_add(products[c], scale, *columns[c].add(J));
        if c > J && c < group.width {
            amounts[c] = tau * products[c];
            *columns[c].add(J) = *columns[c].add(J) - amounts[c];
        }
    }
    extend(s_factor, J, tau, products);
    for i in J + 1..GROUP {
        if i < group.head {
            let v = *columns[J].add(i) * scale;
            *columns[J].add(i) = v;
            for c in J + 1..GROUP {
                if c < group.width {
                    *columns[c].add(i) = V::scalar_mul_add(v, -amounts[c], *columns[c].add(i));
                }
            }
        }
    }
    let mut sums = [V::zero(); GROUP];
    sweep!(V, group.rows - group.head, 0, |i, mask| {
        let mut all = group.read::<V>(GROUP + i, mask);
        all[J] = all[J].mul(V::splat(scale));
        all[J].write(columns[J].add(GROUP + i), mask);
        for c in J + 1..GROUP {
            if c < group.width {
                all[c] = all[J].neg_mul_add(V::splat(amounts[c]), all[c]);
                all[c].write(columns[c].add(GROUP + i), mask);
            } else {
                all[c] = all[c - 1];
            }
        }
        for c in 0..GROUP {
            sums[c] = all[c].mul_add(all[(J + 1) % GROUP], sums[c]);
        }
    });
    *tail_products = V::sums(sums);
}

/// Makes column `j`'s reflector in place. Returns its `tau` and its products with the columns.
///
/// # Safety
/// The CPU has `V`'s instruction set. `j` is a column of the group, and a row lies below its
/// diagonal.
#[inline(never)]
unsafe fn scale_first<V: Lanes>(
    group: Group<V::Real>,
    j: usize,
    rest: V::Real,
) -> (V::Real, [V::Real; GROUP]) {
    enabled!(V, {
        let (x, len) = (group.columns[j].add(j), group.rows - j);
        let squares = *x * *x + rest;
        let tau = if rest.is_moderate() && squares.is_moderate() {
            let reflector = Reflector::new(*x, squares.sqrt());
            *x = reflector.image;
            scale::<V>(reflector.scale, x.add(1), len - 1);
            reflector.tau
        } else {
            make_carefully(Vector::new(x, len, 1))
        };
        (tau, group.with_head::<V>(j, group.tail_products::<V>(j)))
    })
}

/// Adds column `j` to `S`, given that reflector's products with the earlier ones.
#[inline(always)]
fn extend<T: Real>(s_factor: &mut TriangularFactor<T>, j: usize, tau: T, products: [T; GROUP]) {
    for i in 0..j {
        let mut sum = T::ZERO;
        for p in i..j {
            sum = sum + s_factor[p][i] * products[p];
        }
        s_factor[j][i] = -tau * sum;
    }
    s_factor[j][j] = tau;
}

/// The `S` of up to four reflectors.
///
/// # Safety
/// The CPU has `V`'s instruction set. `v` is a group, and `tau` has an element for each of its
/// columns.
pub(crate) unsafe fn triangular_factor<V: Lanes>(
    v: Matrix<V::Real>,
    tau: Vector<V::Real>,
) -> TriangularFactor<V::Real> {
    enabled!(V, {
        let (group, mut sums) = (Group::new(v), [[V::zero(); GROUP]; GROUP]);
        if v.cols > 1 {
            group.over(
                &group.first_vectors::<V>(),
                0..v.rows,
                #[inline(always)]
                |_, _, v| {
                    for j in 1..GROUP {
                        for p in 0..j {
                            sums[j][p] = v[j].mul_add(v[p], sums[j][p]);
                        }
                    }
                },
            );
        }
        let mut s_factor = [[V::Real::ZERO; GROUP]; GROUP];
        for j in 0..GROUP {
            if j < v.cols {
                extend(&mut s_factor, j, *tau.at(j), V::sums(sums[j]));
            }
        }
        s_factor
    })
}

/// `S * products`, or the same with `S` transposed.
#[inline(always)]
fn mix<E: Copy>(
    transposed: bool,
    products: [E; GROUP],
    zero: E,
    add_term: impl Fn(usize, usize, E, E) -> E,
) -> [E; GROUP] {
    let mut amounts = [zero; GROUP];
    for column in 0..GROUP {
        for row in 0..column + 1 {
            if transposed {
                amounts[column] = add_term(column, row, products[row], amounts[column]);
            } else {
                amounts[row] = add_term(column, row, products[column], amounts[row]);
            }
        }
    }
    amounts
}

/// Multiplies `c` from the left by the group's product, or by its transpose.
///
/// # Safety
/// The CPU has `V`'s instruction set. `v` is a group, and `c` has as many rows, in contiguous
/// columns.
pub(crate) unsafe fn apply<V: Lanes>(
    v: Matrix<V::Real>,
    s_factor: &TriangularFactor<V::Real>,
    transposed: bool,
    c: Matrix<V::Real>,
) {
    enabled!(V, {
        let (group, cached) = (Group::new(v), CACHED_BYTES / size_of::<V::Real>());
        let (first, high) = (group.first_vectors::<V>(), cached / GROUP);
        // Short columns stay in the cache for their update. Long ones share each slice of `v`.
        let wide = if c.rows * c.cols <= cached || c.rows > high {
            MOST_COLUMNS
        } else {
            (cached / c.rows).min(MOST_COLUMNS) & !1
        };
        let mut amounts = [std::mem::MaybeUninit::<[V::Real; GROUP]>::uninit(); MOST_COLUMNS];
        let amounts: *mut [V::Real; GROUP] = amounts.as_mut_ptr().cast();
        let mut start = 0;
        while start < c.cols {
            let (count, slices) = (wide.min(c.cols - start), c.rows.div_ceil(high));
            for slice in 0..slices {
                let rows = slice * high..c.rows.min((slice + 1) * high);
                for j in (0..count & !1).step_by(2) {
                    project::<V, 2>(&group, &first, rows.clone(), c, start + j, amounts.add(j));
                }
                if count % 2 == 1 {
                    project::<V, 1>(
                        &group,
                        &first,
                        rows,
                        c,
                        start + count - 1,
                        amounts.add(count - 1),
                    );
                }
            }
            for j in 0..count {
                *amounts.add(j) = mix(
                    transposed,
                    *amounts.add(j),
                    V::Real::ZERO,
                    #[inline(always)]
                    |column, row, product, sum| {
                        V::scalar_mul_add(s_factor[column][row], product, sum)
                    },
                );
            }
            for slice in (0..slices).rev() {
                let rows = slice * high..c.rows.min((slice + 1) * high);
                for j in (0..count & !1).step_by(2) {
                    subtract::<V, 2>(&group, &first, rows.clone(), c, start + j, amounts.add(j));
                }
                if count % 2 == 1 {
                    subtract::<V, 1>(
                        &group,
                        &first,
                        rows,
                        c,
                        start + count - 1,
                        amounts.add(count - 1),
                    );
                }
            }
            start += count;
        }
    })
}

/// Adds these rows' share to `V' c`, for `WIDE` columns from column `j`. The first rows set it.
///
/// # Safety
/// As for [`apply`]. `c` has those rows and `WIDE` columns from `j`, and the last argument has an
/// entry for each of these columns.
#[inline(always)]
unsafe fn project<V: Lanes, const WIDE: usize>(
    group: &Group<V::Real>,
    first: &[V; GROUP],
    rows: Range<usize>,
    c: Matrix<V::Real>,
    j: usize,
    products: *mut [V::Real; GROUP],
) {
    let (mut sums, column) = ([[V::zero(); GROUP]; WIDE], c.ptr.offset(j as isize * c.col_stride));
    group.over(
        first,
        rows.clone(),
        #[inline(always)]
        |i, mask, v| {
            for w in 0..WIDE {
                let c = V::read(column.offset(w as isize * c.col_stride).add(i), mask);
                for k in 0..GROUP {
                    sums[w][k] = v[k].mul_add(c, sums[w][k]);
                }
            }
        },
    );
    for w in 0..WIDE {
        let mut total = V::sums(sums[w]);
        if rows.start > 0 {
            for k in 0..GROUP {
                total[k] = total[k] + (*products.add(w))[k];
            }
        }
        products.add(w).write(total);
    }
}

/// # Safety
/// As for [`apply`]. `c` has those rows and `WIDE` columns from `j`, and the last argument has an
/// entry for each of these columns.
#[inline(always)]
unsafe fn subtract<V: Lanes, const WIDE: usize>(
    group: &Group<V::Real>,
    first: &[V; GROUP],
    rows: Range<usize>,
    c: Matrix<V::Real>,
    j: usize,
    amounts: *const [V::Real; GROUP],
) {
    let (mut factors, column) =
        ([[V::zero(); GROUP]; WIDE], c.ptr.offset(j as isize * c.col_stride));
    for w in 0..WIDE {
        for k in 0..GROUP {
            factors[w][k] = V::splat((*amounts.add(w))[k]);
        }
    }
    group.over(
        first,
        rows,
        #[inline(always)]
        |i, mask, v| {
            for w in 0..WIDE {
                let at = column.offset(w as isize * c.col_stride).add(i);
                let mut c = V::read(at, mask);
                for k in 0..GROUP {
                    c = v[k].neg_mul_add(factors[w][k], c);
                }
                c.write(at, mask);
            }
        },
    );
}

/// As [`apply`], for a `c` whose rows are contiguous. Its columns then become the lanes.
///
/// # Safety
/// The CPU has `V`'s instruction set. `v` is a group, and `c` has as many rows.
pub(crate) unsafe fn apply_across<V: Lanes>(
    v: Matrix<V::Real>,
    s_factor: &TriangularFactor<V::Real>,
    transposed: bool,
    c: Matrix<V::Real>,
) {
    enabled!(V, {
        let group = Group::new(v);
        let mut head = [[V::Real::ZERO; GROUP]; GROUP];
        for i in 0..group.head {
            for k in 0..GROUP {
                head[i][k] = if k < i {
                    *group.columns[k].add(i)
                } else if k == i {
                    V::Real::ONE
                } else {
                    V::Real::ZERO
                };
            }
        }
        let paired = c.cols - c.cols % (2 * V::COUNT);
        for j in (0..paired).step_by(2 * V::COUNT) {
            reflect_lanes::<V, 2>(
                &group,
                &head,
                s_factor,
                transposed,
                c.ptr.add(j),
                c.row_stride,
                None,
            );
        }
        for j in (paired..c.cols).step_by(V::COUNT) {
            let mask = Some(V::first(V::COUNT.min(c.cols - j)));
            reflect_lanes::<V, 1>(
                &group,
                &head,
                s_factor,
                transposed,
                c.ptr.add(j),
                c.row_stride,
                mask,
            );
        }
    })
}

/// # Safety
/// The CPU has `V`'s instruction set. `c` has a row for each of the group's, `step` apart, with
/// `WIDE` vectors under the mask.
#[inline(always)]
unsafe fn reflect_lanes<V: Lanes, const WIDE: usize>(
    group: &Group<V::Real>,
    head: &[[V::Real; GROUP]; GROUP],
    s_factor: &TriangularFactor<V::Real>,
    transposed: bool,
    c: *mut V::Real,
    step: isize,
    mask: Option<V::Mask>,
) {
    macro_rules! each_row {
        (|$row:ident, $v:ident| $body:expr) => {
            for i in 0..group.head {
                let ($row, $v) = (c.offset(i as isize * step), |k: usize| &raw const head[i][k]);
                $body
            }
            for i in group.head..group.rows {
                let ($row, $v) = (c.offset(i as isize * step), |k: usize| group.columns[k].add(i));
                $body
            }
        };
    }
    let mut sums = [[V::zero(); GROUP]; WIDE];
    each_row!(|row, v| for w in 0..WIDE {
        let c = V::read(row.add(w * V::COUNT), mask);
        for k in 0..GROUP {
            sums[w][k] = V::splat(*v(k)).mul_add(c, sums[w][k]);
        }
    });
    for w in 0..WIDE {
        sums[w] = mix(
            transposed,
            sums[w],
            V::zero(),
            #[inline(always)]
            |column, row, product: V, sum| product.mul_add(V::splat(s_factor[column][row]), sum),
        );
    }
    each_row!(|row, v| for w in 0..WIDE {
        let mut c = V::read(row.add(w * V::COUNT), mask);
        for k in 0..GROUP {
            c = V::splat(*v(k)).neg_mul_add(sums[w][k], c);
        }
        c.write(row.add(w * V::COUNT), mask);
    });
}

/// Overwrites the group with the first columns of its product.
///
/// # Safety
/// The CPU has `V`'s instruction set. `v` is a group.
pub(crate) unsafe fn expand<V: Lanes>(v: Matrix<V::Real>, s_factor: &TriangularFactor<V::Real>) {
    enabled!(V, {
        // Column `c` is that of the identity, less `V` times column `c` of `S V'`.
        let (group, mut factors) = (Group::new(v), [[V::Real::ZERO; GROUP]; GROUP]);
        for c in 0..GROUP {
            for p in 0..c + 1 {
                factors[c][p] = s_factor[c][p];
                for q in p..c {
                    let stored = *group.columns[q].add(c.min(v.cols - 1));
                    factors[c][p] = V::scalar_mul_add(s_factor[q][p], stored, factors[c][p]);
                }
            }
        }
        let first = group.first_vectors::<V>();
        group.over(
            &first,
            0..v.rows,
            #[inline(always)]
            |i, mask, v| {
                for c in 0..GROUP {
                    if c < group.width {
                        let mut column = V::zero();
                        for p in 0..c + 1 {
                            column = v[p].neg_mul_add(V::splat(factors[c][p]), column);
                        }
                        column.write(group.columns[c].add(i), mask);
                    }
                }
            },
        );
        for c in 0..v.cols {
            *v.at(c, c) = *v.at(c, c) + V::Real::ONE;
        }
    })
}

/// Multiplies `c` from the left by one reflector, whose `v` has its leading one in place.
///
/// # Safety
/// The CPU has `V`'s instruction set. `v` is contiguous, and as long as the contiguous columns of
/// `c`.
pub(crate) unsafe fn apply_one<V: Lanes>(v: Vector<V::Real>, tau: V::Real, c: Matrix<V::Real>) {
    enabled!(V, {
        for start in (0..c.cols).step_by(GROUP) {
            let group = Group::new(c.column_range(start..c.cols.min(start + GROUP)));
            let mut sums = [V::zero(); GROUP];
            sweep!(V, c.rows, 0, |i, mask| {
                let (v, all) = (V::read(v.ptr.add(i), mask), group.read::<V>(i, mask));
                for k in 0..GROUP {
                    sums[k] = all[k].mul_add(v, sums[k]);
                }
            });
            let amounts = V::sums(sums);
            // A repeated column is read before any is written, so it gets the same values again.
            sweep!(V, c.rows, 0, |i, mask| {
                let (v, all) = (V::read(v.ptr.add(i), mask), group.read::<V>(i, mask));
                for k in 0..GROUP {
                    v.neg_mul_add(V::splat(tau * amounts[k]), all[k])
                        .write(group.columns[k].add(i), mask);
                }
            });
        }
    })
}
