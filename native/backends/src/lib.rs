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
//! | Around each call | [`Library::enter`], `caller_memory`, [`stack`], [`xerbla`] |
//! | When the process ends | `exit` |
//!
//! Only the jar's OpenBLAS is ever unloaded, with our class loader. Other code may use the rest.

mod affinity;
mod caller_memory;
pub mod effects;
mod exit;
mod file;
mod gate;
#[cfg(target_os = "linux")]
pub mod imports;
mod interpose;
mod library;
mod object;
mod probe;
mod refusal;
pub mod search;
mod shared;
pub mod stack;
mod threads;
mod vendor;
pub mod xerbla;

pub use caller_memory::{BYTES_PER_CALLER, CallerMemory, CallerSlot};
pub use exit::ExitGuard;
pub use library::{Library, Permit, unload_bundled};
pub use object::{Object, stay_loaded};
pub use probe::LapackVersion;
pub use refusal::{Refusal, RefusalKind};
pub use vendor::{Identity, Vendor};

/// One routine with the Fortran ABI, and what a call to it needs.
pub struct Binding {
    pub address: *const (),
    pub host: Host,
}

/// Where a routine runs.
#[derive(Clone, Copy)]
pub enum Host {
    /// It is ours, and any thread's stack will do.
    OwnThread,
    Library(&'static Library),
}

impl Binding {
    pub fn library(&self) -> Option<&'static Library> {
        if let Host::Library(library) = self.host { Some(library) } else { None }
    }
}

// SAFETY: the address is that of code that outlives every caller.
unsafe impl Send for Binding {}
// SAFETY: as above.
unsafe impl Sync for Binding {}
