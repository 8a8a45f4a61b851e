//! Takes one lane through its share of a plan.
//!
//! The thread only stages: it queues uploads and steps far ahead of the device, and writes finished
//! tiles back a little behind it. So the host's copies, the link and the device all work at once.

use super::Progress;
use super::plan::{Operand, PENDING, Place, Plan};
use super::slots::Slots;
use crate::device::{Mark, Queue, Tile};
use crate::link::{self, Link, MOST_BUFFERS, Strip};
use crate::{Fault, Level3, Matrix, Op, Real};

/// After the link's marks come one for each output tile that is under way, and then a ring for steps.
const OUTPUT_MARKS: usize = PENDING + 1;
const STEP_MARKS: usize = 32;

/// A strip on its way back to the caller.
pub(super) struct Arrival {
    place: Place,
    strip: Strip,
    /// The tile's slot, if this is its last strip.
    frees: Option<usize>,
}

pub(super) struct Worker<'a, 'link, T> {
    call: &'a Level3<Matrix<'a, T>>,
    plan: Plan,
    progress: &'a Progress,
    link: &'a mut Link<'link, Arrival>,
    slots: Slots,
    slot_bytes: usize,
    /// How many steps, and how many output tiles, have been queued.
    steps: usize,
    outputs: usize,
    /// How many of those tiles are not yet written back.
    pending: usize,
    /// The end of the uploads that the next step must wait for.
    uploaded: Option<Mark>,
}

impl<'a, 'link, T: Real> Worker<'a, 'link, T> {
    /// # Safety
    /// The plan must be for this call, and the lane's arena must hold `slots` of its tiles.
    pub unsafe fn new(
        call: &'a Level3<Matrix<'a, T>>,
        plan: Plan,
        progress: &'a Progress,
        link: &'a mut Link<'link, Arrival>,
        slots: usize,
    ) -> Self {
        let (slots, slot_bytes) = (Slots::new(slots), plan.slot_bytes());
        Self {
            call,
            plan,
            progress,
            link,
            slots,
            slot_bytes,
            steps: 0,
            outputs: 0,
            pending: 0,
            uploaded: None,
        }
    }

    pub fn run(mut self, outputs: impl IntoIterator<Item = Place>) -> Result<(), Fault> {
        for place in outputs {
            self.queue_output(place)?;
            while self.pending > PENDING {
                self.write_back_strip()?;
            }
        }
        while self.write_back_strip()? {}
        Ok(())
    }

    fn queue_output(&mut self, place: Place) -> Result<(), Fault> {
        let (slot, c) = self.fetch(place, self.call.beta != 0.0)?;
        self.slots.keep(slot);
        for step in self.plan.steps(place) {
            let (a, b) = (self.fetch(step.a, true)?.1, self.fetch(step.b, true)?.1);
            let (uploaded, mark) = (self.uploaded.take(), step_mark(self.steps));
            self.link.lane.with(|lane| {
                uploaded.map_or(Ok(()), |uploaded| lane.hold(Queue::Compute, uploaded))?;
                // SAFETY: each tile has a slot of its own, and the plan gives their sizes.
                unsafe { lane.compute(T::PRECISION, &step.on(a, b, c)) }?;
                lane.record(Queue::Compute, mark)
            })?;
            self.steps += 1;
        }
        let computed = Mark(MOST_BUFFERS + self.outputs % OUTPUT_MARKS);
        self.link.lane.with(|lane| lane.record(Queue::Compute, computed))?;
        self.outputs += 1;
        self.pending += 1;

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
    fn fetch(&mut self, place: Place, load: bool) -> Result<(usize, Tile), Fault> {
        let ((rows, columns), slot_bytes) = (self.plan.extent(place), self.slot_bytes);
        let tile = |slot| Tile { offset: slot * slot_bytes, rows, columns };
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
                // A step that has left the ring is over by the time that the oldest one there is.
                let mark = step_mark(step.max(self.steps.saturating_sub(STEP_MARKS)));
                self.link.lane.with(|lane| lane.hold(Queue::Upload, mark))?;
            }
            let (matrix, part) = (origin(self.call, &self.plan, place), self.plan.part(place));
            // SAFETY: the tile fits in its slot.
            self.uploaded = Some(unsafe { self.link.upload(matrix, part, tile(slot)) }?);
        }
        Ok((slot, tile(slot)))
    }

    /// Waits for the oldest strip and gives it to the caller. `false` if none is left.
    fn write_back_strip(&mut self) -> Result<bool, Fault> {
        let team = self.link.team;
        self.link.receive(|Arrival { place, strip, frees }, bytes| {
            let matrix = origin(self.call, &self.plan, place);
            // SAFETY: any bits are a real.
            let (elements, part) = (unsafe { link::elements(bytes) }, self.plan.part(place));
            strip.each_piece(team, elements, matrix, part, |block, piece| {
                matrix.array.write(block, piece)
            });
            let edge = self.plan.edge;
            self.progress.note(place.row * edge, place.column * edge + strip.columns.start);
            if let Some(slot) = frees {
                self.slots.release(slot, matches!(self.call.op, Op::Trsm(_)));
                self.pending -= 1;
            }
        })
    }
}

fn step_mark(step: usize) -> Mark {
    Mark(MOST_BUFFERS + OUTPUT_MARKS + step % STEP_MARKS)
}

/// Where a tile begins in the caller's arrays.
fn origin<'a, T>(call: &Level3<Matrix<'a, T>>, plan: &Plan, place: Place) -> Matrix<'a, T> {
    let matrix = match place.operand {
        Operand::A => call.a,
        Operand::B => call.b,
        Operand::C => call.c,
    };
    matrix.at(place.row * plan.edge, place.column * plan.edge)
}
