//! Redirects the calls that loaded ELF libraries make to an imported function.
//!
//! A library calls its imports through words that the loader fills in, and its relocations say
//! which word belongs to which name. Only 64-bit x86 and Arm are known; elsewhere nothing changes.

use elf::abi::{self, DT_JMPREL, DT_NULL, DT_PLTRELSZ, DT_RELA, DT_RELASZ, DT_STRTAB, DT_SYMTAB};
use elf::dynamic::DynamicTable;
use elf::endian::NativeEndian;
use elf::file::Class::ELF64;
use elf::relocation::RelaIterator;
use libc::{PT_DYNAMIC, PT_GNU_RELRO, PT_LOAD, c_int, c_void, dl_phdr_info};
use std::ffi::{CStr, c_char};
use std::ops::Range;
use std::slice;
use std::sync::atomic::{AtomicUsize, Ordering::Release};

/// The relocations that put an import's address in a word.
const IMPORTS: &[u32] = if cfg!(target_arch = "x86_64") {
    &[abi::R_X86_64_GLOB_DAT, abi::R_X86_64_JUMP_SLOT]
} else if cfg!(target_arch = "aarch64") {
    &[abi::R_AARCH64_GLOB_DAT, abi::R_AARCH64_JUMP_SLOT]
} else {
    &[]
};

/// In the library that holds `address`, makes calls to `name` go to `replacement`. Returns where
/// they went before, or `None` if it makes none through the loader.
///
/// # Safety
/// The replacement must have the function's type, and stay loaded for as long as that library.
pub(crate) unsafe fn redirect_at(
    address: *const (),
    name: &CStr,
    replacement: *const (),
) -> Option<*const ()> {
    let mut holder = None;
    each_object(&mut |object| {
        let base = object.dlpi_addr as usize;
        let holds = |header: &libc::Elf64_Phdr| {
            let start = base.wrapping_add(header.p_vaddr as usize);
            header.p_type == PT_LOAD
                && (start..start + header.p_memsz as usize).contains(&address.addr())
        };
        // SAFETY: the loader has just described it.
        if unsafe { headers(object) }.iter().any(holds) {
            holder = Some(*object);
        }
    });
    // SAFETY: the caller holds that library open, and vouches for the rest.
    unsafe { redirect(&holder?, name, replacement as usize) }.map(|before| before as *const ())
}

/// The libraries that were in the process at some moment, by where they begin.
pub struct Objects(Vec<usize>);

impl Objects {
    pub fn loaded() -> Self {
        let mut bases = Vec::new();
        each_object(&mut |object| bases.push(object.dlpi_addr as usize));
        Self(bases)
    }

    /// In every library but these, makes calls to `name` go to `replacement`.
    ///
    /// # Safety
    /// The replacement must have the function's type, and stay loaded.
    pub unsafe fn redirect_in_others(&self, name: &CStr, replacement: *const ()) {
        if IMPORTS.is_empty() {
            return;
        }
        let mut others = Vec::new();
        each_object(&mut |object| {
            if !self.0.contains(&(object.dlpi_addr as usize)) && !object.dlpi_name.is_null() {
                // SAFETY: the name is a C string.
                others.push((*object, unsafe { CStr::from_ptr(object.dlpi_name) }.to_owned()));
            }
        });
        for (object, file) in others {
            // Another thread may be loading or unloading it. This waits for that, and then keeps it.
            // SAFETY: NOLOAD runs no initialiser.
            if unsafe { libc::dlopen(file.as_ptr(), libc::RTLD_LAZY | libc::RTLD_NOLOAD) }.is_null()
            {
                continue;
            }
            // SAFETY: the object is loaded and relocated, and the caller vouches for the rest.
            unsafe { redirect(&object, name, replacement as usize) };
        }
    }
}

