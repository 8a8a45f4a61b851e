//! Seeded level-3 calls, with their answers from the routines' definitions.
//!
//! The elements are small integers, so every result is exact and is compared bit for bit. All
//! operands share one array, in which whatever a routine must not read is NaN.

use fastrand::Rng;
use ferroblas_gpu::{
    Array, ArrayMatrix, Block, Diag, Level3, Offload, Op, Outcome, Real, Side, Slice, Trans,
    Triangular, Uplo,
};

/// Every routine with every choice of flags.
pub fn ops() -> Vec<Op> {
    let mut ops = Vec::new();
    for bits in 0..16 {
        let bit = |index: usize| bits >> index & 1;
        let (uplo, trans) = ([Uplo::Upper, Uplo::Lower][bit(0)], [Trans::No, Trans::Yes][bit(1)]);
        let (side, diag) = ([Side::Left, Side::Right][bit(2)], [Diag::NonUnit, Diag::Unit][bit(3)]);
        let flags = Triangular { side, uplo, trans, diag };
        let gemm = Op::Gemm { trans_a: trans, trans_b: [Trans::No, Trans::Yes][bit(0)] };
        let (syrk, syr2k) = (Op::Syrk { uplo, trans }, Op::Syr2k { uplo, trans });
        for op in [gemm, Op::Symm { side, uplo }, syrk, syr2k, Op::Trmm(flags), Op::Trsm(flags)] {
            if !ops.contains(&op) {
                ops.push(op);
            }
        }
    }
    ops
}

#[derive(Clone, Copy, Debug)]
pub struct Stored {
    offset: usize,
    ld: usize,
}

impl Stored {
    fn index(self, (row, column): (usize, usize)) -> usize {
        self.offset + column * self.ld + row
    }
}

pub struct Problem {
    pub call: Level3<Stored>,
    before: Vec<f64>,
    after: Vec<f64>,
}

struct Keyed<'a, T>(Slice<'a, T>, Option<u64>);

impl<T: Real> Array<T> for Keyed<'_, T> {
    fn read(&self, block: &Block, buffer: &mut [T]) {
        self.0.read(block, buffer);
    }

    fn write(&self, block: &Block, buffer: &[T]) {
        self.0.write(block, buffer);
    }

    fn constant_key(&self) -> Option<u64> {
        self.1
    }
}

fn inside(uplo: Uplo, row: usize, column: usize) -> bool {
    row == column || (row < column) == (uplo == Uplo::Upper)
}

fn cells(rows: usize, columns: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..columns).flat_map(move |column| (0..rows).map(move |row| (row, column)))
}

impl Problem {
    pub fn random(op: Op, largest: usize, random: &mut Rng) -> Self {
        let sizes = [(); 3].map(|()| random.usize(1..=largest));
        let beta = [0.0, 1.0, -2.0][random.usize(..3)];
        Self::new(op, sizes, beta, random)
    }

    pub fn new(op: Op, [m, n, k]: [usize; 3], beta: f64, random: &mut Rng) -> Self {
        let alpha = [1.0, -1.0, 2.0][random.usize(..3)];
        let mut array = Vec::new();
        let mut add = |(rows, columns), read: &dyn Fn(usize, usize) -> bool| {
            let stored =
                Stored { offset: array.len() + random.usize(..3), ld: rows + random.usize(..3) };
            array.resize(stored.index((0, columns)), f64::NAN);
            for (row, column) in cells(rows, columns).filter(|&(row, column)| read(row, column)) {
                array[stored.index((row, column))] = [-2.0, -1.0, 1.0, 2.0][random.usize(..4)];
            }
            stored
        };
        let (all, old) = (&|_, _| true, &|_, _| beta != 0.0);
        let call = match op {
            Op::Gemm { trans_a, trans_b } => {
                let (a, b) = (add(trans_a.stored(m, k), all), add(trans_b.stored(k, n), all));
                Level3::gemm(trans_a, trans_b, m, n, k, alpha, a, b, beta, add((m, n), old))
            }
            Op::Symm { side, uplo } => {
                let a = add((side.order(m, n), side.order(m, n)), &|i, j| inside(uplo, i, j));
                Level3::symm(side, uplo, m, n, alpha, a, add((m, n), all), beta, add((m, n), old))
            }
            Op::Syrk { uplo, trans } | Op::Syr2k { uplo, trans } => {
                let (a, c) = (
                    add(trans.stored(n, k), all),
                    add((n, n), &|i, j| old(i, j) && inside(uplo, i, j)),
                );
                match op {
                    Op::Syrk { .. } => Level3::syrk(uplo, trans, n, k, alpha, a, beta, c),
                    _ => Level3::syr2k(
                        uplo,
                        trans,
                        n,
                        k,
                        alpha,
                        a,
                        add(trans.stored(n, k), all),
                        beta,
                        c,
                    ),
                }
            }
            Op::Trmm(flags) | Op::Trsm(flags) => {
                let read =
                    |i, j| inside(flags.uplo, i, j) && (i != j || flags.diag == Diag::NonUnit);
                let a = add((flags.side.order(m, n), flags.side.order(m, n)), &read);
                Level3 { op, ..Level3::trmm(flags, m, n, alpha, a, add((m, n), all)) }
            }
        };
        let (mut before, mut after) = (array.clone(), array.clone());
        for cell in cells(call.m, call.n) {
            let (index, product) = (call.c.index(cell), product(&call, &array, cell));
            match op {
                Op::Syrk { uplo, .. } | Op::Syr2k { uplo, .. } if !inside(uplo, cell.0, cell.1) => {
                }
                Op::Trmm(_) => after[index] = alpha * product,
                // The random matrix is the solution, from which the right-hand side follows.
                Op::Trsm(_) => before[index] = product / alpha,
                _ => {
                    after[index] =
                        alpha * product + if beta == 0.0 { 0.0 } else { beta * array[index] }
                }
            }
        }
        Self { call, before, after }
    }

