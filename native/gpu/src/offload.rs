//! The entry: opens a backend, and runs calls on it.

use crate::crew::{Crew, Team};
use crate::device::Platform;
use crate::guard::guarded;
use crate::measure::Bench;
use crate::policy::Policy;
use crate::pool::{Demand, Member, Pool, Terms};
use crate::{
    Backend, Fault, Lapack, Level3, Matrix, Options, Outcome, Precision, Rates, Real, Routine,
    Shape, Unavailable, solve, tiles,
};
use ferroblas_backends::ExitGuard;

/// More threads than this copy no faster: they have filled the memory bus or the link.
const MOST_THREADS: usize = 16;

/// A backend's devices, shared by any number of calling threads, which may have small stacks.
pub struct Offload {
    pool: Pool,
    crew: Crew,
    /// By precision.
    policies: [Policy; 2],
    platform_facts: Vec<(String, String)>,
    options: Options,
    exit: ExitGuard,
}

impl Offload {
    /// Loads the libraries, opens the devices and, without a threshold, measures them.
    pub fn open(backend: Backend, options: Options) -> Result<Self, Unavailable> {
        let open = match backend {
            Backend::Cuda => crate::cuda::open,
            Backend::Nvblas => crate::nvblas::open,
            Backend::OpenCl => crate::opencl::open,
        };
        let platform = ExitGuard::install().around(|| guarded(|| Ok(open(&options))))??;
        Self::on(platform, options)
    }

    /// The same on devices that the caller has opened.
    pub fn on(platform: Platform, options: Options) -> Result<Self, Unavailable> {
        ExitGuard::install().around(|| Self::start(platform, options))
    }

    fn start(platform: Platform, options: Options) -> Result<Self, Unavailable> {
        let pool = Pool::new(platform.devices, &options)?;
        let crew = Crew::new(
            options.threads.clamp(1, MOST_THREADS) - 1 + pool.devices.len().saturating_sub(1),
        );
        let policies = [Policy::Never; 2];
        let mut offload = Self {
            pool,
            crew,
            policies,
            platform_facts: platform.facts,
            options,
            exit: ExitGuard::install(),
        };
        offload.open_lanes()?;
        offload.policies = [offload.policy::<f32>()?, offload.policy::<f64>()?];
        // Again, so that it runs before the exit handlers that the drivers have added by now.
        offload.exit = ExitGuard::install();
        Ok(offload)
    }

    /// Meets at start-up the faults that every call would meet.
    fn open_lanes(&self) -> Result<(), Fault> {
        for (device, Member { name, limits, .. }) in self.pool.devices.iter().enumerate() {
            let (room, least) = (limits.largest_arena, tiles::least_memory());
            if room < least {
                let cause = format!("{name}: {room} bytes may be used, and tiles need {least}");
                return Err(Fault::Memory(cause));
            }
            let demand =
                Demand { candidates: &[device], terms: Terms::ANY, least: 0, wanted: &|_| 0 };
            self.pool.take(&demand)?.iter_mut().try_for_each(|seat| seat.prepare(0))?;
        }
        Ok(())
    }

    fn policy<T: Real>(&self) -> Result<Policy, Fault> {
        if let Some(least) = self.options.threshold {
            return Ok(Policy::Threshold(least));
        }
        let bench = Bench { pool: &self.pool, team: self.team(&|| true), options: &self.options };
        let Some(rates) = bench.rates::<T>()? else { return Ok(Policy::Never) };
        let devices: Vec<_> = self.serving(Routine::Gemm, T::PRECISION).collect();
        let arenas = devices.iter().map(|&device| self.pool.devices[device].limits.largest_arena);
        let edge = tiles::edge(&self.pool, &devices, T::PRECISION);
        Ok(Policy::Measured { rates, memory: arenas.min().unwrap_or(0), edge })
    }

    /// Whether a call of this shape would be offered to a device. Takes no lock.
    pub fn wants(&self, shape: &Shape) -> bool {
        // Under `strict`, a call for a retired device must come in to fail.
        let takes = |member: &Member| {
            member.has(shape.routine, shape.precision)
                && (self.options.strict || member.retired.get().is_none())
        };
        self.policies[shape.precision as usize].terms(shape).is_some()
            && self.pool.devices.iter().any(takes)
    }

    /// No call to this routine is wanted if `m * n * k` (level 3) or `m * n * min(m, n)` (LAPACK)
    /// is less. It never changes, and is infinite for a routine that no device has.
    pub fn least_volume(&self, routine: Routine, precision: Precision) -> f64 {
        self.policy_for(routine, precision).least_volume(routine)
    }

