//! The entries behind `dev.ferroblas.backend.GpuNatives`: opening a GPU backend and describing it.
//!
//! A `long` that crosses here is the address of an [`Offload`] or a [`Route`]. Neither is freed.

use crate::errors::{JavaError, describe_panic};
use crate::libraries::{entry, library_at, path_from, refuse, strings, text};
use crate::logging;
use ferroblas_gpu::{Backend, Offload, Options, Precision, Routine, Shape, Unavailable};
use jni::JNIEnv;
use jni::objects::{JByteArray, JClass, JIntArray, JObject, JObjectArray, JString};
use jni::sys::{jboolean, jdouble, jint, jlong};
use std::panic::{AssertUnwindSafe, catch_unwind};

/// One routine of an open backend.
pub struct Route {
    pub offload: &'static Offload,
    pub routine: Routine,
    pub precision: Precision,
}

impl Route {
    /// # Safety
    /// The address must be one that the entry `route` has returned.
    pub unsafe fn at(address: jlong) -> &'static Self {
        // SAFETY: the caller's promise.
        unsafe { &*(address as *const Self) }
    }

    fn least_volume(&self) -> f64 {
        self.offload.least_volume(self.routine, self.precision)
    }
}

/// # Safety
/// `cpu_library` is 0, or an address that `Natives` has given for a library.
#[cfg_attr(not(test), unsafe(no_mangle))]
#[cfg_attr(test, allow(dead_code, non_snake_case))] // or the tests compile all that it calls
unsafe extern "system" fn Java_dev_ferroblas_backend_GpuNatives_open(
    env: JNIEnv,
    _: JClass,
    backend: JString,
    cpu_library: jlong,
    devices: JIntArray,
    threshold: jint,
    memory_bytes: jlong,
    tile: jint,
    threads: jint,
    staging_threads: jint,
    strict: jboolean,
    tmpdirs: JByteArray,
    warnings: JObject,
) -> jlong {
    entry(env, |env| {
        let backend = Backend::named(&text(env, &backend)?).expect("Java knows the GPU backends");
        let mut ordinals = vec![0; env.get_array_length(&devices)? as usize];
        env.get_int_array_region(&devices, 0, &mut ordinals)?;
        let tmpdirs = env.convert_byte_array(&tmpdirs)?;
        let options = Options {
            devices: ordinals.into_iter().map(|ordinal| ordinal as usize).collect(),
            threshold: threshold.try_into().ok(),
            memory: memory_bytes.try_into().ok(),
            tile: tile.try_into().ok(),
            threads: threads as usize,
            staging_threads: staging_threads as usize,
            strict: strict != 0,
            tmpdirs: tmpdirs.split(|&byte| byte == 0).map(|path| path_from(path.into())).collect(),
            // SAFETY: by the caller's promise.
            cpu: (cpu_library != 0).then(|| unsafe { library_at(cpu_library) }),
        };
        // A driver's threads, and ours that serve it, outlive our class loader.
        ferroblas_backends::stay_loaded();
        let (opened, collected) = logging::collect_warnings(|| open(backend, options));
        for warning in collected {
            let warning = env.auto_local(env.new_string(warning)?);
            env.call_method(&warnings, "add", "(Ljava/lang/Object;)Z", &[(&warning).into()])?;
        }
        match opened {
            Ok(offload) => Ok(Box::into_raw(Box::new(offload)) as jlong),
            Err(Unavailable { cause, remedy, .. }) => refuse(env, &cause, &remedy),
        }
    })
}

/// Java is initialising its classes, where any other exception would break every later call.
fn open(backend: Backend, options: Options) -> Result<Offload, Unavailable> {
    catch_unwind(AssertUnwindSafe(|| Offload::open(backend, options))).unwrap_or_else(|panic| {
        Err(Unavailable::new(describe_panic(panic), "choose a CPU backend"))
    })
}

/// # Safety
/// `offload` is an address that the entry `open` has returned.
#[unsafe(no_mangle)]
unsafe extern "system" fn Java_dev_ferroblas_backend_GpuNatives_deviceNames<'local>(
    env: JNIEnv<'local>,
    _: JClass,
    offload: jlong,
) -> JObjectArray<'local> {
    // SAFETY: by the caller's promise.
    let names = || unsafe { offload_at(offload) }.device_names().into_iter().map(Some).collect();
    entry(env, |env| strings(env, names()))
}

