//! Checks a file for the faults that the system's loader reports badly or does not survive.

use crate::Refusal;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

const ELF_HEADER_BYTES: usize = 64;
const ELF_MACHINES: [(u64, &str); 7] = [
    (3, "x86"),
    (21, "powerpc64"),
    (22, "s390x"),
    (40, "arm"),
    (62, "x86_64"),
    (183, "aarch64"),
    (243, "riscv64"),
];

/// The path without symlinks, since MKL looks for its parts beside the name it was loaded by.
pub(crate) fn resolve(path: &Path) -> Result<PathBuf, Refusal> {
    let real = path.canonicalize().map_err(|error| error.to_string())?;
    let metadata = real.metadata().map_err(|error| error.to_string())?;
    if !metadata.is_file() {
        let kind = if metadata.is_dir() { "a directory" } else { "a device, pipe or socket" };
        return Err(format!("it is {kind}, not a library file"));
    }
    let mut header = [0; ELF_HEADER_BYTES];
    if File::open(&real).and_then(|mut file| file.read_exact(&mut header)).is_ok() {
        check_elf(&header, metadata.len())?;
    }
    Ok(real)
}

/// glibc says "No such file" of a library for another CPU, and dies of SIGBUS on a truncated one.
fn check_elf(header: &[u8; ELF_HEADER_BYTES], file_bytes: u64) -> Result<(), Refusal> {
    const MAGIC_64_BIT_LITTLE_ENDIAN: &[u8] = b"\x7fELF\x02\x01";
    if !header.starts_with(MAGIC_64_BIT_LITTLE_ENDIAN) {
        return Ok(());
    }
    let field = |offset: usize, bytes: usize| {
        header[offset..offset + bytes].iter().rfold(0, |value, &byte| value << 8 | u64::from(byte))
    };
    let (machine, sections_start) = (field(18, 2), field(40, 8));
    let host = std::env::consts::ARCH;
    if let Some((_, cpu)) = ELF_MACHINES.iter().find(|(code, cpu)| *code == machine && *cpu != host)
    {
        return Err(format!("it is built for another CPU: {cpu}, not {host}"));
    }
    let sections_end = sections_start.saturating_add(field(58, 2) * field(60, 2));
    if sections_end > file_bytes {
        return Err(format!("it is truncated: {file_bytes} bytes of {sections_end}"));
    }
    Ok(())
}
