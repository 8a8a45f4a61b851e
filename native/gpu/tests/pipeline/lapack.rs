//! LAPACK writes all or nothing. The fake's `potrf` squares each element.

use crate::fake::Failure;
use crate::{alone, open, tiled};
use ferroblas_gpu::{ArrayMatrix, Fault, Lapack, Offload, Outcome, Slice, Uplo};

/// Runs it on an upper triangle with this first element, amid NaN, and checks the whole array.
fn run(offload: &Offload, n: usize, first: f64) -> Outcome {
    let ld = n + 1;
    let element = |index: usize| if index % ld <= index / ld { index as f64 } else { f64::NAN };
    let before: Vec<_> = [first].into_iter().chain((1..ld * n).map(element)).collect();
    let mut array = before.clone();
    let slice = Slice::new(&mut array);
    let outcome =
        offload.lapack(&Lapack::Potrf { uplo: Uplo::Upper, n, a: ArrayMatrix::new(&slice, 0, ld) });
    for (found, old) in array.into_iter().zip(before) {
        let expected = if outcome == Outcome::Done { old * old } else { old };
        assert!(found == expected || found.is_nan() && expected.is_nan(), "{outcome:?}");
    }
    outcome
}

#[test]
fn a_fault_at_any_step_leaves_the_input() {
    let _turn = alone();
    for request in 0.. {
        let (offload, fakes) = open(1, tiled(4, 1000));
        fakes[0].fail(request, Failure::Once);
        let outcome = run(&offload, 200, 1.0);
        if outcome == Outcome::Done {
            assert!(request > 30 && fakes[0].record().downloaded == 200 * 200 * 8);
            break;
        }
        assert!(matches!(outcome, Outcome::Abandoned(_)), "{outcome:?}");
    }
}

#[test]
fn a_positive_info_and_numbers_that_are_not_finite_are_left_to_the_cpu() {
    let _turn = alone();
    let (offload, _) = open(1, tiled(4, 1000));
    for first in [-1.0, f64::NAN, f64::INFINITY, 1e200] {
        assert_eq!(run(&offload, 20, first), Outcome::Declined);
    }
    assert_eq!(run(&offload, 20, 3.0), Outcome::Done);
}

#[test]
fn a_result_beyond_scratch_is_held_in_the_callers_memory_until_it_is_whole() {
    let _turn = alone();
    for request in (0..).step_by(17) {
        let (offload, fakes) = open(1, tiled(4, 10_000));
        fakes[0].fail(request, Failure::Once);
        match run(&offload, 600, 1.0) {
            Outcome::Done => return assert!(request > 200),
            outcome => {
                assert!(matches!(outcome, Outcome::Abandoned(Fault::Device(_))), "{outcome:?}")
            }
        }
    }
}

#[test]
fn a_call_beyond_a_cap_names_the_setting() {
    let _turn = alone();
    let (offload, _) = open(1, tiled(4, 100));
    assert!(run(&offload, 600, 1.0).fault().unwrap().to_string().contains("ferroblas.gpu.memory"));
    assert_eq!(run(&offload, 20, 1.0), Outcome::Done);
}
