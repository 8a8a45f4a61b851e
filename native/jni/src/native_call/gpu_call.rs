//! The arguments of each `@gpu` routine, as `ferroblas_gpu` takes them.

use super::arguments::{Arguments, OperandLocation};
use ferroblas_gpu::{Lapack, Level3, Precision, Routine, Vectors};

pub enum GpuCall {
    Level3(Level3<OperandLocation>),
    Lapack(Lapack<OperandLocation>),
}

impl GpuCall {
    pub fn read(routine: Routine, arguments: &Arguments) -> Self {
        if let Some(call) = arguments.level3(&routine.name(Precision::Double)[1..]) {
            return Self::Level3(call);
        }
        let (size, matrix, vector) =
            (|| arguments.size(), || arguments.matrix(), || arguments.vector());
        let job = || match arguments.letter() {
            b'A' => Vectors::All,
            b'S' => Vectors::Thin,
            b'O' => Vectors::Overwrite,
            _ => Vectors::None,
        };
        Self::Lapack(match routine {
            Routine::Getrf => Lapack::Getrf { m: size(), n: size(), a: matrix(), pivots: vector() },
            Routine::Gesv => {
                Lapack::Gesv { n: size(), nrhs: size(), a: matrix(), pivots: vector(), b: matrix() }
            }
            Routine::Potrf => Lapack::Potrf { uplo: arguments.uplo(), n: size(), a: matrix() },
            Routine::Geqrf => Lapack::Geqrf { m: size(), n: size(), a: matrix(), tau: vector() },
            Routine::Syev => Lapack::Syev {
                vectors: arguments.letter() == b'V',
                uplo: arguments.uplo(),
                n: size(),
                a: matrix(),
                w: vector(),
            },
            Routine::Gesvd => Lapack::Gesvd {
                job_u: job(),
                job_vt: job(),
                m: size(),
                n: size(),
                a: matrix(),
                s: vector(),
                u: matrix(),
                vt: matrix(),
            },
            _ => unreachable!("{routine:?} is of level 3"),
        })
    }
}
