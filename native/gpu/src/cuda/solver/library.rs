//! cuSOLVER's functions, with the signatures of `cusolverDn.h`.
//!
//! They come from the file that the search chose. cudarc would ask the loader by name, and might
//! get another release; nor would it notice a missing function before the call that needs it.

use crate::cuda::search;
use crate::{Fault, Precision};
use cudarc::driver::sys::CUstream;
use std::ffi::c_void;
use std::sync::OnceLock;

pub(super) type Handle = *mut c_void;
/// A pointer into device memory. Nothing else is typed, so both precisions have one signature.
pub(super) type Pointer = u64;
type Lwork = *mut i32;

/// A `cusolverStatus_t`.
#[repr(transparent)]
#[derive(Clone, Copy, PartialEq)]
#[must_use]
pub(super) struct Status(i32);

/// Declares a table of functions, each of which is named by a prefix and its field's text.
macro_rules! functions {
    ($table:ident { $($field:ident $name:literal ($($argument:ty),*);)* }) => {
        pub(super) struct $table {
            $(pub $field: unsafe extern "C" fn($($argument),*) -> Status,)*
        }

        impl $table {
            fn of(library: &libloading::Library, prefix: &str) -> Result<Self, String> {
                Ok(Self {$($field: {
                    let name = format!("{prefix}{}", $name);
                    // SAFETY: the field's type is the header's.
                    *unsafe { library.get(name.as_str()) }.map_err(|_| format!("it has no {name}"))?
                },)*})
            }
        }
    };
}

functions! { Common {
    property "GetProperty" (i32, *mut i32);
    create "DnCreate" (*mut Handle);
    destroy "DnDestroy" (Handle);
    set_stream "DnSetStream" (Handle, CUstream);
}}

functions! { Routines {
    getrf_size "getrf_bufferSize" (Handle, i32, i32, Pointer, i32, Lwork);
    getrf "getrf" (Handle, i32, i32, Pointer, i32, Pointer, Pointer, Pointer);
    getrs "getrs" (Handle, i32, i32, i32, Pointer, i32, Pointer, Pointer, i32, Pointer);
    potrf_size "potrf_bufferSize" (Handle, i32, i32, Pointer, i32, Lwork);
    potrf "potrf" (Handle, i32, i32, Pointer, i32, Pointer, i32, Pointer);
    geqrf_size "geqrf_bufferSize" (Handle, i32, i32, Pointer, i32, Lwork);
    geqrf "geqrf" (Handle, i32, i32, Pointer, i32, Pointer, Pointer, i32, Pointer);
    syevd_size "syevd_bufferSize" (Handle, i32, i32, i32, Pointer, i32, Pointer, Lwork);
    syevd "syevd" (Handle, i32, i32, i32, Pointer, i32, Pointer, Pointer, i32, Pointer);
    gesvd_size "gesvd_bufferSize" (Handle, i32, i32, Lwork);
    gesvd "gesvd" (Handle, i8, i8, i32, i32, Pointer, i32, Pointer, Pointer, i32, Pointer, i32,
                   Pointer, i32, Pointer, Pointer);
}}

pub(super) struct Library {
    pub common: Common,
    single: Routines,
    double: Routines,
    pub description: String,
}

static LOADED: OnceLock<Library> = OnceLock::new();

impl Library {
    pub fn load(driver_version: i32) -> Result<&'static Self, String> {
        if let Some(library) = LOADED.get() {
            return Ok(library);
        }
        let found = search::find("cusolver", driver_version)?;
        let library =
            Self::of(&found).map_err(|cause| format!("{}: {cause}", found.path.display()))?;
        Ok(LOADED.get_or_init(|| library))
    }

    pub fn loaded() -> Result<&'static Self, Fault> {
        LOADED.get().ok_or_else(|| Fault::Device("cuSOLVER is not loaded".into()))
    }

    pub fn routines(&self, precision: Precision) -> &Routines {
        match precision {
            Precision::Single => &self.single,
            Precision::Double => &self.double,
        }
    }

    fn of(found: &search::Found) -> Result<Self, String> {
        let common = Common::of(found.library, "cusolver")?;
        let mut version = Vec::new();
        for property in 0..3 {
            let mut value = 0;
            // SAFETY: the properties are the major, minor and patch version.
            let status = unsafe { (common.property)(property, &mut value) };
            status.check("GetProperty").map_err(|fault| fault.to_string())?;
            version.push(value.to_string());
        }
        Ok(Self {
            common,
            single: Routines::of(found.library, "cusolverDnS")?,
            double: Routines::of(found.library, "cusolverDnD")?,
            description: format!("{} at {}", version.join("."), found.path.display()),
        })
    }
}

impl Status {
    const ALLOC_FAILED: Self = Self(2);
    const INVALID_VALUE: Self = Self(3);
    const NOT_SUPPORTED: Self = Self(9);

    /// What a legal call's workspace query gives when the size exceeds cuSOLVER's 32-bit counts.
    pub fn is_refusal(self) -> bool {
        self == Self::INVALID_VALUE || self == Self::NOT_SUPPORTED
    }

    pub fn check(self, function: &str) -> Result<(), Fault> {
        let name = match self.0 {
            0 => return Ok(()),
            1 => "CUSOLVER_STATUS_NOT_INITIALIZED",
            2 => "CUSOLVER_STATUS_ALLOC_FAILED",
            3 => "CUSOLVER_STATUS_INVALID_VALUE",
            4 => "CUSOLVER_STATUS_ARCH_MISMATCH",
            5 => "CUSOLVER_STATUS_MAPPING_ERROR",
            6 => "CUSOLVER_STATUS_EXECUTION_FAILED",
            7 => "CUSOLVER_STATUS_INTERNAL_ERROR",
            9 => "CUSOLVER_STATUS_NOT_SUPPORTED",
            other => &format!("status {other}"),
        };
        let cause = format!("cuSOLVER's {function} failed with {name}");
        Err(if self == Self::ALLOC_FAILED { Fault::Memory(cause) } else { Fault::Device(cause) })
    }
}
