//! The recent past of a run: its entries, with a copy of the state now and then to replay from.

use super::state::{Entry, State};

/// A seek replays at most this many updates.
const STEPS_PER_SEGMENT: u32 = 256;

/// How far back a reader can go at the least, in simulated seconds.
const KEPT_SECONDS: f64 = 600.0;

/// Bounds memory where steps are tiny. It is ten minutes at 430 updates a second.
const MOST_SEGMENTS: usize = 1024;

struct Segment {
    start: State,
    /// Ends with a step, unless it is empty.
    entries: Vec<Entry>,
}

pub(crate) struct Timeline {
    /// Oldest first, and never empty.
    segments: Vec<Segment>,
    last_step: u32,
}

impl Timeline {
    pub fn new(start: State) -> Self {
        Self {
            segments: vec![Segment {
                start,
                entries: Vec::new(),
            }],
            last_step: 0,
        }
    }

    /// The oldest moment that is still kept.
    pub fn oldest(&self) -> &State {
        &self.segments[0].start
    }

    pub fn last_step(&self) -> u32 {
        self.last_step
    }

    /// Every kept entry up to and including the update numbered `step`.
    pub fn entries_until(&self, step: u32) -> impl Iterator<Item = Entry> {
        let entries = self.segments.iter().flat_map(|segment| &segment.entries);
        through_steps(entries, step.saturating_sub(self.oldest().steps))
    }

    /// The state after `step` updates, or the nearest one that is kept.
    pub fn state_at(&self, step: u32) -> State {
        let segment = &self.segments[self.segment_of(step)];
        let mut state = segment.start.clone();
        let count = step.saturating_sub(state.steps);
        through_steps(segment.entries.iter(), count).for_each(|entry| state.apply(entry));
        state
    }

    /// Forgets all that came after `step`.
    pub fn truncate(&mut self, step: u32) {
        if step < self.last_step {
            let index = self.segment_of(step);
            self.segments.truncate(index + 1);
            let Segment { start, entries } = &mut self.segments[index];
            entries.truncate(through_steps(entries.iter(), step - start.steps).count());
            self.last_step = step;
        }
    }

    /// Adds an entry, which has just led to `state`.
    pub fn record(&mut self, entry: Entry, state: &State) {
        let last = self.segments.len() - 1;
        self.segments[last].entries.push(entry);
        self.last_step = state.steps;
        if state.steps - self.segments[last].start.steps == STEPS_PER_SEGMENT {
            self.segments.push(Segment {
                start: state.clone(),
                entries: Vec::new(),
            });
            let enough_without_oldest = state.time - self.segments[1].start.time >= KEPT_SECONDS;
            if enough_without_oldest || self.segments.len() > MOST_SEGMENTS {
                self.segments.remove(0);
            }
        }
    }

    fn segment_of(&self, step: u32) -> usize {
        let index = step.saturating_sub(self.oldest().steps) / STEPS_PER_SEGMENT;
        (index as usize).min(self.segments.len() - 1)
    }
}

/// The entries up to and including the `count`th step.
fn through_steps<'a>(
    entries: impl Iterator<Item = &'a Entry>,
    mut count: u32,
) -> impl Iterator<Item = Entry> {
    entries.copied().take_while(move |entry| {
        let wanted = count > 0;
        count -= u32::from(wanted && matches!(entry, Entry::Step(_)));
        wanted
    })
}
