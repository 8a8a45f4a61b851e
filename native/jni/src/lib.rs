//! The shared library that the JVM loads: array access, errors and logging, and no maths.
//!
//! `libraries` binds routines to code, and `gpu` to devices. Short calls of BLAS and of our kernels
//! then come in through `direct` or `critical`, and all others, the drivers' long ones too, through `native_call`. Every JNI entry
//! runs inside `errors::guarded`.

mod arrays;
mod bound;
#[cfg_attr(not(feature = "gpu"), expect(dead_code))]
mod codes;
mod collector;
mod critical;
mod direct;
mod errors;
#[cfg_attr(not(feature = "gpu"), path = "gpu/absent.rs")]
mod gpu;
mod grading;
mod helpers;
mod layout;
mod libraries;
mod logging;
mod native_call;
mod shared_array;
mod spare_array;
