//! The command line.

use ferroblas_gpu::{Backend, Precision, Routine};
use std::time::Duration;

pub const USAGE: &str = "\
Usage: gpu-check [--backends cuda,nvblas,opencl] [--devices 0,1] [--routines dgemm,ssyrk]
                 [--largest 8192] [--timing 60]

Checks every GPU routine against the CPU, then prints speed-ups and break-even sizes.
It fails on a wrong answer, on any fault of a backend that is installed, on a routine that it
cannot check, and where there is no GPU; never for being slow.

  --backends  Check only these, and fail if one is absent. Default: all that have a GPU here
  --devices   As ferroblas.gpu.devices. Default: all
  --routines  Check only these. Default: all
  --largest   The largest order of gemm, from 32. Other routines go up to half of it
  --timing    About how many seconds to time each backend for; 0 only checks. Default: no limit";

pub struct Arguments {
    pub backends: Option<Vec<Backend>>,
    pub devices: Vec<usize>,
    pub routines: Vec<(Routine, Precision)>,
    pub largest: usize,
    pub timing: Option<Duration>,
}

impl Arguments {
    /// `None` asks for help.
    pub fn parse(mut words: impl Iterator<Item = String>) -> Result<Option<Self>, String> {
        let mut arguments = Self {
            backends: None,
            devices: Vec::new(),
            routines: all_routines().collect(),
            largest: 8192,
            timing: None,
        };
        while let Some(option) = words.next() {
            let mut value = || words.next().ok_or_else(|| format!("{option} needs a value"));
            match option.as_str() {
                "--help" | "-h" => return Ok(None),
                "--backends" => {
                    arguments.backends =
                        Some(list(&option, &value()?, |name| Backend::named(&name.to_lowercase()))?)
                }
                "--devices" => arguments.devices = list(&option, &value()?, |at| at.parse().ok())?,
                "--routines" => arguments.routines = list(&option, &value()?, routine_named)?,
                "--largest" => {
                    // Beyond this a matrix does not fit in a Java array.
                    let order = |text: &str| text.parse().ok().filter(|n| (32..=46340).contains(n));
                    arguments.largest = item(&option, &value()?, order)?;
                }
                "--timing" => {
                    let seconds = item(&option, &value()?, |text| text.parse::<u32>().ok())?;
                    arguments.timing = Some(Duration::from_secs(seconds.into()));
                }
                _ => return Err(format!("there is no option {option}")),
            }
        }
        Ok(Some(arguments))
    }
}

fn all_routines() -> impl Iterator<Item = (Routine, Precision)> {
    let routines = Routine::LEVEL3.into_iter().chain(Routine::LAPACK);
    routines.flat_map(|routine| [(routine, Precision::Double), (routine, Precision::Single)])
}

fn routine_named(name: &str) -> Option<(Routine, Precision)> {
    all_routines().find(|&(routine, precision)| routine.name(precision).eq_ignore_ascii_case(name))
}

fn item<T>(option: &str, text: &str, parse: impl Fn(&str) -> Option<T>) -> Result<T, String> {
    parse(text.trim()).ok_or_else(|| format!("{option} cannot be `{text}`"))
}

fn list<T>(option: &str, text: &str, parse: impl Fn(&str) -> Option<T>) -> Result<Vec<T>, String> {
    text.split(',').map(|text| item(option, text, &parse)).collect()
}
