//! Cuts a level-3 call into square tiles: which calls make each output tile.
//!
//! The output's tiles form *lines*, its columns or its rows, that do not depend on each other, so
//! threads or devices share a call by lines. Along a line of `trmm` or `trsm` the order matters, because they
//! work in place: `trsm` reads tiles that it has finished, and `trmm` ones that it has not begun.

use crate::{Diag, Level3, Op, Part, Side, Trans, Triangular, Uplo};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MatrixName {
    A,
    B,
    C,
}

/// A tile of an operand as it is stored, counted in tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TileIndex {
    pub operand: MatrixName,
    pub row: usize,
    pub column: usize,
}

impl MatrixName {
    /// The tile at this row and column of the operand, or of its transpose.
    pub fn at(self, trans: Trans, row: usize, column: usize) -> TileIndex {
        let (row, column) = trans.stored(row, column);
        TileIndex { operand: self, row, column }
    }
}

#[derive(Clone, Copy)]
pub struct Plan {
    pub call: Level3<()>,
    /// The side of a tile.
    pub edge: usize,
}

impl Plan {
    /// A tile's rows and columns.
    pub fn extent(&self, place: TileIndex) -> (usize, usize) {
        let (rows, columns) = self.size(place.operand);
        (self.side(rows, place.row), self.side(columns, place.column))
    }

    /// An operand's rows and columns.
    pub fn size(&self, operand: MatrixName) -> (usize, usize) {
        let Level3 { op, m, n, k, .. } = self.call;
        match (operand, op) {
            (MatrixName::C, _) | (MatrixName::B, Op::Symm { .. }) => (m, n),
            (MatrixName::A, Op::Gemm { trans_a, .. }) => trans_a.stored(m, k),
            (MatrixName::B, Op::Gemm { trans_b, .. }) => trans_b.stored(k, n),
            (_, Op::Syrk { trans, .. } | Op::Syr2k { trans, .. }) => trans.stored(n, k),
            (_, Op::Symm { .. } | Op::Trmm(_) | Op::Trsm(_)) => (k, k),
        }
    }

    pub fn part(&self, place: TileIndex) -> Part {
        match (place.operand, self.call.op) {
            _ if place.row != place.column => Part::All,
            (MatrixName::A, Op::Symm { uplo, .. })
            | (MatrixName::C, Op::Syrk { uplo, .. } | Op::Syr2k { uplo, .. }) => {
                Part::Triangle(uplo)
            }
            (MatrixName::A, Op::Trmm(flags) | Op::Trsm(flags)) => match flags.diag {
                Diag::NonUnit => Part::Triangle(flags.uplo),
                Diag::Unit => Part::UnitTriangle(flags.uplo),
            },
            _ => Part::All,
        }
    }

    pub fn lines(&self) -> usize {
        self.tiles(if self.lines_are_columns() { self.call.n } else { self.call.m })
    }

    /// How many tiles a line has.
    pub fn length(&self) -> usize {
        self.tiles(if self.lines_are_columns() { self.call.m } else { self.call.n })
    }

    fn lines_are_columns(&self) -> bool {
        match self.call.op {
            Op::Symm { side, .. }
            | Op::Trmm(Triangular { side, .. })
            | Op::Trsm(Triangular { side, .. }) => side == Side::Left,
            // The operand that stays on the device is then the larger, which devices can divide.
            _ => self.call.n >= self.call.m,
        }
    }

    /// Whether a line must be worked from its last tile to its first.
    pub fn is_backward(&self) -> bool {
        match self.call.op {
            Op::Trmm(flags) => !reads_later_tiles(flags),
            Op::Trsm(flags) => reads_later_tiles(flags),
            _ => false,
        }
    }

    /// The output tile at this position along this line, unless it lies in the other triangle.
    pub fn output(&self, position: usize, line: usize) -> Option<TileIndex> {
        let position = if self.is_backward() { self.length() - 1 - position } else { position };
        let across = if self.lines_are_columns() { Trans::No } else { Trans::Yes };
        let place = MatrixName::C.at(across, position, line);
        match self.call.op {
            Op::Syrk { uplo, .. } | Op::Syr2k { uplo, .. } => {
                is_stored(uplo, place.row, place.column).then_some(place)
            }
            _ => Some(place),
        }
    }

