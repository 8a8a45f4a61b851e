//! Mappings that leave the JVM some address space: it ends the process if `malloc` fails.

use memmap2::MmapMut;
use std::io;

/// One of glibc's arenas.
const HEADROOM: usize = 64 << 20;

/// Fails unless that many bytes could be mapped now with room to spare. Touches no page.
pub fn check(bytes: usize) -> io::Result<()> {
    MmapMut::map_anon(bytes.saturating_add(HEADROOM)).map(drop)
}

/// Anonymous memory, which unlike `malloc`'s really goes back to the system when it is dropped.
pub fn map(bytes: usize) -> io::Result<MmapMut> {
    check(bytes)?;
    MmapMut::map_anon(bytes)
}
