//! Reorders a real Schur form, by Bai and Demmel's direct exchange of neighbouring blocks (1993).

use super::plane::Rotation;
use super::schur::{rotate, split_pair};
use crate::real::Real;
use crate::view::{Matrix, View};

/// Moves the `size` rows from `from` up to `to`, and updates the vectors `z`. Returns false, with
/// the form still right, if it stops at a block whose eigenvalues are too close to pass.
pub(super) fn move_up<T: Real>(
    t: Matrix<T>,
    z: Matrix<T>,
    mut from: usize,
    size: usize,
    to: usize,
) -> bool {
    while from > to {
        let above = if from > to + 1 && t.get(from - 1, from - 2) != T::ZERO { 2 } else { 1 };
        from -= above;
        if !exchange(t, z, from, above, size) {
            return false;
        }
    }
    true
}

/// For the blocks of orders `p` and `q` from row `k`.
fn exchange<T: Real>(t: Matrix<T>, z: Matrix<T>, k: usize, p: usize, q: usize) -> bool {
    let (order, mut elements) = (p + q, [T::ZERO; 16]);
    let (block, trial) =
        (t.block(k..k + order, k..k + order), Matrix::from_slice(&mut elements, order, order));
    let places = || (0..order).flat_map(|j| (0..order).map(move |i| (i, j)));
    places().for_each(|(i, j)| trial.set(i, j, block.get(i, j)));
    let largest = places().fold(T::ZERO, |most, (i, j)| most.max(block.get(i, j).abs()));

    // The rotations that make the lower block's invariant subspace triangular bring that block up.
    let mut basis = invariant_subspace(trial, p, (T::EPSILON * largest).max(T::TINY));
    let (basis, mut rotations) = (Matrix::from_slice(&mut basis, 4, 2), [(0, Rotation::NONE); 4]);
    let steps = (0..q).flat_map(|j| (j..j + p).rev().map(move |i| (i, j)));
    for ((i, j), kept) in steps.zip(&mut rotations) {
        let rotation = Rotation::onto_axis(basis.get(i, j), basis.get(i + 1, j)).0;
        for both in [basis, trial, trial.transposed()] {
            rotate(rotation, both.row(i), both.row(i + 1));
        }
        *kept = (i, rotation);
    }
    let is_cleared = |(i, j): (usize, usize)| i >= q && j < q;
    let tolerance = (T::from_f64(10.0) * T::EPSILON * largest).max(T::TINY);
    if !places().filter(|&place| is_cleared(place)).all(|(i, j)| trial.get(i, j).abs() <= tolerance)
    {
        return false;
    }
    // A real eigenvalue keeps its bits.
    if q == 1 {
        trial.set(0, 0, block.get(p, p));
    }
    if p == 1 {
        trial.set(q, q, block.get(0, 0));
    }
    places().for_each(|(i, j)| {
        block.set(i, j, if is_cleared((i, j)) { T::ZERO } else { trial.get(i, j) })
    });
    for &(i, rotation) in &rotations[..p * q] {
        for both in [t.column_range(k + order..t.cols).transposed(), t.row_range(0..k), z] {
            rotate(rotation, both.column(k + i), both.column(k + i + 1));
        }
    }
    [(k, q), (k + q, p)]
        .into_iter()
        .filter(|&(_, size)| size == 2)
        .for_each(|(at, _)| split_pair(t, z, at));
    true
}

/// Four rows and two columns that hold `[X; I]`, where `A X - X B = -C` for the matrix `[A C; 0 B]`
/// and an `A` of order `p`. No pivot is taken as less than `least`.
fn invariant_subspace<T: Real>(t: Matrix<T>, p: usize, least: T) -> [T; 8] {
    let (q, mut basis) = (t.rows - p, [T::ZERO; 8]);
    // One equation for each element of `X`, with its right-hand side last.
    let (count, mut system, mut unknowns) = (p * q, [[T::ZERO; 5]; 4], [0, 1, 2, 3]);
    for (i, j) in (0..q).flat_map(|j| (0..p).map(move |i| (i, j))) {
        let equation = &mut system[i + p * j];
        (0..p).for_each(|l| equation[l + p * j] = t.get(i, l));
        (0..q).for_each(|l| equation[i + p * l] = equation[i + p * l] - t.get(p + l, p + j));
        (equation[4], basis[p + j + 4 * j]) = (-t.get(i, p + j), T::ONE);
    }
    for step in 0..count {
        let rest = (step..count).flat_map(|i| (step..count).map(move |j| (i, j)));
        let (row, column) = rest.fold((step, step), |(a, b), (i, j)| {
            if system[i][j].abs() > system[a][b].abs() { (i, j) } else { (a, b) }
        });
        system.swap(step, row);
        system.iter_mut().for_each(|equation| equation.swap(step, column));
        unknowns.swap(step, column);
        system[step][step] = system[step][step].abs().max(least).with_sign_of(system[step][step]);
        let pivot = system[step];
        for equation in &mut system[step + 1..count] {
            let factor = equation[step] / pivot[step];
            (step..5).for_each(|j| equation[j] = equation[j] - factor * pivot[j]);
        }
    }
    let place = |step: usize| unknowns[step] % p + 4 * (unknowns[step] / p);
    for step in (0..count).rev() {
        let known =
            (step + 1..count).fold(T::ZERO, |sum, j| sum + system[step][j] * basis[place(j)]);
        basis[place(step)] = (system[step][4] - known) / system[step][step];
    }
    basis
}
