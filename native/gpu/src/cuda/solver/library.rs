//! cuSOLVER's functions, with the signatures of `cusolverDn.h`.

use crate::cuda::functions::{self, Handle, Pointer, functions};
use crate::cuda::search;
use crate::{Fault, Precision};
use ferroblas_backends::search::NotFound;
use std::sync::OnceLock;

type Lwork = *mut i32;

/// A `cusolverStatus_t`.
#[repr(transparent)]
#[derive(Clone, Copy, PartialEq)]
#[must_use]
pub(super) struct Status(i32);

functions! { Common {
    property "GetProperty" (i32, *mut i32);
    create "DnCreate" (*mut Handle);
    destroy "DnDestroy" (Handle);
    set_stream "DnSetStream" (Handle, Handle);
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
    pub fn load(driver_version: i32) -> Result<&'static Self, NotFound> {
        if let Some(library) = LOADED.get() {
            return Ok(library);
        }
        let found = search::find("cusolver", driver_version)?;
        let library = Self::of(&found).map_err(|cause| NotFound {
            cause: format!("{}: {cause}", found.path.display()),
            is_installed: true,
        })?;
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
        let common = Common::of(&found.library, "cusolver")?;
        let [major, minor, patch] = functions::version(|part, value| {
            // SAFETY: it writes one integer.
            unsafe { (common.property)(part, value) }.check("GetProperty")
        })?;
        Ok(Self {
            common,
            single: Routines::of(&found.library, "cusolverDnS")?,
            double: Routines::of(&found.library, "cusolverDnD")?,
            description: format!("{major}.{minor}.{patch} at {}", found.path.display()),
        })
    }
}

impl Status {
    const NOT_INITIALIZED: Self = Self(1);
    const ALLOC_FAILED: Self = Self(2);
    const INVALID_VALUE: Self = Self(3);
    const INTERNAL_ERROR: Self = Self(7);
    const NOT_SUPPORTED: Self = Self(9);

    /// What a legal call's workspace query gives when the size exceeds cuSOLVER's 32-bit counts.
    pub fn is_refusal(self) -> bool {
        self == Self::INVALID_VALUE || self == Self::NOT_SUPPORTED
    }

    /// On a full device, making a handle fails with these and not with `ALLOC_FAILED`.
    pub fn check_creation(self) -> Result<(), Fault> {
        let full = [Self::NOT_INITIALIZED, Self::INTERNAL_ERROR].contains(&self);
        self.check("Create").map_err(|fault| fault.for_lack_of_room_if(full))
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
