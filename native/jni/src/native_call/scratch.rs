//! How much scratch a call needs. That follows from its arguments and the cap alone, so that what
//! other threads hold can make it wait, but never change its algorithm.

use super::memory::aligned_size;
use super::slots::Argument;
use super::workspace::Lengths;
use super::{Access, NativeCall};
use ferroblas_backends::BYTES_PER_CALLER;
use ferroblas_scratch::{POOL, Pool, Shortage};

/// A library's products pack up to 384 rows of an operand, at full width, into one buffer.
const PACKED_BYTES_PER_COLUMN: usize = 384 * size_of::<f64>();
const LARGEST_BUFFER: usize = 32 << 20;
/// With fewer operations for each element, a routine makes no products.
const PRODUCTS_FROM: usize = 32;

pub struct ScratchNeeds {
    pub lengths: Lengths,
    bytes: usize,
    /// What the library may touch of its own buffers, beyond every caller's share.
    pub in_library: usize,
}

impl NativeCall<'_> {
    /// The scratch for a call: with the best workspace if that can ever fit, else with the
    /// least. A substitute routine always takes the best.
    pub(super) fn plan_scratch(&self, access: Access, best: Lengths) -> ScratchNeeds {
        let needs = self.scratch_with(access, best);
        let fits = self.is_at_hand(&needs) || POOL.fits(needs.bytes, needs.in_library);
        if fits || self.substitute {
            needs
        } else {
            self.scratch_with(access, self.least_lengths())
        }
    }

    pub(super) fn reserve(&mut self, needs: &ScratchNeeds, wait: bool) -> Result<(), Shortage> {
        if !self.is_at_hand(needs) {
            let reserve = if wait { Pool::reserve } else { Pool::try_reserve };
            self.memory.supply(reserve(&POOL, needs.bytes, needs.in_library)?);
        }
        Ok(())
    }

    fn is_at_hand(&self, needs: &ScratchNeeds) -> bool {
        needs.in_library == 0 && needs.bytes != usize::MAX && self.memory.has(needs.bytes)
    }

    fn scratch_with(&self, access: Access, lengths: Lengths) -> ScratchNeeds {
        let mut bytes = if access == Access::Pin { 0 } else { self.bytes_for_copies() };
        let mut packed = 0;
        for (slot, &length) in self.slots.iter().zip(&lengths) {
            let more = match slot.argument() {
                Argument::Work(_) if i32::try_from(length).is_err() => usize::MAX,
                Argument::Work(work)
                    if access == Access::Pin && (1..=work.span.extent).contains(&length) =>
                {
                    0
                }
                Argument::Work(work) => aligned_size(length * work.span.element.bytes()),
                Argument::ArrayArgument(operand) if operand.span.extent == 0 => aligned_size(0),
                Argument::ArrayArgument(operand)
                    if self.cost / PRODUCTS_FROM >= operand.span.extent =>
                {
                    let whole = operand.span.extent * operand.span.element.bytes();
                    packed = packed.max(whole.min(operand.longest_side * PACKED_BYTES_PER_COLUMN));
                    0
                }
                _ => 0,
            };
            bytes = bytes.saturating_add(more);
        }
        let in_library = self
            .binding
            .library()
            .map_or(0, |_| packed.min(LARGEST_BUFFER).saturating_sub(BYTES_PER_CALLER));
        ScratchNeeds { lengths, bytes, in_library }
    }
}
