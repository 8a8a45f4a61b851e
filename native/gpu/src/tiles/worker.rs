//! Takes one lane through its share of a plan.
//!
//! The thread only stages: it queues uploads and steps far ahead of the device, and between them
//! writes back whatever has arrived. So the host's copies, the link and the device all work at once.

use super::Progress;
use super::cache::TileCache;
use super::plan::{MatrixName, Plan, TileIndex};
use super::schedule::{Schedule, Step};
use crate::device::{DeviceTile, Mark, Queue};
use crate::link::{self, Link, MOST_BUFFERS, Strip};
use crate::{ArrayMatrix, Fault, Level3, Op, Real};

/// Steps take their marks from a ring of this many, after the link's. It must exceed the number of
/// steps by which the host runs ahead of the device, or an upload would wait for a later step than
/// it needs to.
const STEP_MARKS: usize = 1024;

/// A strip on its way back to the caller.
pub(super) struct Arrival {
    place: TileIndex,
    strip: Strip,
    /// The tile's slot, if this is its last strip.
    frees: Option<usize>,
}

pub(super) struct Worker<'a, 'link, T> {
    call: &'a Level3<ArrayMatrix<'a, T>>,
    plan: Plan,
    progress: &'a Progress,
    link: &'a mut Link<'link, Arrival>,
    slots: &'a mut TileCache,
    slot_bytes: usize,
    /// How many steps have been queued.
    steps: usize,
    /// How many output tiles are begun and not yet written back.
    open_outputs: usize,
    /// The end of the uploads that the next step must wait for.
    uploaded: Option<Mark>,
}

impl<'a, 'link, T: Real> Worker<'a, 'link, T> {
    /// # Safety
    /// The plan must be for this call, and the lane's arena must hold a tile in each slot.
    pub unsafe fn new(
        call: &'a Level3<ArrayMatrix<'a, T>>,
        plan: Plan,
        progress: &'a Progress,
        link: &'a mut Link<'link, Arrival>,
        slots: &'a mut TileCache,
    ) -> Self {
        let slot_bytes = plan.slot_bytes();
        Self {
            call,
            plan,
            progress,
            link,
            slots,
            slot_bytes,
            steps: 0,
            open_outputs: 0,
            uploaded: None,
        }
    }

    pub fn run(mut self, schedule: &Schedule) -> Result<(), Fault> {
        let last_uses = schedule.last_uses();
        for Step { call, opens, closes } in schedule.steps() {
            while opens && self.open_outputs == schedule.open_outputs {
                assert!(self.write_back_strip()?, "a schedule closes an output in time");
            }
            let (slot, c) = self.fetch(call.c, self.call.beta != 0.0)?;
            self.slots.keep(slot);
            self.open_outputs += usize::from(opens);
            let inputs = [self.fetch(call.a, true)?, self.fetch(call.b, true)?];
            let computed = self.compute(&call.on(inputs[0].1, inputs[1].1, c))?;
            for (place, (slot, _)) in [call.a, call.b].into_iter().zip(inputs) {
                if last_uses.get(&place) == Some(&self.steps) {
                    self.slots.release(slot, false);
                }
            }
            self.steps += 1;
            if closes {
                self.request(call.c, slot, c, computed)?;
            }
            self.write_back_arrivals()?;
        }
        while self.write_back_strip()? {}
        Ok(())
    }

    /// Queues a step behind its uploads, and returns the mark of its end.
    fn compute(&mut self, call: &Level3<DeviceTile>) -> Result<Mark, Fault> {
        let (uploaded, mark) = (self.uploaded.take(), step_mark(self.steps));
        self.link.lane.with(|lane| {
            uploaded.map_or(Ok(()), |uploaded| lane.hold(Queue::Compute, uploaded))?;
            // SAFETY: each tile has a slot of its own, and the plan gives their sizes.
            unsafe { lane.compute(T::PRECISION, call) }?;
            lane.record(Queue::Compute, mark).map(|()| mark)
        })
    }

