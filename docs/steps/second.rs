/// Moves the ball.
fn update(&mut self, step: &mut Step) {
    self.speed += GRAVITY * step.dt;
    self.y += self.speed * step.dt;
}
