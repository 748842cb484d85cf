//! Arranges a group: first the groups within it, each of which is then one node among its own.
//! An arrow that leaves a group runs to its top or bottom, and goes on from there in the group around.

use mermaid_rs_renderer::Direction::{self, *};

use super::grid::{self, Descent, Grid, Room};
use super::route::{Contour, Xy};

/// The room between a group's frame and what it holds.
const PADDING: f32 = 14.0;

/// How far an arrow from a node to itself stands out.
const LOOP: f32 = 26.0;

/// A node, or a group of them. All sizes and positions are on the screen.
#[derive(Default)]
pub struct Thing {
    pub parent: Option<usize>,
    pub contour: Contour,
    /// The size of a group's title. A node has none.
    pub title: Option<Xy>,
    pub direction: Option<Direction>,
    /// The sizes of the notes before and after it.
    pub notes: [Xy; 2],
    /// It is from the corner of its parent, as are `note_centres`.
    pub centre: Xy,
    pub note_centres: [Xy; 2],
}

#[derive(Default)]
pub struct GraphEdge {
    pub ends: [usize; 2],
    pub label: Xy,
    /// Its way through each group, from that group's corner, in order.
    pub legs: Vec<(usize, Vec<Xy>)>,
    pub label_at: Option<(usize, Xy)>,
}

/// A connection with one end inside a group, and the other outside or on the frame.
#[derive(Clone, Copy)]
struct Passage {
    connection: usize,
    /// The index of the end that is inside.
    inside: usize,
    /// Whether it comes down to that end, or goes down from it.
    is_above: bool,
}

pub struct Nest {
    pub things: Vec<Thing>,
    pub connections: Vec<GraphEdge>,
    /// How far an arrow runs straight at each end.
    pub stub: f32,
}

/// A connection as it runs within one group.
struct Leg {
    connection: usize,
    /// The members at its start and its end. A passage lacks one.
    members: [Option<usize>; 2],
    runs_upwards: bool,
}

impl Nest {
    /// Arranges the group that holds everything.
    pub fn arrange(&mut self, root: usize, direction: Direction) {
        self.group(root, direction, Vec::new());
    }

    /// Gives where each passage meets the frame, as an offset from the group's centre.
    fn group(&mut self, group: usize, outer: Direction, passages: Vec<Passage>) -> Vec<f32> {
        // As in Mermaid, a group has a direction of its own only if no arrow leaves it.
        let own = self.things[group].direction.filter(|_| passages.is_empty());
        let direction = own.unwrap_or(outer);
        let turn = |[x, y]: Xy| match direction {
            TopDown | BottomTop => [x, y],
            LeftRight | RightLeft => [y, x],
        };
        let is_member = |&thing: &usize| self.things[thing].parent == Some(group);
        let members = Vec::from_iter((0..self.things.len()).filter(is_member));
        let legs = self.legs(group, &members, &passages);
        let fixed = self.inner_groups(&members, &legs, direction);

        let contours = Vec::from_iter(members.iter().map(|&member| {
            let contour = self.things[member].contour;
            let size = turn(contour.size);
            Contour { size, ..contour }
        }));
        let rooms = Vec::from_iter(members.iter().map(|&member| self.room(member, turn)));
        let descents = Vec::from_iter(legs.iter().map(|leg| {
            let [start, end] = leg.members;
            let label = start
                .and(end)
                .map(|_| self.connections[leg.connection].label);
            Descent {
                ends: if leg.runs_upwards {
                    [end, start]
                } else {
                    [start, end]
                },
                label: Room::of(turn(label.unwrap_or_default())),
            }
        }));
        let mut grid = Grid::new(&rooms, &descents);
        grid.untangle();
        grid.place();
        let routes = grid.route(&contours, &fixed, self.stub);

        let title = self.things[group].title.unwrap_or_default();
        let content = turn(routes.size);
        let size = [content[0].max(title[0]), content[1] + title[1]].map(|it| it + 2.0 * PADDING);
        self.things[group].contour.size = size;
        let screen = |[across, along]: Xy| {
            let is_flipped = matches!(direction, BottomTop | RightLeft);
            let [x, y] = turn([
                across,
                if is_flipped {
                    routes.size[1] - along
                } else {
                    along
                },
            ]);
            [x + (size[0] - content[0]) / 2.0, y + PADDING + title[1]]
        };
        for (at, &member) in members.iter().enumerate() {
            self.settle(member, routes.centres[at], contours[at], turn, screen);
        }
        let mut offsets = Vec::new();
        for (at, leg) in legs.iter().enumerate() {
            let mut path = Vec::from_iter(routes.paths[at].iter().copied().map(screen));
            if let Some(side) = descents[at].ends.iter().position(Option::is_none) {
                let [across, _] = turn(path[[0, path.len() - 1][side]]);
                let is_far = (side == 1) != matches!(direction, BottomTop | RightLeft);
                let frame = turn([across, f32::from(is_far) * turn(size)[1]]);
                path.insert([0, path.len()][side], frame);
                offsets.push(across - turn(size)[0] / 2.0);
            }
            if leg.runs_upwards {
                path.reverse();
            }
            let connection = &mut self.connections[leg.connection];
            let is_label = |&&it: &&usize| !grid.is_node(it) && grid.cells[it].room.depth > 0.0;
            if let Some(&cell) = grid.chains[at].iter().find(is_label) {
                connection.label_at = Some((group, screen(routes.centres[cell])));
            }
            connection.add_leg(group, path, &self.things);
        }
        offsets
    }

