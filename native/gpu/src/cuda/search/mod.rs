//! Finds one of NVIDIA's libraries in a release that the driver can run.

mod places;

use ferroblas_backends::search::NotFound;
use ferroblas_backends::{Object, Refusal};
use places::Places;
use std::path::{Path, PathBuf};

/// The major versions of CUDA that we know, newest first.
const RELEASES: [i32; 2] = [13, 12];

/// No library of NVIDIA's needs a longer chain of others.
const MOST_DEPENDENCIES: usize = 8;

pub(crate) struct Found {
    pub path: PathBuf,
    /// It stays loaded, and from now on the system's loader knows it by its versioned name.
    pub library: Object,
}

/// Loads `cublas`, `nvblas` or `cusolver`, or says what was wrong in every place tried.
///
/// `driver_version` is as `cuDriverGetVersion` gives it. A driver runs the libraries of its own
/// major version and of older ones. The first place that has one wins, and within it the newest.
pub(crate) fn find(stem: &str, driver_version: i32) -> Result<Found, NotFound> {
    let places = Places::of_this_process();
    let (driver_major, driver_minor) = (driver_version / 1000, driver_version % 1000 / 10);
    let (mut failures, mut is_installed) = (Vec::new(), false);
    for folder in places.in_order() {
        for cuda_major in RELEASES {
            let path = folder.join(file_name(stem, cuda_major));
            let by_name = folder.as_os_str().is_empty();
            let usable = cuda_major <= driver_major;
            // A link that leads nowhere is worth a word too.
            if if by_name { !usable } else { path.symlink_metadata().is_err() } {
                continue;
            }
            let outcome = match usable {
                true => open(&path, &places, MOST_DEPENDENCIES),
                false => Err(format!(
                    "it is for CUDA {cuda_major}, and the driver runs only up to \
                     {driver_major}.{driver_minor}"
                )
                .into()),
            };
            match outcome.and_then(|object| keep(object, stem)) {
                Ok(found) => return Ok(found),
                Err(cause) => {
                    is_installed |= !(by_name && cause.is_missing());
                    failures.push(format!("{}: {cause}", path.display()));
                }
            }
        }
    }
    failures.push(format!("searched {places}"));
    let cause = format!(
        "no usable {stem} library for a driver of CUDA {driver_major}.{driver_minor}: {}",
        failures.join("; ")
    );
    Err(NotFound { cause, is_installed })
}

fn file_name(stem: &str, cuda_major: i32) -> String {
    // cuSOLVER's numbering is one behind.
    let version = cuda_major - i32::from(stem == "cusolver");
    if cfg!(windows) {
        format!("{stem}64_{version}.dll")
    } else {
        format!("lib{stem}.so.{version}")
    }
}

/// A toolkit's libraries do not say where their dependencies are, so we load any that the loader
/// misses, from beside the library if we can, and try again.
fn open(path: &Path, places: &Places, tries: usize) -> Result<Object, Refusal> {
    let refusal = match Object::open(path) {
        Ok(object) => return Ok(object),
        Err(refusal) => refusal,
    };
    // The loader's words may be translated, but the missing file's name comes first.
    let missing =
        refusal.cause.split(':').next().filter(|name| name.starts_with("lib") && tries > 0);
    let loaded = missing.is_some_and(|name| {
        let files = path.parent().into_iter().chain(places.in_order()).map(|at| at.join(name));
        files
            .filter(|file| file.is_absolute())
            .any(|file| file.exists() && file != path && open(&file, places, tries - 1).is_ok())
    });
    if loaded { open(path, places, tries - 1) } else { Err(refusal) }
}

fn keep(object: Object, stem: &str) -> Result<Found, Refusal> {
    let landmark = match stem {
        "cublas" => "cublasDgemm_v2",
        "cusolver" => "cusolverDnDgetrf",
        _ => "dgemm_",
    };
    object.address(landmark).ok_or_else(|| format!("it has no {landmark}"))?;
    let by_name = object.path().is_relative();
    let path = if by_name { object.file_of(landmark) } else { object.path().to_owned() };
    Ok(Found { path, library: object })
}
