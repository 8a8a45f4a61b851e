//! The `nvblas` backend: NVIDIA's drop-in level 3, made safe to call. Linux only, as NVBLAS is.
//!
//! | Part | Module |
//! |---|---|
//! | The first call, and the self-test | `session` |
//! | The file that NVBLAS reads then, and how it finds it | `config`, `environment` |
//! | The CPU library named in that file | `forwarder`, `forwarding_library` |
//! | A routine on a tile, and whether it was really computed | `lane`, `audit` |

mod audit;
mod config;
mod environment;
mod forwarder;
// A crate of its own, named here so that rustfmt finds it.
#[cfg(false)]
mod forwarding_library;
mod lane;
mod session;
#[cfg(test)]
mod tests;

use crate::cuda::{choice, driver, search};
use crate::device::{Device, Lane, Limits, Platform};
use crate::{Fault, Options, Precision, Routine, Unavailable};
use ferroblas_backends::Library;
use ferroblas_scratch::POOL;
use lane::NvblasLane;
use session::Session;
use std::path::PathBuf;
use std::sync::OnceLock;

const INSTALL: &str = "NVBLAS comes with cuBLAS: `pip install nvidia-cublas` for CUDA 13 or \
                       `nvidia-cublas-cu12`, or put its directory on LD_LIBRARY_PATH";

/// NVBLAS copies a tile up and down for each step, so tiles are as large as scratch allows.
const LARGEST_TILE: usize = 8192;

/// All of NVBLAS's GPUs, among which it divides each tile itself.
struct Nvblas {
    session: &'static Session,
    name: String,
    cpu: Option<&'static Library>,
}

struct Started {
    session: Session,
    path: PathBuf,
    asked_for: Vec<usize>,
}

pub(crate) fn open(options: &Options) -> Result<Platform, Unavailable> {
    static STARTED: OnceLock<Result<Started, Unavailable>> = OnceLock::new();
    let Started { session, path, asked_for } =
        STARTED.get_or_init(|| start(options)).as_ref().map_err(Clone::clone)?;
    if *asked_for != options.devices {
        return Err(Unavailable::new(
            format!("NVBLAS is already running on the devices {:?}", session.devices),
            "It chooses them once in a process: ask for the same ones",
        ));
    }
    let name = |&ordinal| driver::device_name(ordinal).unwrap_or_else(|_| format!("GPU {ordinal}"));
    let names: Vec<_> = session.devices.iter().map(name).collect();
    let config = session.users_file.as_ref().map(|file| file.display().to_string());
    Ok(Platform {
        devices: vec![Box::new(Nvblas { session, name: names.join(" + "), cpu: options.cpu })],
        facts: vec![
            ("NVBLAS".into(), path.display().to_string()),
            ("NVBLAS configuration".into(), config.unwrap_or("written by ferroblas".into())),
        ],
    })
}

fn start(options: &Options) -> Result<Started, Unavailable> {
    // Without a device NVBLAS loads, passes small tests, and leaves large results unwritten.
    let device_count = driver::device_count()?;
    // The contexts stay open until NVBLAS has taken them over.
    let (found, opened) = match config::users_file() {
        Some(_) => {
            let found = search::find("nvblas", driver::version()?);
            (found.map_err(|why| Unavailable::new(why.cause, INSTALL))?, None)
        }
        None => {
            let choice = choice::choose("nvblas", options, |_| INSTALL.into())?;
            (choice.library, Some(choice.devices))
        }
    };
    let usable = opened.as_ref().map(|opened| opened.iter().map(|device| device.ordinal).collect());
    let usable = Options { devices: usable.unwrap_or(options.devices.clone()), ..options.clone() };
    let session = Session::start(&found.library, device_count, &usable)?;
    session.self_test()?;
    Ok(Started { session, path: found.path, asked_for: options.devices.clone() })
}

/// The twelve routines of NVBLAS that netlib's API has.
fn routines() -> impl Iterator<Item = (Routine, Precision)> {
    Routine::LEVEL3.into_iter().flat_map(|routine| Precision::ALL.map(|p| (routine, p)))
}

impl Device for Nvblas {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn limits(&self) -> Limits {
        // Three tiles, which with the lane's spare one take half of scratch.
        let memory = POOL.cap() / 8 * 3;
        Limits {
            memory,
            largest_arena: memory,
            tile: LARGEST_TILE,
            lanes: 1,
            keeps_arenas: false,
            overlaps: false,
        }
    }

    fn open_lane(&self) -> Result<Box<dyn Lane>, Fault> {
        Ok(Box::new(NvblasLane::new(self.session, self.cpu)))
    }
}
