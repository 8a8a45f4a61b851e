//! The `nvblas` backend.

use crate::device::Platform;
use crate::{Options, Unavailable};

pub(crate) fn open(_options: &Options) -> Result<Platform, Unavailable> {
    Err(Unavailable::new("this build has no NVBLAS support", "Choose another backend"))
}
