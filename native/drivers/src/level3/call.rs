//! A level-3 call: on the caller's matrices, or on tiles in some memory.

use ferroblas_kernels::Uplo;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trans {
    No,
    Yes,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Left,
    Right,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Diag {
    NonUnit,
    Unit,
}

/// The flags of `trmm` and `trsm`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Triangular {
    pub side: Side,
    pub uplo: Uplo,
    pub trans: Trans,
    pub diag: Diag,
}

/// A routine with its flags.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op {
    Gemm { trans_a: Trans, trans_b: Trans },
    Symm { side: Side, uplo: Uplo },
    Syrk { uplo: Uplo, trans: Trans },
    Syr2k { uplo: Uplo, trans: Trans },
    Trmm(Triangular),
    Trsm(Triangular),
}

/// A legal call whose output overlaps no input. The constructors take BLAS's arguments in order.
#[derive(Clone, Copy, Debug)]
pub struct Level3<M> {
    pub op: Op,
    /// The output is `m` by `n`.
    pub m: usize,
    pub n: usize,
    /// The inner size; for `symm`, `trmm` and `trsm`, the order of `a`.
    pub k: usize,
    /// Every `f32` is an `f64`, so one type serves both precisions exactly.
    pub alpha: f64,
    /// One for `trmm` and `trsm`, which always read their output.
    pub beta: f64,
    pub a: M,
    /// The same as `a` for `syrk`, `trmm` and `trsm`, which have one input.
    pub b: M,
    /// The output, which BLAS calls B in `trmm` and `trsm`.
    pub c: M,
}

impl<M: Copy> Level3<M> {
    pub fn gemm(
        trans_a: Trans,
        trans_b: Trans,
        m: usize,
        n: usize,
        k: usize,
        alpha: f64,
        a: M,
        b: M,
        beta: f64,
        c: M,
    ) -> Self {
        Self { op: Op::Gemm { trans_a, trans_b }, m, n, k, alpha, beta, a, b, c }
    }

    pub fn symm(
        side: Side,
        uplo: Uplo,
        m: usize,
        n: usize,
        alpha: f64,
        a: M,
        b: M,
        beta: f64,
        c: M,
    ) -> Self {
        Self { op: Op::Symm { side, uplo }, m, n, k: side.order(m, n), alpha, beta, a, b, c }
    }

    pub fn syrk(
        uplo: Uplo,
        trans: Trans,
        n: usize,
        k: usize,
        alpha: f64,
        a: M,
        beta: f64,
        c: M,
    ) -> Self {
        Self { op: Op::Syrk { uplo, trans }, m: n, n, k, alpha, beta, a, b: a, c }
    }

    pub fn syr2k(
        uplo: Uplo,
        trans: Trans,
        n: usize,
        k: usize,
        alpha: f64,
        a: M,
        b: M,
        beta: f64,
        c: M,
    ) -> Self {
        Self { op: Op::Syr2k { uplo, trans }, m: n, n, k, alpha, beta, a, b, c }
    }

    pub fn trmm(flags: Triangular, m: usize, n: usize, alpha: f64, a: M, b: M) -> Self {
        let k = flags.side.order(m, n);
        Self { op: Op::Trmm(flags), m, n, k, alpha, beta: 1.0, a, b: a, c: b }
    }

    pub fn trsm(flags: Triangular, m: usize, n: usize, alpha: f64, a: M, b: M) -> Self {
        Self { op: Op::Trsm(flags), ..Self::trmm(flags, m, n, alpha, a, b) }
    }

    /// The same call on other operands.
    pub fn on<N>(&self, a: N, b: N, c: N) -> Level3<N> {
        let Self { op, m, n, k, alpha, beta, .. } = *self;
        Level3 { op, m, n, k, alpha, beta, a, b, c }
    }
}

impl Side {
    /// The order of the square matrix on this side of an `m` by `n` one.
    pub fn order(self, m: usize, n: usize) -> usize {
        match self {
            Self::Left => m,
            Self::Right => n,
        }
    }
}

impl Trans {
    pub fn flipped(self) -> Self {
        match self {
            Self::No => Self::Yes,
            Self::Yes => Self::No,
        }
    }

    /// A row and a column, or two sizes, as they are before transposing.
    pub fn stored<T>(self, row: T, column: T) -> (T, T) {
        match self {
            Self::No => (row, column),
            Self::Yes => (column, row),
        }
    }
}
