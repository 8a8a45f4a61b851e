//! Benchmark: the drivers without a JVM, beside the cores' peak, and a model of many cores.
//!
//! The model times each task on one thread. The *work* is their sum, and the *critical path* the
//! longest chain of tasks that must follow one another. Work over critical path is the most cores
//! that a call could keep busy; it leaves out memory's bandwidth and the cost of waking threads.
//!
//! Each argument is a call such as `dgemm:4000` or `sgels:30000x500`; without any, it is every
//! driver at order 4000.

use ferroblas_drivers::team::{Helper, Task, Team, Threads};
use ferroblas_drivers::{
    ArrayMatrix, Blocking, Call, Diag, Diagonal, Eigenproblem, GeneralEigenproblem, Host, Level3,
    MatMut, MatRef, Real, Report, Side, Slice, Svd, Symmetric, Trans, Triangular, Uplo, View,
    Wanted,
};
use std::sync::Mutex;
use std::thread;
use std::time::{Duration, Instant};

const DRIVERS: &str = "gemm symm syrk syr2k trmm trsm getrf getrs getri potrf pptrf potrs potri trtri geqrf gelqf orgqr ormqr gels syevN syev gesddN gesdd geev";
const ROUNDS: usize = 3;

/// Runs every part on this thread, and counts the time that other threads could have taken over.
#[derive(Default)]
struct Trace(Mutex<Duration>);

impl Team for Trace {
    fn for_each(&self, parts: usize, task: &Task) {
        let shared = || *self.0.lock().unwrap();
        let (before, began) = (shared(), Instant::now());
        let path_of = |part| {
            let (before, began) = (shared(), Instant::now());
            task(part);
            began.elapsed() - (shared() - before)
        };
        let longest = (0..parts).map(path_of).max().unwrap_or_default();
        *self.0.lock().unwrap() = before + began.elapsed() - longest;
    }
}

fn main() {
    env_logger::init();
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let peak = (0..4 * ROUNDS).map(|_| peak::gflops(cores)).fold(0.0, f64::max);
    println!(
        "{cores} cores, {}: {peak:.0} GFLOPS at their peak in double precision\n",
        ferroblas_kernels::instruction_set()
    );
    println!(
        "| Call | On one core, ms | On all, ms | Share of their peak | Work over critical path |\n|---|--:|--:|--:|--:|"
    );
    let mut calls =
        Vec::from_iter(std::env::args().skip(1).filter(|argument| argument != "--bench"));
    if calls.is_empty() {
        calls.extend(DRIVERS.split(' ').map(|name| format!("d{name}:4000")));
    }
    for call in calls {
        let (name, sizes) =
            call.split_once(':').expect("a call is like dgemm:4000 or sgels:30000x500");
        let sizes =
            Vec::from_iter(sizes.split('x').map(|size| size.parse::<usize>().expect("a size")));
        let sizes = [0, 1, 2].map(|index| sizes[index.min(sizes.len() - 1)]);
        let (time, peak) = if name.starts_with('s') {
            (time::<f32> as Timer, 2.0 * peak)
        } else {
            (time::<f64> as Timer, peak)
        };
        let (mut work, mut path, mut on_all, mut flops) =
            (f64::INFINITY, f64::INFINITY, f64::INFINITY, 0.0);
        for _ in 0..ROUNDS {
            let trace = Trace::default();
            let seconds = time(&name[1..], sizes, &trace).0;
            (work, path) = (
                work.min(seconds),
                path.min(seconds - trace.0.into_inner().unwrap().as_secs_f64()),
            );
            let lend = |helper: Helper| thread::Builder::new().spawn(|| helper.run()).is_ok();
            let (seconds, operations) = time(&name[1..], sizes, &Threads::new(cores, &lend));
            (on_all, flops) = (on_all.min(seconds), operations);
        }
        let share = flops / on_all / peak / 1e7;
        println!(
            "| {call} | {:.1} | {:.1} | {share:.0}% | {:.0} |",
            1e3 * work,
            1e3 * on_all,
            work / path
        );
    }
}

type Timer = fn(&str, [usize; 3], &dyn Team) -> (f64, f64);

