//! Gives the layers their depths, and draws each arrow through its cells.

use super::grid::{Grid, GridCell};
use super::place::spread;

/// A position across the flow and along it, or on the screen.
pub type Xy = [f32; 2];

/// The room between the arrows on one side of a node.
const PORT_GAP: f32 = 16.0;

/// A curve is drawn as this many straight pieces.
const PIECES: u8 = 10;

/// Where arrows may touch a node.
#[derive(Clone, Copy, Debug, Default)]
pub struct Contour {
    pub size: Xy,
    pub corners: Corners,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Corners {
    #[default]
    Square,
    Elliptic,
    Diamond,
}

impl Contour {
    /// How far the outline is below the centre, at `offset` to the side.
    fn depth_at(self, offset: f32) -> f32 {
        let share = (2.0 * offset / self.size[0]).abs().min(1.0);
        let share = match self.corners {
            Corners::Square => 1.0,
            Corners::Elliptic => (1.0 - share * share).sqrt(),
            Corners::Diamond => 1.0 - share,
        };
        share * self.size[1] / 2.0
    }

    /// The same for how far it is to the side, at `offset` below the centre.
    pub fn reach_at(self, offset: f32) -> f32 {
        let size = [self.size[1], self.size[0]];
        Self { size, ..self }.depth_at(offset)
    }
}

pub struct Routes {
    pub size: Xy,
    /// The centre of each cell.
    pub centres: Vec<Xy>,
    /// The points of each arrow, from the top.
    pub paths: Vec<Vec<Xy>>,
}

impl Grid {
    /// `fixed` has the offsets from their nodes' centres of the ends that are already settled. Each
    /// arrow runs straight for `stub` at each end, under its head.
    pub(super) fn route(&self, nodes: &[Contour], fixed: &[[Option<f32>; 2]], stub: f32) -> Routes {
        let deepest = |layer: &Vec<usize>| {
            let depths = layer.iter().map(|&it| self.cells[it].room.depth);
            depths.fold(0.0, f32::max)
        };
        let depths = Vec::from_iter(self.layers.iter().map(deepest));
        // An arrow passes a layer with no depth in one curve.
        let stops = self.chains.iter().map(|chain| {
            let is_stop = |&(at, &cell): &(usize, &usize)| {
                at == 0 || at + 1 == chain.len() || depths[self.cells[cell].layer] > 0.0
            };
            Vec::from_iter(chain.iter().enumerate().filter(is_stop).map(|it| *it.1))
        });
        let stops = Vec::from_iter(stops);
        let lanes = self.lanes(&stops, nodes, fixed);
        let middles = self.middles(&depths, &stops, &lanes, stub);
        let sides = self.cells.iter().map(|cell| {
            let [left, right] = cell.room.reach;
            (cell.across - left, cell.across + right)
        });
        let (left, right) = (sides.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))).unwrap_or_default();