    /// Runs the call, and checks that the array is as the outcome promises.
    pub fn run<T: Real>(&self, offload: &Offload) -> Outcome {
        self.run_with_key::<T>(offload, None)
    }

    /// The key promises that A is the same in each call that has it.
    pub fn run_with_key<T: Real>(&self, offload: &Offload, key: Option<u64>) -> Outcome {
        let mut array: Vec<_> = self.before.iter().map(|&element| T::from_f64(element)).collect();
        let slice = Keyed(Slice::new(&mut array), key);
        let [a, b, c] = [self.call.a, self.call.b, self.call.c]
            .map(|stored| ArrayMatrix::new(&slice, stored.offset, stored.ld));
        let outcome = offload.level3(&self.call.on(a, b, c));
        drop(slice);
        for (index, found) in array.into_iter().map(T::into).enumerate() {
            let [old, new] = [self.before[index], self.after[index]]
                .map(|x| x == found || x.is_nan() && found.is_nan());
            let right = match outcome {
                Outcome::Done | Outcome::Recovered(_) => new,
                Outcome::Declined | Outcome::Abandoned(_) => old,
                Outcome::Failed(_) => old || new,
            };
            assert!(right, "{found} at {index} after {outcome:?} of {:?}", self.call);
        }
        outcome
    }
}

/// One element of the routine's matrix product; for `trsm`, of `trmm`'s.
fn product(call: &Level3<Stored>, array: &[f64], (i, j): (usize, usize)) -> f64 {
    let get = |matrix: Stored, trans, row, column| match trans {
        Trans::No => array[matrix.index((row, column))],
        Trans::Yes => array[matrix.index((column, row))],
    };
    let sided = |side, square: &dyn Fn(usize, usize) -> f64, other, l| match side {
        Side::Left => square(i, l) * get(other, Trans::No, l, j),
        Side::Right => get(other, Trans::No, i, l) * square(l, j),
    };
    let Level3 { a, b, c, .. } = *call;
    let term = |l| match call.op {
        Op::Gemm { trans_a, trans_b } => get(a, trans_a, i, l) * get(b, trans_b, l, j),
        Op::Syrk { trans, .. } => get(a, trans, i, l) * get(a, trans, j, l),
        Op::Syr2k { trans, .. } => {
            get(a, trans, i, l) * get(b, trans, j, l) + get(b, trans, i, l) * get(a, trans, j, l)
        }
        Op::Symm { side, uplo } => {
            let mirrored =
                |r, s| get(a, if inside(uplo, r, s) { Trans::No } else { Trans::Yes }, r, s);
            sided(side, &mirrored, b, l)
        }
        Op::Trmm(flags) | Op::Trsm(flags) => {
            let triangular = |r, s| match flags.diag {
                Diag::Unit if r == s => 1.0,
                _ if inside(flags.uplo, r, s) == (flags.trans == Trans::No) || r == s => {
                    get(a, flags.trans, r, s)
                }
                _ => 0.0,
            };
            sided(flags.side, &triangular, c, l)
        }
    };
    (0..call.k).map(term).sum()
}
