//! SIMD linear algebra on pointer-and-stride views. Knows neither JNI nor any BLAS library.
//!
//! | Layer | Holds | Compiled |
//! |---|---|---|
//! | [`lanes`] | One vector type per instruction set and precision. `ferroblas-ml` uses them too | |
//! | `simd` | The inner loops, written once over those types | per instruction set and precision |
//! | `table` | [`Kernels`]: one instruction set's loops, as function pointers | |
//! | `routines` | Shape checks and blocking: the methods of [`Kernels`] | per precision |
//! | [`halves`] | The recursive algorithms, which the drivers of long calls share | per precision |
//! | `dispatch` | The choice of instruction set, behind [`HasKernels::kernels`] | |
//!
//! Each layer uses only those above it, and the scalars and views.
//!
//! Two things stand between a caller and the `unsafe` below: a view, whose constructor vouches for
//! the memory, and a [`Kernels`], which exists only for an instruction set that this CPU has.
//!
//! ```
//! use ferroblas_kernels::{HasKernels, Vector};
//!
//! let (mut x, mut y) = ([1.0, 2.0, 3.0], [4.0, 5.0, 6.0]);
//! assert_eq!(f64::kernels().dot(Vector::from_slice(&mut x), Vector::from_slice(&mut y)), 32.0);
//! ```
//!
//! No result depends on an operand's address, because the garbage collector moves Java's arrays.
//! Small calls allocate nothing and take no lock. Large ones lease from `ferroblas_scratch::POOL`;
//! how full that is changes no result.
//!
//! # Why not `pulp` and `faer`
//!
//! `pulp` names each operation once per precision, so one source for both would need a trait like
//! `lanes::Lanes` on top of it. The kernels also need two things that it does not promise: the
//! order in which lanes are summed, and 4×4 transposes.
//! `faer`'s x86 matrix product keeps a buffer of twice the L3 cache for each thread that has ever
//! called it, which no scratch cap can reach.

mod band;
mod declined;
mod dispatch;
pub mod halves;
pub mod lanes;
mod real;
mod reflector;
mod routines;
mod self_check;
mod simd;
mod stack;
mod table;
mod triangle;
mod view;
mod workspace;

pub use band::Band;
pub use declined::Declined;
pub use dispatch::{HasKernels, InstructionSet, instruction_set};
pub use real::Real;
pub use reflector::Reflector;
pub use routines::{
    Apply, Balance, Batch, Deflation, EXACT_FOR_OPERATIONS, Failure, Line, Lines, Norms, Order,
    Orientation, Packed, Shifts, SingularVectors, Spectrum, Update, grading, has_doubtful_pivot,
};
pub use simd::secular::Root;
pub use simd::two_products::TwoProducts;
pub use table::Kernels;
pub use triangle::Triangle;
pub use view::{Diagonal, Matrix, Uplo, Vector, View};
