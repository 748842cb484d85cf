//! A diagram of the fixed-step clock: how the lag carries time from one frame to
//! the next.

mod rules;
#[cfg(test)]
mod tests;
mod view;

use playdoc_arena::prelude::*;
use rules::{FRAME_TIME, Ledger};

impl Demo for Ledger {
    fn declare() -> Declaration<Self> {
        Declaration::<Self>::new(
            "The fixed-step lag",
            view::WIDTH as u32,
            view::HEIGHT as u32,
        )
        .description("How the rest of one frame is carried into the next.")
        .diagram()
        .help("Drag the end of the first frame.")
        .param(
            Param::number("frame", "Frame time", FRAME_TIME, 22.0)
                .step(0.5)
                .unit("ms"),
        )
        .value("rate", "Frames a second", 0, |ledger| 1.0 / ledger.frame_time)
        .value("updates", "Updates", 0, |ledger| ledger.updates().into())
        .value("lag", "Lag at the end (ms)", 1, |ledger| {
            ledger.last().left * 1000.0
        })
        .value("blend", "Blend at the end", 2, |ledger| ledger.last().plan.blend)
    }

    fn new(params: &Params, _: &mut Rng) -> Self {
        Ledger::tally(params.number("frame") / 1000.0)
    }

    fn draw(&self, scene: &mut Scene, _: &View) {
        view::draw(self, scene);
    }
}

playdoc_arena::export!(Ledger);
