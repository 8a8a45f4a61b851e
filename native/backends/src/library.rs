//! A library that has passed every probe.

use crate::caller_memory::{CallerMemory, CallerSlot};
use crate::gate::Gate;
use crate::object::{self, Object};
use crate::probe::{self, FloatReturn, IntegerWidth, LapackVersion, Symbols};
use crate::threads::ThreadControl;
use crate::vendor::{self, Callers, Identity, Origin};
use crate::{Binding, Host, Refusal, affinity, effects, exit, interpose, shared, xerbla};
use ferroblas_scratch::address_space;
use std::marker::PhantomData;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

pub struct Library {
    pub identity: Identity,
    pub path: PathBuf,
    pub lapack: Option<LapackVersion>,
    pub memory: &'static CallerMemory,
    origin: Origin,
    symbols: Symbols,
    float_return: Option<FloatReturn>,
    threads: ThreadControl,
    gate: Gate,
    callers: Callers,
}

/// One `Library` for each mapped one, whatever names it was asked for by: it needs a single gate.
static OPENED: Mutex<Vec<&Library>> = Mutex::new(Vec::new());

impl Library {
    /// Opens a file, or a bare name that the system's loader can find.
    pub fn open(path: &Path) -> Result<&'static Self, Refusal> {
        // It will be given our `xerbla`.
        object::stay_loaded();
        Self::register(Object::open(path)?, Origin::System)
    }

    /// Opens the jar's OpenBLAS, which has a hook for `xerbla` and never binds threads to CPUs.
    pub fn open_bundled(path: &Path) -> Result<&'static Self, Refusal> {
        vendor::check_forced_core()?;
        // It maps a buffer as it loads, and ends the process if it cannot.
        let bytes = path.metadata().map_or(0, |file| file.len() as usize);
        address_space::check(bytes + vendor::BUNDLED_BUFFER_BYTES).map_err(no_address_space)?;
        Self::register(affinity::on_one_cpu(|| Object::open(path))?, Origin::Bundled)
    }

    /// `None` if the library lacks the routine, or has it in a form that we cannot call.
    pub fn bind(&'static self, routine: &str, since: Option<LapackVersion>) -> Option<Binding> {
        let odd_return =
            self.float_return != Some(FloatReturn::Float) && probe::may_return_float(routine);
        if odd_return || self.lapack < since || self.identity.vendor.overruns(routine) {
            return None;
        }
        let address = self.symbols.routine(routine)?;
        Some(Binding { address, host: Host::Library(self) })
    }

    pub fn is_thread_safe(&self) -> bool {
        self.callers != Callers::One
    }

    /// Waits for room in the library, so call it before pinning and never while holding a permit.
    pub fn enter(&self) -> Permit<'_> {
        self.enter_with_threads(1)
    }

    /// For a benchmark that has the library to itself.
    pub fn enter_with_threads(&self, threads: usize) -> Permit<'_> {
        self.gate.enter();
        if !self.is_thread_safe() {
            // Other copies of our library have gates of their own.
            (shared::serial_lock().lock)();
        }
        let slot = self.memory.take();
        let threads_before = self.threads.begin(threads.try_into().unwrap_or(i32::MAX));
        Permit { library: self, slot, threads_before, on_this_thread: PhantomData }
    }

    fn register(object: Object, origin: Origin) -> Result<&'static Self, Refusal> {
        let symbols = Symbols::detect(object).ok_or_else(|| {
            format!("it is not a BLAS or LAPACK: it has none of {}", probe::LANDMARKS.join(", "))
        })?;
        let landmarks = |symbols: &Symbols| probe::LANDMARKS.map(|name| symbols.routine(name));
        let mut opened = OPENED.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) =
            opened.iter().find(|known| landmarks(&known.symbols) == landmarks(&symbols))
        {
            return Ok(known);
        }
        let library = &*Box::leak(Box::new(Self::examine(symbols, origin)?));
        exit::guard(&library.gate);
        opened.push(library);
        Ok(library)
    }

    fn examine(symbols: Symbols, origin: Origin) -> Result<Self, Refusal> {
        let handlers_before = xerbla::installed();
        let profile = vendor::prepare(&symbols, origin)?;
        match symbols.integer_width() {
            Some(IntegerWidth::Bits32) => {}
            Some(IntegerWidth::Bits64) => {
                return Err("it has 64-bit integers, and netlib's API has 32-bit ones".into());
            }
            None => return Err("the width of its integers cannot be told".into()),
        }
        let memory = CallerMemory::new(profile.buffers).map_err(no_address_space)?;
        let slot = memory.take();
        vendor::check_results(&profile.identity, &symbols)?;
        drop(slot);
        if origin == Origin::System {
            replace_xerbla(&symbols)
                .or_else(|refusal| profile.xerbla_returns.then_some(()).ok_or(refusal))?;
        }
        let library = Self {
            identity: profile.identity,
            memory,
            origin,
            path: full_path(&symbols),
            lapack: symbols.lapack_version(),
            float_return: symbols.float_return(),
            threads: profile.threads,
            gate: Gate::new(match profile.callers {
                Callers::One => 1,
                Callers::UpTo(limit) => limit,
                Callers::Any => Gate::UNLIMITED,
            }),
            callers: profile.callers,
            symbols,
        };
        if origin == Origin::System {
            let path = library.path.display();
            if xerbla::installed() > handlers_before {
                effects::note(format!("xerbla: that of {path} is ours during our calls"));
            }
            if matches!(library.threads, ThreadControl::ProcessWide(_)) {
                effects::note(format!("threads: {path} is held at one, for its other users too"));
            }
        }
        log::debug!(
            "{}: {:?}, LAPACK {:?}, names like {}, REAL functions return {:?}, callers {:?}",
            library.path.display(),
            library.identity,
            library.lapack,
            library.symbols.decorate("dgemm"),
            library.float_return,
            profile.callers,
        );
        Ok(library)
    }
}

