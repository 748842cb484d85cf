/// Moves the ball.
fn update(&mut self, step: &mut Step) {
    // ANCHOR: fall
    self.y += self.speed * step.dt;
    // ANCHOR_END: fall
}
