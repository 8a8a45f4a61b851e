//! NVBLAS: Fortran's level 3 on host memory, configured by a file, and silent about its failures.

use crate::compute::{self, Real};
use crate::control::{self, Fault, SETTINGS};
use crate::machine;
use std::ffi::{CString, c_void};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Calls with `(m + n) k` up to this go to the CPU library. The real one's limit for `dgemm` is a
/// hundred times more, which would make tests slow.
const LARGEST_ON_CPU: i32 = 2048;

struct Config {
    cpu_library: usize,
    devices: Vec<usize>,
}

/// Read at the first call, like the real one's.
static CONFIG: LazyLock<Config> = LazyLock::new(|| {
    let path = std::env::var("NVBLAS_CONFIG_FILE").unwrap_or("nvblas.conf".into());
    let text = std::fs::read_to_string(&path).unwrap_or_else(|_| crash("the config is unreadable"));
    let value = |keyword| {
        let mut values = text.lines().filter_map(|line| line.trim_start().strip_prefix(keyword));
        values.next_back().map(str::trim_start)
    };
    let name = value("NVBLAS_CPU_BLAS_LIB").unwrap_or_else(|| crash("no CPU library is named"));
    let name = CString::new(name).unwrap_or_else(|_| crash("the config is not text"));
    // SAFETY: the name is a C string.
    let cpu_library = unsafe { libc::dlopen(name.as_ptr(), libc::RTLD_NOW) };
    if cpu_library.is_null() {
        crash("the CPU library does not load");
    }
    let list = value("NVBLAS_GPU_LIST").unwrap_or("0");
    control::enter(&format!("nvblas on devices {list}"));
    let devices = list.split_whitespace().map(|word| word.parse().unwrap_or(0)).collect();
    Config { cpu_library: cpu_library as usize, devices }
});

fn can_compute(&device: &usize) -> bool {
    device < SETTINGS.devices
        && SETTINGS.has_code_for(device)
        && !SETTINGS.taken.contains(&device)
        && !machine::lock().memory.is_full(device)
}

/// Where the real one has a segmentation fault.
fn crash(why: &str) -> ! {
    control::report_misuse("nvblas", why);
    std::process::abort()
}

/// Has `compute` call the routine that is due, and then applies any fault to its `m` by `n` output.
///
/// # Safety
/// `output` covers an `m` by `n` matrix, and `compute` calls its argument as the routine `stem`.
unsafe fn serve<T: Real>(
    stem: &str,
    [m, n, k]: [i32; 3],
    (output, ld): (*mut T, i32),
    compute: impl FnOnce(*const ()),
) {
    static LOST: AtomicBool = AtomicBool::new(false);
    let (name, config) = (format!("{}{stem}", T::LETTER), &*CONFIG);
    let fault = control::enter(&format!("{name}_"));
    let on_cpu = (i64::from(m) + i64::from(n)) * i64::from(k) <= LARGEST_ON_CPU.into();
    if on_cpu || std::env::var_os("STANDIN_NVBLAS_ON_CPU").is_some() {
        let symbol = CString::new(format!("{name}_")).expect("a name has no NUL");
        // SAFETY: the library is open.
        let address = unsafe { libc::dlsym(config.cpu_library as *mut c_void, symbol.as_ptr()) };
        return compute(if address.is_null() {
            crash("a CPU routine is missing")
        } else {
            address.cast()
        });
    }
    LOST.fetch_or(fault == Some(Fault::Sticky), Relaxed);
    if !config.devices.iter().all(can_compute)
        || LOST.load(Relaxed)
        || matches!(fault, Some(Fault::Once | Fault::Always))
    {
        return;
    }
    // SAFETY: these lie in the output. Its last element is in both triangles.
    unsafe {
        let last = output.add((n as usize - 1) * ld as usize + m as usize - 1);
        let before = last.read();
        compute(compute::routine(&name));
        match fault {
            Some(Fault::Late) => last.write(before),
            Some(Fault::Wrong) => last.write(T::of(2.0 * last.read().into().abs() + 1.0)),
            _ => {}
        }
    }
}

/// Exports both precisions of each routine, whose output is `c`.
macro_rules! routines {
    ($($stem:literal $signature:tt $sizes:tt;)*) => {
        $(routines!(@one f32 "s" $stem $signature $sizes);
          routines!(@one f64 "d" $stem $signature $sizes);)*
    };
    (@one $real:ident $letter:literal $stem:literal
        ($($flag:ident)*; $($size:ident)*; $($other:ident)*) [$($extent:expr),*]) => {
        const _: () = {
            /// # Safety
            /// The arguments are legal for this BLAS routine.
            #[unsafe(export_name = concat!($letter, $stem, "_"))]
            unsafe extern "C" fn routine(
                $($flag: &u8,)* $($size: &i32,)* $($other: *const (),)* c: *mut $real, ldc: &i32
            ) {
                type Routine = unsafe extern "C-unwind" fn(
                    $($flag: &u8,)* $($size: &i32,)* $($other: *const (),)* *mut $real, &i32,
                    $($flag: usize),*
                );
                // SAFETY: the arguments are passed on to the same routine.
                unsafe {
                    serve($stem, [$(*$extent),*], (c, *ldc), |address| {
                        let routine = std::mem::transmute::<*const (), Routine>(address);
                        routine($($flag,)* $($size,)* $($other,)* c, ldc, $(size_of_val($flag)),*)
                    })
                }
            }
        };
    };
}

routines! {
    "gemm" (trans_a trans_b; m n k; alpha a lda b ldb beta) [m, n, k];
    "symm" (side uplo; m n; alpha a lda b ldb beta) [m, n, if *side == b'L' { m } else { n }];
    "syrk" (uplo trans; n k; alpha a lda beta) [n, n, k];
    "syr2k" (uplo trans; n k; alpha a lda b ldb beta) [n, n, k];
    "trmm" (side uplo trans diag; m n; alpha a lda) [m, n, if *side == b'L' { m } else { n }];
    "trsm" (side uplo trans diag; m n; alpha a lda) [m, n, if *side == b'L' { m } else { n }];
}
