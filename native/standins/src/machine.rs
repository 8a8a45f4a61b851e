//! The simulated devices, their contexts, and the libraries' handles.

use crate::clock::Clock;
use crate::control::{Fault, SETTINGS};
use crate::memory::Memory;
use crate::status::{ApiError, ApiResult};
use crate::streams::Streams;
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{LazyLock, Mutex, MutexGuard};

/// What NVIDIA's opaque pointers hold here. None is used twice.
pub type Id = usize;

const FIRST_CONTEXT: Id = 0x1000;

#[derive(Default)]
pub struct Machine {
    /// The function being served, and its fault until that has taken effect.
    pub call: (&'static str, Option<Fault>),
    pub initialized: bool,
    pub memory: Memory,
    pub streams: Streams,
    pub clock: Clock,
    /// For each device, how often its primary context is retained.
    pub retained: BTreeMap<usize, usize>,
    handles: BTreeMap<Id, Handle>,
    lost: BTreeSet<usize>,
    /// The routines that each device has run.
    loaded: BTreeSet<(usize, &'static str)>,
    ids: Id,
}

/// A cuBLAS or cuSOLVER handle.
pub struct Handle {
    pub device: usize,
    pub stream: Id,
}

thread_local! {
    /// The devices whose contexts this thread has pushed; the last is current.
    pub static CONTEXTS: RefCell<Vec<usize>> = const { RefCell::new(Vec::new()) };
}

pub fn lock() -> MutexGuard<'static, Machine> {
    static MACHINE: LazyLock<Mutex<Machine>> = LazyLock::new(Mutex::default);
    MACHINE.lock().expect("a panic in a C function ends the process")
}

pub fn current() -> Option<usize> {
    CONTEXTS.try_with(|contexts| contexts.borrow().last().copied()).ok().flatten()
}

pub fn context_of(device: usize) -> Id {
    FIRST_CONTEXT + device
}

impl Machine {
    pub fn new_id(&mut self) -> Id {
        self.ids += 16;
        0x10_0000 + self.ids
    }

    pub fn started(&self) -> ApiResult {
        if self.initialized { Ok(()) } else { Err(ApiError::NotInitialized) }
    }

    pub fn ordinal(&self, device: i32) -> ApiResult<usize> {
        self.started()?;
        let known = usize::try_from(device).ok().filter(|&device| device < SETTINGS.devices);
        known.ok_or(ApiError::NoSuchDevice)
    }

    pub fn device_of(&self, context: Id) -> ApiResult<usize> {
        let device = context.wrapping_sub(FIRST_CONTEXT);
        let alive = self.retained.get(&device).is_some_and(|&count| count > 0);
        if alive { Ok(device) } else { Err(ApiError::Context("the context is not retained")) }
    }

    /// The device of the current context, if it still works.
    pub fn device(&self) -> ApiResult<usize> {
        self.started()?;
        let device = current().ok_or(ApiError::Context("no context is current"))?;
        self.working(self.device_of(context_of(device))?)
    }

    pub fn working(&self, device: usize) -> ApiResult<usize> {
        if self.lost.contains(&device) { Err(ApiError::Lost) } else { Ok(device) }
    }

    pub fn lose(&mut self, device: usize) -> ApiError {
        self.lost.insert(device);
        ApiError::Lost
    }

    pub fn create_handle(&mut self) -> ApiResult<Id> {
        if SETTINGS.library_version / 1000 > SETTINGS.driver_version / 1000 {
            return Err(ApiError::NotInitialized);
        }
        let (device, id) = (self.device()?, self.new_id());
        if !SETTINGS.has_code_for(device) {
            return Err(ApiError::TooOld);
        }
        if self.memory.is_full(device) {
            return Err(ApiError::NoRoomForHandle);
        }
        self.handles.insert(id, Handle { device, stream: 0 });
        Ok(id)
    }

    /// CUDA loads a routine's kernels at their first launch.
    pub fn load_kernels(&mut self, device: usize) -> ApiResult {
        let routine = (device, self.call.0);
        if self.memory.is_full(device) && !self.loaded.contains(&routine) {
            return Err(ApiError::NoRoomForKernel);
        }
        self.loaded.insert(routine);
        Ok(())
    }

    pub fn handle(&mut self, id: Id) -> ApiResult<&mut Handle> {
        let device = self.device()?;
        let handle = self.handles.get_mut(&id).ok_or(ApiError::Handle("no such handle"))?;
        if handle.device != device {
            return Err(ApiError::Context("the handle was created in another context"));
        }
        Ok(handle)
    }

    pub fn set_stream(&mut self, handle: Id, stream: Id) -> ApiResult {
        self.own_stream(stream)?;
        self.handle(handle)?.stream = stream;
        Ok(())
    }

    pub fn destroy_handle(&mut self, id: Id) -> ApiResult {
        let device = self.handle(id)?.device;
        self.handles.remove(&id);
        self.finish_device(device)
    }
}

/// `libraryPropertyType`'s major, minor or patch version.
pub fn version_part(major: i32, part: i32) -> ApiResult<i32> {
    let parts = [major, SETTINGS.library_version % 1000 / 10, 0];
    parts.get(part as usize).copied().ok_or(ApiError::Value("no such property"))
}
