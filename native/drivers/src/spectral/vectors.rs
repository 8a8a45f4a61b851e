//! Forms a tree's vectors, or multiplies by them, from the root down.

use super::tree::{Body, FLOPS_PER_DIVISION, Merge, Node};
use crate::cuts::Cuts;
use crate::driver::Driver;
use crate::storage::tiles::{open, with_temporary};
use crate::{Blocking, MatMut, Real, Side};
use ferroblas_kernels::halves::Engine;
use ferroblas_kernels::{Vector, View};
use std::ops::Range;

/// The spare elements for a tree of that order.
pub(super) fn spare(blocking: &Blocking, order: usize) -> usize {
    2 * blocking.panel.min(order) * (order + 1)
}

/// The bulk in which the nodes below the root are formed whole, for that many columns.
pub(super) fn bulk(order: usize, columns: usize) -> usize {
    let halves =
        std::iter::successors(Some(order / 2 + 1), |&half| (half > 2).then_some(half / 2 + 1));
    halves.filter(|&half| half <= columns).map(|half| half * half).sum()
}

impl Node {
    /// The multiplications for each column, if no node below is formed whole.
    fn cost(&self) -> usize {
        match &self.body {
            Body::Merge(merge) => merge.solution.roots.len().pow(2) + merge.cost_below(),
            _ => self.values.len().pow(2),
        }
    }
}

impl Merge {
    fn cost_below(&self) -> usize {
        self.children.iter().map(Node::cost).sum()
    }

    /// Each child, and its rows. A bidiagonal node's middle row lies between them on the left.
    fn halves(&self, side: Side, order: usize) -> [(&Node, Range<usize>); 2] {
        let [above, below] = &self.children;
        [(above, 0..above.order(side)), (below, order - below.order(side)..order)]
    }

    /// Writes a column of the node's own order into `to`, in the children's. `room` is as long.
    fn scatter<T: Real>(&self, from: &[f64], room: &mut [f64], to: Vector<T>) {
        self.places.iter().zip(from).for_each(|(&place, &x)| room[place] = x);
        self.turns
            .iter()
            .rev()
            .filter(|turn| turn.from < from.len())
            .for_each(|turn| turn.undo(room));
        store(room, 1.0, to);
    }

    /// The inverse of `scatter`, which spoils `from`.
    fn gather<T: Real>(&self, from: &mut [f64], room: &mut [f64], to: Vector<T>) {
        self.turns.iter().filter(|turn| turn.from < room.len()).for_each(|turn| turn.apply(from));
        self.places.iter().zip(&mut *room).for_each(|(&place, x)| *x = from[place]);
        store(room, 1.0, to);
    }
}

fn store<T: Real>(from: &[f64], scale: f64, to: Vector<T>) {
    assert!(from.len() == to.len());
    // Products with elements that are nearly subnormal would be many times slower, and change nothing.
    let least = T::TINY.sqrt().into() * T::EPSILON.into();
    let flushed = |x: f64| if x.abs() < least { 0.0 } else { x };
    from.iter().enumerate().for_each(|(i, x)| to.set(i, T::from_f64(flushed(scale * x))));
}

impl<'a, T: Real> Driver<'a, T> {
    /// Fills `x` with those of the node's vectors.
    pub(super) fn form_vectors(&self, node: &Node, side: Side, chosen: &[usize], x: MatMut<'a, T>) {
        if x.input().is_transposed() && x.rows() == x.cols() {
            self.form_vectors(node, side, chosen, x.transposed());
            return self.transpose(x);
        }
        let mut places = vec![0; chosen.len()];
        let order = self.form_grouped(node, side, chosen.iter().copied().enumerate().collect(), x);
        order.into_iter().enumerate().for_each(|(place, label)| places[label] = place);
        if !places.is_sorted() {
            self.permute_columns(x, &places);
        }
    }

