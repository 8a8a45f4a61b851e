//! A library that has passed every probe.

use crate::gate::Gate;
use crate::object::Object;
use crate::probe::{self, FloatReturn, IntegerWidth, LapackVersion, Symbols};
use crate::threads::{Change, ThreadControl};
use crate::vendor::{self, Callers, Identity};
use crate::{Binding, Refusal, affinity, exit, interpose, shared};
use std::marker::PhantomData;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

pub struct Library {
    pub identity: Identity,
    pub path: PathBuf,
    pub lapack: Option<LapackVersion>,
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
        interpose::prepare();
        Self::register(Object::open(path)?)
    }

    /// Opens the jar's OpenBLAS, which has a hook for `xerbla` and never binds threads to CPUs.
    pub fn open_bundled(path: &Path) -> Result<&'static Self, Refusal> {
        Self::register(affinity::on_one_cpu(|| Object::open(path))?)
    }

    /// `None` if the library lacks the routine, or has it in a form that we cannot call.
    pub fn bind(&'static self, routine: &str, since: Option<LapackVersion>) -> Option<Binding> {
        let odd_return =
            self.float_return != Some(FloatReturn::Float) && probe::may_return_float(routine);
        if odd_return || self.lapack < since || self.identity.vendor.overruns(routine) {
            return None;
        }
        let address = self.symbols.routine(routine)?;
        Some(Binding { address, library: Some(self), own_stack: true })
    }

    pub fn is_thread_safe(&self) -> bool {
        self.callers != Callers::One
    }

    /// Waits for room in the library, so call it before pinning and never while holding a permit.
    ///
    /// The library gets `threads` threads if this caller is alone in it, and otherwise one.
    pub fn enter(&self, threads: usize) -> Permit<'_> {
        self.gate.enter();
        if !self.is_thread_safe() {
            // Other copies of our library have gates of their own.
            (shared::get().lock_serial)();
        }
        let change = self.threads.begin(threads, || self.gate.inside() == 1);
        Permit { library: self, change, on_this_thread: PhantomData }
    }

    fn register(object: Object) -> Result<&'static Self, Refusal> {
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
        let library = &*Box::leak(Box::new(Self::examine(symbols)?));
        exit::guard(&library.gate);
        opened.push(library);
        Ok(library)
    }

    fn examine(symbols: Symbols) -> Result<Self, Refusal> {
        let profile = vendor::prepare(&symbols)?;
        match symbols.integer_width() {
            Some(IntegerWidth::Bits32) => {}
            Some(IntegerWidth::Bits64) => {
                return Err("it has 64-bit integers, and netlib's API has 32-bit ones".into());
            }
            None => return Err("the width of its integers cannot be told".into()),
        }
        vendor::check_results(&profile.identity, &symbols)?;
        if !profile.xerbla_returns {
            check_xerbla(&symbols)?;
        }
        let library = Self {
            identity: profile.identity,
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

/// Only LAPACK matters: a BLAS routine has no complaint that our own checks have not made first.
fn check_xerbla(symbols: &Symbols) -> Result<(), Refusal> {
    let lapack = ["dpotrf", "dgetrf", "ilaver"].iter().find_map(|name| symbols.routine(name));
    match lapack {
        Some(routine) if symbols.routine("xerbla").is_some() && !interpose::reaches(routine) => {
            Err("its xerbla may end the process and cannot be replaced; \
                 other code loaded it first, or it is bound to its own symbols"
                .into())
        }
        _ => Ok(()),
    }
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
    change: Change,
    /// Some libraries keep their thread count for each calling thread.
    on_this_thread: PhantomData<*const ()>,
}

impl Drop for Permit<'_> {
    fn drop(&mut self) {
        self.library.threads.end(self.change);
        if !self.library.is_thread_safe() {
            (shared::get().unlock_serial)();
        }
        self.library.gate.leave();
    }
}
