//! Stand-ins for NVIDIA's libraries that compute on the CPU. README.md says how to use them.
//!
//! | Layer | Modules |
//! |---|---|
//! | Exported functions | `driver`, `copies`, `cublas`, `cusolver`, `nvblas` |
//! | Around each of them: faults, log, status codes | `call`, `control`, `status` |
//! | The simulated hardware | `machine`, `memory`, `streams`, `clock` |
//! | The arithmetic | `compute`, `jacobi` |

#![cfg(target_os = "linux")]

mod call;
mod clock;
mod compute;
mod control;
mod copies;
mod cublas;
mod cusolver;
mod driver;
mod jacobi;
mod machine;
mod memory;
mod nvblas;
mod status;
mod streams;

use std::io::Write;
use std::path::Path;
use std::process::Command;

/// For the tests of a crate that depends on this one: puts libraries of these `names` in `folder`.
/// No names means the driver and CUDA 13's libraries.
pub fn lay_out(folder: &Path, names: &[&str]) {
    run_script("lay-out.sh", folder, names);
}

/// The same for libraries like the toolkit's stubs, in which every call fails.
pub fn lay_out_stubs(folder: &Path, names: &[&str]) {
    run_script("lay-out-stubs.sh", folder, names);
}

fn run_script(script: &str, folder: &Path, names: &[&str]) {
    let test = std::env::current_exe().expect("the test has a path");
    let status = Command::new(Path::new(env!("CARGO_MANIFEST_DIR")).join(script))
        .arg(test.with_file_name("libferroblas_standins.so"))
        .arg(folder)
        .args(names)
        .status();
    assert!(status.expect("the script starts").success(), "{script} failed");
}

/// Declares that the calling test cannot run here. Rust counts it as passed, so `make test` reads
/// this line, which goes past the test's captured output, and counts it as skipped.
pub fn skip(reason: &str) {
    let thread = std::thread::current();
    let test = thread.name().expect("a test's thread has its name");
    writeln!(std::io::stdout(), "SKIPPED {test}: {reason}").expect("stdout is open");
}
