//! Brings a call's arrays within a routine's reach, by pinning or by copying, and back again.

use super::Call;
use super::slots::{Argument, MOST_ARGUMENTS, Operand, Span};
use crate::arrays::{self, Direction, Pins};
use crate::errors::Failure;
use std::ops::Range;

impl Call<'_> {
    fn operand(&self, slot: usize) -> Option<Operand> {
        match self.slots[slot].argument() {
            Argument::Operand(operand) if operand.span.extent > 0 => Some(operand),
            _ => None,
        }
    }

    /// Points each argument, workspaces too, into its Java array.
    pub(super) fn pin(&mut self) -> Result<Pins<MOST_ARGUMENTS>, Failure> {
        let mut pins = Pins::none(self.env);
        for (slot, pointer) in self.slots.iter().zip(&mut self.pointers) {
            let (span, written) = match slot.argument() {
                Argument::Operand(operand) => (operand.span, operand.written),
                Argument::Work(work) => (work.span, true),
                _ => continue,
            };
            if span.extent > 0 {
                // SAFETY: Java lists each distinct array once.
                let elements = unsafe { pins.pin(span.array, self.arrays[span.array], written)? };
                *pointer = elements.cast::<u8>().wrapping_add(span.offset * span.element.bytes());
            }
        }
        Ok(pins)
    }

    /// Points each operand at a copy, or returns `None` if there is too little scratch. Outputs
    /// are copied too, so that what the routine leaves unwritten keeps its value.
    pub(super) fn copy_in(&mut self) -> Option<()> {
        let slots = 0..self.slots.len();
        for slot in slots.clone() {
            if let Some(operand) = self.operand(slot).filter(|_| self.pointers[slot].is_null()) {
                self.place_with_its_aliases(operand.span)?;
            }
        }
        for slot in slots {
            let Some(operand) = self.operand(slot) else { continue };
            self.transfer(Direction::FromJava, slot, operand, operand.is_dense());
        }
        Some(())
    }

    /// Writes back only the outputs' own elements: another thread may own the gaps.
    pub(super) fn copy_out(&self) {
        for slot in 0..self.slots.len() {
            let shown = |operand: &Operand| operand.written || self.memory.is_guarded();
            if let Some(operand) = self.operand(slot).filter(shown) {
                self.transfer(Direction::ToJava, slot, operand, false);
            }
        }
    }

    /// Operands that overlap in Java must overlap in the copy, so they share one block.
    fn place_with_its_aliases(&mut self, span: Span) -> Option<()> {
        let touching = |call: &Self, slot: usize, block: &Range<usize>| {
            let other = call.operand(slot)?.span;
            let range = other.range();
            (other.array == span.array && range.start < block.end && block.start < range.end)
                .then_some(range)
        };
        let mut block = span.range();
        loop {
            let ranges = (0..self.slots.len()).filter_map(|slot| touching(self, slot, &block));
            let grown = ranges
                .fold(block.clone(), |all, one| all.start.min(one.start)..all.end.max(one.end));
            if std::mem::replace(&mut block, grown) == block {
                break;
            }
        }
        let bytes = span.element.bytes();
        let start = self.memory.take(block.len() * bytes)?;
        for slot in 0..self.slots.len() {
            if let Some(range) = touching(self, slot, &block) {
                self.pointers[slot] = start.wrapping_add((range.start - block.start) * bytes);
            }
        }
        Some(())
    }

    /// In guarded mode the whole extent moves, so that a test sees any write outside the shape.
    fn transfer(&self, direction: Direction, slot: usize, operand: Operand, whole: bool) {
        if whole || self.memory.is_guarded() {
            self.copy_run(direction, slot, operand.span, 0..operand.span.extent);
        } else {
            operand.runs().for_each(|run| self.copy_run(direction, slot, operand.span, run));
        }
    }

    /// `run` counts from the argument's first element.
    pub(super) fn copy_run(
        &self,
        direction: Direction,
        slot: usize,
        span: Span,
        run: Range<usize>,
    ) {
        assert!(run.end <= span.extent);
        let native = self.pointers[slot].wrapping_add(run.start * span.element.bytes());
        let range = span.offset + run.start..span.offset + run.end;
        // SAFETY: Java checked the extent against the array, and the copy has room for the extent.
        unsafe {
            arrays::copy(self.env, direction, self.arrays[span.array], span.element, range, native)
        };
    }
}
