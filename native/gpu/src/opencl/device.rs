//! An OpenCL device: what it can do, and its context.

use super::Runtime;
use super::api::{Api, Handle};
use super::lane::OpenClLane;
use crate::device::{Device, Lane, Limits};
use crate::{Fault, Precision, Routine};
use ferroblas_backends::Library;
use std::sync::{Arc, Mutex, PoisonError};

const TYPE: u32 = 0x1000;
const TYPE_CPU: u64 = 2;
const LARGEST_BUFFER: u32 = 0x1010;
const MEMORY: u32 = 0x101F;
const NAME: u32 = 0x102B;
const DOUBLE_CAPABILITIES: u32 = 0x1032;
const SHARES_HOST_MEMORY: u32 = 0x1035;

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
    pub fn of(cl: &Api, id: Handle, driver: &str) -> Result<Self, Fault> {
        let bytes = |what| Ok(usize::try_from(cl.device_number(id, what)?).unwrap_or(usize::MAX));
        // Drivers may refuse these: one is newer than OpenCL 1.1, and the other deprecated.
        let has = |what| cl.device_number(id, what).is_ok_and(|value| value != 0);
        let is_cpu = cl.device_number(id, TYPE)? & TYPE_CPU != 0;
        let on_host = is_cpu || has(SHARES_HOST_MEMORY);
        // OpenCL does not tell how much is free, and CLBlast makes padded copies of its operands.
        let memory = bytes(MEMORY)? / 2;
        Ok(Self {
            id,
            name: cl.device_text(id, NAME),
            driver: driver.to_owned(),
            is_cpu,
            has_doubles: has(DOUBLE_CAPABILITIES),
            limits: Limits {
                memory: if on_host { memory.min(MEMORY_ON_HOST) } else { memory },
                largest_arena: bytes(LARGEST_BUFFER)?.min(LARGEST_ARENA),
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
        // SAFETY: the driver listed this device.
        let handle = runtime.call(|cl| unsafe { cl.context(device) })?;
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
