//! Binds all of a library's functions at once, from the very file that we chose.
//!
//! cudarc would ask the loader for the unversioned name first, and might get a stub or another
//! release; nor would it notice a missing function before the call that needs it.

use std::ffi::c_void;

pub(super) type Handle = *mut c_void;
/// A pointer into device memory. Nothing else is typed, so both precisions have one signature.
pub(super) type Pointer = u64;

/// Declares a table of functions that return the `Status` in scope. Each is named by a prefix and
/// its field's text, or else the field's own name.
macro_rules! functions {
    ($table:ident { $($field:ident ($($argument:ty),*);)* }) => {
        functions! { $table { $($field { stringify!($field) } ($($argument),*);)* }}
    };
    ($table:ident { $($field:ident $name:tt ($($argument:ty),*);)* }) => {
        pub(super) struct $table {
            $(pub $field: unsafe extern "C" fn($($argument),*) -> Status,)*
        }

        impl $table {
            fn of(library: &ferroblas_backends::Object, prefix: &str) -> Result<Self, String> {
                Ok(Self {$($field: {
                    let name = format!("{prefix}{}", $name);
                    // SAFETY: the field's type is the header's.
                    unsafe { library.function(&name) }.ok_or_else(|| format!("it has no {name}"))?
                },)*})
            }
        }
    };
}
pub(super) use functions;

/// The major, minor and patch version, which are a library's properties 0, 1 and 2.
pub(super) fn version(
    property: impl Fn(i32, &mut i32) -> Result<(), crate::Fault>,
) -> Result<[i32; 3], String> {
    let mut version = [0; 3];
    for (part, value) in (0..).zip(&mut version) {
        property(part, value).map_err(|fault| fault.to_string())?;
    }
    Ok(version)
}
