//! Level 3 on a library, a tile at a time, since a library's own threads are never used.

use super::fortran::{self, Raw};
use super::plan::{MatrixName, Plan, TileIndex};
use super::product::Product;
use crate::driver::Driver;
use crate::storage::tiles::open;
use crate::{Level3, MatMut, MatRef, Op, Real, Trans};
use ferroblas_backends::Binding;
use ferroblas_kernels::{Matrix, Uplo, View};

/// The routines that make up a call's tiles.
#[derive(Clone, Copy)]
pub struct Library<'a> {
    gemm: &'a Binding,
    diagonal: &'a Binding,
    /// Whether the user has chosen it.
    pub(crate) is_named: bool,
}

impl<'a> Library<'a> {
    /// # Safety
    /// It is used for one routine in one precision. `gemm` is `gemm` in that precision. `diagonal`
    /// is that routine if it is of level 3, and otherwise `syrk`.
    pub unsafe fn new(gemm: &'a Binding, diagonal: &'a Binding, is_named: bool) -> Self {
        Self { gemm, diagonal, is_named }
    }
}

impl<'a, T: Real> Driver<'a, T> {
    /// `call` has the operands as they are stored, and `c` is its output.
    pub(crate) fn in_library(&self, library: &Library, call: &Level3<MatRef<T>>, c: MatMut<T>) {
        // Equal tiles, and at least two lines of them to share.
        let Level3 { m, n, k, .. } = *call;
        let longest = m.max(n);
        let is_shared = m * n * k >= 64 * self.blocking.task_flops;
        let count = longest.div_ceil(self.blocking.library_edge).max(1 + usize::from(is_shared));
        let count = if count > 1 { count.next_multiple_of(2) } else { count };
        let edge = match count {
            1 => self.blocking.library_edge,
            _ => longest.div_ceil(count).next_multiple_of(self.blocking.grain),
        };
        let plan = Plan { call: call.on((), (), ()), edge };
        let range = |place: TileIndex| {
            let ((rows, cols), (row, col)) =
                (plan.extent(place), (place.row * edge, place.column * edge));
            (row..row + rows, col..col + cols)
        };
        let input = |place: TileIndex| {
            let (rows, cols) = range(place);
            let operand = match place.operand {
                MatrixName::A => call.a,
                MatrixName::B => call.b,
                MatrixName::C => c.input(),
            };
            operand.block(rows, cols)
        };
        let finish = |position, line| {
            for step in plan.output(position, line).into_iter().flat_map(|place| plan.steps(place))
            {
                let (rows, cols) = range(step.c);
                run_tile(library, &step, [input(step.a), input(step.b)], c.block(rows, cols));
            }
        };
        if let Op::Trmm(_) | Op::Trsm(_) = call.op {
            self.team.for_each(plan.lines(), &|line| {
                (0..plan.length()).for_each(|position| finish(position, line))
            });
        } else {
            self.team.for_each(plan.lines() * plan.length(), &|part| {
                finish(part % plan.length(), part / plan.length())
            });
        }
    }

    /// A factorisation's product, whose result has contiguous columns. Where only a half of that is
    /// wanted, it is a lower or upper trapezoid of a matrix times its own transpose.
    pub(crate) fn multiply_in_library(&self, library: &Library, product: Product<'a, T>) {
        let Product { update, a, b, c } = product;
        let (m, n, k, alpha, beta) =
            (c.rows(), c.cols(), a.cols(), update.alpha.into(), update.beta.into());
        let stored = |x: MatRef<'a, T>| match x.is_transposed() {
            true => (Trans::Yes, x.transposed()),
            false => (Trans::No, x),
        };
        let Some(uplo) = update.uplo else {
            let ((trans_a, a), (trans_b, b)) = (stored(a), stored(b));
            return self.in_library(
                library,
                &Level3::gemm(trans_a, trans_b, m, n, k, alpha, a, b, beta, c.input()),
                c,
            );
        };
        let order = m.min(n);
        let ((trans, factor), square) =
            (stored(a.row_range(0..order)), c.block(0..order, 0..order));
        self.in_library(
            library,
            &Level3::syrk(uplo, trans, order, k, alpha, factor, beta, square.input()),
            square,
        );
        let (rows, cols) = if uplo == Uplo::Lower { (order..m, 0..n) } else { (0..m, order..n) };
        let rest = ferroblas_kernels::Update { uplo: None, ..update };
        self.multiply(
            rest,
            a.row_range(rows.clone()),
            b.column_range(cols.clone()),
            c.block(rows, cols),
        );
    }
}

fn run_tile<T: Real>(
    library: &Library,
    step: &Level3<TileIndex>,
    inputs: [MatRef<T>; 2],
    c: MatMut<T>,
) {
    let binding = if let Op::Gemm { .. } = step.op { library.gemm } else { library.diagonal };
    // Entering may wait, so it comes before the pins.
    let mut permit = binding.library().map(|library| library.enter());
    open(inputs, [c], |[a, b], [c]| {
        let call = step.on(raw(a), raw(b), raw(c));
        // SAFETY: `Library::new` vouches for the routine, and the plan for the tiles' sizes.
        let run = || unsafe { fortran::call::<T>(binding.address, &call) };
        permit.as_mut().map_or_else(run, |permit| permit.slot.run(run));
    });
}

fn raw<T: Real>(tile: Matrix<T>) -> Raw {
    let (start, [row_stride, ld]) = tile.into_raw();
    assert!(row_stride == 1 && ld >= tile.rows() as isize);
    Raw { start: start.cast(), ld: ld as usize }
}
