//! Chooses the devices to use, and a release of a library that has code for all of them.

use super::driver::{self, Context};
use super::search::{self, Found};
use crate::{Fault, Options, Unavailable};
use ferroblas_backends::search::NotFound;

/// CUDA 12's libraries have no code for devices before Maxwell, nor 13's before Turing.
const OLDEST_FOR_CUDA_12: (i32, i32) = (5, 0);
const OLDEST_FOR_CUDA_13: (i32, i32) = (7, 5);
const LAST_CUDA_12: i32 = 12_990;

pub(crate) struct Opened {
    pub ordinal: usize,
    pub context: Context,
    capability: (i32, i32),
}

pub(crate) struct Choice {
    /// At least one.
    pub devices: Vec<Opened>,
    pub library: Found,
    /// The newest CUDA that both the driver and the devices run, as `cuDriverGetVersion` counts.
    pub newest: i32,
}

/// `remedy` says how to install the library for that major version of CUDA.
pub(crate) fn choose(
    stem: &str,
    options: &Options,
    remedy: impl Fn(i32) -> String,
) -> Result<Choice, Unavailable> {
    let ordinals = options.chosen_devices(driver::device_count()?)?;
    let (version, mut devices, mut causes) = (driver::version()?, Vec::new(), Vec::new());
    for ordinal in ordinals {
        match open(ordinal) {
            Ok(device) => devices.push(device),
            Err(fault) => causes.push(format!("device {ordinal}: {fault}")),
        }
    }
    if devices.is_empty() {
        options.pass_over(&causes, 0)?;
    }
    let is_old = |device: &Opened| device.capability < OLDEST_FOR_CUDA_13;
    let mut newest = if devices.iter().any(is_old) { version.min(LAST_CUDA_12) } else { version };
    let mut found = search::find(stem, newest);
    if found.is_err() && newest < version && !devices.iter().all(is_old) {
        for Opened { ordinal, capability, .. } in devices.extract_if(.., |device| is_old(device)) {
            causes.push(format!("device {ordinal}: {} CUDA 12's {stem}", needs(capability)));
        }
        (newest, found) = (version, search::find(stem, version));
    }
    // A device without cuBLAS is half an installation, while some packages do leave NVBLAS out.
    let library = found.map_err(|NotFound { cause, is_installed }| {
        Unavailable::new(cause, remedy(newest / 1000)).absent_if(!is_installed && stem != "cublas")
    })?;
    options.pass_over(&causes, devices.len())?;
    Ok(Choice { devices, library, newest })
}

fn open(ordinal: usize) -> Result<Opened, Fault> {
    let capability = driver::capability(ordinal)?;
    if capability < OLDEST_FOR_CUDA_12 {
        return Err(Fault::Device(format!("{} a CUDA older than 12", needs(capability))));
    }
    // This fails for a device that another process holds in exclusive mode.
    Ok(Opened { ordinal, context: Context::retain(ordinal)?, capability })
}

fn needs((major, minor): (i32, i32)) -> String {
    format!("its compute capability {major}.{minor} needs")
}
