//! The inner loops of one instruction set, as function pointers.

use crate::band::Band;
use crate::lanes::Lanes;
use crate::simd::householder::TriangularFactor;
use crate::simd::secular::Root;
use crate::simd::tile::Microkernels;
use crate::simd::two_products::TwoProducts;
use crate::simd::{
    band, bulge, cholesky, copy, gemv, householder, level1, lu, panel, rank1, reduction, rotations,
    secular, strips, substitute, two_products,
};
use crate::triangle::Triangle;
use crate::view::{Diagonal, Matrix, Uplo, Vector};
use std::ops::Range;

/// Every routine in one precision, on an instruction set that this CPU has.
///
/// The methods keep reference BLAS and LAPACK's meaning, and panic if the shapes do not match.
pub struct Kernels<T> {
    pub(crate) loops: Loops<T>,
}

/// Each entry's conditions are stated on the function in `simd` that it points to.
#[derive(Clone, Copy)]
pub(crate) struct Loops<T> {
    pub dot: unsafe fn(Vector<T>, Vector<T>) -> T,
    pub sum_of_squares: unsafe fn(Vector<T>) -> T,
    pub asum: unsafe fn(Vector<T>) -> T,
    pub iamax: unsafe fn(Vector<T>) -> usize,
    pub axpy: unsafe fn(T, Vector<T>, Vector<T>),
    pub scal: unsafe fn(T, Vector<T>),
    pub copy: unsafe fn(Matrix<T>, Matrix<T>),
    pub add_columns: MatrixVector<T>,
    pub dot_columns: MatrixVector<T>,
    pub ger: unsafe fn(T, Vector<T>, Vector<T>, Matrix<T>),
    pub syr: OuterHalf<T>,
    pub symv: unsafe fn(T, Triangle<T>, Vector<T>, Vector<T>),
    pub trsv: unsafe fn(Triangle<T>, bool, Diagonal, Vector<T>),
    pub trsm: TriangleMatrix<T>,
    pub trmm: TriangleMatrix<T>,
    pub cholesky: unsafe fn(Triangle<T>, *mut T) -> bool,
    pub lu: unsafe fn(Matrix<T>, Vector<i32>) -> Option<usize>,
    pub swap: unsafe fn(Vector<T>, Vector<T>),
    pub ger_unfused: unsafe fn(T, Vector<T>, Vector<T>, Matrix<T>),
    pub syr_unfused: OuterHalf<T>,
    pub syr2: OuterHalf<T>,
    pub trmv: unsafe fn(Triangle<T>, bool, Diagonal, Vector<T>),
    pub solve_panel: unsafe fn(Band<T>, Diagonal, Matrix<T>),
    pub add_band_columns: BandVector<T>,
    pub dot_band_columns: BandVector<T>,
    pub band_cholesky: unsafe fn(Matrix<T>, usize) -> bool,
    pub factor_group: unsafe fn(Matrix<T>, Vector<T>) -> TriangularFactor<T>,
    pub form_triangular_factor: unsafe fn(Matrix<T>, Vector<T>) -> TriangularFactor<T>,
    pub expand_group: unsafe fn(Matrix<T>, &TriangularFactor<T>),
    pub apply_group: GroupMatrix<T>,
    pub apply_group_across: GroupMatrix<T>,
    pub apply_reflector: unsafe fn(Vector<T>, T, Matrix<T>),
    /// In the order of `Products`.
    pub reduction_passes: [ReductionPass<T>; 3],
    pub rotate: unsafe fn(&[rotations::Chain], *const T, Matrix<T>),
    pub chase_bulge: unsafe fn(&bulge::Sweep<T>),
    /// For two matrices, and for one.
    pub two_products: [unsafe fn(&TwoProducts<T>); 2],
    pub secular_sums: SecularSums<T>,
    pub secular_divide: SecularDivide<T>,
    pub tiles: Microkernels<T>,
    pub tiles_in_order: Microkernels<T>,
    pub lanes: usize,
}

pub(crate) type MatrixVector<T> = unsafe fn(T, Matrix<T>, Vector<T>, Vector<T>);
type OuterHalf<T> = unsafe fn(T, Vector<T>, Vector<T>, Triangle<T>);
type BandVector<T> = unsafe fn(T, Band<T>, Vector<T>, Vector<T>);
type GroupMatrix<T> = unsafe fn(Matrix<T>, &TriangularFactor<T>, bool, Matrix<T>);
type ReductionPass<T> = unsafe fn(&reduction::Pass<T>, Range<usize>);
type SecularSums<T> = unsafe fn(Root<T>, &[T], &[T]) -> [T; 2];
type SecularDivide<T> = unsafe fn(Root<T>, Option<Root<T>>, &[T], &mut [T]);
type TriangleMatrix<T> = unsafe fn(Matrix<T>, Uplo, Diagonal, Matrix<T>);

impl<T> Kernels<T> {
    pub(crate) const fn of<V: Lanes<Real = T>>() -> Self {
        let loops = Loops {
            dot: level1::dot::<V>,
            sum_of_squares: level1::sum_of_squares::<V>,
            asum: level1::asum::<V>,
            iamax: level1::iamax::<V>,
            axpy: level1::axpy::<V>,
            scal: level1::scal::<V>,
            copy: copy::copy::<V>,
            add_columns: gemv::add_columns::<V>,
            dot_columns: gemv::dot_columns::<V>,
            ger: rank1::ger::<V, true>,
            syr: rank1::syr::<V, true>,
            symv: strips::symv::<V>,
            trsv: strips::trsv::<V>,
            trsm: substitute::apply::<V, true>,
            trmm: substitute::apply::<V, false>,
            cholesky: cholesky::factor::<V>,
            lu: lu::factor_panel::<V>,
            swap: level1::swap::<V>,
            ger_unfused: rank1::ger::<V, false>,
            syr_unfused: rank1::syr::<V, false>,
            syr2: rank1::syr2::<V>,
            trmv: strips::trmv::<V>,
            solve_panel: panel::solve::<V>,
            add_band_columns: band::add_columns::<V>,
            dot_band_columns: band::dot_columns::<V>,
            band_cholesky: band::cholesky::<V>,
            factor_group: householder::factor::<V>,
            form_triangular_factor: householder::triangular_factor::<V>,
            expand_group: householder::expand::<V>,
            apply_group: householder::apply::<V>,
            apply_group_across: householder::apply_across::<V>,
            apply_reflector: householder::apply_one::<V>,
            reduction_passes: [
                reduction::run::<V, true, false>,
                reduction::run::<V, false, true>,
                reduction::run::<V, true, true>,
            ],
            rotate: rotations::apply::<V>,
            chase_bulge: bulge::chase::<V>,
            two_products: [two_products::run::<V, false>, two_products::run::<V, true>],
            secular_sums: secular::sums::<V>,
            secular_divide: secular::divide::<V>,
            tiles: Microkernels::of::<V, false>(),
            tiles_in_order: Microkernels::of::<V, true>(),
            lanes: V::COUNT,
        };
        Self { loops }
    }
}