/// The seconds and the operations of one call. `a` is `m` by `n`, and serves as any factor.
fn time<T: Real>(routine: &str, [m, n, k]: [usize; 3], team: &dyn Team) -> (f64, f64) {
    let (mut random, steps, packed) = (fastrand::Rng::with_seed(1), m.min(n), routine == "pptrf");
    let (is_spectral, count) =
        (routine.contains("ev") || routine.contains("sdd"), Default::default());
    let mut data = [m * n, m.max(n) * k, m * k]
        .map(|len| Vec::from_iter((0..len).map(|_| T::from_f64((random.f64() - 0.5) / m as f64))));
    let diagonal = |j: usize| if packed { j * (j + 3) / 2 } else { j * (m + 1) };
    (0..steps)
        .filter(|_| routine != "getrf" && !is_spectral)
        .for_each(|j| data[0][diagonal(j)] = T::ONE);
    let mut values = vec![T::ZERO; 2 * steps];
    let values = Slice::new(&mut values);
    let (mut pivots, mut tau) =
        (Vec::from_iter((0..steps).map(|i| random.usize(i..m) as i32 + 1)), vec![T::ONE; steps]);
    let (arrays, pivots, tau) = (
        data.each_mut().map(|elements| Slice::new(elements)),
        Slice::new(&mut pivots),
        Slice::new(&mut tau),
    );
    // SAFETY: each output has an array of its own.
    let output = |view| unsafe { MatMut::new(view) };
    let view = |index: usize, rows, cols| {
        MatRef::new(ArrayMatrix::new(&arrays[index], 0, rows), rows, cols)
    };
    let (a, b, c, pivots) =
        (view(0, m, n), view(1, n, k), view(2, m, k), ArrayMatrix::new(&pivots, 0, 1));
    let (tau, uplo, square) =
        (MatRef::vector(&tau, 0, steps, 1), Uplo::Upper, view(2, m, m.min(k)));
    let flags = Triangular { side: Side::Left, uplo, trans: Trans::No, diag: Diag::NonUnit };
    let level3 = |call: Level3<_>| Call::Level3(call, output(call.c));
    let list = |offset| output(MatRef::vector(&values, offset, steps, 1));
    let [long, short, cube] = [m.max(n), steps, m * n * k].map(|size| size as f64);
    let factor = short * short * (long - short / 3.0);
    let (call, flops) = match routine {
        "gemm" => {
            (level3(Level3::gemm(Trans::No, Trans::No, m, k, n, 1.0, a, b, 0.0, c)), 2.0 * cube)
        }
        "gemmTN" => (
            level3(Level3::gemm(Trans::Yes, Trans::No, m, k, n, 1.0, view(0, n, m), b, 0.0, c)),
            2.0 * cube,
        ),
        "gemmNT" => (
            level3(Level3::gemm(Trans::No, Trans::Yes, m, k, n, 1.0, a, view(1, k, n), 0.0, c)),
            2.0 * cube,
        ),
        "symm" => (level3(Level3::symm(Side::Left, uplo, m, k, 1.0, a, b, 0.0, c)), 2.0 * cube),
        "syrk" => (level3(Level3::syrk(uplo, Trans::No, m, n, 1.0, a, 0.0, square)), cube),
        "syr2k" => (
            level3(Level3::syr2k(uplo, Trans::No, m, n, 1.0, a, view(1, m, n), 0.0, square)),
            2.0 * cube,
        ),
        "trmm" => (level3(Level3::trmm(flags, m, k, 1.0, a, c)), cube),
        "trsm" => (level3(Level3::trsm(flags, m, k, 1.0, a, c)), cube),
        "getrf" => (Call::Getrf { a: output(a), pivots, b: None }, factor),
        "getrs" => (Call::Getrs { a, pivots, transposed: false, b: output(c) }, 2.0 * cube),
        "getri" => (Call::Getri { a: output(a), pivots }, 2.0 * factor),
        "potrf" => (Call::Potrf { lower: output(a).transposed(), b: None }, factor / 2.0),
        "pptrf" => (
            Call::Potrf {
                lower: output(MatRef::packed(&arrays[0], 0, m, uplo)).transposed(),
                b: None,
            },
            factor / 2.0,
        ),
        "potrs" => (Call::Potrs { lower: a, b: output(c) }, 2.0 * cube),
        "potri" => (Call::Potri { lower: output(a) }, factor),
        "trtri" => (Call::Trtri { a: output(a), uplo, diagonal: Diagonal::Stored }, factor / 2.0),
        "geqrf" => (Call::Geqrf { a: output(a), tau: output(tau) }, 2.0 * factor),
        "gelqf" => (Call::Geqrf { a: output(a).transposed(), tau: output(tau) }, 2.0 * factor),
        "orgqr" => (Call::Orgqr { a: output(a), tau }, 2.0 * factor),
        "ormqr" => (
            Call::Ormqr { a, tau, transposed: true, c: output(c) },
            2.0 * cube * (2.0 - short / long),
        ),
        "gels" => (
            Call::Gels { a: output(a), transposed: false, b: output(view(1, m.max(n), 1)) },
            2.0 * factor,
        ),
        "syevN" | "syev" | "syevLean" | "syevr" => {
            let (overwrites, matrix) = (
                matches!(routine, "syev" | "syevLean"),
                Symmetric::Dense { lower: output(a), pencil: None },
            );
            let (wanted, vectors) = match routine {
                "syevr" => (Wanted::Indices(0, k), c),
                _ => (Wanted::All, a.column_range(0..if overwrites { n } else { 0 })),
            };
            let problem = Eigenproblem {
                matrix,
                wanted,
                values: list(0),
                vectors: output(vectors),
                overwrites,
                report: Report::None,
            };
            (
                Call::Eigenproblem(problem, &count),
                2.0 * factor + 10.0 / 3.0 * (m * m * vectors.cols()) as f64,
            )
        }
        "gesddN" | "gesdd" => {
            let columns = if routine == "gesdd" { steps } else { 0 };
            let vectors = [view(2, m, columns), view(1, columns, n).transposed()].map(output);
            let problem = Svd {
                a: output(a),
                values: list(0),
                vectors,
                overwrites: None,
                qr_first_from: [11, 6],
                least_squares: None,
            };
            (Call::Svd(problem, &count), 4.0 * factor + 20.0 / 3.0 * long * short * columns as f64)
        }
        "geevN" | "geev" => {
            let (left, right) =
                (output(view(1, n, 0)), output(view(2, n, if routine == "geev" { n } else { 0 })));
            let problem = GeneralEigenproblem {
                a: output(a),
                real: list(0),
                imaginary: list(steps),
                left,
                right,
            };
            (Call::Geev(problem), if routine == "geev" { 15.0 } else { 7.0 } * short.powi(3))
        }
        "stev" => {
            let (d, e) = (output(a.column_range(0..1)), output(a.block(1..m, 1..2)));
            let (matrix, vectors) = (Symmetric::Tridiagonal { d, e }, output(c));
            let problem = Eigenproblem {
                matrix,
                wanted: Wanted::All,
                values: d,
                vectors,
                overwrites: false,
                report: Report::None,
            };
            (Call::Eigenproblem(problem, &count), 2.0 * factor)
        }
        _ => panic!("the drivers are: {DRIVERS}"),
    };
    let host = Host {
        team,
        blocking: Blocking::of::<T>(),
        library: None,
        work: None,
        may_wait: true,
        is_last_resort: true,
        may_take_bulk: routine != "syevLean",
    };
    let began = Instant::now();
    let (route, outcome) = call.run(&host);
    let seconds = began.elapsed().as_secs_f64();
    assert!(
        route.tier == ferroblas_drivers::route::Tier::Ours && outcome.is_ok(),
        "{routine} {route}, {outcome:?}"
    );
    (seconds, flops)
}

