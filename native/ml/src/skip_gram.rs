//! Skip-gram with hierarchical softmax. Spark's tasks may share the matrices and race on them, so a
//! value that is checked is read only once.

use crate::strips::{Rows, Strip, add_scaled, dots, in_strips};
use crate::{MlKernels, column_at, is_list, is_table};
use ferroblas_kernels::lanes::{Lanes, prefetch};
use ferroblas_kernels::{Matrix, Vector, View};

const DEEPEST: usize = 64;

/// The way to a word: the distinct nodes that it passes, and the turn at each.
#[derive(Clone, Copy)]
pub struct Path<'a> {
    pub nodes: Vector<'a, i32>,
    pub codes: Vector<'a, i32>,
}

/// The logistic function of `p`, within `limit` of zero, is `table[(p + limit) * steps]`.
#[derive(Clone, Copy)]
pub struct Sigmoid<'a> {
    pub limit: f32,
    pub steps: f64,
    pub table: Vector<'a, f32>,
}

impl MlKernels {
    pub fn skip_gram(
        self,
        contexts: Vector<i32>,
        path: Path,
        rate: f64,
        sigmoid: Sigmoid,
        words: Matrix<f32>,
        nodes: Matrix<f32>,
        updates: Vector<i32>,
    ) {
        assert!(path.nodes.len() <= DEEPEST && path.codes.len() == path.nodes.len());
        assert!(words.into_raw().1[0] == 1 && is_table(nodes, words.rows(), words.cols()));
        assert!(is_list(updates, nodes.cols()));
        compiled!(self, V: Single, train::<V>(contexts, path, rate, sigmoid, words, nodes, updates));
    }
}

/// # Safety
/// The CPU has `V`'s instruction set. The shapes are those that the method above checks, and the
/// path is no longer than `DEEPEST`.
#[inline(always)]
unsafe fn train<V: Lanes<Real = f32>>(
    contexts: Vector<i32>,
    path: Path,
    rate: f64,
    sigmoid: Sigmoid,
    words: Matrix<f32>,
    nodes: Matrix<f32>,
    updates: Vector<i32>,
) {
    let depth = path.nodes.len();
    // Past the path's end any valid column is used, and its products are dropped.
    let mut columns = [nodes.at(0, 0); DEEPEST];
    for d in 0..depth {
        columns[d] = column_at(nodes, path.nodes.get(d));
    }
    // The rare words and the deep nodes are in no cache, and this way their misses overlap.
    for d in depth / 2..depth {
        prefetch_column(columns[d], nodes.rows());
    }
    for c in 0..contexts.len() {
        prefetch_column(column_at(words, contexts.get(c)), words.rows());
    }
    let mut products = [0.0; DEEPEST];
    let mut steps = [(nodes.at(0, 0), 0.0); DEEPEST];
    for c in 0..contexts.len() {
        let word = column_at(words, contexts.get(c));
        for d in (0..depth).step_by(4) {
            let four = [columns[d], columns[d + 1], columns[d + 2], columns[d + 3]];
            products[d..d + 4].copy_from_slice(&dots::<V>(word, four, words.rows()));
        }
        let mut count = 0;
        for d in 0..depth {
            if products[d].abs() < sigmoid.limit {
                let place = f64::from(products[d] + sigmoid.limit) * sigmoid.steps;
                let chance = sigmoid.table.get(place as u32 as usize);
                let error = 1i32.wrapping_sub(path.codes.get(d)) as f32 - chance;
                steps[count] = (columns[d], (f64::from(error) * rate) as f32);
                count += 1;
                let node = path.nodes.get(d) as usize;
                updates.set(node, updates.get(node).wrapping_add(1));
            }
        }
        in_strips::<V>(words.rows(), &mut Step { word, nodes: &steps[..count] });
    }
}

#[inline(always)]
fn prefetch_column(column: *const f32, len: usize) {
    (0..len + 15).step_by(16).for_each(|i| prefetch(column.wrapping_add(i)));
}

/// Moves a word and its nodes towards each other, each node by its own factor.
struct Step<'a> {
    word: *mut f32,
    nodes: &'a [(*mut f32, f32)],
}

impl<V: Lanes<Real = f32>> Strip<V> for Step<'_> {
    #[inline(always)]
    unsafe fn run<const N: usize>(&mut self, rows: Rows<V, N>) {
        let (word, mut change) = (rows.read(self.word), [V::zero(); N]);
        for &(column, factor) in self.nodes {
            let node = rows.read(column);
            change = add_scaled(change, node, factor);
            rows.write(add_scaled(node, word, factor), column);
        }
        rows.write(add_scaled(word, change, 1.0), self.word);
    }
}
