//! Rows of traffic, made so that there is always a way through them.

use playdoc_arena::Rng;

pub const LANES: usize = 4;

/// Cars side by side. All rows drive at one speed, so the room between two never
/// shrinks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Row {
    /// How far along the road the cars' centres are.
    pub position: f64,
    pub blocked: [bool; LANES],
    /// A lane that is sure to be open. Others may be open too.
    pub gap: usize,
    /// Which colours the cars have.
    pub paint: usize,
    /// The player has hit this row, or passed it. Either happens once.
    pub settled: bool,
}

impl Row {
    /// Chooses the way through first, one lane at most from the last row's, and
    /// then puts cars around it. The last row's way is shut whenever it moves, so
    /// that standing still never pays.
    pub fn after(
        last_gap: usize,
        position: f64,
        density: f64,
        rng: &mut Rng,
    ) -> Self {
        let leftmost = last_gap.saturating_sub(1);
        let rightmost = (last_gap + 1).min(LANES - 1);
        let gap = leftmost + rng.below(rightmost - leftmost + 1);

        let mut blocked = [(); LANES].map(|()| rng.chance(density));
        blocked[last_gap] = true;
        blocked[gap] = false;
        if !blocked.contains(&true) {
            blocked[(gap + 1) % LANES] = true;
        }
        Self { position, blocked, gap, paint: rng.below(LANES), settled: false }
    }
}
