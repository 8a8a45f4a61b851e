//! The `nvblas` backend on systems other than Linux.

use crate::device::Platform;
use crate::{Options, Unavailable};

pub(crate) fn open(_options: &Options) -> Result<Platform, Unavailable> {
    Err(Unavailable::new("NVBLAS is supported only on Linux", "Choose the cuda backend")
        .absent_if(true))
}
