use playdoc_arena::prelude::*;

#[derive(Clone)]
struct Fall {
    gravity: f64,
}

impl Demo for Fall {
    fn declare() -> Declaration<Self> {
        Declaration::<Self>::new("One second's fall", 640, 120)
            .diagram()
            .param(Param::number("gravity", "Gravity", 0.0..=1200.0, 900.0))
            .value("distance", "Distance", 0, |fall| fall.gravity / 2.0)
    }

    fn new(params: &Params, _: &mut Rng) -> Self {
        Fall { gravity: params.number("gravity") }
    }

    fn draw(&self, scene: &mut Scene, _: &View) {
        let end = 20.0 + self.gravity / 2.0;
        scene.line(20.0, 60.0, end, 60.0).stroke(Color::Accent, 6.0);
        scene.handle("Gravity", end, 60.0).along_x("gravity", 20.0, 620.0);
    }
}

playdoc_arena::export!(Fall);
