//! How busy the device is kept, in the stand-ins' model of time. No real clock is read.

use crate::open;
use crate::scenario::{Parent, scenario};
use ferroblas_gpu::{Array, ArrayMatrix, Block, Options, Outcome, Routine};
use ferroblas_gpu_check::Case;

/// An H100 on PCIe 5: operations and bytes a second, and the seconds of a launch.
const H100: &str = "50e12,50e9,5e-6";
/// Bytes a second that the staging threads copy together.
const AMPLE_HOST: f64 = 200e9;

/// An array with no elements, whose copies only take the host's time.
struct Timed {
    spend: extern "C" fn(f64) -> f64,
    bytes_per_second: f64,
}

impl Array<f64> for Timed {
    fn read(&self, block: &Block, buffer: &mut [f64]) {
        self.write(block, buffer);
    }

    fn write(&self, _: &Block, buffer: &[f64]) {
        (self.spend)(size_of_val(buffer) as f64 / self.bytes_per_second);
    }
}

/// The argument is a routine, its order and the host's bytes a second.
fn time_a_call(argument: &str) {
    let [name, order, host] = argument.split(' ').collect::<Vec<_>>()[..] else { panic!() };
    let routine = Routine::LEVEL3.into_iter().find(|routine| format!("{routine:?}") == name);
    let order = order.parse().unwrap();
    let Case::Level3(call) = Case::square(routine.unwrap(), order) else { panic!() };
    let offload = open(Options { threshold: Some(0), staging_threads: 1, ..Options::default() });
    // SAFETY: it is the stand-in, which is loaded already.
    let driver = unsafe { libloading::Library::new("libcuda.so.1") }.unwrap();
    // SAFETY: this is the function's type.
    let spend = *unsafe { driver.get("standinSpend") }.unwrap();
    let array = Timed { spend, bytes_per_second: host.parse().unwrap() };
    let (matrix, start) = (ArrayMatrix::new(&array, 0, order), spend(0.0));
    assert_eq!(offload.level3(&call.on(matrix, matrix, matrix)), Outcome::Done);
    println!("seconds {}", spend(0.0) - start);
}

/// The share of a call, host to host, in which the device computes.
fn busy_share(parent: &Parent, routine: Routine, order: usize, host: f64, memory: &str) -> f64 {
    let argument = format!("{routine:?} {order} {host}");
    let report = parent.run(&argument, &[("STANDIN_RATES", H100), ("STANDIN_MEMORY", memory)]);
    let number = |text: &str| text.parse::<f64>().unwrap();
    let spans = report.log.lines().filter_map(|line| line.strip_prefix("0 trace Compute "));
    let spans = spans.map(|span| span.split_once(' ').unwrap());
    let busy: f64 = spans.map(|(start, end)| number(end) - number(start)).sum();
    let seconds = report.output.lines().find_map(|line| line.split_once("seconds ")).unwrap().1;
    let share = busy / number(seconds);
    println!(
        "{argument} in {memory}: busy {:.1}% of {:.1} ms",
        100.0 * share,
        1e3 * number(seconds)
    );
    assert!(share < 1.0, "an engine does one thing at a time");
    share
}

#[test]
fn a_large_product_keeps_the_device_busy() {
    let Some(parent) = scenario(time_a_call) else { return };
    let cases =
        [(8192, 0.8), (10_000, 0.8), (12_288, 0.85), (16_384, 0.9), (23_000, 0.9), (36_000, 0.95)];
    let shares =
        cases.map(|(order, _)| busy_share(&parent, Routine::Gemm, order, AMPLE_HOST, "80g"));
    assert!(cases.iter().zip(shares).all(|(case, share)| share >= case.1), "{shares:?}");
}

#[test]
fn so_do_the_other_routines_and_operands_that_do_not_fit() {
    let Some(parent) = scenario(time_a_call) else { return };
    for routine in Routine::LEVEL3 {
        let shares =
            ["80g", "6g"].map(|memory| busy_share(&parent, routine, 24_000, AMPLE_HOST, memory));
        assert!(shares.iter().all(|&share| share >= 0.75), "{routine:?}: {shares:?}");
    }
}

#[test]
fn one_staging_thread_could_not_feed_it() {
    let Some(parent) = scenario(time_a_call) else { return };
    assert!(busy_share(&parent, Routine::Gemm, 8192, 8e9, "80g") < 0.15);
}
