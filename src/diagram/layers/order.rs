//! Orders the cells of each layer so that few arrows cross.

use super::grid::Grid;

const SWEEPS: usize = 8;

impl Grid {
    /// Sweeps down and up, moving each cell towards its neighbours, and keeps the best order seen.
    pub(super) fn untangle(&mut self) {
        let mut best = (self.crossings(), self.layers.clone());
        for sweep in 0..SWEEPS {
            if best.0 == 0 {
                break;
            }
            let (side, count) = (sweep % 2, self.layers.len());
            for step in 1..count {
                let layer = if side == 0 { step } else { count - 1 - step };
                self.sort_layer(layer, side);
            }
            (0..count).for_each(|layer| self.swap_neighbours(layer, sweep >= SWEEPS / 2));
            let crossings = self.crossings();
            if crossings < best.0 {
                best = (crossings, self.layers.clone());
            }
        }
        self.layers = best.1;
        (0..self.layers.len()).for_each(|layer| self.number(layer));
    }

    fn number(&mut self, layer: usize) {
        for (index, &cell) in self.layers[layer].iter().enumerate() {
            self.cells[cell].index = index;
        }
    }

    /// A cell with no neighbour on that side stays where it is.
    fn sort_layer(&mut self, layer: usize, side: usize) {
        let cells = &self.cells;
        let is_free = |cell: usize| !cells[cell].neighbours[side].is_empty();
        let mean = |cell: usize| {
            let others = &cells[cell].neighbours[side];
            others.iter().map(|&it| cells[it].index).sum::<usize>() as f32 / others.len() as f32
        };
        let mut free = Vec::from_iter(self.layers[layer].iter().copied().filter(|&it| is_free(it)));
        free.sort_by(|&a, &b| mean(a).total_cmp(&mean(b)));
        let places = self.layers[layer].iter_mut().filter(|it| is_free(**it));
        places.zip(free).for_each(|(place, cell)| *place = cell);
        self.number(layer);
    }

    /// A swap that gains nothing by itself may let the next sweep gain.
    fn swap_neighbours(&mut self, layer: usize, swaps_ties: bool) {
        for at in 1..self.layers[layer].len() {
            let [a, b] = [at - 1, at].map(|at| self.layers[layer][at]);
            let both = |a, b| self.crossed(a, b, 0) + self.crossed(a, b, 1);
            if both(b, a) < both(a, b) + usize::from(swaps_ties && both(a, b) > 0) {
                self.layers[layer].swap(at - 1, at);
                (self.cells[a].index, self.cells[b].index) = (at, at - 1);
            }
        }
    }

    /// How many of the arrows on one side of two cells cross, if `left` comes first.
    fn crossed(&self, left: usize, right: usize, side: usize) -> usize {
        let indexes = |cell: usize| {
            let others = self.cells[cell].neighbours[side].iter();
            others.map(|&it| self.cells[it].index)
        };
        let before = |a| indexes(right).filter(|&b| b < a).count();
        indexes(left).map(before).sum()
    }

    fn crossings(&self) -> usize {
        let pairs = self.layers.iter().flat_map(|layer| {
            let pairs_from =
                |(at, &a): (usize, &usize)| layer[at + 1..].iter().map(move |&b| (a, b));
            layer.iter().enumerate().flat_map(pairs_from)
        });
        pairs.map(|(a, b)| self.crossed(a, b, 1)).sum()
    }
}
