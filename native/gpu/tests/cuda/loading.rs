//! Finding the libraries, and saying why when they cannot be had.

use crate::scenario::{Parent, scenario};
use crate::{assert_done, options, run};
use ferroblas_gpu::{Backend, Offload, Options, Routine};
use ferroblas_gpu_check::Case;
use std::fs;
use std::process::Command;

const CUDA_12: &[&str] = &["libcublas.so.12", "libcusolver.so.11"];
const CUDA_13: &[&str] = &["libcublas.so.13", "libcusolver.so.12"];

fn open_and_tell(device: &str) {
    let devices = device.parse().into_iter().collect();
    match Offload::open(Backend::Cuda, Options { devices, ..options(32) }) {
        Ok(offload) => {
            println!("opened: {:?}", offload.facts());
            assert_done(&offload, [Case::square(Routine::Gemm, 40)]);
            println!("getrf: {:?}", run::<f64>(&offload, Case::square(Routine::Getrf, 40)));
        }
        Err(why) => println!("unavailable: {why}"),
    }
}

/// A folder with the driver alone, for the loader path.
fn driver(parent: &Parent) -> String {
    parent.install("driver", &["libcuda.so.1"])
}

#[test]
fn libraries_are_found_in_toolkits_wheels_and_conda() {
    let Some(parent) = scenario(open_and_tell) else { return };
    let driver = driver(&parent);
    let wheels = "lib/python3.12/site-packages/nvidia/cu13/lib";
    for (variable, named, libraries) in [
        ("CUDA_HOME", "", "lib64"),
        ("CUDA_PATH", "", "lib64"),
        ("CONDA_PREFIX", "", "lib"),
        ("CONDA_PREFIX", "", wheels),
        ("PYTHONPATH", "", "nvidia/cu13/lib"),
        ("VIRTUAL_ENV", "", wheels),
        ("PYSPARK_PYTHON", "bin/python3", wheels),
        ("PATH", "bin", wheels),
        ("HOME", "", &format!(".local/{wheels}")),
    ] {
        let folder = parent.install(&format!("root/{libraries}"), CUDA_13);
        let root = parent.folder.join("root");
        fs::create_dir(root.join("bin")).and(fs::write(root.join("bin/python3"), "")).unwrap();
        let value = root.join(named).display().to_string();
        parent
            .run("", &[("LD_LIBRARY_PATH", &driver), (variable, &value)])
            .says(&format!("{folder}/libcublas.so.13"))
            .says(&format!("{folder}/libcusolver.so.12"))
            .says("getrf: Done");
        fs::remove_dir_all(root).unwrap();
    }
}

#[test]
fn the_release_is_one_that_the_driver_runs() {
    let Some(parent) = scenario(open_and_tell) else { return };
    let (driver, packages) = (driver(&parent), parent.folder.display().to_string());
    let run = |driver_version, library_version| {
        parent.run(
            "",
            &[
                ("LD_LIBRARY_PATH", &driver),
                ("PYTHONPATH", &packages),
                ("STANDIN_DRIVER_VERSION", driver_version),
                ("STANDIN_LIBRARY_VERSION", library_version),
            ],
        )
    };
    parent.install("nvidia/cu13/lib", CUDA_13);
    run("12040", "13000")
        .says("unavailable")
        .says("cu13/lib/libcublas.so.13: it is for CUDA 13, and the driver runs only up to 12.4");

    parent.install("nvidia/cublas/lib", &CUDA_12[..1]);
    parent.install("nvidia/cusolver/lib", &CUDA_12[1..]);
    run("12040", "12040").says("libcublas.so.12").says("libcusolver.so.11").says("getrf: Done");
    run("13000", "13000").says("libcublas.so.13").says("libcusolver.so.12").says("getrf: Done");
    run("11080", "11080").says("unavailable").says("11.8");

    let volta = [
        ("LD_LIBRARY_PATH", &*driver),
        ("PYTHONPATH", &packages),
        ("STANDIN_CAPABILITY", "70"),
        ("STANDIN_LIBRARY_VERSION", "12090"),
    ];
    parent.run("", &volta).says("libcublas.so.12").says("libcusolver.so.11");
}

#[test]
fn a_library_that_is_newer_than_its_name_says_is_refused() {
    let Some(parent) = scenario(open_and_tell) else { return };
    let folder = parent.install("mixed", &["libcuda.so.1", "libcublas.so.12"]);
    let versions = [("STANDIN_DRIVER_VERSION", "12040"), ("STANDIN_LIBRARY_VERSION", "13000")];
    let report = parent.run("", &[("LD_LIBRARY_PATH", &folder), versions[0], versions[1]]);
    report.says("unavailable").says("cuBLAS 13.0");
}

