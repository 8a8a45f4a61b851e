//! The functions of OpenCL 1.1 that we use, and their errors.

use crate::Fault;
use ferroblas_backends::Object;
use std::ffi::c_void;
use std::ptr::{null, null_mut};

/// Any of OpenCL's objects.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct Handle(*mut c_void);

// SAFETY: all of OpenCL's functions that we call are thread-safe.
unsafe impl Send for Handle {}
// SAFETY: as above.
unsafe impl Sync for Handle {}

impl Handle {
    pub const NULL: Self = Self(null_mut());
}

pub type Status = i32;

pub const READ_WRITE: u64 = 1;
pub const MAP_READ: u64 = 1;
pub const MAP_WRITE: u64 = 2;
const NO_DEVICE: Status = -1;
const NO_DRIVER: Status = -1001;
const ALL_DEVICES: u64 = 0xFFFF_FFFF;
const PLATFORM_VERSION: u32 = 0x0901;
const PLATFORM_NAME: u32 = 0x0902;

type GetInfo = unsafe extern "system" fn(Handle, u32, usize, *mut u8, *mut usize) -> Status;

macro_rules! functions {
    ($($field:ident = $symbol:ident($($parameter:ty),*) -> $result:ty;)*) => {
        pub struct Api {
            $(pub $field: unsafe extern "system" fn($($parameter),*) -> $result,)*
        }

        impl Api {
            pub fn bind(library: &Object) -> Result<Self, String> {
                // SAFETY: the types are those of `cl.h`.
                unsafe { Ok(Self { $($field: function(library, stringify!($symbol))?,)* }) }
            }
        }
    };
}

functions! {
    get_platforms = clGetPlatformIDs(u32, *mut Handle, *mut u32) -> Status;
    get_platform_info = clGetPlatformInfo(Handle, u32, usize, *mut u8, *mut usize) -> Status;
    get_devices = clGetDeviceIDs(Handle, u64, u32, *mut Handle, *mut u32) -> Status;
    get_device_info = clGetDeviceInfo(Handle, u32, usize, *mut u8, *mut usize) -> Status;
    create_context =
        clCreateContext(*const isize, u32, *const Handle, *const (), *mut (), *mut Status) -> Handle;
    create_queue = clCreateCommandQueue(Handle, Handle, u64, *mut Status) -> Handle;
    release_queue = clReleaseCommandQueue(Handle) -> Status;
    create_buffer = clCreateBuffer(Handle, u64, usize, *mut u8, *mut Status) -> Handle;
    release_buffer = clReleaseMemObject(Handle) -> Status;
    write = clEnqueueWriteBuffer(
        Handle, Handle, u32, usize, usize, *const u8, u32, *const Handle, *mut Handle) -> Status;
    read = clEnqueueReadBuffer(
        Handle, Handle, u32, usize, usize, *mut u8, u32, *const Handle, *mut Handle) -> Status;
    copy = clEnqueueCopyBuffer(
        Handle, Handle, Handle, usize, usize, usize, u32, *const Handle, *mut Handle) -> Status;
    map = clEnqueueMapBuffer(
        Handle, Handle, u32, u64, usize, usize, u32, *const Handle, *mut Handle, *mut Status
    ) -> *mut u8;
    unmap = clEnqueueUnmapMemObject(Handle, Handle, *mut u8, u32, *const Handle, *mut Handle) -> Status;
    flush = clFlush(Handle) -> Status;
    finish = clFinish(Handle) -> Status;
    wait = clWaitForEvents(u32, *const Handle) -> Status;
    release_event = clReleaseEvent(Handle) -> Status;
}

/// # Safety
/// `F` is the function pointer type of the symbol.
pub unsafe fn function<F: Copy>(library: &Object, symbol: &str) -> Result<F, String> {
    // SAFETY: the caller's promise.
    unsafe { library.function(symbol) }
        .ok_or_else(|| format!("{} has no {symbol}", library.path().display()))
}

impl Api {
    pub fn platforms(&self) -> Result<Vec<Handle>, Fault> {
        // SAFETY: `list` gives room for as many handles as it says.
        list("clGetPlatformIDs", |room, to, count| unsafe { (self.get_platforms)(room, to, count) })
    }

