//! Generates the JNI entries that `src/direct.rs` includes.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    let folder = Path::new("../../spec");
    println!("cargo::rerun-if-changed={}", folder.display());
    let spec = ferroblas_codegen::read::folder(folder)?;
    let file = PathBuf::from(env::var("OUT_DIR")?).join("entries.rs");
    Ok(fs::write(file, ferroblas_codegen::rust_entries::source(&spec)?)?)
}
