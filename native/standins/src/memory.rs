//! Device memory behind addresses that the host cannot use, and the page-locked host ranges.

use crate::control::SETTINGS;
use crate::status::{ApiError, ApiResult, require};
use std::collections::BTreeMap;

/// A `CUdeviceptr`.
pub type Address = u64;

/// Beyond any host's address space, so that using a device pointer there is a segmentation fault.
const FIRST_ADDRESS: Address = 0x00d0_0000_0000_0000;
const GAP: Address = 1 << 20;
/// What a library needs free for its own allocations.
const LIBRARY_ROOM: usize = 16 << 10;

#[derive(Default)]
pub struct Memory {
    blocks: BTreeMap<Address, Block>,
    /// Addresses are not used twice, so that a stale pointer is always noticed.
    handed_out: Address,
    locked: BTreeMap<usize, Locked>,
}

struct Block {
    device: usize,
    bytes: usize,
    words: Vec<u64>,
}

struct Locked {
    bytes: usize,
    /// The device whose context locked it, unless it is locked for all.
    only_for: Option<usize>,
    _owned: Option<Vec<u64>>,
}

/// All ones is NaN in both precisions.
fn poisoned(bytes: usize) -> Vec<u64> {
    vec![u64::MAX; bytes.div_ceil(8)]
}

impl Memory {
    pub fn available(&self, device: usize) -> usize {
        let blocks = self.blocks.values().filter(|block| block.device == device);
        SETTINGS.memory - blocks.map(|block| block.bytes).sum::<usize>()
    }

    pub fn is_full(&self, device: usize) -> bool {
        self.available(device) < LIBRARY_ROOM
    }

    pub fn allocate(&mut self, device: usize, bytes: usize) -> ApiResult<Address> {
        require(bytes > 0, "an allocation of no bytes")?;
        if bytes > self.available(device) {
            return Err(ApiError::OutOfMemory);
        }
        let address = FIRST_ADDRESS + self.handed_out;
        self.handed_out += (bytes as Address).next_multiple_of(GAP) + GAP;
        let words = poisoned(if SETTINGS.rates.is_some() { 0 } else { bytes });
        self.blocks.insert(address, Block { device, bytes, words });
        Ok(address)
    }

    pub fn free(&mut self, address: Address) -> ApiResult {
        require(self.blocks.remove(&address).is_some(), "the pointer starts no allocation")
    }

    /// Where `count` elements at `address` really are.
    pub fn resolve<T>(
        &mut self,
        device: usize,
        address: Address,
        count: usize,
    ) -> ApiResult<*mut T> {
        if count == 0 {
            return Ok(std::ptr::dangling_mut());
        }
        let outside = ApiError::Address("a range is not within one device allocation");
        let (start, block) = self.blocks.range_mut(..=address).next_back().ok_or(outside)?;
        let offset = (address - start) as usize;
        if offset.saturating_add(count.saturating_mul(size_of::<T>())) > block.bytes {
            Err(outside)
        } else if block.device != device {
            Err(ApiError::Address("a pointer belongs to another device"))
        } else if !offset.is_multiple_of(align_of::<T>()) {
            Err(ApiError::Address("a pointer is misaligned"))
        } else {
            Ok(block.words.as_mut_ptr().wrapping_byte_add(offset).cast())
        }
    }

    pub fn allocate_host(&mut self, bytes: usize, only_for: Option<usize>) -> usize {
        let mut words = poisoned(bytes.max(1));
        let start = words.as_mut_ptr() as usize;
        self.locked.insert(start, Locked { bytes, only_for, _owned: Some(words) });
        start
    }

    pub fn lock(&mut self, start: usize, bytes: usize, only_for: Option<usize>) -> ApiResult {
        require(start != 0 && bytes > 0, "an empty host range")?;
        let before = self.locked.range(..start + bytes).next_back();
        let free = before.is_none_or(|(other, locked)| other + locked.bytes <= start);
        require(free, "the host range is already registered")?;
        self.locked.insert(start, Locked { bytes, only_for, _owned: None });
        Ok(())
    }

    pub fn unlock(&mut self, start: usize) -> ApiResult {
        require(self.locked.remove(&start).is_some(), "the pointer starts no page-locked range")
    }

    pub fn is_locked(&self, device: usize, start: usize, bytes: usize) -> ApiResult<bool> {
        require(start != 0 && (start as Address) < FIRST_ADDRESS, "not a host pointer")?;
        match self.locked.range(..=start).next_back() {
            Some((first, locked)) if start < first + locked.bytes => {
                require(start + bytes <= first + locked.bytes, "a copy leaves its locked range")?;
                Ok(locked.only_for.is_none_or(|owner| owner == device))
            }
            _ => Ok(false),
        }
    }
}
