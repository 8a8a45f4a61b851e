//! Calls the entry points as Fortran would. The numerics have their own tests in the kernels crate;
//! these check that each argument means what it does in the reference.

use ferroblas_builtin::{Declined, kernel, routine};
use std::ffi::c_void;

/// Calls a routine by name with references as its arguments, and flag lengths after a semicolon.
macro_rules! call {
    ($name:literal($($argument:expr),* $(; $($length:literal),*)?) $(-> $result:ty)?) => {{
        type Entry = unsafe extern "C-unwind" fn(
            $(call!(@type $argument, *const c_void),)* $($(call!(@type $length, usize)),*)?
        ) $(-> $result)?;
        // SAFETY: each test passes legal arguments in the routine's order.
        unsafe {
            let entry = std::mem::transmute::<*const (), Entry>(kernel($name).unwrap());
            entry($($argument.address(),)* $($($length),*)?)
        }
    }};
    (@type $ignored:expr, $type:ty) => { $type };
}

trait Argument {
    fn address(self) -> *const c_void;
}

impl<T: ?Sized> Argument for &T {
    fn address(self) -> *const c_void {
        std::ptr::from_ref(self).cast()
    }
}

impl<T: ?Sized> Argument for &mut T {
    fn address(self) -> *const c_void {
        std::ptr::from_mut(self).cast_const().cast()
    }
}

const NAN: f64 = f64::NAN;

#[track_caller]
fn assert_close(found: &[f64], expected: &[f64]) {
    let close =
        found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 1e-13);
    assert!(close && found.len() == expected.len(), "{found:?} for {expected:?}");
}

#[test]
fn only_complete_kernels_stand_in_for_a_library() {
    assert!(kernel("dppsv").is_some() && kernel("dppsv") == routine("dppsv"));
    assert!(kernel("sgeqrf").is_some() && routine("sgeqrf").is_none());
    assert!(kernel("dgees").is_none() && routine("gemm").is_none());
}

#[test]
fn level_1_keeps_the_references_increments() {
    let (x, mut y) = ([1.0, 2.0, -3.0], [10.0, 0.0, 20.0, 0.0, 30.0]);
    assert_eq!(call!("ddot"(&3, &x, &-1, &y, &2) -> f64), 40.0);
    assert_eq!(call!("sdot"(&2, &[1.0f32, 2.0], &1, &[3.0f32], &0) -> f32), 9.0);
    assert_eq!(call!("ddot"(&-1, &x, &1, &y, &1) -> f64), 0.0);
    assert_eq!(call!("idamax"(&3, &x, &1) -> i32), 3);
    assert_eq!(call!("idamax"(&3, &x, &-1) -> i32), 0);
    assert_eq!(call!("dnrm2"(&3, &x, &0) -> f64), 0.0);
    call!("daxpy"(&3, &2.0, &x, &1, &mut y, &-2));
    call!("dscal"(&3, &0.0, &mut y, &-1));
    assert_eq!(y, [4.0, 0.0, 24.0, 0.0, 32.0]);
}

#[test]
fn level_2_reads_its_flags() {
    let (mut y, mut packed) = ([NAN; 3], [0.0; 6]);
    call!("dgemv"(b"C", &2, &3, &1.0, &[1.0, 2.0, 3.0, 4.0, 5.0, 6.0], &2, &[1.0, 10.0], &1, &0.0, &mut y, &-1; 1));
    assert_eq!(y, [65.0, 43.0, 21.0]);
    call!("dspr"(b"L", &3, &1.0, &[1.0, 2.0, 3.0], &1, &mut packed; 1));
    assert_eq!(packed, [1.0, 2.0, 3.0, 4.0, 6.0, 9.0]);
    call!("dspmv"(b"U", &3, &1.0, &packed, &[0.0, 0.0, 1.0], &1, &0.0, &mut y, &1; 1));
    assert_eq!(y, [4.0, 6.0, 9.0]);
    call!("dtpmv"(b"U", b"T", b"U", &3, &packed, &mut y, &1; 1, 1, 1));
    assert_eq!(y, [4.0, 14.0, 61.0]);
}