/// Unloads the jar's OpenBLAS, unless other code may still reach it.
///
/// # Safety
/// No binding is used again, and all idle memory has been released.
pub unsafe fn unload_bundled() {
    let mut opened = OPENED.lock().unwrap_or_else(PoisonError::into_inner);
    let is_ours = |library: &mut &Library| library.origin == Origin::Bundled;
    for library in opened.extract_if(.., |library| is_ours(library) && !object::stays_loaded()) {
        // SAFETY: by the caller's promise.
        unsafe {
            library.memory.unmap();
            library.symbols.object.unload();
        }
        vendor::forget_bundled();
    }
}

fn no_address_space(cause: std::io::Error) -> Refusal {
    format!("too little address space is left for its buffers: {cause}").into()
}

/// Only LAPACK's matters: BLAS complains only of LAPACK's own mistakes, as our checks come first.
fn replace_xerbla(symbols: &Symbols) -> Result<(), Refusal> {
    let lapack = ["dpotrf", "dgetrf", "ilaver"].iter().filter_map(|name| symbols.routine(name));
    let mut holders: Vec<_> = lapack.clone().chain(symbols.routine("dgemm")).collect();
    holders.dedup_by_key(|routine| object::file_holding(*routine));
    let replaced: Vec<_> =
        holders.into_iter().map(|routine| interpose::replace_xerbla(symbols, routine)).collect();
    if lapack.count() > 0 && symbols.routine("xerbla").is_some() && !replaced[0] {
        return Err("its xerbla may end the process and cannot be replaced, \
                    as it is bound to its own symbols"
            .into());
    }
    Ok(())
}

fn full_path(symbols: &Symbols) -> PathBuf {
    let path = symbols.object.path();
    let landmark = probe::LANDMARKS.iter().rfind(|name| symbols.routine(name).is_some());
    match landmark {
        Some(name) if path.is_relative() => symbols.object.file_of(&symbols.decorate(name)),
        _ => path.to_owned(),
    }
}

/// The right to be inside a library.
#[must_use]
pub struct Permit<'library> {
    library: &'library Library,
    pub slot: CallerSlot<'library>,
    threads_before: Option<i32>,
    /// Some libraries keep their thread count for each calling thread.
    on_this_thread: PhantomData<*const ()>,
}

impl Drop for Permit<'_> {
    fn drop(&mut self) {
        self.threads_before.inspect(|&before| self.library.threads.end(before));
        if !self.library.is_thread_safe() {
            (shared::serial_lock().unlock)();
        }
        self.library.gate.leave();
    }
}
