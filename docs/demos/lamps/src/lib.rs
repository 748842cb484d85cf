use playdoc_arena::prelude::*;

const CELL: f64 = 80.0;

#[derive(Clone, Default)]
struct Lamps {
    lit: [bool; 8],
    hovered: Option<usize>,
}

fn lamp_at((x, _): (f64, f64)) -> usize {
    ((x / CELL) as usize).min(7)
}

impl Demo for Lamps {
    fn declare() -> Declaration<Self> {
        Declaration::<Self>::new("Eight lamps", 640, 80)
            .figure()
            .hover()
            .pointer_step(CELL)
            .help("Press a lamp to switch it.")
            .value("number", "Number", 0, |lamps| {
                lamps.lit.iter().fold(0.0, |sum, lit| 2.0 * sum + f64::from(*lit))
            })
    }

    fn new(_: &Params, _: &mut Rng) -> Self {
        Self::default()
    }

    fn update(&mut self, step: &mut Step) {
        self.hovered = step.input.hover().map(lamp_at);
        if let Some(lamp) = step.input.tapped().map(lamp_at) {
            self.lit[lamp] = !self.lit[lamp];
        }
    }

    fn draw(&self, scene: &mut Scene, _: &View) {
        for (lamp, lit) in self.lit.iter().enumerate() {
            let radius = if self.hovered == Some(lamp) { 34.0 } else { 28.0 };
            let color = if *lit { Color::Warn } else { Color::Line };
            scene.circle((lamp as f64 + 0.5) * CELL, 40.0, radius).fill(color);
        }
        if let Some(lamp) = self.hovered {
            let state = if self.lit[lamp] { "on" } else { "off" };
            scene.status(format!("Lamp {} is {state}.", lamp + 1));
        }
    }
}

playdoc_arena::export!(Lamps);

#[test]
fn the_last_lamp_counts_one() {
    let mut lamps = playdoc_arena::testing::Driver::<Lamps>::new(1);
    assert_eq!(lamps.drag(&[(600.0, 40.0)]).value("number"), 1.0);
}
