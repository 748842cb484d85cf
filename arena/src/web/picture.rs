//! Draws the moment on show for the page.

use super::Engine;
use super::buffer::Buffer;
use crate::Scene;
use crate::player::Player;

/// The latest frame. It is kept until the next, which the page needs and which saves allocating.
#[derive(Default)]
pub(super) struct Picture {
    scene: Scene,
    buffer: Buffer,
}

impl Engine {
    /// Draws the chosen view, and gives the address of its [`Buffer`], which holds until the next call.
    pub(super) fn draw(&mut self, reduced_motion: bool) -> *const f64 {
        let Player { run, blend, .. } = &self.player;
        let Picture { scene, buffer } = &mut self.picture;
        scene.clear();
        run.draw(scene, &self.overrides, *blend, reduced_motion);
        buffer.write(scene)
    }
}