#[test]
fn a_newer_cublas_later_on_the_path_is_left_alone() {
    let Some(parent) = scenario(open_and_tell) else { return };
    let first = parent.install("first", &[&["libcuda.so.1"], CUDA_12].concat());
    let second = parent.folder.join("second");
    let source =
        "int cublasGetProperty(int part, int *value) { *value = part ? 0 : 13; return 0; }";
    fs::create_dir(&second).and(fs::write(second.join("blas.c"), source)).unwrap();
    for name in ["libcublas.so.13", "libcublas.so"] {
        let mut cc = Command::new("cc");
        cc.current_dir(&second).args(["-shared", "-fPIC", "blas.c", "-o", name]);
        assert!(cc.status().unwrap().success());
    }
    let path = format!("{first}:{}", second.display());
    parent
        .run("", &[("LD_LIBRARY_PATH", &path), ("STANDIN_DRIVER_VERSION", "12080")])
        .says(&format!("12.8.0 from {first}/libcublas.so.12"))
        .says("getrf: Done");
}

#[test]
fn the_toolkits_stubs_never_serve_as_the_driver() {
    let Some(parent) = scenario(open_and_tell) else { return };
    let [stubs, all] = ["stubs", "all"].map(|name| parent.folder.join(name));
    ferroblas_standins::lay_out_stubs(&stubs, &["libcuda.so", "libcublas.so", "libcusolver.so"]);
    let path = format!("{}:{}", stubs.display(), all.display());
    parent.run("", &[("LD_LIBRARY_PATH", &path)]).says("getrf: Done");

    // Container images often give the stub the driver's own name, to get a program to link.
    ferroblas_standins::lay_out_stubs(&stubs, &["libcuda.so.1"]);
    parent.run("", &[("LD_LIBRARY_PATH", &path)]).says("stubs/libcuda.so.1 is the toolkit's stub");
}

#[test]
fn a_dependency_is_loaded_from_beside_its_library_or_else_named() {
    let Some(parent) = scenario(open_and_tell) else { return };
    let (driver, folder) = (driver(&parent), parent.install("cuda/lib64", &["libcublasLt.so.13"]));
    let link = "-shared -nostdlib -o libcublas.so.13 -Wl,-soname,libcublas.so.13,--no-as-needed";
    let mut cc = Command::new("cc");
    cc.current_dir(&folder).args(link.split(' ')).arg("libcublasLt.so.13");
    assert!(cc.status().unwrap().success());
    let variables =
        [("LD_LIBRARY_PATH", &*driver), ("CUDA_HOME", folder.trim_end_matches("lib64"))];
    parent.run("", &variables).says("opened");

    fs::remove_file(format!("{folder}/libcublasLt.so.13")).unwrap();
    parent.run("", &variables).says("unavailable").says("libcublas.so.13: libcublasLt.so.13");
}

#[test]
fn a_broken_file_is_passed_over_and_named() {
    let Some(parent) = scenario(open_and_tell) else { return };
    let (driver, good) = (driver(&parent), parent.install("good/lib", CUDA_13));
    let broken = format!("{}/libcublas.so.13", parent.install("broken/lib64", CUDA_13));
    fs::write(&broken, &fs::read(&broken).unwrap()[..1000]).unwrap();
    let mut variables =
        vec![("LD_LIBRARY_PATH", &*driver), ("CUDA_HOME", broken.split("lib64").next().unwrap())];
    parent.run("", &variables).says("unavailable").says(&format!("{broken}: it is truncated"));
    variables.push(("CONDA_PREFIX", good.trim_end_matches("lib")));
    parent.run("", &variables).says(&format!("{good}/libcublas.so.13"));
}

#[test]
fn what_is_missing_is_named() {
    let Some(parent) = scenario(open_and_tell) else { return };
    parent.run("", &[("LD_LIBRARY_PATH", "")]).says("unavailable").says("libcuda.so.1");
    parent.run("", &[("STANDIN_DEVICES", "0")]).says("unavailable").says("CUDA_ERROR_NO_DEVICE");
    parent.run("3", &[]).says("unavailable: device 3 was asked for");

    let driver = driver(&parent);
    parent
        .run("", &[("LD_LIBRARY_PATH", &driver), ("CUDA_HOME", "/no/toolkit")])
        .says("unavailable")
        .says(&format!(
            "searched {driver}, /no/toolkit/lib64, the system's loader, /usr/local/cuda"
        ));

    let without_solver = parent.install("blas", &["libcuda.so.1", "libcublas.so.13"]);
    parent
        .run("", &[("LD_LIBRARY_PATH", &without_solver)])
        .says("no usable cusolver library")
        .says("getrf: Declined");
}
