//! The entry: opens a backend, and runs calls on it.

use crate::device::Platform;
use crate::guard::guarded;
use crate::measure::Bench;
use crate::policy::Policy;
use crate::pool::{Demand, DevicePool, PooledDevice, Terms};
use crate::staging_threads::{CallThreads, StagingThreads};
use crate::{
    ArrayMatrix, Backend, Fault, Lapack, Level3, Options, Outcome, Precision, Rates, Real, Routine,
    Shape, Unavailable, solve, tiles,
};
use ferroblas_backends::ExitGuard;
use std::sync::{Mutex, OnceLock};

/// More threads than this copy no faster: they have filled the memory bus or the link.
const MOST_THREADS: usize = 16;
/// The policy while the devices have been too full to measure. Each call that it admits tries to
/// measure again.
const UNMEASURED: Policy = Policy::Threshold(512);

/// A backend's devices, shared by any number of calling threads, which may have small stacks.
pub struct Offload {
    pool: DevicePool,
    staging: StagingThreads,
    /// By precision.
    policies: [OnceLock<Policy>; 2],
    measuring: Mutex<()>,
    platform_facts: Vec<(String, String)>,
    options: Options,
    exit: ExitGuard,
}

impl Backend {
    /// Loads the libraries and opens the devices.
    pub fn open(self, options: &Options) -> Result<Platform, Unavailable> {
        let open = match self {
            Self::Cuda => crate::cuda::open,
            Self::Nvblas => crate::nvblas::open,
            Self::OpenCl => crate::opencl::open,
        };
        ExitGuard::install().around(|| guarded(|| Ok(open(options))))?
    }
}

impl Offload {
    /// Opens the backend and, without a threshold, measures its devices.
    pub fn open(backend: Backend, options: Options) -> Result<Self, Unavailable> {
        Self::on(backend.open(&options)?, options)
    }

    /// The same on devices that the caller has opened.
    pub fn on(platform: Platform, options: Options) -> Result<Self, Unavailable> {
        ExitGuard::install().around(|| Self::start(platform, options))
    }

    fn start(platform: Platform, options: Options) -> Result<Self, Unavailable> {
        let pool = DevicePool::new(platform.devices, &options)?;
        let threads = options.threads.max(options.staging_threads).clamp(1, MOST_THREADS);
        let mut offload = Self {
            staging: StagingThreads::new(threads - 1 + pool.devices.len().saturating_sub(1)),
            pool,
            policies: Default::default(),
            measuring: Mutex::default(),
            platform_facts: platform.facts,
            options,
            exit: ExitGuard::install(),
        };
        let mut full = offload.open_lanes()?;
        for settle in [Self::settle_policy::<f32>, Self::settle_policy::<f64>] {
            match settle(&offload) {
                Err(fault @ Fault::Memory(_)) => full = full.or(Some(fault)),
                result => result?,
            }
        }
        if let Some(fault) = full {
            log::warn!("a device is full, and will serve once it has room: {fault}");
        }
        // Again, so that it runs before the exit handlers that the drivers have added by now.
        offload.exit = ExitGuard::install();
        Ok(offload)
    }

    /// Meets at start-up the faults that every call would meet. Returns that of a full device.
    fn open_lanes(&self) -> Result<Option<Fault>, Fault> {
        let mut full = None;
        for (device, PooledDevice { name, limits, .. }) in self.pool.devices.iter().enumerate() {
            let (room, least) = (limits.largest_arena, tiles::least_memory());
            if room < least {
                let cause = format!("{name}: {room} bytes may be used, and tiles need {least}");
                return Err(Fault::Memory(cause));
            }
            let reservations = self.pool.take(&Demand::exactly(0, &[device], Terms::ANY))?;
            match reservations.into_iter().try_for_each(|mut reservation| reservation.prepare(0)) {
                Ok(()) => {}
                Err(fault @ Fault::Memory(_)) => full = Some(fault),
                Err(fault) => self.pool.pass_over(device, fault, &self.options)?,
            }
        }
        Ok(full)
    }

    fn settle_policy<T: Real>(&self) -> Result<(), Fault> {
        let policy = match self.options.threshold {
            Some(least) => Policy::Threshold(least),
            None => self.measured_policy::<T>()?,
        };
        self.policies[T::PRECISION as usize].get_or_init(|| policy);
        Ok(())
    }

