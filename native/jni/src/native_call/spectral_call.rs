//! The arguments of the eigenproblems and SVDs, as `ferroblas_drivers` takes them.

use super::driver_call::Reader;
use crate::shared_array::Primitive;
use ferroblas_drivers::{
    Call, Eigenproblem, GeneralEigenproblem, LeastSquares, MatMut, MatRef, Pencil, Real, Report,
    Side, Svd, Symmetric, Uplo, View, Wanted,
};

impl<'a, T: Real + Primitive> Reader<'a, T> {
    /// # Safety
    /// As for [`Reader::call`].
    pub(super) unsafe fn spectral_call(&self, routine: &str) -> Call<'a, T> {
        // SAFETY: by the caller's promise.
        let output = |view: MatRef<'a, T>| unsafe { MatMut::new(view) };
        match routine {
            "geev" => Call::Geev(self.general(&output)),
            "gesdd" | "gesvd" => Call::Svd(self.svd(routine, &output), self.count),
            "gelsd" | "gelss" => Call::Svd(self.least_squares(routine, &output), self.count),
            _ => Call::Eigenproblem(self.symmetric(routine, &output), self.count),
        }
    }

    fn matrix(&self, rows: usize, cols: usize) -> MatRef<'a, T> {
        self.view(self.arguments.matrix(), rows, cols)
    }

    fn list(&self, len: usize) -> MatRef<'a, T> {
        self.view(self.arguments.vector(), len, 1)
    }

    fn symmetric(&self, routine: &str, output: Output<'_, 'a, T>) -> Eigenproblem<'a, T> {
        let (arguments, (kind, variant)) = (&self.arguments, routine.split_at(4));
        let selects = matches!(variant, "r" | "x");
        let pencil = (kind == "sygv")
            .then(|| [Pencil::AOverB, Pencil::AB, Pencil::BA][arguments.size() - 1]);
        let has_vectors = arguments.letter() == b'V';
        let range = if selects { arguments.letter() } else { b'A' };
        let uplo = (kind != "stev").then(|| arguments.uplo());
        let n = arguments.size();
        let lower = |stored| output(stored).transposed_if(uplo == Some(Uplo::Upper));
        let (first, matrix) = match uplo {
            None => {
                let d = self.list(n);
                (
                    d,
                    Symmetric::Tridiagonal {
                        d: output(d),
                        e: output(self.list(n.saturating_sub(1))),
                    },
                )
            }
            Some(uplo) => {
                let a = if kind == "spev" { self.packed(n, uplo) } else { self.matrix(n, n) };
                (
                    a,
                    Symmetric::Dense {
                        lower: lower(a),
                        pencil: pencil.map(|kind| (kind, lower(self.matrix(n, n)))),
                    },
                )
            }
        };
        let mut wanted = Wanted::All;
        if selects {
            let (low, high, first, last) =
                (arguments.real(), arguments.real(), arguments.size(), arguments.size());
            // The tolerance is met whatever it is, and the count is an output.
            let _ = (arguments.real(), arguments.size());
            match range {
                b'V' => wanted = Wanted::Between(low, high),
                b'I' if last + 1 - first < n => wanted = Wanted::Indices(first - 1, last),
                _ => {}
            }
        }
        let values = if kind == "stev" && !selects { first } else { self.list(n) };
        let columns = match wanted {
            _ if !has_vectors => 0,
            Wanted::Indices(first, end) => end - first,
            _ => n,
        };
        let is_in_place = matches!(kind, "syev" | "sygv") && !selects;
        let vectors =
            if is_in_place { first.column_range(0..columns) } else { self.matrix(n, columns) };
        let report = match variant {
            "r" => Report::Supports(arguments.vector().matrix(self.integers)),
            "x" => Report::Failures(arguments.last_vector().matrix(self.integers)),
            _ => Report::None,
        };
        let overwrites = is_in_place && has_vectors;
        Eigenproblem {
            matrix,
            wanted,
            values: output(values),
            vectors: output(vectors),
            overwrites,
            report,
        }
    }

    fn svd(&self, routine: &str, output: Output<'_, 'a, T>) -> Svd<'a, T> {
        let arguments = &self.arguments;
        let first = arguments.letter();
        let second = (routine == "gesvd").then(|| arguments.letter());
        let (m, n) = (arguments.size(), arguments.size());
        let jobs = match (first, second) {
            (b'O', None) if m >= n => [b'O', b'S'],
            (b'O', None) => [b'S', b'O'],
            _ => [first, second.unwrap_or(first)],
        };
        let (a, count) = (self.matrix(m, n), m.min(n));
        let columns = |job: u8, order: usize| match job {
            b'A' => order,
            b'N' => 0,
            _ => count,
        };
        let values = output(self.list(count));
        let mut vectors =
            [self.matrix(m, columns(jobs[0], m)), self.matrix(columns(jobs[1], n), n).transposed()];
        let overwriting = jobs.iter().position(|&job| job == b'O');
        overwriting
            .inspect(|&side| vectors[side] = a.transposed_if(side == 1).column_range(0..count));
        let overwrites = overwriting.map(|side| [Side::Left, Side::Right][side]);
        Svd {
            a: output(a),
            values,
            vectors: vectors.map(output),
            overwrites,
            qr_first_from: if second.is_none() { [11, 6] } else { [8, 5] },
            least_squares: None,
        }
    }

    /// `gelss` leaves the right vectors in its matrix.
    fn least_squares(&self, routine: &str, output: Output<'_, 'a, T>) -> Svd<'a, T> {
        let (arguments, keeps_vectors) = (&self.arguments, routine == "gelss");
        let (m, n, sides) = (arguments.size(), arguments.size(), arguments.size());
        let (a, b, values) = (
            output(self.matrix(m, n)),
            output(self.matrix(m.max(n), sides)),
            output(self.list(m.min(n))),
        );
        let given = arguments.real();
        let is_taken = if keeps_vectors { given >= 0.0 } else { given > 0.0 && given < 1.0 };
        let rcond = if is_taken {
            given
        } else if keeps_vectors {
            T::EPSILON.into()
        } else {
            T::ROUNDING.into()
        };
        let right = a.transposed().column_range(0..if keeps_vectors { m.min(n) } else { 0 });
        let (overwrites, least_squares) =
            (keeps_vectors.then_some(Side::Right), Some(LeastSquares { b, rcond }));
        Svd {
            a,
            values,
            vectors: [a.column_range(0..0), right],
            overwrites,
            qr_first_from: [8, 5],
            least_squares,
        }
    }

    fn general(&self, output: Output<'_, 'a, T>) -> GeneralEigenproblem<'a, T> {
        let (jobs, n) = ([self.arguments.letter(), self.arguments.letter()], self.arguments.size());
        let [a, real, imaginary] = [self.matrix(n, n), self.list(n), self.list(n)].map(output);
        let [left, right] = jobs.map(|job| output(self.matrix(n, if job == b'V' { n } else { 0 })));
        GeneralEigenproblem { a, real, imaginary, left, right }
    }
}

/// Makes a view an output, for which the caller of `spectral_call` has vouched.
type Output<'o, 'a, T> = &'o dyn Fn(MatRef<'a, T>) -> MatMut<'a, T>;
