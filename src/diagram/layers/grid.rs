//! Puts nodes in layers that all arrows lead down through. Each arrow has a cell of its own in each
//! layer that it passes, and one of those holds its label.

/// The room that something takes, in a drawing that flows downwards.
#[derive(Clone, Copy, Debug, Default)]
pub struct Room {
    /// How far it reaches to the left and to the right of its centre.
    pub reach: [f32; 2],
    pub depth: f32,
}

impl Room {
    pub fn of([width, depth]: [f32; 2]) -> Self {
        let reach = [width / 2.0; 2];
        Self { reach, depth }
    }
}

/// An arrow between two nodes, or between one and the top or the bottom of the drawing.
pub struct Descent {
    /// The upper node and the lower one.
    pub ends: [Option<usize>; 2],
    pub label: Room,
}

#[derive(Default)]
pub struct GridCell {
    pub room: Room,
    pub layer: usize,
    /// Its place in the order of its layer.
    pub index: usize,
    pub across: f32,
    /// The cells above it and below it that arrows join it to.
    pub neighbours: [Vec<usize>; 2],
}

pub struct Grid {
    /// The nodes come first, in the order in which they were given.
    pub cells: Vec<GridCell>,
    pub layers: Vec<Vec<usize>>,
    /// The cells of each arrow, from the top.
    pub chains: Vec<Vec<usize>>,
    nodes: usize,
}

impl Grid {
    /// The arrows must form no cycle. The cells are in no useful order yet.
    pub fn new(nodes: &[Room], arrows: &[Descent]) -> Self {
        let ranks = ranks(nodes.len(), arrows);
        // Nodes are in the odd layers, which leaves the even ones for labels and the two sides.
        let bottom = 2 * ranks.iter().max().unwrap_or(&0) + 2;
        let mut grid = Self {
            cells: Vec::new(),
            layers: vec![Vec::new(); bottom + 1],
            chains: Vec::new(),
            nodes: nodes.len(),
        };
        for (&room, rank) in nodes.iter().zip(ranks) {
            grid.add(room, 2 * rank + 1);
        }
        for Descent { ends, label } in arrows {
            let first = ends[0].map_or(0, |node| grid.cells[node].layer + 1);
            let last = ends[1].map_or(bottom, |node| grid.cells[node].layer - 1);
            let labelled = (first + last) / 4 * 2;
            let room = |layer| Some(*label).filter(|_| layer == labelled);
            let own = (first..=last).map(|layer| grid.add(room(layer).unwrap_or_default(), layer));
            let chain = Vec::from_iter(ends[0].into_iter().chain(own).chain(ends[1]));
            for pair in chain.windows(2) {
                grid.cells[pair[0]].neighbours[1].push(pair[1]);
                grid.cells[pair[1]].neighbours[0].push(pair[0]);
            }
            grid.chains.push(chain);
        }
        grid.fill_layers();
        grid
    }

    pub fn is_node(&self, cell: usize) -> bool {
        cell < self.nodes
    }

    fn add(&mut self, room: Room, layer: usize) -> usize {
        self.cells.push(GridCell {
            room,
            layer,
            ..GridCell::default()
        });
        self.cells.len() - 1
    }

    /// Goes depth first, which puts things in the order in which their author wrote them.
    fn fill_layers(&mut self) {
        let mut is_placed = vec![false; self.cells.len()];
        let is_root = |&cell: &usize| self.cells[cell].neighbours[0].is_empty();
        let mut stack = Vec::from_iter((0..self.cells.len()).rev().filter(is_root));
        while let Some(at) = stack.pop() {
            if !std::mem::replace(&mut is_placed[at], true) {
                let cell = &mut self.cells[at];
                cell.index = self.layers[cell.layer].len();
                self.layers[cell.layer].push(at);
                stack.extend(cell.neighbours[1].iter().rev());
            }
        }
    }
}

/// Each node is as high as its arrows allow, unless more of them leave it than reach it.
fn ranks(count: usize, arrows: &[Descent]) -> Vec<usize> {
    let pairs = Vec::from_iter(arrows.iter().filter_map(|it| it.ends[0].zip(it.ends[1])));
    let mut ranks = vec![0; count];
    for _ in 0..count {
        for &(upper, lower) in &pairs {
            ranks[lower] = ranks[lower].max(ranks[upper] + 1);
        }
    }
    let mut lowest_first = Vec::from_iter(0..count);
    lowest_first.sort_by_key(|&node| std::cmp::Reverse(ranks[node]));
    for node in lowest_first {
        let below = pairs.iter().filter(|pair| pair.0 == node);
        let above = arrows.iter().filter(|it| it.ends[1] == Some(node));
        if below.clone().count() > above.count() {
            let highest = below.map(|pair| ranks[pair.1] - 1).min();
            ranks[node] = highest.unwrap_or(ranks[node]);
        }
    }
    ranks
}

/// Says of each arrow whether it must be turned round, so that none of them closes a cycle.
pub fn backward(count: usize, arrows: &[[usize; 2]]) -> Vec<bool> {
    /// `finished` is `Some(false)` for the nodes on the way to this one.
    fn visit(node: usize, arrows: &[[usize; 2]], finished: &mut [Option<bool>], back: &mut [bool]) {
        finished[node] = Some(false);
        for (index, &[_, to]) in arrows.iter().enumerate().filter(|(_, it)| it[0] == node) {
            match finished[to] {
                None => visit(to, arrows, finished, back),
                Some(is_finished) => back[index] = !is_finished,
            }
        }
        finished[node] = Some(true);
    }
    let (mut finished, mut back) = (vec![None; count], vec![false; arrows.len()]);
    let sources = (0..count).filter(|&node| arrows.iter().all(|it| it[1] != node));
    for node in sources.chain(arrows.iter().map(|it| it[0])) {
        if finished[node].is_none() {
            visit(node, arrows, &mut finished, &mut back);
        }
    }
    back
}
