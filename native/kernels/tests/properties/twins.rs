//! Equal rows or columns give results with equal bits, wherever in a tile or a panel they lie.

use crate::case::Case;
use crate::dense::Dense;
use crate::guarded_array::Layout;
use crate::hard::unset;
use ferroblas_kernels::{Diagonal, HasKernels, Matrix, Vector, View};

properties!(products_of_equal_rows, matmul_ignores_the_shape, equal_right_sides);

fn equal_rows<T: HasKernels>(case: &mut Case<T>, rows: usize, cols: usize) -> Dense {
    let row = case.inexact(1, cols);
    Dense::from_fn(rows, cols, |_, j| row[(0, j)])
}

#[track_caller]
fn assert_equal_rows(a: &Dense) {
    a.assert_equals(&Dense::from_fn(a.rows, a.cols, |_, j| a[(0, j)]));
}

fn shapes<T: HasKernels>(case: &mut Case<T>) -> Vec<[usize; 3]> {
    let drawn = (0..150).map(|_| [(); 3].map(|()| 140_f64.powf(case.random.f64()) as usize));
    drawn.chain([[33, 25, 21], [9, 30, 29], [131, 122, 300]]).collect()
}

fn products_of_equal_rows<T: HasKernels>(case: &mut Case<T>) {
    let (alpha, beta) = (T::from_f64(0.7), T::from_f64(0.3));
    for [m, n, k] in shapes(case) {
        let (a, b, c) = (equal_rows(case, m, k), case.inexact(k, n), equal_rows(case, m, n));
        let y = case.vector(&c.block(0..m, 0..1));
        let [a, b, c] = [a, b, c].map(|values| case.matrix(&values));
        case.kernels.gemm(alpha, a.matrix(), b.matrix(), beta, c.matrix());
        assert_equal_rows(&c.read());
        case.kernels.gemv(alpha, a.matrix(), b.matrix().column(0), beta, y.vector());
        assert_equal_rows(&y.read());

        let (uplo, gram) = (case.uplo(), case.column_major(&Dense::from_fn(m, m, |_, _| 1.0)));
        case.kernels.syrk(uplo, alpha, a.matrix(), beta, gram.matrix());
        assert_equal_rows(&gram.read().mirrored(uplo));
    }
}

fn matmul_ignores_the_shape<T: HasKernels>(case: &mut Case<T>) {
    for [m, n, k] in shapes(case) {
        let (a, b) = (case.inexact(m, k), case.inexact(k, n));
        let [stored_a, stored_b] = [&a, &b].map(|values| case.matrix(values));
        let mut product = |rows: usize, cols: usize| {
            let (a, b) =
                (stored_a.matrix().row_range(0..rows), stored_b.matrix().column_range(0..cols));
            let c = case.column_major(&unset(rows, cols));
            case.kernels.matmul(T::ONE, a, b, T::ZERO, c.matrix());
            c.read()
        };
        let whole = product(m, n);
        for (rows, cols) in [(1, 1), (m, 1), (1, n), (m.div_ceil(3), n.div_ceil(2))] {
            product(rows, cols).assert_equals(&whole.block(0..rows, 0..cols));
        }
        case.assert_close(&whole, &a.times(&b), k, 1.0);
    }
}

fn equal_right_sides<T: HasKernels>(case: &mut Case<T>) {
    for [n, count, k] in shapes(case).into_iter().step_by(3) {
        let (uplo, kernels, b) =
            (case.uplo(), case.kernels, equal_rows(case, count, n).transposed());
        let a = case.inexact(n, n).mirrored(uplo).within(k, k).plus(n as f64, &Dense::identity(n));
        let (full, band) = (case.column_major(&a), case.band(&a, (k, 2 * k)));
        let packed = case.place(&a, Layout::Triangle { uplo, padding: None });
        let (mut first, mut second, band) = (vec![0; n], vec![0; n], band.band((n, n), (k, 2 * k)));
        let (of_band, of_packed) =
            (Vector::from_slice(&mut first), Vector::from_slice(&mut second));
        kernels.gbtrf(band, of_band).unwrap();
        kernels.sytrf(packed.triangle(), of_packed).unwrap().unwrap();
        type Solve<'s, T> = &'s dyn Fn(Matrix<T>);
        let solves: [Solve<T>; 4] = [
            &|x| kernels.gbtrs(band, of_band, false, x),
            &|x| kernels.sytrs(packed.triangle(), of_packed, x),
            &|x| kernels.trsm(T::ONE, full.matrix(), uplo, Diagonal::Stored, x),
            &|x| kernels.trmm(T::ONE, full.matrix(), uplo, Diagonal::Stored, x),
        ];
        for solve in solves {
            let x = case.column_major(&b);
            solve(x.matrix());
            assert_equal_rows(&x.read().transposed());
        }
    }
}