    /// A vector that has deflated untouched is a child's, and zero in the other rows. Where many have,
    /// they are grouped by child, and cost this node nothing. Each vector comes after a label of the
    /// caller's, and the labels are returned in the order of the columns.
    fn form_grouped(
        &self,
        node: &Node,
        side: Side,
        chosen: Vec<(usize, usize)>,
        x: MatMut<'a, T>,
    ) -> Vec<usize> {
        let (mut own, mut passed) = (chosen.clone(), Vec::new());
        if let Body::Merge(merge) = &node.body {
            let mut is_mixed = vec![false; merge.places.len()];
            merge.places[..merge.solution.roots.len()]
                .iter()
                .for_each(|&place| is_mixed[place] = true);
            merge
                .turns
                .iter()
                .for_each(|turn| (is_mixed[turn.from], is_mixed[turn.into]) = (true, true));
            for (child, rows) in merge.halves(side, x.rows()) {
                let is_childs = |&mut (_, j): &mut (usize, usize)| {
                    !is_mixed[merge.places[j]] && rows.contains(&merge.places[j])
                };
                let of_child = own
                    .extract_if(.., is_childs)
                    .map(|(label, j)| (label, merge.places[j] - rows.start));
                passed.push((child, rows.clone(), Vec::from_iter(of_child)));
            }
            if 8 * own.len() > 7 * chosen.len() {
                (own, passed) = (chosen, Vec::new());
            }
        }
        let (mut labels, own): (Vec<_>, Vec<_>) = own.into_iter().unzip();
        self.form_in_full(node, side, &own, x.column_range(0..own.len()));
        for (child, rows, chosen) in passed.into_iter().filter(|(.., chosen)| !chosen.is_empty()) {
            let x = x.column_range(labels.len()..labels.len() + chosen.len());
            [0..rows.start, rows.end..x.rows()]
                .into_iter()
                .for_each(|rest| self.apply_beta_to_matrix(T::ZERO, x.row_range(rest)));
            labels.extend(self.form_grouped(child, side, chosen, x.row_range(rows)));
        }
        labels
    }

    fn form_in_full(&self, node: &Node, side: Side, chosen: &[usize], x: MatMut<'a, T>) {
        let order = node.order(side);
        self.for_each_column(x, |j, [own, room], column| match &node.body {
            Body::Merge(merge) => {
                let (j, count) = (chosen[j], merge.solution.roots.len());
                own.fill(0.0);
                if j < count {
                    let scale = merge.solution.vector(side, j, &mut own[..count]);
                    own.iter_mut().for_each(|x| *x *= scale);
                } else {
                    own[j] = 1.0;
                }
                merge.scatter(own, room, column);
            }
            Body::Leaf(vectors) => {
                store(
                    &vectors[usize::from(side == Side::Right)][chosen[j] * order..][..order],
                    1.0,
                    column,
                );
            }
            Body::Dropped => unreachable!("the tree was built for values alone"),
        });
        self.multiply_by_children(node, side, false, x);
    }

    /// Multiplies `x` by all the node's vectors, or by their transpose.
    pub(super) fn multiply_by_vectors(
        &self,
        node: &Node,
        side: Side,
        transposed: bool,
        x: MatMut<'a, T>,
    ) {
        let (order, all) = (node.order(side), || Vec::from_iter(0..node.order(side)));
        let Body::Merge(merge) = &node.body else {
            let (whole, driver) = self.take(order, order);
            driver.form_vectors(node, side, &all(), whole);
            return driver.multiply_whole(whole.transposed_if(transposed), x);
        };
        // A node that is formed whole takes one product, but gains nothing from deflation.
        let forming = order * merge.cost_below().min(order * order * 2 / 3);
        let is_worth_forming =
            x.cols() >= order && forming + x.cols() * order * order < x.cols() * node.cost();
        if let Some((whole, driver)) = self.take_bulk(order, order).filter(|_| is_worth_forming) {
            driver.form_vectors(node, side, &all(), whole);
            return driver.multiply_whole(whole.transposed_if(transposed), x);
        }
        let reorder = || {
            self.for_each_column(x, |_, [own, room], column| {
                own.iter_mut().enumerate().for_each(|(i, x)| *x = column.get(i).into());
                if transposed {
                    merge.gather(own, room, column)
                } else {
                    merge.scatter(own, room, column)
                }
            });
        };
        if transposed {
            self.multiply_by_children(node, side, true, x);
            reorder();
            self.multiply_by_solution(merge, side, true, x);
        } else {
            self.multiply_by_solution(merge, side, false, x);
            reorder();
            self.multiply_by_children(node, side, false, x);
        }
    }

