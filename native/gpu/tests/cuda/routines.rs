//! Level 3: every flag, tiling, several devices, and callers who share them.

use crate::scenario::scenario;
use crate::{assert_done, open, options, run};
use ferroblas_gpu::{Options, Outcome, Routine};
use ferroblas_gpu_check::Case;
use std::thread;

fn level3(m: usize, n: usize, k: usize) -> impl Iterator<Item = Case> {
    Routine::LEVEL3.into_iter().flat_map(move |routine| Case::all(routine, m, n, k))
}

#[test]
fn every_flag_is_right_whole_and_in_tiles() {
    let Some(parent) = scenario(|tile| {
        let offload = open(options(tile.parse().unwrap()));
        for (m, n, k) in [(1, 1, 1), (70, 1, 33), (64, 32, 96), (101, 75, 67)] {
            assert_done(&offload, level3(m, n, k));
        }
    }) else {
        return;
    };
    let (whole, tiled) = (parent.run("128", &[]), parent.run("32", &[]));
    for routine in ["gemm", "symm", "syrk", "syr2k", "trmm", "trsm"] {
        for name in [format!("cublasS{routine}"), format!("cublasD{routine}")] {
            assert!(whole.calls(&name) > 0, "{name} was never called");
            assert!(tiled.calls(&name) > whole.calls(&name), "{name} was not tiled");
        }
    }
}

#[test]
fn matrices_larger_than_device_memory_work() {
    let Some(parent) = scenario(|_| {
        let offload = open(Options { tile: None, ..options(0) });
        // Each matrix has over 700 KB.
        assert_done(&offload, Routine::LEVEL3.map(|routine| Case::square(routine, 300)));
    }) else {
        return;
    };
    parent.run("", &[("STANDIN_MEMORY", "600k")]);
}

#[test]
fn tiles_and_factors_go_in_strips_through_small_staging_buffers() {
    let Some(parent) = scenario(|_| {
        // Buffers then have 64 KB, and a tile twice that.
        ferroblas_scratch::POOL.set_cap(2 << 20);
        let offload = open(options(128));
        let routines = [&Routine::LEVEL3[..], &Routine::LAPACK[..4]].concat();
        for routine in routines {
            let cases = Case::all(routine, 270, 200, 140);
            assert_done(&offload, [cases[0], cases[cases.len() - 1]]);
        }
    }) else {
        return;
    };
    parent.run("", &[]);
}

#[test]
fn two_devices_share_a_call_and_one_can_be_picked() {
    let Some(parent) = scenario(|devices| {
        let devices = devices.split_whitespace().map(|ordinal| ordinal.parse().unwrap()).collect();
        let offload = open(Options { devices, ..options(32) });
        println!("{:?}", offload.device_names());
        assert_done(&offload, level3(130, 101, 67));
    }) else {
        return;
    };
    let two = [("STANDIN_DEVICES", "2")];
    let both = parent.run("", &two);
    both.says("Stand-in GPU 0").says("Stand-in GPU 1");
    assert!(both.calls("0 cublasDgemm") > 0 && both.calls("1 cublasDgemm") > 0);
    let second = parent.run("1", &two);
    assert!(second.calls("1 cublasDgemm") > 0);
    assert!(!second.log.lines().any(|line| line.starts_with("0 ")), "device 0 was touched");
}

#[test]
fn many_callers_share_a_few_handles_and_all_is_given_back() {
    const CALLERS: usize = 12;
    let Some(parent) = scenario(|_| {
        let offload = open(options(32));
        let routines = Routine::LEVEL3.into_iter().chain(Routine::LAPACK);
        thread::scope(|scope| {
            for routine in routines.take(CALLERS) {
                let offload = &offload;
                scope.spawn(move || {
                    for order in 60..70 {
                        let outcome = run::<f64>(offload, Case::square(routine, order));
                        // A caller who waits too long for a device is sent to the CPU.
                        assert!(
                            matches!(outcome, Outcome::Done | Outcome::Declined),
                            "{outcome:?}"
                        );
                    }
                });
            }
        });
    }) else {
        return;
    };
    let report = parent.run("", &[]);
    assert!((1..CALLERS).contains(&report.calls("cublasCreate")));
    for (made, released) in [
        ("cublasCreate", "cublasDestroy"),
        ("cusolverDnCreate", "cusolverDnDestroy"),
        ("cuMemAlloc", "cuMemFree"),
        ("cuMemHostRegister", "cuMemHostUnregister"),
        ("cuStreamCreate", "cuStreamDestroy"),
        ("cuEventCreate", "cuEventDestroy"),
        ("cuCtxPushCurrent", "cuCtxPopCurrent"),
    ] {
        assert!(report.calls(made) > 0, "{made} was never called");
        assert_eq!(report.calls(made), report.calls(released), "{made} and {released}");
    }
}

#[test]
fn rates_are_measured_without_a_threshold() {
    let Some(parent) = scenario(|_| {
        let offload = open(Options { threshold: None, tile: None, ..options(0) });
        for precision in ferroblas_gpu::Precision::ALL {
            let rates = offload.rates(precision).unwrap();
            let all = [rates.device_flops, rates.cpu_flops, rates.link_bytes, rates.latency];
            assert!(all.iter().all(|rate| rate.is_finite() && *rate > 0.0), "{rates:?}");
        }
    }) else {
        return;
    };
    assert!(parent.run("", &[]).calls("cublasDgemm") > 0);
}
