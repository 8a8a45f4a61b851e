//! Level 3 on the CPU, through Fortran's calling convention.

use crate::device::{DeviceTile, Lane};
use crate::{Fault, Level3, Precision, Routine};
use ferroblas_backends::{Binding, Host, Library};
pub use ferroblas_drivers::fortran::{self, Raw};

/// A level-3 routine: the library's if it has it, and otherwise `builtin`'s.
pub fn bind(library: Option<&'static Library>, routine: Routine, precision: Precision) -> Binding {
    let name = routine.name(precision);
    library.and_then(|library| library.bind(&name, None)).unwrap_or_else(|| {
        let address = ferroblas_builtin::routine(&name).expect("builtin has all of level 3");
        Binding { address, host: Host::OwnThread }
    })
}

/// Runs a routine on one thread, on the present stack.
///
/// # Safety
/// The matrices must have the call's sizes and this precision.
pub unsafe fn compute(library: Option<&'static Library>, precision: Precision, call: &Level3<Raw>) {
    let binding = bind(library, Routine::of(call.op), precision);
    let _permit = binding.library().map(Library::enter);
    // SAFETY: the caller's promise.
    unsafe { call_fortran(binding.address, precision, call) };
}

/// The CPU as a device, with an arena on the heap.
pub struct CpuLane {
    library: Option<&'static Library>,
    arena: Vec<u64>,
}

impl CpuLane {
    pub fn new(library: Option<&'static Library>) -> Self {
        Self { library, arena: Vec::new() }
    }

    fn at(&mut self, offset: usize) -> *mut u8 {
        self.arena.as_mut_ptr().cast::<u8>().wrapping_add(offset)
    }
}

impl Lane for CpuLane {
    fn reserve(&mut self, bytes: usize) -> Result<(), Fault> {
        self.arena = Vec::new();
        let words = bytes.div_ceil(size_of::<u64>());
        self.arena.try_reserve_exact(words).map_err(|error| Fault::Memory(error.to_string()))?;
        self.arena.resize(words, 0);
        Ok(())
    }

    unsafe fn upload(&mut self, from: *const [u8], offset: usize) -> Result<(), Fault> {
        // SAFETY: the caller's promise.
        unsafe { self.at(offset).copy_from_nonoverlapping(from.cast(), from.len()) };
        Ok(())
    }

    unsafe fn download(&mut self, offset: usize, to: *mut [u8]) -> Result<(), Fault> {
        // SAFETY: the caller's promise.
        unsafe { self.at(offset).copy_to_nonoverlapping(to.cast(), to.len()) };
        Ok(())
    }

    unsafe fn compute(
        &mut self,
        precision: Precision,
        call: &Level3<DeviceTile>,
    ) -> Result<(), Fault> {
        let [a, b, c] =
            [call.a, call.b, call.c].map(|tile| Raw { start: self.at(tile.offset), ld: tile.rows });
        // SAFETY: the caller's promise.
        unsafe { compute(self.library, precision, &call.on(a, b, c)) };
        Ok(())
    }
}

/// Calls the Fortran routine at `address`, on the present stack.
///
/// # Safety
/// It must be the call's routine in this precision, and the matrices must have the call's sizes.
pub unsafe fn call_fortran(address: *const (), precision: Precision, call: &Level3<Raw>) {
    // SAFETY: the caller's promise.
    unsafe {
        match precision {
            Precision::Single => fortran::call::<f32>(address, call),
            Precision::Double => fortran::call::<f64>(address, call),
        }
    }
}
