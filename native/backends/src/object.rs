//! A shared object in the process, and its symbols.

use crate::{Refusal, file};
use std::error::Error;
use std::ffi::{CStr, c_char};
use std::mem::ManuallyDrop;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

/// Dropping it leaves it loaded.
pub struct Object {
    handle: ManuallyDrop<libloading::Library>,
    path: PathBuf,
}

impl Object {
    /// Loads a file, or lets the system's loader find a bare name. Runs the object's initialisers.
    pub fn open(path: &Path) -> Result<Self, Refusal> {
        let bare = path.parent().is_some_and(|parent| parent.as_os_str().is_empty());
        // Apple's frameworks live in the loader's cache and have no file.
        let fileless = cfg!(target_os = "macos") && path.starts_with("/System");
        let path = if bare || fileless { path.to_owned() } else { file::resolve(path)? };
        let handle = load(&path).map_err(|error| {
            let message = error.source().unwrap_or(&error).to_string();
            let own_name = format!("{}: ", path.display());
            Refusal::by_loader(message.strip_prefix(&own_name).unwrap_or(&message))
        })?;
        Ok(Self { handle: ManuallyDrop::new(handle), path })
    }

    /// The global scope: the program and all that was loaded with `RTLD_GLOBAL`.
    #[cfg(target_os = "linux")]
    pub fn process() -> Self {
        let handle = ManuallyDrop::new(libloading::os::unix::Library::this().into());
        Self { handle, path: PathBuf::new() }
    }

    /// # Safety
    /// Nothing uses this object, or any address in it, again.
    pub(crate) unsafe fn unload(&self) {
        // SAFETY: by the caller's promise, the original handle is as good as moved.
        drop(ManuallyDrop::into_inner(unsafe { std::ptr::read(&self.handle) }));
    }

    /// Searches the object, then those that it depends on.
    pub fn address(&self, symbol: &str) -> Option<*const ()> {
        // SAFETY: any symbol has an address.
        let address = *unsafe { self.handle.get::<*const ()>(symbol) }.ok()?;
        (!address.is_null()).then_some(address)
    }

    /// # Safety
    /// `F` is the function pointer type of the symbol.
    pub unsafe fn function<F: Copy>(&self, symbol: &str) -> Option<F> {
        const { assert!(size_of::<F>() == size_of::<*const ()>()) };
        // SAFETY: the caller's promise.
        self.address(symbol).map(|address| unsafe { std::mem::transmute_copy(&address) })
    }

    /// # Safety
    /// The symbol is a function without arguments that returns a C string or null.
    pub unsafe fn text(&self, symbol: &str) -> Option<String> {
        // SAFETY: the caller's promise.
        unsafe { text_at(self.function::<unsafe extern "C" fn() -> *const c_char>(symbol)?()) }
    }

    /// The file that holds `symbol`, by the name under which it was first loaded.
    pub fn file_of(&self, symbol: &str) -> PathBuf {
        self.address(symbol).and_then(file_holding).unwrap_or_else(|| self.path.clone())
    }

    pub fn path(&self) -> &Path {
        &self.path
    }
}

/// # Safety
/// `text` is a C string or null.
pub(crate) unsafe fn text_at(text: *const c_char) -> Option<String> {
    // SAFETY: the caller's promise.
    (!text.is_null()).then(|| unsafe { CStr::from_ptr(text) }.to_string_lossy().into_owned())
}

/// `RTLD_NOW`, since a symbol found missing later would end the process.
#[cfg(unix)]
fn load(path: &Path) -> Result<libloading::Library, libloading::Error> {
    use libloading::os::unix::{Library, RTLD_LOCAL, RTLD_NOW};
    // SAFETY: the user or the jar vouches for the library's initialisers.
    unsafe { Library::open(Some(path), RTLD_NOW | RTLD_LOCAL) }.map(Into::into)
}

#[cfg(windows)]
fn load(path: &Path) -> Result<libloading::Library, libloading::Error> {
    use libloading::os::windows::{LOAD_WITH_ALTERED_SEARCH_PATH, Library};
    // The flag finds a DLL's dependencies beside it, and is defined only for absolute paths.
    let flags = if path.is_absolute() { LOAD_WITH_ALTERED_SEARCH_PATH } else { 0 };
    // SAFETY: the user or the jar vouches for the library's initialisers.
    unsafe { Library::load_with_flags(path, flags) }.map(Into::into)
}

static STAYS_LOADED: AtomicBool = AtomicBool::new(false);

/// Keeps our own library, and all that it has loaded, mapped: other code has an address in it.
pub fn stay_loaded() {
    STAYS_LOADED.store(true, SeqCst);
    crate::effects::note(
        "libraries: ours and the backend's stay loaded when our class loader goes",
    );
    #[cfg(target_os = "linux")]
    keep_own_library(libc::RTLD_LOCAL);
}

pub(crate) fn stays_loaded() -> bool {
    STAYS_LOADED.load(SeqCst)
}

/// Keeps our own library mapped after its class loader is collected, and widens it to `scope`.
#[cfg(target_os = "linux")]
pub(crate) fn keep_own_library(scope: i32) {
    let flags = scope | libc::RTLD_NOW | libc::RTLD_NOLOAD | libc::RTLD_NODELETE;
    let Some(own_file) = file_holding(keep_own_library as *const ()) else { return };
    // SAFETY: NOLOAD runs no initialiser. glibc knows the name though the file is gone.
    if let Err(error) = unsafe { libloading::os::unix::Library::open(Some(&own_file), flags) } {
        log::debug!("our library cannot be reopened: {error:?}");
    }
}

#[cfg(unix)]
pub(crate) fn file_holding(address: *const ()) -> Option<PathBuf> {
    use std::os::unix::ffi::OsStrExt;
    // SAFETY: `dladdr` takes any address, and on success leaves a C string or null in the name.
    unsafe {
        let mut info: libc::Dl_info = std::mem::zeroed();
        let found = libc::dladdr(address.cast(), &mut info) != 0 && !info.dli_fname.is_null();
        found.then(|| std::ffi::OsStr::from_bytes(CStr::from_ptr(info.dli_fname).to_bytes()).into())
    }
}

#[cfg(windows)]
pub(crate) fn file_holding(_address: *const ()) -> Option<PathBuf> {
    None
}
