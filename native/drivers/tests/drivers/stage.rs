//! Makes a call in every way that a host can, and checks that they all give the same bits.

use crate::dense::{Dense, is_in};
use ferroblas_backends::Binding;
use ferroblas_drivers::route::Route;
use ferroblas_drivers::team::{Helper, Threads};
use ferroblas_drivers::{
    Array, ArrayMatrix, Block, Blocking, Call, Failure, Host, Library, MatMut, MatRef, Pinnable,
    Real, Slice, Uplo,
};
use std::cell::Cell;
use std::marker::PhantomData;
use std::ptr::NonNull;

const SEEDS: u64 = 60;
const PADDING: f64 = -77.0;
const OFFSET: usize = 3;

thread_local!(static PINS: Cell<usize> = const { Cell::new(0) });

/// Holds its user to JNI's rules, and can refuse pins as a JVM that would copy does.
struct Strict<'a, T>(Slice<'a, T>, bool);

impl<T: Real> Array<T> for Strict<'_, T> {
    fn read(&self, block: &Block, buffer: &mut [T]) {
        assert_eq!(PINS.get(), 0, "a copy under a pin");
        self.0.read(block, buffer);
    }

    fn write(&self, block: &Block, buffer: &[T]) {
        assert_eq!(PINS.get(), 0, "a copy under a pin");
        self.0.write(block, buffer);
    }

    fn pinnable(&self) -> Option<&dyn Pinnable<T>> {
        Some(self)
    }
}

// SAFETY: they are the slice's own pins.
unsafe impl<T: Real> Pinnable<T> for Strict<'_, T> {
    fn pin(&self) -> Option<NonNull<[T]>> {
        self.1.then(|| self.0.pin()).flatten().inspect(|_| PINS.set(PINS.get() + 1))
    }

    unsafe fn unpin(&self, _: NonNull<[T]>) {
        PINS.set(PINS.get() - 1);
    }
}

pub struct Stage<T> {
    pub random: fastrand::Rng,
    /// The first operand is then in packed storage.
    pub packed: Option<Uplo>,
    /// The level-3 routine that the call is, if our kernels are to play a named library.
    pub library: Option<&'static str>,
    /// Whether there is room for workspace of the order of the input.
    pub has_bulk: bool,
    pub pivots: Vec<i32>,
    pub route: Option<Route>,
    pub outcome: Result<(), Failure>,
    precision: PhantomData<T>,
}

pub fn for_each_seed<T: Real>(property: fn(&mut Stage<T>)) {
    for seed in 0..SEEDS {
        println!("seed {seed}");
        let random = fastrand::Rng::with_seed(seed);
        let (pivots, precision) = (Vec::new(), PhantomData);
        property(&mut Stage {
            random,
            packed: None,
            library: None,
            has_bulk: true,
            pivots,
            route: None,
            outcome: Ok(()),
            precision,
        });
    }
}

pub fn on_a_new_thread(helper: Helper) -> bool {
    assert_eq!(PINS.get(), 0, "a call to the host under a pin");
    std::thread::Builder::new().spawn(|| helper.run()).is_ok()
}

impl<T: Real> Stage<T> {
    pub fn size(&mut self) -> usize {
        let most = *self.random.choice(&[3, 12, 30, 75]).unwrap();
        self.random.usize(1..=most)
    }

    pub fn uplo(&mut self) -> Uplo {
        if self.random.bool() { Uplo::Upper } else { Uplo::Lower }
    }

    /// Every element is exact in both precisions.
    pub fn matrix(&mut self, rows: usize, cols: usize) -> Dense {
        Dense::of(rows, cols, |_, _| f64::from(2.0 * self.random.f32() - 1.0))
    }

    /// Well conditioned, and positive definite as a symmetric matrix.
    pub fn dominant(&mut self, order: usize) -> Dense {
        let scale = (2 * order).next_power_of_two() as f64;
        self.matrix(order, order).map(|i, j, x| if i == j { 1.5 } else { x / scale })
    }

    /// NaN must be matched by NaN.
    #[track_caller]
    pub fn assert_near(&self, found: &Dense, expected: &Dense) {
        assert_eq!((found.rows, found.cols), (expected.rows, expected.cols));
        let largest = expected.elements.iter().fold(1.0, |most: f64, x| most.max(x.abs()));
        for (at, (x, y)) in found.elements.iter().zip(&expected.elements).enumerate() {
            let is_near =
                (x - y).abs() <= 400.0 * T::EPSILON.into() * largest || x.is_nan() && y.is_nan();
            assert!(is_near, "element {at} of {} by {} is {x}, not {y}", found.rows, found.cols);
        }
    }

