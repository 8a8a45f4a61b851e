//! The arguments of each `@driver` routine, as `ferroblas_drivers` takes them.

use super::arguments::{Arguments, OperandLocation};
use crate::shared_array::{Primitive, SharedArray};
use ferroblas_drivers::plan::{MatrixName, Plan};
use ferroblas_drivers::{Call, MatMut, MatRef, Real, Side, Trans, Triangular, Uplo, View};
use std::sync::atomic::AtomicUsize;

/// A call's arguments, with the array of each slot.
pub struct Reader<'a, T> {
    pub arguments: Arguments<'a>,
    pub reals: &'a [SharedArray<T>],
    pub integers: &'a [SharedArray<i32>],
    /// Gets the routine's integer result beside `info`, if it has one.
    pub count: &'a AtomicUsize,
}

impl<'a, T: Real + Primitive> Reader<'a, T> {
    /// `routine` is the name without its precision.
    ///
    /// # Safety
    /// The arguments are those of a checked call to it, which owns its outputs.
    pub unsafe fn call(&self, routine: &str) -> Call<'a, T> {
        let arguments = &self.arguments;
        // SAFETY: by the caller's promise.
        let output = |view| unsafe { MatMut::new(view) };
        let (size, real) = (|| arguments.size(), || T::from_f64(arguments.real()));
        let transposed = || arguments.trans() == Trans::Yes;
        let matrix = |rows, cols| self.view(arguments.matrix(), rows, cols);
        let list = |len| self.view(arguments.vector(), len, 1);
        let pivots = || arguments.vector().matrix(self.integers);
        if let Some(call) = arguments.level3(routine) {
            let plan = Plan { call: call.on((), (), ()), edge: 1 };
            let [a, b, c] =
                [(call.a, MatrixName::A), (call.b, MatrixName::B), (call.c, MatrixName::C)]
                    .map(|(place, name)| self.view(place, plan.size(name).0, plan.size(name).1));
            return Call::Level3(call.on(a, b, c), output(c));
        }
        match routine {
            "gemv" => {
                let (transposed, m, n, alpha) = (transposed(), size(), size(), real());
                let a = matrix(m, n).transposed_if(transposed);
                Call::Gemv {
                    alpha,
                    a,
                    x: self.strided(a.cols()),
                    beta: real(),
                    y: output(self.strided(a.rows())),
                }
            }
            "getrf" | "getf2" => {
                Call::Getrf { a: output(matrix(size(), size())), pivots: pivots(), b: None }
            }
            "gesv" => {
                let (n, sides) = (size(), size());
                Call::Getrf {
                    a: output(matrix(n, n)),
                    pivots: pivots(),
                    b: Some(output(matrix(n, sides))),
                }
            }
            "getrs" => {
                let (transposed, n, sides) = (transposed(), size(), size());
                Call::Getrs {
                    a: matrix(n, n),
                    pivots: pivots(),
                    transposed,
                    b: output(matrix(n, sides)),
                }
            }
            "getri" => {
                let n = size();
                Call::Getri { a: output(matrix(n, n)), pivots: pivots() }
            }
            "potrf" | "potf2" | "pptrf" | "potri" | "pptri" | "posv" | "ppsv" | "potrs"
            | "pptrs" => {
                let (uplo, n) = (arguments.uplo(), size());
                let sides = matches!(&routine[2..], "sv" | "trs").then(size);
                let stored =
                    if routine.starts_with("pp") { self.packed(n, uplo) } else { matrix(n, n) };
                let lower = stored.transposed_if(uplo == Uplo::Upper);
                match (&routine[2..], sides.map(|sides| output(matrix(n, sides)))) {
                    ("tri", _) => Call::Potri { lower: output(lower) },
                    ("trs", Some(b)) => Call::Potrs { lower, b },
                    (_, b) => Call::Potrf { lower: output(lower), b },
                }
            }
            "trtrs" | "trtri" => {
                let (uplo, solves) = (arguments.uplo(), routine == "trtrs");
                let trans = if solves { arguments.trans() } else { Trans::No };
                let flags = Triangular { side: Side::Left, uplo, trans, diag: arguments.diag() };
                let (n, sides) = (size(), solves.then(size));
                let (a, uplo, diagonal) = flags.on_the_left(matrix(n, n));
                match sides {
                    Some(sides) => Call::Trtrs { a, uplo, diagonal, b: output(matrix(n, sides)) },
                    None => Call::Trtri { a: output(a), uplo, diagonal },
                }
            }
            "geqrf" | "gelqf" => {
                let a = matrix(size(), size()).transposed_if(routine == "gelqf");
                Call::Geqrf { a: output(a), tau: output(list(a.rows().min(a.cols()))) }
            }
            "orgqr" | "orglq" => {
                let (m, n, k) = (size(), size(), size());
                Call::Orgqr {
                    a: output(matrix(m, n).transposed_if(routine == "orglq")),
                    tau: list(k),
                }
            }
            "ormqr" => {
                let (side, transposed, m, n, k) =
                    (arguments.side(), transposed(), size(), size(), size());
                let (a, tau, right) = (matrix(side.order(m, n), k), list(k), side == Side::Right);
                Call::Ormqr {
                    a,
                    tau,
                    transposed: transposed != right,
                    c: output(matrix(m, n).transposed_if(right)),
                }
            }
            "gels" => {
                let (transposed, m, n, sides) = (transposed(), size(), size(), size());
                Call::Gels {
                    a: output(matrix(m, n)),
                    transposed,
                    b: output(matrix(m.max(n), sides)),
                }
            }
            // SAFETY: by the caller's promise.
            _ => unsafe { self.spectral_call(routine) },
        }
    }

    pub(super) fn view(&self, place: OperandLocation, rows: usize, cols: usize) -> MatRef<'a, T> {
        MatRef::new(place.matrix(self.reals), rows, cols)
    }

    pub(super) fn packed(&self, order: usize, uplo: Uplo) -> MatRef<'a, T> {
        let place = self.arguments.vector();
        MatRef::packed(&self.reals[place.slot], place.offset, order, uplo)
    }

    /// An array, and the increment that follows it.
    fn strided(&self, len: usize) -> MatRef<'a, T> {
        let OperandLocation { slot, offset, ld } = self.arguments.matrix();
        MatRef::vector(&self.reals[slot], offset, len, ld.cast_signed())
    }
}
