//! What every driver works with, and the steps that several share.

use crate::cuts::Cuts;
use crate::storage::tiles::open;
use crate::team::Team;
use crate::workspace::{Panels, Spare};
use crate::{Blocking, Library, MatMut, MatRef, Real};
use ferroblas_kernels::halves::Engine;
use ferroblas_kernels::{Diagonal, Failure, Order, Update, Uplo, View};
use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

/// One thread's hold on a call. Two that work side by side have different workspace.
#[derive(Clone, Copy)]
pub(crate) struct Driver<'a, T> {
    pub team: &'a dyn Team,
    pub blocking: &'a Blocking,
    /// Serves the products, if they are not ours.
    pub library: Option<&'a Library<'a>>,
    pub spare: Spare<'a, T>,
    pub bulk: Spare<'a, T>,
    pub panels: Panels<'a, T>,
}

/// Row interchanges, counted from 1. There are too few to be worth pinning.
pub(crate) type Pivots<'a> = &'a [AtomicI32];

impl<'a, T: Real> Driver<'a, T> {
    pub fn for_each(&self, cuts: Cuts, task: impl Fn(Range<usize>) + Sync) {
        self.team.for_each(cuts.count, &|piece| task(cuts.get(piece)));
    }

    /// Tasks of whole columns of `b`, which take that many operations each. None has so few that a
    /// kernel would treat them otherwise than the rest.
    pub fn strips(&self, b: MatMut<T>, flops_each: usize) -> Cuts {
        let Blocking { grain, tile_elements, .. } = *self.blocking;
        let most =
            self.blocking.lines_per_task(b.cols(), flops_each).min(tile_elements / b.rows().max(1));
        Cuts::at_least_a_grain(b.cols(), most, grain)
    }

    /// Runs `task` on the rows and columns of each tile of `a`, for work that only streams memory.
    pub fn for_each_tile(&self, a: MatRef<T>, task: impl Fn(Range<usize>, Range<usize>) + Sync) {
        let (stored, elements) =
            (a.transposed_if(a.is_transposed()), self.blocking.tile_elements / 32 + 1);
        let rows = Cuts::new(stored.rows(), elements, 1);
        let cols = Cuts::new(stored.cols(), elements / rows.longest().max(1), 1);
        self.team.for_each(rows.count * cols.count, &|part| {
            let (rows, cols) = (rows.get(part % rows.count), cols.get(part / rows.count));
            if a.is_transposed() { task(cols, rows) } else { task(rows, cols) }
        });
    }

    /// What `task` gives for each piece, in their order.
    pub fn map<R: Send, I: IntoIterator<Item = R> + Send>(
        &self,
        cuts: Cuts,
        task: impl Fn(Range<usize>) -> I + Sync,
    ) -> Vec<R> {
        let results = Vec::from_iter((0..cuts.count).map(|_| Mutex::new(None)));
        self.team.for_each(cuts.count, &|piece| {
            let result = task(cuts.get(piece));
            *results[piece].lock().expect("no other task has it") = Some(result);
        });
        results
            .into_iter()
            .flat_map(|result| result.into_inner().ok().flatten())
            .flatten()
            .collect()
    }

    /// A spare matrix, and the driver for as long as it is in use.
    pub fn take(&self, rows: usize, cols: usize) -> (MatMut<'a, T>, Self) {
        let (matrix, spare) = self.spare.take(rows, cols);
        (matrix, Self { spare, ..*self })
    }

    /// The same, with each column a whole number of cache lines after the one before.
    pub fn take_aligned(&self, rows: usize, cols: usize) -> (MatMut<'a, T>, Self) {
        let (padded, driver) = self.take(rows.next_multiple_of(16), cols);
        (padded.row_range(0..rows), driver)
    }

    /// A matrix from the bulk, if that has room.
    pub fn take_bulk(&self, rows: usize, cols: usize) -> Option<(MatMut<'a, T>, Self)> {
        let (matrix, bulk) =
            (rows * cols <= self.bulk.len()).then(|| self.bulk.take(rows, cols))?;
        Some((matrix, Self { bulk, ..*self }))
    }

