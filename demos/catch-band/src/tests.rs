//! What the diagram claims.

use playdoc_arena::testing::Driver;

use crate::rules::Fall;

/// Whether the fastest gem is caught from every height above the band, with steps
/// of this length.
fn always_caught(milliseconds: f64) -> bool {
    let mut diagram = Driver::<Fall>::new(1);
    diagram.set("dt", milliseconds);
    (390..=462).all(|y| diagram.set("y", y.into()).value("inside") > 0.0)
}

#[test]
fn no_gem_steps_over_the_band_until_a_step_passes_108_ms() {
    assert!(always_caught(50.0) && always_caught(108.0));
    assert!(!always_caught(109.0));
}

#[test]
fn the_verdict_gives_the_cause_of_a_miss() {
    let mut diagram = Driver::<Fall>::new(1);
    assert_eq!(diagram.scene().status, "Caught: 2 updates land in the band.");
    assert!(diagram.set("dt", 120.0).scene().status.contains("stepped over"));
    assert!(diagram.set("x", 52.0).scene().status.contains("to the side"));
}
