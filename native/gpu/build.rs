//! Compiles NVBLAS's forwarding library, whose bytes `src/nvblas/forwarder.rs` includes.
//!
//! It must be a file of its own, as it exports BLAS's plain names and our library may be in the
//! global scope. Cargo cannot yet make one crate depend on another's shared library.

use std::env;
use std::error::Error;
use std::path::Path;
use std::process::Command;

const SOURCE: &str = "src/nvblas/forwarding_library.rs";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={SOURCE}");
    if env::var("CARGO_CFG_TARGET_OS")? != "linux" {
        return Ok(());
    }
    let mut rustc = Command::new(env::var("RUSTC")?);
    rustc.args([SOURCE, "--edition=2024", "--crate-type=cdylib", "--target", &env::var("TARGET")?]);
    rustc.args(["-O", "-Cpanic=abort", "-Cstrip=symbols"]);
    if env::var("CARGO_CFG_TARGET_ENV")? == "musl" {
        rustc.arg("-Ctarget-feature=-crt-static");
    }
    if let Ok(linker) = env::var("RUSTC_LINKER") {
        rustc.arg(format!("-Clinker={linker}"));
    }
    rustc.arg("-o").arg(Path::new(&env::var("OUT_DIR")?).join("forwarding_library.so"));
    if !rustc.status()?.success() {
        return Err(format!("{SOURCE} did not build: the target needs a linker").into());
    }
    Ok(())
}
