//! The `cuda` backend: cuBLAS and cuSOLVER on the driver's API, with no call newer than CUDA 12.0.

mod blas;
pub(crate) mod choice;
pub(crate) mod driver;
mod driver_library;
mod functions;
mod lane;
pub(crate) mod search;
mod solver;

use crate::device::{Device, Lane, Limits, Platform};
use crate::{Fault, NOT_EQUIPPED, Options, Precision, Routine, Unavailable};
use choice::{Choice, Opened};
use driver::{Context, call};
use ferroblas_backends::search::NotFound;
use lane::CudaLane;
use std::env;
use std::sync::Arc;

/// One product of this order fills the largest devices, and lasts far longer than its launch.
const TILE: usize = 2048;
/// More calls than this at once would only wait for the link.
const LANES: usize = 4;
/// With it, every context treats the pages as locked.
const HOST_REGISTER_PORTABLE: u32 = 1;

struct CudaDevice {
    context: Arc<Context>,
    name: String,
    /// What was free at start-up.
    room: usize,
    blas: Arc<blas::Library>,
    has_solver: bool,
}

pub(crate) fn open(options: &Options) -> Result<Platform, Unavailable> {
    let Choice { devices: opened, library, newest } = choice::choose("cublas", options, install)?;
    let blas = Arc::new(bind_blas(&library, newest / 1000)?);
    let [major, minor, patch] = blas.version;
    let mut facts = vec![
        ("driver".into(), format!("for CUDA {}", driver::release(driver::version()?))),
        ("cuBLAS".into(), format!("{major}.{minor}.{patch} from {}", library.path.display())),
    ];
    let solver = solver::load(major * 1000);
    let has_solver = solver.is_ok();
    facts.extend(solver.unwrap_or_else(|NotFound { cause, is_installed }| {
        let target = if is_installed { module_path!() } else { NOT_EQUIPPED };
        log::warn!(target: target, "LAPACK stays on the CPU: {cause}");
        vec![("cuSOLVER".into(), format!("none, so LAPACK stays on the CPU: {cause}"))]
    }));
    facts.extend(variables_that_change_results());
    let (mut devices, mut causes) = (Vec::<Box<dyn Device>>::new(), Vec::new());
    for Opened { ordinal, context, .. } in opened {
        match CudaDevice::new(ordinal, context, &blas, has_solver) {
            Ok(device) => devices.push(Box::new(device)),
            Err(fault) => causes.push(format!("device {ordinal}: {fault}")),
        }
    }
    options.pass_over(&causes, devices.len())?;
    Ok(Platform { devices, facts })
}

fn install(cuda: i32) -> String {
    format!(
        "Install cuBLAS for CUDA {cuda}, with the toolkit, pip or conda, and put it first on the loader's path"
    )
}

/// A file's name need not tell its release, so the library is asked.
fn bind_blas(found: &search::Found, cuda: i32) -> Result<blas::Library, Unavailable> {
    let refuse =
        |cause| Unavailable::new(format!("{}: {cause}", found.path.display()), install(cuda));
    let library = blas::Library::of(found).map_err(refuse)?;
    let [major, minor, _] = library.version;
    if !(12..=cuda).contains(&major) {
        return Err(refuse(format!(
            "it is cuBLAS {major}.{minor}, but this driver and device need CUDA {cuda}"
        )));
    }
    Ok(library)
}

fn variables_that_change_results() -> impl Iterator<Item = (String, String)> {
    let text = |text: std::ffi::OsString| text.to_string_lossy().into_owned();
    env::vars_os()
        .map(move |(name, value)| (text(name), text(value)))
        .filter(|(name, _)| name == "NVIDIA_TF32_OVERRIDE" || name.starts_with("CUBLAS_EMULAT"))
}

impl CudaDevice {
    fn new(
        ordinal: usize,
        context: Context,
        blas: &Arc<blas::Library>,
        has_solver: bool,
    ) -> Result<Self, Fault> {
        let name = format!("{} (device {ordinal})", driver::device_name(ordinal)?);
        let (free, total) = context.memory()?;
        // A device that is full now may not be later.
        let room = free.max(total / 8);
        Ok(Self { context: Arc::new(context), name, room, blas: Arc::clone(blas), has_solver })
    }
}

impl Device for CudaDevice {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn limits(&self) -> Limits {
        // The rest is for the libraries' kernels and workspaces, and for other users of the device.
        let memory = self.room / 4 * 3;
        Limits {
            memory,
            largest_arena: self.room,
            tile: TILE,
            lanes: LANES,
            keeps_arenas: true,
            overlaps: true,
        }
    }

    fn supports(&self, routine: Routine, _: Precision) -> bool {
        routine.is_level3() || self.has_solver
    }

    fn open_lane(&self) -> Result<Box<dyn Lane>, Fault> {
        Ok(Box::new(CudaLane::open(&self.context, &self.blas)?))
    }

    unsafe fn lock_pages(&self, buffer: *mut [u8]) -> Result<(), Fault> {
        let _current = self.context.enter()?;
        // SAFETY: the caller's promise.
        unsafe { call!(cuMemHostRegister_v2(buffer.cast(), buffer.len(), HOST_REGISTER_PORTABLE)) }
    }

    unsafe fn unlock_pages(&self, buffer: *mut [u8]) {
        if let Ok(_current) = self.context.enter() {
            // SAFETY: the caller's promise.
            _ = unsafe { call!(cuMemHostUnregister(buffer.cast())) };
        }
    }
}
