//! The entry behind `dev.ferroblas.bridge.Drivers`: turns a `NativeCall` into a driver's call.

use super::arguments::{Arguments, share};
use super::driver_call::Reader;
use super::slots::{Argument, LONGS, MOST_ARGUMENTS, Slot};
use super::{fetch_arrays, read_slots};
use crate::arrays::jni;
use crate::errors::JavaError;
use crate::libraries::entry;
use crate::shared_array::Primitive;
use crate::{bound, codes, helpers};
use ferroblas_drivers::route::Tier;
use ferroblas_drivers::team::{Team, Threads};
use ferroblas_drivers::{Blocking, Host, Library, MatMut, MatRef, Real};
use jni::JNIEnv;
use jni::objects::JClass;
use jni::sys::{self, jarray, jboolean};
use std::mem::MaybeUninit;
use std::sync::atomic::AtomicUsize;

/// What Java says of a call beside its arguments.
struct Terms<'a> {
    team: &'a dyn Team,
    library: Option<Library<'static>>,
    may_pin: bool,
    may_wait: bool,
    is_last_resort: bool,
    has_tiny_blocks: bool,
}

/// Returns the tier, and leaves `info` in the header's low half and any count in its high half.
///
/// # Safety
/// `cells` and `arrays` describe a checked call. The bindings are both 0, or as `Library::new` asks.
#[cfg_attr(not(test), unsafe(no_mangle))]
#[cfg_attr(test, allow(dead_code, non_snake_case))] // or the tests compile all that it calls
unsafe extern "system" fn Java_dev_ferroblas_bridge_Drivers_enter(
    env: JNIEnv,
    _: JClass,
    cells: jarray,
    count: i32,
    arrays: jarray,
    gemm: i64,
    diagonal: i64,
    is_named: jboolean,
    threads: i32,
    helpers: JClass,
    may_pin: jboolean,
    may_wait: jboolean,
    is_last_resort: jboolean,
    has_tiny_blocks: jboolean,
) -> i32 {
    // SAFETY: by the caller's promise.
    entry(env, |env| unsafe {
        let (raw, vm, helpers) = (env.get_raw(), env.get_java_vm()?, env.new_global_ref(helpers)?);
        let lend = |helper| helpers::lend(&vm, &helpers, helper);
        let library =
            || Library::new(bound::binding(gemm), bound::binding(diagonal), is_named != 0);
        let terms = Terms {
            team: &Threads::new(threads as usize, &lend),
            library: (gemm != 0 && diagonal != 0).then(library),
            may_pin: may_pin != 0,
            may_wait: may_wait != 0,
            is_last_resort: is_last_resort != 0,
            has_tiny_blocks: has_tiny_blocks != 0,
        };
        let mut storage = [MaybeUninit::uninit(); MOST_ARGUMENTS + 1];
        let (header, slots) =
            read_slots(raw, cells, count, &mut storage).split_first_mut().expect("a header");
        let name = String::from_iter(header.text().map(char::from));
        let run = if name.starts_with('s') { run::<f32> } else { run::<f64> };
        let (tier, info, count) = run(raw, &name, slots, arrays, &terms)?;
        *header.value() = (count as i64) << 32 | info as i64;
        jni!(raw, SetLongArrayRegion, cells, 0, LONGS as i32, header.0.as_ptr());
        Ok(match tier {
            Tier::Ours => codes::DRIVER_OURS,
            Tier::Library => codes::DRIVER_LIBRARY,
            Tier::Declined => codes::DRIVER_DECLINED,
            Tier::NoWorkspace => codes::DRIVER_NO_WORKSPACE,
        })
    })
}

/// # Safety
/// `slots` and `arrays` describe a checked call to that routine, whose reals are `T`.
unsafe fn run<T: Real + Primitive>(
    env: *mut sys::JNIEnv,
    name: &str,
    slots: &[Slot],
    arrays: jarray,
    terms: &Terms,
) -> Result<(Tier, usize, usize), JavaError> {
    // SAFETY: by the caller's promise.
    let (reals, integers) = unsafe {
        let arrays = fetch_arrays(env, arrays, slots)?;
        (
            share::<T>(env, slots, &arrays, terms.may_pin)?,
            share(env, slots, &arrays, terms.may_pin)?,
        )
    };
    let (arguments, count) = (Arguments::new(slots, T::ELEMENT), AtomicUsize::new(0));
    let reader = Reader { arguments, reals: &reals, integers: &integers, count: &count };
    let work = slots.iter().zip(&reals).find_map(|(slot, array)| match slot.argument() {
        // SAFETY: LAPACK's callers give it their workspace.
        Argument::Work(work) if work.span.element == T::ELEMENT => Some(unsafe {
            MatMut::new(MatRef::vector(array, work.span.offset, work.span.extent, 1))
        }),
        _ => None,
    });
    let blocking = if terms.has_tiny_blocks { Blocking::tiny::<T>() } else { Blocking::of::<T>() };
    let host = Host {
        team: terms.team,
        blocking,
        library: terms.library,
        work,
        may_wait: terms.may_wait,
        is_last_resort: terms.is_last_resort,
        may_take_bulk: true,
    };
    // SAFETY: by the caller's promise.
    let (route, outcome) = unsafe { reader.call(&name[1..]) }.run(&host);
    log::debug!("{name} {route}");
    Ok((route.tier, outcome.map_or_else(|failure| failure.column + 1, |()| 0), count.into_inner()))
}
