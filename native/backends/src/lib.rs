//! Finds, probes and guards BLAS and LAPACK libraries at run time. Knows no JNI.
//!
//! A library passes through these modules in order:
//!
//! | Step | Module |
//! |---|---|
//! | Where might it be? | [`search`] |
//! | Map it into the process | `file`, `object` |
//! | Whose is it, and what does that maker need? | `vendor` |
//! | How are its routines named and called? | `probe` |
//! | Hand out routines | [`Library`], [`Binding`] |
//! | Around each call | [`Library::enter`], [`stack`], [`xerbla`] |
//! | When the process ends | `exit` |
//!
//! A library is never unloaded: its threads and our bindings outlive any owner.

mod affinity;
mod exit;
mod file;
mod gate;
mod interpose;
mod library;
mod object;
mod probe;
pub mod search;
mod shared;
pub mod stack;
mod threads;
mod vendor;
pub mod xerbla;

pub use exit::ExitGuard;
pub use library::{Library, Permit};
pub use object::{Object, stay_loaded};
pub use probe::LapackVersion;
pub use vendor::{Identity, Vendor};

/// Why a library is not used, in words for the user.
pub type Refusal = String;

/// One routine with the Fortran ABI, and what a call to it needs.
pub struct Binding {
    pub address: *const (),
    /// The library to [`enter`](Library::enter) before the call; `None` for our own code.
    pub library: Option<&'static Library>,
    /// Whether the call must go through [`stack::run`].
    pub own_stack: bool,
}

// SAFETY: the address is that of code that is never unloaded.
unsafe impl Send for Binding {}
// SAFETY: as above.
unsafe impl Sync for Binding {}
