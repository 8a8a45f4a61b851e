//! The driver's devices, contexts, streams, events and allocations.

use crate::call::{Out, exports};
use crate::control::SETTINGS;
use crate::machine::{self, CONTEXTS, Id, Machine};
use crate::memory::Address;
use crate::status::{self, ApiError, ApiResult, require};
use std::ffi::c_char;

const STREAM_NON_BLOCKING: u32 = 1;
const HOST_PORTABLE: u32 = 1;
const COMPUTE_CAPABILITY_MAJOR: i32 = 75;
const COMPUTE_CAPABILITY_MINOR: i32 = 76;

exports! { Driver, machine;
    fn cuInit(flags: u32) {
        require(flags == 0, "the flags must be 0")?;
        machine.initialized = SETTINGS.devices > 0;
        machine.started().or(Err(ApiError::NoDevice))
    }
    fn cuDriverGetVersion(version: Out<i32>) { version.set(SETTINGS.driver_version) }
    fn cuDeviceGetCount(count: Out<i32>) {
        machine.started()?;
        count.set(SETTINGS.devices as i32)
    }
    fn cuDeviceGet(device: Out<i32>, ordinal: i32) { device.set(machine.ordinal(ordinal)? as i32) }
    fn cuDeviceGetName(name: *mut u8, room: i32, device: i32) {
        let text = format!("Stand-in GPU {}\0", machine.ordinal(device)?);
        require(!name.is_null() && room >= text.len() as i32, "no room for the name")?;
        // SAFETY: the caller has room for it.
        unsafe { name.copy_from(text.as_ptr(), text.len()) };
        Ok(())
    }
    fn cuDeviceGetUuid_v2(uuid: Out<[u8; 16]>, device: i32) {
        uuid.set([0xa0 + machine.ordinal(device)? as u8; 16])
    }
    fn cuDeviceGetAttribute(value: Out<i32>, attribute: i32, device: i32) {
        let capability = SETTINGS.capability(machine.ordinal(device)?);
        value.set(match attribute {
            COMPUTE_CAPABILITY_MAJOR => capability / 10,
            COMPUTE_CAPABILITY_MINOR => capability % 10,
            // This denies every optional feature, memory pools among them.
            _ => 0,
        })
    }
    fn cuDeviceTotalMem_v2(bytes: Out<usize>, device: i32) {
        machine.ordinal(device)?;
        bytes.set(SETTINGS.memory)
    }

    fn cuDevicePrimaryCtxRetain(context: Out<Id>, device: i32) {
        let device = machine.ordinal(device)?;
        if SETTINGS.taken.contains(&device) {
            return Err(ApiError::Taken);
        }
        *machine.retained.entry(device).or_default() += 1;
        context.set(machine::context_of(device))
    }
    fn cuDevicePrimaryCtxRelease_v2(device: i32) {
        let device = machine.device_of(machine::context_of(machine.ordinal(device)?))?;
        machine.retained.entry(device).and_modify(|count| *count -= 1);
        Ok(())
    }
    fn cuCtxGetCurrent(context: Out<Id>) {
        machine.started()?;
        context.set(machine::current().map_or(0, machine::context_of))
    }
    fn cuCtxSetCurrent(context: Id) {
        let device = (context != 0).then(|| machine.device_of(context)).transpose()?;
        CONTEXTS.with_borrow_mut(|contexts| {
            contexts.pop();
            contexts.extend(device);
        });
        Ok(())
    }
    fn cuCtxPushCurrent_v2(context: Id) {
        machine.device_of(context).map(|device| CONTEXTS.with_borrow_mut(|all| all.push(device)))
    }
    fn cuCtxPopCurrent_v2(context: Option<&mut Id>) {
        let device = CONTEXTS.with_borrow_mut(Vec::pop).ok_or(ApiError::Context("none is current"))?;
        if let Some(context) = context {
            *context = machine::context_of(device);
        }
        Ok(())
    }
    fn cuCtxGetDevice(device: Out<i32>) { device.set(machine.device()? as i32) }
    fn cuCtxSynchronize() { finish_all(machine) }

    fn cuStreamCreate(stream: Out<Id>, flags: u32) {
        stream.set(machine.create_stream(flags & STREAM_NON_BLOCKING == 0)?)
    }
    fn cuStreamDestroy_v2(stream: Id) { machine.destroy_stream(stream) }
    fn cuStreamSynchronize(stream: Id) { machine.finish(stream) }
    fn cuStreamQuery(stream: Id) { machine.end_of(stream).and_then(|end| machine.query(end)) }
    fn cuStreamWaitEvent(stream: Id, event: Id, _flags: u32) { machine.wait_for(stream, event) }
    fn cuEventCreate(event: Out<Id>, _flags: u32) { event.set(machine.create_event()?) }
    fn cuEventDestroy_v2(event: Id) { machine.destroy_event(event) }
    fn cuEventRecord(event: Id, stream: Id) { machine.record(event, stream) }
    fn cuEventSynchronize(event: Id) {
        machine.event(event)?.recorded.map_or(Ok(()), |point| machine.run_to(point))
    }
    fn cuEventQuery(event: Id) {
        machine.event(event)?.recorded.map_or(Ok(()), |point| machine.query(point))
    }

    fn cuMemGetInfo_v2(free: Out<usize>, total: Out<usize>) {
        free.set(machine.memory.available(machine.device()?))?;
        total.set(SETTINGS.memory)
    }
    fn cuMemAlloc_v2(address: Out<Address>, bytes: usize) {
        let device = machine.device()?;
        address.set(machine.memory.allocate(device, bytes)?)
    }
    fn cuMemFree_v2(address: Address) {
        finish_all(machine)?;
        machine.memory.free(address)
    }
    fn cuMemHostAlloc(start: Out<usize>, bytes: usize, flags: u32) {
        let only_for = locked_for(machine, flags)?;
        start.set(machine.memory.allocate_host(bytes, only_for))
    }
    fn cuMemHostRegister_v2(start: usize, bytes: usize, flags: u32) {
        let only_for = locked_for(machine, flags)?;
        machine.memory.lock(start, bytes, only_for)
    }
    fn cuMemFreeHost(start: usize) { unlock(machine, start) }
    fn cuMemHostUnregister(start: usize) { unlock(machine, start) }
}

fn finish_all(machine: &mut Machine) -> ApiResult {
    machine.finish_device(machine.device()?)
}

fn locked_for(machine: &Machine, flags: u32) -> ApiResult<Option<usize>> {
    machine.device().map(|device| (flags & HOST_PORTABLE == 0).then_some(device))
}

/// A copy that is still queued for the range will be reported when it runs.
fn unlock(machine: &mut Machine, start: usize) -> ApiResult {
    let usable = machine.device();
    machine.memory.unlock(start).and(usable.map(drop))
}

// These two describe faults, so they suffer none.
#[unsafe(no_mangle)]
extern "C" fn cuGetErrorName(code: i32, name: Out<*const c_char>) -> i32 {
    let known = status::driver_name(code);
    let written = name.set(known.map_or(std::ptr::null(), |name| name.as_ptr()));
    i32::from(known.is_none() || written.is_err())
}

#[unsafe(no_mangle)]
extern "C" fn cuGetErrorString(code: i32, text: Out<*const c_char>) -> i32 {
    cuGetErrorName(code, text)
}
