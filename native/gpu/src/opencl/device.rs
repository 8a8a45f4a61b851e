//! An OpenCL device: what it can do, and its context.

use super::Runtime;
use super::api::{self, Handle};
use super::lane::OpenClLane;
use crate::device::{Device, Lane, Limits};
use crate::{Fault, Precision, Routine};
use cl3::context::create_context;
use cl3::device::{
    CL_DEVICE_DOUBLE_FP_CONFIG, CL_DEVICE_GLOBAL_MEM_SIZE, CL_DEVICE_HOST_UNIFIED_MEMORY,
    CL_DEVICE_MAX_MEM_ALLOC_SIZE, CL_DEVICE_TYPE, CL_DEVICE_TYPE_CPU,
};
use ferroblas_backends::Library;
use std::ptr::{null, null_mut};
use std::sync::{Arc, Mutex, PoisonError};

/// Such a device's buffers count against the container's limit, like any off-heap memory.
const MEMORY_ON_HOST: usize = 256 << 20;

/// CLBlast's kernels index a buffer with 32-bit integers.
const LARGEST_ARENA: usize = u32::MAX as usize;

pub struct Description {
    id: Handle,
    pub name: String,
    pub driver: String,
    pub is_cpu: bool,
    pub has_doubles: bool,
    limits: Limits,
}

impl Description {
    pub fn of(id: Handle, driver: &str) -> Result<Self, Fault> {
        let bytes = |what| Ok(usize::try_from(api::device_number(id, what)?).unwrap_or(usize::MAX));
        // Drivers may refuse these: one is newer than OpenCL 1.1, and the other deprecated.
        let has = |what| api::device_number(id, what).is_ok_and(|value| value != 0);
        let is_cpu = api::device_number(id, CL_DEVICE_TYPE)? & CL_DEVICE_TYPE_CPU != 0;
        let on_host = is_cpu || has(CL_DEVICE_HOST_UNIFIED_MEMORY);
        // OpenCL does not tell how much is free, and CLBlast makes padded copies of its operands.
        let memory = bytes(CL_DEVICE_GLOBAL_MEM_SIZE)? / 2;
        Ok(Self {
            id,
            name: api::device_name(id),
            driver: driver.to_owned(),
            is_cpu,
            has_doubles: has(CL_DEVICE_DOUBLE_FP_CONFIG),
            limits: Limits {
                memory: if on_host { memory.min(MEMORY_ON_HOST) } else { memory },
                largest_arena: bytes(CL_DEVICE_MAX_MEM_ALLOC_SIZE)?.min(LARGEST_ARENA),
                tile: if on_host { 1024 } else { 2048 },
                lanes: 2,
                keeps_arenas: true,
                overlaps: true,
            },
        })
    }
}

/// What a device and its lanes share. It is never released, as CLBlast keeps its kernels by handle.
pub struct Context {
    pub runtime: &'static Runtime,
    pub device: Handle,
    pub handle: Handle,
    pub cpu: Option<&'static Library>,
    compiled: Mutex<Vec<(Routine, Precision)>>,
}

impl Context {
    /// Runs a routine's first use alone. CLBlast compiles it then, and its cache, which all devices
    /// share, throws if two threads store the same kernel.
    pub fn compiling_once(
        &self,
        key: (Routine, Precision),
        call: impl FnOnce() -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        static COMPILER: Mutex<()> = Mutex::new(());
        let compiled = || self.compiled.lock().unwrap_or_else(PoisonError::into_inner);
        if compiled().contains(&key) {
            return call();
        }
        let _alone = COMPILER.lock().unwrap_or_else(PoisonError::into_inner);
        call().inspect(|()| compiled().push(key))
    }
}

pub struct OpenClDevice {
    description: &'static Description,
    context: Arc<Context>,
}

impl OpenClDevice {
    pub fn open(
        runtime: &'static Runtime,
        description: &'static Description,
        cpu: Option<&'static Library>,
    ) -> Result<Self, Fault> {
        let device = description.id;
        let made = runtime.call(|| create_context(&[device.0], null(), None, null_mut()));
        let handle = api::created("clCreateContext", made)?;
        let context = Context { runtime, device, handle, cpu, compiled: Mutex::default() };
        Ok(Self { description, context: Arc::new(context) })
    }
}

impl Device for OpenClDevice {
    fn name(&self) -> String {
        self.description.name.clone()
    }

    fn limits(&self) -> Limits {
        self.description.limits
    }

    fn is_cpu(&self) -> bool {
        self.description.is_cpu
    }

    fn supports(&self, routine: Routine, precision: Precision) -> bool {
        routine.is_level3() && (precision == Precision::Single || self.description.has_doubles)
    }

    fn open_lane(&self) -> Result<Box<dyn Lane>, Fault> {
        Ok(Box::new(OpenClLane::open(self.context.clone())?))
    }
}
