//! Generates the JNI entries that `src/direct.rs` includes, and the constants of `src/layout.rs`
//! and `src/codes.rs`.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    let folder = Path::new("../../spec");
    println!("cargo::rerun-if-changed={}", folder.display());
    let spec = ferroblas_codegen::read::folder(folder)?;
    let out = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(out.join("layout.rs"), ferroblas_codegen::slot_layout::rust(&spec)?)?;
    fs::write(out.join("codes.rs"), ferroblas_codegen::codes::rust())?;
    Ok(fs::write(out.join("entries.rs"), ferroblas_codegen::rust_entries::source(&spec)?)?)
}
