//! What the diagram claims.

use playdoc_arena::testing::Driver;

use crate::rules::{FRAMES, Ledger};

#[test]
fn no_time_is_lost_and_less_than_a_step_is_left() {
    let mut diagram = Driver::<Ledger>::new(1);
    for halves in 8..=100 {
        let frame = f64::from(halves) / 2.0;
        diagram.set("frame", frame);
        let accounted =
            diagram.value("updates") * 1000.0 / 60.0 + diagram.value("lag");
        assert!((accounted - frame * FRAMES as f64).abs() < 1e-6, "{frame} ms");
        assert!((0.0..1.0).contains(&diagram.value("blend")));
    }
}

#[test]
fn equal_frames_run_unequal_numbers_of_updates() {
    let mut diagram = Driver::<Ledger>::new(1);
    assert_eq!(
        diagram.scene().status,
        "Updates in each frame: 1, 1, 1, 2, 1, 1."
    );
    assert_eq!(
        diagram.set("frame", 7.0).scene().status,
        "Updates in each frame: 0, 0, 1, 0, 1, 0."
    );
}
