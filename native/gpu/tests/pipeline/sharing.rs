//! Many callers at once, on small stacks.

use crate::fake::{Failure, Spec};
use crate::problem::{Problem, ops};
use crate::{SCRATCH, alone, open, tiled, try_open};
use fastrand::Rng;
use ferroblas_gpu::{Offload, Outcome};
use std::thread;

fn crowd(offload: &Offload) -> Vec<Outcome> {
    let calls = |seed| {
        let mut random = Rng::with_seed(seed);
        let run = |op| Problem::random(op, 20, &mut random).run::<f64>(offload);
        ops().into_iter().map(run).collect::<Vec<_>>()
    };
    thread::scope(|scope| {
        let spawn = |seed| {
            thread::Builder::new().stack_size(128 << 10).spawn_scoped(scope, move || calls(seed))
        };
        let callers: Vec<_> = (0..12).map(|seed| spawn(seed).unwrap()).collect();
        callers.into_iter().flat_map(|caller| caller.join().unwrap()).collect()
    })
}

#[test]
fn callers_share_the_devices_under_every_cap_and_all_is_returned() {
    let _turn = alone();
    for (devices, slots) in [(1, 3), (1, 60), (2, 20), (3, 1000)] {
        let (offload, fakes) = open(devices, tiled(4, slots));
        assert!(crowd(&offload).iter().all(|outcome| *outcome == Outcome::Done));
        let locked: usize = fakes.iter().map(|fake| fake.record().locked_buffers).sum();
        assert!(locked * (64 << 10) <= SCRATCH / 2);
        for record in fakes.iter().map(|fake| fake.record()) {
            assert!(record.most_allocated <= slots * 4096 && record.lanes <= 3);
        }
        drop(offload);
        for record in fakes.iter().map(|fake| fake.record()) {
            assert_eq!([record.allocated, record.lanes, record.locked_buffers], [0; 3]);
        }
    }
}

#[test]
fn a_lost_device_strands_no_caller() {
    let _turn = alone();
    for (devices, request) in [(1, 0), (1, 500), (1, 20_000), (2, 100), (2, 1000)] {
        let (offload, fakes) = open(devices, tiled(4, 20));
        fakes[0].fail(request, Failure::Lost);
        let outcomes = crowd(&offload);
        assert!(outcomes.iter().any(|outcome| outcome.fault().is_some()));
        assert!(!outcomes.iter().any(|outcome| matches!(outcome, Outcome::Failed(_))));
    }
}

#[test]
fn a_repeated_call_allocates_and_locks_nothing() {
    let _turn = alone();
    let (offload, fakes) = open(1, tiled(4, 100));
    let problem = Problem::new(ops()[0], [20; 3], 1.0, &mut Rng::with_seed(1));
    for _ in 0..3 {
        assert_eq!(problem.run::<f64>(&offload), Outcome::Done);
        let record = fakes[0].record();
        assert_eq!([record.allocations, record.lanes, record.locked_buffers], [1, 1, 4]);
    }
}

#[test]
fn pages_are_unlocked_by_the_device_that_locked_them() {
    let (_turn, mut random) = (alone(), Rng::with_seed(2));
    let full = Spec { memory: 0, ..Spec::default() };
    let (offload, fakes) = try_open(&[full, Spec::default()], tiled(4, 100)).unwrap();
    // One tile finds the first device full, so the second locks the further buffers for many.
    for order in [4, 20] {
        let outcome = Problem::new(ops()[0], [order; 3], 1.0, &mut random).run::<f64>(&offload);
        assert!(outcome.fault().is_some(), "order {order} missed the full device: {outcome:?}");
    }
    let locked = || [0, 1].map(|device| fakes[device].record().locked_buffers);
    assert_eq!(locked(), [4, 4]);
    drop(offload);
    assert_eq!(locked(), [0, 0]);
}
