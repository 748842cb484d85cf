//! What reaches a world, and what pausing and parameters do to it.

use super::{FINISH_LINE, Walker};
use crate::testing::Driver;
use crate::{Event, Key};

fn near(a: f64, b: f64) -> bool {
    (a - b).abs() < 1e-4
}

#[test]
fn a_tap_between_two_frames_counts_once() {
    let mut walker = Driver::<Walker>::new(1);
    walker.tap(Key::RIGHT).run(1.0);
    assert_eq!(walker.world().presses, 1);
    assert!(near(walker.value("x"), 50.0));
}

#[test]
fn key_repeat_is_no_new_press() {
    let mut walker = Driver::<Walker>::new(1);
    walker.press(Key::RIGHT).run(0.5).press(Key::RIGHT).run(0.5);
    assert_eq!(walker.world().presses, 1);
    assert!(near(walker.value("x"), 60.0));
}

#[test]
fn a_pause_lets_go_of_everything_and_takes_no_input() {
    let mut walker = Driver::<Walker>::new(1);
    walker
        .press(Key::RIGHT)
        .send(Event::PointerDown(30.0, 10.0))
        .run(1.0);
    walker
        .pause()
        .press(Key::LEFT)
        .click("Jump")
        .run(5.0)
        .resume();
    assert_eq!(walker.world().dt, 0.0);
    assert!(near(walker.run(1.0).value("x"), 80.0));
}

#[test]
fn dt_and_positions_are_quantised_before_update_sees_them() {
    let mut walker = Driver::<Walker>::new(1);
    walker.send(Event::PointerDown(1000.3, 0.0)).frame(0.020_01);
    assert_eq!(walker.world().dt, 0.02);
    assert!(near(walker.value("x"), 50.0 + 1000.25 * 0.02));
}

#[test]
fn a_live_parameter_keeps_the_world_and_another_makes_a_fresh_one() {
    let mut walker = Driver::<Walker>::new(1);
    walker
        .press(Key::RIGHT)
        .run(1.0)
        .set("speed", 20.0)
        .run(1.0);
    assert!(near(walker.value("x"), 80.0));
    walker.set("start", 500.0).run(1.0);
    assert!(
        near(walker.value("x"), 100.0),
        "within its range, and with no key held"
    );
    assert!(
        near(walker.press(Key::LEFT).run(1.0).value("x"), 80.0),
        "at the speed that was set"
    );
}

#[test]
fn a_finished_world_stops_the_loop_and_no_longer_changes() {
    let mut walker = Driver::<Walker>::new(1);
    walker.world_mut().x = FINISH_LINE;
    let finished = walker.run(0.1).world().clone();
    assert!(!walker.resume().player.scheduler.is_running());
    assert_eq!(walker.press(Key::LEFT).run(1.0).world(), &finished);
}
