//! Level 3 in tiles, for matrices of any size on any number of devices.
//!
//! | Module | Job |
//! |---|---|
//! | this one | Sizes the tiles, takes reservations, and judges how the call ended |
//! | `plan` | The calls that make each output tile |
//! | `schedule` | Their order on one device |
//! | `worker`, `cache` | Uploads, computes and writes back one device's share |
//! | `recovery` | Gives the CPU what a fault has left |
//!
//! An element of the output is written once, when it is final. Until then the caller's array keeps
//! its old value, which is why a fault loses nothing even when `beta` is not zero.

mod cache;
mod plan;
mod recovery;
mod schedule;
mod worker;

use crate::pool::{Demand, DevicePool, Reservation, Terms};
use crate::resident::{Identity, Resident};
use crate::staging_threads::{CallThreads, lock};
use crate::{ArrayMatrix, Fault, Level3, Options, Outcome, Precision, Real};
use cache::TileCache;
use plan::{MatrixName, Plan, Tiles};
use schedule::Schedule;
use std::collections::HashSet;
use std::sync::Mutex;
use worker::Worker;

/// One step's tiles.
const LEAST_SLOTS: usize = 3;
/// With fewer, uploads would have to wait for the step before.
const FLUENT_SLOTS: usize = 8;
/// Finding a free slot takes time in proportion to their number.
const MOST_SLOTS: usize = 1 << 13;
/// Tiles shrink no further to fit the memory, nor strips to fit a buffer.
const LEAST_SIDE: usize = 16;

/// Which strips of the output the caller has.
struct Progress {
    edge: usize,
    /// A power of two that divides `edge`.
    strip_width: usize,
    written: Mutex<HashSet<(usize, usize)>>,
}

impl Progress {
    fn new(edge: usize, strip_width: usize) -> Self {
        Self { edge, strip_width, written: Mutex::default() }
    }

    /// Notes the strip that holds this element.
    fn note(&self, row: usize, column: usize) {
        lock(&self.written).insert((row / self.edge, column / self.strip_width));
    }

    fn has(&self, row: usize, column: usize) -> bool {
        lock(&self.written).contains(&(row / self.edge, column / self.strip_width))
    }
}

/// The side of the tiles for these devices. It depends on their caps and not on their load, so
/// equal calls give equal bits.
pub(crate) fn edge(pool: &DevicePool, devices: &[usize], precision: Precision) -> usize {
    let limits = || devices.iter().map(|&device| pool.devices[device].limits);
    let memory = limits().map(|limits| limits.largest_arena).min().unwrap_or(0);
    let mut edge = limits().map(|limits| limits.tile).min().unwrap_or(LEAST_SIDE);
    edge = edge.min(pool.buffer_bytes / precision.bytes() / LEAST_SIDE);
    let slots = if limits().any(|limits| limits.overlaps) { FLUENT_SLOTS } else { LEAST_SLOTS };
    while edge > LEAST_SIDE && edge * edge * precision.bytes() * slots > memory {
        edge /= 2;
    }
    edge
}

/// Runs a call that has something to multiply.
pub(crate) fn run<T: Real>(
    call: &Level3<ArrayMatrix<T>>,
    pool: &DevicePool,
    candidates: &[usize],
    terms: Terms,
    call_threads: CallThreads,
    options: &Options,
) -> Outcome {
    let edge = edge(pool, candidates, T::PRECISION);
    let key = call.a.array.constant_key();
    let (element_bytes, keeps_a) = (size_of::<T>(), key.is_some());
    let plan = Plan { tiles: Tiles { call: call.on((), (), ()), edge }, element_bytes, keeps_a };
    let (slot_bytes, reused) = (plan.slot_bytes(), key.map(|key| identity(key, call.a, &plan)));
    let least = LEAST_SLOTS * slot_bytes;
    let wanted =
        |devices| schedule::ample_slots(&plan, devices).min(MOST_SLOTS).saturating_mul(slot_bytes);
    let terms = Terms { devices: terms.devices.min(plan.lines()), ..terms };
    let mut reservations =
        match pool.take(&Demand { candidates, terms, least, wanted: &wanted, reused }) {
            Ok(reservations) => reservations,
            Err(fault) => return Outcome::Abandoned(fault),
        };
    let faults = Mutex::new(Vec::<Fault>::new());
    reservations.retain_mut(|reservation| {
        reservation.prepare(least).map_err(|fault| lock(&faults).push(fault)).is_ok()
    });

    let buffer_columns = pool.buffer_bytes / size_of::<T>() / call.m.min(edge);
    let progress = Progress::new(edge, edge.min(1 << buffer_columns.ilog2()));
    let (devices, unprepared) = (reservations.len(), lock(&faults).len());
    let work = |(index, mut reservation): (usize, Reservation)| {
        let count = (reservation.arena() / slot_bytes).min(MOST_SLOTS);
        let schedule = Schedule::new(plan, index, devices, count);
        let mut slots = TileCache::new(count, &reservation.resident_tiles(reused));
        // SAFETY: the slots were counted from the arena.
        let result = reservation.run(call_threads, |link| unsafe {
            Worker::new(call, plan, &progress, link, &mut slots).run(&schedule)
        });
        match result {
            Ok(()) => reservation
                .leave(reused.map(|identity| Resident { identity, tiles: slots.tiles_of_a() })),
            Err(fault) => lock(&faults).push(fault),
        }
    };
    call_threads.for_each(devices, reservations.into_iter().enumerate(), work);

    let faults = std::mem::take(&mut *lock(&faults));
    let cut_short = faults.len() > unprepared;
    // Prefers a device's fault to full memory: only this call can report the first, while later
    // calls will meet the second again.
    let Some(fault) = faults.into_iter().min_by_key(|fault| matches!(fault, Fault::Memory(_)))
    else {
        return if devices == 0 { Outcome::Declined } else { Outcome::Done };
    };
    if lock(&progress.written).is_empty() {
        return Outcome::Abandoned(fault);
    }
    if options.strict {
        return Outcome::Failed(fault);
    }
    match cut_short.then(|| recovery::finish(call, plan, &progress, call_threads, options)) {
        None | Some(Ok(())) => Outcome::Recovered(fault),
        Some(Err(second)) => {
            Outcome::Failed(Fault::Device(format!("{fault}; then on the CPU: {second}")))
        }
    }
}

fn identity<T: Real>(key: u64, a: ArrayMatrix<T>, plan: &Plan) -> Identity {
    Identity {
        key,
        offset: a.offset,
        ld: a.ld,
        rows_and_columns: plan.size(MatrixName::A),
        op: plan.call.op,
        precision: T::PRECISION,
        edge: plan.edge,
        slot_bytes: plan.slot_bytes(),
    }
}

/// The least memory with which a device can serve at all.
pub(crate) const fn least_memory() -> usize {
    LEAST_SLOTS * crate::device::ALIGNMENT
}
