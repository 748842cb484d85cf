//! A ball that falls and bounces, and jumps when it is kicked.

use playdoc_arena::prelude::*;

// Lengths are in logical units, with y pointing down. Times are in seconds.
const WIDTH: f64 = 640.0;
const HEIGHT: f64 = 360.0;
const FLOOR: f64 = 330.0;
const RADIUS: f64 = 20.0;
const START_Y: f64 = 70.0;
const KICK_SPEED: f64 = 600.0;
/// The share of its speed that the ball keeps in a bounce.
const BOUNCE: f64 = 0.85;

#[derive(Clone)]
struct Ball {
    y: f64,
    speed: f64,
}

impl Demo for Ball {
    fn declare() -> Declaration<Self> {
        Declaration::<Self>::new("Ball", WIDTH as u32, HEIGHT as u32)
            .keys(&[Key::SPACE, Key::UP], "Kick")
            .help("Click or tap to kick the ball.")
            .param(Param::number("gravity", "Gravity", 100.0..=2000.0, 900.0).live())
            .value("height", "Height", 0, |ball| FLOOR - RADIUS - ball.y)
    }

    fn new(_: &Params, _: &mut Rng) -> Self {
        let (y, speed) = (START_Y, 0.0);
        Self { y, speed }
    }

    fn update(&mut self, step: &mut Step) {
        let input = &step.input;
        if input.pressed(Key::SPACE) || input.pressed(Key::UP) || input.tapped().is_some() {
            self.speed = -KICK_SPEED;
        }
        self.speed += step.params.number("gravity") * step.dt;
        self.y += self.speed * step.dt;
        if !(RADIUS..=FLOOR - RADIUS).contains(&self.y) {
            self.y = self.y.clamp(RADIUS, FLOOR - RADIUS);
            self.speed *= -BOUNCE;
        }
    }

    fn draw(&self, scene: &mut Scene, _: &View) {
        let centre = WIDTH / 2.0;
        let floor = scene.line(0.0, FLOOR, WIDTH, FLOOR);
        floor.stroke(Color::Muted, 2.0);
        scene.circle(centre, self.y, RADIUS).fill(Color::Accent);
    }
}

playdoc_arena::export!(Ball);

#[cfg(test)]
mod tests {
    use super::*;
    use playdoc_arena::testing::Driver;

    #[test]
    fn a_kick_lifts_the_ball() {
        let mut ball = Driver::<Ball>::new(1);
        let before = ball.run(0.5).value("height");
        ball.tap(Key::SPACE).run(0.1);
        assert!(ball.value("height") > before);
    }
}
