//! The rules by which the cap is shared.
//!
//! Large calls queue for at most seven eighths of it. The rest is kept so that short calls never
//! wait for a long one: a sixteenth for small blocks, and a sixteenth for libraries' own memory.

use std::collections::VecDeque;

/// What a number of bytes is held for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Use {
    /// By a kernel, which waits for nothing while it holds them.
    Brief,
    Small,
    Large,
    /// For as long as the process runs.
    Lasting,
    /// Outside our blocks, by a library.
    Library,
}

pub struct Budget {
    pub cap: usize,
    used: [usize; 5],
    /// The tickets of large calls that wait, oldest first.
    queue: VecDeque<u64>,
    tickets: u64,
}

impl Budget {
    pub const fn new(cap: usize) -> Self {
        Self { cap, used: [0; 5], queue: VecDeque::new(), tickets: 0 }
    }

    pub fn used(&self, purpose: Use) -> usize {
        self.used[purpose as usize]
    }

    pub fn total(&self) -> usize {
        self.used.iter().sum()
    }

    pub fn add(&mut self, purpose: Use, bytes: usize) {
        self.used[purpose as usize] += bytes;
    }

    pub fn remove(&mut self, purpose: Use, bytes: usize) {
        self.used[purpose as usize] -= bytes;
    }

    pub fn use_for(&self, bytes: usize) -> Use {
        if bytes <= self.cap / 32 { Use::Small } else { Use::Large }
    }

    /// The most that one call can ever get. Other calls do not change it.
    pub fn largest(&self) -> usize {
        (self.cap - self.cap / 8).saturating_sub(self.used(Use::Lasting))
    }

    /// Whether those bytes may be taken now, by a large call with that ticket or by a newcomer.
    pub fn admits(&self, purpose: Use, bytes: usize, ticket: Option<u64>) -> bool {
        let within = |used: usize, limit: usize| used.saturating_add(bytes) <= limit;
        let (total, share, calm) = (self.total(), self.cap / 16, self.queue.is_empty());
        match purpose {
            Use::Brief | Use::Small => {
                within(total, self.cap) && (calm || within(self.in_small_blocks(), share))
            }
            Use::Large => {
                self.queue.front() == ticket.as_ref()
                    && within(total, self.cap)
                    && within(self.used(Use::Large), self.largest())
            }
            Use::Lasting => within(total, self.cap),
            Use::Library => {
                within(total, self.cap - share) && (calm || within(self.used(purpose), share))
            }
        }
    }

    /// Whether only libraries' own memory can still be in the way of the call with that ticket.
    pub fn waits_for_no_call(&self, ticket: u64) -> bool {
        self.queue.front() == Some(&ticket)
            && self.used(Use::Large) == 0
            && self.in_small_blocks() <= self.cap / 16
    }

    pub fn in_small_blocks(&self) -> usize {
        self.used(Use::Brief) + self.used(Use::Small)
    }

    pub fn join_queue(&mut self) -> u64 {
        self.tickets += 1;
        self.queue.push_back(self.tickets);
        self.tickets
    }

    pub fn leave_queue(&mut self, ticket: u64) {
        self.queue.retain(|&other| other != ticket);
    }
}
