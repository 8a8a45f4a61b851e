//! The entries behind `dev.ferroblas.backend.Natives`: loading libraries and binding routines.
//!
//! A `long` that crosses here is the address of a [`Library`] or a [`Binding`]. Neither is freed.

use crate::errors::{JavaError, guarded};
use crate::layout::INTERFACE_HASH;
use crate::{codes, logging};
use ferroblas_backends::stack::Stack;
use ferroblas_backends::{
    Binding, Host, LapackVersion, Library, Refusal, RefusalKind, Vendor, search,
};
use ferroblas_builtin::Declined;
use jni::JNIEnv;
use jni::objects::{JByteArray, JClass, JObject, JObjectArray, JString, JThrowable};
use jni::sys::{jboolean, jint, jlong};
use std::ffi::c_void;
use std::path::PathBuf;

pub const REFUSAL_CLASS: &str = "dev/ferroblas/load/UnavailableException";

pub fn entry<'local, T: Default>(
    mut env: JNIEnv<'local>,
    body: impl FnOnce(&mut JNIEnv<'local>) -> Result<T, JavaError>,
) -> T {
    // SAFETY: a `JNIEnv` is this thread's.
    unsafe { guarded(env.get_raw(), || body(&mut env)) }
}

/// Throws an `UnavailableException`.
pub fn refuse<T>(env: &mut JNIEnv, cause: &str, remedy: &str) -> Result<T, JavaError> {
    let (cause, remedy) = (env.new_string(cause)?, env.new_string(remedy)?);
    let signature = "(Ljava/lang/String;Ljava/lang/String;)V";
    let refusal = env.new_object(REFUSAL_CLASS, signature, &[(&cause).into(), (&remedy).into()])?;
    env.throw(JThrowable::from(refusal))?;
    Err(JavaError::Pending)
}

#[unsafe(no_mangle)]
extern "system" fn Java_dev_ferroblas_backend_Natives_configure(
    env: JNIEnv,
    _: JClass,
    scratch_bytes: jlong,
    log_level: JString,
) {
    entry(env, |env| {
        ferroblas_scratch::POOL.set_cap(scratch_bytes.try_into().unwrap_or(usize::MAX));
        let level = text(env, &log_level)?.parse().unwrap_or(log::LevelFilter::Warn);
        logging::start(level);
        crate::collector::allow_more_tries();
        Ok(())
    })
}

/// Our class loader has been collected, as when an application is redeployed.
#[unsafe(no_mangle)]
extern "system" fn JNI_OnUnload(_: *mut jni::sys::JavaVM, _: *mut c_void) {
    ferroblas_scratch::idle::shut_down();
    // SAFETY: only classes of that loader held bindings.
    unsafe { ferroblas_backends::unload_bundled() };
}

#[unsafe(no_mangle)]
extern "system" fn Java_dev_ferroblas_backend_Natives_version<'local>(
    env: JNIEnv<'local>,
    _: JClass,
) -> JString<'local> {
    let version = format!("{}, interface {INTERFACE_HASH}", env!("CARGO_PKG_VERSION"));
    entry(env, |env| Ok(env.new_string(version)?))
}

#[unsafe(no_mangle)]
extern "system" fn Java_dev_ferroblas_backend_Natives_instructionSet<'local>(
    env: JNIEnv<'local>,
    _: JClass,
) -> JString<'local> {
    entry(env, |env| Ok(env.new_string(ferroblas_builtin::instruction_set())?))
}

#[unsafe(no_mangle)]
extern "system" fn Java_dev_ferroblas_backend_Natives_ownProductsLead(
    env: JNIEnv,
    _: JClass,
) -> jboolean {
    entry(env, |_| Ok(ferroblas_drivers::route::own_products_lead().into()))
}

#[unsafe(no_mangle)]
extern "system" fn Java_dev_ferroblas_backend_Natives_processEffects<'local>(
    env: JNIEnv<'local>,
    _: JClass,
) -> JObjectArray<'local> {
    entry(env, |env| {
        strings(env, ferroblas_backends::effects::all().into_iter().map(Some).collect())
    })
}

#[unsafe(no_mangle)]
extern "system" fn Java_dev_ferroblas_backend_Natives_declineCause<'local>(
    env: JNIEnv<'local>,
    _: JClass,
    status: jint,
) -> JString<'local> {
    let cause = Declined::from_status(status).map_or("its result is NaN", Declined::describe);
    entry(env, |env| Ok(env.new_string(cause)?))
}

#[unsafe(no_mangle)]
extern "system" fn Java_dev_ferroblas_backend_Natives_kernel(
    env: JNIEnv,
    _: JClass,
    routine: JString,
) -> jlong {
    entry(env, |env| Ok(leak_own(ferroblas_builtin::kernel(&text(env, &routine)?))))
}

#[unsafe(no_mangle)]
extern "system" fn Java_dev_ferroblas_backend_Natives_builtin(
    env: JNIEnv,
    _: JClass,
    routine: JString,
) -> jlong {
    entry(env, |env| Ok(leak_own(ferroblas_builtin::routine(&text(env, &routine)?))))
}

#[unsafe(no_mangle)]
extern "system" fn Java_dev_ferroblas_backend_Natives_open(
    env: JNIEnv,
    _: JClass,
    path: JByteArray,
    bundled: jboolean,
) -> jlong {
    entry(env, |env| {
        let path = path_from(env.convert_byte_array(&path)?);
        let open = if bundled != 0 { Library::open_bundled } else { Library::open };
        load(env, || open(&path))
    })
}

