use crate::stage::{Stage, for_each_seed};
use ferroblas_drivers::route::{Tier, own_products_lead};
use ferroblas_drivers::{Call, Level3, Trans::No};

fn product(stage: &mut Stage<f64>) -> (Tier, &'static str) {
    let a = stage.matrix(9, 9);
    stage.run([&a, &a], |[a, c], _| {
        Call::Level3(Level3::gemm(No, No, 9, 9, 9, 1.0, a.input(), a.input(), 0.0, c.input()), c)
    });
    stage.route.map(|route| (route.tier, route.reason)).unwrap()
}

#[test]
fn a_named_library_gets_level_3_but_never_lu() {
    for_each_seed(|stage: &mut Stage<f64>| {
        let (tier, reason) = product(stage);
        assert_eq!((tier, reason.contains("faster")), (Tier::Ours, own_products_lead()));
        stage.library = Some("gemm");
        assert_eq!(product(stage), (Tier::Library, "ferroblas.backend names the library"));
        let a = stage.matrix(9, 9);
        stage.pivots = vec![0; 9];
        stage.run([&a], |[a], pivots| Call::Getrf { a, pivots, b: None });
        assert_eq!(
            stage.route.unwrap().to_string(),
            "runs on our driver: equal rows must cancel exactly in LU"
        );
    });
}
