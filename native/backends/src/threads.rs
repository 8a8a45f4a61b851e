//! Holds a library at one thread. Its own threads change the last bits of results, slow tasks that
//! already fill the cores, and hang or end the process where no thread can start.

type Set = Box<dyn Fn(i32) + Send + Sync>;
/// Sets the calling thread's count and returns the value that restores the one before.
type Swap = Box<dyn Fn(i32) -> i32 + Send + Sync>;

pub(crate) enum ThreadControl {
    /// The library has no threads, or no known way to limit them.
    None,
    ProcessWide(Set),
    PerCaller(Swap),
}

impl ThreadControl {
    pub fn process_wide(set: impl Fn(i32) + Send + Sync + 'static) -> Self {
        set(1);
        Self::ProcessWide(Box::new(set))
    }

    pub fn per_caller(swap: impl Fn(i32) -> i32 + Send + Sync + 'static) -> Self {
        Self::PerCaller(Box::new(swap))
    }

    /// Returns the count that `end` must restore, if any.
    pub fn begin(&self, threads: i32) -> Option<i32> {
        match self {
            Self::PerCaller(swap) => Some(swap(threads)),
            Self::ProcessWide(set) if threads > 1 => {
                set(threads);
                Some(1)
            }
            _ => None,
        }
    }

    pub fn end(&self, before: i32) {
        match self {
            Self::PerCaller(swap) => _ = swap(before),
            Self::ProcessWide(set) => set(before),
            Self::None => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::sync::Arc;
    use std::sync::atomic::{AtomicI32, Ordering::SeqCst};

    #[test]
    fn a_process_wide_count_is_one_from_the_start() {
        let count = Arc::new(AtomicI32::new(8));
        let inner = count.clone();
        let control = ThreadControl::process_wide(move |threads| inner.store(threads, SeqCst));
        assert_eq!((control.begin(1), count.load(SeqCst)), (None, 1));
    }

    #[test]
    fn a_callers_own_count_is_put_back() {
        let count = Arc::new(AtomicI32::new(8));
        let inner = count.clone();
        let control = ThreadControl::per_caller(move |threads| inner.swap(threads, SeqCst));
        let before = control.begin(1).unwrap();
        assert_eq!(count.load(SeqCst), 1);
        control.end(before);
        assert_eq!(count.load(SeqCst), 8);
    }
}
