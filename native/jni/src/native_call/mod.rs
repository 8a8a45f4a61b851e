//! The general entry, behind `dev.ferroblas.bridge.NativeCall`: any routine, described at run time.

mod answers;
mod arguments;
mod driver;
mod driver_call;
mod fortran;
#[cfg(feature = "gpu")]
mod gpu_call;
mod guard;
mod memory;
#[cfg(feature = "gpu")]
mod offload;
mod operands;
mod scratch;
mod select;
mod slots;
mod spectral_call;
mod workspace;

use crate::arrays::{self, Element, Pins, jni};
use crate::bound::{self, Admission};
use crate::codes;
use crate::errors::{JavaError, guarded};
use ferroblas_backends::Binding;
use ferroblas_backends::xerbla::Complaint;
use ferroblas_scratch::Shortage;
use jni::sys::{JNIEnv, jarray, jboolean, jclass, jobject};
use memory::{Memory, StackBuffer};
use select::CallbackScope;
use slots::{Argument, LONGS, MOST_ARGUMENTS, Slot};
use std::mem::MaybeUninit;
use std::ptr;
use workspace::Lengths;

/// How a routine reaches the caller's arrays.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Access {
    Pin,
    Copy,
    /// For tests: a copy against a guard page.
    Guard,
}

/// Why a call ended early.
enum Stop {
    Short(Shortage),
    /// A pivot is nearly zero, so F2J must decide whether the matrix is singular.
    Doubtful,
    /// The library complained before the caller's arrays changed, so Java can take over.
    Rejected(Complaint),
    /// The library complained, and pinned arrays may have changed.
    Complained(Complaint),
    Failed(JavaError),
}

impl Stop {
    fn before_any_change(self) -> Self {
        match self {
            Self::Complained(complaint) => Self::Rejected(complaint),
            other => other,
        }
    }
}

impl From<JavaError> for Stop {
    fn from(failure: JavaError) -> Self {
        Self::Failed(failure)
    }
}

struct NativeCall<'call> {
    env: *mut JNIEnv,
    binding: &'static Binding,
    returns: Element,
    /// Whether the caller supplied the workspace of another routine.
    substitute: bool,
    /// False inside a callback, whose caller holds memory that this call would wait for.
    may_wait: bool,
    cost: usize,
    slots: &'call mut [Slot],
    /// The distinct Java arrays.
    arrays: [jarray; MOST_ARGUMENTS],
    /// For each slot that is an array or a callback, what Fortran gets.
    pointers: [*mut u8; MOST_ARGUMENTS],
    /// For outputs that may be written only in part, what the copy held before the call.
    originals: [*mut u8; MOST_ARGUMENTS],
    /// The slots whose workspace is in `memory`.
    owns: [bool; MOST_ARGUMENTS],
    memory: Memory<'call>,
}

/// # Safety
/// `cells`, `count` and `arrays` describe a checked call to the routine of `binding`.
#[unsafe(no_mangle)]
unsafe extern "system" fn Java_dev_ferroblas_bridge_NativeCall_enter(
    env: *mut JNIEnv,
    _: jclass,
    binding: i64,
    cells: jarray,
    count: i32,
    arrays: jarray,
    access: i32,
    cost: i64,
    returns: i32,
    substitute: jboolean,
    may_wait: jboolean,
    callback: jobject,
) -> i32 {
    // SAFETY: `NativeCall` passes a description of a checked call.
    unsafe {
        guarded(env, || {
            let access = match access {
                codes::ACCESS_PIN => Access::Pin,
                codes::ACCESS_COPY => Access::Copy,
                codes::ACCESS_GUARD => Access::Guard,
                other => unreachable!("there is no access {other}"),
            };
            let mut storage = [MaybeUninit::uninit(); MOST_ARGUMENTS + 1];
            let used = read_slots(env, cells, count, &mut storage);
            let longs = (used.len() * LONGS) as i32;
            let (header, slots) = used.split_first_mut().expect("a header");
            let mut on_stack = StackBuffer::new();
            let mut call = NativeCall {
                env,
                binding: bound::binding(binding),
                returns: slots::element(returns.into()),
                substitute: substitute != 0,
                may_wait: may_wait != 0,
                cost: cost as usize,
                arrays: fetch_arrays(env, arrays, slots)?,
                slots,
                pointers: [ptr::null_mut(); MOST_ARGUMENTS],
                originals: [ptr::null_mut(); MOST_ARGUMENTS],
                owns: [false; MOST_ARGUMENTS],
                memory: Memory::new(&mut on_stack, access == Access::Guard),
            };
            let (status, result, longs) = match call.run(access, callback) {
                Ok(result) => (codes::CALL_DONE, result, longs),
                Err(Stop::Short(Shortage::TooLarge)) => return Ok(codes::CALL_TOO_LARGE),
                Err(Stop::Short(_)) => return Ok(codes::CALL_NO_SCRATCH),
                Err(Stop::Doubtful) => return Ok(codes::CALL_DOUBTFUL),
                Err(Stop::Failed(failure)) => return Err(failure),
                // A routine checks its own arguments before it changes anything.
                Err(Stop::Complained(complaint)) if !header.is_text(&complaint.routine) => {
                    return Err(complaint.into());
                }
                Err(Stop::Rejected(complaint) | Stop::Complained(complaint)) => {
                    (codes::CALL_REJECTED, complaint.position.into(), LONGS as i32)
                }
            };
            drop(call);
            *header.value() = result;
            jni!(env, SetLongArrayRegion, cells, 0, longs, storage.as_ptr().cast());
            Ok(status)
        })
    }
}

