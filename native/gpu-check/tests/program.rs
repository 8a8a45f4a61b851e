//! The packed program, at small sizes on the stand-ins.

#![cfg(target_os = "linux")]

use ferroblas_backends::Object;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::{env, fs};

const SMALL: &[&str] = &["--largest", "48", "--backends", "cuda"];
const BRIEF: &[&str] = &["--largest", "32", "--routines", "dgemm"];

/// Holds the program and the stand-ins.
static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("gpu-check");
    if folder.exists() {
        fs::remove_dir_all(&folder).unwrap();
    }
    ferroblas_standins::lay_out(&folder, &[]);
    let mut pack = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/pack.sh"));
    pack.arg(env!("CARGO_BIN_EXE_gpu-check")).arg(folder.join("gpu-check"));
    assert!(pack.status().unwrap().success(), "pack.sh failed");
    folder
});

/// Checks the exit status, and that the output has each of `texts`. Returns the output, unless
/// the test is skipped.
#[track_caller]
fn assert_run(
    arguments: &[&str],
    variables: &[(&str, &str)],
    status: i32,
    texts: &[&str],
) -> Option<String> {
    if Object::open("libcuda.so.1".as_ref()).is_ok() {
        ferroblas_standins::skip("the real driver would mix with the stand-ins");
        return None;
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
    Some(output)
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
    assert_run(&["--routines", "zgemm"], &[], 2, &["'zgemm'", "no GPU backend has this routine"]);
}

#[test]
fn a_fault_fails_though_the_cpu_could_recover() {
    let fault = ("STANDIN_FAULT", "cublasDtrsm:2");
    assert_run(SMALL, &[fault], 1, &["FAILED: cuda: dtrsm", "CUBLAS_STATUS_INTERNAL_ERROR"]);
}

/// In each case another backend or device still works, and would pass alone.
#[test]
fn what_is_there_and_fails_at_start_up_fails_the_check() {
    let fault = |which| ("STANDIN_FAULT", which);
    for (variable, text) in [
        (fault("cuStreamCreate:1:always"), "cuStreamCreate failed"),
        (fault("cublasGetProperty:1:always"), "cublasGetProperty failed"),
        (fault("cusolverGetProperty:1:always"), "FAILED: cuda: LAPACK stays on the CPU"),
        (fault("cuMemHostRegister:1:always"), "pages cannot be locked"),
        (fault("cuInit:1"), "FAILED: cuda: NVIDIA's driver offers no device"),
        (fault("dgemm_:2:wrong"), "FAILED: nvblas"),
        (("STANDIN_TAKEN", "1"), "FAILED: cuda: the other devices serve without device 1"),
    ] {
        assert_run(BRIEF, &[("STANDIN_DEVICES", "2"), variable], 1, &[text]);
    }
}

#[test]
fn what_is_not_installed_fails_the_check_only_if_it_is_asked_for() {
    let folder = FOLDER.join("cublas-alone");
    ferroblas_standins::lay_out(&folder, &["libcuda.so.1", "libcublas.so.13"]);
    let path = [("LD_LIBRARY_PATH", folder.to_str().unwrap())];
    assert_run(BRIEF, &path, 0, &["Not checked: no usable nvblas", "PASSED: cuda\n"]);
    let solve = ["--largest", "32", "--routines", "dgemm,dgesv"];
    assert_run(&solve, &path, 1, &["FAILED: cuda: dgesv cannot be checked"]);

    fs::write(folder.join("libnvblas.so.13"), "half a download").unwrap();
    assert_run(BRIEF, &path, 1, &["FAILED: nvblas"]);
}

#[test]
fn an_opencl_driver_for_the_cpu_is_no_gpu() {
    if env::var_os("FERROBLAS_TEST_OPENCL").is_none() {
        let why = env::var("FERROBLAS_TEST_OPENCL_MISSING");
        return ferroblas_standins::skip(&why.unwrap_or("only `make test` provides PoCL".into()));
    }
    let pocl: Vec<_> = env::vars().filter(|(name, _)| name != "LD_LIBRARY_PATH").collect();
    let mut variables: Vec<_> = pocl.iter().map(|(name, value)| (&**name, &**value)).collect();
    variables.push(("STANDIN_DEVICES", "0"));
    assert_run(BRIEF, &variables, 1, &["Not checked: its device is a CPU", "there is no GPU"]);
}

#[test]
fn a_stub_for_linking_is_left_alone() {
    let stubs = FOLDER.join("stubs");
    ferroblas_standins::lay_out_stubs(&stubs, &["libcuda.so", "libcublas.so", "libcusolver.so"]);
    let path = format!("{}:{}", stubs.display(), FOLDER.display());
    let texts = ["times the plain cuBLAS call", "PASSED: cuda, nvblas"];
    assert_run(BRIEF, &[("LD_LIBRARY_PATH", &path)], 0, &texts);
}

#[test]
fn timing_keeps_to_its_seconds() {
    let with_seconds = |seconds| {
        let arguments = ["--backends", "CUDA", "--routines", "dpotrf", "--timing", seconds];
        assert_run(&arguments, &[], 0, &[])
    };
    let (Some(none), Some(one)) = (with_seconds("0"), with_seconds("1")) else { return };
    assert!(!none.contains("Break-even"), "{none}");
    // With no limit, the orders grow until a call takes two seconds.
    let rows = one.lines().skip_while(|line| !line.contains("CPU ms")).skip(1);
    let times = rows.map_while(|row| row.split_whitespace().nth(2)?.parse::<f64>().ok());
    assert!(times.reduce(f64::max).is_some_and(|ms| ms < 2000.0), "{one}");
}

#[test]
fn without_a_device_it_fails_and_says_so() {
    let none = [("STANDIN_DEVICES", "0")];
    assert_run(&[], &none, 1, &["CUDA_ERROR_NO_DEVICE", "FAILED: there is no GPU"]);
    assert_run(SMALL, &[("LD_LIBRARY_PATH", "")], 1, &["FAILED: cuda", "libcuda.so.1"]);
}

#[test]
fn bad_arguments_are_named() {
    assert_run(&["--backends", "metal"], &[], 2, &["'metal'", "cuda, nvblas and opencl"]);
    assert_run(&["--largest"], &[], 2, &["a value is required for '--largest"]);
}
