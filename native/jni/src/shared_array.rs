//! A Java array that any thread can reach: a driver's tasks by pins, and a GPU's staging threads by
//! JNI's region copies, so that a slow device never holds up the collector.

use crate::arrays::{self, Direction, Element, jni};
use crate::errors::JavaError;
use crate::spare_array::SpareArray;
use ferroblas_drivers::{Array, Block, Pinnable};
use jni::sys::{JNI_ABORT, JNI_OK, JNI_VERSION_1_6, JNIEnv, JavaVM, JavaVMAttachArgs, jarray};
use std::cell::OnceCell;
use std::marker::PhantomData;
use std::ptr::{self, NonNull};

/// A Rust type whose values a kind of Java array holds.
pub trait Primitive {
    const ELEMENT: Element;
}

impl Primitive for i32 {
    const ELEMENT: Element = Element::Int;
}

impl Primitive for f32 {
    const ELEMENT: Element = Element::Float;
}

impl Primitive for f64 {
    const ELEMENT: Element = Element::Double;
}

pub struct SharedArray<T> {
    vm: *mut JavaVM,
    /// A global reference, since a local one is good on one thread only. Null for no array.
    array: jarray,
    len: usize,
    may_pin: bool,
    /// See [`Array::constant_key`].
    pub key: Option<u64>,
    elements: PhantomData<T>,
}

// SAFETY: any attached thread may use a global reference, and each finds its own `JNIEnv`.
unsafe impl<T> Sync for SharedArray<T> {}

impl<T: Primitive> SharedArray<T> {
    /// # Safety
    /// `array` is null or a Java array of `T`, and `env` is this thread's.
    pub unsafe fn new(env: *mut JNIEnv, array: jarray, may_pin: bool) -> Result<Self, JavaError> {
        let mut shared = Self {
            vm: ptr::null_mut(),
            array: ptr::null_mut(),
            len: 0,
            may_pin,
            key: None,
            elements: PhantomData,
        };
        // SAFETY: by the caller's promise.
        unsafe {
            assert_eq!(jni!(env, GetJavaVM, &mut shared.vm), JNI_OK);
            if !array.is_null() {
                shared.len = jni!(env, GetArrayLength, array) as usize;
                shared.array = jni!(env, NewGlobalRef, array);
                if shared.array.is_null() {
                    return Err(JavaError::OutOfMemory(
                        "no room for a JNI global reference".into(),
                    ));
                }
            }
        }
        Ok(shared)
    }

    /// # Safety
    /// `buffer` must be readable, and writable too if the direction is from Java.
    unsafe fn copy(&self, direction: Direction, block: &Block, buffer: *const [T]) {
        let env = env_of_this_thread(self.vm).expect("the thread was admitted");
        for run in block.runs() {
            let range = run.in_array..run.in_array + run.len;
            let fits = range.end <= self.len && run.in_buffer + run.len <= buffer.len();
            assert!(fits, "{run:?} lies outside an array of {} or its buffer", self.len);
            let native = buffer.cast::<T>().wrapping_add(run.in_buffer).cast_mut().cast();
            // SAFETY: both ranges were checked, and the array holds such elements.
            unsafe { arrays::copy(env, direction, self.array, T::ELEMENT, range, native) };
        }
    }
}

impl<T: Primitive> Array<T> for SharedArray<T> {
    fn read(&self, block: &Block, buffer: &mut [T]) {
        // SAFETY: the buffer is ours to write.
        unsafe { self.copy(Direction::FromJava, block, ptr::from_mut(buffer)) }
    }

    fn write(&self, block: &Block, buffer: &[T]) {
        // SAFETY: the buffer is only read.
        unsafe { self.copy(Direction::ToJava, block, buffer) }
    }

    fn pinnable(&self) -> Option<&dyn Pinnable<T>> {
        (self.may_pin && !arrays::is_copied_at(self.len)).then_some(self)
    }

