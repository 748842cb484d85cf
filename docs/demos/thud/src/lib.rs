use playdoc_arena::prelude::*;

const FLOOR: f64 = 340.0;

#[derive(Clone)]
struct Ball {
    y: f64,
    speed: f64,
}

impl Demo for Ball {
    fn declare() -> Declaration<Self> {
        Declaration::<Self>::new("Thud", 640, 360)
    }

    fn new(_: &Params, _: &mut Rng) -> Self {
        Ball { y: 60.0, speed: 0.0 }
    }

    fn update(&mut self, step: &mut Step) {
        self.speed += 900.0 * step.dt;
        self.y += self.speed * step.dt;
        if self.y > FLOOR {
            step.tone(440.0, 0.1).volume(self.speed / 1400.0);
            (self.y, self.speed) = (FLOOR, -self.speed);
        }
    }

    fn draw(&self, scene: &mut Scene, _: &View) {
        scene.circle(320.0, self.y, 20.0).fill(Color::Accent);
    }
}

playdoc_arena::export!(Ball);

#[test]
fn each_bounce_is_heard() {
    let mut ball = playdoc_arena::testing::Driver::<Ball>::new(1);
    let sounds = ball.run(1.0).take_sounds();
    assert_eq!(sounds.len(), 1);
    assert_eq!(sounds[0].hertz, 440.0);
}
