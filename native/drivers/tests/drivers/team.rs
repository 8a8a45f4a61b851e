use crate::stage::on_a_new_thread;
use ferroblas_drivers::team::{Team, Threads};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Barrier, Mutex};

/// So high that the other tests' callers leave room.
const CAP: usize = 1000;

#[test]
fn nested_parts_each_run_once_and_helpers_do_join() {
    let team = Threads::new(CAP, &on_a_new_thread);
    let (counts, together) = ([const { AtomicUsize::new(0) }; 3 * 8], Barrier::new(3));
    team.for_each(3, &|outer| {
        together.wait();
        (0..50).for_each(|_| {
            team.for_each(8, &|inner| _ = counts[8 * outer + inner].fetch_add(1, Relaxed))
        });
    });
    assert_eq!(counts.map(AtomicUsize::into_inner), [50; 3 * 8]);
}

#[test]
fn a_helpers_panic_reaches_the_caller_and_the_team_goes_on() {
    let (team, together, caller) =
        (Threads::new(CAP, &on_a_new_thread), Barrier::new(2), std::thread::current().id());
    let outcome = catch_unwind(AssertUnwindSafe(|| {
        team.for_each(2, &|_| {
            together.wait();
            assert!(std::thread::current().id() == caller, "on a helper");
        })
    }));
    assert_eq!(outcome.unwrap_err().downcast_ref::<&str>(), Some(&"on a helper"));
    team.for_each(2, &|_| _ = together.wait());
}

#[test]
fn a_call_waits_for_no_helper_that_is_refused_or_late() {
    for is_lent in [false, true] {
        let (late, done) = (Mutex::new(Vec::new()), AtomicUsize::new(0));
        let lend = |helper| {
            late.lock().unwrap().push(helper);
            is_lent
        };
        let team = Threads::new(CAP, &lend);
        (0..2).for_each(|_| team.for_each(4, &|_| _ = done.fetch_add(1, Relaxed)));
        drop(team);
        let late = late.into_inner().unwrap();
        assert_eq!((done.into_inner(), late.len()), (8, if is_lent { 3 } else { 1 }));
        late.into_iter().for_each(|helper| helper.run());
    }
}

#[test]
fn no_helper_joins_while_callers_fill_the_cap() {
    let never = |_| panic!("a helper was asked for");
    let (_other, done) = (Threads::new(2, &never), AtomicUsize::new(0));
    Threads::new(2, &never).for_each(9, &|_| _ = done.fetch_add(1, Relaxed));
    assert_eq!(done.into_inner(), 9);
}
