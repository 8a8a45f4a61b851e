//! Native memory that lasts for one call. All of it is reserved at once.

use super::guard::GuardedBlock;
use ferroblas_scratch::Lease;
use std::mem::MaybeUninit;
use std::ops::Range;

/// Room on the stack, so that a small call takes no lock.
#[repr(align(64))]
pub struct StackBuffer([MaybeUninit<u8>; 8 << 10]);

impl StackBuffer {
    pub fn new() -> Self {
        Self([MaybeUninit::uninit(); _])
    }
}

/// What [`Memory::take`] uses up for that many bytes. Even none get some room, as libraries touch
/// the first element of some empty arrays.
pub fn aligned_size(bytes: usize) -> usize {
    bytes.max(1).next_multiple_of(align_of::<StackBuffer>())
}

pub struct Memory<'call> {
    free: Range<*mut u8>,
    _on_stack: &'call mut StackBuffer,
    lease: Option<Lease<'static>>,
    /// Present in the tests' guarded mode.
    guarded: Option<Vec<GuardedBlock>>,
}

impl<'call> Memory<'call> {
    pub fn new(on_stack: &'call mut StackBuffer, guarded: bool) -> Self {
        let Range { start, end } = on_stack.0.as_mut_ptr_range();
        let free = start.cast()..end.cast();
        Self { free, _on_stack: on_stack, lease: None, guarded: guarded.then(Vec::new) }
    }

    pub fn has(&self, room: usize) -> bool {
        self.guarded.is_some() || room <= self.free.end.addr() - self.free.start.addr()
    }

    pub fn supply(&mut self, lease: Lease<'static>) {
        self.free = self.lease.insert(lease).bytes().as_mut_ptr_range();
    }

    /// That many bytes with arbitrary contents, out of what was reserved.
    pub fn take(&mut self, bytes: usize) -> *mut u8 {
        if let Some(blocks) = &mut self.guarded {
            blocks.push(GuardedBlock::new(bytes).expect("tests have the memory for guard pages"));
            return blocks[blocks.len() - 1].start();
        }
        assert!(self.has(aligned_size(bytes)), "a call takes no more than it has reserved");
        let next = self.free.start.wrapping_add(aligned_size(bytes));
        std::mem::replace(&mut self.free.start, next)
    }

    pub fn is_guarded(&self) -> bool {
        self.guarded.is_some()
    }

    /// Whether something wrote just before a guarded block.
    pub fn was_underrun(&self) -> bool {
        self.guarded.iter().flatten().any(GuardedBlock::was_underrun)
    }
}
