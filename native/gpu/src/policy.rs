//! Whether a call is faster on a device.

/// What was measured at start-up, for one precision.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rates {
    /// Operations a second in `gemm`, on the slowest device, without copies.
    pub device_flops: f64,
    /// The same on the CPU: one thread's rate times the threads that a call may use.
    pub cpu_flops: f64,
    /// Bytes a second between the caller's arrays and the device, staging included.
    pub link_bytes: f64,
    /// Seconds for the smallest call, host to host.
    pub latency: f64,
}