/// The header, and then a slot for each of `count` arguments.
///
/// # Safety
/// `env` is this thread's, and `cells` is an array of longs that holds the header and `count`
/// slots.
unsafe fn read_slots(
    env: *mut JNIEnv,
    cells: jarray,
    count: i32,
    storage: &mut [MaybeUninit<Slot>],
) -> &mut [Slot] {
    let used = &mut storage[..=count as usize];
    let longs = (used.len() * LONGS) as i32;
    // SAFETY: `ArgumentBuffer.cells` is an array of at least that many longs, which fill the slots.
    unsafe {
        jni!(env, GetLongArrayRegion, cells, 0, longs, used.as_mut_ptr().cast());
        std::slice::from_raw_parts_mut(used.as_mut_ptr().cast(), used.len())
    }
}

/// # Safety
/// `arrays` is the call's list, to which the slots refer.
unsafe fn fetch_arrays(
    env: *mut JNIEnv,
    arrays: jarray,
    slots: &[Slot],
) -> Result<[jarray; MOST_ARGUMENTS], JavaError> {
    /// JNI grants 16 local references unasked, and a callback needs one.
    const GRANTED: usize = 15;
    let spans = slots.iter().filter_map(|slot| match slot.argument() {
        Argument::ArrayArgument(operand) => Some(operand.span),
        Argument::Work(work) => Some(work.span),
        _ => None,
    });
    let count = spans.filter(|span| span.extent > 0).map(|span| span.array + 1).max().unwrap_or(0);
    // SAFETY: by the caller's promise.
    unsafe {
        if count > GRANTED && jni!(env, EnsureLocalCapacity, count as i32 + 1) != 0 {
            return Err(JavaError::Pending);
        }
        let mut fetched = [ptr::null_mut(); MOST_ARGUMENTS];
        for (index, array) in (0..).zip(&mut fetched[..count]) {
            *array = jni!(env, GetObjectArrayElement, arrays, index);
        }
        Ok(fetched)
    }
}

impl NativeCall<'_> {
    /// Returns the bits of the routine's result.
    ///
    /// # Safety
    /// `callback` is the `NativeCall`, or null; and null if `access` is `Pin`.
    unsafe fn run(&mut self, mut access: Access, callback: jobject) -> Result<i64, Stop> {
        if access == Access::Pin
// SAFETY: those are the call's arrays.
            && unsafe { arrays::would_be_copied(self.env, self.arrays.into_iter()) }
        {
            access = Access::Copy;
        }
        let mut admission = Admission::to(self.binding);
        // Some routines read their operands in a query, so it gets the real ones.
        // SAFETY: `env` is the one that the JVM gave this call.
        let mut pins = unsafe { Pins::none(self.env) };
        if access == Access::Pin || self.has_lengths() {
            self.pin(&mut pins, access == Access::Pin)?;
        }
        let lengths = self.ask_for_lengths(&mut admission)?;
        if access == Access::Pin && pins.have_a_copy() {
            access = Access::Copy;
        }
        if access != Access::Pin {
            pins.release();
        }
        let needs = self.plan_scratch(access, lengths);
        match self.reserve(&needs, false) {
            Err(Shortage::Busy) if self.may_wait => {
                pins.release();
                drop(admission);
                self.reserve(&needs, true).map_err(Stop::Short)?;
                admission = Admission::to(self.binding);
                if access == Access::Pin {
                    self.pin(&mut pins, true)?;
                }
                if pins.have_a_copy() {
                    return Err(Stop::Short(Shortage::Busy));
                }
            }
            reserved => reserved.map_err(Stop::Short)?,
        }
        let result = match access {
            Access::Pin => self.complete_and_call(&mut admission, &needs.lengths)?,
            // SAFETY: by the caller's promise.
            _ => unsafe { self.call_on_copies(&mut admission, &needs.lengths, callback) }?,
        };
        pins.release();
        if let Some(library) = self.binding.library().filter(|_| needs.in_library > 0) {
            library.memory.recount();
        }
        self.return_kept_work();
        Ok(result)
    }

    /// # Safety
    /// `callback` is the `NativeCall`, or null.
    unsafe fn call_on_copies(
        &mut self,
        admission: &mut Admission,
        lengths: &Lengths,
        callback: jobject,
    ) -> Result<i64, Stop> {
        self.copy_in();
        // SAFETY: by the caller's promise.
        let listening = (!callback.is_null())
            .then(|| unsafe { CallbackScope::start(self.env, callback) })
            .transpose()?;
        let outcome = self.complete_and_call(admission, lengths);
        listening.map(CallbackScope::finish).transpose()?;
        let result = outcome.map_err(Stop::before_any_change)?;
        if self.memory.was_underrun() {
            return Err(JavaError::IllegalState("the routine wrote before an array".into()).into());
        }
        if self.has_doubtful_factor() {
            return Err(Stop::Doubtful);
        }
        self.copy_out();
        Ok(result)
    }

    /// Supplies callbacks, empty operands and workspace, then makes the real call.
    fn complete_and_call(
        &mut self,
        admission: &mut Admission,
        lengths: &Lengths,
    ) -> Result<i64, Stop> {
        for (slot, pointer) in self.slots.iter().zip(&mut self.pointers) {
            match slot.argument() {
                Argument::Select { arity, real } => *pointer = select::callback(arity, real),
                Argument::ArrayArgument(_) if pointer.is_null() => *pointer = self.memory.take(0),
                _ => {}
            }
        }
        self.provide_workspace(lengths);
        self.call_routine(admission)
    }

    fn call_routine(&mut self, admission: &mut Admission) -> Result<i64, Stop> {
        // SAFETY: Java checked the arguments, and each pointer has room for its extent.
        let call = || unsafe {
            fortran::call(self.binding.address, self.returns, self.slots, &self.pointers)
        };
        admission.run(call).map_err(Stop::Complained)
    }
}
