//! The four clocks. Each answers one question: this much time has passed, so which updates run?

/// A way to turn the time between callbacks into updates. All times are in seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Clock {
    /// One update of a fixed size, as often as a timer fires. Speed follows the CPU.
    Timer {
        /// The size of an update.
        dt: f64,
    },
    /// One update of a fixed size for each display frame. Speed follows the refresh rate.
    PerFrame {
        /// The size of an update.
        dt: f64,
    },
    /// One update of the time since the last frame.
    Elapsed {
        /// The longest update. What a stall adds beyond it is dropped.
        cap: f64,
    },
    /// As many updates of a fixed size as fit in the time that has built up.
    FixedStep {
        /// The size of an update.
        dt: f64,
        /// The most updates in one frame. Whole steps beyond it are dropped.
        bound: u32,
    },
}

/// The updates that one callback runs.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Plan {
    /// How many.
    pub updates: u32,
    /// The size of each, in seconds.
    pub dt: f64,
    /// How far to draw from the state before the last update (0) to the one after it (1).
    pub blend: f64,
}

const SIXTIETH: f64 = 1.0 / 60.0;

/// Twelve frames at 144 Hz are five steps of 1/60 s, but their sum in floats falls just short.
const ROUNDING: f64 = 1e-9;

impl Clock {
    /// The timer clock, with updates of 1/60 s.
    pub const TIMER: Self = Self::Timer { dt: SIXTIETH };
    /// The per-frame clock, with updates of 1/60 s.
    pub const PER_FRAME: Self = Self::PerFrame { dt: SIXTIETH };
    /// The elapsed clock, capped at 0.05 s.
    pub const ELAPSED: Self = Self::Elapsed { cap: 0.05 };
    /// The fixed-step clock, with at most five updates of 1/60 s in a frame.
    pub const FIXED_STEP: Self = Self::FixedStep {
        dt: SIXTIETH,
        bound: 5,
    };

    /// Plans a callback that comes `elapsed` seconds after the last one.
    /// `lag` is the time still owed to the world; it starts at 0 and only the fixed step uses it.
    pub fn plan(self, elapsed: f64, lag: &mut f64) -> Plan {
        match self {
            Self::Timer { dt } | Self::PerFrame { dt } => Plan::once(dt),
            Self::Elapsed { cap } => Plan::once(elapsed.min(cap)),
            Self::FixedStep { dt, bound } => {
                *lag += elapsed;
                let owed = (*lag / dt + ROUNDING).floor();
                *lag = (*lag - owed * dt).max(0.0);
                Plan {
                    updates: bound.min(owed as u32),
                    dt,
                    blend: *lag / dt,
                }
            }
        }
    }

    /// The update that stands for one frame when a reader steps by hand, or a poster runs ahead.
    pub(crate) fn single_step(self) -> f64 {
        match self {
            Self::Elapsed { cap } => cap.min(SIXTIETH),
            _ => self.longest_step(),
        }
    }

    /// No update of this clock is longer.
    pub(crate) fn longest_step(self) -> f64 {
        match self {
            Self::Timer { dt } | Self::PerFrame { dt } | Self::FixedStep { dt, .. } => dt,
            Self::Elapsed { cap } => cap,
        }
    }
}

impl Plan {
    pub(crate) fn once(dt: f64) -> Self {
        Self {
            updates: 1,
            dt,
            blend: 1.0,
        }
    }
}
