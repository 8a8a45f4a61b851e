//! Finds a maker's library on this machine.

use crate::{Library, Object, Refusal, Vendor};
use std::collections::HashSet;
use std::env::{self, consts};
use std::path::{Path, PathBuf};

const ACCELERATE: &str = "/System/Library/Frameworks/Accelerate.framework/Accelerate";

/// The first usable library by one of `vendors`, or every place tried and what was wrong there.
///
/// The makers' own file names come first. The standard names follow, since Debian and conda point
/// them at whichever library is installed; the reference BLAS found that way is passed over.
pub fn find(vendors: &[Vendor]) -> Result<&'static Library, Refusal> {
    let directories = directories();
    let listings: Vec<_> = directories.iter().map(|path| (path, file_names(path))).collect();
    let own_stems = vendors.iter().flat_map(|&vendor| stems(vendor));
    let mut failures = Vec::new();
    let mut seen = HashSet::new();
    for &(stem, loader_name) in own_stems.chain(stems(Vendor::Generic)) {
        let files = listings.iter().flat_map(|(directory, names)| {
            names.iter().filter(|name| is_version_of(name, stem)).map(|name| directory.join(name))
        });
        for path in files.chain(loader_name.map(PathBuf::from)) {
            if !seen.insert(path.canonicalize().unwrap_or_else(|_| path.clone())) {
                continue;
            }
            let cause = match Library::open(&path) {
                Ok(library) if vendors.contains(&library.identity.vendor) => return Ok(library),
                Ok(library) => format!("it is a {} library", library.identity.vendor.name()),
                Err(refusal) => refusal.cause,
            };
            failures.push(format!("{}: {cause}", path.display()));
        }
    }
    Err(account(failures, &directories).into())
}

/// Why a search gave no library.
pub struct NotFound {
    pub cause: String,
    /// Whether there was a file, which was then of no use.
    pub is_installed: bool,
}

/// The first loadable version of `stem` in the same places, else the loader's own `loader_name`.
///
/// A file with no version in its name comes last. It is for linking, and may be a stub or of
/// another ABI.
pub fn find_object(stem: &str, loader_name: &str) -> Result<Object, NotFound> {
    let directories = directories();
    let files = directories.iter().flat_map(|directory| {
        let names = file_names(directory).into_iter().filter(|name| is_version_of(name, stem));
        names.map(|name| directory.join(name))
    });
    let for_linking = format!("{stem}.so");
    let (unversioned, versioned): (Vec<_>, Vec<_>) =
        files.partition(|path| path.ends_with(&for_linking));
    let (mut failures, mut is_installed) = (Vec::new(), false);
    for path in [versioned, vec![loader_name.into()], unversioned].concat() {
        match Object::open(&path) {
            Ok(object) => return Ok(object),
            Err(cause) => {
                is_installed |= !cause.is_missing();
                failures.push(format!("{}: {cause}", path.display()));
            }
        }
    }
    Err(NotFound { cause: account(failures, &directories), is_installed })
}

fn account(mut failures: Vec<String>, directories: &[PathBuf]) -> String {
    let searched: Vec<_> = directories.iter().map(|path| path.display().to_string()).collect();
    failures.push(format!("searched {}", searched.join(", ")));
    failures.join("; ")
}

