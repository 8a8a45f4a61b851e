//! The driver's functions, with the names and signatures of `cuda.h`. Its enumerations are integers.

#![allow(non_snake_case)]

use super::functions::{Handle, Pointer, functions};
use crate::Unavailable;
use ferroblas_backends::{Object, Refusal};
use std::ffi::{c_char, c_void};
use std::path::PathBuf;
use std::sync::LazyLock;

/// The name that NVIDIA's own libraries ask for. `libcuda.so` is for linking, and is often the
/// toolkit's stub, in which every call fails.
const NAME: &str = if cfg!(windows) { "nvcuda.dll" } else { "libcuda.so.1" };

pub(super) const INSTALL: &str =
    "Install NVIDIA's driver, 525 or newer; in a container, pass the GPU in";

/// A `CUresult`.
#[repr(transparent)]
#[derive(Clone, Copy, PartialEq, Eq)]
#[must_use]
pub(super) struct Status(pub i32);

impl Status {
    pub const SUCCESS: Self = Self(0);
    pub const OUT_OF_MEMORY: Self = Self(2);
    pub const STUB_LIBRARY: Self = Self(34);
    pub const NO_DEVICE: Self = Self(100);
    pub const NOT_READY: Self = Self(600);
}

functions! { Functions {
    cuInit(u32);
    cuDriverGetVersion(*mut i32);
    cuGetErrorName(Status, *mut *const c_char);
    cuDeviceGetCount(*mut i32);
    cuDeviceGet(*mut i32, i32);
    cuDeviceGetName(*mut c_char, i32, i32);
    cuDeviceGetAttribute(*mut i32, i32, i32);
    cuDevicePrimaryCtxRetain(*mut Handle, i32);
    cuDevicePrimaryCtxRelease_v2(i32);
    cuCtxPushCurrent_v2(Handle);
    cuCtxPopCurrent_v2(*mut Handle);
    cuMemGetInfo_v2(*mut usize, *mut usize);
    cuMemAlloc_v2(*mut Pointer, usize);
    cuMemFree_v2(Pointer);
    cuMemHostRegister_v2(*mut c_void, usize, u32);
    cuMemHostUnregister(*mut c_void);
    cuMemcpyHtoDAsync_v2(Pointer, *const c_void, usize, Handle);
    cuMemcpyDtoHAsync_v2(*mut c_void, Pointer, usize, Handle);
    cuMemsetD8Async(Pointer, u8, usize, Handle);
    cuStreamCreate(*mut Handle, u32);
    cuStreamDestroy_v2(Handle);
    cuStreamSynchronize(Handle);
    cuStreamWaitEvent(Handle, Handle, u32);
    cuEventCreate(*mut Handle, u32);
    cuEventDestroy_v2(Handle);
    cuEventRecord(Handle, Handle);
    cuEventQuery(Handle);
    cuEventSynchronize(Handle);
}}

pub(super) struct Library {
    pub functions: Functions,
    pub path: PathBuf,
}

pub(super) fn load() -> Result<&'static Library, Unavailable> {
    static LOADED: LazyLock<Result<Library, Unavailable>> = LazyLock::new(|| {
        let refuse = |cause: Refusal| {
            Unavailable::new(format!("NVIDIA's driver, {NAME}, cannot be loaded: {cause}"), INSTALL)
                .absent_if(cause.is_missing())
        };
        let object = Object::open(NAME.as_ref()).map_err(refuse)?;
        let functions = Functions::of(&object, "").map_err(|cause| refuse(cause.into()))?;
        Ok(Library { functions, path: object.file_of("cuInit") })
    });
    LOADED.as_ref().map_err(Clone::clone)
}

pub(super) fn functions() -> &'static Functions {
    &load().expect("asking for the driver's version comes first, and loads it").functions
}
