//! The inner loops of one instruction set, as function pointers.

use crate::lanes::Lanes;
use crate::simd::tile::Tiles;
use crate::simd::{cholesky, copy, gemv, level1, lu, rank1, strips, substitute};
use crate::view::{Diagonal, Half, Matrix, Triangle, Vector};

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
    pub syr: unsafe fn(T, Vector<T>, Triangle<T>),
    pub symv: unsafe fn(T, Triangle<T>, Vector<T>, Vector<T>),
    pub trsv: unsafe fn(Triangle<T>, bool, Diagonal, Vector<T>),
    pub trsm: TriangleMatrix<T>,
    pub trmm: TriangleMatrix<T>,
    pub cholesky: unsafe fn(Triangle<T>, *mut T) -> bool,
    pub lu: unsafe fn(Matrix<T>, Vector<i32>) -> Option<usize>,
    pub tiles: Tiles<T>,
    pub tiles_in_order: Tiles<T>,
    pub lanes: usize,
}

pub(crate) type MatrixVector<T> = unsafe fn(T, Matrix<T>, Vector<T>, Vector<T>);
type TriangleMatrix<T> = unsafe fn(Matrix<T>, Half, Diagonal, Matrix<T>);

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
            ger: rank1::ger::<V>,
            syr: rank1::syr::<V>,
            symv: strips::symv::<V>,
            trsv: strips::trsv::<V>,
            trsm: substitute::apply::<V, true>,
            trmm: substitute::apply::<V, false>,
            cholesky: cholesky::factor::<V>,
            lu: lu::factor_panel::<V>,
            tiles: Tiles::of::<V, false>(),
            tiles_in_order: Tiles::of::<V, true>(),
            lanes: V::COUNT,
        };
        Self { loops }
    }
}