/// File names up to the first dot, each with the full name to ask the system's loader for.
fn stems(vendor: Vendor) -> &'static [(&'static str, Option<&'static str>)] {
    match (consts::OS, vendor) {
        ("windows", Vendor::OpenBlas) => &[("libopenblas", None), ("openblas", None)],
        ("windows", Vendor::Mkl) => &[("mkl_rt", None)],
        ("windows", Vendor::Blis) => &[("libblis", None), ("blis", None)],
        ("macos", Vendor::OpenBlas) => &[("libopenblas", Some("libopenblas.dylib"))],
        ("macos", Vendor::Mkl) => &[("libmkl_rt", Some("libmkl_rt.dylib"))],
        ("macos", Vendor::Blis) => &[("libblis", Some("libblis.dylib"))],
        ("macos", Vendor::Accelerate) => &[("Accelerate", Some(ACCELERATE))],
        ("windows" | "macos", Vendor::Generic) | (_, Vendor::Accelerate) => &[],
        // Red Hat's plain name is the serial build; `p` has pthreads and `o` OpenMP.
        (_, Vendor::OpenBlas) => &[
            ("libopenblasp", None),
            ("libopenblaso", None),
            ("libopenblas", Some("libopenblas.so.0")),
        ],
        (_, Vendor::Mkl) => &[("libmkl_rt", Some("libmkl_rt.so"))],
        (_, Vendor::Blis) => &[("libblis", Some("libblis.so.4")), ("libblis-mt", None)],
        (_, Vendor::Generic) => &[("libblas", Some("libblas.so.3"))],
    }
}

fn directories() -> Vec<PathBuf> {
    let multiarch = format!("/usr/lib/{}-linux-gnu", consts::ARCH);
    let (loader_path, under_prefix, usual): (_, &[&str], &[&str]) = match consts::OS {
        "windows" => ("PATH", &["Library/bin", "bin", "redist/intel64"], &[]),
        "macos" => (
            "DYLD_LIBRARY_PATH",
            &["lib"],
            &["/opt/homebrew/opt/openblas/lib", "/usr/local/opt/openblas/lib", "/usr/local/lib"],
        ),
        _ => (
            "LD_LIBRARY_PATH",
            &["lib", "lib/intel64"],
            &[
                "/usr/local/lib",
                "/usr/local/lib64",
                &multiarch,
                "/usr/lib64",
                "/usr/lib",
                "/opt/OpenBLAS/lib",
                "/opt/intel/oneapi/mkl/latest/lib",
                "/opt/intel/oneapi/mkl/latest/lib/intel64",
                "/opt/intel/mkl/lib/intel64",
            ],
        ),
    };
    let mut directories: Vec<_> =
        env::var_os(loader_path).iter().flat_map(env::split_paths).collect();
    for prefix in ["CONDA_PREFIX", "MKLROOT"].iter().filter_map(env::var_os) {
        if !prefix.is_empty() {
            directories.extend(under_prefix.iter().map(|part| Path::new(&prefix).join(part)));
        }
    }
    directories.extend(usual.iter().map(PathBuf::from));
    let mut seen = HashSet::new();
    directories.retain(|path| !path.as_os_str().is_empty() && seen.insert(path.clone()));
    directories
}

/// Sorted, so that the choice among several versions is the same on every run.
pub fn file_names(directory: &Path) -> Vec<String> {
    let entries = directory.read_dir().into_iter().flatten().flatten();
    let mut names: Vec<_> =
        entries.filter_map(|entry| entry.file_name().into_string().ok()).collect();
    names.sort_unstable();
    names
}

/// Whether `file` is `stem` with the platform's extension and any version numbers around that.
pub(crate) fn is_version_of(file: &str, stem: &str) -> bool {
    let is_number = |part: &&str| part.parse::<u32>().is_ok();
    file.strip_prefix(stem).and_then(|rest| rest.strip_prefix('.')).is_some_and(|rest| {
        rest.split('.').filter(|part| !is_number(part)).eq([consts::DLL_EXTENSION])
    })
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn versioned_names_match_and_lookalikes_do_not() {
        for name in ["libopenblas.so", "libopenblas.so.0", "libopenblas.so.0.3.21"] {
            assert!(is_version_of(name, "libopenblas"), "{name}");
        }
        for name in ["libopenblas.a", "libopenblas64.so.0", "libopenblas.so.0.bak", "libopenblas"] {
            assert!(!is_version_of(name, "libopenblas"), "{name}");
        }
    }
}
