//! Long BLAS and LAPACK calls, cut into short tasks for a team of threads. Knows no JNI.
//!
//! A *driver* is the code for one such routine. It never holds an address: each task pins the tiles
//! that it needs, runs a kernel on them, and lets go, so the garbage collector is never kept waiting.
//!
//! | Step | Module |
//! |---|---|
//! | The call, what it needs, and which driver it enters | [`Call`] |
//! | Who serves it, and why | [`route`] |
//! | Its workspace, reserved once before any pin | `workspace` |
//! | The drivers | `level3`, `factor`, `spectral`; and `rearrange` for what only moves elements |
//! | How large a task is | [`Blocking`] |
//! | Who runs the tasks | [`team`] |
//! | How a task reaches its tiles | `storage` |
//!
//! The operations that an element sees depend on the sizes alone, never on the threads that help or
//! on the memory that others hold.

mod blocking;
mod call;
mod cuts;
mod driver;
mod factor;
pub mod grading;
mod level3;
mod rearrange;
pub mod route;
mod spectral;
mod storage;
pub mod team;
mod workspace;

pub use blocking::Blocking;
pub use call::{Call, Host};
pub use ferroblas_kernels::{Diagonal, Failure, HasKernels, Uplo, View};
pub use level3::call::{Diag, Level3, Op, Side, Trans, Triangular};
pub use level3::library::Library;
pub use level3::{fortran, plan};
pub use spectral::general::GeneralEigenproblem;
pub use spectral::generalised::Pencil;
pub use spectral::svd::{LeastSquares, Svd};
pub use spectral::symmetric::{Eigenproblem, Report, Symmetric, Wanted};
pub use storage::array::{Array, ArrayMatrix, Block, Part, Pinnable, Run, Slice};
pub use storage::view::{MatMut, MatRef};

/// `f32` or `f64`.
pub trait Real: HasKernels + Default {}

impl<T: HasKernels + Default> Real for T {}
