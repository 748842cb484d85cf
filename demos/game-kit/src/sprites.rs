//! Pictures that more than one demo draws. They differ in outline, and not in
//! colour alone.

use playdoc_arena::prelude::*;
use playdoc_arena::scene::Shape;

/// Laid thinly over any palette's colour, these two make its lit and its shaded
/// side.
pub const SHINE: Color = Color::Rgb(0xff_ffff);
pub const SHADE: Color = Color::Rgb(0x00_0814);

/// A yellow that stays yellow. `Color::Warn` turns brown on a light page, to be
/// legible as text.
pub const GOLD: Color = Color::Rgb(0xf6_b91f);

/// A cut gem around the origin, 44 units wide.
pub fn gem(scene: &mut Scene) {
    let (tip, left, right) = ((0.0, 22.0), (-22.0, -5.0), (22.0, -5.0));
    let (top_left, top_right) = ((-12.0, -18.0), (12.0, -18.0));
    scene
        .polygon(&[tip, left, top_left, top_right, right])
        .fill(Color::Good)
        .stroke(Color::Good, 2.0);
    for (corners, color, opacity) in [
        (&[left, top_left, top_right, right][..], SHINE, 0.35),
        (&[(-8.0, -5.0), (0.0, -18.0), (8.0, -5.0)], SHINE, 0.55),
        (&[left, (-8.0, -5.0), tip], SHINE, 0.2),
        (&[right, (8.0, -5.0), tip], SHADE, 0.25),
    ] {
        scene.polygon(corners).fill(color).opacity(opacity);
    }
}

/// A spiked mine around the origin, 50 units wide.
pub fn mine(scene: &mut Scene) {
    for (x, y) in [(23.0, 0.0), (16.0, 16.0), (0.0, 23.0), (-16.0, 16.0)] {
        scene.line(-x, -y, x, y).stroke(Color::Bad, 5.0);
    }
    scene.circle(0.0, 0.0, 17.0).fill(Color::Bad);
    scene.circle(0.0, 0.0, 12.5).fill(SHADE).opacity(0.55);
    for x in [-5.0, 5.0] {
        scene.line(x, -5.0, -x, 5.0).stroke(SHINE, 3.5);
    }
}

/// A mine cart, 96 units wide and 58 high, with the middle of its rim at the
/// origin.
pub fn cart(scene: &mut Scene) {
    scene
        .polygon(&[(-42.0, 4.0), (42.0, 4.0), (34.0, 40.0), (-34.0, 40.0)])
        .fill(Color::Accent)
        .stroke(Color::Accent, 6.0);
    for x in [-17.0, 0.0, 17.0] {
        scene.line(x, 14.0, x * 0.85, 32.0).stroke(SHADE, 4.0).opacity(0.22);
    }
    for (color, opacity) in [(Color::Accent, 1.0), (SHINE, 0.35)] {
        scene
            .rect(-48.0, -4.0, 96.0, 12.0)
            .round(5.0)
            .fill(color)
            .opacity(opacity);
    }
    for x in [-22.0, 22.0] {
        scene.circle(x, 44.0, 10.0).stroke(Color::Background, 2.0);
        scene.circle(x, 44.0, 3.5).fill(Color::Background);
    }
}

/// A heart around (x, y), for the caller to fill or outline.
pub fn heart(scene: &mut Scene, x: f64, y: f64, radius: f64) -> &mut Shape {
    let at = |across: f64, down: f64| (x + across * radius, y + down * radius);
    let tip = at(0.0, 0.95);
    scene.path(
        Path::start(tip.0, tip.1)
            .curve_to(at(-1.9, -0.3), at(-0.6, -1.5), at(0.0, -0.5))
            .curve_to(at(0.6, -1.5), at(1.9, -0.3), tip)
            .close(),
    )
}
