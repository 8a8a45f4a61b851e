//! Lets the process end while a call is still inside a library.
//!
//! `exit` runs OpenBLAS's destructor, which unmaps its buffers and joins its workers. With a daemon
//! thread or a cancelled task in mid-call, that is a segmentation fault or a hang. Our handler runs
//! before any destructor and keeps further callers out.

use crate::Library;

/// On glibc the handler learns the exit status, so it can leave without running the destructors.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
pub(crate) fn guard(library: &'static Library) {
    use std::ffi::{c_int, c_void};

    unsafe extern "C" {
        fn on_exit(handler: extern "C" fn(c_int, *const c_void), library: *const c_void) -> c_int;
    }

    extern "C" fn handler(status: c_int, library: *const c_void) {
        // SAFETY: it is the pointer that was registered below.
        if unsafe { &*library.cast::<Library>() }.close() > 0 {
            // SAFETY: the JVM has finished its own shutdown before it calls `exit`.
            unsafe {
                libc::fflush(std::ptr::null_mut());
                libc::_exit(status);
            }
        }
    }

    // The handler must outlive our class loader, whose collection would unload it.
    if crate::object::keep_own_library(libc::RTLD_LOCAL) {
        // SAFETY: the handler and the library both last as long as the process.
        unsafe { on_exit(handler, std::ptr::from_ref(library).cast()) };
    }
}

/// Elsewhere it can only wait, and not for long: the ending JVM may have frozen the caller.
#[cfg(all(unix, not(all(target_os = "linux", target_env = "gnu"))))]
pub(crate) fn guard(library: &'static Library) {
    use std::sync::{Mutex, PoisonError};
    use std::time::{Duration, Instant};

    static GUARDED: Mutex<Vec<&Library>> = Mutex::new(Vec::new());

    extern "C" fn handler() {
        let library = GUARDED.lock().unwrap_or_else(PoisonError::into_inner).pop();
        let deadline = Instant::now() + Duration::from_secs(1);
        while library.is_some_and(|library| library.close() > 0) && Instant::now() < deadline {
            std::thread::sleep(Duration::from_millis(1));
        }
    }

    GUARDED.lock().unwrap_or_else(PoisonError::into_inner).push(library);
    // SAFETY: if our library is unloaded, the C library runs the handler then.
    unsafe { libc::atexit(handler) };
}

/// Windows stops all other threads before it detaches libraries.
#[cfg(windows)]
pub(crate) fn guard(_library: &'static Library) {}