#[test]
fn level_3_reads_its_flags() {
    let mut c = [NAN; 2];
    call!("dgemm"(b"T", b"T", &1, &2, &2, &1.0, &[1.0, 10.0], &2, &[1.0, 2.0, 3.0, 4.0], &2, &0.0, &mut c, &1; 1, 1));
    assert_eq!(c, [31.0, 42.0]);
    let (upper, mut row) = ([2.0, NAN, 3.0, 4.0], [1.0, 10.0]);
    call!("dsymm"(b"R", b"U", &1, &2, &1.0, &upper, &2, &row, &1, &0.0, &mut c, &1; 1, 1));
    assert_eq!(c, [32.0, 43.0]);
    call!("dtrmm"(b"R", b"U", b"N", b"N", &1, &2, &1.0, &upper, &2, &mut row, &1; 1, 1, 1, 1));
    assert_eq!(row, [2.0, 43.0]);
    call!("dtrsm"(b"L", b"U", b"T", b"N", &2, &1, &2.0, &upper, &2, &mut row, &2; 1, 1, 1, 1));
    assert_eq!(row, [2.0, 20.0]);
    let mut gram = [-1.0; 4];
    call!("dsyrk"(b"L", b"T", &2, &1, &1.0, &row, &1, &0.0, &mut gram, &2; 1, 1));
    assert_eq!(gram, [4.0, 40.0, -1.0, 400.0]);
}

#[test]
fn a_failed_factorisation_sets_info_and_leaves_the_right_side() {
    let (mut b, mut pivots, mut info) = ([5.0, 6.0], [0; 2], -1);
    call!("dppsv"(b"U", &2, &1, &mut [1.0; 3], &mut b, &2, &mut info; 1));
    assert_eq!((info, b), (2, [5.0, 6.0]));
    call!("dgesv"(&2, &1, &mut [1.0, 2.0, 2.0, 4.0], &2, &mut pivots, &mut b, &2, &mut info));
    assert_eq!((info, pivots, b), (2, [2, 2], [5.0, 6.0]));
    call!("dtrtrs"(b"U", b"N", b"N", &2, &1, &[0.0, 1.0, 1.0, 1.0], &2, &mut b, &2, &mut info; 1, 1, 1));
    assert_eq!((info, b), (1, [5.0, 6.0]));
    call!("dppsv"(b"U", &2, &1, &mut [4.0, 2.0, 5.0], &mut b, &2, &mut info; 1));
    assert_eq!((info, b), (0, [0.8125, 0.875]));
}

#[test]
fn a_partial_kernel_returns_info_or_declines() {
    let (mut a, mut pivots, mut info, mut rcond) = ([1.0, 3.0, 2.0, 4.0], [0; 2], -1, NAN);
    call!("dgetrf"(&2, &2, &mut a, &2, &mut pivots, &mut info));
    assert_eq!(call!("dgecon"(b"1", &2, &a, &2, &6.0, &mut rcond; 1) -> i32), 0);
    assert_eq!(call!("dgetri"(&2, &mut a, &2, &pivots) -> i32), 0);
    assert_close(&[a[0], a[1], a[2], a[3], rcond], &[-2.0, 1.5, 1.0, -0.5, 1.0 / 21.0]);
    assert_eq!(call!("dgetri"(&2, &mut [1.0, 0.0, 1.0, 0.0], &2, &pivots) -> i32), 2);
    assert_eq!(
        call!("dsyev"(b"V", b"L", &1, &mut [NAN], &1, &mut [0.0]; 1, 1) -> i32),
        Declined::NotFinite as i32
    );
}

#[test]
fn qr_has_lapacks_signs_and_sides() {
    let (mut a, mut tau) = ([3.0, 4.0], [0.0]);
    call!("dgeqrf"(&2, &1, &mut a, &2, &mut tau) -> i32);
    assert_close(&[a[0], a[1], tau[0]], &[-5.0, 0.5, 1.6]);
    let mut row = [3.0, 4.0];
    call!("dormqr"(b"R", b"N", &1, &2, &1, &a, &2, &tau, &mut row, &1; 1, 1) -> i32);
    assert_close(&row, &[-5.0, 0.0]);
    call!("dorgqr"(&2, &1, &1, &mut a, &2, &tau) -> i32);
    assert_close(&a, &[-0.6, -0.8]);
    let mut b = [25.0, NAN];
    assert_eq!(call!("dgels"(b"N", &1, &2, &1, &mut [3.0, 4.0], &1, &mut b, &2; 1) -> i32), 0);
    assert_close(&b, &[3.0, 4.0]);
}
