//! Checks every routine of each GPU backend against the CPU, then times it.

mod arguments;
mod attached;
mod check;
mod plain;
mod timing;

use arguments::Arguments;
use ferroblas_gpu::{Backend, Offload, Options, Precision, Routine};
use ferroblas_gpu_check::Cpu;
use std::process::ExitCode;

/// The default of `ferroblas.scratch`, under which level 3 is timed.
const USUAL_SCRATCH: usize = 256 << 20;
/// A LAPACK call's results must fit in scratch memory whole.
const LAPACK_SCRATCH: usize = 4 << 30;

fn main() -> ExitCode {
    let arguments = match Arguments::parse(std::env::args().skip(1)) {
        Ok(Some(arguments)) => arguments,
        Ok(None) => {
            println!("{}", arguments::USAGE);
            return ExitCode::SUCCESS;
        }
        Err(cause) => {
            eprintln!("gpu-check: {cause}\n\n{}", arguments::USAGE);
            return ExitCode::from(2);
        }
    };
    match run(&arguments) {
        Ok(passed) => {
            println!("\nPASSED: {}", passed.join(", "));
            ExitCode::SUCCESS
        }
        Err(failures) => {
            failures.iter().for_each(|failure| eprintln!("FAILED: {failure}"));
            ExitCode::FAILURE
        }
    }
}

/// The backends that passed, or all that went wrong.
fn run(arguments: &Arguments) -> Result<Vec<&'static str>, Vec<String>> {
    let library = attached::openblas().map_err(|cause| vec![cause])?;
    let options = Options {
        devices: arguments.devices.clone(),
        strict: true,
        cpu: Some(library),
        ..Options::default()
    };
    let cpu = Cpu { library: Some(library), threads: options.threads };
    println!("CPU: {} on {} threads", attached::describe(library), cpu.threads);

    let (mut passed, mut failures) = (Vec::new(), Vec::new());
    for &backend in arguments.backends.as_deref().unwrap_or(&Backend::ALL) {
        println!("\n== {} ==", backend.name());
        let session = Session {
            backend,
            options: options.clone(),
            cpu,
            routines: arguments.routines.clone(),
            largest: arguments.largest,
        };
        let found = match session.open(None).and_then(|offload| session.require_a_routine(offload))
        {
            Ok(offload) => session.run(offload),
            Err(cause) if arguments.backends.is_some() => vec![cause],
            Err(cause) => {
                println!("Not checked: {cause}");
                continue;
            }
        };
        passed.extend(found.is_empty().then_some(backend.name()));
        failures.extend(found.iter().map(|failure| format!("{}: {failure}", backend.name())));
    }
    if passed.is_empty() && failures.is_empty() {
        failures.push("there is no GPU that any backend can use".into());
    }
    if failures.is_empty() { Ok(passed) } else { Err(failures) }
}

/// The work on one backend. Only one `Offload` is open at a time, as in a JVM.
struct Session {
    backend: Backend,
    options: Options,
    cpu: Cpu,
    routines: Vec<(Routine, Precision)>,
    largest: usize,
}

impl Session {
    /// One that takes every call, whether or not that pays.
    fn open(&self, tile: Option<usize>) -> Result<Offload, String> {
        self.open_with(Options { threshold: Some(0), tile, ..self.options.clone() })
    }

    fn open_with(&self, options: Options) -> Result<Offload, String> {
        Offload::open(self.backend, options).map_err(|why| why.to_string())
    }

    /// The routines that were asked for, less those that this backend lacks.
    fn offered(&self, offload: &Offload) -> Vec<(Routine, Precision)> {
        let has = |&(routine, precision): &_| offload.least_volume(routine, precision).is_finite();
        self.routines.iter().copied().filter(has).collect()
    }

    /// A backend must not pass on no calls at all.
    fn require_a_routine(&self, offload: Offload) -> Result<Offload, String> {
        match self.offered(&offload).is_empty() {
            true => Err("it has none of the routines that were asked for".into()),
            false => Ok(offload),
        }
    }

    fn run(&self, offload: Offload) -> Vec<String> {
        offload.facts().iter().for_each(|(name, value)| println!("{name}: {value}"));
        match check::all(self, offload) {
            Ok(failures) if failures.is_empty() => timing::all(self).err().into_iter().collect(),
            Ok(failures) => failures,
            Err(cause) => vec![cause],
        }
    }
}