    /// The same for a lower triangle in packed storage.
    pub fn take_packed(&self, order: usize) -> Option<(MatMut<'a, T>, Self)> {
        let (elements, driver) = self.take_bulk(order * (order + 1) / 2, 1)?;
        let packed =
            MatRef::packed(elements.input().array(), elements.input().start(), order, Uplo::Lower);
        // SAFETY: it covers the elements that were taken.
        Some((unsafe { MatMut::new(packed) }, driver))
    }

    /// Fails at the first zero on the diagonal.
    pub fn require_nonsingular(&self, a: MatRef<T>) -> Result<(), Failure> {
        Cuts::new(a.cols(), self.blocking.grain, 1).iter().try_for_each(|part| {
            open([a.block(part.clone(), part.clone())], [], |[a], []| {
                T::kernels().require_nonsingular(a.triangle(Uplo::Upper))
            })
            .map_err(|failure| failure.after(part.start))
        })
    }
}

/// The recursions that the kernels share call the drivers back through this.
impl<'a, T: Real> Engine<T> for Driver<'a, T> {
    type Input = MatRef<'a, T>;
    type Output = MatMut<'a, T>;
    type Pivots = Pivots<'a>;

    fn pivots_in(pivots: Pivots<'a>, range: Range<usize>) -> Pivots<'a> {
        &pivots[range]
    }

    fn add_to_pivots(pivots: Pivots, rows: usize) {
        pivots.iter().for_each(|pivot| pivot.store(pivot.load(Relaxed) + rows as i32, Relaxed));
    }

    fn apply_beta_to_matrix(&self, beta: T, c: MatMut<T>) {
        if beta != T::ONE {
            self.for_each_tile(c.input(), |rows, cols| {
                open([], [c.block(rows, cols)], |[], [c]| {
                    T::kernels().apply_beta_to_matrix(beta, c)
                });
            });
        }
    }

    fn gemm(&self, alpha: T, a: MatRef<'a, T>, b: MatRef<'a, T>, beta: T, c: MatMut<'a, T>) {
        self.multiply(Update::new(alpha, beta), a, b, c);
    }

    fn syrk(&self, uplo: Uplo, alpha: T, a: MatRef<'a, T>, beta: T, c: MatMut<'a, T>) {
        self.multiply(
            Update { uplo: Some(uplo), ..Update::new(alpha, beta) },
            a,
            a.transposed(),
            c,
        );
    }

    fn subtract_in_order(&self, a: MatRef<'a, T>, b: MatRef<'a, T>, c: MatMut<'a, T>) {
        self.multiply(Update::subtraction_in_order(), a, b, c);
    }

    fn symm(
        &self,
        alpha: T,
        a: MatRef<'a, T>,
        uplo: Uplo,
        b: MatRef<'a, T>,
        beta: T,
        c: MatMut<'a, T>,
    ) {
        self.multiply_symmetric(alpha, a.transposed_if(uplo == Uplo::Upper), b, beta, c);
    }

    fn trsm(&self, alpha: T, a: MatRef<'a, T>, uplo: Uplo, diagonal: Diagonal, b: MatMut<'a, T>) {
        self.solve_triangular(alpha, a, uplo, diagonal, b);
    }

    fn trmm(&self, alpha: T, a: MatRef<'a, T>, uplo: Uplo, diagonal: Diagonal, b: MatMut<'a, T>) {
        self.multiply_triangular(alpha, a, uplo, diagonal, b);
    }

    fn eliminate_in_order(&self, a: MatRef<'a, T>, b: MatMut<'a, T>) {
        self.eliminate(a, b);
    }

    fn laswp(&self, a: MatMut<'a, T>, pivots: Pivots<'a>, order: Order) {
        self.interchange_rows(a, pivots, order);
    }

    fn getrf(&self, a: MatMut<'a, T>, pivots: Pivots<'a>) -> Result<(), Failure> {
        self.factor_lu_panel(a, pivots)
    }

    fn potrf(&self, a: MatMut<'a, T>, uplo: Uplo) -> Result<(), Failure> {
        self.factor_diagonal_block(a.transposed_if(uplo == Uplo::Upper))
    }

    fn invert_triangle(&self, a: MatMut<'a, T>, uplo: Uplo, diagonal: Diagonal) {
        self.invert_nonsingular(a, uplo, diagonal);
    }

    fn gram_of_lower(&self, a: MatMut<'a, T>) {
        self.lauum(a);
    }
}
