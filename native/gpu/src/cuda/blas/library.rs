//! cuBLAS's functions, with the signatures of `cublas_api.h`. Its enumerations are integers here.

use crate::cuda::functions::{self, Handle, Pointer, functions};
use crate::cuda::search::Found;
use crate::{Fault, Precision};

/// A `cublasStatus_t`.
#[repr(transparent)]
#[derive(Clone, Copy, PartialEq)]
#[must_use]
pub(super) struct Status(i32);

/// `alpha` or `beta`, in host memory.
#[repr(C)]
pub(super) union Scalar {
    single: f32,
    double: f64,
}

impl Scalar {
    pub fn new(precision: Precision, value: f64) -> Self {
        match precision {
            Precision::Single => Self { single: value as f32 },
            Precision::Double => Self { double: value },
        }
    }
}

functions! { Common {
    property "GetProperty" (i32, *mut i32);
    create "Create_v2" (*mut Handle);
    destroy "Destroy_v2" (Handle);
    set_stream "SetStream_v2" (Handle, Handle);
}}

functions! { Routines {
    gemm "gemm_v2" (Handle, i32, i32, i32, i32, i32, &Scalar, Pointer, i32, Pointer, i32, &Scalar,
                    Pointer, i32);
    symm "symm_v2" (Handle, i32, i32, i32, i32, &Scalar, Pointer, i32, Pointer, i32, &Scalar,
                    Pointer, i32);
    syrk "syrk_v2" (Handle, i32, i32, i32, i32, &Scalar, Pointer, i32, &Scalar, Pointer, i32);
    syr2k "syr2k_v2" (Handle, i32, i32, i32, i32, &Scalar, Pointer, i32, Pointer, i32, &Scalar,
                      Pointer, i32);
    trmm "trmm_v2" (Handle, i32, i32, i32, i32, i32, i32, &Scalar, Pointer, i32, Pointer, i32,
                    Pointer, i32);
    trsm "trsm_v2" (Handle, i32, i32, i32, i32, i32, i32, &Scalar, Pointer, i32, Pointer, i32);
    geam "geam" (Handle, i32, i32, i32, i32, &Scalar, Pointer, i32, &Scalar, Pointer, i32, Pointer,
                 i32);
}}

pub(in crate::cuda) struct Library {
    pub(super) common: Common,
    single: Routines,
    double: Routines,
    pub version: [i32; 3],
}

impl Library {
    pub fn of(found: &Found) -> Result<Self, String> {
        let common = Common::of(&found.library, "cublas")?;
        let version = functions::version(|part, value| {
            // SAFETY: it writes one integer.
            unsafe { (common.property)(part, value) }.check(|| "GetProperty".into())
        })?;
        let [single, double] =
            ["cublasS", "cublasD"].map(|prefix| Routines::of(&found.library, prefix));
        Ok(Self { common, single: single?, double: double?, version })
    }

    pub(super) fn routines(&self, precision: Precision) -> &Routines {
        match precision {
            Precision::Single => &self.single,
            Precision::Double => &self.double,
        }
    }
}

impl Status {
    const NOT_INITIALIZED: Self = Self(1);
    const ALLOC_FAILED: Self = Self(3);
    const INTERNAL_ERROR: Self = Self(14);

    /// On a full device, making a handle fails with these and not with `ALLOC_FAILED`.
    pub fn check_creation(self) -> Result<(), Fault> {
        let full = [Self::NOT_INITIALIZED, Self::INTERNAL_ERROR].contains(&self);
        self.check(|| "Create".into()).map_err(|fault| fault.for_lack_of_room_if(full))
    }

    pub fn check(self, function: impl FnOnce() -> String) -> Result<(), Fault> {
        let name = match self.0 {
            0 => return Ok(()),
            1 => "CUBLAS_STATUS_NOT_INITIALIZED",
            3 => "CUBLAS_STATUS_ALLOC_FAILED",
            7 => "CUBLAS_STATUS_INVALID_VALUE",
            8 => "CUBLAS_STATUS_ARCH_MISMATCH",
            11 => "CUBLAS_STATUS_MAPPING_ERROR",
            13 => "CUBLAS_STATUS_EXECUTION_FAILED",
            14 => "CUBLAS_STATUS_INTERNAL_ERROR",
            15 => "CUBLAS_STATUS_NOT_SUPPORTED",
            other => &format!("status {other}"),
        };
        let cause = format!("cublas{} failed with {name}", function());
        Err(if self == Self::ALLOC_FAILED { Fault::Memory(cause) } else { Fault::Device(cause) })
    }
}
