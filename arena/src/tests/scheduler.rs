//! The loop, on made-up timestamps.

use std::cell::RefCell;
use std::ops::ControlFlow;
use std::rc::Rc;

use crate::{Clock, FrameSource, Scheduler};

/// The handles of the frames that have been asked for, and neither cancelled nor delivered.
#[derive(Clone, Default)]
struct Requests(Rc<RefCell<(i32, Vec<i32>)>>);

impl FrameSource for Requests {
    fn request(&mut self) -> i32 {
        let (count, open) = &mut *self.0.borrow_mut();
        *count += 1;
        open.push(*count);
        *count
    }

    fn cancel(&mut self, handle: i32) {
        self.0.borrow_mut().1.retain(|open| *open != handle);
    }
}

struct Display {
    scheduler: Scheduler<Requests>,
    requests: Requests,
    blend: f64,
}

impl Display {
    fn started(clock: Clock) -> Self {
        let requests = Requests::default();
        let mut scheduler = Scheduler::new(clock, requests.clone());
        scheduler.start();
        Self {
            scheduler,
            requests,
            blend: 1.0,
        }
    }

    fn open_requests(&self) -> usize {
        self.requests.0.borrow().1.len()
    }

    /// Answers every open request, as a browser would, and gives the `dt` of each update.
    fn frame_with(&mut self, timestamp: f64, flow: ControlFlow<()>) -> Vec<f64> {
        let due = std::mem::take(&mut self.requests.0.borrow_mut().1);
        let mut updates = Vec::new();
        for _ in due {
            self.blend = self.scheduler.frame(timestamp, |dt| {
                updates.push(dt);
                flow
            });
        }
        updates
    }

    fn frame(&mut self, timestamp: f64) -> Vec<f64> {
        self.frame_with(timestamp, ControlFlow::Continue(()))
    }
}

const CLOCKS: [Clock; 4] = [
    Clock::TIMER,
    Clock::PER_FRAME,
    Clock::ELAPSED,
    Clock::FIXED_STEP,
];
const SIXTIETH: f64 = 1.0 / 60.0;

#[test]
fn the_first_step_is_zero_on_every_clock() {
    for clock in CLOCKS {
        assert_eq!(Display::started(clock).frame(123_456.0), [0.0], "{clock:?}");
    }
}

#[test]
fn a_normal_step_is_the_seconds_since_the_last_frame() {
    let mut display = Display::started(Clock::ELAPSED);
    display.frame(1000.0);
    assert_eq!(display.frame(1016.0), [0.016]);
    assert_eq!(display.frame(1036.0), [0.02]);
}

#[test]
fn a_stall_is_capped_and_its_excess_dropped() {
    let mut display = Display::started(Clock::ELAPSED);
    display.frame(0.0);
    assert_eq!(display.frame(3000.0), [0.05]);
    assert_eq!(display.frame(3010.0), [0.01]);
}

#[test]
fn time_never_runs_backwards() {
    let mut display = Display::started(Clock::ELAPSED);
    display.frame(100.0);
    assert_eq!(display.frame(90.0), [0.0]);
}

#[test]
fn two_starts_make_one_chain_and_keep_its_origin() {
    let mut display = Display::started(Clock::ELAPSED);
    display.scheduler.start();
    assert_eq!(display.frame(0.0), [0.0]);
    display.scheduler.start();
    assert_eq!(display.open_requests(), 1);
    assert_eq!(display.frame(10.0), [0.01]);
}

#[test]
fn a_stop_cancels_the_pending_frame() {
    let mut display = Display::started(Clock::ELAPSED);
    display.frame(0.0);
    display.scheduler.stop();
    assert_eq!(display.open_requests(), 0);
    display
        .scheduler
        .frame(16.0, |_| panic!("a frame that arrives anyway runs nothing"));
    assert_eq!(display.open_requests(), 0);
}

#[test]
fn a_stop_from_inside_update_ends_the_frame_and_the_chain() {
    let mut display = Display::started(Clock::FIXED_STEP);
    display.frame(0.0);
    assert_eq!(display.frame_with(70.0, ControlFlow::Break(())), [SIXTIETH]);
    assert!(!display.scheduler.is_running());
    assert_eq!(display.open_requests(), 0);
    display.scheduler.start();
    assert_eq!(display.open_requests(), 1);
}

#[test]
fn a_resume_measures_from_a_fresh_origin() {
    let mut display = Display::started(Clock::ELAPSED);
    display.frame(0.0);
    display.scheduler.stop();
    display.scheduler.start();
    assert_eq!(display.frame(60_000.0), [0.0]);
    assert_eq!(display.frame(60_016.0), [0.016]);
}

#[test]
fn timer_and_per_frame_clocks_ignore_elapsed_time() {
    for clock in [Clock::TIMER, Clock::PER_FRAME] {
        let mut display = Display::started(clock);
        display.frame(0.0);
        assert_eq!([display.frame(1.0), display.frame(900.0)], [[SIXTIETH]; 2]);
    }
}

#[test]
fn a_fixed_step_carries_its_lag_and_draws_with_the_rest() {
    let mut display = Display::started(Clock::FixedStep { dt: 0.01, bound: 5 });
    display.frame(0.0);
    assert_eq!(display.frame(4.0), []);
    assert_eq!(display.frame(25.0), [0.01; 2]);
    assert!((display.blend - 0.5).abs() < 1e-9);
    assert_eq!(display.frame(1025.0), [0.01; 5], "bounded");
    assert_eq!(
        display.frame(1030.0),
        [0.01],
        "the whole steps beyond the bound are dropped"
    );
}

#[test]
fn slow_motion_slows_every_clock_alike() {
    for clock in CLOCKS {
        let mut display = Display::started(clock);
        display.scheduler.set_speed(0.25);
        let updates = (0..=240).flat_map(|frame| display.frame(f64::from(frame) * 1000.0 / 60.0));
        let seconds: f64 = updates.sum();
        assert!((seconds - 1.0).abs() < 1e-6, "{clock:?} ran {seconds} s");
    }
}
