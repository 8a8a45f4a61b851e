//! The stand-ins catch the mistakes that they claim to. The other tests mean little otherwise.

use crate::scenario::scenario;
use cudarc::cublas::sys::{self as blas, cublasOperation_t::CUBLAS_OP_N, cublasStatus_t};
use cudarc::driver::sys::{self as cu, CUresult::*};
use std::ptr::null_mut;

/// Calls a function that writes its result through its first argument.
macro_rules! make {
    ($function:path $(, $argument:expr)*) => {{
        let mut made = std::mem::zeroed();
        $function(&mut made $(, $argument)*).result().unwrap();
        made
    }};
}

const NON_BLOCKING: u32 = 1;

/// # Safety
/// The driver that is loaded is the stand-in.
unsafe fn enter(device: i32) {
    // SAFETY: by the caller's promise.
    unsafe {
        cu::cuInit(0).result().unwrap();
        cu::cuCtxSetCurrent(make!(cu::cuDevicePrimaryCtxRetain, device)).result().unwrap();
    }
}

#[test]
fn a_missing_wait_gives_a_wrong_answer() {
    // SAFETY: the stand-in checks every device pointer, and the host arrays outlive their copies.
    let Some(parent) = scenario(|wait| unsafe {
        enter(0);
        let [up, down] = [(); 2].map(|()| make!(cu::cuStreamCreate, NON_BLOCKING));
        let (memory, event) = (make!(cu::cuMemAlloc_v2, 8), make!(cu::cuEventCreate, 0));
        let host: *mut std::ffi::c_void = make!(cu::cuMemHostAlloc, 16, 0);
        let host = host.cast::<f64>();
        host.cast::<[f64; 2]>().write([7.0, 0.0]);
        cu::cuMemcpyHtoDAsync_v2(memory, host.cast(), 8, up).result().unwrap();
        cu::cuEventRecord(event, up).result().unwrap();
        if wait == "wait" {
            cu::cuStreamWaitEvent(down, event, 0).result().unwrap();
        }
        cu::cuMemcpyDtoHAsync_v2(host.add(1).cast(), memory, 8, down).result().unwrap();
        let before = *host.add(1);
        cu::cuStreamSynchronize(down).result().unwrap();
        println!("{before} and then {}", *host.add(1));
    }) else {
        return;
    };
    parent.run("wait", &[]).says("0 and then 7");
    parent.run("hurry", &[]).says("0 and then NaN");
}

#[test]
fn bad_pointers_contexts_and_arguments_are_refused() {
    // SAFETY: the stand-in checks every device pointer, and the host arrays outlive their copies.
    let Some(parent) = scenario(|_| unsafe {
        let mut unused = 0;
        assert_eq!(cu::cuMemAlloc_v2(&mut unused, 8), CUDA_ERROR_NOT_INITIALIZED);
        cu::cuInit(0).result().unwrap();
        assert_eq!(cu::cuMemAlloc_v2(&mut unused, 8), CUDA_ERROR_INVALID_CONTEXT);
        enter(0);
        assert_eq!(cu::cuMemAlloc_v2(&mut unused, 2 << 30), CUDA_ERROR_OUT_OF_MEMORY);
        let (memory, host) = (make!(cu::cuMemAlloc_v2, 32), [0.0_f64; 5]);
        let upload = |bytes| cu::cuMemcpyHtoD_v2(memory, host.as_ptr().cast(), bytes);
        assert_eq!((upload(32), upload(40)), (CUDA_SUCCESS, CUDA_ERROR_INVALID_VALUE));

        let (handle, a) = (make!(blas::cublasCreate_v2), memory as *mut f64);
        let op = CUBLAS_OP_N;
        let gemm =
            |n, ld| blas::cublasDgemm_v2(handle, op, op, n, n, n, &1.0, a, ld, a, ld, &0.0, a, ld);
        assert_eq!(gemm(2, 1), cublasStatus_t::CUBLAS_STATUS_INVALID_VALUE);
        enter(1);
        assert_eq!(upload(32), CUDA_ERROR_INVALID_VALUE);
        assert_eq!(gemm(2, 2), cublasStatus_t::CUBLAS_STATUS_NOT_INITIALIZED);
        enter(0);
        // A kernel's overrun shows only at the next wait, and the device is lost.
        assert_eq!(gemm(3, 3), cublasStatus_t::CUBLAS_STATUS_SUCCESS);
        assert_eq!(cu::cuStreamSynchronize(null_mut()), CUDA_ERROR_LAUNCH_FAILED);
        assert_eq!(upload(32), CUDA_ERROR_LAUNCH_FAILED);
    }) else {
        return;
    };
    assert_eq!(parent.run("misuse", &[("STANDIN_DEVICES", "2")]).calls("misuse:"), 6);
}
