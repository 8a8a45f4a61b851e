//! NVBLAS's configuration file: the one we write, and the checks on a user's own.
//!
//! With a file that it cannot read, or a CPU library that it cannot use, NVBLAS carries on and then
//! calls a null pointer.

use super::routines;
use crate::Unavailable;
use ferroblas_backends::{Library, Object};
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::{env, fs};

pub const VARIABLE: &str = "NVBLAS_CONFIG_FILE";
const CPU_LIBRARY: &str = "NVBLAS_CPU_BLAS_LIB";
const GPU_LIST: &str = "NVBLAS_GPU_LIST";

/// NVBLAS reads the rest of a longer line as a line of its own.
const LONGEST_LINE: usize = 1021;
const LARGEST_FILE: u64 = 1 << 20;

/// Half the side of our tiles under the default scratch, so that NVBLAS can overlap its copies and
/// use several devices.
const TILE: usize = 1024;

pub fn users_file() -> Option<PathBuf> {
    env::var_os(VARIABLE).filter(|path| !path.is_empty()).map(Into::into)
}

/// Our own file. It has no log file, so NVBLAS's complaints reach standard error.
pub fn text(cpu_library: &Path, devices: &[usize]) -> Result<Vec<u8>, String> {
    let line = [CPU_LIBRARY.as_bytes(), b" ", cpu_library.as_os_str().as_bytes()].concat();
    if line.len() > LONGEST_LINE || line.iter().any(|byte| b"\r\n".contains(byte)) {
        return Err("the path does not fit on a line of NVBLAS's configuration".into());
    }
    let devices: Vec<_> = devices.iter().map(usize::to_string).collect();
    let rest = format!("\n{GPU_LIST} {}\nNVBLAS_TILE_DIM {TILE}\n", devices.join(" "));
    Ok([line, rest.into_bytes()].concat())
}

/// What a user's file says, once we know that NVBLAS will survive it.
pub struct UsersFile {
    pub cpu: &'static Library,
    pub devices: Vec<usize>,
}

impl UsersFile {
    pub fn check(path: &Path, nvblas: &Object, device_count: usize) -> Result<Self, Unavailable> {
        let checked = read(path).and_then(|text| {
            let (cpu, devices) = parse(&text, device_count)?;
            let cpu = open_cpu_library(&cpu, nvblas).map_err(|cause| {
                format!("{CPU_LIBRARY} '{}' is unusable: {cause}", cpu.display())
            })?;
            Ok(Self { cpu, devices })
        });
        checked.map_err(|cause| {
            Unavailable::new(
                format!("{VARIABLE} names {}: {cause}", path.display()),
                format!("Correct the file, or unset {VARIABLE} and ferroblas will write one"),
            )
        })
    }
}

fn read(path: &Path) -> Result<Vec<u8>, String> {
    let unreadable = |error| format!("it cannot be read: {error}");
    // Opening a pipe would wait, and NVBLAS could not read it a second time.
    let metadata = fs::metadata(path).map_err(unreadable)?;
    if !metadata.is_file() || metadata.len() > LARGEST_FILE {
        return Err("it is not a configuration file".into());
    }
    fs::read(path).map_err(unreadable)
}

/// As in NVBLAS, a value is the whole rest of its line, and the last of a keyword counts.
fn parse(text: &[u8], device_count: usize) -> Result<(PathBuf, Vec<usize>), String> {
    let (mut cpu, mut devices) = (None, vec![0]);
    for (line, number) in text.split(|&byte| byte == b'\n').zip(1..) {
        if line.len() > LONGEST_LINE || line.contains(&0) {
            return Err(format!("line {number} is too long, or is not text"));
        }
        let line = line.strip_suffix(b"\r").unwrap_or(line).trim_ascii_start();
        let (keyword, value) =
            line.split_at(line.iter().position(u8::is_ascii_whitespace).unwrap_or(line.len()));
        let value = value.trim_ascii_start();
        if keyword == CPU_LIBRARY.as_bytes() {
            cpu = (!value.is_empty()).then(|| OsStr::from_bytes(value).into());
        } else if keyword == GPU_LIST.as_bytes() {
            let list = String::from_utf8_lossy(value);
            devices = listed(&list, device_count).ok_or_else(|| {
                format!(
                    "line {number} lists the devices '{list}', but the driver has {device_count}"
                )
            })?;
        }
    }
    Ok((cpu.ok_or(format!("it has no {CPU_LIBRARY}"))?, devices))
}

fn listed(list: &str, device_count: usize) -> Option<Vec<usize>> {
    match list.split_whitespace().take_while(|word| !word.starts_with('#')).collect::<Vec<_>>()[..]
    {
        [] => None,
        // ALL0 leaves out those unlike the first. Only their names depend on this.
        ["ALL" | "ALL0"] => Some((0..device_count).collect()),
        ref words => {
            words.iter().map(|word| word.parse().ok().filter(|&id| id < device_count)).collect()
        }
    }
}

fn open_cpu_library(path: &Path, nvblas: &Object) -> Result<&'static Library, String> {
    // This refuses 64-bit integers.
    let library = Library::open(path);
    let object = Object::open(path)?;
    for (routine, precision) in routines() {
        let symbol = format!("{}_", routine.name(precision));
        match object.address(&symbol) {
            None => return Err(format!("it does not export {symbol}")),
            own if own == nvblas.address(&symbol) => return Err("it is NVBLAS itself".into()),
            Some(_) => {}
        }
    }
    Ok(library?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn our_file_reads_back() {
        let path = Path::new("/tmp/a b#c/lib.so");
        assert_eq!(parse(&text(path, &[0, 2]).unwrap(), 3), Ok((path.into(), vec![0, 2])));
    }

    #[test]
    fn a_path_that_would_break_its_line_is_refused() {
        assert!(text(Path::new("/tmp/a\nb/lib.so"), &[0]).is_err());
        assert!(text(Path::new(&"/long".repeat(201)), &[0]).is_err());
    }

    #[test]
    fn a_file_is_read_as_nvblas_reads_it() {
        let file = b"NVBLAS_CPU_BLAS_LIB first.so\n  NVBLAS_CPU_BLAS_LIB\tlast.so # kept\r\n\
                     #NVBLAS_CPU_BLAS_LIB no.so\nNVBLAS_TILE_DIM 64\nOTHER";
        assert_eq!(parse(file, 2), Ok(("last.so # kept".into(), vec![0])));
        assert_eq!(parse(b"NVBLAS_CPU_BLAS_LIB a\nNVBLAS_GPU_LIST ALL", 2).unwrap().1, [0, 1]);
    }

    #[test]
    fn a_bad_file_is_refused_with_the_cause() {
        for (file, cause) in [
            ("NVBLAS_CPU_BLAS_LIB=a.so", "no NVBLAS_CPU_BLAS_LIB"),
            ("NVBLAS_CPU_BLAS_LIB a.so\nNVBLAS_CPU_BLAS_LIB ", "no NVBLAS_CPU_BLAS_LIB"),
            ("\nNVBLAS_GPU_LIST 0 2", "line 2 lists the devices '0 2', but the driver has 2"),
            ("NVBLAS_GPU_LIST all", "line 1 lists"),
            (&"#".repeat(1022), "line 1 is too long"),
        ] {
            assert!(parse(file.as_bytes(), 2).unwrap_err().contains(cause), "{file}");
        }
    }
}
