//! Routines, precisions and sizes: all that the policy knows of a call.

use crate::{Level3, Op};
use std::fmt::Debug;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Precision {
    Single,
    Double,
}

impl Precision {
    pub const ALL: [Self; 2] = [Self::Single, Self::Double];

    pub const fn bytes(self) -> usize {
        match self {
            Self::Single => 4,
            Self::Double => 8,
        }
    }

    /// The first letter of a routine's name.
    pub const fn letter(self) -> char {
        match self {
            Self::Single => 's',
            Self::Double => 'd',
        }
    }
}

/// `f32` or `f64`.
pub trait Real:
    Copy + Debug + Default + PartialEq + Into<f64> + Send + Sync + sealed::Sealed + 'static
{
    const PRECISION: Precision;

    fn from_f64(value: f64) -> Self;
}

mod sealed {
    /// Staging buffers are reinterpreted, which is sound only if every bit pattern is a value.
    pub trait Sealed {}
    impl Sealed for f32 {}
    impl Sealed for f64 {}
}

impl Real for f32 {
    const PRECISION: Precision = Precision::Single;

    fn from_f64(value: f64) -> Self {
        value as f32
    }
}

impl Real for f64 {
    const PRECISION: Precision = Precision::Double;

    fn from_f64(value: f64) -> Self {
        value
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Routine {
    Gemm,
    Symm,
    Syrk,
    Syr2k,
    Trmm,
    Trsm,
    Getrf,
    Gesv,
    Potrf,
    Geqrf,
    /// `syevd` too: they differ only in algorithm and workspace.
    Syev,
    Gesvd,
}

impl Routine {
    pub const LEVEL3: [Self; 6] =
        [Self::Gemm, Self::Symm, Self::Syrk, Self::Syr2k, Self::Trmm, Self::Trsm];
    pub const LAPACK: [Self; 6] =
        [Self::Getrf, Self::Gesv, Self::Potrf, Self::Geqrf, Self::Syev, Self::Gesvd];

    pub fn of(op: Op) -> Self {
        match op {
            Op::Gemm { .. } => Self::Gemm,
            Op::Symm { .. } => Self::Symm,
            Op::Syrk { .. } => Self::Syrk,
            Op::Syr2k { .. } => Self::Syr2k,
            Op::Trmm(_) => Self::Trmm,
            Op::Trsm(_) => Self::Trsm,
        }
    }

    pub fn is_level3(self) -> bool {
        Self::LEVEL3.contains(&self)
    }

    /// Such as `dgemm`.
    pub fn name(self, precision: Precision) -> String {
        format!("{}{self:?}", precision.letter()).to_lowercase()
    }
}

/// The sizes of a call.
///
/// | Routine | `m` by `n` | `k` |
/// |---|---|---|
/// | `gemm`, `syrk`, `syr2k` | The output | The inner size |
/// | `symm`, `trmm`, `trsm` | The output | The order of A |
/// | `gesv` | A | The number of right-hand sides |
/// | Other LAPACK | A | Ignored |
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub routine: Routine,
    pub precision: Precision,
    pub m: usize,
    pub n: usize,
    pub k: usize,
}

impl Shape {
    pub fn of<M>(call: &Level3<M>, precision: Precision) -> Self {
        Self { routine: Routine::of(call.op), precision, m: call.m, n: call.n, k: call.k }
    }

    /// With one right-hand side, for `gesv`.
    pub fn square(routine: Routine, precision: Precision, order: usize) -> Self {
        let k = if routine == Routine::Gesv { 1 } else { order };
        Self { routine, precision, m: order, n: order, k }
    }

    /// The least side of the call's matrices, which a threshold is compared with.
    pub fn order(&self) -> usize {
        let sides = self.m.min(self.n);
        if self.routine.is_level3() { sides.min(self.k) } else { sides }
    }
}
