//! The packed program, at small sizes on the stand-ins.

#![cfg(target_os = "linux")]

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

const SMALL: &[&str] = &["--largest", "48", "--backends", "cuda"];

/// Holds the program and the stand-ins.
static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("gpu-check");
    ferroblas_standins::lay_out(&folder, &[]);
    let mut pack = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/pack.sh"));
    pack.arg(env!("CARGO_BIN_EXE_gpu-check")).arg(folder.join("gpu-check"));
    assert!(pack.status().unwrap().success(), "pack.sh failed");
    folder
});

/// Checks the exit status, and that the output has each of `texts`.
#[track_caller]
fn assert_run(arguments: &[&str], variables: &[(&str, &str)], status: i32, texts: &[&str]) {
    // SAFETY: NVIDIA's driver does nothing until it is called.
    if unsafe { cudarc::driver::sys::is_culib_present() } {
        return ferroblas_standins::skip("the real driver would mix with the stand-ins");
    }
    let ended = Command::new(FOLDER.join("gpu-check"))
        .args(arguments)
        .env_clear()
        .env("LD_LIBRARY_PATH", &*FOLDER)
        // No OpenCL driver is registered there.
        .env("OCL_ICD_VENDORS", &*FOLDER)
        .envs(variables.iter().copied())
        .output()
        .unwrap();
    let output = String::from_utf8_lossy(&[ended.stdout, ended.stderr].concat()).into_owned();
    assert_eq!(ended.status.code(), Some(status), "{output}");
    assert!(!output.contains("standin: misuse"), "{output}");
    for text in texts {
        assert!(output.contains(text), "no `{text}` in:\n{output}");
    }
}

#[test]
fn right_answers_pass_and_are_timed() {
    let texts = [
        "CPU: OpenBLAS",
        "Stand-in GPU 0",
        "sgesvd  whole  30 calls",
        "dtrsm   tiled  16 calls",
        "Break-even orders",
        "times the plain cuBLAS call",
        "PASSED: cuda, nvblas",
    ];
    assert_run(&SMALL[..2], &[], 0, &texts);
    assert!(FOLDER.join("gpu-check").metadata().unwrap().len() < 50_000_000);
}

#[test]
fn wrong_answers_fail() {
    let fault = ("STANDIN_FAULT", "cublasSsyrk:1:wrong,cusolverDnDgeqrf:1:wrong");
    let texts =
        ["FAILED: cuda: ssyrk: the difference from the CPU", "FAILED: cuda: dgeqrf: QR - A"];
    assert_run(SMALL, &[fault], 1, &texts);
}

#[test]
fn only_the_routines_that_are_named_run() {
    let fault = [("STANDIN_FAULT", "cublasSsyrk:1:wrong")];
    assert_run(&[SMALL, &["--routines", "DGEMM, dsyrk"]].concat(), &fault, 0, &["dsyrk   tiled"]);
    let lacking = ["--backends", "nvblas", "--routines", "dgetrf"];
    assert_run(&lacking, &[], 1, &["FAILED: nvblas: it has none of the routines"]);
    assert_run(&["--routines", "zgemm"], &[], 2, &["--routines cannot be `zgemm`"]);
}

#[test]
fn a_fault_fails_though_the_cpu_could_recover() {
    let fault = ("STANDIN_FAULT", "cublasDtrsm:2");
    assert_run(SMALL, &[fault], 1, &["FAILED: cuda: dtrsm", "CUBLAS_STATUS_INTERNAL_ERROR"]);
}

#[test]
fn without_a_device_it_fails_and_says_so() {
    let none = [("STANDIN_DEVICES", "0")];
    assert_run(&[], &none, 1, &["CUDA_ERROR_NO_DEVICE", "FAILED: there is no GPU"]);
    assert_run(SMALL, &[("LD_LIBRARY_PATH", "")], 1, &["FAILED: cuda", "libcuda.so.1"]);
}

#[test]
fn bad_arguments_are_named() {
    assert_run(&["--backends", "metal"], &[], 2, &["--backends cannot be `metal`", "Usage"]);
    assert_run(&["--largest"], &[], 2, &["--largest needs a value"]);
}
