//! The laboratory: four machines, the settings that they share, and the stall.
//! Times are in seconds.

use playdoc_arena::prelude::*;

use crate::ball::Ball;
use crate::machine::Machine;

pub const STALL_PAD: u32 = 0;

/// The size of a fixed step, and the most that one frame may run while the bound
/// is on.
const STEP: f64 = 1.0 / 60.0;
const BOUND: u32 = 5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Timer,
    PerFrame,
    Elapsed,
    FixedStep,
}

impl Kind {
    pub const ALL: [Self; 4] =
        [Self::Timer, Self::PerFrame, Self::Elapsed, Self::FixedStep];
}

/// The reader's parameters, in the units that the clocks use.
pub struct Settings {
    /// Display frames a second.
    pub refresh: f64,
    /// What one update takes of the processor's time.
    pub cost: f64,
    pub stall: f64,
    pub cap: Option<f64>,
    pub bound: Option<u32>,
    pub interpolate: bool,
}

impl Settings {
    pub fn read(params: &Params) -> Self {
        let seconds = |name| params.number(name) / 1000.0;
        Self {
            refresh: params.number("refresh"),
            cost: seconds("cost"),
            stall: seconds("stall"),
            cap: params.switch("capped").then_some(seconds("cap")),
            bound: params.switch("bounded").then_some(BOUND),
            interpolate: params.switch("interpolate"),
        }
    }

    fn clock(&self, kind: Kind) -> Clock {
        match kind {
            Kind::Timer => Clock::TIMER,
            Kind::PerFrame => Clock::PER_FRAME,
            Kind::Elapsed => {
                Clock::Elapsed { cap: self.cap.unwrap_or(f64::INFINITY) }
            }
            Kind::FixedStep => Clock::FixedStep {
                dt: STEP,
                bound: self.bound.unwrap_or(u32::MAX),
            },
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Lab {
    /// Real time, as far as the machines know.
    pub time: f64,
    /// A ball that keeps real time, to compare the others with.
    pub pacer: Ball,
    /// When the latest stall ends, or ended.
    stall_end: f64,
    machines: [Machine; 4],
}

impl Lab {
    pub fn start() -> Self {
        Self {
            time: 0.0,
            pacer: Ball::START,
            stall_end: 0.0,
            machines: Kind::ALL.map(|_| Machine::new()),
        }
    }

    pub fn advance(&mut self, dt: f64, input: &Input, settings: &Settings) {
        let pressed =
            input.pressed(Key::SPACE) || input.button_pressed(STALL_PAD);
        if (pressed || input.tapped().is_some()) && !self.is_stalled() {
            self.stall_end = self.time + settings.stall;
            self.pacer.aim_at_wall();
            for machine in &mut self.machines {
                machine.stall_until(self.stall_end);
            }
        }
        self.time += dt;
        self.pacer.advance(dt);
        for (machine, kind) in self.machines.iter_mut().zip(Kind::ALL) {
            machine.run_until(self.time, settings.clock(kind), settings);
            machine.meter.trace(dt, machine.frame_time());
        }
    }

    pub fn is_stalled(&self) -> bool {
        self.time < self.stall_end
    }

    pub fn machine(&self, kind: Kind) -> &Machine {
        &self.machines[kind as usize]
    }

    /// Simulated seconds for each real one.
    pub fn speed(&self, kind: Kind) -> f64 {
        self.machine(kind).meter.rates.simulated
    }
}
