//! The entry: opens a backend, and runs calls on it.
#![allow(unused_variables)]

use crate::device::Platform;
use crate::{
    Backend, Lapack, Level3, Matrix, Options, Outcome, Precision, Rates, Real, Routine, Shape,
    Unavailable,
};

/// A backend's devices, shared by any number of calling threads, which may have small stacks.
pub struct Offload(());

impl Offload {
    /// Loads the libraries, opens the devices and, without a threshold, measures them.
    pub fn open(backend: Backend, options: Options) -> Result<Self, Unavailable> {
        let open = match backend {
            Backend::Cuda => crate::cuda::open,
            Backend::Nvblas => crate::nvblas::open,
            Backend::OpenCl => crate::opencl::open,
        };
        Self::on(open(&options)?, options)
    }

    /// The same on devices that the caller has opened.
    pub fn on(platform: Platform, options: Options) -> Result<Self, Unavailable> {
        Ok(Self(()))
    }

    /// Whether a call of this shape would be offered to a device. Takes no lock.
    pub fn wants(&self, shape: &Shape) -> bool {
        false
    }

    /// No call to this routine is wanted if `m * n * max(k, 1)` (level 3) or `m * n * min(m, n)`
    /// (LAPACK) is less. It never changes, and is infinite for a routine that no device has.
    pub fn least_volume(&self, routine: Routine, precision: Precision) -> f64 {
        f64::INFINITY
    }

    /// Runs the call if it is wanted.
    pub fn level3<T: Real>(&self, call: &Level3<Matrix<T>>) -> Outcome {
        Outcome::Declined
    }

    /// Runs the call if it is wanted. It is never `Recovered`: it writes all or nothing.
    pub fn lapack<T: Real>(&self, call: &Lapack<Matrix<T>, Matrix<i32>>) -> Outcome {
        Outcome::Declined
    }

    /// False once faults have retired every device.
    pub fn is_serving(&self) -> bool {
        false
    }

    pub fn device_names(&self) -> Vec<String> {
        Vec::new()
    }

    /// Names and values for the log and the doctor: the platform's, then devices and the policy.
    pub fn facts(&self) -> Vec<(String, String)> {
        Vec::new()
    }

    /// `None` under a threshold, and for a precision that no device has.
    pub fn rates(&self, precision: Precision) -> Option<Rates> {
        None
    }

    /// The least order at which a [square](Shape::square) call is wanted, if there is one.
    pub fn break_even(&self, routine: Routine, precision: Precision) -> Option<usize> {
        None
    }
}
