//! Turns every error and panic into a Java exception.

use jni::{JNIEnv, sys};
use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// Why a native call did not complete.
#[derive(Debug)]
pub enum JavaError {
    IllegalArgument(String),
    IllegalState(String),
    OutOfMemory(String),
    /// The JVM would pin a copy, so nothing was done.
    CopiedArrays,
    /// A Java exception is already pending.
    Pending,
}

impl From<jni::errors::Error> for JavaError {
    fn from(error: jni::errors::Error) -> Self {
        match error {
            jni::errors::Error::JavaException => Self::Pending,
            other => Self::IllegalState(format!("a JNI call failed: {other}")),
        }
    }
}

/// Runs the body of a JNI entry. Arrays that it pinned are released before anything is thrown.
///
/// # Safety
/// `env` is the pointer that the JVM gave this call.
#[inline(always)]
pub unsafe fn guarded<T: Default>(
    env: *mut sys::JNIEnv,
    body: impl FnOnce() -> Result<T, JavaError>,
) -> T {
    let outcome = catch_unwind(AssertUnwindSafe(body));
    // SAFETY: by the caller's promise, and the body has released its pins.
    unsafe {
        crate::logging::deliver(env);
        match outcome {
            Ok(Ok(value)) => return value,
            Ok(Err(failure)) => throw(env, failure),
            Err(panic) => throw(env, JavaError::IllegalState(describe_panic(panic))),
        }
    }
    T::default()
}

#[cold]
pub fn describe_panic(panic: Box<dyn Any + Send>) -> String {
    let cause = match panic.downcast_ref::<String>() {
        Some(message) => message.as_str(),
        None => panic.downcast_ref::<&str>().copied().unwrap_or("no message"),
    };
    format!("ferroblas's native code panicked: {cause}")
}

/// # Safety
/// `env` is the pointer that the JVM gave this call.
#[cold]
unsafe fn throw(env: *mut sys::JNIEnv, failure: JavaError) {
    let (class, message) = match failure {
        JavaError::IllegalArgument(message) => ("java/lang/IllegalArgumentException", message),
        JavaError::IllegalState(message) => ("java/lang/IllegalStateException", message),
        JavaError::OutOfMemory(message) => ("java/lang/OutOfMemoryError", message),
        JavaError::CopiedArrays => ("dev/ferroblas/bridge/CopiedArraysException", String::new()),
        JavaError::Pending => return,
    };
    // SAFETY: by the caller's promise.
    let Ok(mut env) = (unsafe { JNIEnv::from_raw(env) }) else { return };
    // An exception that is already pending is the first cause, so it stays.
    if env.exception_check().is_ok_and(|pending| !pending)
        && let Err(error) = env.throw_new(class, &message)
    {
        log::error!("could not throw \"{message}\": {error}");
    }
}
