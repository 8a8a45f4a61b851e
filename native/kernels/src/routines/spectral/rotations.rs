//! Collects an iteration's rotations, to apply many at a time.

use super::plane::Rotation;
use crate::real::Real;
use crate::simd::rotations::Chain;
use crate::table::Kernels;
use crate::view::{Matrix, Vector, View};
use crate::workspace::WorkMatrix;

const MOST_CHAINS: usize = 32;
/// A matrix up to this order stays in the first cache anyway.
const CACHED_UP_TO: usize = 48;

type Sink<'a, T> = &'a dyn Fn(&[Chain], Vector<T>);

/// The rotations that have yet to be applied to the columns of a matrix.
pub(super) struct Rotations<'a, T> {
    kernels: &'a Kernels<T>,
    /// Of the workspace; empty where no vectors are wanted.
    target: Matrix<'a, T>,
    /// Takes the chains and their angles, in place of a target.
    sink: Option<Sink<'a, T>>,
    angles: Vector<'a, T>,
    used: usize,
    chains: [Chain; MOST_CHAINS],
    chain_count: usize,
}

impl<'a, T: Real> Rotations<'a, T> {
    /// The workspace for the rotations of that many columns, for each of `matrices`.
    pub(super) fn workspace(columns: usize, matrices: usize) -> WorkMatrix {
        WorkMatrix::Unset(Self::len(columns, true), matrices)
    }

    /// The angles that are collected at a time.
    pub(super) fn len(columns: usize, are_applied: bool) -> usize {
        2 * columns * if columns > CACHED_UP_TO && are_applied { MOST_CHAINS } else { 3 }
    }

    pub(super) fn handed_to(
        kernels: &'a Kernels<T>,
        sink: Sink<'a, T>,
        angles: Vector<'a, T>,
    ) -> Self {
        // SAFETY: the target is empty, or whole columns of a matrix of the workspace.
        Self {
            sink: Some(sink),
            ..unsafe { Self::new(kernels, Matrix::from_slice(&mut [], 0, 0), angles) }
        }
    }

    /// # Safety
    /// `target` is empty, or whole columns of a matrix of the workspace, and so padded to whole
    /// vectors.
    pub(super) unsafe fn new(
        kernels: &'a Kernels<T>,
        target: Matrix<'a, T>,
        angles: Vector<'a, T>,
    ) -> Self {
        let chains = [Chain { first_column: 0, rotations: 0, backwards: false }; MOST_CHAINS];
        Self { kernels, target, sink: None, angles, used: 0, chains, chain_count: 0 }
    }

    /// Starts a chain, and returns the places of its rotations, which must all be set.
    #[inline]
    pub(super) fn chain(
        &mut self,
        first_column: usize,
        backwards: bool,
        rotations: usize,
    ) -> Angles<'a, T> {
        let len = 2 * rotations;
        if self.chain_count == MOST_CHAINS || self.used + len > self.angles.len {
            self.flush();
        }
        let last =
            if backwards { first_column.wrapping_sub(rotations) } else { first_column + rotations };
        assert!(self.target.is_empty() || first_column.max(last) < self.target.cols);
        self.chains[self.chain_count] =
            Chain { first_column: first_column as u32, rotations: rotations as u32, backwards };
        (self.chain_count, self.used) = (self.chain_count + 1, self.used + len);
        Angles(self.angles.part(self.used - len..self.used))
    }

    pub(super) fn flush(&mut self) {
        if let Some(sink) = self.sink {
            sink(&self.chains[..self.chain_count], self.angles);
        } else if !self.target.is_empty() {
            // SAFETY: `new`'s caller has padded the target, and `chain` has checked each chain's columns.
            unsafe {
                (self.kernels.loops.rotate)(
                    &self.chains[..self.chain_count],
                    self.angles.ptr,
                    self.target,
                )
            };
        }
        (self.chain_count, self.used) = (0, 0);
    }
}

#[derive(Clone, Copy)]
pub(super) struct Angles<'a, T>(Vector<'a, T>);

impl<T: Real> Angles<'_, T> {
    #[inline(always)]
    pub(super) fn set(self, step: usize, rotation: Rotation<T>) {
        self.0.set(2 * step, rotation.cos);
        self.0.set(2 * step + 1, rotation.sin);
    }
}
