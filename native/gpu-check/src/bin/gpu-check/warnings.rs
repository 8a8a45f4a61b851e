//! Keeps the backends' warnings. Each says that some part has failed and is being done without.

use ferroblas_gpu::NOT_EQUIPPED;
use log::{Level, LevelFilter, Log, Metadata, Record};
use std::collections::BTreeSet;
use std::sync::Mutex;

/// A set, because a backend is opened several times.
struct Warnings(Mutex<BTreeSet<String>>);

static WARNINGS: Warnings = Warnings(Mutex::new(BTreeSet::new()));

pub fn listen() {
    log::set_logger(&WARNINGS).expect("nothing else sets a logger");
    log::set_max_level(LevelFilter::Warn);
}

/// Those since the last call.
pub fn take() -> BTreeSet<String> {
    std::mem::take(&mut WARNINGS.0.lock().unwrap())
}

impl Log for Warnings {
    /// A routine that the machine is not equipped for matters only if it was asked for.
    fn enabled(&self, metadata: &Metadata) -> bool {
        metadata.level() <= Level::Warn && metadata.target() != NOT_EQUIPPED
    }

    fn log(&self, record: &Record) {
        if self.enabled(record.metadata()) {
            self.0.lock().unwrap().insert(record.args().to_string());
        }
    }

    fn flush(&self) {}
}
