//! Shares lanes, device memory and staging buffers among concurrent calls, under their caps.
//!
//! A call takes all that it needs in one step and holds nothing while it waits, so calls cannot
//! deadlock.

mod reservation;
mod staging;

pub(crate) use reservation::Reservation;

use crate::device::{Device, Limits};
use crate::guard::{GuardedLane, guarded, tidy};
use crate::link::MOST_BUFFERS;
use crate::resident::{Identity, Resident};
use crate::staging_threads::lock;
use crate::{Fault, Options, Precision, Routine};
use staging::Staging;
use std::sync::{Condvar, Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

pub(crate) struct DevicePool {
    pub devices: Vec<PooledDevice>,
    pub buffer_bytes: usize,
    state: Mutex<State>,
    vacancy: Condvar,
}

/// A device, with all that is asked about it without a lock.
pub(crate) struct PooledDevice {
    device: Box<dyn Device>,
    pub name: String,
    /// With the user's caps applied.
    pub limits: Limits,
    routines: Vec<(Routine, Precision)>,
    pub retired: OnceLock<Fault>,
}

struct State {
    devices: Vec<Usage>,
    staging: Staging,
}

#[derive(Default)]
struct Usage {
    reservations: usize,
    granted: usize,
    idle: Vec<Arena>,
    /// How often its memory was full. Calls try the other devices first.
    refusals: usize,
}

/// A block of device memory, with the lane that owns it.
struct Arena {
    lane: GuardedLane,
    bytes: usize,
    /// What the last call left there for the next.
    resident: Option<Resident>,
}

/// What a call asks of the pool.
pub(crate) struct Demand<'a> {
    /// The devices that it may use.
    pub candidates: &'a [usize],
    pub terms: Terms,
    /// The bytes that each arena needs.
    pub least: usize,
    /// The bytes that each arena could use, given the number of devices.
    pub wanted: &'a dyn Fn(usize) -> usize,
    /// An input that an idle lane may still hold.
    pub reused: Option<Identity>,
}

impl<'a> Demand<'a> {
    /// For an arena of just this size.
    pub fn exactly(bytes: usize, candidates: &'a [usize], terms: Terms) -> Self {
        Self { candidates, terms, least: bytes, wanted: &|_| 0, reused: None }
    }
}

/// On what terms the devices are worth having.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Terms {
    /// The most devices to spread over. All but the first must be idle.
    pub devices: usize,
    /// The most calls, this one included, with which to share a device.
    pub sharers: usize,
    /// How long to wait for a reservation; `None` for as long as it takes.
    pub patience: Option<Duration>,
}

impl Terms {
    pub const ANY: Self = Self { devices: usize::MAX, sharers: usize::MAX, patience: None };
}

impl PooledDevice {
    fn new(device: Box<dyn Device>, options: &Options) -> Self {
        let mut limits = device.limits();
        limits.memory = options.memory.unwrap_or(limits.memory);
        limits.largest_arena = limits.largest_arena.min(limits.memory);
        limits.tile = 1 << options.tile.unwrap_or(limits.tile).max(1).ilog2();
        let routines = (Routine::LEVEL3.into_iter().chain(Routine::LAPACK))
            .flat_map(|routine| Precision::ALL.map(|precision| (routine, precision)))
            .filter(|&(routine, precision)| device.supports(routine, precision))
            .collect();
        Self { name: device.name(), device, limits, routines, retired: OnceLock::new() }
    }

    pub fn has(&self, routine: Routine, precision: Precision) -> bool {
        self.routines.contains(&(routine, precision))
    }
}

impl DevicePool {
    pub fn new(devices: Vec<Box<dyn Device>>, options: &Options) -> Result<Self, Fault> {
        let member = |device| PooledDevice::new(device, options);
        let devices: Vec<_> = guarded(|| Ok(devices.into_iter().map(member).collect()))?;
        let staging = Staging::new();
        let buffer_bytes = staging.buffer_bytes;
        let state = State { devices: devices.iter().map(|_| Usage::default()).collect(), staging };
        Ok(Self { devices, buffer_bytes, state: Mutex::new(state), vacancy: Condvar::new() })
    }

    /// The devices that have this routine and are not retired.
    pub fn serving(&self, routine: Routine, precision: Precision) -> Vec<usize> {
        let serves = |member: &PooledDevice| {
            member.has(routine, precision) && member.retired.get().is_none()
        };
        (0..self.devices.len()).filter(|&device| serves(&self.devices[device])).collect()
    }

