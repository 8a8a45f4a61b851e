//! Checks every routine of each GPU backend against the CPU, then times it.

mod arguments;
mod attached;
mod check;
mod plain;
mod timing;
mod warnings;

use arguments::Arguments;
use clap::Parser;
use ferroblas_gpu::{Backend, Offload, Options, Precision, Routine, Unavailable};
use ferroblas_gpu_check::Cpu;
use std::process::ExitCode;
use std::time::Duration;

/// The default of `ferroblas.scratch`, under which level 3 is timed.
const USUAL_SCRATCH: usize = 256 << 20;
/// A LAPACK call's results must fit in scratch memory whole.
const LAPACK_SCRATCH: usize = 4 << 30;

fn main() -> ExitCode {
    let arguments = Arguments::parse();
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

    warnings::listen();
    let (mut passed, mut failures) = (Vec::new(), Vec::new());
    for &backend in arguments.backends.as_deref().unwrap_or(&Backend::ALL) {
        println!("\n== {} ==", backend.name());
        let session = Session {
            backend,
            options: options.clone(),
            cpu,
            routines: arguments.routines(),
            largest: arguments.largest,
            timing: arguments.timing.map(|seconds| Duration::from_secs(seconds.into())),
        };
        let is_named = arguments.backends.is_some();
        let mut found = match session.start(is_named) {
            Ok(offload) => session.run(offload),
            Err(why) if why.is_absent && !is_named => {
                println!("Not checked: {why}");
                // They are about a backend that is not in use.
                warnings::take();
                continue;
            }
            Err(why) => vec![why.to_string()],
        };
        found.extend(warnings::take());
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
    timing: Option<Duration>,
}

impl Session {
    /// With these, every call is offloaded, whether or not that pays.
    fn taking_all(&self, tile: Option<usize>) -> Options {
        Options { threshold: Some(0), tile, ..self.options.clone() }
    }

    fn open(&self, tile: Option<usize>) -> Result<Offload, String> {
        self.open_with(self.taking_all(tile))
    }

    fn open_with(&self, options: Options) -> Result<Offload, String> {
        Offload::open(self.backend, options).map_err(|why| why.to_string())
    }

    /// The routines that were asked for, less those that this backend lacks.
    fn offered(&self, offload: &Offload) -> Vec<(Routine, Precision)> {
        let has = |&(routine, precision): &_| offload.least_volume(routine, precision).is_finite();
        self.routines.iter().copied().filter(has).collect()
    }

    /// The routines that were asked for and that this backend has, where it is fully equipped.
    fn expected(&self) -> impl Iterator<Item = &(Routine, Precision)> {
        self.routines
            .iter()
            .filter(|(routine, _)| routine.is_level3() || self.backend == Backend::Cuda)
    }

    /// A backend must not pass on no calls at all, nor a CPU for a GPU unless it is named.
    fn start(&self, is_named: bool) -> Result<Offload, Unavailable> {
        let absent = |cause, remedy| Unavailable::new(cause, remedy).absent_if(true);
        if self.expected().next().is_none() {
            return Err(absent(
                "it has none of the routines that were asked for",
                "Add to --routines",
            ));
        }
        let options = self.taking_all(None);
        let platform = self.backend.open(&options)?;
        if !is_named && platform.devices.iter().all(|device| device.is_cpu()) {
            return Err(absent("its device is a CPU", "Name it in --backends to check it anyway"));
        }
        Offload::on(platform, options)
    }

    fn run(&self, offload: Offload) -> Vec<String> {
        offload.facts().iter().for_each(|(name, value)| println!("{name}: {value}"));
        let offered = self.offered(&offload);
        let mut failures = check::all(self, offload).unwrap_or_else(|cause| vec![cause]);
        if failures.is_empty() && self.timing != Some(Duration::ZERO) {
            failures.extend(timing::all(self).err());
        }
        let lacking = self.expected().filter(|routine| !offered.contains(routine));
        let lacking: Vec<_> =
            lacking.map(|(routine, precision)| routine.name(*precision)).collect();
        if !lacking.is_empty() {
            failures.push(format!(
                "{} cannot be checked, for lack of cuSOLVER or of double precision. Leave them \
                 out of --routines to check the rest",
                lacking.join(", ")
            ));
        }
        failures
    }
}