    /// Returns the operands as the call leaves them.
    pub fn run<const N: usize>(
        &mut self,
        operands: [&Dense; N],
        call: impl for<'a> Fn([MatMut<'a, T>; N], ArrayMatrix<'a, i32>) -> Call<'a, T>,
    ) -> [Dense; N] {
        let given = self.pivots.clone();
        let alone = self.run_once(operands, &call, 1, true, 0);
        let (pivots, outcome) = (self.pivots.clone(), self.outcome);
        for (threads, pins, work) in [(64, true, 1 << 16), (64, false, 0)] {
            self.pivots = given.clone();
            let again = self.run_once(operands, &call, threads, pins, work);
            let bits = |all: &[Dense; N]| {
                Vec::from_iter(all.iter().flat_map(|x| &x.elements).map(|x| x.to_bits()))
            };
            assert!(bits(&again) == bits(&alone), "other bits on {threads} threads, pins {pins}");
            assert_eq!((&self.pivots, self.outcome), (&pivots, outcome));
        }
        alone
    }

    fn run_once<const N: usize>(
        &mut self,
        operands: [&Dense; N],
        call: &impl for<'a> Fn([MatMut<'a, T>; N], ArrayMatrix<'a, i32>) -> Call<'a, T>,
        threads: usize,
        pins: bool,
        work: usize,
    ) -> [Dense; N] {
        let packed = |index: usize| self.packed.filter(|_| index == 0);
        let places: [Vec<Option<usize>>; N] =
            std::array::from_fn(|index| places(operands[index], packed(index)));
        let mut stored: [Vec<T>; N] = std::array::from_fn(|index| {
            let Dense { rows, cols, elements } = operands[index];
            let mut array = vec![T::from_f64(PADDING); 2 * OFFSET + (rows + 2) * cols];
            for (place, &x) in places[index].iter().zip(elements) {
                place.inspect(|&at| array[at] = T::from_f64(x));
            }
            array
        });
        let mut work = vec![T::from_f64(f64::NAN); work];
        {
            let (work_len, work) = (work.len(), Strict(Slice::new(&mut work), pins));
            let (arrays, pivots) = (
                stored.each_mut().map(|x| Strict(Slice::new(x), pins)),
                Slice::new(&mut self.pivots),
            );
            let views = std::array::from_fn(|index| {
                let Dense { rows, cols, .. } = *operands[index];
                let full =
                    MatRef::new(ArrayMatrix::new(&arrays[index], OFFSET, rows + 2), rows, cols);
                let view = packed(index)
                    .map_or(full, |uplo| MatRef::packed(&arrays[index], OFFSET, rows, uplo));
                // SAFETY: each operand has an array of its own.
                unsafe { MatMut::new(view) }
            });
            let bindings = self.library.map(|routine| ["gemm", routine].map(kernel::<T>));
            let helpers = std::sync::atomic::AtomicUsize::new(0);
            let lend = |helper| {
                helpers.fetch_add(1, std::sync::atomic::Ordering::Relaxed) < 3
                    && on_a_new_thread(helper)
            };
            let host = Host {
                team: &Threads::new(threads, &lend),
                blocking: Blocking::tiny::<T>(),
                may_take_bulk: self.has_bulk,
                library: bindings
                    .as_ref()
                    // SAFETY: they are the call's routines.
                    .map(|[gemm, own]| unsafe { Library::new(gemm, own, true) }),
                // SAFETY: the workspace is the call's own.
                work: Some(unsafe { MatMut::new(MatRef::vector(&work, 0, work_len, 1)) }),
                may_wait: true,
                is_last_resort: true,
            };
            let (route, outcome) = call(views, ArrayMatrix::new(&pivots, 0, 1)).run(&host);
            (self.route, self.outcome) = (Some(route), outcome);
        }
        assert_eq!(PINS.get(), 0, "a pin is left");
        std::array::from_fn(|index| {
            let mut take =
                |at: usize| std::mem::replace(&mut stored[index][at], T::from_f64(PADDING)).into();
            let elements =
                places[index].iter().map(|place| place.map_or(f64::NAN, &mut take)).collect();
            assert!(stored[index].iter().all(|&x| x.into() == PADDING), "the padding was written");
            Dense { elements, ..*operands[index] }
        })
    }
}

/// For each element, its index in the array.
fn places(matrix: &Dense, packed: Option<Uplo>) -> Vec<Option<usize>> {
    let mut next = OFFSET..;
    let place = |at: usize| match (packed, at % matrix.rows, at / matrix.rows) {
        (Some(uplo), i, j) => is_in(uplo, i, j).then(|| next.next().unwrap()),
        (None, i, j) => Some(OFFSET + i + j * (matrix.rows + 2)),
    };
    (0..matrix.elements.len()).map(place).collect()
}

fn kernel<T>(routine: &str) -> Binding {
    let name = format!("{}{routine}", if size_of::<T>() == 4 { 's' } else { 'd' });
    Binding {
        address: ferroblas_builtin::routine(&name).unwrap(),
        host: ferroblas_backends::Host::OwnThread,
    }
}
