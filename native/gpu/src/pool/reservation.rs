//! One call's hold on one device.

use super::{Arena, DevicePool};
use crate::Fault;
use crate::guard::{GuardedLane, guarded};
use crate::link::{Buffer, Link};
use crate::resident::{Identity, Resident, ResidentTile};
use crate::staging_threads::{CallThreads, lock};

/// A lane, a share of its device's memory and staging buffers. Dropping it returns them all.
pub(crate) struct Reservation<'a> {
    pub(super) pool: &'a DevicePool,
    pub(super) device: usize,
    /// `None` until a new lane is opened, which is slow and so not done under the pool's lock.
    pub(super) arena: Option<Arena>,
    /// What this reservation counts for under the device's cap. The arena is never larger.
    pub(super) granted: usize,
    pub(super) buffers: Vec<Buffer>,
    /// Whether work may still be queued, because a fault or a panic cut the call short.
    pub(super) unsettled: bool,
}

impl Reservation<'_> {
    /// The size of the arena in bytes.
    pub fn arena(&self) -> usize {
        self.arena.as_ref().map_or(0, |arena| arena.bytes)
    }

    /// Opens the lane, and gives it the granted memory or, on a full device, at least `least` bytes.
    pub fn prepare(&mut self, least: usize) -> Result<(), Fault> {
        self.open_and_reserve(least).map_err(|fault| self.pool.blame(self.device, fault))
    }

    fn open_and_reserve(&mut self, least: usize) -> Result<(), Fault> {
        let arena = match &mut self.arena {
            Some(arena) => arena,
            none => {
                let lane = guarded(|| self.pool.devices[self.device].device.open_lane())?;
                none.insert(Arena { lane: GuardedLane::new(lane), bytes: 0, resident: None })
            }
        };
        let (mut bytes, mut swept) = (self.granted, false);
        while arena.bytes < bytes {
            match arena.reserve(bytes) {
                Err(Fault::Memory(_)) if !swept => {
                    lock(&self.pool.state).devices[self.device].free_idle_arenas(0);
                    swept = true;
                }
                Err(Fault::Memory(_)) if bytes > least => bytes = least.max(bytes / 2),
                result => result?,
            }
        }
        Ok(())
    }

    /// The tiles of this input that the arena of a prepared reservation still holds.
    pub fn resident_tiles(&self, input: Option<Identity>) -> Vec<ResidentTile> {
        let resident = self.arena.as_ref().and_then(|arena| arena.resident.as_ref());
        let same = resident.filter(|resident| Some(resident.identity) == input);
        same.map_or(Vec::new(), |resident| resident.tiles.clone())
    }

    /// Notes what a run has left in the arena.
    pub fn leave(&mut self, resident: Option<Resident>) {
        self.arena.as_mut().expect("the reservation is prepared").resident = resident;
    }

    /// Runs `work` on a prepared reservation. If it succeeds, it must leave the queues empty.
    pub fn run<L, T>(
        &mut self,
        call_threads: CallThreads,
        work: impl FnOnce(&mut Link<L>) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let arena = self.arena.as_mut().expect("the reservation is prepared");
        (self.unsettled, arena.resident) = (true, None);
        let result = work(&mut Link::new(&mut arena.lane, &self.buffers, call_threads));
        self.unsettled = result.is_err();
        result.map_err(|fault| self.pool.blame(self.device, fault))
    }
}

impl Drop for Reservation<'_> {
    fn drop(&mut self) {
        let mut lost = 0;
        if let Some(arena) = &mut self.arena {
            if self.unsettled
                && let Err(fault) = arena.lane.with(|lane| lane.finish())
            {
                self.pool.blame(self.device, Fault::Device(fault.to_string()));
                lost = self.buffers.drain(..).count();
            }
            if !self.pool.devices[self.device].limits.keeps_arenas && arena.reserve(0).is_err() {
                self.arena = None;
            }
        }
        let mut state = lock(&self.pool.state);
        state.staging.write_off(lost);
        state.staging.idle.append(&mut self.buffers);
        let usage = &mut state.devices[self.device];
        usage.reservations -= 1;
        usage.granted -= self.granted;
        usage.idle.extend(self.arena.take());
        // Other processes can use what a retired device holds.
        let retired = self.pool.devices[self.device].retired.get();
        let useless = retired.map(|_| std::mem::take(&mut usage.idle));
        drop(state);
        self.pool.vacancy.notify_all();
        drop(useless);
    }
}
