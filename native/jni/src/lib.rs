//! The shared library that the JVM loads: array access, errors and logging, and no maths.
//!
//! `libraries` binds routines to code, and `gpus` to devices. Short BLAS calls then come in through
//! `direct`, and all others through `frame`. Every entry runs inside `errors::guarded`.

mod arrays;
mod bound;
mod collector;
mod direct;
mod errors;
mod frame;
mod gpus;
mod libraries;
mod logging;
mod shared_array;
