//! Times our routines beside OpenBLAS and any other Fortran BLAS, on one thread and with no JVM.
//!
//! `make bench-native ARGS=--help` lists the options.
//!
//! `FERROBLAS_TEST_ISA` caps our instruction set. Each figure is the best of several rounds, in
//! which the contenders take turns on the same memory. A case fails if their results differ.

mod case;
mod contender;
mod floor;

use case::Case;
use clap::Parser;
use contender::Contender;
use ferroblas_kernels::Real;
use std::time::{Duration, Instant};

const ROUNDS: u32 = 10;

struct Options {
    cases: Vec<String>,
    contenders: Vec<Contender>,
    round: Duration,
}

/// Times our kernels beside OpenBLAS, on one thread and with no JVM.
#[derive(Parser)]
struct Arguments {
    /// Only the cases that contain one of these texts, such as dppsv or "dgemm TT"
    filters: Vec<String>,
    /// A case to time instead of those in cases.txt, such as "dgemm NT 30 20 900"
    #[arg(long = "case")]
    cases: Vec<String>,
    /// One more library, as in mkl=/opt/intel/lib/libmkl_rt.so
    #[arg(long = "peer", value_name = "NAME=PATH")]
    peers: Vec<String>,
    /// The time for each case and contender
    #[arg(long, default_value_t = 150)]
    millis: u64,
    /// Cargo passes this to every benchmark.
    #[arg(long = "bench", hide = true)]
    _bench: bool,
}

fn options() -> Result<Options, String> {
    let Arguments { filters, mut cases, peers, millis, .. } = Arguments::parse();
    let mut contenders = vec![Contender::Ours, Contender::Floor];
    for peer in peers {
        contenders.push(Contender::open(&peer)?);
    }
    if cases.is_empty() {
        let lines = include_str!("cases.txt").lines();
        cases = lines
            .filter(|line| !line.is_empty() && !line.starts_with('#'))
            .map(String::from)
            .collect();
    }
    cases.retain(|case| filters.is_empty() || filters.iter().any(|filter| case.contains(filter)));
    if cases.is_empty() {
        return Err(format!("no case contains any of {filters:?}"));
    }
    Ok(Options { cases, contenders, round: Duration::from_millis(millis) / ROUNDS })
}

/// Nanoseconds per call, for each contender.
fn measure<T: Real>(text: &str, options: &Options) -> Result<Vec<f64>, String> {
    let case = Case::<T>::parse(text)?;
    let calls: Vec<_> = options
        .contenders
        .iter()
        .map(|contender| contender.bind(&case))
        .collect::<Result<_, _>>()?;
    let ours = case.outputs_of(&calls[0]);
    for (contender, call) in options.contenders.iter().zip(&calls).skip(1) {
        let theirs = case.outputs_of(call);
        let tolerance =
            T::EPSILON.into().sqrt() * theirs.iter().fold(1.0, |most, value| value.abs().max(most));
        if !ours.iter().zip(&theirs).all(|(ours, theirs)| (ours - theirs).abs() <= tolerance) {
            return Err(format!("{text}: our result differs from that of {}", contender.name()));
        }
    }

    let time = |call: &dyn Fn() -> f64, repeats: u32| {
        let start = Instant::now();
        for _ in 0..repeats {
            case.restore_factored();
            std::hint::black_box(call());
        }
        start.elapsed()
    };
    let repeats_for = |call| {
        (0..30).map(|power| 1 << power).find(|&repeats| time(call, repeats) * 2 >= options.round)
    };
    let repeats: Vec<u32> = calls.iter().map(|call| repeats_for(call).unwrap_or(1)).collect();
    let mut best = vec![f64::INFINITY; calls.len()];
    for _ in 0..ROUNDS {
        for ((call, &repeats), best) in calls.iter().zip(&repeats).zip(&mut best) {
            *best = best.min(time(call, repeats).as_secs_f64() * 1e9 / f64::from(repeats));
        }
    }
    Ok(best)
}

fn run() -> Result<(), String> {
    let options = options()?;
    println!(
        "Nanoseconds per call; ferroblas on {}. Factorisations include restoring their input.\n",
        ferroblas_builtin::instruction_set()
    );
    let names: String =
        options.contenders.iter().map(|contender| format!(" {:>13} |", contender.name())).collect();
    println!("| {:<26} |{names} Best peer / ours |", "Call");
    println!("|---|{}---:|", "---:|".repeat(options.contenders.len()));
    let mut ratios = Vec::new();
    for text in &options.cases {
        let nanos = if text.starts_with('s') {
            measure::<f32>(text, &options)
        } else {
            measure::<f64>(text, &options)
        }?;
        let ratio = nanos[1..].iter().copied().fold(f64::INFINITY, f64::min) / nanos[0];
        let cells: String = nanos.iter().map(|nanos| format!(" {nanos:>13.1} |")).collect();
        println!("| {text:<26} |{cells} {ratio:>16.2} |");
        ratios.push(ratio);
    }
    let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
    println!(
        "\nGeometric mean {mean:.2}; least {:.2}.",
        ratios.into_iter().fold(f64::INFINITY, f64::min)
    );
    Ok(())
}

fn main() {
    for variable in
        ["OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "BLIS_NUM_THREADS", "OMP_NUM_THREADS"]
    {
        // SAFETY: no other thread reads the environment yet.
        unsafe { std::env::set_var(variable, "1") };
    }
    env_logger::init();
    floor::use_one_thread();
    if let Err(message) = run() {
        eprintln!("{message}");
        std::process::exit(1);
    }
}
