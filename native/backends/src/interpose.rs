//! Puts our `xerbla_` ahead of the one in a library that has no hook for it.
//!
//! An ELF library calls even its own functions through the global scope. So our library joins that
//! scope before the other is loaded. It stays local for as long as only the bundled OpenBLAS is
//! used, which leaves any other BLAS in the process alone.

#[cfg(target_os = "linux")]
pub(crate) use elf::{prepare, reaches};

#[cfg(not(target_os = "linux"))]
pub(crate) fn prepare() {}

/// Mach-O and PE files bind their own functions when they are linked.
#[cfg(not(target_os = "linux"))]
pub(crate) fn reaches(_routine: *const ()) -> bool {
    false
}

#[cfg(target_os = "linux")]
mod elf {
    use crate::object::{Object, file_holding, keep_own_library};
    use crate::shared;
    use std::ffi::{c_int, c_void};
    use std::ops::Range;
    use std::sync::Once;

    pub fn prepare() {
        static PROMOTED: Once = Once::new();
        PROMOTED.call_once(|| {
            keep_own_library(libc::RTLD_GLOBAL);
            shared::adopt(&Object::process());
        });
    }

    /// Whether the object that holds `routine` is bound to our `xerbla_`.
    ///
    /// It is not if it was loaded before us or linked with `-Bsymbolic`. An illegal call would tell,
    /// but might end the process; so look for our address among the words that the loader filled in.
    pub fn reaches(routine: *const ()) -> bool {
        let process = Object::process();
        let file_of = |symbol| process.address(symbol).and_then(file_holding);
        let ours =
            file_of("ferroblas_shared_v1").is_some_and(|own| Some(own) == file_of("xerbla_"));
        let Some(handler) = process.address("xerbla_").filter(|_| ours) else {
            return false;
        };
        writable_segments(routine as usize).into_iter().any(|segment| {
            let first = segment.start.next_multiple_of(size_of::<usize>());
            (first..segment.end.saturating_sub(size_of::<usize>() - 1))
                .step_by(size_of::<usize>())
                // SAFETY: the word is aligned and inside a mapped, readable segment.
                .any(|word| unsafe { (word as *const usize).read_volatile() } == handler as usize)
        })
    }

    /// The initialised data of the object that holds `address`.
    fn writable_segments(address: usize) -> Vec<Range<usize>> {
        type Search = (usize, Vec<Range<usize>>);

        unsafe extern "C" fn visit(
            info: *mut libc::dl_phdr_info,
            _: usize,
            data: *mut c_void,
        ) -> c_int {
            // SAFETY: the loader describes one object, and `data` is the search below.
            let (info, (address, found)) = unsafe { (&*info, &mut *data.cast::<Search>()) };
            // SAFETY: the loader gives that many program headers.
            let headers =
                unsafe { std::slice::from_raw_parts(info.dlpi_phdr, info.dlpi_phnum.into()) };
            let segments =
                headers.iter().filter(|header| header.p_type == libc::PT_LOAD).map(|header| {
                    let start = info.dlpi_addr.wrapping_add(header.p_vaddr) as usize;
                    (start..start + header.p_filesz as usize, header.p_flags & libc::PF_W != 0)
                });
            let holds_address = segments.clone().any(|(range, _)| range.contains(address));
            if holds_address {
                found.extend(segments.filter_map(|(range, writable)| writable.then_some(range)));
            }
            holds_address.into()
        }

        let mut search: Search = (address, Vec::new());
        // SAFETY: `visit` expects exactly this pointer, which outlives the call.
        unsafe { libc::dl_iterate_phdr(Some(visit), (&raw mut search).cast()) };
        search.1
    }
}
