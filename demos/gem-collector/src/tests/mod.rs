//! Gem Collector, played through the library's own scheduler and input.

mod figures;
mod play;

use playdoc_arena::testing::Driver;

use crate::rules::World;

type Game = Driver<World>;

fn game(seed: u32, difficulty: f64) -> Game {
    let mut game = Game::new(seed);
    game.set("difficulty", difficulty);
    game
}