    pub fn devices(&self, platform: Handle) -> Result<Vec<Handle>, Fault> {
        // SAFETY: as above.
        list("clGetDeviceIDs", |room, to, count| unsafe {
            (self.get_devices)(platform, ALL_DEVICES, room, to, count)
        })
    }

    /// The driver's name and version.
    pub fn platform_text(&self, platform: Handle) -> String {
        let part = |what| text(self.get_platform_info, platform, what);
        format!("{}, {}", part(PLATFORM_NAME), part(PLATFORM_VERSION))
    }

    pub fn device_text(&self, device: Handle, what: u32) -> String {
        text(self.get_device_info, device, what)
    }

    /// A property of 32 or 64 bits.
    pub fn device_number(&self, device: Handle, what: u32) -> Result<u64, Fault> {
        let (mut value, mut size) = ([0; 8], 0);
        // SAFETY: the buffer has the size given.
        let status =
            unsafe { (self.get_device_info)(device, what, 8, value.as_mut_ptr(), &mut size) };
        check("clGetDeviceInfo", status)?;
        let [a, b, c, d, ..] = value;
        Ok(if size == 4 {
            u32::from_ne_bytes([a, b, c, d]).into()
        } else {
            u64::from_ne_bytes(value)
        })
    }

    /// # Safety
    /// The device must be one that `devices` gave.
    pub unsafe fn context(&self, device: Handle) -> Result<Handle, Fault> {
        // SAFETY: the caller's promise; no callback is given.
        created("clCreateContext", |status| unsafe {
            (self.create_context)(null(), 1, &device, null(), null_mut(), status)
        })
    }
}

/// OpenCL reports an empty list as an error, and we do not.
fn list(
    function: &str,
    get: impl Fn(u32, *mut Handle, *mut u32) -> Status,
) -> Result<Vec<Handle>, Fault> {
    let mut count = 0;
    let status = get(0, null_mut(), &mut count);
    if matches!((status, count), (NO_DEVICE | NO_DRIVER, _) | (0, 0)) {
        return Ok(Vec::new());
    }
    check(function, status)?;
    let mut handles = vec![Handle::NULL; count as usize];
    check(function, get(count, handles.as_mut_ptr(), null_mut()))?;
    Ok(handles)
}

fn text(get: GetInfo, object: Handle, what: u32) -> String {
    let mut bytes = [0; 1024];
    // SAFETY: the buffer has the size given.
    if unsafe { get(object, what, bytes.len(), bytes.as_mut_ptr(), null_mut()) } != 0 {
        return "unknown".into();
    }
    let end = bytes.iter().position(|&byte| byte == 0).unwrap_or(bytes.len());
    String::from_utf8_lossy(&bytes[..end]).split_whitespace().collect::<Vec<_>>().join(" ")
}

/// For the functions that return an object and put their status in the last argument.
pub fn created<T>(function: &str, create: impl FnOnce(*mut Status) -> T) -> Result<T, Fault> {
    let mut status = 0;
    let object = create(&mut status);
    // Making an object runs no kernel, so here the device really is out of resources.
    check(function, status).map(|()| object).map_err(|fault| {
        fault.for_lack_of_room_if(status == -5 && function.starts_with("clCreate"))
    })
}

/// CLBlast passes OpenCL's codes on, and adds its own below -1001.
pub fn check(function: &str, status: Status) -> Result<(), Fault> {
    let meaning = match status {
        0 => return Ok(()),
        NO_DEVICE => "no device is present",
        -2 => "the device is not available",
        -3 => "the driver has no compiler",
        -4 => "device memory is full",
        -5 => "the device is out of resources",
        -6 => "host memory is full",
        -11 => "a kernel does not compile",
        -14 => "a queued command failed",
        -54 | -55 => "the device's work groups are too small",
        -61 => "the buffer is too large",
        -1024 => "CLBlast lacks the routine on this device",
        -2044 => "the device has no double precision",
        -2046 => "the device has too little local memory",
        _ => "see cl.h and clblast_c.h",
    };
    let cause = format!("{function} failed with status {status} ({meaning})");
    // Not -5: NVIDIA's driver also says that of a kernel that has crashed.
    Err(if matches!(status, -4 | -6 | -61) { Fault::Memory(cause) } else { Fault::Device(cause) })
}
