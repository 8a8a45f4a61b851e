//! Gives a routine the workspace that it would like. Callers often pass the least that is legal,
//! which forces unblocked code, and today's LAPACK sometimes needs more than 3.1.1 documented.

use super::slots::{Argument, MOST_ARGUMENTS, Work};
use super::{Call, Stop};
use crate::arrays::{Direction, Element};

impl Call<'_> {
    fn work(&self, slot: usize) -> Option<Work> {
        match self.slots[slot].argument() {
            Argument::Work(work) => Some(work),
            _ => None,
        }
    }

    /// The slot of the length that belongs to a workspace.
    fn length_of(&self, slot: usize) -> Option<usize> {
        self.slots
            .iter()
            .position(|other| matches!(other.argument(), Argument::Length { work } if work == slot))
    }

    /// Points each workspace at enough memory: the caller's if that is pinned and will do.
    pub(super) fn provide_workspace(&mut self) -> Result<(), Stop> {
        let mut lengths = [None; MOST_ARGUMENTS];
        for (slot, length) in lengths.iter_mut().enumerate().take(self.slots.len()) {
            let Some(work) = self.work(slot) else { continue };
            *length = self.length_of(slot);
            if length.is_none() {
                self.provide(slot, work, work.library.max(work.span.extent))?;
            }
        }
        if lengths.iter().all(Option::is_none) {
            return Ok(());
        }
        let wishes = self.query(&lengths)?;
        for (slot, length) in lengths.into_iter().enumerate() {
            let Some((length, work)) = length.and_then(|length| Some((length, self.work(slot)?)))
            else {
                continue;
            };
            let least = work.library.max(work.span.extent).max(1);
            let best = wishes[slot].max(least);
            let given = match self.provide(slot, work, best) {
                Err(_) if !self.substitute => self.provide(slot, work, least).map(|()| least)?,
                provided => provided.map(|()| best)?,
            };
            *self.slots[length].value() = given as i64;
        }
        Ok(())
    }

    fn provide(&mut self, slot: usize, work: Work, length: usize) -> Result<(), Stop> {
        if i32::try_from(length).is_err() {
            return Err(Stop::NoScratch);
        }
        if self.pointers[slot].is_null() || length > work.span.extent {
            let bytes = work.span.element.bytes();
            self.pointers[slot] = self.memory.take(length * bytes).ok_or(Stop::NoScratch)?;
            self.owns[slot] = true;
            // SAFETY: `keeps` is at most the extent, which is at most `length`.
            // The caller gets these elements, so they must not hold another call's data.
            unsafe { self.pointers[slot].write_bytes(0, work.keeps * bytes) };
        }
        Ok(())
    }

    /// The best length for each workspace that has one. The operands are the real ones, since some
    /// routines read them in a query.
    fn query(
        &mut self,
        lengths: &[Option<usize>; MOST_ARGUMENTS],
    ) -> Result<[usize; MOST_ARGUMENTS], Stop> {
        let mut answers = [[0_u64; 2]; MOST_ARGUMENTS];
        let mut values = [0; MOST_ARGUMENTS];
        let pointers = self.pointers;
        for (slot, value) in self.slots.iter_mut().zip(&mut values) {
            *value = *slot.value();
        }
        for (slot, answer) in answers.iter_mut().enumerate() {
            if let Some(length) = lengths[slot] {
                *self.slots[length].value() = -1;
                self.pointers[slot] = answer.as_mut_ptr().cast();
            }
        }
        let outcome = self.call_routine();
        self.pointers = pointers;
        for (slot, value) in self.slots.iter_mut().zip(values) {
            *slot.value() = value;
        }
        outcome.map_err(Stop::before_any_change)?;
        Ok(std::array::from_fn(|slot| {
            let element = lengths[slot].and_then(|_| self.work(slot)).map(|work| work.span.element);
            element.map_or(0, |element| length_in(answers[slot][0], element))
        }))
    }

    /// Hands back the results at the start of each workspace that was ours. Nothing may be pinned.
    pub(super) fn return_kept_work(&self) {
        for slot in (0..self.slots.len()).filter(|&slot| self.owns[slot]) {
            if let Some(work) = self.work(slot).filter(|work| work.keeps > 0) {
                self.copy_run(Direction::ToJava, slot, work.span, 0..work.keeps);
            }
        }
    }
}

/// An answer that overflowed to a negative number counts as none.
fn length_in(bits: u64, element: Element) -> usize {
    const EXACT_IN_FLOAT: f32 = (1 << f32::MANTISSA_DIGITS) as f32;
    match element {
        Element::Int => (bits as i32).max(0) as usize,
        Element::Double => f64::from_bits(bits) as usize,
        Element::Float => match f32::from_bits(bits as u32) {
            perhaps_rounded_down @ EXACT_IN_FLOAT.. => perhaps_rounded_down.next_up() as usize,
            exact => exact as usize,
        },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_float_answer_is_never_too_small() {
        for length in [1, 4096, (1 << 24) + 1, (1 << 28) + 7] {
            let answer = length_in((length as f32).to_bits().into(), Element::Float);
            assert!((length..=length + length / 1_000_000).contains(&answer), "{length}: {answer}");
        }
    }

    #[test]
    fn nonsense_counts_as_no_answer() {
        assert_eq!(length_in((-5.0_f64).to_bits(), Element::Double), 0);
        assert_eq!(length_in(f64::NAN.to_bits(), Element::Double), 0);
        assert_eq!(length_in(u64::from(u32::MAX), Element::Int), 0);
    }
}