    fn request(
        &mut self,
        place: TileIndex,
        slot: usize,
        c: DeviceTile,
        computed: Mark,
    ) -> Result<(), Fault> {
        // In the plan's order, so that what a fault leaves is a call that the CPU can go on with.
        let mut strips: Vec<_> = Strip::all(c, self.progress.strip_width).collect();
        if self.plan.is_backward() {
            strips.reverse();
        }
        for (index, strip) in strips.iter().enumerate() {
            let frees = (index + 1 == strips.len()).then_some(slot);
            let arrival = Arrival { place, strip: strip.clone(), frees };
            // SAFETY: the strip is part of a slot, and its width was chosen to fit a buffer.
            unsafe { self.link.request::<T>(strip, Some(computed), arrival) }?;
        }
        Ok(())
    }

    /// Gives a tile a slot for the present step, and if `load` is set its contents too.
    fn fetch(&mut self, place: TileIndex, load: bool) -> Result<(usize, DeviceTile), Fault> {
        let ((rows, columns), slot_bytes) = (self.plan.extent(place), self.slot_bytes);
        let tile = |slot| DeviceTile { offset: slot * slot_bytes, rows, columns };
        if let Some(slot) = self.slots.find(place, self.steps) {
            return Ok((slot, tile(slot)));
        }
        let (slot, last_step) = loop {
            match self.slots.assign(place, self.steps) {
                Some(assigned) => break assigned,
                None => assert!(self.write_back_strip()?, "an arena holds one step's tiles"),
            }
        };
        if load {
            if let Some(step) = last_step {
                // The mark of an older step has been reused. Waiting for the oldest in the ring
                // implies that it is over.
                let mark = step_mark(step.max(self.steps.saturating_sub(STEP_MARKS)));
                self.link.lane.with(|lane| lane.hold(Queue::Upload, mark))?;
            }
            let (matrix, part) = (origin(self.call, &self.plan, place), self.plan.part(place));
            for strip in Strip::all(tile(slot), self.link.width::<T>(tile(slot))) {
                // SAFETY: the tile fits in its slot.
                self.uploaded = Some(unsafe { self.link.upload_strip(matrix, part, &strip) }?);
                self.write_back_arrivals()?;
            }
        }
        Ok((slot, tile(slot)))
    }

    /// Each arrival holds a staging buffer, for which the next download waits.
    fn write_back_arrivals(&mut self) -> Result<(), Fault> {
        while self.link.has_arrival()? {
            self.write_back_strip()?;
        }
        Ok(())
    }

    /// Waits for the oldest strip and gives it to the caller. `false` if none is left.
    fn write_back_strip(&mut self) -> Result<bool, Fault> {
        let call_threads = self.link.call_threads;
        self.link.receive(|Arrival { place, strip, frees }, bytes| {
            let matrix = origin(self.call, &self.plan, place);
            // SAFETY: any bits are a real.
            let (elements, part) = (unsafe { link::elements(bytes) }, self.plan.part(place));
            strip.each_piece(call_threads, elements, matrix, part, |block, piece| {
                matrix.array.write(block, piece)
            });
            let edge = self.plan.edge;
            self.progress.note(place.row * edge, place.column * edge + strip.columns.start);
            if let Some(slot) = frees {
                self.slots.release(slot, matches!(self.call.op, Op::Trsm(_)));
                self.open_outputs -= 1;
            }
        })
    }
}

fn step_mark(step: usize) -> Mark {
    Mark(MOST_BUFFERS + step % STEP_MARKS)
}

/// Where a tile begins in the caller's arrays.
fn origin<'a, T>(
    call: &Level3<ArrayMatrix<'a, T>>,
    plan: &Plan,
    place: TileIndex,
) -> ArrayMatrix<'a, T> {
    let matrix = match place.operand {
        MatrixName::A => call.a,
        MatrixName::B => call.b,
        MatrixName::C => call.c,
    };
    matrix.at(place.row * plan.edge, place.column * plan.edge)
}
