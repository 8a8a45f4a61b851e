//! Brings a call's arrays within a routine's reach, by pinning or by copying, and back again.

use super::NativeCall;
use super::memory::aligned_size;
use super::slots::{Argument, ArrayArgument, MOST_ARRAYS, Span};
use crate::arrays::{self, Direction, Element, Pins};
use crate::errors::JavaError;
use std::ops::Range;
use std::slice;

impl NativeCall<'_> {
    pub(super) fn operand(&self, slot: usize) -> Option<ArrayArgument> {
        match self.slots[slot].argument() {
            Argument::ArrayArgument(operand) if operand.span.extent > 0 => Some(operand),
            _ => None,
        }
    }

    /// Points each argument, workspaces too, into its Java array.
    pub(super) fn pin(
        &mut self,
        pins: &mut Pins<MOST_ARRAYS>,
        writes: bool,
    ) -> Result<(), JavaError> {
        for (slot, pointer) in self.slots.iter().zip(&mut self.pointers) {
            let (span, written) = match slot.argument() {
                Argument::ArrayArgument(operand) => (operand.span, operand.written),
                Argument::Work(work) => (work.span, true),
                _ => continue,
            };
            if span.extent > 0 {
                // SAFETY: Java lists each distinct array once.
                let elements =
                    unsafe { pins.pin(span.array, self.arrays[span.array], written && writes)? };
                *pointer = elements.cast::<u8>().wrapping_add(span.offset * span.element.bytes());
            }
        }
        Ok(())
    }

    /// What `copy_in` will take.
    pub(super) fn bytes_for_copies(&self) -> usize {
        let operands =
            || (0..self.slots.len()).filter_map(|slot| Some((slot, self.operand(slot)?)));
        let room = |(slot, operand): (usize, ArrayArgument)| {
            let (block, bytes) = (self.block_around(operand.span), operand.span.element.bytes());
            let shared =
                (0..slot).any(|earlier| self.part_of(earlier, operand.span, &block).is_some());
            let copy = if shared { 0 } else { aligned_size(block.len() * bytes) };
            copy + if self.keeps_original(operand) {
                aligned_size(operand.span.extent * bytes)
            } else {
                0
            }
        };
        operands().map(room).sum()
    }

    /// Points each operand at a copy. Outputs are copied too, as some routines read them.
    pub(super) fn copy_in(&mut self) {
        self.pointers.fill(std::ptr::null_mut());
        let slots = 0..self.slots.len();
        for slot in slots.clone() {
            if let Some(operand) = self.operand(slot).filter(|_| self.pointers[slot].is_null()) {
                self.place_with_its_aliases(operand.span);
            }
        }
        for slot in slots.clone() {
            let Some(operand) = self.operand(slot) else { continue };
            self.transfer(Direction::FromJava, slot, operand, operand.is_dense());
        }
        for slot in slots {
            let Some(operand) = self.operand(slot).filter(|&one| self.keeps_original(one)) else {
                continue;
            };
            let bytes = operand.span.element.bytes();
            self.originals[slot] = self.memory.take(operand.span.extent * bytes);
            for run in operand.runs() {
                let [from, to] = [self.pointers[slot], self.originals[slot]]
                    .map(|start| start.wrapping_add(run.start * bytes));
                // SAFETY: both blocks have room for the extent.
                unsafe { to.copy_from_nonoverlapping(from, run.len() * bytes) };
            }
        }
    }

    /// Writes back only what the routine has written: another thread may own the rest.
    pub(super) fn copy_out(&self) {
        for slot in 0..self.slots.len() {
            let shown = |operand: &ArrayArgument| operand.written || self.memory.is_guarded();
            match self.operand(slot).filter(shown) {
                Some(operand) if !self.keeps_original(operand) => {
                    self.transfer(Direction::ToJava, slot, operand, false)
                }
                Some(operand) if operand.span.element == Element::Double => {
                    self.copy_changes::<u64>(slot, operand)
                }
                Some(operand) => self.copy_changes::<u32>(slot, operand),
                None => {}
            }
        }
    }

    pub(super) fn has_doubtful_factor(&self) -> bool {
        (0..self.slots.len()).any(|slot| {
            match self.operand(slot).filter(|operand| operand.factor) {
                Some(ArrayArgument { span, region, .. }) if span.element == Element::Double => {
                    is_doubtful(self.elements::<f64>(self.pointers[slot], span), region)
                }
                Some(ArrayArgument { span, region, .. }) => {
                    is_doubtful(self.elements::<f32>(self.pointers[slot], span), region)
                }
                None => false,
            }
        })
    }

    /// Which elements a routine writes can depend on its flags and its data, so we look.
    fn keeps_original(&self, operand: ArrayArgument) -> bool {
        operand.written && !operand.whole && !self.memory.is_guarded()
    }

    fn copy_changes<Bits: PartialEq>(&self, slot: usize, operand: ArrayArgument) {
        let [now, before] = [self.pointers[slot], self.originals[slot]]
            .map(|start| self.elements::<Bits>(start, operand.span));
        for Range { mut start, end } in operand.runs() {
            while let Some(first) = (start..end).find(|&i| now[i] != before[i]) {
                start = (first..end).find(|&i| now[i] == before[i]).unwrap_or(end);
                self.copy_run(Direction::ToJava, slot, operand.span, first..start);
            }
        }
    }

    /// `start` is that of a copy of the span.
    fn elements<T>(&self, start: *mut u8, span: Span) -> &[T] {
        assert!(size_of::<T>() == span.element.bytes());
        // SAFETY: the copy lasts as long as this call, and no routine is running.
        unsafe { slice::from_raw_parts(start.cast(), span.extent) }
    }

    /// Operands that overlap in Java must overlap in the copy, so they share one block.
    fn place_with_its_aliases(&mut self, span: Span) {
        let (block, bytes) = (self.block_around(span), span.element.bytes());
        let start = self.memory.take(block.len() * bytes);
        for slot in 0..self.slots.len() {
            if let Some(range) = self.part_of(slot, span, &block) {
                self.pointers[slot] = start.wrapping_add((range.start - block.start) * bytes);
            }
        }
    }

    fn block_around(&self, span: Span) -> Range<usize> {
        let mut block = span.range();
        loop {
            let ranges = (0..self.slots.len()).filter_map(|slot| self.part_of(slot, span, &block));
            let grown = ranges
                .fold(block.clone(), |all, one| all.start.min(one.start)..all.end.max(one.end));
            if std::mem::replace(&mut block, grown) == block {
                return block;
            }
        }
    }

    /// That slot's range, if it touches this block of `span`'s array.
    fn part_of(&self, slot: usize, span: Span, block: &Range<usize>) -> Option<Range<usize>> {
        let other = self.operand(slot)?.span;
        let range = other.range();
        (other.array == span.array && range.start < block.end && block.start < range.end)
            .then_some(range)
    }

    /// In guarded mode the whole extent moves, so that a test sees any write outside the shape.
    fn transfer(&self, direction: Direction, slot: usize, operand: ArrayArgument, whole: bool) {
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

fn is_doubtful<T: Copy + Into<f64>>(elements: &[T], region: super::slots::Region) -> bool {
    let element = |row, column| elements[(region.start + row + column * region.step) as usize];
    ferroblas_builtin::has_doubtful_pivot(
        [region.rows, region.columns],
        [region.below, region.above],
        element,
    )
}
