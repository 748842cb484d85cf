//! What a compiled demo says of itself at build time: its declaration, and the poster of a moment.
//! The other side of this exchange is `arena/src/inspect/`.

use serde::{Deserialize, Deserializer, Serialize};

/// The version of the library's interface to the generator and the page, as the copy in this binary
/// has it. It is the newest that this binary can run.
pub const EXCHANGE_VERSION: u32 = 4;

/// The oldest version that this binary and its page can still run. A site may keep an edited copy of
/// the library for years, so raising this breaks sites.
pub const OLDEST_EXCHANGE_VERSION: u32 = 1;

/// The seed of a poster, and so of the first round, where an embed gives none.
pub const DEFAULT_SEED: u32 = 1;

/// No control and no value shows more decimals than this.
pub const MOST_DECIMALS: usize = 9;

/// Everything that a demo declares. Unknown fields are ignored, and a field that is added here needs
/// a default, since older libraries do not send it.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Declaration {
    pub version: u32,
    pub title: String,
    pub description: String,
    /// The playfield's size in logical units.
    pub width: u32,
    pub height: u32,
    /// A diagram has no clock.
    pub diagram: bool,
    /// A figure has no Start, keeps its world, and updates on each input.
    #[serde(default)]
    pub figure: bool,
    /// This and the next two say which of the optional inputs the demo reads.
    #[serde(default)]
    pub hover: bool,
    #[serde(default)]
    pub touches: bool,
    #[serde(default)]
    pub wheel: bool,
    /// How far an arrow key moves the keyboard's pointer over a figure, in logical units.
    #[serde(default)]
    pub pointer_step: Exact,
    /// Whether the demo is in the menu and the automatic galleries.
    #[serde(default = "yes")]
    pub listed: bool,
    /// Whether its copy of the library can draw linked views.
    #[serde(default)]
    pub views: bool,
    pub controls: Vec<Control>,
    pub pads: Vec<Pad>,
    /// A sentence on how to play with a pointer, which may be empty.
    pub help: String,
    /// The `KeyboardEvent.code` that pauses.
    pub exit_key: String,
    pub params: Vec<Param>,
    pub values: Vec<PublishedValue>,
    /// This and the next name the files in its `assets/` that load with it.
    #[serde(default)]
    pub sounds: Vec<String>,
    #[serde(default)]
    pub images: Vec<String>,
    /// The images in its `assets/` that its wasm names and it does not declare. The generator finds them.
    #[serde(default)]
    pub other_images: Vec<String>,
    /// Whether it plays tones. The generator finds that out from its wasm.
    #[serde(default)]
    pub tones: bool,
    /// Whether its runs are recorded, which its demo.toml may turn off.
    #[serde(default = "yes")]
    pub replay: bool,
}

impl Declaration {
    /// Whether the demo runs by itself once started, as diagrams and figures do not.
    pub fn is_game(&self) -> bool {
        !self.diagram && !self.figure
    }

    /// Whether it can be heard, and so has a mute button and the script that plays sound.
    pub fn has_sound(&self) -> bool {
        !self.diagram && (self.tones || !self.sounds.is_empty())
    }

    /// Stands in for the poster of a demo that cannot be run at build time. It has no picture.
    pub fn blank_poster(&self, request: &PosterRequest) -> Poster {
        let given = |index: usize| request.params.get(index).copied().map(Exact);
        let params = self.params.iter().enumerate();
        let values = self.values.iter().map(|value| value.first);
        Poster {
            seed: request.seed,
            params: Vec::from_iter(params.map(|(at, param)| given(at).unwrap_or(param.default))),
            values: Vec::from_iter(values.map(|first| first.unwrap_or(Exact(f64::NAN)))),
            exact: true,
            ..Poster::default()
        }
    }
}

fn yes() -> bool {
    true
}

/// Keys, as `KeyboardEvent.code`, and what they do.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Control {
    pub keys: Vec<String>,
    pub label: String,
}

