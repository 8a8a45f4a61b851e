//! Takes `log`'s records to the host's log. They arise under pins and on threads that Java does not
//! know, so they wait here until some entry is about to return.

use jni::JNIEnv;
use jni::objects::JObject;
use log::{Level, LevelFilter, Log, Metadata, Record};
use std::cell::RefCell;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

static WAITING: Mutex<Vec<(Level, String)>> = Mutex::new(Vec::new());
static ANY_WAITING: AtomicBool = AtomicBool::new(false);
static COLLECTING: AtomicBool = AtomicBool::new(false);

thread_local! {
    static COLLECTED: RefCell<Option<Vec<String>>> = const { RefCell::new(None) };
}

struct Logger;

impl Log for Logger {
    fn enabled(&self, metadata: &Metadata) -> bool {
        metadata.target().starts_with("ferroblas")
    }

    fn log(&self, record: &Record) {
        let collect = |warnings: &mut Option<Vec<_>>| {
            warnings.as_mut().map(|warnings| warnings.push(record.args().to_string()))
        };
        // A thread that has touched the list keeps our library from being unloaded.
        let collected = record.level() == Level::Warn
            && COLLECTING.load(Relaxed)
            && COLLECTED.with_borrow_mut(collect).is_some();
        if !collected && self.enabled(record.metadata()) {
            let mut waiting = WAITING.lock().unwrap_or_else(PoisonError::into_inner);
            waiting.push((record.level(), record.args().to_string()));
            ANY_WAITING.store(true, Relaxed);
        }
    }

    fn flush(&self) {}
}

pub fn start(level: LevelFilter) {
    // This fails only when a logger is set already, and then that one serves.
    if log::set_logger(&Logger).is_ok() {
        // `ferroblas.strict` needs the warnings, however quiet the log.
        log::set_max_level(level.max(LevelFilter::Warn));
    }
}

/// Runs `work`, which must not panic, and returns this thread's warnings instead of logging them.
#[cfg(feature = "gpu")]
pub fn collect_warnings<R>(work: impl FnOnce() -> R) -> (R, Vec<String>) {
    COLLECTING.store(true, Relaxed);
    COLLECTED.set(Some(Vec::new()));
    let result = work();
    (result, COLLECTED.take().unwrap_or_default())
}

/// Hands the waiting records to Java's log.
///
/// # Safety
/// `env` is the pointer that the JVM gave this call, and nothing is pinned.
#[inline(always)]
pub unsafe fn deliver(env: *mut jni::sys::JNIEnv) {
    if ANY_WAITING.load(Relaxed) {
        // SAFETY: by the caller's promise.
        unsafe { deliver_waiting(env) };
    }
}

/// # Safety
/// `env` is the pointer that the JVM gave this call, and nothing is pinned.
#[cold]
unsafe fn deliver_waiting(env: *mut jni::sys::JNIEnv) {
    // SAFETY: by the caller's promise.
    let Ok(mut env) = (unsafe { JNIEnv::from_raw(env) }) else { return };
    if env.exception_check().unwrap_or(true) {
        return;
    }
    ANY_WAITING.store(false, Relaxed);
    let records = std::mem::take(&mut *WAITING.lock().unwrap_or_else(PoisonError::into_inner));
    for (level, message) in records {
        let method = if level <= Level::Warn { "warn" } else { "debug" };
        let logged = env.with_local_frame(4, |env| {
            let message = JObject::from(env.new_string(message)?);
            let (class, signature) = ("dev/ferroblas/log/Log", "(Ljava/lang/String;)V");
            env.call_static_method(class, method, signature, &[(&message).into()]).map(drop)
        });
        // A broken log must not fail a call that has written its results.
        if logged.is_err() {
            _ = env.exception_clear();
        }
    }
}
