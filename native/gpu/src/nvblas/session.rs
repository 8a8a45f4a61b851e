//! The process's one NVBLAS, which reads its configuration at its first call and never again.

use super::config::{self, UsersFile};
use super::environment::TemporaryVariable;
use super::forwarder::Forwarder;
use super::routines;
use crate::cpu::{self, Raw};
use crate::cuda::driver::Context;
use crate::{Level3, Options, Precision, Routine, Trans, Unavailable};
use ferroblas_backends::{Library, Object};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

/// NVBLAS keeps a `dgemm` of order 320 or less on the CPU, so a small one proves nothing.
const SELF_TEST_ORDER: usize = 512;

pub struct Session {
    pub devices: Vec<usize>,
    pub users_file: Option<PathBuf>,
    routines: Vec<((Routine, Precision), Address)>,
    /// The library that NVBLAS may call on our thread, if it is not `builtin`.
    cpu: Option<&'static Library>,
    forwarder: Option<Forwarder>,
    /// NVBLAS has one cublasXt handle for all its callers.
    alone: Mutex<()>,
}

struct Address(*const ());

// SAFETY: it is the address of code that is never unloaded.
unsafe impl Send for Address {}
// SAFETY: as above.
unsafe impl Sync for Address {}

impl Session {
    /// Has NVBLAS read its configuration, through a call so small that it needs no device.
    pub fn start(
        nvblas: &Object,
        device_count: usize,
        options: &Options,
    ) -> Result<Self, Unavailable> {
        let routines = routines().map(|key @ (routine, precision)| {
            let symbol = format!("{}_", routine.name(precision));
            let address = nvblas.address(&symbol).ok_or_else(|| {
                let cause = format!("{} has no {symbol}", nvblas.path().display());
                Unavailable::new(cause, "Install NVIDIA's cuBLAS package again")
            })?;
            Ok((key, Address(address)))
        });
        let mut session = Self {
            routines: routines.collect::<Result<_, Unavailable>>()?,
            devices: options.chosen_devices(device_count)?,
            users_file: config::users_file(),
            cpu: options.cpu,
            forwarder: None,
            alone: Mutex::new(()),
        };
        if let Some(path) = &session.users_file {
            let file = UsersFile::check(path, nvblas, device_count)?;
            if !options.devices.is_empty() && file.devices != session.devices {
                log::warn!(
                    "the devices {:?} were asked for, but {} gives NVBLAS {:?}",
                    session.devices,
                    path.display(),
                    file.devices
                );
            }
            (session.cpu, session.devices) = (Some(file.cpu), file.devices);
            session.try_product(4)?;
        } else {
            let (forwarder, _directory, file) =
                Forwarder::install(&options.tmpdirs, options.cpu, |directory, library| {
                    write_config(directory.file("nvblas.conf"), library, &session.devices)
                })?;
            session.forwarder = Some(forwarder);
            // The variable and the files last until the first call has returned.
            let _variable = TemporaryVariable::set(config::VARIABLE, file.as_os_str());
            session.try_product(4)?;
        }
        Ok(session)
    }

    /// Checks that a call large enough for the devices goes to them, and comes back right.
    pub fn self_test(&self) -> Result<(), Unavailable> {
        let forwarded = || self.forwarder.as_ref().map(Forwarder::calls).unwrap_or_default();
        let before = forwarded();
        self.try_product(SELF_TEST_ORDER)?;
        if forwarded() > before {
            return Err(failed(SELF_TEST_ORDER, "ran on the CPU"));
        }
        Ok(())
    }

    /// Whether a device is nearly full. NVBLAS gives no cause for a failure, so only this shows
    /// that one may be temporary.
    pub fn has_a_full_device(&self) -> bool {
        let is_full =
            |&ordinal| Context::retain(ordinal).is_ok_and(|context| context.is_nearly_full());
        self.devices.iter().any(is_full)
    }

    /// # Safety
    /// The matrices must have the call's sizes.
    pub unsafe fn call(&self, precision: Precision, call: &Level3<Raw>) {
        let key = (Routine::of(call.op), precision);
        let (_, routine) =
            self.routines.iter().find(|entry| entry.0 == key).expect("all were bound");
        let _alone = self.alone.lock().unwrap_or_else(PoisonError::into_inner);
        let _permit = self.cpu.map(Library::enter);
        // SAFETY: the caller's promise.
        unsafe { cpu::call_fortran(routine.0, precision, call) };
    }

    /// Multiplies small integers, so that any order of summing gives the same.
    fn try_product(&self, order: usize) -> Result<(), Unavailable> {
        let left = |row: usize| (row % 7 + 1) as f64;
        let right = |column: usize| (column % 5 + 1) as f64;
        let matrix = |element: &dyn Fn(usize, usize) -> f64| -> Vec<f64> {
            (0..order * order).map(|index| element(index % order, index / order)).collect()
        };
        let mut a = matrix(&|row, _| left(row));
        let mut b = matrix(&|_, column| right(column));
        let mut c = matrix(&|_, _| 0.0);
        let [a, b, output] =
            [&mut a, &mut b, &mut c].map(|m| Raw { start: m.as_mut_ptr().cast(), ld: order });
        let call = Level3::gemm(Trans::No, Trans::No, order, order, order, 1.0, a, b, 0.0, output);
        // SAFETY: all three are square and of this order.
        unsafe { self.call(Precision::Double, &call) };
        if c.contains(&0.0) {
            Err(failed(order, "left its result unwritten"))
        } else if c != matrix(&|row, column| left(row) * right(column) * order as f64) {
            Err(failed(order, "gave a wrong result"))
        } else {
            Ok(())
        }
    }
}

fn write_config(file: PathBuf, library: &Path, devices: &[usize]) -> Result<PathBuf, String> {
    fs::write(&file, config::text(library, devices)?).map_err(|error| error.to_string())?;
    Ok(file)
}

fn failed(order: usize, how: &str) -> Unavailable {
    Unavailable::new(
        format!("NVBLAS failed its self-test: a dgemm of order {order} {how}"),
        "See its own messages on standard error, or choose the cuda backend, which reports causes",
    )
}
