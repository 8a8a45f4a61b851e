//! Borrows a team's helpers from `dev.ferroblas.bridge.Helpers`.

use crate::errors::guarded;
use ferroblas_drivers::team::Helper;
use jni::JavaVM;
use jni::objects::{GlobalRef, JClass};
use jni::sys::{JNIEnv, jclass};

/// Has a Java thread run the helper. Nothing may be pinned.
pub fn lend(vm: &JavaVM, helpers: &GlobalRef, helper: Helper) -> bool {
    let Ok(mut env) = vm.get_env() else { return false };
    let (class, place) = (<&JClass>::from(helpers.as_obj()), Box::into_raw(Box::new(helper)));
    match env
        .call_static_method(class, "lend", "(J)Z", &[(place as i64).into()])
        .and_then(|lent| lent.z())
    {
        Ok(true) => return true,
        // SAFETY: Java has not kept it.
        Ok(false) => drop(unsafe { Box::from_raw(place) }),
        // A thread may have it all the same, so it is left. The call can do without a helper.
        Err(_) => _ = env.exception_clear(),
    }
    false
}

/// # Safety
/// `place` came from [`lend`], and is used once.
#[unsafe(no_mangle)]
unsafe extern "system" fn Java_dev_ferroblas_bridge_Helpers_help(
    env: *mut JNIEnv,
    _: jclass,
    place: i64,
) {
    // SAFETY: by the caller's promise.
    unsafe {
        guarded(env, || {
            Box::from_raw(place as *mut Helper).run();
            Ok(())
        })
    }
}
