//! Divide and conquer on a tridiagonal or bidiagonal matrix, after Cuppen, and Gu and Eisenstat.
//!
//! The tree is built from the leaves up with only the first and last row of each node's vectors. That
//! gives every value in O(n²) operations, and keeps each merge in O(n) numbers. `vectors` then forms
//! as many columns as are wanted.

use super::condensed::Condensed;
use super::secular::{Equation, Solution};
use crate::cuts::Cuts;
use crate::driver::Driver;
use crate::{Real, Side};
use ferroblas_kernels::{Batch, Declined, HasKernels, Matrix, Vector, View};
use std::ops::Range;

/// The least tolerance of a merge, as a share of its norm. No product in its equation then underflows.
const FINEST: f64 = 1e-32;
/// A division takes as long as this many operations.
pub(super) const FLOPS_PER_DIVISION: usize = 24;

/// What a merge may neglect: the lesser of a share of its own norm, and a fixed amount.
#[derive(Clone, Copy)]
pub(super) struct Tolerance {
    pub share: f64,
    pub amount: f64,
}

/// Some rows of the matrix. A bidiagonal node that is not the last has one more column than rows, and
/// its last right vector spans the null space.
pub(super) struct Node {
    /// In the order of the vectors, which is arbitrary.
    pub values: Vec<f64>,
    /// The first and the last row of the right vectors.
    ends: [Vec<f64>; 2],
    pub body: Body,
}

pub(super) enum Body {
    /// The left and the right vectors, each a square in column-major order.
    Leaf([Vec<f64>; 2]),
    Merge(Box<Merge>),
    /// No vectors are wanted.
    Dropped,
}

/// A node's vectors are its children's side by side, times the `turns`, times a matrix that holds the
/// solution's vectors and, for the values that have deflated, ones.
pub(super) struct Merge {
    pub children: [Node; 2],
    pub turns: Vec<Turn>,
    /// For each pole, and then each value that has deflated, its column among the children's.
    pub places: Vec<usize>,
    pub solution: Solution,
}

/// A rotation that has moved the `z` of one column into another's.
#[derive(Clone, Copy)]
pub(super) struct Turn {
    pub from: usize,
    pub into: usize,
    cos: f64,
    sin: f64,
}

impl Turn {
    fn emptying(z: &[f64], from: usize, into: usize) -> Self {
        let length = z[from].hypot(z[into]);
        let (cos, sin) =
            if length == 0.0 { (1.0, 0.0) } else { (z[into] / length, z[from] / length) };
        Self { from, into, cos, sin }
    }

    pub fn apply(self, row: &mut [f64]) {
        let Self { from, into, cos, sin } = self;
        (row[from], row[into]) =
            (cos * row[from] - sin * row[into], cos * row[into] + sin * row[from]);
    }

    pub fn undo(self, column: &mut [f64]) {
        Self { sin: -self.sin, ..self }.apply(column);
    }
}

impl Node {
    /// The order of that side's vectors.
    pub fn order(&self, side: Side) -> usize {
        if side == Side::Left { self.values.len() } else { self.ends[0].len() }
    }
}

/// How a tree is built.
#[derive(Clone, Copy)]
pub(super) struct Plan<'p> {
    pub matrix: &'p Condensed,
    pub tolerance: Tolerance,
    pub keeps_vectors: bool,
}

