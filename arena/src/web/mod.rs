//! The demo as the page's script sees it. This interface is private to playdoc, and its other side
//! is `templates/arena/engine/`. A site may keep an edited copy of an older library, so the page
//! assumes no more than the core: it asks for the [`capabilities`], and for the layout of a moment.
//! Add to those freely. Any other change needs a new `inspect::VERSION`, and an adapter in the page.

mod buffer;
mod exchange;
mod exports;
mod frames;
mod meter;
mod moment;
mod picture;
mod sound;

use crate::player::Player;
use crate::run::recording::{self, Replay};
use crate::run::{Run, shorten};
use crate::{Blueprint, Clock, Event, panic};
use frames::BrowserFrames;
use picture::Picture;

unsafe extern "Rust" {
    /// The demo's `export!` defines it.
    safe fn playdoc_blueprint() -> Blueprint;
}

/// What this module can do beyond playing and painting, as words with spaces between them. The page
/// calls a method only if its word is here, and ignores a word that it does not know.
///
/// | Word | Methods of [`Engine`] |
/// |---|---|
/// | `seek` | `seek` |
/// | `speed` | `setSpeed` |
/// | `history` | `history` |
/// | `recording` | `save`, `load` |
/// | `playback` | `playTo` |
/// | `skip` | `skip` |
/// | `analogue` | `analogue` |
/// | `figure` | `react`, `animate` |
/// | `views` | `setView` |
/// | `slices` | `shorten`, `proceed`, `adopt`, `fillBehind` |
fn capabilities() -> &'static str {
    "seek speed history recording playback skip analogue figure views slices"
}

/// One embed's demo. Other files of this folder add methods to it, and `exports.rs` lists those that
/// the page may call.
///
/// A method that takes a `deadline` stops once `performance.now()` has passed it. It gives how much
/// is left, and the page calls it again until that is 0.
struct Engine {
    player: Player<BrowserFrames>,
    picture: Picture,
    /// The next paint's own values for the parameters.
    overrides: Vec<f64>,
    /// A recording that is being played beside the run on show, which it leaves as it is.
    aside: Option<Replay>,
}

impl Engine {
    fn new(seed: u32, params: &[f64], is_recorded: bool) -> Self {
        panic::remember();
        let mut blueprint = playdoc_blueprint();
        blueprint.recorder = meter::recorder(is_recorded);
        let use_timer = matches!(blueprint.spec.clock, Some(Clock::Timer { .. }));
        let params = blueprint.params(params);
        let frames = BrowserFrames { use_timer };
        Self {
            player: Player::new(Run::new(blueprint, seed, params), frames),
            picture: Picture::default(),
            overrides: Vec::new(),
            aside: None,
        }
    }

    fn resume(&mut self) {
        self.player.resume();
    }

    fn pause(&mut self) {
        self.player.pause();
    }

    fn reset(&mut self, seed: u32) {
        self.player.reset(seed);
    }

    fn frame(&mut self, timestamp: f64) {
        self.player.frame(timestamp);
    }

    fn seek(&mut self, step: u32, deadline: f64) -> u32 {
        self.player.seek_until(step, deadline)
    }

    /// Makes the next steps back quicker, and answers whether another call may do more.
    fn fill_behind(&mut self, deadline: f64) -> bool {
        let run = &mut self.player.run;
        run.timeline.fill_behind(run.now.steps, deadline)
    }

    /// Plays the recording on to `time`. Gives three numbers for each thing that was pressed on the
    /// way or is still held: 0 and a key's place, 1 and a button's id, 2 and a pressed pointer's x and y,
    /// or 3 and those of one that hovers.
    fn play_to(&mut self, time: f64, deadline: f64) -> Vec<f64> {
        let Player { run, blend, .. } = &mut self.player;
        let mut presses = Vec::new();
        for event in run.play_to(time, deadline) {
            let press = match event {
                Event::KeyDown(key) => {
                    let place = run.blueprint.spec.keys().position(|other| other == key);
                    [0.0, place.unwrap_or_default() as f64, 0.0]
                }
                Event::ButtonDown(id) | Event::ButtonActivated(id) => [1.0, id.into(), 0.0],
                Event::PointerDown(x, y) => [2.0, x, y],
                Event::Hover(x, y) => [3.0, x, y],
                _ => continue,
            };
            presses.extend_from_slice(&press);
        }
        *blend = run.blend_at(time);
        presses
    }

