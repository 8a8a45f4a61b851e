//! The entry behind `dev.ferroblas.bridge.GpuRoute`: turns a `NativeCall` into a call to a GPU backend.

use super::arguments::{Arguments, share};
use super::gpu_call::GpuCall;
use super::slots::{MOST_ARGUMENTS, Slot};
use super::{fetch_arrays, read_slots};
use crate::codes;
use crate::errors::JavaError;
use crate::gpu::Route;
use crate::libraries::entry;
use crate::shared_array::Primitive;
use ferroblas_gpu::{Fault, Outcome, Precision, Real, Shape};
use jni::JNIEnv;
use jni::objects::{JClass, JObject};
use jni::sys::{self, jarray, jint, jlong};

/// # Safety
/// `route` is from `GpuNatives.route`, and `cells`, `count` and `arrays` describe a checked call to
/// its routine.
#[cfg_attr(not(test), unsafe(no_mangle))]
#[cfg_attr(test, allow(dead_code, non_snake_case))] // or the tests compile all that it calls
unsafe extern "system" fn Java_dev_ferroblas_bridge_GpuRoute_enter(
    env: JNIEnv,
    _: JClass,
    route: jlong,
    cells: jarray,
    count: jint,
    arrays: jarray,
    first_arrays_key: jlong,
    listener: JObject,
) -> jint {
    entry(env, |env| {
        // SAFETY: Java passes back only what it was given.
        let (raw, route) = (env.get_raw(), unsafe { Route::at(route) });
        let key = (first_arrays_key != 0).then_some(first_arrays_key as u64);
        let mut storage = [std::mem::MaybeUninit::uninit(); MOST_ARGUMENTS + 1];
        // SAFETY: `NativeCall` passes a description of a checked call to this routine.
        let outcome = unsafe {
            let slots = &read_slots(raw, cells, count, &mut storage)[1..];
            match route.precision {
                Precision::Single => run::<f32>(raw, route, slots, arrays, key)?,
                Precision::Double => run::<f64>(raw, route, slots, arrays, key)?,
            }
        };
        if let Some(fault) = outcome.fault() {
            report(env, &listener, fault)?;
        }
        Ok(match outcome {
            Outcome::Done => codes::GPU_DONE,
            Outcome::Declined | Outcome::Abandoned(_) => codes::GPU_LEFT,
            Outcome::Recovered(_) => codes::GPU_FINISHED_ON_CPU,
            Outcome::Failed(fault) => unreachable!("strict throws on {fault}"),
        })
    })
}

fn report(env: &mut JNIEnv, listener: &JObject, fault: &Fault) -> Result<(), JavaError> {
    let remedy = match fault {
        Fault::Memory(_) => {
            "free the device of other work, or adjust ferroblas.gpu.memory and ferroblas.scratch"
        }
        Fault::Device(_) => "check the device and its driver, and then restart the JVM",
    };
    let (cause, remedy) = (env.new_string(fault.to_string())?, env.new_string(remedy)?);
    let signature = "(Ljava/lang/String;Ljava/lang/String;)V";
    env.call_method(listener, "faulted", signature, &[(&cause).into(), (&remedy).into()])?;
    Ok(())
}

/// # Safety
/// `slots` and `arrays` describe a checked call to the route's routine, whose reals are `T`.
unsafe fn run<T: Real + Primitive>(
    env: *mut sys::JNIEnv,
    route: &Route,
    slots: &[Slot],
    arrays: jarray,
    first_arrays_key: Option<u64>,
) -> Result<Outcome, JavaError> {
    let call = GpuCall::read(route.routine, &Arguments::new(slots, T::ELEMENT));
    let shape = match &call {
        GpuCall::Level3(call) => Shape::of(call, route.precision),
        GpuCall::Lapack(call) => call.shape(route.precision),
    };
    if !route.offload.wants(&shape) {
        return Ok(Outcome::Declined);
    }
    // SAFETY: by the caller's promise.
    let (mut reals, integers) = unsafe {
        let arrays = fetch_arrays(env, arrays, slots)?;
        (share::<T>(env, slots, &arrays, false)?, share::<i32>(env, slots, &arrays, false)?)
    };
    Ok(match call {
        GpuCall::Level3(call) => {
            // A is the first array of every level-3 routine.
            reals[call.a.slot].key = first_arrays_key;
            let [a, b, c] = [call.a, call.b, call.c].map(|place| place.matrix(&reals));
            route.offload.level3(&call.on(a, b, c))
        }
        GpuCall::Lapack(call) => route
            .offload
            .lapack(&call.map(|place, _| place.matrix(&reals), |place, _| place.matrix(&integers))),
    })
}
