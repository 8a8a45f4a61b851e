//! What the routines take from the process: heap, scratch and stack.
//!
//! The scratch pool is global, so these checks have a process to themselves and run in sequence.

use ferroblas_kernels::{
    InstructionSet, Kernels, Matrix, SingularVectors, Spectrum, Triangle, Uplo, Vector, View,
};
use ferroblas_scratch::POOL;
use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local!(static ALLOCATIONS: Cell<usize> = const { Cell::new(0) });

struct Counting;

// SAFETY: every call goes to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: by the caller's promise.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, ptr: *mut u8, layout: Layout) {
        // SAFETY: by the caller's promise.
        unsafe { System.dealloc(ptr, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

struct Outputs {
    product: Vec<f64>,
    factorisations: Vec<f64>,
    allocations: usize,
}

fn run_routines(kernels: &Kernels<f64>, n: usize) -> Outputs {
    let mut random = fastrand::Rng::with_seed(1);
    let mut inputs: Vec<f64> = (0..n * n).map(|_| random.f64() - 0.5).collect();
    let (mut product, mut factorisations, mut pivots) =
        (vec![0.0; n * n], vec![0.0; 3 * n * n], vec![0; n]);
    let mut spare = vec![0.0; 14 * 36];
    let spare = Matrix::from_slice(&mut spare, 14, 36);
    let before = ALLOCATIONS.get();

    let (a, c) = (Matrix::from_slice(&mut inputs, n, n), Matrix::from_slice(&mut product, n, n));
    kernels.gemm(1.0, a.transposed(), a, 0.0, c);
    (0..n).for_each(|j| c.set(j, j, c.get(j, j) + n as f64));
    let (packed, rest) = factorisations.split_at_mut(n * n);
    let (packed, full) =
        (Triangle::from_slice(packed, n, Uplo::Upper), Matrix::from_slice(rest, n, 2 * n));
    for j in 0..n {
        kernels.copy(c.column(j).part(0..j + 1), packed.column(j));
        kernels.copy(c.column(j), full.column(j));
        kernels.copy(c.column(j), full.column(n + j));
    }
    kernels.syr(kernels.nrm2(a.column(0)), a.row(0), packed);
    kernels.gemv(1.0, a, a.row(1), 0.5, c.row(0));
    kernels.pptrf(packed).unwrap();
    kernels.pptrs(packed, a.column_range(0..1));
    kernels.pptri(packed).unwrap();
    kernels.potrf(full.column_range(0..n), Uplo::Upper).unwrap();
    kernels.getrf(full.column_range(n..2 * n), Vector::from_slice(&mut pivots)).unwrap();
    // The routines that hold a workspace on the stack while they multiply.
    let small = n.min(12);
    let [square, left, right] =
        [0, 1, 2].map(|part| spare.block(0..small, part * small..(part + 1) * small));
    let (real, imaginary) = (spare.row(small).part(0..small), spare.row(small + 1).part(0..small));
    (0..small).for_each(|j| kernels.copy(c.column(j).part(0..small), square.column(j)));
    kernels
        .geev(square, Spectrum { real, imaginary, left: left.column_range(0..0), right })
        .unwrap();
    kernels
        .gesvd(
            square.column_range(0..2),
            real.part(0..2),
            SingularVectors { left, right: right.block(0..2, 0..2) },
        )
        .unwrap();
    kernels.gels(square, false, right).unwrap();
    Outputs { allocations: ALLOCATIONS.get() - before, product, factorisations }
}

/// A thread of this size has about 56 KB to spare. Unoptimised frames are many times larger.
const SMALL_STACK: usize = if cfg!(debug_assertions) { 8 << 20 } else { 64 << 10 };

fn on_small_stack(kernels: &'static Kernels<f64>, n: usize) -> Outputs {
    let thread = std::thread::Builder::new().stack_size(SMALL_STACK);
    thread.spawn(move || run_routines(kernels, n)).unwrap().join().unwrap()
}

#[test]
fn small_calls_take_nothing_and_large_ones_survive_refused_scratch() {
    for kernels in InstructionSet::ALL.into_iter().filter_map(InstructionSet::kernels::<f64>) {
        POOL.set_cap(64 << 20);
        for n in [4, 10, 48] {
            assert_eq!(on_small_stack(kernels, n).allocations, 0);
        }
        assert_eq!(POOL.held(), 0);

        let leased = on_small_stack(kernels, 460);
        assert!(POOL.held() > 0);
        POOL.set_cap(0);
        let in_place = on_small_stack(kernels, 460);
        assert!(in_place.product == leased.product, "gemm's bits do not depend on scratch");
        assert!(in_place.factorisations == leased.factorisations, "nor do the factorisations'");
    }
}

#[test]
fn no_instruction_set_fails_its_self_check() {
    let chosen = ferroblas_kernels::instruction_set();
    assert!(!chosen.contains("failed"), "{chosen}");
}
