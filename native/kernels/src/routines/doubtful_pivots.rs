//! Looks at a triangular factor for a pivot on which a library and F2J could disagree.
//!
//! Whether a negligible pivot is exactly zero, and so reported, depends on the order of rounding.
//! And libraries multiply by the reciprocal of a subnormal one, which overflows.

use super::least_squares::{EXACT_FOR_OPERATIONS, NEGLIGIBLE_ULPS};

/// Whether the factor on and above the diagonal has such a pivot. The factor of a matrix that is
/// wider than it is high lies below. `below` and `above` count the stored diagonals.
pub fn has_doubtful_pivot<T: Into<f64>>(
    [rows, columns]: [i64; 2],
    [below, above]: [i64; 2],
    element: impl Fn(i64, i64) -> T,
) -> bool {
    let (epsilon, least) = match size_of::<T>() {
        4 => (f32::EPSILON.into(), f32::MIN_POSITIVE.into()),
        _ => (f64::EPSILON, f64::MIN_POSITIVE),
    };
    let at = |row: i64, column: i64| element(row, column).into().abs();
    (0..rows.min(columns)).any(|j| {
        let pivot: f64 = at(j, j);
        let largest = match rows < columns {
            true => ((j - below).max(0)..j).map(|column| at(j, column)).fold(0.0, f64::max),
            false => ((j - above).max(0)..j).map(|row| at(row, j)).fold(0.0, f64::max),
        };
        let length = rows.max(columns).min(below + above + 1) as f64;
        let negligible = pivot <= NEGLIGIBLE_ULPS * length.sqrt() * epsilon * largest;
        let could_be_exact = length * j as f64 * j.min(above) as f64 <= EXACT_FOR_OPERATIONS;
        (negligible && largest > 0.0 && could_be_exact) || (pivot > 0.0 && pivot < least)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn doubts(rows: i64, columns: i64, elements: &[f64]) -> bool {
        has_doubtful_pivot([rows, columns], [rows, columns], |i, j| {
            elements[(i + j * rows) as usize]
        })
    }

    #[test]
    fn a_pivot_is_judged_by_its_own_column_or_row() {
        assert!(!doubts(2, 2, &[1e30, 9.0, 1e-30, 1e-30]));
        assert!(doubts(2, 2, &[1.0, 0.0, 3.0, 1e-16]));
        assert!(doubts(2, 3, &[1.0, 3.0, 0.0, 1e-16, 0.0, 0.0]));
        assert!(doubts(1, 1, &[1e-310]));
        assert!(!doubts(2, 2, &[1.0, 0.0, 0.0, 0.0]), "a zero column is reported by all alike");
    }
}
