//! Java's primitive arrays through raw JNI: pins, and copies of a range.

use crate::errors::{JavaError, guarded};
use jni::sys::{JNI_ABORT, JNIEnv, jarray, jboolean, jclass};
use std::ffi::c_void;
use std::ops::Range;
use std::ptr;
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

/// Calls a function in the JNI table, which has every one that we use.
macro_rules! jni {
    ($env:expr, $function:ident $(, $argument:expr)*) => {
        (**$env).$function.unwrap_unchecked()($env $(, $argument)*)
    };
}
pub(crate) use jni;

/// The length of the shortest array whose pin has been a copy. Some collectors copy only long ones.
static SHORTEST_COPIED: AtomicI32 = AtomicI32::new(i32::MAX);

#[inline(always)]
pub fn any_pin_was_a_copy() -> bool {
    SHORTEST_COPIED.load(Relaxed) != i32::MAX
}

/// Whether pinning an array of that length would probably copy all of it.
pub fn is_copied_at(length: usize) -> bool {
    length >= SHORTEST_COPIED.load(Relaxed) as usize
}

pub fn note_copy_of(length: usize) {
    SHORTEST_COPIED.fetch_min(length as i32, Relaxed);
}

/// Whether pinning one of these would probably copy all of it. Nothing may be pinned.
///
/// # Safety
/// Each is an array or null.
pub unsafe fn would_be_copied(env: *mut JNIEnv, mut arrays: impl Iterator<Item = jarray>) -> bool {
    // SAFETY: by the caller's promise.
    let is_long = |array| is_copied_at(unsafe { jni!(env, GetArrayLength, array) } as usize);
    any_pin_was_a_copy() && arrays.any(|array| !array.is_null() && is_long(array))
}

/// Arrays that the collector leaves in place until this is dropped. Until then the thread must
/// make no other JNI call and must not wait for another Java thread.
pub struct Pins<const N: usize> {
    env: *mut JNIEnv,
    pins: [Pin; N],
    /// None from here on is pinned.
    used: usize,
    /// An array whose pin is a copy, or null.
    copied: jarray,
}

#[derive(Clone, Copy)]
struct Pin {
    array: jarray,
    /// Null while not pinned.
    elements: *mut c_void,
    written: bool,
}

impl<const N: usize> Pins<N> {
    /// # Safety
    /// `env` is this thread's, and outlives the pins.
    #[inline(always)]
    pub unsafe fn none(env: *mut JNIEnv) -> Self {
        Self {
            env,
            pins: [Pin { array: ptr::null_mut(), elements: ptr::null_mut(), written: false }; N],
            used: 0,
            copied: ptr::null_mut(),
        }
    }

    /// Whether the pins are copies. They may then only be read: writing a whole array back would
    /// undo other threads' writes.
    #[inline(always)]
    pub fn have_a_copy(&self) -> bool {
        !self.copied.is_null()
    }

    /// Lets copies be written back after all, for arrays that no other thread writes.
    #[inline(always)]
    pub fn accept_copies(&mut self) {
        self.copied = ptr::null_mut();
    }

    /// The first element of `array`, which is pinned unless `index` already holds it. A null
    /// array, which a routine does not read, gives null.
    ///
    /// # Safety
    /// `array` is null or a primitive array, and the same one for each use of `index`.
    #[inline(always)]
    pub unsafe fn pin(
        &mut self,
        index: usize,
        array: jarray,
        written: bool,
    ) -> Result<*mut c_void, JavaError> {
        self.used = self.used.max(index + 1);
        let pin = &mut self.pins[index];
        pin.written |= written;
        if pin.elements.is_null() && !array.is_null() {
            pin.array = array;
            let mut is_copy = 0;
            // SAFETY: the caller vouches for the array.
            pin.elements =
                unsafe { jni!(self.env, GetPrimitiveArrayCritical, array, &mut is_copy) };
            if pin.elements.is_null() {
                return Err(refused());
            }
            if is_copy != 0 {
                self.copied = array;
            }
        }
        Ok(pin.elements)
    }
}

