//! The generator's command line.

use anyhow::{Result, bail};
use ferroblas_codegen::{java, manual, read};
use std::fs;
use std::path::Path;
use std::process::ExitCode;

const USAGE: &str = "usage: ferroblas-codegen check SPEC
       ferroblas-codegen java SPEC FOLDER
       ferroblas-codegen docs SPEC FILE.md
       ferroblas-codegen model SPEC FILE.json";

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match run(&arguments.iter().map(String::as_str).collect::<Vec<_>>()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: &[&str]) -> Result<()> {
    let [command, folder, outputs @ ..] = arguments else { bail!(USAGE) };
    let spec = read::folder(Path::new(folder))?;
    match (*command, outputs) {
        ("check", _) => {
            java::sources(&spec)?;
            println!("{} routines", spec.routines.len());
        }
        ("java", [folder]) => {
            for (file, source) in java::sources(&spec)? {
                write(&Path::new(folder).join(file), &source)?;
            }
        }
        ("docs", [file]) => write(Path::new(file), &manual::page(&spec))?,
        ("model", [file]) => write(Path::new(file), &serde_json::to_string(&spec)?)?,
        _ => bail!(USAGE),
    }
    Ok(())
}

fn write(path: &Path, contents: &str) -> Result<()> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    Ok(fs::write(path, contents)?)
}