    fn measured_policy<T: Real>(&self) -> Result<Policy, Fault> {
        let bench = Bench {
            pool: &self.pool,
            call_threads: self.call_threads(&|| true),
            options: &self.options,
        };
        let Some(rates) = bench.rates::<T>()? else { return Ok(Policy::Never) };
        let devices = self.pool.serving(Routine::Gemm, T::PRECISION);
        let arenas = devices.iter().map(|&device| self.pool.devices[device].limits.largest_arena);
        let edge = tiles::edge(&self.pool, &devices, T::PRECISION);
        Ok(Policy::Measured { rates, memory: arenas.min().unwrap_or(0), edge })
    }

    /// Whether a call of this shape would be offered to a device. Takes no lock.
    pub fn wants(&self, shape: &Shape) -> bool {
        // Under `strict`, a call for a retired device is still wanted, so that it throws.
        let takes = |member: &PooledDevice| {
            member.has(shape.routine, shape.precision)
                && (self.options.strict || member.retired.get().is_none())
        };
        self.policy(shape.precision).terms(shape).is_some() && self.pool.devices.iter().any(takes)
    }

    /// No call to this routine is wanted if `m * n * k` (level 3) or `m * n * min(m, n)` (LAPACK)
    /// is less. It is infinite for a routine that no device has.
    pub fn least_volume(&self, routine: Routine, precision: Precision) -> f64 {
        self.policy_for(routine, precision).least_volume(routine)
    }

    /// Runs the call if it is wanted.
    pub fn level3<T: Real>(&self, call: &Level3<ArrayMatrix<T>>) -> Outcome {
        // BLAS then reads no input, and only scales the output.
        if T::from_f64(call.alpha).into() == 0.0 {
            return Outcome::Declined;
        }
        self.offer(&Shape::of(call, T::PRECISION), call.c, |devices, terms, call_threads| {
            tiles::run(call, &self.pool, devices, terms, call_threads, &self.options)
        })
    }

    /// Runs the call if it is wanted. It is never `Recovered`: it writes all or nothing.
    pub fn lapack<T: Real>(&self, call: &Lapack<ArrayMatrix<T>, ArrayMatrix<i32>>) -> Outcome {
        self.offer(&call.shape(T::PRECISION), call.a(), |devices, terms, call_threads| {
            solve::run(call, &self.pool, devices, terms, call_threads)
        })
    }

    fn offer<T: Real>(
        &self,
        shape: &Shape,
        output: ArrayMatrix<T>,
        run: impl FnOnce(&[usize], Terms, CallThreads) -> Outcome,
    ) -> Outcome {
        let terms = || self.policy_for(shape.routine, shape.precision).terms(shape);
        if terms().is_none() {
            return Outcome::Declined;
        }
        let serving = || self.pool.serving(shape.routine, shape.precision);
        let outcome = self.exit.around(|| {
            if self.policies[shape.precision as usize].get().is_none() && !serving().is_empty() {
                let Ok(_alone) = self.measuring.try_lock() else { return Outcome::Declined };
                if let Err(fault) = self.settle_policy::<T>() {
                    return Outcome::Abandoned(fault);
                }
            }
            match (terms(), &serving()[..]) {
                (None, _) | (_, []) => Outcome::Declined,
                (Some(terms), devices) => {
                    run(devices, terms, self.call_threads(&|| output.array.admits_this_thread()))
                }
            }
        });
        match outcome {
            Outcome::Abandoned(fault) if self.options.strict => Outcome::Failed(fault),
            Outcome::Declined if self.options.strict && serving().is_empty() => {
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
        let devices =
            self.pool.devices.iter().map(|PooledDevice { name, limits, retired, .. }| {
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
        match self.policy(precision) {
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
        if had { self.policy(precision) } else { Policy::Never }
    }

    fn policy(&self, precision: Precision) -> Policy {
        self.policies[precision as usize].get().copied().unwrap_or(UNMEASURED)
    }

    fn call_threads<'a>(&'a self, admits: &'a (dyn Fn() -> bool + Sync)) -> CallThreads<'a> {
        CallThreads {
            staging: &self.staging,
            threads: self.options.staging_threads.clamp(1, MOST_THREADS),
            admits,
        }
    }
}
