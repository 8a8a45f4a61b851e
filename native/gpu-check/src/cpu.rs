//! Solves problems with the CPU's library.

use crate::{Case, Problem};
use ferroblas_backends::{Library, stack};
use ferroblas_gpu::cpu::fortran::Letter;
use ferroblas_gpu::cpu::{Raw, bind, call_fortran};
use ferroblas_gpu::{Lapack, Level3, Precision, Real, Routine, Vectors};
use std::ffi::c_void;

/// The default is `builtin`, which serves level 3 alone.
#[derive(Clone, Copy, Default)]
pub struct Cpu {
    pub library: Option<&'static Library>,
    pub threads: usize,
}

impl Cpu {
    /// False for LAPACK without a library. The problem must be one that has an answer.
    pub fn solve<T: Real>(&self, problem: &mut Problem<T>) -> bool {
        let mut operands = problem.operands.iter_mut();
        let mut next = || {
            let operand = operands.next().expect("an operand for each role");
            Raw { start: operand.start().cast(), ld: operand.ld }
        };
        // SAFETY: the operands were made from the call's roles.
        unsafe {
            match problem.case {
                Case::Level3(call) => self.level3(T::PRECISION, &call.on(next(), next(), next())),
                Case::Lapack(call) => {
                    let Some(library) = self.library else { return false };
                    let call = call.map(|(), _| next(), |(), _| problem.pivots.as_mut_ptr());
                    self.inside(|| lapack::<T>(library, &call));
                }
            }
        }
        true
    }

    /// # Safety
    /// The matrices must have the call's sizes.
    pub(crate) unsafe fn level3(&self, precision: Precision, call: &Level3<Raw>) {
        let address = bind(self.library, Routine::of(call.op), precision).address;
        // SAFETY: the caller's promise.
        self.inside(|| unsafe { call_fortran(address, precision, call) });
    }

    fn inside(&self, call: impl FnOnce()) {
        let _permit = self.library.map(|library| library.enter_with_threads(self.threads));
        stack::run(call).expect("there is room for a stack");
    }
}

/// `syev` goes to `syevd`, the faster, which is also what cuSOLVER runs.
///
/// # Safety
/// Each pointer of the call covers its operand, and `T` is their type.
unsafe fn lapack<T: Real>(library: &'static Library, call: &Lapack<Raw, *mut i32>) {
    let routine = call.shape(T::PRECISION).routine;
    let name = routine.name(T::PRECISION) + if routine == Routine::Syev { "d" } else { "" };
    let address = library.bind(&name, None).expect("the library has LAPACK").address;
    let mut info = 0_i32;
    /// Passes each flag's length last.
    macro_rules! fortran {
        ($($flag:expr),*; $($argument:expr),*) => {{
            type Argument = *const c_void;
            // SAFETY: these are LAPACK's argument lists.
            unsafe {
                let routine: unsafe extern "C-unwind" fn(
                    $(fortran!(@for $flag, &u8),)* $(fortran!(@for $argument, Argument),)*
                    &mut i32, $(fortran!(@for $flag, usize)),*
                ) = std::mem::transmute(address);
                routine($(&$flag,)* $($argument as *const _ as Argument,)* &mut info, $(fortran!(@one $flag)),*)
            }
        }};
        (@for $value:expr, $type:ty) => { $type };
        (@one $value:expr) => { 1 };
    }
    let int = |size: usize| size as i32;
    let job = |vectors| match vectors {
        Vectors::All => b'A',
        Vectors::Thin => b'S',
        Vectors::Overwrite => b'O',
        Vectors::None => b'N',
    };
    // With sizes of -1, a routine only says how much workspace it wants.
    let mut run = |work: *mut T, lwork: i32, iwork: *mut i32, liwork: i32| match *call {
        Lapack::Getrf { .. } | Lapack::Gesv { .. } | Lapack::Potrf { .. } if lwork < 0 => {}
        Lapack::Getrf { m, n, a, pivots } => {
            fortran!(; &int(m), &int(n), a.start, &int(a.ld), pivots)
        }
        Lapack::Gesv { n, nrhs, a, pivots, b } => {
            fortran!(; &int(n), &int(nrhs), a.start, &int(a.ld), pivots, b.start, &int(b.ld))
        }
        Lapack::Potrf { uplo, n, a } => fortran!(uplo.letter(); &int(n), a.start, &int(a.ld)),
        Lapack::Geqrf { m, n, a, tau } => {
            fortran!(; &int(m), &int(n), a.start, &int(a.ld), tau.start, work, &lwork)
        }
        Lapack::Syev { vectors, uplo, n, a, w } => {
            fortran!(if vectors { b'V' } else { b'N' }, uplo.letter();
                &int(n), a.start, &int(a.ld), w.start, work, &lwork, iwork, &liwork)
        }
        Lapack::Gesvd { job_u, job_vt, m, n, a, s, u, vt } => {
            fortran!(job(job_u), job(job_vt); &int(m), &int(n), a.start, &int(a.ld), s.start,
                u.start, &int(u.ld), vt.start, &int(vt.ld), work, &lwork)
        }
    };
    let (mut wanted, mut liwork) = (T::from_f64(1.0), 1);
    run(&mut wanted, -1, &mut liwork, -1);
    // In single precision the count is rounded.
    let lwork = (wanted.into() * 1.001) as usize + 1;
    let (mut work, mut iwork) = (Vec::with_capacity(lwork), vec![0; liwork as usize]);
    run(work.as_mut_ptr(), int(lwork), iwork.as_mut_ptr(), liwork);
    assert_eq!(info, 0, "{name} failed on the CPU");
}
