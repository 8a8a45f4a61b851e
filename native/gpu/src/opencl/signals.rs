//! Keeps the process's signal handlers from OpenCL's drivers.
//!
//! A JVM takes signals in the ordinary course of things: for null checks, safepoints, stack
//! overflows and division by zero. PoCL and the LLVM inside it replace 15 handlers, after which
//! `7 / 0` is 7. Putting them back afterwards is not enough, since other threads run meanwhile, and
//! LLVM's handlers last for one signal: a second at the same moment ends the process. So on Linux
//! the drivers are also kept from replacing them at all.

use libc::{SIG_DFL, SIG_IGN, c_int, sigaction, sighandler_t};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::{mem, ptr};

/// The standard signals. The real-time ones above them are free for anyone.
const SIGNALS: std::ops::Range<c_int> = 1..32;
const FAULTS: [c_int; 4] = [libc::SIGSEGV, libc::SIGBUS, libc::SIGFPE, libc::SIGILL];

/// A bit for each signal in `Handlers::actions`. A signal handler may read it.
static TAKEN: AtomicU32 = AtomicU32::new(0);

/// The signals that were handled or ignored before any driver was loaded.
pub struct Handlers {
    actions: Vec<(c_int, sigaction)>,
    #[cfg(target_os = "linux")]
    earlier: ferroblas_backends::imports::Objects,
}

impl Handlers {
    pub fn note() -> Self {
        let all = SIGNALS.map(|signal| (signal, action_of(signal)));
        let actions: Vec<_> = all.filter(|(_, action)| action.sa_sigaction != SIG_DFL).collect();
        TAKEN.store(actions.iter().map(|(signal, _)| 1 << signal).sum(), Relaxed);
        Self {
            actions,
            #[cfg(target_os = "linux")]
            earlier: ferroblas_backends::imports::Objects::loaded(),
        }
    }

    /// Sends the `sigaction` calls of the libraries loaded since `note` to [`polite_sigaction`].
    pub fn defend(&self) {
        ferroblas_backends::effects::note(
            "signals: OpenCL drivers cannot replace existing handlers",
        );
        #[cfg(target_os = "linux")]
        {
            ferroblas_backends::stay_loaded();
            // SAFETY: the replacement has `sigaction`'s type, and stays loaded.
            unsafe { self.earlier.redirect_in_others(c"sigaction", polite_sigaction as *const ()) };
        }
    }

    /// Puts back what a driver has replaced by some other way.
    pub fn restore(&self) {
        for (signal, noted) in &self.actions {
            let replaced = match action_of(*signal).sa_sigaction {
                present if present == noted.sa_sigaction => false,
                // Java code may itself ignore or release SIGINT and the like, but never a fault.
                SIG_DFL | SIG_IGN => FAULTS.contains(signal),
                present => library_of(present) != library_of(noted.sa_sigaction),
            };
            if replaced {
                // SAFETY: the action is one that the system gave us.
                unsafe { sigaction(*signal, noted, ptr::null_mut()) };
                log::debug!("restored the handler of signal {signal} after an OpenCL call");
            }
        }
    }
}

/// Succeeds without a change for a signal that is taken.
///
/// # Safety
/// The pointers are legal for `sigaction`.
#[cfg(target_os = "linux")]
unsafe extern "C" fn polite_sigaction(
    signal: c_int,
    new: *const sigaction,
    old: *mut sigaction,
) -> c_int {
    let taken = SIGNALS.contains(&signal) && TAKEN.load(Relaxed) & (1 << signal) != 0;
    // SAFETY: the pointers are the caller's.
    unsafe { sigaction(signal, if taken { ptr::null() } else { new }, old) }
}

fn action_of(signal: c_int) -> sigaction {
    // SAFETY: zeros are the default action, and without a new one this only reads.
    unsafe {
        let mut action = mem::zeroed();
        sigaction(signal, ptr::null(), &mut action);
        action
    }
}

/// Where the library that holds the handler begins; zero if none does.
fn library_of(handler: sighandler_t) -> usize {
    // SAFETY: `dladdr` takes any address.
    unsafe {
        let mut info: libc::Dl_info = mem::zeroed();
        libc::dladdr(handler as *const _, &mut info);
        info.dli_fbase as usize
    }
}