/// # Safety
/// `offload` is an address that the entry `open` has returned.
#[unsafe(no_mangle)]
unsafe extern "system" fn Java_dev_ferroblas_backend_GpuNatives_facts<'local>(
    env: JNIEnv<'local>,
    _: JClass,
    offload: jlong,
) -> JObjectArray<'local> {
    entry(env, |env| {
        // SAFETY: by the caller's promise.
        let facts = unsafe { offload_at(offload) }.facts().into_iter();
        strings(env, facts.flat_map(|(name, value)| [Some(name), Some(value)]).collect())
    })
}

/// # Safety
/// `offload` is an address that the entry `open` has returned.
#[unsafe(no_mangle)]
unsafe extern "system" fn Java_dev_ferroblas_backend_GpuNatives_isServing(
    env: JNIEnv,
    _: JClass,
    offload: jlong,
) -> jboolean {
    // SAFETY: by the caller's promise.
    entry(env, |_| Ok(unsafe { offload_at(offload) }.is_serving().into()))
}

/// # Safety
/// `offload` is an address that the entry `open` has returned.
#[unsafe(no_mangle)]
unsafe extern "system" fn Java_dev_ferroblas_backend_GpuNatives_breakEven(
    env: JNIEnv,
    _: JClass,
    offload: jlong,
) -> jlong {
    entry(env, |_| {
        // SAFETY: by the caller's promise.
        let order = unsafe { offload_at(offload) }.break_even(Routine::Gemm, Precision::Double);
        Ok(order.map_or(-1, |order| order as jlong))
    })
}

/// # Safety
/// `offload` is an address that the entry `open` has returned.
#[unsafe(no_mangle)]
unsafe extern "system" fn Java_dev_ferroblas_backend_GpuNatives_route(
    env: JNIEnv,
    _: JClass,
    offload: jlong,
    routine: JString,
) -> jlong {
    entry(env, |env| {
        let (routine, precision) = routine_named(&text(env, &routine)?)?;
        // SAFETY: by the caller's promise.
        let route = Route { offload: unsafe { offload_at(offload) }, routine, precision };
        Ok(if route.least_volume().is_finite() {
            Box::into_raw(Box::new(route)) as jlong
        } else {
            0
        })
    })
}

/// # Safety
/// `route` is an address that the entry `route` has returned.
#[unsafe(no_mangle)]
unsafe extern "system" fn Java_dev_ferroblas_backend_GpuNatives_leastVolume(
    env: JNIEnv,
    _: JClass,
    route: jlong,
) -> jdouble {
    // SAFETY: by the caller's promise.
    entry(env, |_| Ok(unsafe { Route::at(route) }.least_volume()))
}

/// # Safety
/// `offload` is an address that the entry `open` has returned.
#[unsafe(no_mangle)]
unsafe extern "system" fn Java_dev_ferroblas_backend_GpuNatives_wants(
    env: JNIEnv,
    _: JClass,
    offload: jlong,
    routine: JString,
    m: jint,
    n: jint,
    k: jint,
) -> jboolean {
    entry(env, |env| {
        let (routine, precision) = routine_named(&text(env, &routine)?)?;
        let [m, n, k] = [m, n, k].map(|size| size as usize);
        // SAFETY: by the caller's promise.
        Ok(unsafe { offload_at(offload) }.wants(&Shape { routine, precision, m, n, k }).into())
    })
}

fn routine_named(name: &str) -> Result<(Routine, Precision), JavaError> {
    // A device treats `syevd` as `syev`, and their first six arguments are the same.
    let name = name.replace("syevd", "syev");
    [Routine::LEVEL3, Routine::LAPACK]
        .into_iter()
        .flatten()
        .flat_map(|routine| Precision::ALL.map(|precision| (routine, precision)))
        .find(|(routine, precision)| routine.name(*precision) == name)
        .ok_or_else(|| JavaError::IllegalState(format!("no GPU backend knows {name}")))
}

/// # Safety
/// The address must be one that the entry `open` has returned.
unsafe fn offload_at(address: jlong) -> &'static Offload {
    // SAFETY: the caller's promise.
    unsafe { &*(address as *const Offload) }
}
