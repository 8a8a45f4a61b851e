//! The command line.

use ferroblas_gpu::Backend;

pub const USAGE: &str = "\
Usage: gpu-check [--backends cuda,nvblas,opencl] [--devices 0,1] [--largest 8192]

Checks every GPU routine against the CPU, then prints speed-ups and break-even sizes.
It fails on a wrong answer or a fault, and where there is no GPU; never for being slow.

  --backends  Check only these, and fail if one is unavailable. Default: all that are available
  --devices   As ferroblas.gpu.devices. Default: all
  --largest   The largest order of gemm, from 32. Other routines go up to half of it";

pub struct Arguments {
    pub backends: Option<Vec<Backend>>,
    pub devices: Vec<usize>,
    pub largest: usize,
}

impl Arguments {
    /// `None` asks for help.
    pub fn parse(mut words: impl Iterator<Item = String>) -> Result<Option<Self>, String> {
        let mut arguments = Self { backends: None, devices: Vec::new(), largest: 8192 };
        while let Some(option) = words.next() {
            let mut value = || words.next().ok_or_else(|| format!("{option} needs a value"));
            match option.as_str() {
                "--help" | "-h" => return Ok(None),
                "--backends" => {
                    arguments.backends = Some(list(&option, &value()?, Backend::named)?)
                }
                "--devices" => arguments.devices = list(&option, &value()?, |at| at.parse().ok())?,
                "--largest" => {
                    // Beyond this a matrix does not fit in a Java array.
                    let order = |text: &str| text.parse().ok().filter(|n| (32..=46340).contains(n));
                    arguments.largest = item(&option, &value()?, order)?;
                }
                _ => return Err(format!("there is no option {option}")),
            }
        }
        Ok(Some(arguments))
    }
}

fn item<T>(option: &str, text: &str, parse: impl Fn(&str) -> Option<T>) -> Result<T, String> {
    parse(text.trim()).ok_or_else(|| format!("{option} cannot be `{text}`"))
}

fn list<T>(option: &str, text: &str, parse: impl Fn(&str) -> Option<T>) -> Result<Vec<T>, String> {
    text.split(',').map(|text| item(option, text, &parse)).collect()
}
