//! How far the scales of a matrix's rows or columns spread. Where that is far, the matrix is *graded*,
//! and a method that is accurate only relative to the largest value would lose the small ones.

use crate::cuts::Cuts;
use crate::storage::tiles::open;
use crate::{MatRef, Real};
pub use ferroblas_kernels::grading::EVEN_SCALES;
use ferroblas_kernels::grading::Visit;
use ferroblas_kernels::{Uplo, Vector, View};

/// The side of a tile.
const SIDE: usize = 256;

/// For that half of `a`.
pub fn symmetric<T: Real>(a: MatRef<T>, uplo: Uplo) -> f64 {
    let order = a.rows();
    spread(order, &|visit| {
        for cols in Cuts::new(order, (SIDE * SIDE / order.max(1)).max(1), 1).iter() {
            let rows = if uplo == Uplo::Upper { 0..cols.end } else { cols.start..order };
            open([a.block(rows.clone(), cols.clone())], [], |[tile], []| {
                for j in cols.clone() {
                    let stored = uplo.rows(j, order);
                    let part = tile
                        .column(j - cols.start)
                        .part(stored.start - rows.start..stored.end - rows.start);
                    visit(stored.start, j, part);
                }
            });
        }
    })
}

/// For a symmetric matrix with the diagonal `d` and beside it `e`.
pub fn tridiagonal<T: Real>(d: MatRef<T>, e: MatRef<T>) -> f64 {
    spread(d.rows(), &|visit| {
        open([d, e], [], |both, []| {
            for (below, line) in both.into_iter().enumerate() {
                (0..line.rows()).for_each(|j| visit(j + below, j, line.column(0).part(j..j + 1)));
            }
        });
    })
}

fn spread<T: Real>(order: usize, scan: &dyn Fn(Visit<T>)) -> f64 {
    let mut work = [vec![T::ZERO; order], vec![T::ZERO; order]];
    T::kernels().spread_of_scales(scan, work.each_mut().map(|zeros| Vector::from_slice(zeros)))
}

/// For singular values, which lose the spread of the rows' scales times that of the columns'.
pub fn general<T: Real>(a: MatRef<T>) -> f64 {
    // The longer side is taken a slice at a time, so that it needs no long list.
    let is_wide = a.rows() < a.cols();
    let tall = a.transposed_if(is_wide);
    let (mut short, mut spreads) = (vec![T::ZERO; tall.cols()], [Spread::NONE; 2]);
    for slice in Cuts::new(tall.rows(), 16 * SIDE, 1).iter() {
        let mut long = vec![T::ZERO; slice.len()];
        for part in Cuts::new(tall.cols(), SIDE, 1).iter() {
            let tile = tall.block(slice.clone(), part.clone()).transposed_if(is_wide);
            let (rows, cols) = if is_wide {
                (&mut short[part], &mut long[..])
            } else {
                (&mut long[..], &mut short[part])
            };
            open([tile], [], |[tile], []| {
                for (j, in_column) in cols.iter_mut().enumerate() {
                    let column = tile.column(j);
                    *in_column = in_column.max(column.get(T::kernels().iamax(column)).abs());
                    rows.iter_mut()
                        .enumerate()
                        .for_each(|(i, in_row)| *in_row = in_row.max(column.get(i).abs()));
                }
            });
        }
        spreads[0].add(&long);
    }
    spreads[1].add(&short);
    spreads.iter().map(|spread| spread.greatest / spread.least).product::<f64>().max(1.0)
}

/// The spread up to which a library's `gesdd` is as accurate as F2J's. Deflation changes a singular
/// value by the square of its tolerance's share of it.
pub fn allowed_in_gesdd<T: Real>() -> f64 {
    EVEN_SCALES.max(T::EPSILON.into().sqrt().recip() / 64.0)
}

/// The least and the greatest of some scales. Zeros are ignored, as their rows affect no other.
struct Spread {
    least: f64,
    greatest: f64,
}

impl Spread {
    const NONE: Self = Self { least: f64::INFINITY, greatest: 0.0 };

    fn add<T: Real>(&mut self, scales: &[T]) {
        for scale in scales.iter().map(|&scale| scale.into()).filter(|&scale| scale > 0.0) {
            (self.least, self.greatest) = (self.least.min(scale), self.greatest.max(scale));
        }
    }
}
