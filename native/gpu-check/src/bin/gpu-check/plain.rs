//! `dgemm` as a simple binding would do it: copy up, one cuBLAS call, copy down.

use crate::timing::best_of;
use cudarc::cublas::sys::cublasOperation_t::CUBLAS_OP_N;
use cudarc::cublas::{CudaBlas, Gemm, GemmConfig};
use cudarc::driver::CudaContext;
use std::error::Error;
use std::time::Instant;

/// Seconds, from and to pageable memory. Allocation is left out, which favours this baseline.
///
/// The `cuda` backend must have been opened, so that cuBLAS is loaded.
pub fn dgemm_seconds(device: usize, order: usize) -> Result<f64, Box<dyn Error>> {
    let stream = CudaContext::new(device)?.default_stream();
    let blas = CudaBlas::new(stream.clone())?;
    let random = || (0..order * order).map(|_| fastrand::f64()).collect::<Vec<_>>();
    let (a, b, mut c) = (random(), random(), random());
    let room = || stream.alloc_zeros::<f64>(order * order);
    let (mut device_a, mut device_b, mut device_c) = (room()?, room()?, room()?);
    let n = i32::try_from(order)?;
    let (transa, transb, alpha, beta) = (CUBLAS_OP_N, CUBLAS_OP_N, 1.0, 0.0);
    let config = GemmConfig { transa, transb, m: n, n, k: n, alpha, lda: n, ldb: n, beta, ldc: n };
    let seconds = best_of(|| -> Result<_, Box<dyn Error>> {
        let start = Instant::now();
        stream.memcpy_htod(&a, &mut device_a)?;
        stream.memcpy_htod(&b, &mut device_b)?;
        // SAFETY: the three have the call's sizes.
        unsafe { blas.gemm(config, &device_a, &device_b, &mut device_c) }?;
        stream.memcpy_dtoh(&device_c, &mut c)?;
        stream.synchronize()?;
        Ok(start.elapsed())
    })?;
    let corner: f64 = (0..order).map(|i| a[i * order] * b[i]).sum();
    let right = (c[0] - corner).abs() <= 1e-10 * corner;
    if right { Ok(seconds) } else { Err("its result is wrong".into()) }
}
