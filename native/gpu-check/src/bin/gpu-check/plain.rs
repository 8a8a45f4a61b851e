//! `dgemm` as a simple binding would do it: copy up, one cuBLAS call, copy down.

use crate::timing::best_of;
use ferroblas_gpu::device::{ALIGNMENT, DeviceTile};
use ferroblas_gpu::{Backend, Fault, Level3, Options, Precision, Trans::No};
use std::error::Error;
use std::ptr;
use std::time::Instant;

/// Seconds on the first device, from and to pageable memory. Allocation is left out, which favours
/// this baseline.
pub fn dgemm_seconds(options: &Options, order: usize) -> Result<f64, Box<dyn Error>> {
    let platform = Backend::Cuda.open(options)?;
    let mut lane = platform.devices[0].open_lane()?;
    let random = || (0..order * order).map(|_| fastrand::f64()).collect::<Vec<_>>();
    let (a, b, mut c) = (random(), random(), random());
    let bytes = size_of_val(&a[..]);
    let stride = bytes.next_multiple_of(ALIGNMENT);
    lane.reserve(3 * stride)?;
    let [on_a, on_b, on_c] =
        [0, 1, 2].map(|at| DeviceTile { offset: at * stride, rows: order, columns: order });
    let call = Level3::gemm(No, No, order, order, order, 1.0, on_a, on_b, 0.0, on_c);
    // SAFETY: the tiles lie apart in the arena, and each step ends before the next begins.
    let seconds = best_of(|| unsafe {
        let start = Instant::now();
        lane.upload(ptr::slice_from_raw_parts(a.as_ptr().cast(), bytes), on_a.offset)?;
        lane.upload(ptr::slice_from_raw_parts(b.as_ptr().cast(), bytes), on_b.offset)?;
        lane.finish()?;
        lane.compute(Precision::Double, &call)?;
        lane.finish()?;
        lane.download(on_c.offset, ptr::slice_from_raw_parts_mut(c.as_mut_ptr().cast(), bytes))?;
        lane.finish()?;
        Ok::<_, Fault>(start.elapsed())
    })?;
    let corner: f64 = (0..order).map(|i| a[i * order] * b[i]).sum();
    let right = (c[0] - corner).abs() <= 1e-10 * corner;
    if right { Ok(seconds) } else { Err("its result is wrong".into()) }
}