#[unsafe(no_mangle)]
extern "system" fn Java_dev_ferroblas_backend_Natives_find(
    env: JNIEnv,
    _: JClass,
    vendor: JString,
) -> jlong {
    entry(env, |env| {
        let name = text(env, &vendor)?;
        let wanted = |vendor: &Vendor| name == "auto" || name == vendor.name();
        let vendors: Vec<_> = Vendor::TUNED.into_iter().filter(wanted).collect();
        load(env, || search::find(&vendors))
    })
}

/// # Safety
/// `library` is an address that the entry `open` or `find` has returned.
#[unsafe(no_mangle)]
unsafe extern "system" fn Java_dev_ferroblas_backend_Natives_describe<'local>(
    env: JNIEnv<'local>,
    _: JClass,
    library: jlong,
) -> JObjectArray<'local> {
    entry(env, |env| {
        // SAFETY: Java passes back only what it was given.
        let library = unsafe { library_at(library) };
        let facts = [
            Some(library.identity.vendor.name().to_owned()),
            library.identity.version.clone(),
            library.identity.cpu_kernel.clone(),
            Some(library.path.display().to_string()),
            library.lapack.map(|version| version.to_string()),
        ];
        strings(env, facts.into())
    })
}

/// # Safety
/// `library` is an address that the entry `open` or `find` has returned.
#[unsafe(no_mangle)]
unsafe extern "system" fn Java_dev_ferroblas_backend_Natives_threadSafe(
    env: JNIEnv,
    _: JClass,
    library: jlong,
) -> jboolean {
    // SAFETY: Java passes back only what it was given.
    entry(env, |_| Ok(unsafe { library_at(library) }.is_thread_safe().into()))
}

/// # Safety
/// `library` is an address that the entry `open` or `find` has returned.
#[unsafe(no_mangle)]
unsafe extern "system" fn Java_dev_ferroblas_backend_Natives_bind(
    env: JNIEnv,
    _: JClass,
    library: jlong,
    routine: JString,
    lapack_since: jint,
) -> jlong {
    entry(env, |env| {
        let since = (lapack_since > 0).then_some(LapackVersion(lapack_since));
        // SAFETY: Java passes back only what it was given.
        Ok(leak(unsafe { library_at(library) }.bind(&text(env, &routine)?, since)))
    })
}

/// A library's initialisers and our probes run on the large stack, like any other call into it.
fn load(
    env: &mut JNIEnv,
    open: impl FnOnce() -> Result<&'static Library, Refusal>,
) -> Result<jlong, JavaError> {
    let stack = Stack::new().map_err(|cause| format!("too little address space is left: {cause}"));
    match stack.map_err(Refusal::from).and_then(|mut stack| stack.run(open)) {
        Ok(library) => Ok(std::ptr::from_ref(library) as jlong),
        Err(refusal) => {
            let code = match refusal.kind {
                RefusalKind::OldGlibc => codes::REFUSED_OLD_GLIBC,
                RefusalKind::WrongProducts => codes::REFUSED_WRONG_PRODUCTS,
                RefusalKind::WrongCoreType => codes::REFUSED_WRONG_CORE_TYPE,
                RefusalKind::Missing | RefusalKind::Other => codes::REFUSED_OTHERWISE,
            };
            let cause = env.new_string(refusal.cause)?;
            let arguments = [(&cause).into(), code.into()];
            let exception = env.new_object(REFUSAL_CLASS, "(Ljava/lang/String;I)V", &arguments)?;
            env.throw(JThrowable::from(exception))?;
            Err(JavaError::Pending)
        }
    }
}

/// # Safety
/// The address must be one that an entry here has given to Java for a library.
pub unsafe fn library_at(address: jlong) -> &'static Library {
    // SAFETY: the caller's promise; libraries are never freed.
    unsafe { &*(address as *const Library) }
}

fn leak_own(address: Option<*const ()>) -> jlong {
    leak(address.map(|address| Binding { address, host: Host::OwnThread }))
}

fn leak(binding: Option<Binding>) -> jlong {
    binding.map_or(0, |binding| Box::into_raw(Box::new(binding)) as jlong)
}

pub fn strings<'local>(
    env: &mut JNIEnv<'local>,
    texts: Vec<Option<String>>,
) -> Result<JObjectArray<'local>, JavaError> {
    let array = env.new_object_array(texts.len() as jint, "java/lang/String", JObject::null())?;
    for (index, text) in (0..).zip(texts) {
        if let Some(text) = text {
            let text = env.auto_local(env.new_string(text)?);
            env.set_object_array_element(&array, index, text)?;
        }
    }
    Ok(array)
}

pub fn text(env: &mut JNIEnv, string: &JString) -> Result<String, JavaError> {
    // SAFETY: the Java declarations make it a String. The checked way costs two class lookups.
    Ok(unsafe { env.get_string_unchecked(string) }?.into())
}

#[cfg(unix)]
pub fn path_from(bytes: Vec<u8>) -> PathBuf {
    <std::ffi::OsString as std::os::unix::ffi::OsStringExt>::from_vec(bytes).into()
}

#[cfg(windows)]
pub fn path_from(bytes: Vec<u8>) -> PathBuf {
    String::from_utf8_lossy(&bytes).into_owned().into()
}
