//! Gives a routine the workspace that it would like. Callers often pass the least that is legal,
//! which forces unblocked code, and today's LAPACK sometimes needs more than 3.1.1 documented.

use super::answers::{self, Answers};
use super::slots::{Argument, MOST_ARGUMENTS, Work};
use super::{NativeCall, Stop};
use crate::arrays::{Direction, Element};
use crate::bound::Admission;

/// For each slot that is a workspace, its number of elements.
pub type Lengths = [usize; MOST_ARGUMENTS];

impl NativeCall<'_> {
    #[inline(always)]
    pub(super) fn work(&self, slot: usize) -> Option<Work> {
        match self.slots[slot].argument() {
            Argument::Work(work) => Some(work),
            _ => None,
        }
    }

    pub(super) fn has_lengths(&self) -> bool {
        self.slots.iter().any(|slot| matches!(slot.argument(), Argument::Length { .. }))
    }

    pub(super) fn least_lengths(&self) -> Lengths {
        let mut lengths = [0; _];
        for (slot, length) in lengths.iter_mut().enumerate().take(self.slots.len()) {
            *length = self.work(slot).map_or(0, |work| work.library.max(work.span.extent));
        }
        lengths
    }

    /// The best lengths. The operands must be pinned if the routine has a length to ask about.
    pub(super) fn ask_for_lengths(&mut self, admission: &mut Admission) -> Result<Lengths, Stop> {
        let mut lengths = self.least_lengths();
        if !self.has_lengths() {
            return Ok(lengths);
        }
        let question = self.question();
        let answers = match question.and_then(answers::recall) {
            Some(known) => known,
            None => self.query(admission)?,
        };
        question.inspect(|&question| answers::remember(question, answers));
        for (work, answer) in self.sized_workspaces().zip(answers) {
            // The caller may have far more than the routine can use, and a copy must not mirror that.
            let Work { library, keeps, .. } = self.work(work).expect("a length has a workspace");
            if answer > 0 {
                lengths[work] = answer.max(library).max(keeps);
            }
        }
        Ok(lengths)
    }

    /// The slots of the workspaces that have a length.
    fn sized_workspaces(&self) -> impl Iterator<Item = usize> {
        self.slots.iter().filter_map(|slot| match slot.argument() {
            Argument::Length { work, .. } => Some(work),
            _ => None,
        })
    }

    /// A digest of all that a query's answer depends on, unless it reads an array.
    fn question(&mut self) -> Option<u64> {
        let mut digest = answers::digest(0, self.binding.address.addr() as u64);
        for slot in self.slots.iter_mut() {
            match slot.argument() {
                Argument::Length { is_of_scalars: false, .. } => return None,
                Argument::Value | Argument::Flag => {
                    digest = answers::digest(digest, slot.value().cast_unsigned())
                }
                _ => {}
            }
        }
        Some(digest)
    }

    fn query(&mut self, admission: &mut Admission) -> Result<Answers, Stop> {
        let mut answers = [[0_u64; 2]; MOST_ARGUMENTS];
        let mut values = [0; MOST_ARGUMENTS];
        let pointers = self.pointers;
        for (slot, (value, answer)) in
            values.iter_mut().zip(&mut answers).enumerate().take(self.slots.len())
        {
            *value = *self.slots[slot].value();
            if self.pointers[slot].is_null() {
                self.pointers[slot] = answer.as_mut_ptr().cast();
            }
        }
        for slot in self.slots.iter_mut() {
            if let Argument::Length { work, .. } = slot.argument() {
                *slot.value() = -1;
                self.pointers[work] = answers[work].as_mut_ptr().cast();
            }
        }
        let outcome = self.call_routine(admission);
        self.pointers = pointers;
        for (slot, value) in self.slots.iter_mut().zip(values) {
            *slot.value() = value;
        }
        outcome.map_err(Stop::before_any_change)?;
        let mut lengths = Answers::default();
        for (work, length) in self.sized_workspaces().zip(&mut lengths) {
            let element = self.work(work).expect("a length has a workspace").span.element;
            *length = length_in(answers[work][0], element);
        }
        Ok(lengths)
    }

    /// Points each workspace at that much memory: the caller's if that is pinned and will do.
    pub(super) fn provide_workspace(&mut self, lengths: &Lengths) {
        for (slot, &length) in lengths.iter().enumerate().take(self.slots.len()) {
            match self.slots[slot].argument() {
                Argument::Length { work, .. } => {
                    *self.slots[slot].value() = lengths[work].max(1) as i64
                }
                Argument::Work(work)
                    if self.pointers[slot].is_null() || length > work.span.extent =>
                {
                    let bytes = work.span.element.bytes();
                    self.pointers[slot] = self.memory.take(length.max(1) * bytes);
                    self.owns[slot] = true;
                    // SAFETY: `keeps` is at most `length`.
                    // The caller gets these elements, so they must not hold another call's data.
                    unsafe { self.pointers[slot].write_bytes(0, work.keeps * bytes) };
                }
                _ => {}
            }
        }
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