    fn multiply_by_children(&self, node: &Node, side: Side, transposed: bool, x: MatMut<'a, T>) {
        if let (Body::Merge(merge), false) = (&node.body, x.is_empty()) {
            for (child, rows) in merge.halves(side, x.rows()) {
                self.multiply_by_vectors(child, side, transposed, x.row_range(rows));
            }
        }
    }

    /// The solution's vectors are made a panel at a time, and never all kept.
    fn multiply_by_solution(&self, merge: &Merge, side: Side, transposed: bool, x: MatMut<'a, T>) {
        let count = merge.solution.roots.len();
        let (x, width) = (x.row_range(0..count), self.blocking.panel.min(count));
        let (panel, driver) = self.take(count, width);
        driver.with_copies(x, |driver, old, new| {
            for roots in Cuts::new(count, width, 1).iter() {
                let panel = panel.column_range(0..roots.len());
                driver.for_each_column(panel, |j, [own, _], column| {
                    let scale = merge.solution.vector(side, roots.start + j, own);
                    store(own, scale, column);
                });
                if transposed {
                    driver.gemm(
                        T::ONE,
                        panel.input().transposed(),
                        old.input(),
                        T::ZERO,
                        new.row_range(roots),
                    );
                } else {
                    let beta = if roots.start == 0 { T::ZERO } else { T::ONE };
                    driver.gemm(T::ONE, panel.input(), old.row_range(roots).input(), beta, new);
                }
            }
        });
    }

    /// `x = whole * x`
    fn multiply_whole(&self, whole: MatMut<'a, T>, x: MatMut<'a, T>) {
        if whole.rows() > self.blocking.leaf {
            return self.with_copies(x, |driver, old, new| {
                driver.gemm(T::ONE, whole.input(), old.input(), T::ZERO, new)
            });
        }
        self.for_each(self.strips(x, 2 * x.rows() * x.rows()), |cols| {
            open([whole.input()], [x.column_range(cols)], |[whole], [x]| {
                with_temporary(x.rows(), x.cols(), |old| {
                    T::kernels().copy_matrix(x, old);
                    T::kernels().matmul(T::ONE, whole, old, T::ZERO, x);
                });
            });
        });
    }

    /// Runs `body` on a copy of some columns of `x` and on those columns, until all have had their turn.
    fn with_copies(&self, x: MatMut<'a, T>, body: impl Fn(&Self, MatMut<'a, T>, MatMut<'a, T>)) {
        for cols in Cuts::new(x.cols(), self.spare.len() / x.rows().max(1), 1).iter() {
            let ((copy, driver), part) = (self.take(x.rows(), cols.len()), x.column_range(cols));
            driver.copy(part.input(), copy);
            body(&driver, copy, part);
        }
    }

    /// `task` gets a column's index, two lists of its length, and the column.
    fn for_each_column(
        &self,
        x: MatMut<T>,
        task: impl Fn(usize, [&mut [f64]; 2], Vector<T>) + Sync,
    ) {
        let width = self.blocking.lines_per_task(x.cols(), 2 * FLOPS_PER_DIVISION * x.rows());
        self.for_each(Cuts::new(x.cols(), width, 1), |cols| {
            let (mut own, mut room) = (vec![0.0; x.rows()], vec![0.0; x.rows()]);
            open([], [x.column_range(cols.clone())], |[], [x]| {
                (0..cols.len())
                    .for_each(|j| task(cols.start + j, [&mut own, &mut room], x.column(j)));
            });
        });
    }
}
