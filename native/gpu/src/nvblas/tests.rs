//! The parts of the backend that need no device. `tests/gpu` runs the whole of it.

use super::environment::TemporaryVariable;
use super::forwarder::Forwarder;
use super::session::Session;
use super::{audit, routines};
use crate::cpu::{self, Raw};
use crate::{Diag, Level3, Op, Options, Real, Routine, Side, Trans, Triangular, Uplo};
use ferroblas_backends::{Object, stack};
use std::ffi::CStr;
use std::{env, fs};

/// Every routine with every choice of flags.
fn all_ops() -> Vec<Op> {
    let mut ops = Vec::new();
    for bits in 0..16 {
        let trans = [Trans::No, Trans::Yes][bits & 1];
        let uplo = [Uplo::Upper, Uplo::Lower][bits >> 1 & 1];
        let side = [Side::Left, Side::Right][bits >> 2 & 1];
        let flags = Triangular { side, uplo, trans, diag: [Diag::NonUnit, Diag::Unit][bits >> 3] };
        let gemm = Op::Gemm { trans_a: trans, trans_b: [Trans::No, Trans::Yes][bits >> 1 & 1] };
        let symmetric =
            [Op::Symm { side, uplo }, Op::Syrk { uplo, trans }, Op::Syr2k { uplo, trans }];
        for op in [gemm, Op::Trmm(flags), Op::Trsm(flags)].into_iter().chain(symmetric) {
            ops.extend((!ops.contains(&op)).then_some(op));
        }
    }
    ops
}

/// A call on packed operands as the tiler makes them, with `beta` zero.
struct Case<T> {
    call: Level3<(usize, usize)>,
    operands: [Vec<T>; 3],
}

impl<T: Real> Case<T> {
    fn new(op: Op, [m, n, k]: [usize; 3]) -> Self {
        let (m, k) = match op {
            Op::Gemm { .. } => (m, k),
            Op::Syrk { .. } | Op::Syr2k { .. } => (n, k),
            Op::Symm { side, .. } => (m, side.order(m, n)),
            Op::Trmm(flags) | Op::Trsm(flags) => (m, flags.side.order(m, n)),
        };
        let (a, b) = match op {
            Op::Gemm { trans_a, trans_b } => (trans_a.stored(m, k), trans_b.stored(k, n)),
            Op::Syrk { trans, .. } | Op::Syr2k { trans, .. } => {
                (trans.stored(n, k), trans.stored(n, k))
            }
            _ => ((k, k), (m, n)),
        };
        let mut random = fastrand::Rng::with_seed(7);
        let mut operands = [a, b, (m, n)].map(|(rows, columns)| -> Vec<T> {
            (0..rows * columns).map(|_| T::from_f64(random.f64() + 0.25)).collect()
        });
        if let Op::Trmm(flags) | Op::Trsm(flags) = op {
            for (index, element) in operands[0].iter_mut().enumerate() {
                let (row, column) = (index % k, index / k);
                *element = T::from_f64(match row == column {
                    true if flags.diag == Diag::Unit => 1.0,
                    true => 2.0,
                    false if (row < column) == (flags.uplo == Uplo::Upper) => {
                        (*element).into() / k as f64
                    }
                    false => 0.0,
                });
            }
        }
        Self { call: Level3 { op, m, n, k, alpha: -1.5, beta: 0.0, a, b, c: (m, n) }, operands }
    }

    fn computed_by(&self, routine: impl FnOnce(&Level3<Raw>)) -> Vec<T> {
        let [mut a, mut b, mut c] = self.operands.clone();
        let raw = |matrix: &mut [T], (ld, _)| Raw { start: matrix.as_mut_ptr().cast(), ld };
        let call = &self.call;
        let call = call.on(raw(&mut a, call.a), raw(&mut b, call.b), raw(&mut c, call.c));
        stack::run(|| routine(&call)).unwrap();
        c
    }

    fn at(&self, address: *const ()) -> Vec<T> {
        // SAFETY: the address is the routine's, and the operands have the call's sizes.
        self.computed_by(|call| unsafe { cpu::call_fortran(address, T::PRECISION, call) })
    }

    fn right(&self) -> Vec<T> {
        self.at(cpu::bind(None, Routine::of(self.call.op), T::PRECISION).address)
    }

    fn passes_audit(&self, result: &[T]) -> bool {
        let [a, b, c] = &self.operands;
        audit::is_plausible(&self.call.on(&a[..], &b[..], &c[..]), result)
    }
}

