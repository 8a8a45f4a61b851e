//! Leads a library's calls of `xerbla` to ours, where it has no hook for that.
//!
//! An ELF library calls even its own functions through words that the loader fills in. Only the
//! library that we opened is changed, so any other BLAS in the process reports as it always did.

use crate::probe::Symbols;

/// Whether the object that holds `routine` calls ours now. One that was linked with `-Bsymbolic`
/// cannot be made to.
#[cfg(target_os = "linux")]
pub(crate) fn replace_xerbla(symbols: &Symbols, routine: *const ()) -> bool {
    use crate::object::file_holding;
    use crate::{imports, xerbla};

    let Some(own) = symbols.routine("xerbla") else { return false };
    let name = std::ffi::CString::new(symbols.decorate("xerbla")).expect("a name has no NUL");
    xerbla::install(|ours| {
        // SAFETY: the handler has `xerbla`'s type, and `Library::open` keeps us loaded.
        let before = unsafe { imports::redirect_at(routine, &name, ours as *const ()) }?;
        // A word that is not bound yet leads to the loader, which would undo our change.
        let bound = if file_holding(before) == file_holding(routine) { own } else { before };
        // SAFETY: that is a definition of `xerbla`.
        Some(unsafe { std::mem::transmute::<*const (), xerbla::Handler>(bound) })
    })
}

/// Mach-O and PE files bind their own functions when they are linked.
#[cfg(not(target_os = "linux"))]
pub(crate) fn replace_xerbla(_symbols: &Symbols, _routine: *const ()) -> bool {
    false
}
