//! Gives C code an environment variable for a while, in a process with other threads.
//!
//! `setenv` may free the array of variables while another thread's `getenv` is reading it. So we put
//! a longer copy in its place and free neither: a reader sees one whole array or the other.

use std::ffi::{CString, OsStr, c_char};
use std::os::unix::ffi::OsStrExt;
use std::ptr::null_mut;
use std::sync::atomic::{AtomicPtr, Ordering::SeqCst};

unsafe extern "C" {
    static mut environ: *mut *mut c_char;
}

/// While this lives, the variable has our value. Processes started later do not inherit it.
pub struct TemporaryVariable {
    original: *mut *mut c_char,
    ours: *mut *mut c_char,
    entry: *mut c_char,
}

impl TemporaryVariable {
    pub fn set(name: &str, path: &OsStr) -> Self {
        ferroblas_backends::effects::note(format!(
            "environment: {name} is set while NVBLAS starts"
        ));
        let entry = CString::new([name.as_bytes(), b"=", path.as_bytes()].concat());
        let entry = entry.expect("a path has no NUL").into_raw();
        // `getenv` takes the first match, so this also hides an empty value.
        let mut entries = vec![entry];
        let original = array().load(SeqCst);
        if !original.is_null() {
            // SAFETY: the array ends with a null pointer.
            let all = (0..).map(|index| unsafe { *original.add(index) });
            entries.extend(all.take_while(|entry| !entry.is_null()));
        }
        entries.push(null_mut());
        let ours = entries.leak().as_mut_ptr();
        array().store(ours, SeqCst);
        Self { original, ours, entry }
    }
}

impl Drop for TemporaryVariable {
    fn drop(&mut self) {
        // If a library has called `setenv` meanwhile, the array is its own and must stay. Our
        // entry is in it too, so that gets another name.
        if array().compare_exchange(self.ours, self.original, SeqCst, SeqCst).is_err() {
            // SAFETY: our entry was leaked, and changing its first letter is one byte's store.
            unsafe { self.entry.write_volatile(b'_' as c_char) };
        }
    }
}

fn array() -> &'static AtomicPtr<*mut c_char> {
    // SAFETY: `environ` is an aligned pointer that lasts as long as the process.
    unsafe { AtomicPtr::from_ptr(&raw mut environ) }
}
