//! The page-locked buffers that all calls share.

use super::PooledDevice;
use crate::Fault;
use crate::guard::{guarded, tidy};
use crate::link::Buffer;
use ferroblas_scratch::{Lease, POOL};

/// Enough for four calls at full speed. Together they take half of the scratch cap.
const BUFFERS: usize = 16;
const SMALLEST: usize = 64 << 10;
/// A copy of this size hides the cost of the calls around it; a larger one only delays the first tile.
const LARGEST: usize = 16 << 20;

/// Locking pages takes milliseconds, so a buffer is made when first needed and then kept.
pub(super) struct Staging {
    pub buffer_bytes: usize,
    most: usize,
    /// Each with the device that locked its pages, if one did.
    leases: Vec<(Lease<'static>, Option<usize>)>,
    pub idle: Vec<Buffer>,
}

impl Staging {
    pub fn new() -> Self {
        let cap = POOL.cap();
        let buffer_bytes = 1 << (cap / 2 / BUFFERS).clamp(SMALLEST, LARGEST).ilog2();
        let most = (cap / 2 / buffer_bytes).clamp(2, 2 * BUFFERS);
        Self { buffer_bytes, most, leases: Vec::new(), idle: Vec::new() }
    }

    /// Makes buffers until `count` are idle, as far as the caps allow.
    pub fn stock(&mut self, count: usize, members: &[PooledDevice], locker: usize) {
        while self.idle.len() < count && self.leases.len() < self.most {
            let Some(mut lease) = POOL.lease_for_good(self.buffer_bytes) else { return };
            let buffer = self.buffer_in(&mut lease);
            // SAFETY: `release` unlocks the pages before the lease ends.
            let locked = guarded(|| unsafe { members[locker].device.lock_pages(buffer.0) });
            // The driver can copy from pageable memory too, only more slowly.
            if let Err(fault) = &locked
                && self.leases.iter().all(|(_, locker)| locker.is_some())
            {
                log::warn!("copies to the GPU will be slower, as pages cannot be locked: {fault}");
            }
            self.leases.push((lease, locked.is_ok().then_some(locker)));
            self.idle.push(buffer);
        }
    }

    /// Makes room for others in place of buffers that a broken device might still write to.
    pub fn write_off(&mut self, count: usize) {
        self.most += count;
    }

    pub fn shortage(&self) -> Fault {
        Fault::Memory(format!(
            "ferroblas.scratch has no room for two staging buffers of {} KB",
            self.buffer_bytes >> 10
        ))
    }

    /// Call it after the last lane is gone.
    pub fn release(&mut self, members: &[PooledDevice]) {
        self.idle.clear();
        for (mut lease, locker) in std::mem::take(&mut self.leases) {
            let buffer = self.buffer_in(&mut lease);
            if let Some(locker) = locker {
                // SAFETY: it was locked, and without a lane there is no copy.
                tidy(|| unsafe { members[locker].device.unlock_pages(buffer.0) });
            }
        }
    }

    fn buffer_in(&self, lease: &mut Lease) -> Buffer {
        Buffer(std::ptr::slice_from_raw_parts_mut(lease.as_mut_ptr(), self.buffer_bytes))
    }
}
