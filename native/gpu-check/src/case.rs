//! The calls that exercise a routine.

use ferroblas_gpu::{
    Diag, Lapack, Level3, Op, Part, Role, Routine, Side, Trans, Triangular, Uplo, Vectors,
};

const TRANS: [Trans; 2] = [Trans::No, Trans::Yes];
const UPLO: [Uplo; 2] = [Uplo::Lower, Uplo::Upper];
const SIDE: [Side; 2] = [Side::Left, Side::Right];
const DIAG: [Diag; 2] = [Diag::NonUnit, Diag::Unit];
const JOBS: [Vectors; 4] = [Vectors::Thin, Vectors::All, Vectors::Overwrite, Vectors::None];
const ALPHA: f64 = -1.25;
const BETA: [f64; 2] = [0.0, 0.75];

/// A call without its operands.
#[derive(Clone, Copy, Debug)]
pub enum Case {
    Level3(Level3<()>),
    Lapack(Lapack<()>),
}

fn pairs<A: Copy, B: Copy>(first: &[A], second: &[B]) -> Vec<(A, B)> {
    first.iter().flat_map(|&a| second.iter().map(move |&b| (a, b))).collect()
}

impl Case {
    /// Every combination of the routine's flags, the commonest first. Those that take any shape of
    /// matrix get both `m` by `n` and `n` by `m`.
    pub fn all(routine: Routine, m: usize, n: usize, k: usize) -> Vec<Self> {
        if routine.is_level3() {
            level3(routine, m, n, k).into_iter().map(Self::Level3).collect()
        } else {
            lapack(routine, m, n, k).into_iter().map(Self::Lapack).collect()
        }
    }

    /// The commonest call of this order, with one right-hand side for `gesv`.
    pub fn square(routine: Routine, order: usize) -> Self {
        Self::all(routine, order, order, if routine == Routine::Gesv { 1 } else { order })[0]
    }

    /// What it does with each real operand, in the order of the arguments. Level 3 always has
    /// three: two inputs, of which the second may be empty, and the output.
    pub(crate) fn roles(&self) -> Vec<Role> {
        match self {
            Self::Level3(call) => level3_roles(call).into(),
            Self::Lapack(call) => {
                let mut roles = Vec::new();
                call.map(|(), role| roles.push(role), |(), _| ());
                roles
            }
        }
    }
}

fn level3(routine: Routine, m: usize, n: usize, k: usize) -> Vec<Level3<()>> {
    let triangular = pairs(&pairs(&SIDE, &UPLO), &pairs(&TRANS, &DIAG)).into_iter();
    let triangular =
        triangular.map(|((side, uplo), (trans, diag))| Triangular { side, uplo, trans, diag });
    let two_flags = pairs(&pairs(&[0, 1], &[0, 1]), &BETA).into_iter();
    let scaling = two_flags.map(|((i, j), beta)| match routine {
        Routine::Gemm => Level3::gemm(TRANS[i], TRANS[j], m, n, k, ALPHA, (), (), beta, ()),
        Routine::Symm => Level3::symm(SIDE[i], UPLO[j], m, n, ALPHA, (), (), beta, ()),
        Routine::Syrk => Level3::syrk(UPLO[i], TRANS[j], n, k, ALPHA, (), beta, ()),
        _ => Level3::syr2k(UPLO[i], TRANS[j], n, k, ALPHA, (), (), beta, ()),
    });
    match routine {
        Routine::Trmm => triangular.map(|flags| Level3::trmm(flags, m, n, ALPHA, (), ())).collect(),
        Routine::Trsm => triangular.map(|flags| Level3::trsm(flags, m, n, ALPHA, (), ())).collect(),
        _ => scaling.collect(),
    }
}

fn lapack(routine: Routine, m: usize, n: usize, nrhs: usize) -> Vec<Lapack<()>> {
    let shapes = [(m, n), (n, m)];
    let (a, b, pivots, tau, w, s, u, vt) = Default::default();
    match routine {
        Routine::Getrf => shapes.map(|(m, n)| Lapack::Getrf { m, n, a, pivots }).into(),
        Routine::Gesv => [nrhs, 0].map(|nrhs| Lapack::Gesv { n, nrhs, a, pivots, b }).into(),
        Routine::Potrf => UPLO.map(|uplo| Lapack::Potrf { uplo, n, a }).into(),
        Routine::Geqrf => shapes.map(|(m, n)| Lapack::Geqrf { m, n, a, tau }).into(),
        Routine::Syev => pairs(&[true, false], &UPLO)
            .into_iter()
            .map(|(vectors, uplo)| Lapack::Syev { vectors, uplo, n, a, w })
            .collect(),
        _ => pairs(&shapes, &pairs(&JOBS, &JOBS))
            .into_iter()
            .filter(|&(_, jobs)| jobs != (Vectors::Overwrite, Vectors::Overwrite))
            .map(|((m, n), (job_u, job_vt))| Lapack::Gesvd { job_u, job_vt, m, n, a, s, u, vt })
            .collect(),
    }
}

fn level3_roles(&Level3 { op, m, n, k, beta, .. }: &Level3<()>) -> [Role; 3] {
    let input = |(rows, columns), part| Role { rows, columns, read: Some(part), written: None };
    let whole = |shape| input(shape, Part::All);
    let absent = whole((1, 0));
    let (a, b, part) = match op {
        Op::Gemm { trans_a, trans_b } => {
            (whole(trans_a.stored(m, k)), whole(trans_b.stored(k, n)), Part::All)
        }
        Op::Symm { uplo, .. } => (input((k, k), Part::Triangle(uplo)), whole((m, n)), Part::All),
        Op::Syrk { uplo, trans } => (whole(trans.stored(n, k)), absent, Part::Triangle(uplo)),
        Op::Syr2k { uplo, trans } => {
            (whole(trans.stored(n, k)), whole(trans.stored(n, k)), Part::Triangle(uplo))
        }
        Op::Trmm(Triangular { uplo, diag, .. }) | Op::Trsm(Triangular { uplo, diag, .. }) => {
            let part = if diag == Diag::Unit { Part::UnitTriangle } else { Part::Triangle };
            (input((k, k), part(uplo)), absent, Part::All)
        }
    };
    [a, b, Role { rows: m, columns: n, read: (beta != 0.0).then_some(part), written: Some(part) }]
}
