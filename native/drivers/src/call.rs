//! A long call: what it needs, and which driver it enters.

use crate::driver::Driver;
use crate::factor::{inverse, least_squares, qr};
use crate::level3::product;
use crate::route::{Route, Tier, route};
use crate::storage::tiles::run_of;
use crate::team::Team;
use crate::workspace::{self, Needs};
use crate::{
    ArrayMatrix, Blocking, Eigenproblem, GeneralEigenproblem, Level3, Library, MatMut, MatRef, Op,
    Real, Svd,
};
use ferroblas_kernels::halves::{self, Engine};
use ferroblas_kernels::{Diagonal, Failure, Uplo, View};
use std::sync::atomic::{AtomicI32, AtomicUsize, Ordering::Relaxed};

/// A legal call, with its flags turned into transposed views where they can be. A vector is a column.
#[derive(Clone, Copy)]
pub enum Call<'a, T> {
    /// The operands as they are stored, and the output once more. `alpha` is not zero.
    Level3(Level3<MatRef<'a, T>>, MatMut<'a, T>),
    Gemv {
        alpha: T,
        a: MatRef<'a, T>,
        x: MatRef<'a, T>,
        beta: T,
        y: MatMut<'a, T>,
    },
    /// With `b`, it is `gesv`.
    Getrf {
        a: MatMut<'a, T>,
        pivots: ArrayMatrix<'a, i32>,
        b: Option<MatMut<'a, T>>,
    },
    Getrs {
        a: MatRef<'a, T>,
        pivots: ArrayMatrix<'a, i32>,
        transposed: bool,
        b: MatMut<'a, T>,
    },
    Getri {
        a: MatMut<'a, T>,
        pivots: ArrayMatrix<'a, i32>,
    },
    /// With `b`, it is `posv`. These three take packed storage too.
    Potrf {
        lower: MatMut<'a, T>,
        b: Option<MatMut<'a, T>>,
    },
    Potrs {
        lower: MatRef<'a, T>,
        b: MatMut<'a, T>,
    },
    Potri {
        lower: MatMut<'a, T>,
    },
    Trtrs {
        a: MatRef<'a, T>,
        uplo: Uplo,
        diagonal: Diagonal,
        b: MatMut<'a, T>,
    },
    Trtri {
        a: MatMut<'a, T>,
        uplo: Uplo,
        diagonal: Diagonal,
    },
    Geqrf {
        a: MatMut<'a, T>,
        tau: MatMut<'a, T>,
    },
    Orgqr {
        a: MatMut<'a, T>,
        tau: MatRef<'a, T>,
    },
    Ormqr {
        a: MatRef<'a, T>,
        tau: MatRef<'a, T>,
        transposed: bool,
        c: MatMut<'a, T>,
    },
    Gels {
        a: MatMut<'a, T>,
        transposed: bool,
        b: MatMut<'a, T>,
    },
    /// With the place for the number of values.
    Eigenproblem(Eigenproblem<'a, T>, &'a AtomicUsize),
    /// With the place for the rank of a least-squares problem.
    Svd(Svd<'a, T>, &'a AtomicUsize),
    Geev(GeneralEigenproblem<'a, T>),
}

/// What the program around a call gives it.
pub struct Host<'a, T> {
    pub team: &'a dyn Team,
    pub blocking: Blocking,
    pub library: Option<Library<'a>>,
    /// The caller's workspace, as a column.
    pub work: Option<MatMut<'a, T>>,
    /// False if the calling thread holds scratch already, which waiting for more could deadlock.
    pub may_wait: bool,
    /// True if the library has had its turn, and only plain Java would be left.
    pub is_last_resort: bool,
    /// False to keep to the methods that need no workspace of the order of the input.
    pub may_take_bulk: bool,
}

impl<'a, T: Real> Call<'a, T> {
    /// Says who served the call and, unless it was declined, how it ended.
    pub fn run(self, host: &Host<T>) -> (Route, Result<(), Failure>) {
        let route = route(&self, host);
        if route.tier == Tier::Declined || self.output().is_empty() && !self.can_fail() {
            return (route, Ok(()));
        }
        let library = host.library.as_ref().filter(|_| route.tier == Tier::Library);
        let needs = match self {
            Call::Level3(..) if library.is_some() => Needs::default(),
            _ => self.needs(&host.blocking),
        };
        let outcome = workspace::reserve(
            needs,
            host,
            self.output().input().array(),
            |[spare, bulk], panels| {
                self.enter(&Driver {
                    team: host.team,
                    blocking: &host.blocking,
                    library,
                    spare,
                    bulk,
                    panels,
                })
            },
        );
        outcome.flatten().map_or_else(|declined| (declined, Ok(())), |outcome| (route, outcome))
    }

