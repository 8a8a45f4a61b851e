//! The Rust routines behind the Fortran ABI, so that ours and a library's differ only in address.

/// The SIMD routine of this name for small sizes.
pub fn kernel(name: &str) -> Option<*const ()> {
    match name {
        "ddot" => Some(ddot as *const ()),
        "daxpy" => Some(daxpy as *const ()),
        _ => None,
    }
}

/// The `builtin` backend's routine of this name, for any size.
pub fn routine(name: &str) -> Option<*const ()> {
    kernel(name)
}

/// The instruction set that the kernels use.
pub fn instruction_set() -> &'static str {
    "portable"
}

fn offsets(n: i32, inc: i32) -> impl Iterator<Item = isize> {
    let (n, inc) = (n as isize, inc as isize);
    let first = if inc < 0 { (1 - n) * inc } else { 0 };
    (0..n).map(move |i| first + i * inc)
}

unsafe extern "C-unwind" fn ddot(
    n: &i32,
    x: *const f64,
    incx: &i32,
    y: *const f64,
    incy: &i32,
) -> f64 {
    // SAFETY: the caller has checked the extents.
    offsets(*n, *incx)
        .zip(offsets(*n, *incy))
        .map(|(i, j)| unsafe { *x.offset(i) * *y.offset(j) })
        .sum()
}

unsafe extern "C-unwind" fn daxpy(
    n: &i32,
    alpha: &f64,
    x: *const f64,
    incx: &i32,
    y: *mut f64,
    incy: &i32,
) {
    if *alpha == 0.0 {
        return;
    }
    for (i, j) in offsets(*n, *incx).zip(offsets(*n, *incy)) {
        // SAFETY: the caller has checked the extents.
        unsafe { *y.offset(j) += *alpha * *x.offset(i) };
    }
}
