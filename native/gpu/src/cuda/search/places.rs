//! The folders in which NVIDIA's toolkit, pip and conda put libraries.

use ferroblas_backends::search::file_names;
use std::collections::HashSet;
use std::env::{self, consts};
use std::fmt::{self, Display, Formatter};
use std::path::{Path, PathBuf};

/// CUDA 13's wheels share one folder, and CUDA 12's have one each.
const WHEEL_FOLDERS: [&str; 5] = ["cu13", "cublas", "cusolver", "cusparse", "nvjitlink"];

const LIBRARY_FOLDER: &str = if cfg!(windows) { "bin" } else { "lib" };

/// An empty path among them stands for the system's loader.
pub(super) struct Places(Vec<PathBuf>);

impl Places {
    /// The folders that the user named come first, then the system's own, then others where a copy
    /// may be installed.
    pub fn of_this_process() -> Self {
        let mut all = variable(if cfg!(windows) { "PATH" } else { "LD_LIBRARY_PATH" });
        let roots = ["CUDA_HOME", "CUDA_PATH", "CONDA_PREFIX"].into_iter().flat_map(variable);
        all.extend(roots.flat_map(|root| toolkit(&root)));
        all.extend(variable("PYTHONPATH").iter().flat_map(|packages| wheels(packages)));
        let mut pythons = [variable("VIRTUAL_ENV"), variable("CONDA_PREFIX")].concat();
        pythons.extend(variable("PYSPARK_PYTHON").iter().filter_map(|python| prefix_of(python)));
        all.extend(pythons.iter().flat_map(|prefix| wheels_under(prefix)));

        all.push(PathBuf::new());

        let local = Path::new("/usr/local");
        all.extend(toolkit(&local.join("cuda")));
        all.extend(children(local, "cuda-").iter().rev().flat_map(|root| toolkit(root)));
        all.extend(toolkit(Path::new("/opt/cuda")));
        let on_path = variable("PATH").into_iter().map(|folder| folder.join("python3"));
        let mut pythons: Vec<_> = on_path.filter_map(|python| prefix_of(&python)).collect();
        pythons.extend(variable("HOME").iter().map(|home| home.join(".local")));
        pythons.extend([local.into(), "/usr".into()]);
        all.extend(pythons.iter().flat_map(|prefix| wheels_under(prefix)));

        let mut seen = HashSet::new();
        all.retain(|folder| seen.insert(folder.canonicalize().unwrap_or_else(|_| folder.clone())));
        Self(all)
    }

    pub fn in_order(&self) -> impl Iterator<Item = &Path> {
        self.0.iter().map(PathBuf::as_path)
    }
}

impl Display for Places {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let name = |folder: &Path| match folder.as_os_str().is_empty() {
            true => "the system's loader".to_owned(),
            false => folder.display().to_string(),
        };
        let names: Vec<_> = self.in_order().map(name).collect();
        write!(out, "{}, and Python's packages for an `nvidia` folder", names.join(", "))
    }
}

/// The paths in an environment variable. Under YARN they are often relative.
fn variable(name: &str) -> Vec<PathBuf> {
    let value = env::var_os(name).unwrap_or_default();
    env::split_paths(&value).filter_map(|path| std::path::absolute(path).ok()).collect()
}

/// Links are not followed, as a virtual environment's Python is a link out of it.
fn prefix_of(python: &Path) -> Option<PathBuf> {
    python.is_file().then(|| Some(python.parent()?.parent()?.to_owned()))?
}

fn children(folder: &Path, start: &str) -> Vec<PathBuf> {
    let names = file_names(folder).into_iter().filter(|name| name.starts_with(start));
    names.map(|name| folder.join(name)).collect()
}

/// Those that exist, or else the root's usual one, so that an error shows that we looked there.
fn toolkit(root: &Path) -> Vec<PathBuf> {
    let target = format!("targets/{}-linux/lib", consts::ARCH.replace("aarch64", "sbsa"));
    let parts: &[&str] =
        if cfg!(windows) { &["bin", "bin/x64", "Library/bin"] } else { &["lib64", "lib", &target] };
    let found: Vec<_> = parts.iter().map(|part| root.join(part)).filter(|at| at.is_dir()).collect();
    if found.is_empty() { vec![root.join(parts[0])] } else { found }
}

fn wheels(packages: &Path) -> Vec<PathBuf> {
    let folders = WHEEL_FOLDERS.map(|name| packages.join("nvidia").join(name).join(LIBRARY_FOLDER));
    folders.into_iter().filter(|folder| folder.is_dir()).collect()
}

fn wheels_under(prefix: &Path) -> Vec<PathBuf> {
    let versions = ["lib", "lib64"].map(|lib| children(&prefix.join(lib), "python3")).concat();
    let homes = versions.into_iter().chain([prefix.join("Lib")]);
    let packages =
        homes.flat_map(|home| ["site-packages", "dist-packages"].map(|at| home.join(at)));
    packages.flat_map(|packages| wheels(&packages)).collect()
}
