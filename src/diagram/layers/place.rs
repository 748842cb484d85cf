//! Moves the cells of each layer sideways, so that arrows are short and straight.

use std::ops::RangeInclusive;

use super::grid::Grid;

const SWEEPS: usize = 24;

/// The room between two nodes, and beside an arrow or its label.
const NODE_GAP: f32 = 26.0;
const ARROW_GAP: f32 = 14.0;

/// A node moves this far at most to stand straight above or below another.
const SNAP: f32 = 30.0;

/// The positions nearest to `wanted` that keep their order, where each is at least its gap from the one
/// before. Runs that would overlap are pooled at their mean.
pub fn spread(wanted: &[f32], gap_before: impl Fn(usize) -> f32) -> Vec<f32> {
    let mut offsets = vec![0.0; wanted.len()];
    let mut pools: Vec<(f32, usize)> = Vec::new();
    let mean = |&(sum, count): &(f32, usize)| sum / count as f32;
    for (at, position) in wanted.iter().enumerate() {
        if at > 0 {
            offsets[at] = offsets[at - 1] + gap_before(at);
        }
        let mut pool = (position - offsets[at], 1);
        while let Some(last) = pools.pop_if(|last| mean(last) > mean(&pool)) {
            pool = (pool.0 + last.0, pool.1 + last.1);
        }
        pools.push(pool);
    }
    let starts = (pools.iter()).flat_map(|pool| std::iter::repeat_n(mean(pool), pool.1));
    starts.zip(offsets).map(|(start, at)| start + at).collect()
}

impl Grid {
    pub(super) fn place(&mut self) {
        let count = self.layers.len();
        for sweep in 0..SWEEPS {
            for step in 0..count {
                self.relax([step, count - 1 - step][sweep % 2]);
            }
        }
        for _ in 0..2 {
            (0..self.chains.len()).for_each(|chain| self.straighten(chain));
            self.layers
                .concat()
                .into_iter()
                .for_each(|it| self.snap(it));
        }
        (0..self.chains.len()).for_each(|chain| self.straighten(chain));
    }

    fn gap(&self, left: usize, right: usize) -> f32 {
        let are_nodes = self.is_node(left) && self.is_node(right);
        let between = if are_nodes { NODE_GAP } else { ARROW_GAP };
        self.cells[left].room.reach[1] + between + self.cells[right].room.reach[0]
    }

    fn relax(&mut self, layer: usize) {
        let row = &self.layers[layer];
        let wanted = row.iter().map(|&at| {
            let cell = &self.cells[at];
            let others = cell.neighbours.concat();
            let sum: f32 = others.iter().map(|&it| self.cells[it].across).sum();
            match others.len() {
                0 => cell.across,
                count => sum / count as f32,
            }
        });
        let found = spread(&Vec::from_iter(wanted), |at| self.gap(row[at - 1], row[at]));
        for (&cell, across) in row.iter().zip(found) {
            self.cells[cell].across = across;
        }
    }

    /// Where a cell can go without moving another.
    fn leeway(&self, at: usize) -> RangeInclusive<f32> {
        let cell = &self.cells[at];
        let row = &self.layers[cell.layer];
        let left = cell.index.checked_sub(1).map(|index| row[index]);
        let low = left.map_or(f32::MIN, |it| self.cells[it].across + self.gap(it, at));
        let right = row.get(cell.index + 1);
        let high = right.map_or(f32::MAX, |&it| self.cells[it].across - self.gap(at, it));
        low..=high
    }

    /// Puts the cells of one arrow in a line, if there is room, as near to its ends as it can be.
    fn straighten(&mut self, chain: usize) {
        let chain = self.chains[chain].clone();
        let (ends, own): (Vec<usize>, Vec<usize>) = chain.iter().partition(|&&it| self.is_node(it));
        let (low, high) = own.iter().fold((f32::MIN, f32::MAX), |(low, high), &it| {
            let leeway = self.leeway(it);
            (low.max(*leeway.start()), high.min(*leeway.end()))
        });
        let sum: f32 = ends.iter().map(|&it| self.cells[it].across).sum();
        if low <= high {
            let across = (sum / ends.len() as f32).clamp(low, high);
            own.iter().for_each(|&it| self.cells[it].across = across);
        }
    }

    /// Lines a node up with the nearest of those that its arrows come from.
    fn snap(&mut self, at: usize) {
        let own = self.cells[at].across;
        let arriving = self.chains.iter().filter(|it| it.last() == Some(&at));
        let sources = arriving.map(|chain| self.cells[chain[0]].across);
        let nearest = sources.min_by(|a, b| (a - own).abs().total_cmp(&(b - own).abs()));
        if let Some(across) = nearest
            && self.is_node(at)
            && (across - own).abs() < SNAP
            && self.leeway(at).contains(&across)
        {
            self.cells[at].across = across;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_would_overlap_is_moved_apart() {
        assert_eq!(spread(&[0.0, 0.0, 50.0], |_| 10.0), [-5.0, 5.0, 50.0]);
    }
}
