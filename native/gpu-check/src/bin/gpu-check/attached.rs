//! The OpenBLAS that `pack.sh` appends to this program's file.

use ferroblas_backends::{Identity, Library};
use std::fs::{self, File};
use std::io::Write;
use std::{env, process};

/// The file ends with the library, this, and the library's length in decimal.
const MARK: &[u8] = b"OPENBLAS";
const DIGITS: usize = 16;

/// Unpacks the library, loads it and removes the file.
pub fn openblas() -> Result<&'static Library, String> {
    let program =
        env::current_exe().map_err(|error| format!("this program has no path: {error}"))?;
    let bytes = fs::read(&program).map_err(|error| format!("{}: {error}", program.display()))?;
    let library = attachment(&bytes)
        .ok_or("this program has no OpenBLAS attached: build it with `make gpu-check`")?;
    // The temporary folder may be `noexec`; the program's own is not.
    let mut failures = Vec::new();
    for folder in [env::temp_dir().as_path()].into_iter().chain(program.parent()) {
        let path = folder.join(format!("gpu-check-{:x}-{}.so", fastrand::u64(..), process::id()));
        let written = File::create_new(&path).and_then(|mut file| file.write_all(library));
        let loaded = written
            .map_err(|error| error.to_string())
            .and_then(|()| Ok(Library::open_bundled(&path)?));
        // There is nothing to remove if it could not be created.
        let _ = fs::remove_file(&path);
        match loaded {
            Ok(library) => return Ok(library),
            Err(cause) => failures.push(format!("{}: {cause}", folder.display())),
        }
    }
    Err(format!("OpenBLAS cannot be unpacked; set TMPDIR. {}", failures.join("; ")))
}

pub fn describe(library: &Library) -> String {
    let Identity { version, cpu_kernel, .. } = &library.identity;
    let [version, kernel] =
        [version, cpu_kernel].map(|known| known.as_deref().unwrap_or("unknown"));
    format!("OpenBLAS {version} with {kernel} kernels")
}

fn attachment(file: &[u8]) -> Option<&[u8]> {
    let (rest, digits) = file.split_last_chunk::<DIGITS>()?;
    let (rest, length) = (rest.strip_suffix(MARK)?, str::from_utf8(digits).ok()?.parse().ok()?);
    rest.get(rest.len().checked_sub(length)?..)
}
