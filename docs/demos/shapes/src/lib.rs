//! Draws the manual's examples of shapes, one topic at a time.

use std::rc::Rc;

use playdoc_arena::prelude::*;

const TOPICS: [&str; 9] = [
    "shapes",
    "sprite",
    "pixels",
    "groups",
    "mix",
    "gradients",
    "controls",
    "batch",
    "sheet",
];
const NEXT: u32 = 1;
const BOIDS: usize = 400;

#[derive(Clone)]
struct Boid {
    x: f64,
    y: f64,
    heading: (f64, f64),
}

#[derive(Clone)]
struct Shapes {
    boids: Rc<[Boid]>,
    pose: u32,
    is_over_button: bool,
}

impl Demo for Shapes {
    fn declare() -> Declaration<Self> {
        Declaration::<Self>::new("Shapes", 640, 160)
            .image("hero.svg")
            .figure()
            .hover()
            .param(Param::choice("topic", "Topic", &TOPICS))
            .param(Param::number("place", "Place", 0.0..=1.0, 0.3))
    }

    fn new(_: &Params, rng: &mut Rng) -> Self {
        let boid = |_| {
            let (x, y) = (rng.range(10.0..630.0), rng.range(10.0..150.0));
            Boid { x, y, heading: (80.0 - y, (x - 320.0) / 4.0) }
        };
        let boids = (0..BOIDS).map(boid).collect();
        Self { boids, pose: 0, is_over_button: false }
    }

    fn update(&mut self, step: &mut Step) {
        self.is_over_button = step.input.hover().is_some_and(|(x, _)| x > 480.0);
        if step.input.button_pressed(NEXT) {
            self.pose = (self.pose + 1) % 4;
        }
    }

    fn draw(&self, scene: &mut Scene, view: &View) {
        let place = view.params.number("place");
        match view.params.choice("topic") {
            "shapes" => shapes(scene),
            "sprite" => self.sprite(scene),
            "pixels" => pixels(scene),
            "groups" => groups(scene, place),
            "mix" => mix(scene),
            "gradients" => gradients(scene),
            "controls" => self.controls(scene, place),
            "batch" => self.batch(scene),
            _ => self.sheet(scene),
        }
    }
}

fn shapes(scene: &mut Scene) {
    scene.rect(20.0, 20.0, 200.0, 80.0).round(8.0).fill(Color::Surface);
    scene.arrow(40.0, 60.0, 200.0, 60.0).stroke(Color::Accent, 4.0);
    scene.text(120.0, 124.0, 22.0, "Velocity").align(Align::Center);
}

fn pixels(scene: &mut Scene) {
    let cell = |index: u8| [index % 32 * 8, index / 32 * 32, 200, 255];
    let rgba: Vec<u8> = (0..=255).flat_map(cell).collect();
    scene.pixels(&rgba, 32, 8, 0.0, 0.0, 640.0, 160.0);
}

fn groups(scene: &mut Scene, place: f64) {
    scene.clipped(20.0, 20.0, 600.0, 120.0, |scene| {
        scene.transformed(Transform::at(-400.0 * place, 0.0), |scene| {
            scene.faded(0.4, hills);
            shapes(scene);
        });
    });
}

fn hills(scene: &mut Scene) {
    for hill in 0..6 {
        scene.circle(200.0 * f64::from(hill), 220.0, 150.0).fill(Color::Good);
    }
}

fn mix(scene: &mut Scene) {
    for share in [0.0, 0.25, 0.5, 0.75, 1.0] {
        let color = Color::Surface.mix(Color::Bad, share);
        scene.rect(20.0 + 480.0 * share, 20.0, 120.0, 120.0).fill(color);
    }
}

fn gradients(scene: &mut Scene) {
    let stops = [(0.0, Color::Accent), (1.0, Color::Good)];
    let bar = scene.rect(20.0, 60.0, 380.0, 40.0);
    bar.linear_gradient(20.0, 0.0, 400.0, 0.0, &stops);
    scene.circle(520.0, 80.0, 60.0).radial_gradient(520.0, 80.0, 60.0, &stops);
}

impl Shapes {
    fn sprite(&self, scene: &mut Scene) {
        let hero = scene.image("hero.svg", 256.0, 16.0, 128.0, 128.0);
        hero.crop(16.0 * f64::from(self.pose), 0.0, 16.0, 16.0).pixelated();
    }

    fn controls(&self, scene: &mut Scene, place: f64) {
        self.sprite(scene);

        scene.rect(500.0, 35.0, 120.0, 90.0).round(8.0).fill(Color::Surface);
        scene.text(560.0, 80.0, 22.0, "Next").align(Align::Center);
        scene.button(NEXT, "Next pose", [500.0, 35.0, 120.0, 90.0]);
        scene.status(format!("This is pose {} of 4.", self.pose + 1));

        scene.line(40.0, 80.0, 200.0, 80.0).stroke(Color::Line, 4.0);
        let handle = scene.handle("Place", 40.0 + 160.0 * place, 80.0);
        handle.along_x("place", 40.0, 200.0).ring().color(Color::Good);

        if !self.is_over_button {
            scene.cursor(Cursor::Crosshair);
        }
    }

    fn batch(&self, scene: &mut Scene) {
        let boids = self.boids.iter();
        scene
            .batch(Stamp::triangle(14.0, 7.0), boids, |boid| (boid.x, boid.y))
            .facing(|boid| boid.heading)
            .colors(
                |boid| if boid.y < 80.0 { Color::Second } else { Color::Accent },
            );
    }

    fn sheet(&self, scene: &mut Scene) {
        let stamp = Stamp::image("hero.svg", 32.0, 32.0).sheet(4, 1).pixelated();
        let place = |index: u32| (32.0 + 64.0 * f64::from(index), 80.0);
        scene.batch(stamp, 0..10, place).cells(|index| index);
    }
}

playdoc_arena::export!(Shapes);

#[test]
fn every_boid_is_on_the_playfield() {
    let mut driver = playdoc_arena::testing::Driver::<Shapes>::new(1);
    let scene = driver.set("topic", 7.0).scene();
    let boids = scene.batches().next().unwrap();
    assert_eq!(boids.len(), BOIDS);
    assert!(boids.items().all(|boid| (0.0..=640.0).contains(&boid.x)));
}