    /// How many tiles the inner size makes.
    pub fn layers(&self) -> usize {
        self.tiles(self.call.k)
    }

    /// The calls that turn an output tile from its old value into its final one.
    pub fn steps(&self, c: TileIndex) -> Vec<Level3<TileIndex>> {
        use {MatrixName::*, Trans::No};
        let Level3 { op, alpha, .. } = self.call;
        let (i, j, (m, n)) = (c.row, c.column, self.extent(c));
        let step = |op, l, a, b| Level3 {
            op,
            m,
            n,
            k: self.side(self.call.k, l),
            alpha,
            beta: 1.0,
            a,
            b,
            c,
        };
        // The term `l` of a product, with each factor an operand or its transpose.
        let term = |l, (a, trans_a): (MatrixName, _), (b, trans_b): (MatrixName, _)| {
            step(Op::Gemm { trans_a, trans_b }, l, a.at(trans_a, i, l), b.at(trans_b, l, j))
        };
        let sided = |side, l, square, other| match side {
            Side::Left => term(l, square, other),
            Side::Right => term(l, other, square),
        };
        let inner = 0..self.layers();
        let mut steps: Vec<_> = match op {
            Op::Gemm { trans_a, trans_b } => {
                inner.map(|l| term(l, (A, trans_a), (B, trans_b))).collect()
            }
            Op::Symm { side, uplo } => {
                let diagonal = side.order(i, j);
                let symm = |l| {
                    let (row, column) = if side == Side::Left { (i, l) } else { (l, j) };
                    let trans = if is_stored(uplo, row, column) { No } else { Trans::Yes };
                    match l == diagonal {
                        true => step(op, l, A.at(No, l, l), B.at(No, i, j)),
                        false => sided(side, l, (A, trans), (B, No)),
                    }
                };
                inner.map(symm).collect()
            }
            Op::Syrk { trans, .. } | Op::Syr2k { trans, .. } => {
                let second = if let Op::Syrk { .. } = op { A } else { B };
                let update = |l| {
                    let product = |x, y| term(l, (x, trans), (y, trans.flipped()));
                    match i == j {
                        true => {
                            [Some(step(op, l, A.at(trans, i, l), second.at(trans, i, l))), None]
                        }
                        false => [Some(product(A, second)), (second == B).then(|| product(B, A))],
                    }
                };
                inner.flat_map(update).flatten().collect()
            }
            Op::Trmm(flags) | Op::Trsm(flags) => {
                let diagonal = flags.side.order(i, j);
                let a = A.at(No, diagonal, diagonal);
                let others =
                    if reads_later_tiles(flags) { diagonal + 1..inner.end } else { 0..diagonal };
                let terms = others.map(|l| sided(flags.side, l, (A, flags.trans), (C, No)));
                let mut steps: Vec<_> = terms.collect();
                let own = step(op, diagonal, a, a);
                if let Op::Trmm(_) = op {
                    steps.insert(0, own);
                } else if steps.is_empty() {
                    steps.push(own);
                } else {
                    // Solve for alpha B less the terms, with the newest solution taken last.
                    if self.is_backward() {
                        steps.reverse();
                    }
                    steps.iter_mut().for_each(|step| step.alpha = -1.0);
                    steps[0].beta = alpha;
                    steps.push(Level3 { alpha: 1.0, ..own });
                }
                return steps;
            }
        };
        steps[0].beta = self.call.beta;
        steps
    }

    fn tiles(&self, size: usize) -> usize {
        size.div_ceil(self.edge)
    }

    /// How much of `size` the tile with this index covers.
    fn side(&self, size: usize, index: usize) -> usize {
        self.edge.min(size - index * self.edge)
    }
}

fn is_stored(uplo: Uplo, row: usize, column: usize) -> bool {
    match uplo {
        Uplo::Upper => row <= column,
        Uplo::Lower => row >= column,
    }
}

/// Whether an output tile's terms come from the tiles after it on its line, or from those before.
fn reads_later_tiles(flags: Triangular) -> bool {
    let upper = (flags.uplo == Uplo::Upper) == (flags.trans == Trans::No);
    upper == (flags.side == Side::Left)
}
