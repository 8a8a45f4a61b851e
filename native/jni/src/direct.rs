//! The lean entries of BLAS and of our LAPACK kernels: pin, call, release.
//!
//! Each is generated from `spec/` and named for its Java class, as in
//! `Java_dev_ferroblas_routines_blas_Dgemm_enter`. Java has checked every argument.

use crate::arrays::{Pins, any_pin_was_a_copy, would_be_copied};
use crate::bound::{self, Admission};
use crate::critical;
use crate::errors::{JavaError, guarded};
use ferroblas_backends::{Binding, Host};
use jni::sys::{JNIEnv, jarray, jclass};
use std::ffi::c_void;
use std::ptr;

include!(concat!(env!("OUT_DIR"), "/entries.rs"));

/// What the entry of a partial kernel with a scalar output returns: that output, which is never
/// negative, or the cause for which it has declined.
#[inline(always)]
fn unless_declined(status: i32, output: impl Into<f64>) -> f64 {
    if status < 0 { status.into() } else { output.into() }
}

/// Gives `call` the routine's address and the first element of each array.
///
/// # Safety
/// Each of `arrays` is a primitive array or null, with whether the routine writes it.
/// `same_arrays` is what `NativeAccess.sameArrays` says of them.
#[inline(always)]
unsafe fn enter<const N: usize, R: Default>(
    env: *mut JNIEnv,
    binding: i64,
    same_arrays: i32,
    arrays: [(jarray, bool); N],
    call: impl Fn(*const (), [*mut c_void; N]) -> R + Copy,
) -> R {
    // SAFETY: by the caller's promise.
    unsafe {
        guarded(env, || {
            let binding = bound::binding(binding);
            let shares = same_arrays & ((1 << (2 * N)) - 1) != 0;
            if !matches!(binding.host, Host::OwnThread) || shares || any_pin_was_a_copy() {
                return enter_in_general(env, binding, same_arrays, arrays, call);
            }
            let mut pins = Pins::<N>::none(env);
            Ok(call(binding.address, pin_all(&mut pins, 0, arrays)?))
        })
    }
}

/// As [`enter`], for a routine that netlib lacks. It has no other tier, and no other thread shares
/// its outputs, so it also runs on a JVM's copies.
///
/// # Safety
/// Each of `arrays` is a primitive array or null, with whether the routine writes it.
#[inline(always)]
unsafe fn enter_ml<const N: usize, R: Default>(
    env: *mut JNIEnv,
    binding: i64,
    _same_arrays: i32,
    arrays: [(jarray, bool); N],
    call: impl Fn(*const (), [*mut c_void; N]) -> R + Copy,
) -> R {
    // SAFETY: by the caller's promise.
    unsafe {
        guarded(env, || {
            let (mut pins, mut elements) = (Pins::<N>::none(env), [ptr::null_mut(); N]);
            for (index, (array, written)) in arrays.into_iter().enumerate() {
                elements[index] = pins.pin(index, array, written)?;
            }
            pins.accept_copies();
            Ok(call(bound::binding(binding).address, elements))
        })
    }
}

/// For a library, arguments that share an array, or a JVM that copies. Apart, to keep the common path small.
///
/// # Safety
/// As for [`enter`].
#[inline(never)]
unsafe fn enter_in_general<const N: usize, R>(
    env: *mut JNIEnv,
    binding: &Binding,
    same_arrays: i32,
    arrays: [(jarray, bool); N],
    call: impl Fn(*const (), [*mut c_void; N]) -> R,
) -> Result<R, JavaError> {
    // SAFETY: by the promise of `enter`'s caller.
    if unsafe { would_be_copied(env, arrays.iter().map(|&(array, _)| array)) } {
        return Err(JavaError::CopiedArrays);
    }
    let mut admission = Admission::to(binding);
    // SAFETY: by the promise of `enter`'s caller.
    let mut pins = unsafe { Pins::<N>::none(env) };
    // SAFETY: by the promise of `enter`'s caller.
    let elements = unsafe { pin_all(&mut pins, same_arrays, arrays)? };
    Ok(admission.run(|| call(binding.address, elements))?)
}

/// # Safety
/// As for [`enter`].
#[inline(always)]
unsafe fn pin_all<const N: usize>(
    pins: &mut Pins<N>,
    same_arrays: i32,
    arrays: [(jarray, bool); N],
) -> Result<[*mut c_void; N], JavaError> {
    let mut elements = [ptr::null_mut(); N];
    for (index, (array, written)) in arrays.into_iter().enumerate() {
        let first_use = index - (same_arrays >> (2 * index) & 3) as usize;
        // SAFETY: by the promise of `enter`'s caller.
        elements[index] = unsafe { pins.pin(first_use, array, written)? };
    }
    if pins.have_a_copy() { Err(JavaError::CopiedArrays) } else { Ok(elements) }
}
