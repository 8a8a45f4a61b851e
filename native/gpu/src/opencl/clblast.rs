//! CLBlast's level-3 routines, through its C API.

use super::api::{self, Handle, Status};
use crate::{Diag, Fault, Level3, Op, Precision, Real, Routine, Side, Trans, Uplo};
use ferroblas_backends::Object;
use std::mem::transmute;
use std::path::PathBuf;

const COLUMN_MAJOR: i32 = 102;

/// A matrix in a buffer.
#[derive(Clone, Copy)]
pub struct BufferMatrix {
    pub buffer: Handle,
    /// In elements.
    pub offset: usize,
    pub ld: usize,
}

pub struct ClBlast {
    pub path: PathBuf,
    routines: Vec<Entry>,
}

struct Entry {
    key: (Routine, Precision),
    symbol: String,
    address: unsafe extern "C" fn(),
}

impl ClBlast {
    pub fn bind(library: &Object) -> Result<Self, String> {
        let mut routines = Vec::new();
        for routine in Routine::LEVEL3 {
            for precision in Precision::ALL {
                let name = routine.name(precision);
                let symbol = format!("CLBlast{}{}", name[..1].to_uppercase(), &name[1..]);
                // SAFETY: the address gets its true type before it is called.
                let address = unsafe { library.function(&symbol) }
                    .ok_or_else(|| format!("{} has no {symbol}", library.path().display()))?;
                routines.push(Entry { key: (routine, precision), symbol, address });
            }
        }
        Ok(Self { path: library.file_of("CLBlastDgemm"), routines })
    }

    /// Queues the routine, after compiling it if this is its first use on the device.
    ///
    /// # Safety
    /// The buffers must belong to the queue's context and hold matrices of the call's sizes.
    pub unsafe fn enqueue(
        &self,
        queue: Handle,
        precision: Precision,
        call: &Level3<BufferMatrix>,
        event: &mut Handle,
    ) -> Result<(), Fault> {
        let key = (Routine::of(call.op), precision);
        let entry = self.routines.iter().find(|entry| entry.key == key).expect("all were bound");
        // SAFETY: the caller's promise, and the address is that of this routine and precision.
        let status = unsafe {
            match precision {
                Precision::Single => call_typed::<f32>(entry.address, queue, call, event),
                Precision::Double => call_typed::<f64>(entry.address, queue, call, event),
            }
        };
        api::check(&entry.symbol, if status == 0 { Ok(()) } else { Err(status) })
    }
}

/// # Safety
/// `address` is CLBlast's function for this operation on `T`. The rest is as for
/// [`ClBlast::enqueue`].
unsafe fn call_typed<T: Real>(
    address: unsafe extern "C" fn(),
    mut queue: Handle,
    call: &Level3<BufferMatrix>,
    event: &mut Handle,
) -> Status {
    let c = call.c;
    /// Every routine begins with the layout, and ends with the output, the queue and the event.
    macro_rules! clblast {
        ($($argument:expr),*) => {
            transmute::<
                unsafe extern "C" fn(),
                unsafe extern "C" fn(
                    i32, $(clblast!(@type $argument),)* Handle, usize, usize, *mut Handle, *mut Handle
                ) -> Status,
            >(address)(COLUMN_MAJOR, $($argument,)* c.buffer, c.offset, c.ld, &mut queue, event)
        };
        (@type $argument:expr) => { _ };
    }

    let Level3 { m, n, k, .. } = *call;
    let (alpha, beta) = (T::from_f64(call.alpha), T::from_f64(call.beta));
    let (a, lda, b, ldb) = (call.a.buffer, call.a.ld, call.b.buffer, call.b.ld);
    let (a_at, b_at) = (call.a.offset, call.b.offset);
    // SAFETY: these are the argument lists of `clblast_c.h`.
    unsafe {
        match call.op {
            Op::Gemm { trans_a, trans_b } => {
                let (trans_a, trans_b) = (trans_code(trans_a), trans_code(trans_b));
                clblast!(trans_a, trans_b, m, n, k, alpha, a, a_at, lda, b, b_at, ldb, beta)
            }
            Op::Symm { side, uplo } => {
                let (side, uplo) = (side_code(side), uplo_code(uplo));
                clblast!(side, uplo, m, n, alpha, a, a_at, lda, b, b_at, ldb, beta)
            }
            Op::Syrk { uplo, trans } => {
                clblast!(uplo_code(uplo), trans_code(trans), n, k, alpha, a, a_at, lda, beta)
            }
            Op::Syr2k { uplo, trans } => {
                let (uplo, trans) = (uplo_code(uplo), trans_code(trans));
                clblast!(uplo, trans, n, k, alpha, a, a_at, lda, b, b_at, ldb, beta)
            }
            Op::Trmm(flags) | Op::Trsm(flags) => {
                let (side, uplo) = (side_code(flags.side), uplo_code(flags.uplo));
                let (trans, diag) = (trans_code(flags.trans), diag_code(flags.diag));
                clblast!(side, uplo, trans, diag, m, n, alpha, a, a_at, lda)
            }
        }
    }
}

fn trans_code(trans: Trans) -> i32 {
    if trans == Trans::No { 111 } else { 112 }
}

fn uplo_code(uplo: Uplo) -> i32 {
    if uplo == Uplo::Upper { 121 } else { 122 }
}

fn diag_code(diag: Diag) -> i32 {
    if diag == Diag::NonUnit { 131 } else { 132 }
}

fn side_code(side: Side) -> i32 {
    if side == Side::Left { 141 } else { 142 }
}
