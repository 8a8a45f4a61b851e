//! The `cuda` backend: cuBLAS and cuSOLVER on the driver's API, with no call newer than CUDA 12.0.
//!
//! It uses `cudarc`'s raw layer. The safe one lacks most of level 3, and panics when a lost device
//! fails to free something.

mod blas;
pub(crate) mod driver;
mod lane;
pub(crate) mod search;
mod solver;

use crate::device::{Device, Lane, Limits, Platform};
use crate::{Fault, Options, Precision, Routine, Unavailable};
use cudarc::driver::sys::CU_MEMHOSTREGISTER_PORTABLE;
use driver::{Context, call};
use lane::CudaLane;
use std::env;
use std::sync::Arc;

/// One product of this order fills the largest devices, and lasts far longer than its launch.
const TILE: usize = 2048;
/// More calls than this at once would only wait for the link.
const LANES: usize = 4;
/// CUDA 13's libraries have no code for devices before Turing.
const OLDEST_FOR_CUDA_13: (i32, i32) = (7, 5);
const LAST_CUDA_12: i32 = 12_990;

struct CudaDevice {
    context: Arc<Context>,
    name: String,
    free_bytes: usize,
    has_solver: bool,
}

pub(crate) fn open(options: &Options) -> Result<Platform, Unavailable> {
    let ordinals = options.chosen_devices(driver::device_count()?)?;
    let version = driver::version()?;
    let mut newest = version;
    for &ordinal in &ordinals {
        if driver::capability(ordinal)? < OLDEST_FOR_CUDA_13 {
            newest = newest.min(LAST_CUDA_12);
        }
    }
    let mut facts = vec![("driver".into(), format!("for CUDA {}", driver::release(version)))];
    let (major, description) = load_blas(newest)?;
    facts.push(("cuBLAS".into(), description));
    let solver = solver::load(major * 1000);
    let has_solver = solver.is_ok();
    facts.extend(solver.unwrap_or_else(|cause| {
        log::warn!("LAPACK stays on the CPU: {cause}");
        vec![("cuSOLVER".into(), format!("none, so LAPACK stays on the CPU: {cause}"))]
    }));
    facts.extend(variables_that_change_results());
    let open = |ordinal| Ok(Box::new(CudaDevice::open(ordinal, has_solver)?) as Box<dyn Device>);
    let devices = ordinals.into_iter().map(open).collect::<Result<_, Fault>>()?;
    Ok(Platform { devices, facts })
}

/// Loads a cuBLAS for a CUDA no newer than `newest`, and gives its major version and a description.
fn load_blas(newest: i32) -> Result<(i32, String), Unavailable> {
    let usable = newest / 1000;
    let remedy = format!(
        "Install cuBLAS for CUDA {usable}, with the toolkit, pip or conda, and put it first on the loader's path"
    );
    let found = search::find("cublas", newest).map_err(|cause| Unavailable::new(cause, &remedy))?;
    // `cudarc` takes no path: it loads by name, and may so meet another cuBLAS than the one found.
    // SAFETY: loading runs only the library's initialisers.
    if !unsafe { cudarc::cublas::sys::is_culib_present() } {
        let cause = format!("{} does not go by cuBLAS's usual name", found.path.display());
        return Err(Unavailable::new(cause, remedy));
    }
    let [major, minor, patch] = blas::version()?;
    if !(12..=usable).contains(&major) {
        let cause = format!(
            "the loader's path has cuBLAS {major}.{minor}, but this driver and device need CUDA {usable}"
        );
        return Err(Unavailable::new(cause, remedy));
    }
    // SAFETY: a library of that name is there, and neither symbol is called.
    let same = unsafe {
        let address = |library: &libloading::Library| {
            library.get::<*const ()>("cublasCreate_v2").ok().map(|symbol| *symbol)
        };
        address(found.library) == address(cudarc::cublas::sys::culib())
    };
    let place = if same { found.path.display().to_string() } else { "the loader's path".into() };
    Ok((major, format!("{major}.{minor}.{patch} from {place}")))
}

fn variables_that_change_results() -> impl Iterator<Item = (String, String)> {
    let text = |text: std::ffi::OsString| text.to_string_lossy().into_owned();
    env::vars_os()
        .map(move |(name, value)| (text(name), text(value)))
        .filter(|(name, _)| name == "NVIDIA_TF32_OVERRIDE" || name.starts_with("CUBLAS_EMULAT"))
}

impl CudaDevice {
    fn open(ordinal: usize, has_solver: bool) -> Result<Self, Fault> {
        let name = format!("{} (device {ordinal})", driver::device_name(ordinal)?);
        let context = Arc::new(Context::retain(ordinal)?);
        let (mut free_bytes, mut total_bytes) = (0, 0);
        let current = context.enter()?;
        // SAFETY: it writes two sizes.
        unsafe { call!(cuMemGetInfo_v2(&mut free_bytes, &mut total_bytes)) }?;
        drop(current);
        Ok(Self { context, name, free_bytes, has_solver })
    }
}

impl Device for CudaDevice {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn limits(&self) -> Limits {
        // The rest is for the libraries' kernels and workspaces, and for other users of the device.
        let memory = self.free_bytes / 4 * 3;
        Limits {
            memory,
            largest_arena: self.free_bytes,
            tile: TILE,
            lanes: LANES,
            keeps_arenas: true,
        }
    }

    fn supports(&self, routine: Routine, _: Precision) -> bool {
        routine.is_level3() || self.has_solver
    }

    fn open_lane(&self) -> Result<Box<dyn Lane>, Fault> {
        Ok(Box::new(CudaLane::open(&self.context)?))
    }

    unsafe fn lock_pages(&self, buffer: *mut [u8]) -> Result<(), Fault> {
        let _current = self.context.enter()?;
        // SAFETY: the caller's promise. With this flag every context treats the pages as locked.
        unsafe {
            call!(cuMemHostRegister_v2(buffer.cast(), buffer.len(), CU_MEMHOSTREGISTER_PORTABLE))
        }
    }

    unsafe fn unlock_pages(&self, buffer: *mut [u8]) {
        if let Ok(_current) = self.context.enter() {
            // SAFETY: the caller's promise.
            _ = unsafe { call!(cuMemHostUnregister(buffer.cast())) };
        }
    }
}
