//! Level 3 on the CPU, through Fortran's calling convention.

use crate::device::{Lane, Tile};
use crate::{Diag, Fault, Level3, Op, Precision, Real, Routine, Side, Trans, Uplo};
use ferroblas_backends::{Binding, Host, Library};
use std::mem::transmute;

/// A matrix in host memory.
#[derive(Clone, Copy, Debug)]
pub struct Raw {
    pub start: *mut u8,
    pub ld: usize,
}

/// A level-3 routine: the library's if it has it, and otherwise `builtin`'s.
pub fn bind(library: Option<&'static Library>, routine: Routine, precision: Precision) -> Binding {
    let name = routine.name(precision);
    library.and_then(|library| library.bind(&name, None)).unwrap_or_else(|| {
        let address = ferroblas_builtin::routine(&name).expect("builtin has all of level 3");
        Binding { address, host: Host::OwnThread }
    })
}

/// Runs a routine on one thread, on the present stack.
///
/// # Safety
/// The matrices must have the call's sizes and this precision.
pub unsafe fn compute(library: Option<&'static Library>, precision: Precision, call: &Level3<Raw>) {
    let binding = bind(library, call.op.routine(), precision);
    let _permit = binding.library().map(Library::enter);
    // SAFETY: the caller's promise.
    unsafe { call_fortran(binding.address, precision, call) };
}

/// The CPU as a device, with an arena on the heap.
pub struct CpuLane {
    library: Option<&'static Library>,
    arena: Vec<u64>,
}

impl CpuLane {
    pub fn new(library: Option<&'static Library>) -> Self {
        Self { library, arena: Vec::new() }
    }

    fn at(&mut self, offset: usize) -> *mut u8 {
        self.arena.as_mut_ptr().cast::<u8>().wrapping_add(offset)
    }
}

impl Lane for CpuLane {
    fn reserve(&mut self, bytes: usize) -> Result<(), Fault> {
        self.arena = Vec::new();
        let words = bytes.div_ceil(size_of::<u64>());
        self.arena.try_reserve_exact(words).map_err(|error| Fault::Memory(error.to_string()))?;
        self.arena.resize(words, 0);
        Ok(())
    }

    unsafe fn upload(&mut self, from: *const [u8], offset: usize) -> Result<(), Fault> {
        // SAFETY: the caller's promise.
        unsafe { self.at(offset).copy_from_nonoverlapping(from.cast(), from.len()) };
        Ok(())
    }

    unsafe fn download(&mut self, offset: usize, to: *mut [u8]) -> Result<(), Fault> {
        // SAFETY: the caller's promise.
        unsafe { self.at(offset).copy_to_nonoverlapping(to.cast(), to.len()) };
        Ok(())
    }

    unsafe fn compute(&mut self, precision: Precision, call: &Level3<Tile>) -> Result<(), Fault> {
        let [a, b, c] =
            [call.a, call.b, call.c].map(|tile| Raw { start: self.at(tile.offset), ld: tile.rows });
        // SAFETY: the caller's promise.
        unsafe { compute(self.library, precision, &call.on(a, b, c)) };
        Ok(())
    }
}

/// Calls the Fortran routine at `address`, on the present stack.
///
/// # Safety
/// It must be the call's routine in this precision, and the matrices must have the call's sizes.
pub unsafe fn call_fortran(address: *const (), precision: Precision, call: &Level3<Raw>) {
    // SAFETY: the caller's promise.
    unsafe {
        match precision {
            Precision::Single => call_typed::<f32>(address, call),
            Precision::Double => call_typed::<f64>(address, call),
        }
    }
}

unsafe fn call_typed<T: Real>(address: *const (), call: &Level3<Raw>) {
    /// Passes each argument by pointer, and then the length of each flag.
    macro_rules! fortran {
        ($($flag:expr),*; $($argument:expr),*) => {
            transmute::<
                *const (),
                unsafe extern "C-unwind" fn(
                    $(fortran!(@type $flag, *const u8),)*
                    $(fortran!(@type $argument, *const _),)*
                    $(fortran!(@type $flag, usize),)*
                ),
            >(address)($(&$flag.letter(),)* $($argument,)* $(fortran!(@one $flag),)*)
        };
        (@type $value:expr, $type:ty) => { $type };
        (@one $value:expr) => { 1 };
    }

    let [m, n, k, lda, ldb, ldc] = &[call.m, call.n, call.k, call.a.ld, call.b.ld, call.c.ld]
        .map(|size| i32::try_from(size).expect("sizes fit Fortran's integers"));
    let [alpha, beta] = &[call.alpha, call.beta].map(T::from_f64);
    let [a, b, c] = [call.a, call.b, call.c].map(|matrix| matrix.start.cast_const());
    // SAFETY: these are BLAS's argument lists.
    unsafe {
        match call.op {
            Op::Gemm { trans_a, trans_b } => {
                fortran!(trans_a, trans_b; m, n, k, alpha, a, lda, b, ldb, beta, c, ldc)
            }
            Op::Symm { side, uplo } => {
                fortran!(side, uplo; m, n, alpha, a, lda, b, ldb, beta, c, ldc)
            }
            Op::Syrk { uplo, trans } => fortran!(uplo, trans; n, k, alpha, a, lda, beta, c, ldc),
            Op::Syr2k { uplo, trans } => {
                fortran!(uplo, trans; n, k, alpha, a, lda, b, ldb, beta, c, ldc)
            }
            Op::Trmm(f) | Op::Trsm(f) => {
                fortran!(f.side, f.uplo, f.trans, f.diag; m, n, alpha, a, lda, c, ldc)
            }
        }
    }
}

macro_rules! letters {
    ($($flag:ident: $first:ident $first_letter:literal, $second:ident $second_letter:literal;)*) => {
        $(impl $flag {
            /// As Fortran spells it.
            pub fn letter(self) -> u8 {
                match self {
                    Self::$first => $first_letter,
                    Self::$second => $second_letter,
                }
            }
        })*
    };
}

letters! {
    Trans: No b'N', Yes b'T';
    Uplo: Upper b'U', Lower b'L';
    Side: Left b'L', Right b'R';
    Diag: NonUnit b'N', Unit b'U';
}
