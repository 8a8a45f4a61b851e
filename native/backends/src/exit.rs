//! Lets the process end while a call is still inside a library.
//!
//! `exit` runs OpenBLAS's destructor, which unmaps its buffers and joins its workers. With a daemon
//! thread or a cancelled task in mid-call, that is a segmentation fault or a hang. Our handler runs
//! before any destructor and keeps further callers out.

use crate::gate::Gate;

/// The same protection for code that is no [`Library`](crate::Library), such as a device's driver.
pub struct ExitGuard(&'static Gate);

impl ExitGuard {
    /// Call it once the code is loaded: handlers run in reverse order, and ours must come first.
    pub fn install() -> Self {
        let gate = Box::leak(Box::new(Gate::new(Gate::UNLIMITED)));
        guard(gate);
        Self(gate)
    }

    /// Runs `call`, unless the process is ending; then it never returns.
    pub fn around<R>(&self, call: impl FnOnce() -> R) -> R {
        struct Inside(&'static Gate);
        impl Drop for Inside {
            fn drop(&mut self) {
                self.0.leave();
            }
        }
        self.0.enter();
        let _inside = Inside(self.0);
        call()
    }
}

/// On glibc the handler learns the exit status, so it can leave without running the destructors.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
pub(crate) fn guard(gate: &'static Gate) {
    use std::ffi::{c_int, c_void};

    type Handler = extern "C" fn(*const c_void, c_int);
    unsafe extern "C" {
        static __dso_handle: u8;
        fn __cxa_atexit(handler: Handler, gate: *const c_void, owner: *const u8) -> c_int;
    }

    extern "C" fn handler(gate: *const c_void, status: c_int) {
        // SAFETY: it is the pointer that was registered below.
        if unsafe { &*gate.cast::<Gate>() }.close() > 0 {
            // SAFETY: the JVM has finished its own shutdown before it calls `exit`.
            unsafe {
                libc::fflush(std::ptr::null_mut());
                libc::_exit(status);
            }
        }
    }

    crate::effects::note(
        "exit: during a native call, it keeps its status and skips native destructors",
    );
    // Unlike `on_exit`, this lets our library be unloaded: the handler runs then, with nobody inside.
    // SAFETY: the gate is never freed, and glibc passes the status after the argument.
    unsafe { __cxa_atexit(handler, std::ptr::from_ref(gate).cast(), &raw const __dso_handle) };
}

/// Elsewhere it can only wait, and not for long: the ending JVM may have frozen the caller.
#[cfg(all(unix, not(all(target_os = "linux", target_env = "gnu"))))]
pub(crate) fn guard(gate: &'static Gate) {
    use std::sync::{Mutex, PoisonError};
    use std::time::{Duration, Instant};

    static GUARDED: Mutex<Vec<&Gate>> = Mutex::new(Vec::new());

    extern "C" fn handler() {
        let gate = GUARDED.lock().unwrap_or_else(PoisonError::into_inner).pop();
        let deadline = Instant::now() + Duration::from_secs(1);
        while gate.is_some_and(|gate| gate.close() > 0) && Instant::now() < deadline {
            std::thread::sleep(Duration::from_millis(1));
        }
    }

    crate::effects::note("exit: it waits up to a second for a native call");
    GUARDED.lock().unwrap_or_else(PoisonError::into_inner).push(gate);
    // SAFETY: if our library is unloaded, the C library runs the handler then.
    unsafe { libc::atexit(handler) };
}

/// Windows stops all other threads before it detaches libraries.
#[cfg(windows)]
pub(crate) fn guard(_gate: &'static Gate) {}
