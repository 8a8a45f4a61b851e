//! What can go wrong, and how a call ended.

use std::error::Error;
use std::fmt::{self, Display, Formatter};

/// The log's target for a warning that a backend has fewer routines here, although nothing failed.
pub const NOT_EQUIPPED: &str = "ferroblas_gpu::not_equipped";

/// Why a backend cannot be had.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unavailable {
    pub cause: String,
    pub remedy: String,
    /// The machine has no such driver, device or library. Otherwise one is there, and has failed.
    pub is_absent: bool,
}

impl Unavailable {
    pub fn new(cause: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self { cause: cause.into(), remedy: remedy.into(), is_absent: false }
    }

    pub fn absent_if(self, is_absent: bool) -> Self {
        Self { is_absent, ..self }
    }
}

impl Display for Unavailable {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        write!(out, "{}. {}", self.cause, self.remedy)
    }
}

impl Error for Unavailable {}

/// A failure in a call. Its text names no sizes, so that a repeated cause can be told only once.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Fault {
    /// There was no room. The device serves later calls.
    Memory(String),
    /// Anything else. The device is not used again.
    Device(String),
}

impl Fault {
    /// For libraries that report full memory as some other error.
    pub(crate) fn for_lack_of_room_if(self, full: bool) -> Self {
        match self {
            Self::Device(cause) if full => Self::Memory(format!("{cause}, as on a full device")),
            fault => fault,
        }
    }
}

impl Display for Fault {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let (Self::Memory(cause) | Self::Device(cause)) = self;
        out.write_str(cause)
    }
}

impl Error for Fault {}

impl From<Fault> for Unavailable {
    fn from(fault: Fault) -> Self {
        let remedy = match fault {
            Fault::Memory(_) => {
                "Free the device's memory, or raise ferroblas.gpu.memory or ferroblas.scratch"
            }
            Fault::Device(_) => {
                "Check that the driver and its libraries match, or choose another device with ferroblas.gpu.devices"
            }
        };
        Self::new(fault.to_string(), remedy)
    }
}

/// How a call ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub enum Outcome {
    /// The devices computed it. LAPACK's `info` is zero.
    Done,
    /// Nothing is written and nothing is wrong: run it on the CPU. The call is too small, empty or
    /// only scales its output, or the devices are busy or retired. A LAPACK call is also declined
    /// if its `info` is not zero, or its input or result is not finite or needs rescaling, so that
    /// those results are LAPACK's own.
    Declined,
    /// A fault came before anything was written: warn, and run it on the CPU.
    Abandoned(Fault),
    /// A fault came after some of the output was written, and the CPU has computed the rest: warn.
    Recovered(Fault),
    /// Any fault under `strict`: throw. Each element of the output is either old or final.
    Failed(Fault),
}

impl Outcome {
    /// Whether the output holds the result.
    pub fn is_computed(&self) -> bool {
        matches!(self, Self::Done | Self::Recovered(_))
    }

    pub fn fault(&self) -> Option<&Fault> {
        match self {
            Self::Done | Self::Declined => None,
            Self::Abandoned(fault) | Self::Recovered(fault) | Self::Failed(fault) => Some(fault),
        }
    }
}
