//! Times square calls from host arrays to host arrays, and sets the policy beside what was seen.

use crate::check::done;
use crate::{LAPACK_SCRATCH, Session, USUAL_SCRATCH, plain};
use ferroblas_gpu::{Backend, Offload, Precision, Real, Routine, Shape};
use ferroblas_gpu_check::{Case, Cpu, Problem, Spacing};
use std::time::{Duration, Instant};

/// A routine's sizes stop growing once a call takes this long, times its `weight`.
const LONGEST_SECONDS: f64 = 2.0;
/// An order is at most 1.5 times the one before, and the work grows with its cube.
const GROWTH: f64 = 3.4;
/// Within this a size is as fast on the device as on the CPU.
const NOISE: f64 = 1.1;

/// One routine, and what the policy would do with it.
struct Series {
    routine: Routine,
    precision: Precision,
    /// Each order, and whether the policy offloads it.
    orders: Vec<(usize, bool)>,
    predicted: Option<usize>,
}

impl Series {
    /// Its claim on the time. The policy and the headline figures rest on `gemm`.
    fn weight(&self) -> f64 {
        if self.routine == Routine::Gemm { 5.0 } else { 1.0 }
    }
}

struct Row {
    order: usize,
    offloaded: bool,
    cpu: f64,
    device: f64,
    plain: Option<f64>,
}

/// Every result that is timed is checked too.
pub fn all(session: &Session) -> Result<(), String> {
    let end = session.timing.map(|limit| Instant::now() + limit);
    let planned = plan(session)?;
    let offload = session.open(None)?;
    println!("\nHost to host, best of a few calls; * marks the sizes that the policy offloads.");
    println!(
        "ferroblas.scratch is {}m, and for LAPACK {}m.",
        USUAL_SCRATCH >> 20,
        LAPACK_SCRATCH >> 20
    );
    let mut summary = Vec::new();
    for (at, series) in planned.iter().enumerate() {
        let share = series.weight() / planned[at..].iter().map(Series::weight).sum::<f64>();
        let seconds =
            end.map(|end| end.saturating_duration_since(Instant::now()).as_secs_f64() * share);
        let level3 = series.routine.is_level3();
        ferroblas_scratch::POOL.set_cap(if level3 { USUAL_SCRATCH } else { LAPACK_SCRATCH });
        let name = series.routine.name(series.precision);
        let rows = measure(session, &offload, series, seconds.unwrap_or(f64::INFINITY))
            .map_err(|cause| format!("{name}: {cause}"));
        summary.push(summarise(&name, series, &rows?));
    }
    ferroblas_scratch::POOL.set_cap(USUAL_SCRATCH);
    println!("\nBreak-even orders\n  routine  measured   policy  at the largest order");
    summary.iter().for_each(|line| println!("{line}"));
    Ok(())
}

fn plan(session: &Session) -> Result<Vec<Series>, String> {
    let offered = session.offered(&session.open(None)?);
    let policy = session.open_with(session.options.clone())?;
    println!("\nWhat the policy measures at start-up");
    for (precision, rates) in Precision::ALL.iter().filter_map(|&p| Some((p, policy.rates(p)?))) {
        println!(
            "  {precision:?}: device {:.0} GFLOPS, CPU {:.0} GFLOPS, link {:.1} GB/s, latency {:.0} µs",
            rates.device_flops / 1e9,
            rates.cpu_flops / 1e9,
            rates.link_bytes / 1e9,
            rates.latency * 1e6,
        );
    }
    let series = offered.into_iter().map(|(routine, precision)| {
        let largest = session.largest / if routine == Routine::Gemm { 1 } else { 2 };
        let steps = (7..16).flat_map(|power| [1 << power, 3 << (power - 1)]);
        let orders = steps.take_while(|&order| order < largest).chain([largest]);
        let judged = |order| (order, policy.wants(&Shape::square(routine, precision, order)));
        let predicted = policy.break_even(routine, precision);
        Series { routine, precision, orders: orders.map(judged).collect(), predicted }
    });
    Ok(series.collect())
}

