//! The OpenCL backend in a process that has signal handlers of its own. `tests/gpu` has the rest.

#![cfg(target_os = "linux")]

use ferroblas_gpu::{ArrayMatrix, Backend, Level3, Offload, Options, Outcome, Slice, Trans, Uplo};
use std::{env, mem, ptr, thread};

const WATCHED: [i32; 5] = [libc::SIGSEGV, libc::SIGBUS, libc::SIGFPE, libc::SIGUSR2, libc::SIGQUIT];

extern "C" fn ours(_: i32) {}

fn handlers() -> [(usize, i32); 5] {
    // SAFETY: without a new action this only reads.
    WATCHED.map(|signal| unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        libc::sigaction(signal, ptr::null(), &mut action);
        (action.sa_sigaction, action.sa_flags)
    })
}

#[test]
fn the_driver_never_holds_a_handler_not_even_for_a_moment() {
    if env::var_os("FERROBLAS_TEST_OPENCL").is_none() {
        let why = env::var("FERROBLAS_TEST_OPENCL_MISSING");
        return ferroblas_standins::skip(&why.unwrap_or("only `make test` provides PoCL".into()));
    }
    // Rust's runtime has the first two.
    for signal in &WATCHED[2..] {
        // SAFETY: the handler does nothing.
        unsafe { libc::signal(*signal, ours as *const () as usize) };
    }
    let before = handlers();
    let (a, mut c) = ([1.0_f64, 2.0, 3.0, 4.0], [1.0, f64::NAN, 1.0, 1.0]);
    thread::scope(|scope| {
        let work = scope.spawn(|| {
            let options = Options { threshold: Some(0), strict: true, ..Options::default() };
            let offload = Offload::open(Backend::OpenCl, options).unwrap();
            let (a, c) = (Slice::shared(&a), Slice::new(&mut c));
            let (a, c) = (ArrayMatrix::new(&a, 0, 2), ArrayMatrix::new(&c, 0, 2));
            offload.level3(&Level3::syrk(Uplo::Upper, Trans::No, 2, 2, 1.0, a, 2.0, c))
        });
        while !work.is_finished() {
            assert_eq!(handlers(), before);
            thread::sleep(std::time::Duration::from_micros(20));
        }
        assert_eq!(work.join().unwrap(), Outcome::Done);
    });
    assert_eq!(handlers(), before);
    assert_eq!([c[0], c[2], c[3]], [12.0, 16.0, 22.0]);
    assert!(c[1].is_nan());
}
