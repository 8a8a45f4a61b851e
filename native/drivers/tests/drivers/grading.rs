use crate::dense::{Dense, is_in};
use ferroblas_drivers::{ArrayMatrix, MatRef, Slice, Uplo, grading};

/// The same verdict must come from both halves, in full and in packed storage.
fn symmetric(a: &Dense) -> bool {
    let verdicts = [Uplo::Upper, Uplo::Lower].map(|uplo| {
        let (n, mut full) = (a.rows, a.only(uplo).elements);
        let mut packed =
            Vec::from_iter((0..n * n).filter(|at| is_in(uplo, at % n, at / n)).map(|at| full[at]));
        let (full, packed) = (Slice::new(&mut full), Slice::new(&mut packed));
        [MatRef::new(ArrayMatrix::new(&full, 0, n), n, n), MatRef::packed(&packed, 0, n, uplo)]
            .map(|a| grading::symmetric(a, uplo) > grading::EVEN_SCALES)
    });
    assert_eq!(verdicts, [[verdicts[0][0]; 2]; 2]);
    verdicts[0][0]
}

fn general(a: &Dense) -> bool {
    let verdicts = [a.clone(), a.transposed()].map(|Dense { rows, cols, mut elements }| {
        grading::general(MatRef::new(
            ArrayMatrix::new(&Slice::new(&mut elements), 0, rows),
            rows,
            cols,
        )) > grading::allowed_in_gesdd::<f64>()
    });
    assert_eq!(verdicts[0], verdicts[1]);
    verdicts[0]
}

#[test]
fn a_small_row_grades_a_symmetric_matrix_but_a_small_diagonal_alone_does_not() {
    let with_row = |scale: f64| {
        Dense::of(400, 400, |i, j| scale.powi(i32::from(i == 333) + i32::from(j == 333)))
    };
    assert!(!symmetric(&with_row(0.1)));
    assert!(symmetric(&with_row(0.05)));
    assert!(!symmetric(&with_row(0.0)));
    assert!(!symmetric(&with_row(1.0).map(|i, j, x| if i == j { 0.0 } else { x })));
}

#[test]
fn a_tridiagonal_row_counts_its_ties() {
    let is_graded = |mut d: [f64; 3], mut e: [f64; 2]| {
        let (d, e) = (Slice::new(&mut d), Slice::new(&mut e));
        grading::tridiagonal(MatRef::vector(&d, 0, 3, 1), MatRef::vector(&e, 0, 2, 1))
            > grading::EVEN_SCALES
    };
    assert!(is_graded([1.0, 1.0, 1e-6], [1.0, 1e-3]));
    assert!(!is_graded([1.0, 1.0, 1e-6], [1.0, 0.5]));
}

#[test]
fn the_spreads_of_rows_and_columns_multiply() {
    let scaled = |row: f64, col: f64| {
        Dense::of(
            5000,
            300,
            |i, j| if i == 4500 { row } else { 1.0 } * if j == 299 { col } else { 1.0 },
        )
    };
    assert!(!general(&scaled(1e-4, 1.0)) && !general(&scaled(0.0, 1e-4)));
    assert!(general(&scaled(1e-4, 1e-4)));
}
