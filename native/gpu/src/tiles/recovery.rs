//! Finishes on the CPU a call that a fault has cut short.
//!
//! It is the same plan with smaller tiles, less those that the caller already has. For `trsm` and
//! `trmm` those are a prefix of each line, so one finds the solutions that it needs, and the other the
//! old values.

use super::Progress;
use super::cache::TileCache;
use super::plan::{Plan, TileIndex, Tiles};
use super::schedule::Schedule;
use super::worker::Worker;
use crate::cpu::CpuLane;
use crate::guard::GuardedLane;
use crate::link::{Buffer, Link};
use crate::staging_threads::{CallThreads, lock};
use crate::{ArrayMatrix, Fault, Level3, Options, Real};
use std::ptr;
use std::sync::Mutex;

/// With these a thread needs 3 MB whatever the call. That comes from the heap, because a refusal by
/// the scratch pool would leave the caller with half a result.
const EDGE: usize = 256;
const SLOTS: usize = 4;

pub(super) fn finish<T: Real>(
    call: &Level3<ArrayMatrix<T>>,
    plan: Plan,
    done: &Progress,
    call_threads: CallThreads,
    options: &Options,
) -> Result<(), Fault> {
    // Powers of two all, so each of our tiles lies within one strip.
    let plan = Plan { tiles: Tiles { edge: EDGE.min(done.strip_width), ..plan.tiles }, ..plan };
    let is_left = |place: &TileIndex| !done.has(place.row * plan.edge, place.column * plan.edge);
    let (progress, failure) = (Progress::new(plan.edge, plan.edge), Mutex::new(None));
    let finish_line = |line| {
        let mut lane = GuardedLane::new(Box::new(CpuLane::new(options.cpu)));
        lane.with(|lane| lane.reserve(SLOTS * plan.slot_bytes()))?;
        let mut memory = [(); 2].map(|()| vec![0_u64; plan.slot_bytes() / 8]);
        let buffers = memory.each_mut().map(|memory| {
            Buffer(ptr::slice_from_raw_parts_mut(memory.as_mut_ptr().cast(), plan.slot_bytes()))
        });
        let mut link = Link::new(&mut lane, &buffers, CallThreads { threads: 1, ..call_threads });
        let (mut schedule, mut slots) =
            (Schedule::in_bands(plan, &[line], 1), TileCache::new(SLOTS, &[]));
        schedule.retain(is_left);
        // SAFETY: the arena was reserved for this plan.
        unsafe { Worker::new(call, plan, &progress, &mut link, &mut slots) }.run(&schedule)
    };
    call_threads.for_each(options.threads.max(1), 0..plan.lines(), |line| {
        if let Err(fault) = finish_line(line) {
            *lock(&failure) = Some(fault);
        }
    });
    lock(&failure).take().map_or(Ok(()), Err)
}
