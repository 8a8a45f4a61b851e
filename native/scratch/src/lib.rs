//! Off-heap memory under one cap for the process.
//!
//! YARN and Kubernetes kill an executor for its off-heap use, so every buffer that grows with a
//! call's size, or with the number of callers, is counted in [`POOL`].
//!
//! | Module | Job |
//! |---|---|
//! | `budget` | Who may take how much, and in what order |
//! | `pool` | Blocks: mapping them, reusing them, waiting for them |
//! | [`idle`] | Gives back what has not been used for a moment |
//! | [`address_space`] | Leaves the JVM room under `ulimit -v` |

pub mod address_space;
mod budget;
pub mod idle;
mod pool;
mod thread;

pub use pool::{Charge, Lease, Pool, Shortage, without_leases};

use std::sync::{Mutex, MutexGuard, PoisonError};

/// The pool that `ferroblas.scratch` caps.
pub static POOL: Pool = Pool::with_cap(256 << 20);

/// Our locks guard counts and lists that a panic cannot leave half changed.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
