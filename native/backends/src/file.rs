//! Checks a file for the faults that the system's loader reports badly or does not survive.

use elf::abi;
use elf::endian::LittleEndian;
use elf::file::{Class, FileHeader, parse_ident};
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

const ELF_HEADER_BYTES: usize = 64;
const ELF_MACHINES: [(u16, &str); 7] = [
    (abi::EM_386, "x86"),
    (abi::EM_PPC64, "powerpc64"),
    (abi::EM_S390, "s390x"),
    (abi::EM_ARM, "arm"),
    (abi::EM_X86_64, "x86_64"),
    (abi::EM_AARCH64, "aarch64"),
    (abi::EM_RISCV, "riscv64"),
];

/// The path without symlinks, since MKL looks for its parts beside the name it was loaded by.
pub(crate) fn resolve(path: &Path) -> Result<PathBuf, String> {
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
fn check_elf(header: &[u8; ELF_HEADER_BYTES], file_bytes: u64) -> Result<(), String> {
    let (identity, rest) = header.split_at(abi::EI_NIDENT);
    let parsed = parse_ident::<LittleEndian>(identity)
        .and_then(|identity| FileHeader::parse_tail(identity, rest));
    // The loader explains other files well enough.
    let Ok(header @ FileHeader { class: Class::ELF64, .. }) = parsed else { return Ok(()) };
    let host = std::env::consts::ARCH;
    if let Some((_, cpu)) =
        ELF_MACHINES.iter().find(|(code, cpu)| *code == header.e_machine && *cpu != host)
    {
        return Err(format!("it is built for another CPU: {cpu}, not {host}"));
    }
    let sections_end =
        header.e_shoff.saturating_add(u64::from(header.e_shentsize) * u64::from(header.e_shnum));
    if sections_end > file_bytes {
        return Err(format!("it is truncated: {file_bytes} bytes of {sections_end}"));
    }
    Ok(())
}
