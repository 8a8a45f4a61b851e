//! The `cuda` backend.

pub(crate) mod search;
mod solver;

use crate::device::Platform;
use crate::{Options, Unavailable};

pub(crate) fn open(_options: &Options) -> Result<Platform, Unavailable> {
    Err(Unavailable::new("this build has no CUDA support", "Choose another backend"))
}
