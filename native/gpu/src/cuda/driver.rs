//! The CUDA driver: its version, devices and contexts, and its errors.

use super::driver_library::{self, INSTALL, Status, functions};
use super::functions::Handle;
use crate::{Fault, Unavailable};
use std::ffi::CStr;
use std::ptr;

/// As `cuDriverGetVersion` counts: CUDA 12.0.
const OLDEST_VERSION: i32 = 12_000;
const COMPUTE_CAPABILITY_MAJOR: i32 = 75;
const COMPUTE_CAPABILITY_MINOR: i32 = 76;

/// Calls a function of the driver, and turns its status into a `Result`.
macro_rules! call {
    ($function:ident($($argument:expr),*)) => {
        $crate::cuda::driver::check(
            stringify!($function),
            ($crate::cuda::driver_library::functions().$function)($($argument),*),
        )
    };
}
pub(super) use call;

pub(super) fn check(function: &str, status: Status) -> Result<(), Fault> {
    if status == Status::SUCCESS {
        return Ok(());
    }
    let mut name = ptr::null();
    // SAFETY: it leaves null or a string that lasts for ever.
    let name = unsafe {
        _ = (functions().cuGetErrorName)(status, &mut name);
        name.as_ref().map(|name| CStr::from_ptr(name).to_string_lossy())
    };
    let name = name.unwrap_or_else(|| format!("error {}", status.0).into());
    let cause = format!("{} failed with {name}", function.trim_end_matches("_v2"));
    let full = status == Status::OUT_OF_MEMORY;
    Err(if full { Fault::Memory(cause) } else { Fault::Device(cause) })
}

/// Starts the driver and counts its devices, of which there is at least one.
pub(crate) fn device_count() -> Result<usize, Unavailable> {
    version()?;
    let mut count = 0;
    // SAFETY: the driver is there.
    let started = unsafe { (functions().cuInit)(0) };
    // SAFETY: it writes one integer.
    let counted =
        check("cuInit", started).and_then(|()| unsafe { call!(cuDeviceGetCount(&mut count)) });
    let (cause, has_none) = match counted {
        Ok(()) if count > 0 => return Ok(count as usize),
        Ok(()) => ("NVIDIA's driver reports no device".into(), true),
        Err(fault) => {
            (format!("NVIDIA's driver offers no device: {fault}"), started == Status::NO_DEVICE)
        }
    };
    Err(Unavailable::new(cause, "Check nvidia-smi and CUDA_VISIBLE_DEVICES").absent_if(has_none))
}

/// Loads the driver, and gives the newest CUDA that it supports: 12040 is 12.4.
pub(crate) fn version() -> Result<i32, Unavailable> {
    let (library, mut version) = (driver_library::load()?, 0);
    // SAFETY: it writes one integer, and needs no `cuInit`.
    let status = unsafe { (library.functions.cuDriverGetVersion)(&mut version) };
    if status == Status::STUB_LIBRARY {
        return Err(Unavailable::new(
            format!("{} is the toolkit's stub, not NVIDIA's driver", library.path.display()),
            "Take the stub's folder off the loader's path",
        ));
    }
    match check("cuDriverGetVersion", status) {
        Err(fault) => {
            Err(Unavailable::new(format!("NVIDIA's driver is unusable: {fault}"), INSTALL))
        }
        Ok(()) if version < OLDEST_VERSION => {
            let cause =
                format!("NVIDIA's driver is for CUDA {}, and 12 is needed", release(version));
            Err(Unavailable::new(cause, INSTALL))
        }
        Ok(()) => Ok(version),
    }
}

/// Such as `12.4`.
pub(crate) fn release(version: i32) -> String {
    format!("{}.{}", version / 1000, version % 1000 / 10)
}

pub(crate) fn device_name(ordinal: usize) -> Result<String, Fault> {
    let mut name = [0_u8; 256];
    // SAFETY: it writes no more than it is told, so the last byte stays zero.
    unsafe { call!(cuDeviceGetName(name.as_mut_ptr().cast(), 255, device(ordinal)?)) }?;
    Ok(CStr::from_bytes_until_nul(&name).unwrap_or_default().to_string_lossy().into_owned())
}

/// The major and minor compute capability.
pub(super) fn capability(ordinal: usize) -> Result<(i32, i32), Fault> {
    let attribute = |attribute| {
        let mut value = 0;
        // SAFETY: it writes one integer.
        unsafe { call!(cuDeviceGetAttribute(&mut value, attribute, device(ordinal)?)) }
            .map(|()| value)
    };
    let major = attribute(COMPUTE_CAPABILITY_MAJOR)?;
    Ok((major, attribute(COMPUTE_CAPABILITY_MINOR)?))
}

fn device(ordinal: usize) -> Result<i32, Fault> {
    let mut device = 0;
    // SAFETY: it writes one integer.
    unsafe { call!(cuDeviceGet(&mut device, ordinal as i32)) }.map(|()| device)
}

/// A device's primary context, which cuBLAS and any other CUDA code in the process share.
pub(crate) struct Context {
    device: i32,
    raw: Handle,
}

// SAFETY: a context may be current on any number of threads.
unsafe impl Send for Context {}
// SAFETY: as above.
unsafe impl Sync for Context {}

/// While it lives, a context is current. Then the thread has again the one that it had, which may be
/// another library's.
pub(crate) struct Current(Handle);

impl Context {
    pub fn retain(ordinal: usize) -> Result<Self, Fault> {
        let (device, mut raw) = (device(ordinal)?, ptr::null_mut());
        // SAFETY: it writes one handle.
        unsafe { call!(cuDevicePrimaryCtxRetain(&mut raw, device)) }?;
        Ok(Self { device, raw })
    }

    pub fn enter(&self) -> Result<Current, Fault> {
        // SAFETY: the context is retained.
        unsafe { call!(cuCtxPushCurrent_v2(self.raw)) }.map(|()| Current(self.raw))
    }

    /// The device's free and total bytes.
    pub fn memory(&self) -> Result<(usize, usize), Fault> {
        let (_current, mut free, mut total) = (self.enter()?, 0, 0);
        // SAFETY: it writes two sizes.
        unsafe { call!(cuMemGetInfo_v2(&mut free, &mut total)) }.map(|()| (free, total))
    }

    /// Whether a library may have found no room. Not if a fault has spoilt the context.
    pub fn is_nearly_full(&self) -> bool {
        self.memory().is_ok_and(|(free, total)| free < total / 32)
    }
}

impl Drop for Context {
    fn drop(&mut self) {
        // SAFETY: it was retained once.
        _ = unsafe { call!(cuDevicePrimaryCtxRelease_v2(self.device)) };
    }
}

impl Drop for Current {
    fn drop(&mut self) {
        // SAFETY: this thread pushed it.
        _ = unsafe { call!(cuCtxPopCurrent_v2(&mut self.0)) };
    }
}