    fn admits_this_thread(&self) -> bool {
        env_of_this_thread(self.vm).is_some() || attach_this_thread(self.vm)
    }

    fn constant_key(&self) -> Option<u64> {
        self.key
    }

    fn spare(&self, len: usize) -> Option<Box<dyn Array<T> + '_>> {
        // SAFETY: the environment is this thread's.
        let mut env = unsafe { jni::JNIEnv::from_raw(env_of_this_thread(self.vm)?) }.ok()?;
        Some(Box::new(SpareArray::new(&mut env, len, self.may_pin)?))
    }
}

// SAFETY: JNI holds the array in place until it is released, and says whether it has made a copy.
unsafe impl<T: Primitive> Pinnable<T> for SharedArray<T> {
    fn pin(&self) -> Option<NonNull<[T]>> {
        let (env, mut is_copy) =
            (env_of_this_thread(self.vm).filter(|_| !self.array.is_null())?, 0);
        // SAFETY: it is an array of primitives, and the environment is this thread's.
        unsafe {
            let elements = jni!(env, GetPrimitiveArrayCritical, self.array, &mut is_copy);
            if elements.is_null() {
                // There was no memory for a copy of the whole array, which a tile's does not need.
                jni!(env, ExceptionClear);
            } else if is_copy != 0 {
                jni!(env, ReleasePrimitiveArrayCritical, self.array, elements, JNI_ABORT);
            } else {
                return NonNull::new(ptr::slice_from_raw_parts_mut(elements.cast(), self.len));
            }
        }
        arrays::note_copy_of(self.len);
        None
    }

    unsafe fn unpin(&self, elements: NonNull<[T]>) {
        let env = env_of_this_thread(self.vm).expect("this thread has pinned it");
        // SAFETY: by the caller's promise.
        unsafe {
            jni!(env, ReleasePrimitiveArrayCritical, self.array, elements.as_ptr().cast(), 0)
        };
    }
}

impl<T> Drop for SharedArray<T> {
    fn drop(&mut self) {
        if let Some(env) = env_of_this_thread(self.vm).filter(|_| !self.array.is_null()) {
            // SAFETY: `new` made the reference. JNI allows this while an exception is pending.
            unsafe { jni!(env, DeleteGlobalRef, self.array) };
        }
    }
}

fn env_of_this_thread(vm: *mut JavaVM) -> Option<*mut JNIEnv> {
    let mut env = ptr::null_mut();
    // SAFETY: a process has one JVM, whose pointer stays valid.
    (!vm.is_null() && unsafe { jni!(vm, GetEnv, &mut env, JNI_VERSION_1_6) } == JNI_OK)
        .then(|| env.cast())
}

/// Detaches its thread when that ends, as JNI demands.
struct Attachment(*mut JavaVM);

impl Drop for Attachment {
    fn drop(&mut self) {
        // SAFETY: we attached this thread, and it has no Java frames.
        unsafe { jni!(self.0, DetachCurrentThread) };
    }
}

/// As a daemon, so that an idle helper does not keep the JVM from exiting.
fn attach_this_thread(vm: *mut JavaVM) -> bool {
    thread_local!(static ATTACHMENT: OnceCell<Attachment> = const { OnceCell::new() });
    let name = c"ferroblas-gpu-staging".as_ptr().cast_mut();
    let mut arguments = JavaVMAttachArgs { version: JNI_VERSION_1_6, name, group: ptr::null_mut() };
    let (mut env, arguments) = (ptr::null_mut(), (&raw mut arguments).cast());
    // SAFETY: the JVM only reads the arguments.
    let attached = unsafe { jni!(vm, AttachCurrentThreadAsDaemon, &mut env, arguments) } == JNI_OK;
    if attached {
        ATTACHMENT.with(|attachment| _ = attachment.get_or_init(|| Attachment(vm)));
    }
    attached
}