fn each_object(mut visit: &mut dyn FnMut(&dl_phdr_info)) {
    /// # Safety
    /// `object` is the loader's description, and `visit` the pointer that was given to
    /// `dl_iterate_phdr`.
    unsafe extern "C" fn step(object: *mut dl_phdr_info, _: usize, visit: *mut c_void) -> c_int {
        // SAFETY: the loader gives a valid description, and our own pointer back.
        unsafe { (*visit.cast::<&mut dyn FnMut(&dl_phdr_info)>())(&*object) };
        0
    }
    // SAFETY: the closure outlives the call.
    unsafe { libc::dl_iterate_phdr(Some(step), (&raw mut visit).cast()) };
}

/// # Safety
/// The description is the loader's, of an object that is still loaded.
unsafe fn headers(object: &dl_phdr_info) -> &[libc::Elf64_Phdr] {
    // SAFETY: the loader gives that many headers.
    unsafe { slice::from_raw_parts(object.dlpi_phdr, object.dlpi_phnum.into()) }
}

/// # Safety
/// The object is loaded, and `replacement` has that symbol's type and stays loaded.
unsafe fn redirect(object: &dl_phdr_info, name: &CStr, replacement: usize) -> Option<usize> {
    // SAFETY: the object is loaded.
    let (base, headers) = (object.dlpi_addr as usize, unsafe { headers(object) });
    let segment = |kind| {
        let header = headers.iter().find(|header| header.p_type == kind)?;
        let start = base + header.p_vaddr as usize;
        Some(start..start + header.p_memsz as usize)
    };
    let dynamic = segment(PT_DYNAMIC)?;
    // SAFETY: the segment is mapped.
    let entries = DynamicTable::new(NativeEndian, ELF64, unsafe { bytes(dynamic) });
    let value = |tag| {
        let mut entries = entries.iter().take_while(|entry| entry.d_tag != DT_NULL);
        entries.find(|entry| entry.d_tag == tag).map(|entry| entry.d_val() as usize)
    };
    // glibc has added the base to these already, and musl has not.
    let address = |tag| value(tag).map(|value| if value < base { base + value } else { value });
    let (symbols, names, mut before) = (address(DT_SYMTAB)?, address(DT_STRTAB)?, None);
    for (table, size) in [(DT_JMPREL, DT_PLTRELSZ), (DT_RELA, DT_RELASZ)] {
        let (Some(start), Some(size)) = (address(table), value(size)) else { continue };
        // SAFETY: the loader has read these same tables, and written these same words.
        unsafe {
            for relocation in RelaIterator::new(NativeEndian, ELF64, bytes(start..start + size)) {
                if !IMPORTS.contains(&relocation.r_type) {
                    continue;
                }
                let symbol = (symbols as *const libc::Elf64_Sym).add(relocation.r_sym as usize);
                if CStr::from_ptr((names + (*symbol).st_name as usize) as *const c_char) == name {
                    let word = base + relocation.r_offset as usize;
                    before = before.or(overwrite(word, replacement, segment(PT_GNU_RELRO)));
                }
            }
        }
    }
    before
}

/// # Safety
/// The range is mapped and readable for `'a`.
unsafe fn bytes<'a>(addresses: Range<usize>) -> &'a [u8] {
    // SAFETY: the caller's promise that the range is mapped.
    unsafe { slice::from_raw_parts(addresses.start as *const u8, addresses.len()) }
}

/// The loader has made the pages of `sealed` read-only, but for a last one that it fills in part.
///
/// # Safety
/// `word` is an entry of a loaded object's offset table, and `value` may stand there.
unsafe fn overwrite(word: usize, value: usize, sealed: Option<Range<usize>>) -> Option<usize> {
    // SAFETY: the page is the library's data, and keeps at least its present access throughout.
    unsafe {
        let size = libc::sysconf(libc::_SC_PAGESIZE) as usize;
        let page_of = |address: usize| address / size * size;
        let protect = |access| libc::mprotect(page_of(word) as *mut c_void, size, access) == 0;
        let is_sealed = sealed.is_some_and(|part| (part.start..page_of(part.end)).contains(&word));
        if is_sealed && !protect(libc::PROT_READ | libc::PROT_WRITE) {
            return None;
        }
        let before = AtomicUsize::from_ptr(word as *mut usize).swap(value, Release);
        if is_sealed {
            protect(libc::PROT_READ);
        }
        Some(before)
    }
}