/// Independent fused multiply-adds in registers, with none of our kernels' code.
mod peak {
    use std::hint::black_box;
    use std::time::Instant;

    const SUMS: usize = 12;
    const TURNS: usize = 20_000_000;

    pub fn gflops(cores: usize) -> f64 {
        let on_one_core = || {
            let began = Instant::now();
            (2 * SUMS * TURNS * spin()) as f64 / began.elapsed().as_secs_f64() / 1e9
        };
        std::thread::scope(|scope| {
            let threads = Vec::from_iter((0..cores).map(|_| scope.spawn(on_one_core)));
            threads.into_iter().map(|thread| thread.join().unwrap()).sum()
        })
    }

    /// Returns the lanes of the vectors that it has used.
    #[cfg(target_arch = "x86_64")]
    fn spin() -> usize {
        use std::arch::x86_64::*;
        macro_rules! with {
            ($features:literal, $splat:ident, $fma:ident) => {{
                /// # Safety
                /// The CPU has those features.
                #[target_feature(enable = $features)]
                fn run() -> usize {
                    let (factor, mut sums) =
                        ($splat(black_box(1e-9)), black_box([$splat(1.0); SUMS]));
                    for _ in 0..TURNS {
                        for sum in &mut sums {
                            *sum = $fma(factor, factor, *sum);
                        }
                    }
                    size_of_val(&black_box(sums)[0]) / size_of::<f64>()
                }
                // SAFETY: the kernels have chosen this instruction set, so the CPU has it.
                unsafe { run() }
            }};
        }
        match ferroblas_kernels::InstructionSet::chosen() {
            ferroblas_kernels::InstructionSet::Avx512 => {
                with!("avx512f", _mm512_set1_pd, _mm512_fmadd_pd)
            }
            ferroblas_kernels::InstructionSet::Avx2 => {
                with!("avx2,fma", _mm256_set1_pd, _mm256_fmadd_pd)
            }
            _ => panic!("the peak is measured with AVX2 or AVX-512"),
        }
    }

    #[cfg(not(target_arch = "x86_64"))]
    fn spin() -> usize {
        let (factor, mut sums) = (black_box(1e-9_f64), black_box([[1.0; 2]; SUMS]));
        for _ in 0..TURNS {
            for sum in sums.as_flattened_mut() {
                *sum = factor.mul_add(factor, *sum);
            }
        }
        black_box(sums)[0].len()
    }
}
