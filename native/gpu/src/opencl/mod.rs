//! The `opencl` backend: CLBlast's level 3 on any vendor's device.
//!
//! | Part | Module |
//! |---|---|
//! | OpenCL's handles, lists and errors | `api` |
//! | CLBlast's routines | `clblast` |
//! | A device and its limits | `device` |
//! | Copies and routines on one queue | `lane` |
//! | Keeping the JVM's signal handlers | `signals` |
//!
//! Nothing is loaded before [`open`].

mod api;
mod clblast;
mod device;
mod lane;
#[cfg(unix)]
mod signals;

use crate::device::{Device, Platform};
use crate::{NOT_EQUIPPED, Options, Unavailable};
use api::Handle;
use clblast::ClBlast;
use device::{Description, OpenClDevice};
use ferroblas_backends::search::{self, NotFound};
use std::sync::LazyLock;

const INSTALL_CLBLAST: &str = "Install CLBlast (libclblast1 on Debian, clblast on conda-forge), \
                               or put its directory on the library path";
const INSTALL_DRIVER: &str =
    "Install the device's OpenCL driver; `clinfo -l` shows those that work";

/// The loaded libraries, which all devices share.
struct Runtime {
    blast: ClBlast,
    #[cfg(unix)]
    handlers: signals::Handlers,
}

/// What the drivers answered when asked for their devices.
struct Listing {
    /// GPUs and accelerators before CPUs.
    found: Vec<Description>,
    failures: Vec<String>,
}

pub(crate) fn open(options: &Options) -> Result<Platform, Unavailable> {
    static STARTED: LazyLock<Result<(Runtime, Listing), Unavailable>> = LazyLock::new(start);
    let (runtime, Listing { found, failures }) = STARTED.as_ref().map_err(Clone::clone)?;
    let mut ordinals = options.chosen_devices(found.len())?;
    // A driver for the CPU would only take tiles away from the GPUs.
    if options.devices.is_empty() && !found[0].is_cpu {
        ordinals.retain(|&ordinal| !found[ordinal].is_cpu);
    }
    let mut facts = vec![("CLBlast".to_owned(), runtime.blast.path.display().to_string())];
    let mut devices = Vec::<Box<dyn Device>>::new();
    // A driver that has failed matters only to those who want every device.
    let mut causes = if options.devices.is_empty() { failures.clone() } else { Vec::new() };
    for ordinal in ordinals {
        let description = &found[ordinal];
        let device = match OpenClDevice::open(runtime, description, options.cpu) {
            Ok(device) => device,
            Err(fault) => {
                causes.push(format!("OpenCL device {ordinal}, {}: {fault}", description.name));
                continue;
            }
        };
        facts.push((format!("OpenCL driver of device {ordinal}"), description.driver.clone()));
        if !description.has_doubles {
            log::warn!(
                target: NOT_EQUIPPED,
                "OpenCL device {ordinal}, {}, has no double precision, so it serves only calls \
                 in single precision",
                description.name
            );
        }
        devices.push(Box::new(device));
    }
    options.pass_over(&causes, devices.len())?;
    Ok(Platform { devices, facts })
}

/// Loads the libraries and lists the devices, of which there is at least one.
fn start() -> Result<(Runtime, Listing), Unavailable> {
    #[cfg(unix)]
    let handlers = signals::Handlers::note();
    let loaded = load();
    #[cfg(unix)]
    handlers.restore();
    let blast = loaded.map_err(|NotFound { cause, is_installed }| {
        Unavailable::new(format!("CLBlast cannot be loaded: {cause}"), INSTALL_CLBLAST)
            .absent_if(!is_installed)
    })?;
    let runtime = Runtime {
        blast,
        #[cfg(unix)]
        handlers,
    };
    let no_device = |cause| Unavailable::new(cause, INSTALL_DRIVER);
    // This loads the drivers; they start when asked for their devices.
    let platforms = runtime.call(api::platforms);
    let platforms = platforms.map_err(|fault| no_device(format!("no OpenCL driver: {fault}")))?;
    if platforms.is_empty() {
        return Err(no_device("no OpenCL driver is installed".into()).absent_if(true));
    }
    #[cfg(unix)]
    runtime.handlers.defend();
    let listing = runtime.call(|| list_devices(&platforms));
    #[cfg(unix)]
    runtime.handlers.defend();
    match (&listing.found[..], &listing.failures[..]) {
        ([], []) => Err(no_device("no OpenCL device is present".into()).absent_if(true)),
        ([], failures) => Err(no_device(format!("no OpenCL device: {}", failures.join("; ")))),
        _ => Ok((runtime, listing)),
    }
}

fn load() -> Result<ClBlast, NotFound> {
    let (stem, loader_name) = match std::env::consts::OS {
        "windows" => ("clblast", "clblast.dll"),
        "macos" => ("libclblast", "libclblast.dylib"),
        _ => ("libclblast", "libclblast.so.1"),
    };
    let library = search::find_object(stem, loader_name)?;
    ClBlast::bind(&library).map_err(|cause| NotFound { cause, is_installed: true })
}

/// A driver that is installed without its hardware must not hide the others.
fn list_devices(platforms: &[Handle]) -> Listing {
    let (mut found, mut failures) = (Vec::new(), Vec::new());
    for &platform in platforms {
        let driver = api::platform_text(platform);
        let devices = api::devices(platform).and_then(|devices| {
            devices.into_iter().map(|device| Description::of(device, &driver)).collect()
        });
        match devices {
            Ok(devices) => found.extend::<Vec<_>>(devices),
            Err(fault) => failures.push(format!("the OpenCL driver {driver}: {fault}")),
        }
    }
    found.sort_by_key(|description: &Description| description.is_cpu);
    Listing { found, failures }
}

impl Runtime {
    /// Every way into a driver leads through here.
    fn call<R>(&self, work: impl FnOnce() -> R) -> R {
        let result = work();
        #[cfg(unix)]
        self.handlers.restore();
        result
    }
}
