//! The eigenvalue-selection callbacks of `gees` and `gges`, forwarded to `NativeCall.selects`.

use crate::arrays::{Element, jni};
use crate::errors::JavaError;
use ferroblas_backends::stack;
use jni::sys::{JNIEnv, jmethodID, jobject, jvalue};
use std::cell::Cell;

#[derive(Clone, Copy)]
struct Target {
    env: *mut JNIEnv,
    native_call: jobject,
    method: jmethodID,
}

thread_local! {
    static TARGET: Cell<Option<Target>> = const { Cell::new(None) };
}

/// While this lives, callbacks on this thread go to its call.
pub struct CallbackScope {
    outer: Option<Target>,
    env: *mut JNIEnv,
}

impl CallbackScope {
    /// # Safety
    /// `native_call` is a `NativeCall`, and no array is pinned while the result lives.
    pub unsafe fn start(env: *mut JNIEnv, native_call: jobject) -> Result<Self, JavaError> {
        // SAFETY: by the caller's promise.
        let method = unsafe {
            let class = jni!(env, GetObjectClass, native_call);
            jni!(env, GetMethodID, class, c"selects".as_ptr(), c"(DDD)Z".as_ptr())
        };
        if method.is_null() {
            return Err(JavaError::Pending);
        }
        Ok(Self { outer: TARGET.replace(Some(Target { env, native_call, method })), env })
    }

    /// Fails if a callback threw.
    pub fn finish(self) -> Result<(), JavaError> {
        // SAFETY: `env` is this thread's.
        if unsafe { jni!(self.env, ExceptionCheck) } == 0 {
            Ok(())
        } else {
            Err(JavaError::Pending)
        }
    }
}

impl Drop for CallbackScope {
    fn drop(&mut self) {
        TARGET.set(self.outer);
    }
}

/// The function to pass to Fortran.
pub fn callback(arity: usize, real: Element) -> *mut u8 {
    match (arity, real) {
        (2, Element::Float) => of_two::<f32> as *mut u8,
        (2, _) => of_two::<f64> as *mut u8,
        (_, Element::Float) => of_three::<f32> as *mut u8,
        (_, _) => of_three::<f64> as *mut u8,
    }
}

extern "C" fn of_two<T: Copy + Into<f64>>(first: &T, second: &T) -> i32 {
    ask([(*first).into(), (*second).into(), 0.0])
}

extern "C" fn of_three<T: Copy + Into<f64>>(first: &T, second: &T, third: &T) -> i32 {
    ask([*first, *second, *third].map(T::into))
}

/// Fortran cannot be stopped, so after an exception every answer is no, and Java is left alone.
fn ask(values: [f64; 3]) -> i32 {
    let Some(Target { env, native_call, method }) = TARGET.get() else { return 0 };
    let values = values.map(|d| jvalue { d });
    // SAFETY: the target is valid while `CallbackScope` lives.
    let selected = stack::on_thread_stack(|| unsafe {
        jni!(env, ExceptionCheck) == 0 && {
            let answer = jni!(env, CallBooleanMethodA, native_call, method, values.as_ptr());
            jni!(env, ExceptionCheck) == 0 && answer != 0
        }
    });
    selected.into()
}