    fn output(self) -> MatMut<'a, T> {
        match self {
            Self::Level3(_, c) | Self::Gemv { y: c, .. } | Self::Ormqr { c, .. } => c,
            Self::Getrs { b, .. } | Self::Potrs { b, .. } | Self::Trtrs { b, .. } => b,
            Self::Potrf { lower, .. } | Self::Potri { lower } => lower,
            Self::Getrf { a, .. } | Self::Getri { a, .. } | Self::Trtri { a, .. } => a,
            Self::Geqrf { a, .. } | Self::Orgqr { a, .. } | Self::Gels { a, .. } => a,
            Self::Eigenproblem(Eigenproblem { values, .. }, _)
            | Self::Svd(Svd { values, .. }, _) => values,
            Self::Geev(problem) => problem.a,
        }
    }

    /// Whether there is something to report even if the output is empty.
    fn can_fail(self) -> bool {
        matches!(self, Self::Trtrs { .. } | Self::Gels { .. })
    }

    fn needs(self, blocking: &Blocking) -> Needs {
        let output = self.output();
        let product = product::needs(blocking, output.rows(), output.cols());
        match self {
            Self::Level3(
                Level3 { op: Op::Gemm { .. } | Op::Syrk { .. } | Op::Syr2k { .. }, .. },
                _,
            )
            | Self::Gemv { .. } => product,
            Self::Getri { a, .. } => inverse::getri_needs(blocking, a.rows()),
            Self::Geqrf { tau, .. } => {
                qr::needs(blocking, tau.rows(), [output.rows(), output.cols()])
            }
            Self::Orgqr { tau, .. } | Self::Ormqr { tau, .. } => {
                qr::needs(blocking, tau.rows(), [output.rows(), output.cols()])
            }
            Self::Gels { a, b, .. } => least_squares::needs(blocking, a, b.cols()),
            Self::Eigenproblem(problem, _) => problem.needs(blocking),
            Self::Svd(problem, _) => problem.needs(blocking),
            Self::Geev(problem) => problem.needs(blocking),
            _ => Needs { spare: 0, ..product },
        }
    }

    fn enter(self, driver: &Driver<'a, T>) -> Result<Result<(), Failure>, Route> {
        match self {
            Self::Level3(call, c) => driver.level3(&call, c),
            Self::Gemv { alpha, a, x, beta, y } => driver.gemm(alpha, a, x, beta, y),
            Self::Getrf { a, pivots: given, b } => {
                let pivots = Vec::from_iter((0..a.rows().min(a.cols())).map(|_| AtomicI32::new(0)));
                let outcome = driver.lu(a, &pivots);
                if let (Ok(()), Some(b)) = (outcome, b) {
                    halves::getrs(driver, a.input(), &pivots, false, b);
                }
                let pivots = Vec::from_iter(pivots.into_iter().map(AtomicI32::into_inner));
                given.array.write(&run_of(given.offset, pivots.len()), &pivots);
                return Ok(outcome);
            }
            Self::Getrs { a, pivots, transposed, b } => {
                let pivots = Vec::from_iter(read(pivots, a.rows()).into_iter().map(AtomicI32::new));
                halves::getrs(driver, a, &pivots, transposed, b);
            }
            Self::Getri { a, pivots } => return Ok(driver.getri(a, &read(pivots, a.rows()))),
            Self::Potrf { lower, b } => {
                let solve =
                    |()| b.into_iter().for_each(|b| halves::potrs(driver, lower.input(), b));
                return Ok(driver.cholesky(lower).map(solve));
            }
            Self::Potrs { lower, b } => halves::potrs(driver, lower, b),
            Self::Potri { lower } => {
                return Ok(driver
                    .trtri(lower, Uplo::Lower, Diagonal::Stored)
                    .map(|()| driver.lauum(lower)));
            }
            Self::Trtrs { a, uplo, diagonal, b } => {
                let checked =
                    if diagonal == Diagonal::Unit { Ok(()) } else { driver.require_nonsingular(a) };
                return Ok(checked.map(|()| driver.trsm(T::ONE, a, uplo, diagonal, b)));
            }
            Self::Trtri { a, uplo, diagonal } => return Ok(driver.trtri(a, uplo, diagonal)),
            Self::Geqrf { a, tau } => driver.geqrf(a, tau),
            Self::Orgqr { a, tau } => driver.orgqr(a, tau),
            Self::Ormqr { a, tau, transposed, c } => driver.ormqr(a, tau, transposed, c),
            Self::Gels { a, transposed, b } => return driver.gels(a, transposed, b),
            Self::Eigenproblem(problem, found) => {
                return Ok(driver.eigenproblem(problem).map(|count| found.store(count, Relaxed)));
            }
            Self::Geev(problem) => {
                // LAPACK's `info` says that the values after that many have converged.
                let none = Failure { column: problem.a.rows() - 1 };
                return Ok(driver.general_eigenproblem(problem).map_err(|_| none));
            }
            Self::Svd(problem, found) => {
                return Ok(driver.svd(problem)?.map(|rank| found.store(rank, Relaxed)));
            }
        }
        Ok(Ok(()))
    }
}

fn read(pivots: ArrayMatrix<i32>, count: usize) -> Vec<i32> {
    let mut copy = vec![0; count];
    pivots.array.read(&run_of(pivots.offset, count), &mut copy);
    copy
}
