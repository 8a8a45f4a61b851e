//! Loops over short columns that lie anywhere in a matrix.

use ferroblas_kernels::lanes::{Lanes, prefetch};

const CACHE_LINE: usize = 64;

/// Work on `N` vectors' worth of rows, which stay in registers while columns stream past.
pub(crate) trait Strip<V: Lanes> {
    /// # Safety
    /// The CPU has `V`'s instruction set. The rows lie in every column that this strip refers to.
    unsafe fn run<const N: usize>(&mut self, rows: Rows<V, N>);
}

/// `N` vectors from a first row. The last may be partial.
#[derive(Clone, Copy)]
pub(crate) struct Rows<V: Lanes, const N: usize> {
    first: usize,
    last: Option<V::Mask>,
}

impl<V: Lanes, const N: usize> Rows<V, N> {
    /// # Safety
    /// The CPU has `V`'s instruction set. `column` has these rows.
    #[inline(always)]
    pub(crate) unsafe fn read(self, column: *const V::Real) -> [V; N] {
        let mut vectors = [V::zero(); N];
        for v in 0..N {
            vectors[v] = V::read(column.add(self.first + v * V::COUNT), self.mask(v));
        }
        vectors
    }

    /// # Safety
    /// The CPU has `V`'s instruction set. `column` has these rows.
    #[inline(always)]
    pub(crate) unsafe fn write(self, vectors: [V; N], column: *mut V::Real) {
        for v in 0..N {
            vectors[v].write(column.add(self.first + v * V::COUNT), self.mask(v));
        }
    }

    /// Asks for the lines that [`Self::read`] will want. `column` may be any address.
    #[inline(always)]
    pub(crate) fn prefetch(self, column: *const V::Real) {
        let start = column.wrapping_add(self.first).cast::<u8>();
        for line in 0..=size_of::<[V; N]>() / CACHE_LINE {
            prefetch(start.wrapping_add(line * CACHE_LINE));
        }
    }

    #[inline(always)]
    fn mask(self, v: usize) -> Option<V::Mask> {
        if v + 1 == N { self.last } else { None }
    }
}

/// Covers `len` rows with strips of up to six vectors.
///
/// # Safety
/// The CPU has `V`'s instruction set. Every column that the strip refers to has `len` rows.
#[inline(always)]
pub(crate) unsafe fn in_strips<V: Lanes>(len: usize, strip: &mut impl Strip<V>) {
    let mut first = 0;
    while len - first > 6 * V::COUNT {
        strip.run::<4>(Rows { first, last: None });
        first += 4 * V::COUNT;
    }
    if first < len {
        let whole = (len - first - 1) / V::COUNT;
        let last = Some(V::first(len - first - whole * V::COUNT));
        match whole {
            0 => strip.run::<1>(Rows { first, last }),
            1 => strip.run::<2>(Rows { first, last }),
            2 => strip.run::<3>(Rows { first, last }),
            3 => strip.run::<4>(Rows { first, last }),
            4 => strip.run::<5>(Rows { first, last }),
            _ => strip.run::<6>(Rows { first, last }),
        }
    }
}

/// `addends + vectors * factor`
///
/// # Safety
/// The CPU has `V`'s instruction set.
#[inline(always)]
pub(crate) unsafe fn add_scaled<V: Lanes, const N: usize>(
    mut addends: [V; N],
    vectors: [V; N],
    factor: V::Real,
) -> [V; N] {
    for v in 0..N {
        addends[v] = vectors[v].mul_add(V::splat(factor), addends[v]);
    }
    addends
}

/// The product of `x` with each of four columns.
///
/// # Safety
/// The CPU has `V`'s instruction set. `x` and each column have `len` elements.
#[inline(always)]
pub(crate) unsafe fn dots<V: Lanes>(
    x: *const V::Real,
    four: [*mut V::Real; 4],
    len: usize,
) -> [V::Real; 4] {
    let mut sums = [V::zero(); 4];
    let whole = len - len % V::COUNT;
    for i in (0..whole).step_by(V::COUNT) {
        for j in 0..4 {
            sums[j] = V::load(x.add(i)).mul_add(V::load(four[j].add(i)), sums[j]);
        }
    }
    if whole < len {
        let mask = V::first(len - whole);
        let x = V::load_masked(x.add(whole), mask);
        for j in 0..4 {
            sums[j] = x.mul_add(V::load_masked(four[j].add(whole), mask), sums[j]);
        }
    }
    V::sums(sums)
}
