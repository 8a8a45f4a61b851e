//! Keeps OpenBLAS from starting threads as it loads.
//!
//! It starts one spinning worker for each CPU that the loading thread may use. Its environment
//! variable would stop that, but `setenv` is unsafe among the JVM's threads. So the loading thread
//! is confined to one CPU for that moment. It makes more only if it is asked to.

#[cfg(target_os = "linux")]
pub(crate) fn on_one_cpu<R>(load: impl FnOnce() -> R) -> R {
    const SIZE: usize = size_of::<libc::cpu_set_t>();
    // SAFETY: all zeros is an empty set; the calls affect this thread alone and get true sizes.
    unsafe {
        let (mut allowed, mut one) = std::mem::zeroed();
        let current = usize::try_from(libc::sched_getcpu()).ok().filter(|&cpu| cpu < SIZE * 8);
        let confined = current.is_some_and(|cpu| {
            libc::CPU_SET(cpu, &mut one);
            libc::sched_getaffinity(0, SIZE, &mut allowed) == 0
                && libc::sched_setaffinity(0, SIZE, &one) == 0
        });
        let loaded = load();
        if confined && libc::sched_setaffinity(0, SIZE, &allowed) != 0 {
            log::warn!("a thread stays on one CPU: {}", std::io::Error::last_os_error());
        }
        loaded
    }
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn on_one_cpu<R>(load: impl FnOnce() -> R) -> R {
    load()
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    #[test]
    fn the_thread_gets_its_cpus_back() {
        let cpus = || std::thread::available_parallelism().unwrap().get();
        let before = cpus();
        assert_eq!(super::on_one_cpu(cpus), 1);
        assert_eq!(cpus(), before);
    }
}
