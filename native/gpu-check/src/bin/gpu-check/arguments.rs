//! The command line.

use clap::Parser;
use clap::builder::RangedU64ValueParser;
use ferroblas_gpu::{Backend, Precision, Routine};
use std::num::ParseIntError;

/// Checks every GPU routine against the CPU, then prints speed-ups and break-even sizes.
///
/// It fails on a wrong answer, on any fault of a backend that is installed, on a routine that it
/// cannot check, and where there is no GPU; never for being slow. RUST_LOG=debug shows the
/// backends' log.
#[derive(Parser)]
#[command(name = "gpu-check", args_override_self = true)]
pub struct Arguments {
    /// Check only these of cuda,nvblas,opencl, and fail if one is absent [default: all that have a GPU]
    #[arg(long, value_delimiter = ',', value_parser = backend_named)]
    pub backends: Option<Vec<Backend>>,

    /// The devices' numbers, as in ferroblas.gpu.devices [default: all]
    #[arg(long, value_delimiter = ',', value_parser = ordinal)]
    pub devices: Vec<usize>,

    /// Check only these, such as dgemm,ssyrk [default: all]
    #[arg(long, value_delimiter = ',', value_parser = routine_named)]
    routines: Option<Vec<(Routine, Precision)>>,

    /// The largest order of gemm, from 32. Other routines go up to half of it
    // Beyond that bound, a matrix does not fit in a Java array.
    #[arg(long, default_value_t = 8192, value_parser = RangedU64ValueParser::<usize>::from(32..=46340))]
    pub largest: usize,

    /// About how many seconds to time each backend for; 0 only checks [default: no limit]
    #[arg(long)]
    pub timing: Option<u32>,
}

impl Arguments {
    pub fn routines(&self) -> Vec<(Routine, Precision)> {
        self.routines.clone().unwrap_or_else(|| all_routines().collect())
    }
}

fn all_routines() -> impl Iterator<Item = (Routine, Precision)> {
    let routines = Routine::LEVEL3.into_iter().chain(Routine::LAPACK);
    routines.flat_map(|routine| [(routine, Precision::Double), (routine, Precision::Single)])
}

fn routine_named(name: &str) -> Result<(Routine, Precision), &'static str> {
    all_routines()
        .find(|&(routine, precision)| routine.name(precision).eq_ignore_ascii_case(name.trim()))
        .ok_or("no GPU backend has this routine")
}

fn backend_named(name: &str) -> Result<Backend, &'static str> {
    Backend::named(&name.trim().to_lowercase()).ok_or("the backends are cuda, nvblas and opencl")
}

fn ordinal(text: &str) -> Result<usize, ParseIntError> {
    text.trim().parse()
}