/// Times the first order, and as many more as fit in `seconds`.
fn measure(
    session: &Session,
    offload: &Offload,
    series: &Series,
    seconds: f64,
) -> Result<Vec<Row>, String> {
    let &Series { routine, precision, .. } = series;
    let has_baseline =
        (session.backend, routine, precision) == (Backend::Cuda, Routine::Gemm, Precision::Double);
    let baseline = if has_baseline { "  plain cuBLAS ms  speed-up" } else { "" };
    println!("\n  {:8}     CPU ms  device ms  speed-up {baseline}", routine.name(precision));
    let both = match precision {
        Precision::Single => both::<f32>,
        Precision::Double => both::<f64>,
    };
    let (mut rows, series_clock) = (Vec::new(), Instant::now());
    for &(order, offloaded) in &series.orders {
        let row_clock = Instant::now();
        let (cpu, device) = both(offload, Case::square(routine, order), &session.cpu)
            .map_err(|cause| format!("{cause}, at order {order}"))?;
        let plain = has_baseline.then(|| plain::dgemm_seconds(&session.options, order)).transpose();
        let plain = plain.map_err(|cause| format!("the plain cuBLAS call failed: {cause}"))?;
        let mark = if offloaded { '*' } else { ' ' };
        let beside = plain.map(|plain| format!("{:17.2} {:9.2}", plain * 1e3, plain / device));
        let (times, beside) = ([cpu, device].map(|time| time * 1e3), beside.unwrap_or_default());
        println!(
            "  {order:8} {:10.2} {:10.2} {:9.2}{mark}{beside}",
            times[0],
            times[1],
            cpu / device
        );
        rows.push(Row { order, offloaded, cpu, device, plain });
        let next_end = series_clock.elapsed() + row_clock.elapsed().mul_f64(GROWTH);
        if cpu.max(device) > LONGEST_SECONDS * series.weight() || next_end.as_secs_f64() > seconds {
            break;
        }
    }
    Ok(rows)
}

/// Seconds on the CPU and on the device.
fn both<T: Real>(offload: &Offload, case: Case, cpu: &Cpu) -> Result<(f64, f64), String> {
    let start = Problem::<T>::new(case, Spacing::Packed);
    let timed = |solve: &dyn Fn(&mut Problem<T>) -> Result<(), String>| {
        let mut problem = start.clone();
        let seconds = best_of(|| {
            problem.reset(&start);
            let clock = Instant::now();
            solve(&mut problem).map(|()| clock.elapsed())
        });
        seconds.map(|seconds| (seconds, problem))
    };
    // The device goes first: OpenBLAS's threads spin for a while after a call.
    let (device_seconds, answer) = timed(&|problem| done(problem.offload(offload)))?;
    let (cpu_seconds, expected) = timed(&|problem| match cpu.solve(problem) {
        true => Ok(()),
        false => Err("the CPU has no such routine".into()),
    })?;
    answer.verify_with(&start, Some(&expected), cpu)?;
    Ok((cpu_seconds, device_seconds))
}

/// The least of two to five runs, in seconds. The first run warms pools and caches.
pub fn best_of<E>(mut run: impl FnMut() -> Result<Duration, E>) -> Result<f64, E> {
    let mut times = vec![run()?, run()?];
    while times.len() < 5 && times.iter().sum::<Duration>() < Duration::from_secs(1) {
        times.push(run()?);
    }
    Ok(times.iter().map(Duration::as_secs_f64).fold(f64::INFINITY, f64::min))
}

fn summarise(name: &str, series: &Series, rows: &[Row]) -> String {
    let measured = rows.iter().rev().take_while(|row| row.device < row.cpu).last();
    let [measured, predicted] = [measured.map(|row| row.order), series.predicted]
        .map(|order| order.map_or("none".into(), |order| order.to_string()));
    let last = rows.last().expect("a series has an order");
    let gain = last.cpu / last.device;
    let mut line =
        format!("  {name:7} {measured:>9} {predicted:>8}  {}: {gain:.1} times the CPU", last.order);
    if let Some(plain) = last.plain {
        line += &format!(", {:.1} times the plain cuBLAS call", plain / last.device);
    }
    let losses = rows.iter().filter(|row| row.offloaded && row.device > NOISE * row.cpu);
    let losses: Vec<_> = losses.map(|row| row.order.to_string()).collect();
    if !losses.is_empty() {
        line += &format!("; OFFLOADED THOUGH SLOWER at {}", losses.join(", "));
    }
    line
}
