//! Room on the Java heap for a result or a workspace that is too large for scratch.
//!
//! Unlike more native memory, the heap lies within the limit that the user has given the JVM.

use crate::arrays::Element;
use crate::shared_array::{Primitive, SharedArray};
use ferroblas_drivers::{Array, Block, Part, Pinnable};
use jni::JNIEnv;
use jni::errors::Result;
use jni::objects::JObject;
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

/// A fragmented heap may have no room for one long array. With its header, a chunk fills G1's regions.
const CHUNK_BYTES: usize = (8 << 20) - 64;

pub struct SpareArray<T> {
    chunks: Vec<SharedArray<T>>,
}

impl<T: Primitive> SpareArray<T> {
    const CHUNK: usize = CHUNK_BYTES / size_of::<T>();

    /// `None` unless it takes at most half of the free heap. To try and see is no option, as Spark
    /// has an executor killed at its first `OutOfMemoryError`.
    pub fn new(env: &mut JNIEnv, len: usize, may_pin: bool) -> Option<Self> {
        static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
        let _alone = ONE_AT_A_TIME.lock().unwrap_or_else(PoisonError::into_inner);
        let fits = free_heap(env).is_ok_and(|free| len * size_of::<T>() <= free / 2);
        let chunk = |first| Self::chunk(env, Self::CHUNK.min(len - first), may_pin);
        let chunks = fits.then(|| (0..len).step_by(Self::CHUNK).map(chunk).collect()).flatten();
        // Another tier can take the call.
        env.exception_clear().ok()?;
        Some(Self { chunks: chunks? })
    }

    fn chunk(env: &mut JNIEnv, len: usize, may_pin: bool) -> Option<SharedArray<T>> {
        let array: JObject = match T::ELEMENT {
            Element::Int => env.new_int_array(len as i32).ok()?.into(),
            Element::Float => env.new_float_array(len as i32).ok()?.into(),
            Element::Double => env.new_double_array(len as i32).ok()?.into(),
        };
        let array = env.auto_local(array);
        // SAFETY: it is an array of `T`.
        unsafe { SharedArray::new(env.get_raw(), array.as_raw(), may_pin) }.ok()
    }

    /// Visits each part of a run that lies in one chunk, with its range in the buffer.
    fn each_part(
        &self,
        block: &Block,
        mut visit: impl FnMut(&SharedArray<T>, &Block, Range<usize>),
    ) {
        for run in block.runs() {
            let mut done = 0;
            while done < run.len {
                let (at, in_buffer) = (run.in_array + done, run.in_buffer + done);
                let start = at % Self::CHUNK;
                let rows = (run.len - done).min(Self::CHUNK - start);
                let part =
                    Block { start, ld: rows, rows, columns: 1, part: Part::All, diagonal: 0 };
                visit(&self.chunks[at / Self::CHUNK], &part, in_buffer..in_buffer + rows);
                done += rows;
            }
        }
    }
}

impl<T: Primitive> Array<T> for SpareArray<T> {
    fn read(&self, block: &Block, buffer: &mut [T]) {
        self.each_part(block, |chunk, part, range| chunk.read(part, &mut buffer[range]));
    }

    fn pinnable(&self) -> Option<&dyn Pinnable<T>> {
        if let [only] = &self.chunks[..] { only.pinnable() } else { None }
    }

    fn write(&self, block: &Block, buffer: &[T]) {
        self.each_part(block, |chunk, part, range| chunk.write(part, &buffer[range]));
    }
}

/// Garbage counts as used.
fn free_heap(env: &mut JNIEnv) -> Result<usize> {
    env.with_local_frame(4, |env| {
        let signature = "()Ljava/lang/Runtime;";
        let runtime =
            env.call_static_method("java/lang/Runtime", "getRuntime", signature, &[])?.l()?;
        let mut bytes = |method| env.call_method(&runtime, method, "()J", &[])?.j();
        let used = bytes("totalMemory")? - bytes("freeMemory")?;
        Ok((bytes("maxMemory")? - used).max(0) as usize)
    })
}
