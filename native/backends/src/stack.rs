//! A large stack for calls into libraries.
//!
//! Java threads may have 200 KB, and libraries expect a main thread's megabytes. Only the pages
//! that a call has touched cost memory.

use corosensei::stack::DefaultStack;
use corosensei::{Coroutine, CoroutineResult, Yielder};
use ferroblas_scratch::address_space;
use std::cell::{Cell, RefCell};
use std::convert::Infallible;
use std::{io, ptr};

const STACK_BYTES: usize = 8 << 20;

/// The way from one of our stacks back to the thread's own.
type WayBack = Yielder<(), Infallible>;

thread_local! {
    /// More than one only after a callback has called back in.
    static SPARE: RefCell<Vec<Stack>> = const { RefCell::new(Vec::new()) };
    /// Null while the thread is on its own stack.
    static WAY_BACK: Cell<*const WayBack> = const { Cell::new(ptr::null()) };
}

pub struct Stack(DefaultStack);

impl Stack {
    /// Fails only when the address space is refused.
    pub fn new() -> io::Result<Self> {
        address_space::check(STACK_BYTES)?;
        #[cfg_attr(not(target_os = "linux"), expect(unused_mut))]
        let mut stack = Self(DefaultStack::new(STACK_BYTES)?);
        // With transparent huge pages, the first touch would cost 2 MB.
        #[cfg(target_os = "linux")]
        stack.advise(libc::MADV_NOHUGEPAGE);
        Ok(stack)
    }

    /// Runs `f` on this stack, unless the thread is on one of ours already.
    pub fn run<R>(&mut self, f: impl FnOnce() -> R) -> R {
        if !WAY_BACK.get().is_null() {
            return f();
        }
        let body = |way_back: &WayBack, ()| with_way_back(way_back, f);
        // SAFETY: the coroutine cannot yield, so it ends within this statement, and its borrows too.
        let CoroutineResult::Return(result) =
            unsafe { Coroutine::with_stack_unchecked(&mut self.0, body) }.resume(());
        result
    }

    pub(crate) fn release_pages(&mut self) {
        #[cfg(unix)]
        self.advise(libc::MADV_DONTNEED);
    }

    #[cfg(unix)]
    fn advise(&mut self, advice: i32) {
        use corosensei::stack::Stack;
        let (low, high) = (self.0.limit().get(), self.0.base().get());
        // SAFETY: the range is this stack's mapping, on which nothing runs now.
        unsafe { libc::madvise(low as *mut libc::c_void, high - low, advice) };
    }
}

/// Runs `f` on a large stack that this thread keeps until it ends.
pub fn run<R>(f: impl FnOnce() -> R) -> io::Result<R> {
    if !WAY_BACK.get().is_null() {
        return Ok(f());
    }
    let mut stack = SPARE.with_borrow_mut(Vec::pop).map_or_else(Stack::new, Ok)?;
    let result = stack.run(f);
    SPARE.with_borrow_mut(|spare| spare.push(stack));
    Ok(result)
}

/// Runs `f` on the thread's own stack, the only one on which the JVM can run Java code.
pub fn on_thread_stack<R>(f: impl FnOnce() -> R) -> R {
    // SAFETY: the pointer is set only while the coroutine that owns it is running.
    let Some(way_back) = (unsafe { WAY_BACK.get().as_ref() }) else {
        return f();
    };
    let f = SameThread(f);
    way_back.on_parent_stack(move || with_way_back(ptr::null(), f.into_inner()))
}

fn with_way_back<R>(way_back: *const WayBack, f: impl FnOnce() -> R) -> R {
    struct Restore(*const WayBack);
    impl Drop for Restore {
        fn drop(&mut self) {
            WAY_BACK.set(self.0);
        }
    }
    let _restore = Restore(WAY_BACK.replace(way_back));
    f()
}

/// corosensei asks for `Send` only to keep a yielder out of the closure, and callers have none.
struct SameThread<F>(F);

// SAFETY: the closure changes stacks, never threads.
unsafe impl<F> Send for SameThread<F> {}

impl<F> SameThread<F> {
    fn into_inner(self) -> F {
        self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::hint::black_box;
    use std::{panic, thread};

    #[inline(never)]
    fn stack_position() -> usize {
        let local = 0u8;
        black_box(&raw const local) as usize
    }

    #[inline(never)]
    fn use_megabytes(count: usize) -> usize {
        let mut frame = [1u8; 1 << 20];
        black_box(&mut frame);
        if count == 0 { 0 } else { use_megabytes(count - 1) + usize::from(frame[count]) }
    }

    #[test]
    fn a_small_thread_can_use_megabytes() {
        let small = thread::Builder::new().stack_size(64 << 10);
        let used = small.spawn(|| run(|| use_megabytes(3)).unwrap()).unwrap().join().unwrap();
        assert_eq!(used, 3);
    }

    #[test]
    fn a_thread_reuses_its_stack() {
        let positions: Vec<_> = (0..2).map(|_| run(stack_position).unwrap()).collect();
        assert_eq!(positions[0], positions[1]);
    }

    #[test]
    fn a_callback_runs_on_the_threads_stack_and_may_call_in_again() {
        let own = stack_position();
        let (outer, (callback, inner)) = run(|| {
            (stack_position(), on_thread_stack(|| (stack_position(), run(stack_position).unwrap())))
        })
        .unwrap();
        assert!(own.abs_diff(callback) < 64 << 10);
        assert!(own.abs_diff(outer) > 64 << 10);
        assert!(outer.abs_diff(inner) > STACK_BYTES / 2);
    }

    #[test]
    fn a_panic_reaches_the_caller_and_leaves_the_thread_usable() {
        let caught = panic::catch_unwind(|| run(|| on_thread_stack(|| panic!("from a callback"))));
        assert_eq!(caught.unwrap_err().downcast_ref(), Some(&"from a callback"));
        assert!(WAY_BACK.get().is_null());
        assert_eq!(run(|| use_megabytes(2)).unwrap(), 2);
    }
}