fn audits<T: Real>() {
    for op in all_ops() {
        for sizes in [[1, 1, 1], [3, 5, 2], [67, 45, 130]] {
            let case = Case::<T>::new(op, sizes);
            let (right, rows) = (case.right(), case.call.m);
            assert!(case.passes_audit(&right), "{op:?} {sizes:?} is right");
            assert!(!audit::has_unwritten(op, rows, &right));
            assert!(!case.passes_audit(&case.operands[2]), "{op:?} {sizes:?} is untouched");
            // The first and the last element lie in both triangles.
            for index in [0, right.len() - 1] {
                let mut partial = right.clone();
                partial[index] = T::from_f64(right[index].into() / 2.0);
                assert!(!case.passes_audit(&partial), "{op:?} {sizes:?} is half done at {index}");
                assert!(audit::differs(op, rows, &right, &partial));
                partial[index] = audit::unwritten();
                assert!(audit::has_unwritten(op, rows, &partial));
            }
        }
    }
}

#[test]
fn the_audit_accepts_right_results_and_finds_one_unfinished_element() {
    audits::<f32>();
    audits::<f64>();
}

#[test]
fn an_untouched_solve_is_doubted_even_if_the_triangle_is_nearly_the_identity() {
    let flags =
        Triangular { side: Side::Left, uplo: Uplo::Upper, trans: Trans::No, diag: Diag::Unit };
    let mut case = Case::<f32>::new(Op::Trsm(flags), [64, 64, 0]);
    case.call.alpha = 1.0;
    case.operands[0].iter_mut().filter(|x| **x != 1.0).for_each(|x| *x *= 1e-5);
    assert_ne!(case.right(), case.operands[2]);
    assert!(!case.passes_audit(&case.operands[2]));
}

#[test]
fn the_forwarder_serves_every_routine_and_stays_out_of_the_global_scope() {
    let parents = ["/nonexistent".into(), env::temp_dir()];
    let (forwarder, directory, file) =
        Forwarder::install(&parents, None, |_, file| Ok(file.to_owned())).unwrap();
    let library = Object::open(&file).unwrap();
    drop(directory);
    assert!(!file.parent().unwrap().exists());
    let address = |op: Op, precision| {
        library.address(&format!("{}_", Routine::of(op).name(precision))).unwrap()
    };
    for op in all_ops() {
        let (single, double) = (Case::<f32>::new(op, [5, 4, 3]), Case::<f64>::new(op, [5, 4, 3]));
        assert_eq!(single.at(address(op, f32::PRECISION)), single.right());
        assert_eq!(double.at(address(op, f64::PRECISION)), double.right());
    }
    assert_eq!(forwarder.calls(), 2 * all_ops().len());
    // SAFETY: this only looks the name up.
    assert!(unsafe { libc::dlsym(libc::RTLD_DEFAULT, c"dgemm_".as_ptr()) }.is_null());
}

#[test]
fn a_lent_variable_is_seen_by_c_and_then_gone() {
    // SAFETY: nothing here calls `setenv`.
    let get = |name: &CStr| unsafe {
        let value = libc::getenv(name.as_ptr());
        (!value.is_null()).then(|| CStr::from_ptr(value))
    };
    let (path, lent) = (get(c"PATH"), TemporaryVariable::set("FERROBLAS_LENT", "/a b".as_ref()));
    assert_eq!((get(c"FERROBLAS_LENT"), get(c"PATH")), (Some(c"/a b"), path));
    drop(lent);
    assert_eq!((get(c"FERROBLAS_LENT"), get(c"PATH")), (None, path));
}

#[test]
#[ignore = "needs NVIDIA's NVBLAS: `make test-nvidia` runs it"]
fn the_real_nvblas_is_right_at_order_4_with_our_config_and_forwarder() {
    let path =
        env::var_os("FERROBLAS_TEST_NVBLAS").expect("FERROBLAS_TEST_NVBLAS names the library");
    let folder = env::temp_dir().join(format!("real nvblas #{}", std::process::id()));
    fs::create_dir(&folder).unwrap();
    let options = Options { tmpdirs: vec![folder.clone()], ..Options::default() };
    let nvblas = Object::open(path.as_ref()).unwrap();
    let session = stack::run(|| Session::start(&nvblas, 1, &options)).unwrap().unwrap();
    fs::remove_dir(&folder).expect("our files are gone after the first call");

    fn check<T: Real>(session: &Session, op: Op) {
        let case = Case::<T>::new(op, [4, 4, 4]);
        // SAFETY: the operands have the call's sizes.
        let found = case.computed_by(|call| unsafe { session.call(T::PRECISION, call) });
        assert_eq!(found, case.right(), "{op:?}");
    }
    for op in all_ops() {
        check::<f32>(&session, op);
        check::<f64>(&session, op);
    }
    println!("{} routines of {path:?} are right at order 4", routines().count());
}
