//! Keeps the backends' warnings, each of which says that some part has failed and is being done
//! without. The whole log also goes to `env_logger`, which shows what `RUST_LOG` asks for.

use ferroblas_gpu::NOT_EQUIPPED;
use log::{Level, LevelFilter, Log, Metadata, Record};
use std::collections::BTreeSet;
use std::sync::Mutex;

/// A set, because a backend is opened several times.
static WARNINGS: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());

struct Listener(env_logger::Logger);

pub fn listen() {
    let shown = env_logger::Logger::from_default_env();
    log::set_max_level(shown.filter().max(LevelFilter::Warn));
    log::set_boxed_logger(Box::new(Listener(shown))).expect("nothing else sets a logger");
}

/// Those since the last call.
pub fn take() -> BTreeSet<String> {
    std::mem::take(&mut WARNINGS.lock().unwrap())
}

impl Log for Listener {
    fn enabled(&self, metadata: &Metadata) -> bool {
        metadata.level() <= Level::Warn || self.0.enabled(metadata)
    }

    fn log(&self, record: &Record) {
        // A routine that the machine is not equipped for matters only if it was asked for.
        if record.level() <= Level::Warn && record.target() != NOT_EQUIPPED {
            WARNINGS.lock().unwrap().insert(record.args().to_string());
        }
        self.0.log(record);
    }

    fn flush(&self) {
        self.0.flush();
    }
}
