//! A LAPACK call: on the caller's matrices, or on their copies in a device's memory.

use crate::{Part, Precision, Routine, Shape, Uplo};

/// What `gesvd` does with one side's singular vectors: the jobs `A`, `S`, `O` and `N`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Vectors {
    All,
    Thin,
    Overwrite,
    None,
}

/// A legal call, less its workspace and `info`. `M` is a matrix or vector of reals, and `P` a vector
/// of 32-bit pivots, counted from one. An operand that the call does not reference is not touched.
#[derive(Clone, Copy, Debug)]
pub enum Lapack<M, P = M> {
    Getrf {
        m: usize,
        n: usize,
        a: M,
        pivots: P,
    },
    Gesv {
        n: usize,
        nrhs: usize,
        a: M,
        pivots: P,
        b: M,
    },
    Potrf {
        uplo: Uplo,
        n: usize,
        a: M,
    },
    Geqrf {
        m: usize,
        n: usize,
        a: M,
        tau: M,
    },
    /// `syev` and `syevd`.
    Syev {
        vectors: bool,
        uplo: Uplo,
        n: usize,
        a: M,
        w: M,
    },
    Gesvd {
        job_u: Vectors,
        job_vt: Vectors,
        m: usize,
        n: usize,
        a: M,
        s: M,
        u: M,
        vt: M,
    },
}

/// What a call does with one operand. One that it does not reference has no columns.
#[derive(Clone, Copy, Debug)]
pub struct Role {
    pub rows: usize,
    pub columns: usize,
    pub read: Option<Part>,
    /// `None` also where LAPACK leaves only rubbish: the caller's input then stays.
    pub written: Option<Part>,
}

impl Role {
    fn updated(rows: usize, columns: usize, part: Part) -> Self {
        Self { rows, columns, read: Some(part), written: Some(part) }
    }

    fn output(rows: usize, columns: usize) -> Self {
        Self { rows, columns, read: None, written: Some(Part::All) }
    }
}

impl<M: Copy, P: Copy> Lapack<M, P> {
    pub fn shape(&self, precision: Precision) -> Shape {
        let (routine, m, n, k) = match *self {
            Self::Getrf { m, n, .. } => (Routine::Getrf, m, n, 0),
            Self::Gesv { n, nrhs, .. } => (Routine::Gesv, n, n, nrhs),
            Self::Potrf { n, .. } => (Routine::Potrf, n, n, 0),
            Self::Geqrf { m, n, .. } => (Routine::Geqrf, m, n, 0),
            Self::Syev { n, .. } => (Routine::Syev, n, n, 0),
            Self::Gesvd { m, n, .. } => (Routine::Gesvd, m, n, 0),
        };
        Shape { routine, precision, m, n, k }
    }

    /// The matrix that is factored.
    pub fn a(&self) -> M {
        let (Self::Getrf { a, .. }
        | Self::Gesv { a, .. }
        | Self::Potrf { a, .. }
        | Self::Geqrf { a, .. }
        | Self::Syev { a, .. }
        | Self::Gesvd { a, .. }) = *self;
        a
    }

    /// The same call on other operands. It visits `a` first.
    pub fn map<N, Q>(
        &self,
        mut real: impl FnMut(M, Role) -> N,
        integer: impl FnOnce(P, Role) -> Q,
    ) -> Lapack<N, Q> {
        let whole = |rows, columns| Role::updated(rows, columns, Part::All);
        let vector = |len| Role::output(len, 1);
        match *self {
            Self::Getrf { m, n, a, pivots } => {
                let a = real(a, whole(m, n));
                Lapack::Getrf { m, n, a, pivots: integer(pivots, vector(m.min(n))) }
            }
            Self::Gesv { n, nrhs, a, pivots, b } => {
                let (a, b) = (real(a, whole(n, n)), real(b, whole(n, nrhs)));
                Lapack::Gesv { n, nrhs, a, pivots: integer(pivots, vector(n)), b }
            }
            Self::Potrf { uplo, n, a } => {
                Lapack::Potrf { uplo, n, a: real(a, Role::updated(n, n, Part::Triangle(uplo))) }
            }
            Self::Geqrf { m, n, a, tau } => {
                Lapack::Geqrf { m, n, a: real(a, whole(m, n)), tau: real(tau, vector(m.min(n))) }
            }
            Self::Syev { vectors, uplo, n, a, w } => {
                let written = vectors.then_some(Part::All);
                let a = real(a, Role { written, ..Role::updated(n, n, Part::Triangle(uplo)) });
                Lapack::Syev { vectors, uplo, n, a, w: real(w, vector(n)) }
            }
            Self::Gesvd { job_u, job_vt, m, n, a, s, u, vt } => {
                let rank = m.min(n);
                let written = [job_u, job_vt].contains(&Vectors::Overwrite).then_some(Part::All);
                let vectors = |job, order, thin: (usize, usize)| match job {
                    Vectors::All => Role::output(order, order),
                    Vectors::Thin => Role::output(thin.0, thin.1),
                    Vectors::Overwrite | Vectors::None => Role::output(order, 0),
                };
                let a = real(a, Role { written, ..whole(m, n) });
                let s = real(s, vector(rank));
                let u = real(u, vectors(job_u, m, (m, rank)));
                let vt = real(vt, vectors(job_vt, n, (rank, n)));
                Lapack::Gesvd { job_u, job_vt, m, n, a, s, u, vt }
            }
        }
    }
}