#[cold]
fn refused() -> JavaError {
    JavaError::OutOfMemory("the JVM could not pin an array".into())
}

impl<const N: usize> Drop for Pins<N> {
    #[inline(always)]
    fn drop(&mut self) {
        self.release();
    }
}

impl<const N: usize> Pins<N> {
    /// Leaves none pinned, and may be followed by new pins.
    #[inline(always)]
    pub fn release(&mut self) {
        for pin in self.pins[..self.used].iter_mut().rev().filter(|pin| !pin.elements.is_null()) {
            let mode = if pin.written && self.copied.is_null() { 0 } else { JNI_ABORT };
            // SAFETY: this pair came from GetPrimitiveArrayCritical.
            unsafe { jni!(self.env, ReleasePrimitiveArrayCritical, pin.array, pin.elements, mode) };
            (pin.elements, pin.written) = (ptr::null_mut(), false);
        }
        if self.have_a_copy() {
            // SAFETY: it is an array, and nothing is pinned any more.
            let length = unsafe { jni!(self.env, GetArrayLength, self.copied) };
            note_copy_of(length as usize);
        }
        (self.used, self.copied) = (0, ptr::null_mut());
    }
}

/// Whether a short array's pin is the array itself. `-Xcheck:jni` makes copies but denies it, so we look.
///
/// # Safety
/// Only the JVM calls it, with an array of doubles.
#[unsafe(no_mangle)]
unsafe extern "system" fn Java_dev_ferroblas_route_NativeAccess_pinsInPlace(
    env: *mut JNIEnv,
    _: jclass,
    probe: jarray,
) -> jboolean {
    // SAFETY: by the caller's promise.
    unsafe {
        guarded(env, || {
            let mut pins = Pins::<2>::none(env);
            Ok((pins.pin(0, probe, false)? == pins.pin(1, probe, false)?).into())
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Element {
    Int,
    Float,
    Double,
}

impl Element {
    pub fn bytes(self) -> usize {
        if self == Self::Double { 8 } else { 4 }
    }
}

#[derive(Clone, Copy)]
pub enum Direction {
    FromJava,
    ToJava,
}

/// A safepoint waits for one copy, so each is kept to about a millisecond.
const ELEMENTS_PER_COPY: usize = 1 << 19;

/// Copies a range of `array` from or to the memory that starts at `native`.
///
/// # Safety
/// `array` holds such elements, the range lies inside it, and `native` has room for the range.
pub unsafe fn copy(
    env: *mut JNIEnv,
    direction: Direction,
    array: jarray,
    element: Element,
    range: Range<usize>,
    native: *mut u8,
) {
    use Direction::{FromJava, ToJava};
    for first in range.clone().step_by(ELEMENTS_PER_COPY) {
        let at = native.wrapping_add((first - range.start) * element.bytes());
        let (first, count) = (first as i32, ELEMENTS_PER_COPY.min(range.end - first) as i32);
        // SAFETY: by the caller's promise.
        unsafe {
            match (direction, element) {
                (FromJava, Element::Int) => {
                    jni!(env, GetIntArrayRegion, array, first, count, at.cast())
                }
                (FromJava, Element::Float) => {
                    jni!(env, GetFloatArrayRegion, array, first, count, at.cast())
                }
                (FromJava, Element::Double) => {
                    jni!(env, GetDoubleArrayRegion, array, first, count, at.cast())
                }
                (ToJava, Element::Int) => {
                    jni!(env, SetIntArrayRegion, array, first, count, at.cast())
                }
                (ToJava, Element::Float) => {
                    jni!(env, SetFloatArrayRegion, array, first, count, at.cast())
                }
                (ToJava, Element::Double) => {
                    jni!(env, SetDoubleArrayRegion, array, first, count, at.cast())
                }
            }
        }
    }
}