    /// Reservations on one or more devices, not yet prepared. None if the devices stay busy or are retired.
    pub fn take(&self, demand: &Demand) -> Result<Vec<Reservation<'_>>, Fault> {
        let start = Instant::now();
        let mut state = lock(&self.state);
        loop {
            let mut chosen = self.choose(&state, demand);
            if let Some(&first) = chosen.first() {
                state.staging.stock(chosen.len() * MOST_BUFFERS, &self.devices, first);
                chosen.truncate(state.staging.idle.len() / 2);
                if !chosen.is_empty() {
                    return Ok(self.reservation(&mut state, &chosen, demand));
                }
                if state.devices.iter().all(|usage| usage.reservations == 0) {
                    return Err(state.staging.shortage());
                }
            } else if demand
                .candidates
                .iter()
                .all(|&device| state.devices[device].reservations == 0)
            {
                return Ok(Vec::new());
            }
            state = match demand.terms.patience.map(|time| time.checked_sub(start.elapsed())) {
                None => self.vacancy.wait(state).unwrap_or_else(PoisonError::into_inner),
                Some(None) => return Ok(Vec::new()),
                Some(Some(rest)) => {
                    self.vacancy.wait_timeout(state, rest).unwrap_or_else(PoisonError::into_inner).0
                }
            };
        }
    }

    /// The least busy device with room, and then the idle ones.
    fn choose(&self, state: &State, demand: &Demand) -> Vec<usize> {
        let has_room = |&device: &usize| {
            let (PooledDevice { limits, retired, .. }, usage) =
                (&self.devices[device], &state.devices[device]);
            retired.get().is_none()
                && usage.reservations < limits.lanes.min(demand.terms.sharers)
                && demand.least <= (limits.memory - usage.granted).min(limits.largest_arena)
        };
        let mut chosen: Vec<_> = demand.candidates.iter().copied().filter(has_room).collect();
        chosen.sort_by_key(|&device| {
            let usage = &state.devices[device];
            (usage.reservations, usage.refusals, usage.holder_of(demand.reused).is_none())
        });
        let idle = chosen.iter().filter(|&&device| state.devices[device].reservations == 0).count();
        chosen.truncate(idle.clamp(1, demand.terms.devices));
        chosen
    }

    fn reservation(
        &self,
        state: &mut State,
        chosen: &[usize],
        demand: &Demand,
    ) -> Vec<Reservation<'_>> {
        let State { devices, staging } = state;
        let plenty = staging.idle.len() >= chosen.len() * MOST_BUFFERS;
        let buffers = if plenty { MOST_BUFFERS } else { 2 };
        let wanted = (demand.wanted)(chosen.len()).max(demand.least);
        let reservation = |&device: &usize| {
            let (limits, usage) = (self.devices[device].limits, &mut devices[device]);
            let share = wanted.min(limits.memory - usage.granted).min(limits.largest_arena);
            let arena = usage.best_idle(share, demand.reused);
            let granted = share.max(arena.as_ref().map_or(0, |arena| arena.bytes));
            usage.reservations += 1;
            usage.granted += granted;
            usage.free_idle_arenas(limits.memory - usage.granted);
            let buffers = staging.idle.split_off(staging.idle.len() - buffers);
            Reservation { pool: self, device, arena, granted, buffers, unsettled: false }
        };
        chosen.iter().map(reservation).collect()
    }

    /// Retires a device that has failed before its first call, if the others may go on without it.
    pub fn pass_over(&self, device: usize, fault: Fault, options: &Options) -> Result<(), Fault> {
        let fault = self.devices[device].retired.get_or_init(|| fault);
        let left = self.devices.iter().filter(|member| member.retired.get().is_none()).count();
        options.pass_over(&[fault.to_string()], left)
    }

    /// Notes a device's fault, and returns it with the device's name.
    fn blame(&self, device: usize, fault: Fault) -> Fault {
        let member = &self.devices[device];
        let cause = format!("{}: {fault}", member.name);
        if let Fault::Memory(_) = fault {
            lock(&self.state).devices[device].refusals += 1;
            return Fault::Memory(cause);
        }
        // One fault makes every lane fail in its own way, but the first is the cause.
        member.retired.get_or_init(|| Fault::Device(cause)).clone()
    }
}

impl Drop for DevicePool {
    fn drop(&mut self) {
        let mut state = lock(&self.state);
        state.devices.clear();
        state.staging.release(&self.devices);
        tidy(|| self.devices.clear());
    }
}

impl Usage {
    fn holder_of(&self, input: Option<Identity>) -> Option<usize> {
        let held = |arena: &Arena| arena.resident.as_ref().map(|resident| resident.identity);
        input.and_then(|_| self.idle.iter().position(|arena| held(arena) == input))
    }

    /// The lane that holds the input, else with the smallest arena that will do, else the largest.
    fn best_idle(&mut self, bytes: usize, reused: Option<Identity>) -> Option<Arena> {
        if let Some(holder) = self.holder_of(reused) {
            return Some(self.idle.remove(holder));
        }
        self.idle.sort_by_key(|arena| arena.bytes);
        let last = self.idle.len().checked_sub(1)?;
        Some(self.idle.remove(self.idle.partition_point(|arena| arena.bytes < bytes).min(last)))
    }

    /// Leaves at most `allowed` bytes in idle lanes.
    fn free_idle_arenas(&mut self, mut allowed: usize) {
        self.idle.retain_mut(|arena| match allowed.checked_sub(arena.bytes) {
            Some(rest) => {
                allowed = rest;
                true
            }
            None => arena
                .reserve(0)
                .inspect_err(|fault| log::debug!("a lane is closed: {fault}"))
                .is_ok(),
        });
    }
}

impl Arena {
    fn reserve(&mut self, bytes: usize) -> Result<(), Fault> {
        (self.bytes, self.resident) = (0, None);
        self.lane.with(|lane| lane.reserve(bytes))?;
        self.bytes = bytes;
        Ok(())
    }
}