        let paths = stops.iter().zip(&lanes).map(|(stops, lanes)| {
            let mut path: Vec<Xy> = Vec::new();
            for (at, (&cell, &across)) in stops.iter().zip(lanes).enumerate() {
                let layer = self.cells[cell].layer;
                let edge = |sign: f32, more| middles[layer] + sign * (depths[layer] / 2.0 + more);
                let [top, bottom] = match nodes.get(cell) {
                    None => [edge(-1.0, 0.0), edge(1.0, 0.0)],
                    Some(node) => {
                        let outline = node.depth_at(across - self.cells[cell].across);
                        match at {
                            0 => [middles[layer] + outline, edge(1.0, stub)],
                            _ => [edge(-1.0, stub), middles[layer] - outline],
                        }
                    }
                };
                curve_to(&mut path, [across - left, top]);
                path.push([across - left, bottom]);
            }
            path
        });
        let centre = |cell: &GridCell| [cell.across - left, middles[cell.layer]];
        Routes {
            size: [right - left, middles.last().copied().unwrap_or_default()],
            paths: paths.collect(),
            centres: self.cells.iter().map(centre).collect(),
        }
    }

    /// The sideways position of each arrow at each of its stops. At a node, it is the point that
    /// faces the next stop, apart from the node's other arrows.
    fn lanes(
        &self,
        stops: &[Vec<usize>],
        nodes: &[Contour],
        fixed: &[[Option<f32>; 2]],
    ) -> Vec<Vec<f32>> {
        let across = |stops: &Vec<usize>| stops.iter().map(|&it| self.cells[it].across).collect();
        let mut lanes: Vec<Vec<f32>> = stops.iter().map(across).collect();
        let at =
            |lane: &[f32], end: usize, inwards: usize| [inwards, lane.len() - 1 - inwards][end];
        let mut ports = vec![[const { Vec::new() }; 2]; nodes.len()];
        for (arrow, lane) in lanes.iter_mut().enumerate() {
            for end in 0..2 {
                let own = at(lane, end, 0);
                match (fixed[arrow][end], ports.get_mut(stops[arrow][own])) {
                    (Some(offset), _) => lane[own] += offset,
                    (None, Some(node)) => node[end].push(arrow),
                    (None, None) => {}
                }
            }
        }
        for (node, ends) in ports.iter_mut().enumerate() {
            let (centre, Contour { size, corners }) = (self.cells[node].across, nodes[node]);
            let share = if corners == Corners::Square {
                0.33
            } else {
                0.25
            };
            let reach = size[0] * share;
            for (end, arrows) in ends.iter_mut().enumerate() {
                let facing = |arrow: usize| lanes[arrow][at(&lanes[arrow], end, 1)] - centre;
                arrows.sort_by(|&a, &b| facing(a).total_cmp(&facing(b)));
                let wanted = arrows.iter().map(|&it| facing(it).clamp(-reach, reach));
                let offsets = spread(&Vec::from_iter(wanted), |_| PORT_GAP);
                let widest = offsets
                    .iter()
                    .fold(reach, |widest, it| it.abs().max(widest));
                let scale = (1.2 * reach / widest.max(1.0)).min(1.0);
                for (&arrow, offset) in arrows.iter().zip(offsets) {
                    let own = at(&lanes[arrow], end, 0);
                    lanes[arrow][own] = centre + offset * scale;
                }
            }
        }
        lanes
    }

    /// The middle of each layer. Layers are further apart where arrows move far sideways.
    fn middles(
        &self,
        depths: &[f32],
        stops: &[Vec<usize>],
        lanes: &[Vec<f32>],
        stub: f32,
    ) -> Vec<f32> {
        let mut above = vec![0.0_f32; depths.len()];
        for (stops, lane) in stops.iter().zip(lanes) {
            for at in 1..stops.len() {
                let ends = [stops[at - 1], stops[at]].map(|it| f32::from(self.is_node(it)));
                let curve = 8.0 + ((lane[at] - lane[at - 1]).abs() * 0.4).min(44.0);
                let gap = &mut above[self.cells[stops[at]].layer];
                *gap = gap.max(curve + stub * (ends[0] + ends[1]));
            }
        }
        let mut bottom = 0.0;
        let middle = |(depth, gap): (&f32, f32)| {
            bottom += gap + depth;
            bottom - depth / 2.0
        };
        depths.iter().zip(above).map(middle).collect()
    }
}

/// Adds an S that leaves and arrives along the flow.
fn curve_to(path: &mut Vec<Xy>, to: Xy) {
    if let Some(&from) = path.last().filter(|from| (from[0] - to[0]).abs() > 0.5) {
        path.extend((1..PIECES).map(|step| {
            let t = f32::from(step) / f32::from(PIECES);
            let shares = [t * t * (3.0 - 2.0 * t), t * (1.5 - 1.5 * t + t * t)];
            [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * shares[axis])
        }));
    }
    path.push(to);
}