/// An on-screen button below the playfield.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Pad {
    pub id: u32,
    pub face: String,
    pub label: String,
}

/// A parameter. Every kind travels as a number: a choice as its index, a switch as 0 or 1.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct Param {
    pub name: String,
    pub label: String,
    pub kind: ParamKind,
    pub min: Exact,
    pub max: Exact,
    pub step: Exact,
    pub default: Exact,
    pub choices: Vec<String>,
    pub unit: String,
    /// Whether a change keeps the world. Otherwise it makes a fresh one.
    pub live: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum ParamKind {
    Number,
    Choice,
    Switch,
}

/// A published value.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct PublishedValue {
    pub name: String,
    pub label: String,
    pub decimals: usize,
    /// What demo.toml says that it is before the demo has run. A library demo is run to find out.
    #[serde(default)]
    pub first: Option<Exact>,
}

/// A number that travels as its bits, which spares every demo the code that prints floats.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Exact(pub f64);

impl<'de> Deserialize<'de> for Exact {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        u64::deserialize(deserializer).map(|bits| Self(f64::from_bits(bits)))
    }
}

impl Serialize for Exact {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.to_bits().serialize(serializer)
    }
}

/// The moment that a poster shows.
#[derive(Clone, Debug, PartialEq)]
pub struct PosterRequest {
    pub seed: u32,
    /// One number for each declared parameter, in order; those left out take their default.
    /// A linked view gives them twice: first those of the world, then those that `draw` sees.
    pub params: Vec<f64>,
    /// The seconds to run with no input before the poster is drawn.
    pub seconds: f64,
    /// A recorded run to replay in place of all the above. It is empty if there is none.
    pub recording: Vec<u8>,
    /// How many of the last seconds to give in [`Poster::trace`]. It must be 0 unless an earlier
    /// poster has shown that the library can trace.
    pub traced_seconds: f64,
}

impl Default for PosterRequest {
    /// Asks for the ready board.
    fn default() -> Self {
        Self {
            seed: DEFAULT_SEED,
            params: Vec::new(),
            seconds: 0.0,
            recording: Vec::new(),
            traced_seconds: 0.0,
        }
    }
}

impl PosterRequest {
    /// The bytes that the demo reads. Equal requests give equal bytes, so they serve as a cache key.
    pub fn encode(&self) -> Vec<u8> {
        let head = [f64::from(self.seed), self.seconds, self.params.len() as f64];
        // No seed is negative, so the library can tell this from the start of a plain request.
        let traced = (self.traced_seconds > 0.0).then_some(-self.traced_seconds);
        let numbers = traced
            .iter()
            .chain(&head)
            .chain(&self.params)
            .flat_map(|number| number.to_le_bytes());
        numbers.chain(self.recording.iter().copied()).collect()
    }
}

/// A demo at one moment.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
pub struct Poster {
    /// The children of an `<svg>`. Image addresses start with [`Poster::ASSETS`].
    pub svg: String,
    /// The files in the demo's `assets/` that the scene draws.
    pub images: Vec<String>,
    pub status: String,
    pub seed: u32,
    pub params: Vec<Exact>,
    pub values: Vec<Exact>,
    /// Whether the request's recording, if it had one, is whole and still plays as it did.
    pub exact: bool,
    /// How many buttons the scene has.
    #[serde(default)]
    pub buttons: usize,
    /// The names of the parameters that have a handle in the scene.
    #[serde(default)]
    pub handled: Vec<String>,
    /// A row for each traced step: its time, and then its values. An older library gives `None`.
    #[serde(default)]
    pub trace: Option<Vec<Vec<Exact>>>,
}

impl Poster {
    /// Stands for the address of the demo's `assets/` folder. Text in the scene cannot hold it,
    /// because quotes are escaped there.
    pub const ASSETS: &str = "href=\"@";
}