    fn skip(&mut self, seconds: f64, deadline: f64) -> u32 {
        self.player.run.skip_until(seconds, deadline)
    }

    fn set_param(&mut self, index: usize, value: f64) {
        self.player.set_param(index, value);
    }

    fn set_speed(&mut self, speed: f64) {
        self.player.scheduler.set_speed(speed);
    }

    /// `index` is the key's place among the declared ones.
    fn key(&mut self, index: usize, down: bool) {
        let key = self.player.run.blueprint.spec.keys().nth(index);
        if let Some(key) = key {
            self.player.receive(if down {
                Event::KeyDown(key)
            } else {
                Event::KeyUp(key)
            });
        }
    }

    /// `phase` is 0 for down, 1 for activated with no pointer, and 2 for up.
    fn button(&mut self, phase: u32, id: u32) {
        self.player.receive(match phase {
            0 => Event::ButtonDown(id),
            1 => Event::ButtonActivated(id),
            _ => Event::ButtonUp(id),
        });
    }

    /// `phase` is 0 for down, 1 for moved, and 2 for up.
    fn pointer(&mut self, phase: u32, x: f64, y: f64) {
        self.player.receive(match phase {
            0 => Event::PointerDown(x, y),
            1 => Event::PointerMove(x, y),
            _ => Event::PointerUp,
        });
    }

    /// `kind` is 0 for hover and 1 for its end, 2 for a touch and 3 for its end, 4 for the wheel, 5
    /// for an axis, whose value is `x`, and 6 to let go of everything.
    fn analogue(&mut self, kind: u32, id: u32, x: f64, y: f64) {
        self.player.receive(match kind {
            0 => Event::Hover(x, y),
            1 => Event::HoverEnd,
            2 => Event::Touch(id, x, y),
            3 => Event::TouchEnd(id),
            4 => Event::Wheel(x, y),
            5 => Event::Axis(id, x),
            _ => Event::ReleaseAll,
        });
    }

    fn react(&mut self) {
        self.player.react();
    }

    fn animate(&mut self, is_allowed: bool) {
        self.player.animate(is_allowed);
    }

    /// Chooses the view that the next paints are for, by its value for each parameter, or NaN.
    fn set_view(&mut self, overrides: Vec<f64>) {
        self.overrides = overrides;
    }

    /// Names each number of [`moment`](Self::moment). The page asks once.
    fn moment_layout(&self) -> String {
        moment::layout(&self.player.run)
    }

    /// Describes the moment on show. The page asks after every paint.
    fn moment(&self) -> Vec<f64> {
        moment::numbers(&self.player.run)
    }

    fn history(&self, columns: usize) -> Vec<f64> {
        self.player.run.history(columns)
    }

    /// Encodes the run up to the moment on show. The result is empty if the run is too long. Unless
    /// `is_whole`, it is the shorter run that has been played aside, if that ends alike.
    fn save(&mut self, is_whole: bool) -> Vec<u8> {
        let run = &self.player.run;
        let short = self.aside.take().filter(|_| !is_whole);
        let short = short.and_then(|short| shorten::finish(short, run));
        short.or_else(|| recording::save(run)).unwrap_or_default()
    }

    /// Begins to play a figure's run aside without its idle hovering, if it has any.
    fn shorten(&mut self) {
        self.aside = shorten::begin(&self.player.run);
    }

    /// Begins to play a recording aside, in place of any other.
    fn load(&mut self, bytes: Vec<u8>) {
        let run = &mut self.player.run;
        self.aside = Replay::new(&run.blueprint, bytes);
        if self.aside.is_some() {
            // The two runs must not each fill the budget.
            run.timeline.drop_snapshots();
        }
    }

    /// Plays on what is aside. A damaged recording is dropped, and then nothing is left.
    fn proceed(&mut self, deadline: f64) -> usize {
        let left = self
            .aside
            .as_mut()
            .and_then(|aside| aside.advance(deadline));
        if left.is_none() {
            self.aside = None;
        }
        left.unwrap_or(0)
    }

    /// Shows the last moment of the loaded recording. Unless `lenient`, it must have played as it did.
    fn adopt(&mut self, lenient: bool) -> bool {
        let accepted = self
            .aside
            .take()
            .filter(|aside| lenient || aside.is_exact());
        accepted
            .map(|aside| self.player.replace(aside.run))
            .is_some()
    }
}