    /// The passages, and then the connections that lie within `group` and within none of its members.
    fn legs(&self, group: usize, members: &[usize], passages: &[Passage]) -> Vec<Leg> {
        let member = |thing: usize| {
            let mut around = std::iter::successors(Some(thing), |&it| self.things[it].parent);
            around.find_map(|thing| members.iter().position(|&it| it == thing))
        };
        let all = self.connections.iter().enumerate();
        let mut own = Vec::from_iter(all.filter_map(|(connection, GraphEdge { ends, .. })| {
            let members = ends.map(member);
            let is_between = members[0].zip(members[1]).is_some_and(|(a, b)| a != b);
            let is_from_frame = ends.contains(&group) && members != [None, None];
            (is_between || is_from_frame).then_some(Leg {
                connection,
                members,
                runs_upwards: false,
            })
        }));
        let pair = |leg: &Leg| Some([leg.members[0]?, leg.members[1]?]);
        let backward = grid::backward(members.len(), &Vec::from_iter(own.iter().filter_map(pair)));
        for (leg, is_backward) in own.iter_mut().filter(|it| pair(it).is_some()).zip(backward) {
            leg.runs_upwards = is_backward;
        }
        let passing = passages.iter().map(|passage| Leg {
            connection: passage.connection,
            members: self.connections[passage.connection].ends.map(member),
            runs_upwards: passage.is_above == (passage.inside == 0),
        });
        passing.chain(own).collect()
    }

    /// Arranges the members that are groups, and gives the offsets at which legs go into them.
    fn inner_groups(
        &mut self,
        members: &[usize],
        legs: &[Leg],
        direction: Direction,
    ) -> Vec<[Option<f32>; 2]> {
        let mut fixed = vec![[None; 2]; legs.len()];
        for (at, &member) in members.iter().enumerate() {
            if self.things[member].title.is_none() {
                continue;
            }
            let passages = legs.iter().enumerate().filter_map(|(index, leg)| {
                let inside = leg.members.iter().position(|&it| it == Some(at))?;
                let passage = Passage {
                    connection: leg.connection,
                    inside,
                    is_above: (inside == 1) != leg.runs_upwards,
                };
                (self.connections[leg.connection].ends[inside] != member)
                    .then_some((index, passage))
            });
            let (indexes, passages): (Vec<_>, Vec<_>) = passages.unzip();
            let offsets = self.group(member, direction, passages.clone());
            for ((index, passage), offset) in indexes.into_iter().zip(passages).zip(offsets) {
                fixed[index][usize::from(passage.is_above)] = Some(offset);
            }
        }
        fixed
    }

    fn loops(&self, thing: usize) -> Vec<usize> {
        let is_loop = |&at: &usize| self.connections[at].ends == [thing; 2];
        (0..self.connections.len()).filter(is_loop).collect()
    }

    /// The room for a thing with its notes and its arrows to itself, which stand beside it.
    fn room(&self, at: usize, turn: impl Fn(Xy) -> Xy) -> Room {
        let thing = &self.things[at];
        let mut room = Room::of(turn(thing.contour.size));
        let loops = self.loops(at).into_iter();
        let loops = loops.map(|it| (1, self.connections[it].label, LOOP));
        let notes = (0..2).map(|side| (side, thing.notes[side], PADDING));
        for (side, size, gap) in loops.chain(notes.filter(|note| note.1[0] > 0.0)) {
            room.reach[side] += gap + turn(size)[0];
            room.depth = room.depth.max(turn(size)[1]);
        }
        room
    }

    /// Puts a thing at its centre, and fills the room that [`Self::room`] kept beside it.
    fn settle(
        &mut self,
        at: usize,
        [across, along]: Xy,
        contour: Contour,
        turn: impl Fn(Xy) -> Xy,
        screen: impl Fn(Xy) -> Xy,
    ) {
        let beside = |[x, y]: Xy| screen([across + x, along + y]);
        let group = self.things[at].parent.unwrap_or(at);
        let mut reach = [contour.size[0] / 2.0; 2];
        for index in self.loops(at) {
            let connection = &mut self.connections[index];
            let half = (contour.size[1] / 4.0).min(12.0);
            let (start, far) = (contour.reach_at(half), reach[1] + LOOP - 4.0);
            let lower = [
                [far, 0.5 * half],
                [far - 3.0, 0.87 * half],
                [far - 8.0, half],
                [start, half],
            ];
            let upper = lower.into_iter().rev().map(|[x, y]| [x, -y]);
            connection.legs = vec![(group, upper.chain(lower).map(beside).collect())];
            let width = turn(connection.label)[0];
            connection.label_at = Some((group, beside([reach[1] + LOOP + width / 2.0, 0.0])));
            reach[1] += LOOP + width;
        }
        let thing = &mut self.things[at];
        thing.centre = beside([0.0, 0.0]);
        thing.note_centres = [0, 1].map(|side| {
            let distance = reach[side] + PADDING + turn(thing.notes[side])[0] / 2.0;
            beside([[-distance, distance][side], 0.0])
        });
    }
}

impl GraphEdge {
    /// Inner groups are arranged first, so a leg comes after those around the start, and before those
    /// around the end.
    fn add_leg(&mut self, group: usize, path: Vec<Xy>, things: &[Thing]) {
        let holds_start = |group: usize| {
            let mut around =
                std::iter::successors(things[self.ends[0]].parent, |&it| things[it].parent);
            around.any(|it| it == group)
        };
        let at = self
            .legs
            .iter()
            .take_while(|leg| holds_start(leg.0))
            .count();
        self.legs.insert(at, (group, path));
    }
}
