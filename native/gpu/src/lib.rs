//! Sends large BLAS and LAPACK calls to GPUs, and finishes them on the CPU after a fault. Knows no
//! JNI.
//!
//! ```no_run
//! use ferroblas_gpu::{Backend, Level3, ArrayMatrix, Offload, Options, Slice, Trans::No};
//!
//! let offload = Offload::open(Backend::Cuda, Options::default())?;
//! let n = 4096;
//! let (a, mut c) = (vec![1.0_f64; n * n], vec![0.0; n * n]);
//! let (a, c) = (Slice::shared(&a), Slice::new(&mut c));
//! let (a, c) = (ArrayMatrix::new(&a, 0, n), ArrayMatrix::new(&c, 0, n));
//! let outcome = offload.level3(&Level3::gemm(No, No, n, n, n, 1.0, a, a, 0.0, c));
//! assert!(outcome.is_computed(), "the CPU must take this call");
//! # Ok::<(), ferroblas_gpu::Unavailable>(())
//! ```
//!
//! | Step | Module |
//! |---|---|
//! | The call, and the way to the caller's arrays | [`Level3`], [`Lapack`], [`Array`] |
//! | The entry | [`Offload`] |
//! | Does the device win? | `policy`, from the [`Rates`] that `measure` finds |
//! | Streams, device memory and staging buffers for this call | `pool` |
//! | Level 3: which tiles, in what order; moving and computing them | `tiles` |
//! | An input that stays on the device between calls | `resident` |
//! | LAPACK: up, solve, down | `solve` |
//! | What a device must do | [`device`] |
//! | The devices | `cuda`, `nvblas`, `opencl`, and [`cpu`] for what a fault leaves |

pub mod cpu;
mod cuda;
pub mod device;
mod fault;
mod guard;
mod lapack;
mod link;
mod measure;
#[cfg_attr(not(target_os = "linux"), path = "nvblas/absent.rs")]
mod nvblas;
mod offload;
mod opencl;
mod options;
mod policy;
mod pool;
mod resident;
mod shape;
mod solve;
mod staging_threads;
mod tiles;

pub use fault::{Fault, NOT_EQUIPPED, Outcome, Unavailable};
pub use ferroblas_drivers::{
    Array, ArrayMatrix, Block, Diag, Level3, Op, Part, Run, Side, Slice, Trans, Triangular, Uplo,
};
pub use lapack::{Lapack, Role, Vectors};
pub use offload::Offload;
pub use options::{Backend, Options};
pub use policy::Rates;
pub use shape::{Precision, Real, Routine, Shape};
