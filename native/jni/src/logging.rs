//! Where `log`'s records go: to standard error, but for the warnings that Java is there to take.

use log::{Level, LevelFilter, Log, Metadata, Record};
use std::cell::RefCell;

thread_local! {
    static COLLECTED: RefCell<Option<Vec<String>>> = const { RefCell::new(None) };
}

struct Logger(env_logger::Logger);

impl Log for Logger {
    fn enabled(&self, metadata: &Metadata) -> bool {
        metadata.level() <= Level::Warn || self.0.enabled(metadata)
    }

    fn log(&self, record: &Record) {
        let collect = |warnings: &mut Option<Vec<_>>| {
            warnings.as_mut().map(|warnings| warnings.push(record.args().to_string()))
        };
        if record.level() != Level::Warn || COLLECTED.with_borrow_mut(collect).is_none() {
            self.0.log(record);
        }
    }

    fn flush(&self) {}
}

pub fn start(level: LevelFilter) {
    let logger = Logger(env_logger::Builder::new().filter_level(level).build());
    // This fails only when a logger is set already, and then that one serves.
    if log::set_logger(Box::leak(Box::new(logger))).is_ok() {
        // `ferroblas.strict` needs the warnings, however quiet the log.
        log::set_max_level(level.max(LevelFilter::Warn));
    }
}

/// Runs `work`, which must not panic, and returns this thread's warnings instead of printing them.
pub fn collect_warnings<R>(work: impl FnOnce() -> R) -> (R, Vec<String>) {
    COLLECTED.set(Some(Vec::new()));
    let result = work();
    (result, COLLECTED.take().unwrap_or_default())
}
