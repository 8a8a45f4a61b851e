//! Runs every routine with every combination of flags.

use crate::Session;
use ferroblas_gpu::{Offload, Outcome, Precision, Real, Routine};
use ferroblas_gpu_check::{Case, Cpu, Problem, Spacing};

/// Above the sizes that NVBLAS keeps on the CPU.
const LARGE_ORDER: usize = 700;
/// The CPU's `gesvd` is slow, and has 30 combinations.
const LAPACK_ORDER: usize = 200;

/// Each routine's first failure: with the backend's own tiles, then with several to a side.
pub fn all(session: &Session, whole: Offload) -> Result<Vec<String>, String> {
    let order = session.largest.min(LARGE_ORDER);
    let offered = session.offered(&whole);
    println!("\nAgainst the CPU. The error is a share of what rounding explains.");
    let mut failures = pass(&whole, &offered, order, &session.cpu, "whole");
    drop(whole);
    let level3: Vec<_> = offered.into_iter().filter(|(routine, _)| routine.is_level3()).collect();
    failures.extend(pass(&session.open(Some(order / 2))?, &level3, order, &session.cpu, "tiled"));
    Ok(failures)
}

fn pass(
    offload: &Offload,
    routines: &[(Routine, Precision)],
    order: usize,
    cpu: &Cpu,
    label: &str,
) -> Vec<String> {
    let mut failures = Vec::new();
    for &(routine, precision) in routines {
        let order = if routine.is_level3() { order } else { order.min(LAPACK_ORDER) };
        let cases = Case::all(routine, order - 1, order * 7 / 8 + 1, order * 3 / 4 + 3);
        let one = match precision {
            Precision::Single => one::<f32>,
            Precision::Double => one::<f64>,
        };
        let worst = cases.iter().try_fold(0.0, |worst: f64, &case| {
            let error = one(offload, case, cpu).map_err(|cause| format!("{cause}, in {case:?}"))?;
            Ok::<_, String>(worst.max(error))
        });
        let name = routine.name(precision);
        match worst {
            Ok(error) => println!("  {name:7} {label}  {:2} calls  error {error:.3}", cases.len()),
            Err(cause) => {
                println!("  {name:7} {label}  WRONG");
                failures.push(format!("{name}: {cause}"));
            }
        }
    }
    failures
}

fn one<T: Real>(offload: &Offload, case: Case, cpu: &Cpu) -> Result<f64, String> {
    let start = Problem::<T>::new(case, Spacing::Padded);
    let mut problem = start.clone();
    done(problem.offload(offload))?;
    problem.verify(&start, cpu)
}

/// An answer from the CPU proves nothing here.
pub fn done(outcome: Outcome) -> Result<(), String> {
    match (&outcome, outcome.fault()) {
        (Outcome::Done, _) => Ok(()),
        (_, Some(fault)) => Err(fault.to_string()),
        (_, None) => Err("the device declined the call".into()),
    }
}