impl<T: Real> Driver<'_, T> {
    pub(super) fn divide(&self, plan: Plan, rows: Range<usize>) -> Result<Node, Declined> {
        let Condensed { d, e, is_bidiagonal } = plan.matrix;
        if rows.len() <= self.blocking.tree_leaf {
            return leaf(plan.matrix, rows);
        }
        // A bidiagonal matrix gives up its middle row, and a tridiagonal one is torn above that row.
        let middle = rows.start.midpoint(rows.end);
        let halves = [rows.start..middle, middle + usize::from(*is_bidiagonal)..rows.end];
        let mut children = self
            .map(Cuts::new(2, 1, 1), |uplo| [self.divide(plan, halves[uplo.start].clone())])
            .into_iter();
        let mut child = || children.next().expect("one for each half");
        let children = [child()?, child()?];
        let ties = if *is_bidiagonal {
            [d[middle], e[middle]]
        } else {
            [e[middle - 1].abs(), e[middle - 1]]
        };
        Ok(self.merge(plan, children, ties))
    }

    fn merge(&self, plan: Plan, children: [Node; 2], ties: [f64; 2]) -> Node {
        let ([above, below], squared) = (&children, plan.matrix.is_bidiagonal);
        let (middle, null) = (above.values.len(), if squared { &[0.0][..] } else { &[] });
        let mut d = [&above.values[..], null, &below.values].concat();
        let norm = d.iter().chain(&ties).fold(0.0, |most: f64, x| most.max(x.abs()));
        let (unit, order) =
            (if norm == 0.0 { 0.0 } else { ferroblas_kernels::Real::binade(norm) }, d.len());
        let scaled = |x: f64| if x == 0.0 { 0.0 } else { x / unit };
        d.iter_mut().for_each(|value| *value = scaled(*value));
        let factors =
            ties.map(scaled).map(|tie| if squared { tie } else { tie.abs().sqrt().copysign(tie) });
        let halves = [&above.ends[1], &below.ends[0]].into_iter().zip(factors);
        let mut z =
            Vec::from_iter(halves.flat_map(|(row, factor)| row.iter().map(move |x| factor * x)));
        let zeros = |node: &Node| vec![0.0; node.order(Side::Right)];
        let mut ends = [
            [&above.ends[0][..], &zeros(below)].concat(),
            [&zeros(above)[..], &below.ends[1]].concat(),
        ];

        let tolerance = plan.tolerance.share.min(plan.tolerance.amount / unit).max(2.0 * FINEST);
        let mut turns = Vec::new();
        if z.len() > order {
            turns.push(Turn::emptying(&z, order, middle));
            turns[0].apply(&mut z);
        }
        let (first, gain) = if squared { (Some(middle), 1.0) } else { (None, factors[0]) };
        let (mut places, count) =
            deflate(&mut d, &mut z, first, [tolerance, tolerance / gain], &mut turns);
        places.extend(order..z.len());
        let placed = |list: &[f64]| {
            Vec::from_iter(places.iter().filter_map(|&place| list.get(place).copied()))
        };
        for row in &mut ends {
            turns.iter().for_each(|turn| turn.apply(row));
            *row = placed(row);
        }
        let (mut values, mut z) = (placed(&d), placed(&z));
        z.truncate(count);
        let mut poles = values[..count].to_vec();
        if squared {
            // The middle row cannot deflate, and no other pole may equal its zero.
            z[0] = z[0].abs().max(FINEST).copysign(z[0]);
            poles[1..].iter_mut().for_each(|pole| *pole = pole.max(FINEST));
        }

        let weights = z.iter().map(|x| x * x).collect();
        let solution = self.solve(Equation { poles, weights, squared }, &z);
        for (value, root) in values.iter_mut().zip(&solution.roots) {
            *value = if squared {
                (root.pole * root.pole + root.offset).sqrt()
            } else {
                root.pole + root.offset
            };
        }
        values.iter_mut().for_each(|value| *value *= unit);
        // No merge follows the last, so nothing needs its ends.
        if order < plan.matrix.d.len() {
            self.multiply_ends(&solution, &mut ends);
        }
        let body = match plan.keeps_vectors {
            true => Body::Merge(Box::new(Merge { children, turns, places, solution })),
            false => Body::Dropped,
        };
        Node { values, ends, body }
    }

    /// Tasks of that many lines, each with that many divisions for each line.
    fn for_divisions(&self, lines: usize, passes: usize) -> Cuts {
        Cuts::new(
            lines,
            self.blocking.lines_per_task(lines, passes * lines * FLOPS_PER_DIVISION),
            8,
        )
    }

    fn solve(&self, equation: Equation, given_z: &[f64]) -> Solution {
        let count = equation.poles.len();
        let roots = self.map(self.for_divisions(count, 4), |part| {
            Vec::from_iter(part.map(|j| equation.root(j)))
        });
        let rows = Cuts::new(count, self.for_divisions(count, 1).longest().max(128), 8);
        let mut z = self.map(rows, |rows| equation.exact_z(&roots, rows));
        z.iter_mut().zip(given_z).for_each(|(exact, given)| *exact = exact.copysign(*given));
        Solution { poles: equation.poles, z, roots }
    }

    fn multiply_ends(&self, solution: &Solution, ends: &mut [Vec<f64>; 2]) {
        let count = solution.roots.len();
        let products = self.map(self.for_divisions(count, 2), |part| {
            let (mut rows, mut vector) = (ends.clone(), vec![0.0; count]);
            Vec::from_iter(part.map(|j| {
                let scale = solution.vector(Side::Right, j, &mut vector);
                let vector = Vector::from_slice(&mut vector);
                rows.each_mut().map(|row| {
                    scale * f64::kernels().dot(Vector::from_slice(&mut row[..count]), vector)
                })
            }))
        });
        for (j, [first, last]) in products.into_iter().enumerate() {
            (ends[0][j], ends[1][j]) = (first, last);
        }
    }
}

