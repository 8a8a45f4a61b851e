use super::*;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::thread;

const MB: usize = 1 << 20;

fn until_waiting(pool: &Pool, count: usize) {
    while lock(&pool.state).waiting < count {
        thread::yield_now();
    }
}

#[test]
fn a_returned_block_is_reused() {
    let pool = Pool::with_cap(8 * MB);
    pool.lease(MB).unwrap().bytes()[0] = 7;
    assert_eq!(pool.lease(MB - 100).unwrap().bytes()[0], 7);
    assert_eq!(pool.held(), MB);
}

#[test]
fn leases_together_stay_under_the_cap() {
    let pool = Pool::with_cap(8 * MB);
    let first = pool.lease(5 * MB).unwrap();
    assert_eq!(pool.try_reserve(4 * MB, 0).err(), Some(Shortage::Busy));
    drop(first);
    assert!(pool.lease(4 * MB).is_some());
    assert_eq!(pool.reserve(usize::MAX, 0).err(), Some(Shortage::TooLarge));
    assert_eq!(pool.reserve(4 * MB, 4 * MB).err(), Some(Shortage::TooLarge));
}

#[test]
fn idle_blocks_make_way_for_a_larger_one() {
    let pool = Pool::with_cap(8 * MB);
    drop((pool.lease(2 * MB), pool.lease(2 * MB), pool.lease(2 * MB)));
    assert_eq!(pool.lease(7 * MB).unwrap().bytes().len(), 7 * MB);
    assert_eq!(pool.held(), 7 * MB);
}

#[test]
fn a_lower_cap_and_idleness_release_memory() {
    let pool = Pool::with_cap(8 * MB);
    let before = Instant::now();
    let leased = pool.lease(4 * MB);
    drop(pool.lease(MB));
    pool.release_idle(before);
    assert_eq!(pool.held(), 5 * MB);
    pool.release_idle(Instant::now());
    assert_eq!(pool.held(), 4 * MB);
    pool.set_cap(MB);
    drop(leased);
    assert_eq!(pool.held(), 0);
}

#[test]
fn large_calls_wait_in_order_and_small_ones_pass_them() {
    let pool = Pool::with_cap(64 * MB);
    let (holder, order) = (pool.lease(40 * MB).unwrap(), Mutex::new(Vec::new()));
    thread::scope(|scope| {
        // The second would fit at once, but may not starve the first.
        for (before, megabytes) in [50, 10].into_iter().enumerate() {
            let (pool, order) = (&pool, &order);
            scope.spawn(move || {
                let _lease = pool.reserve(megabytes * MB, 0).unwrap();
                lock(order).push(megabytes);
            });
            until_waiting(pool, before + 1);
        }
        assert!(pool.reserve(MB, 0).is_ok());
        assert!(lock(&order).is_empty());
        drop(holder);
    });
    assert_eq!(*lock(&order), [50, 10]);
}

#[test]
fn nobody_waits_for_what_is_never_given_back() {
    let pool = Pool::with_cap(64 * MB);
    let _staging = pool.lease_for_good(32 * MB).unwrap();
    assert_eq!(pool.reserve(30 * MB, 0).err(), Some(Shortage::TooLarge));
    assert!(pool.reserve(24 * MB, 0).is_ok());
}

#[test]
fn a_full_pool_serves_kernels_one_at_a_time_and_their_nested_leases() {
    let (pool, inside) = (Pool::with_cap(0), AtomicUsize::new(0));
    let kernel = || {
        let outer = pool.lease_briefly(MB).unwrap();
        assert_eq!(inside.fetch_add(1, SeqCst), 0);
        drop(pool.lease_briefly(MB).unwrap());
        inside.fetch_sub(1, SeqCst);
        drop(outer);
    };
    thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| (0..50).for_each(|_| kernel()));
        }
    });
    assert_eq!(pool.held(), 0);
}

#[test]
fn mixed_callers_all_finish_within_the_cap() {
    let pool = Pool::with_cap(16 * MB);
    thread::scope(|scope| {
        for caller in 1..=8 {
            let pool = &pool;
            scope.spawn(move || {
                for call in 0..200 {
                    let bytes = 1 << (14 + (caller * call + caller) % 10);
                    let _lease = pool.reserve(bytes, bytes / 2).unwrap();
                    assert!(pool.held() <= 16 * MB);
                }
            });
        }
    });
}

#[test]
fn a_charge_counts_against_the_cap_and_leaves_room_for_small_blocks() {
    let pool = Pool::with_cap(64 * MB);
    let mut charge = Charge::none(&pool);
    assert_eq!(std::iter::repeat_with(|| charge.try_grow(4 * MB)).take_while(|&ok| ok).count(), 15);
    assert!(pool.lease(8 * MB).is_none() && pool.lease(MB).is_some());
    charge.set(0);
    assert!(pool.lease(8 * MB).is_some());
}
