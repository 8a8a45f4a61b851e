//! What we add to the `cl3` crate: handles that threads may share, and faults that name their cause.
//!
//! `cl3` opens OpenCL's loader by its name at the first call. CLBlast is loaded before that, so the
//! system hands out the very loader that CLBlast calls.

use crate::Fault;
use cl3::error_codes::*;
use cl3::info_type::InfoType;
use cl3::{device, platform};
use std::ffi::c_void;
use std::ptr::null_mut;

/// Any of OpenCL's objects.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct Handle(pub(super) *mut c_void);

// SAFETY: all of OpenCL's functions that we call are thread-safe.
unsafe impl Send for Handle {}
// SAFETY: as above.
unsafe impl Sync for Handle {}

impl Handle {
    pub const NULL: Self = Self(null_mut());
}

pub type Status = i32;

/// OpenCL reports an empty list as an error, and we do not.
pub fn platforms() -> Result<Vec<Handle>, Fault> {
    match platform::get_platform_ids() {
        Err(CL_PLATFORM_NOT_FOUND_KHR | CL_DEVICE_NOT_FOUND) => Ok(Vec::new()),
        found => Ok(check("clGetPlatformIDs", found)?.into_iter().map(Handle).collect()),
    }
}

pub fn devices(platform: Handle) -> Result<Vec<Handle>, Fault> {
    let found = device::get_device_ids(platform.0, device::CL_DEVICE_TYPE_ALL);
    Ok(check("clGetDeviceIDs", found)?.into_iter().map(Handle).collect())
}

/// The driver's name and version.
pub fn platform_text(platform: Handle) -> String {
    let part = |what| text(platform::get_platform_info(platform.0, what));
    format!("{}, {}", part(platform::CL_PLATFORM_NAME), part(platform::CL_PLATFORM_VERSION))
}

pub fn device_name(device: Handle) -> String {
    text(device::get_device_info(device.0, device::CL_DEVICE_NAME))
}

/// A property of 32 or 64 bits.
pub fn device_number(device: Handle, what: u32) -> Result<u64, Fault> {
    Ok(match check("clGetDeviceInfo", device::get_device_info(device.0, what))? {
        InfoType::Uint(value) => value.into(),
        wide => wide.to_ulong(),
    })
}

fn text(answer: Result<InfoType, Status>) -> String {
    let whole = answer.map_or_else(|_| "unknown".into(), String::from);
    whole.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// For a function that makes an object. That runs no kernel, so a device that is out of resources
/// really is full.
pub fn created(function: &str, made: Result<*mut c_void, Status>) -> Result<Handle, Fault> {
    let is_full = made == Err(CL_OUT_OF_RESOURCES);
    check(function, made).map(Handle).map_err(|fault| fault.for_lack_of_room_if(is_full))
}

/// CLBlast passes OpenCL's codes on, and adds its own below -1001.
pub fn check<T>(function: &str, result: Result<T, Status>) -> Result<T, Fault> {
    result.map_err(|status| {
        let meaning = match status {
            CL_MEM_OBJECT_ALLOCATION_FAILURE => "device memory is full",
            CL_OUT_OF_RESOURCES => "the device is out of resources",
            CL_BUILD_PROGRAM_FAILURE => "a kernel does not compile",
            -1024 => "CLBlast lacks the routine on this device",
            -2044 => "the device has no double precision",
            -2046 => "the device has too little local memory",
            ..-1001 if function.starts_with("CLBlast") => "see clblast_c.h",
            _ => error_text(status),
        };
        let cause = format!("{function} failed with status {status} ({meaning})");
        // NVIDIA's driver also reports a crashed kernel as a lack of resources, so that is left out.
        match status {
            CL_MEM_OBJECT_ALLOCATION_FAILURE | CL_OUT_OF_HOST_MEMORY | CL_INVALID_BUFFER_SIZE => {
                Fault::Memory(cause)
            }
            _ => Fault::Device(cause),
        }
    })
}