/// Sets aside the columns whose `z` is negligible, or can be made so by a turn. Returns the others,
/// ascending but after `first`, followed by those; and how many the others are.
fn deflate(
    d: &mut [f64],
    z: &mut [f64],
    first: Option<usize>,
    [tolerance, least_z]: [f64; 2],
    turns: &mut Vec<Turn>,
) -> (Vec<usize>, usize) {
    let (mut ascending, mut deflated): (Vec<_>, Vec<_>) =
        (0..d.len()).filter(|&j| Some(j) != first).partition(|&j| z[j].abs() > least_z);
    ascending.sort_by(|&i, &j| d[i].total_cmp(&d[j]));
    let mut kept = Vec::from_iter(first);
    for pair in ascending.windows(2) {
        let (turn, gap) = (Turn::emptying(z, pair[0], pair[1]), d[pair[1]] - d[pair[0]]);
        if gap * (turn.cos * turn.sin).abs() > tolerance {
            kept.push(pair[0]);
            continue;
        }
        turn.apply(z);
        d[pair[0]] += gap * turn.sin * turn.sin;
        d[pair[1]] -= gap * turn.sin * turn.sin;
        turns.push(turn);
        deflated.push(pair[0]);
    }
    kept.extend(ascending.last());
    let count = kept.len();
    kept.append(&mut deflated);
    (kept, count)
}

/// By the QR iteration.
fn leaf(matrix: &Condensed, rows: Range<usize>) -> Result<Node, Declined> {
    let (kernels, n, is_inner) = (f64::kernels(), rows.len(), rows.end < matrix.d.len());
    let (mut d, mut e) =
        (matrix.d[rows.clone()].to_vec(), matrix.e[rows.start..rows.end - 1].to_vec());
    let orders = if matrix.is_bidiagonal { [n, n + usize::from(is_inner)] } else { [0, n] };
    let height = orders[1].next_multiple_of(kernels.rotated_rows());
    let mut padded = orders.map(|order| vec![0.0; height * order]);
    let [left, right] = padded.each_mut().map(|all| {
        let order = all.len() / height;
        let identity = Matrix::from_slice(all, height, order);
        (0..order).for_each(|j| identity.set(j, j, 1.0));
        identity
    });
    let [to_left, to_right] = [left, right].map(|side| {
        move |batch: &Batch<f64>| kernels.rotate(batch, side.column_range(batch.columns()))
    });
    if matrix.is_bidiagonal {
        // The element in the extra column is chased up and out of it.
        let mut stray = if is_inner { matrix.e[rows.end - 1] } else { 0.0 };
        for i in (0..n).rev().filter(|_| is_inner) {
            let Turn { cos, sin, .. } = Turn::emptying(&[stray, d[i]], 0, 1);
            d[i] = cos * d[i] + sin * stray;
            kernels.rot(right.column(i), right.column(n), cos, sin);
            if i > 0 {
                (stray, e[i - 1]) = (-sin * e[i - 1], cos * e[i - 1]);
            }
        }
        kernels.bdsqr(&mut d, &mut e, [Some(&to_left), Some(&to_right)])?;
        for (j, value) in d.iter_mut().enumerate() {
            kernels.apply_beta(value.signum(), right.column(j));
            *value = value.abs();
        }
    } else {
        d[0] -= rows.start.checked_sub(1).map_or(0.0, |before| matrix.e[before].abs());
        d[n - 1] -= if is_inner { matrix.e[rows.end - 1].abs() } else { 0.0 };
        kernels.steqr(&mut d, &mut e, Some(&to_right))?;
    }
    let ends = [0, orders[1] - 1].map(|i| Vec::from_iter((0..orders[1]).map(|j| right.get(i, j))));
    let square = |side: usize| {
        padded[side].chunks(height).flat_map(|column| &column[..orders[side]]).copied().collect()
    };
    Ok(Node { values: d, ends, body: Body::Leaf([square(0), square(1)]) })
}
