//! Compares an instruction set's kernels with the portable ones on one small problem.

use crate::real::Real;
use crate::table::Kernels;
use crate::triangle::Triangle;
use crate::view::{Matrix, Uplo, Vector, View};

/// Longer than the widest vector, and a multiple of none.
const ORDER: usize = 19;
const PACKED: usize = ORDER * (ORDER + 1) / 2;
/// More than a group of reflectors.
const REFLECTED: usize = 5;
const COLUMNS: usize = 9 + REFLECTED;

pub(crate) fn agree<T: Real>(candidate: &Kernels<T>, portable: &Kernels<T>) -> bool {
    let tolerance = T::EPSILON * T::from_f64(1000.0);
    let close = |(a, b): (T, T)| (a - b).abs() <= tolerance * (T::ONE + b.abs());
    outputs(candidate).into_iter().zip(outputs(portable)).all(close)
}

/// Between them, these calls use every operation of `Lanes` that the hot routines do.
fn outputs<T: Real>(kernels: &Kernels<T>) -> Vec<T> {
    let mut inputs: Vec<T> =
        (0..ORDER * ORDER).map(|i| T::from_f64((i * 7 % 11) as f64 / 8.0 - 0.6)).collect();
    let a = Matrix::from_slice(&mut inputs, ORDER, ORDER);
    let (x, y) = (a.column(0), a.column(1));

    let mut results = vec![T::ZERO; PACKED + ORDER * COLUMNS];
    let (packed, columns) = results.split_at_mut(PACKED);
    let (gram, c) = (
        Triangle::from_slice(packed, ORDER, Uplo::Upper),
        Matrix::from_slice(columns, ORDER, COLUMNS),
    );
    for j in 0..ORDER {
        gram.column(j).set(j, T::from_f64(4.0));
    }
    kernels.gemm(T::ONE, a.transposed(), a.column_range(0..7), T::ZERO, c.column_range(0..7));
    kernels.gemv(T::ONE, a, x, T::ONE, c.column(0));
    kernels.gemv(T::ONE, a.transposed(), x, T::ONE, c.column(1));
    kernels.syr(T::ONE, x, gram);
    kernels.symv(T::ONE, gram, y, T::ONE, c.column(2));
    kernels.axpy(-T::ONE, y, c.column(3));
    let factored = kernels.pptrf(gram).is_ok();
    kernels.pptrs(gram, c.column_range(4..5));
    let (reflected, tau) =
        (c.column_range(8..8 + REFLECTED), c.column(7).part(ORDER - REFLECTED..ORDER));
    kernels.copy_matrix(c.column_range(0..REFLECTED), reflected);
    kernels.geqrf(reflected, tau);
    kernels.orgqr(reflected, tau);
    let (values, vectors) = (c.column(COLUMNS - 1), c.column_range(0..0));
    let diagonalised = kernels.syev(gram, values, vectors).is_ok();
    let scalars = [
        kernels.dot(x, y),
        kernels.asum(x),
        y.get(kernels.iamax(y)),
        T::from_f64(f64::from(factored && diagonalised)),
    ];
    kernels.copy(Vector::from_slice(&mut { scalars }), c.column(7).part(0..scalars.len()));
    results
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lanes::portable::Portable;
    use crate::table::Loops;

    #[test]
    fn a_wrong_kernel_is_noticed() {
        let portable = &Kernels::of::<Portable<f64>>();
        assert!(agree(portable, portable));
        assert!(!agree(
            &Kernels { loops: Loops { dot: |_, _| f64::NAN, ..portable.loops } },
            portable
        ));
        assert!(!agree(
            &Kernels { loops: Loops { syr: |_, _, _, _| (), ..portable.loops } },
            portable
        ));
    }
}
