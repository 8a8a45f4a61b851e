//! The entry behind `dev.ferroblas.bridge.Grading`.

use crate::errors::{JavaError, guarded};
use crate::shared_array::{Primitive, SharedArray};
use ferroblas_drivers::{ArrayMatrix, MatRef, Real, Uplo, grading};
use jni::sys::{JNIEnv, jarray, jboolean, jclass};

/// # Safety
/// Java has checked that the arrays hold such a matrix, and `is_single` gives their type.
#[unsafe(no_mangle)]
unsafe extern "system" fn Java_dev_ferroblas_bridge_Grading_isGraded(
    env: *mut JNIEnv,
    _: jclass,
    kind: i32,
    m: i32,
    n: i32,
    a: jarray,
    offset: i32,
    lda: i32,
    e: jarray,
    e_offset: i32,
    is_single: jboolean,
    may_pin: jboolean,
) -> jboolean {
    let is_graded = if is_single != 0 { is_graded::<f32> } else { is_graded::<f64> };
    let sizes = [m, n, offset, lda, e_offset].map(|size| size as usize);
    // SAFETY: by the caller's promise.
    unsafe { guarded(env, || Ok(is_graded(env, kind as u8, sizes, [a, e], may_pin != 0)?.into())) }
}

/// # Safety
/// Each array is null or holds `T`.
unsafe fn is_graded<T: Real + Primitive>(
    env: *mut JNIEnv,
    kind: u8,
    [m, n, offset, lda, e_offset]: [usize; 5],
    arrays: [jarray; 2],
    may_pin: bool,
) -> Result<bool, JavaError> {
    // SAFETY: by the caller's promise.
    let [a, e] = arrays.map(|array| unsafe { SharedArray::<T>::new(env, array, may_pin) });
    let (a, e, uplo) = (a?, e?, if kind == b'U' { Uplo::Upper } else { Uplo::Lower });
    let full = MatRef::new(ArrayMatrix::new(&a, offset, lda), m, n);
    let spread = match (kind, lda) {
        (b'G', _) => grading::general(full),
        (b'T', _) => grading::tridiagonal(full, MatRef::vector(&e, e_offset, m - 1, 1)),
        (_, 0) => grading::symmetric(MatRef::packed(&a, offset, n, uplo), uplo),
        _ => grading::symmetric(full, uplo),
    };
    Ok(spread > if kind == b'G' { grading::allowed_in_gesdd::<T>() } else { grading::EVEN_SCALES })
}