    /// Runs the call if it is wanted.
    pub fn level3<T: Real>(&self, call: &Level3<Matrix<T>>) -> Outcome {
        // BLAS then reads no input, and only scales the output.
        if T::from_f64(call.alpha).into() == 0.0 {
            return Outcome::Declined;
        }
        self.offer(&call.shape(T::PRECISION), call.c, |devices, terms, team| {
            tiles::run(call, &self.pool, devices, terms, team, &self.options)
        })
    }

    /// Runs the call if it is wanted. It is never `Recovered`: it writes all or nothing.
    pub fn lapack<T: Real>(&self, call: &Lapack<Matrix<T>, Matrix<i32>>) -> Outcome {
        self.offer(&call.shape(T::PRECISION), call.a(), |devices, terms, team| {
            solve::run(call, &self.pool, devices, terms, team)
        })
    }

    fn offer<T>(
        &self,
        shape: &Shape,
        output: Matrix<T>,
        run: impl FnOnce(&[usize], Terms, Team) -> Outcome,
    ) -> Outcome {
        let Some(terms) = self.policy_for(shape.routine, shape.precision).terms(shape) else {
            return Outcome::Declined;
        };
        let serving = || self.serving(shape.routine, shape.precision);
        let outcome = match &serving().collect::<Vec<_>>()[..] {
            [] => Outcome::Declined,
            devices => self
                .exit
                .around(|| run(devices, terms, self.team(&|| output.array.admits_this_thread()))),
        };
        match outcome {
            Outcome::Abandoned(fault) if self.options.strict => Outcome::Failed(fault),
            Outcome::Declined if self.options.strict && serving().next().is_none() => {
                let fault = self.pool.devices.iter().find_map(|member| member.retired.get());
                fault.cloned().map_or(Outcome::Declined, Outcome::Failed)
            }
            outcome => outcome,
        }
    }

    /// False once faults have retired every device.
    pub fn is_serving(&self) -> bool {
        self.pool.devices.iter().any(|member| member.retired.get().is_none())
    }

    pub fn device_names(&self) -> Vec<String> {
        self.pool.devices.iter().map(|member| member.name.clone()).collect()
    }

    /// Names and values for the log and the doctor: the platform's, then devices and the policy.
    pub fn facts(&self) -> Vec<(String, String)> {
        let mut facts = self.platform_facts.clone();
        let devices = self.pool.devices.iter().map(|Member { name, limits, retired, .. }| {
            let state = retired.get().map_or("", |_| ", retired");
            format!("{name} (up to {} MB{state})", limits.memory.div_ceil(1 << 20))
        });
        facts.push(("devices".into(), devices.collect::<Vec<_>>().join(", ")));
        facts.extend(self.options.threshold.map(|least| ("threshold".into(), least.to_string())));
        for precision in Precision::ALL {
            let Some(rates) = self.rates(precision) else { continue };
            let verdict = match self.break_even(Routine::Gemm, precision) {
                Some(order) => format!("offloaded from order {order}"),
                None => "never offloaded".into(),
            };
            facts.push((Routine::Gemm.name(precision), format!("{verdict}: {rates}")));
        }
        facts
    }

    /// `None` under a threshold, and for a precision that no device has.
    pub fn rates(&self, precision: Precision) -> Option<Rates> {
        match self.policies[precision as usize] {
            Policy::Measured { rates, .. } => Some(rates),
            Policy::Never | Policy::Threshold(_) => None,
        }
    }

    /// The least order at which a [square](Shape::square) call is wanted, if there is one.
    pub fn break_even(&self, routine: Routine, precision: Precision) -> Option<usize> {
        self.policy_for(routine, precision).break_even(routine, precision)
    }

    fn policy_for(&self, routine: Routine, precision: Precision) -> Policy {
        let had = self.pool.devices.iter().any(|member| member.has(routine, precision));
        if had { self.policies[precision as usize] } else { Policy::Never }
    }

    fn serving(&self, routine: Routine, precision: Precision) -> impl Iterator<Item = usize> {
        let serves =
            move |member: &Member| member.has(routine, precision) && member.retired.get().is_none();
        (0..self.pool.devices.len()).filter(move |&device| serves(&self.pool.devices[device]))
    }

    fn team<'a>(&'a self, admits: &'a (dyn Fn() -> bool + Sync)) -> Team<'a> {
        Team { crew: &self.crew, threads: self.options.threads.clamp(1, MOST_THREADS), admits }
    }
}
