//! Writes the forwarding library to disk, loads it, and points it at the CPU's routines.

use super::routines;
use crate::{Unavailable, cpu};
use ferroblas_backends::{Library, Object};
use std::fs::{self, DirBuilder};
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicPtr, AtomicUsize, Ordering::SeqCst};
use std::time::{SystemTime, UNIX_EPOCH};

const IMAGE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/forwarding_library.so"));

/// A directory that only its user can enter, and that is gone once dropped.
pub struct PrivateDirectory(PathBuf);

impl PrivateDirectory {
    fn create(parent: &Path) -> std::io::Result<Self> {
        // The name need not be secret, as creating fails if it is taken.
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_nanos();
        let name = format!("ferroblas-nvblas-{}-{now:x}", std::process::id());
        let path = parent.canonicalize()?.join(name);
        DirBuilder::new().mode(0o700).create(&path)?;
        Ok(Self(path))
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.0.join(name)
    }
}

impl Drop for PrivateDirectory {
    fn drop(&mut self) {
        if let Err(error) = fs::remove_dir_all(&self.0) {
            log::debug!("{} is left behind: {error}", self.0.display());
        }
    }
}

/// The loaded library.
pub struct Forwarder {
    calls: &'static AtomicUsize,
}

impl Forwarder {
    /// Uses the first of `parents` in which the library loads and `configure` succeeds.
    pub fn install<T>(
        parents: &[PathBuf],
        cpu: Option<&'static Library>,
        configure: impl Fn(&PrivateDirectory, &Path) -> Result<T, String>,
    ) -> Result<(Self, PrivateDirectory, T), Unavailable> {
        let attempt = |parent: &Path| {
            let directory = PrivateDirectory::create(parent).map_err(|error| error.to_string())?;
            let file = directory.file("libferroblas_forward.so");
            let configured = configure(&directory, &file)?;
            fs::write(&file, IMAGE).map_err(|error| error.to_string())?;
            Ok::<_, String>((Self::bind(&Object::open(&file)?, cpu), directory, configured))
        };
        let mut failures = Vec::new();
        for parent in parents {
            match attempt(parent) {
                Ok(installed) => return Ok(installed),
                Err(cause) => failures.push(format!("{}: {cause}", parent.display())),
            }
        }
        Err(Unavailable::new(
            format!("NVBLAS's files cannot be put in any directory: {}", failures.join("; ")),
            "Set ferroblas.tmpdir to a writable directory that is not mounted noexec",
        ))
    }

    fn bind(library: &Object, cpu: Option<&'static Library>) -> Self {
        let variable = |name: &str| library.address(name).expect("the library is ours");
        // `builtin`'s routines are in our own library, and NVBLAS may outlive our class loader.
        ferroblas_backends::stay_loaded();
        for (routine, precision) in routines() {
            let target = variable(&format!("ferroblas_{}_target", routine.name(precision)));
            let address = cpu::bind(cpu, routine, precision).address;
            // SAFETY: this is the variable's type, and its library is never unloaded.
            unsafe { &*target.cast::<AtomicPtr<()>>() }.store(address.cast_mut(), SeqCst);
        }
        // SAFETY: as above.
        Self { calls: unsafe { &*variable("ferroblas_forwarded_calls").cast() } }
    }

    /// How many calls NVBLAS has kept on the CPU.
    pub fn calls(&self) -> usize {
        self.calls.load(SeqCst)
    }
}
