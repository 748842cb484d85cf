//! The path of a ball that is thrown from the ground.

use playdoc_arena::prelude::*;

/// The playfield has this many units to a metre.
const SCALE: f64 = 14.0;
const LEFT: f64 = 30.0;
const GROUND: f64 = 290.0;
/// The arrow shows how far the ball would go in this many seconds.
const ARROW: f64 = 0.5;
const GRAVITY: f64 = 9.8;
const FASTEST: f64 = 18.0;

#[derive(Clone)]
struct Throw {
    across: f64,
    up: f64,
}

impl Throw {
    fn seconds(&self) -> f64 {
        2.0 * self.up / GRAVITY
    }

    fn range(&self) -> f64 {
        self.across * self.seconds()
    }

    fn place(&self, time: f64) -> (f64, f64) {
        let height = self.up * time - GRAVITY * time * time / 2.0;
        (LEFT + SCALE * self.across * time, GROUND - SCALE * height)
    }
}

impl Demo for Throw {
    fn declare() -> Declaration<Self> {
        Declaration::<Self>::new("A throw", 640, 320)
            .diagram()
            .param(Param::number("across", "Speed across", 0.0..=FASTEST, 9.0))
            .param(Param::number("up", "Speed up", 0.0..=FASTEST, 14.0))
            .value("range", "Range", 1, Throw::range)
    }

    fn new(params: &Params, _: &mut Rng) -> Self {
        Self { across: params.number("across"), up: params.number("up") }
    }

    fn draw(&self, scene: &mut Scene, _: &View) {
        scene.line(0.0, GROUND, 640.0, GROUND).stroke(Color::Line, 2.0);
        for moment in 0..=20 {
            let (x, y) = self.place(self.seconds() * f64::from(moment) / 20.0);
            scene.circle(x, y, 5.0).fill(Color::Accent);
        }
        let reach = SCALE * ARROW;
        let (x, y) = (LEFT + reach * self.across, GROUND - reach * self.up);
        scene.arrow(LEFT, GROUND, x, y).stroke(Color::Second, 4.0);
        scene
            .handle("Velocity", x, y)
            .along_x("across", LEFT, LEFT + reach * FASTEST)
            .along_y("up", GROUND, GROUND - reach * FASTEST);
    }
}

playdoc_arena::export!(Throw);
