//! A poster as the picture that other sites show beside a link. They take PNG and JPEG, and not SVG.

mod colors;
mod lettering;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use resvg::{tiny_skia, usvg};
use xxhash_rust::xxh3::xxh3_64;

use super::image::{self, Drawing};
use super::styles::Scheme;
use super::{Embed, find_image, palette};
use crate::demo::{Demo, DemoKind, Demos, Frame, Shader};
use crate::output::OutputFile;
use crate::theme::Theme;
use crate::url;

/// The size in pixels that link previews show whole.
const SIZE: [u32; 2] = [1200, 630];

/// Many pages may open with one poster, so this many pictures are kept once drawn.
const KEPT: usize = 64;

type KeptPictures = BTreeMap<u64, Arc<OnceLock<Option<Vec<u8>>>>>;

/// What an embed shows before it starts. Keeping it costs nothing, and few sites draw it.
pub enum Still {
    /// The URL, from the page, of the image that `poster=` gives.
    Given(String),
    /// The output path of the image in a demo's folder.
    Published(String),
    Scene(StillScene),
}

pub struct StillScene {
    /// The output folder of the demo or the stage, by which it is found again.
    folder: String,
    markup: String,
    palette: String,
}

impl Still {
    /// A demo's ready board.
    pub fn of_demo(demo: &Demo) -> Option<Self> {
        Self::of(Embed::plain(demo).ok()?)
    }

    /// `None` for a demo that cannot run at build time and has no picture.
    pub(in crate::render::embed) fn of(embed: Embed) -> Option<Self> {
        let palette = palette(&embed).unwrap_or_default();
        if let Some(url) = embed.presentation.poster {
            return Some(Self::Given(url));
        }
        match &embed.demo.kind {
            DemoKind::Frame(Frame { poster, .. }) | DemoKind::Shader(Shader { poster, .. }) => {
                poster.clone().map(Self::Published)
            }
            DemoKind::Library(_) => Some(Self::Scene(StillScene {
                folder: embed.demo.folder(),
                markup: embed.poster.svg,
                palette,
            })),
        }
    }
}

impl StillScene {
    /// The scene as a PNG in its light colours, named after what it is made from.
    pub fn file(&self, demos: &Demos, theme: &Theme) -> Option<OutputFile> {
        static DRAWN: Mutex<KeptPictures> = Mutex::new(BTreeMap::new());
        let mut all = demos.with_stages();
        let svg = self.svg(all.find(|demo| demo.folder() == self.folder)?, theme)?;
        let key = xxh3_64(svg.as_bytes());
        let picture = {
            let mut drawn = DRAWN.lock().unwrap_or_else(PoisonError::into_inner);
            if drawn.len() >= KEPT && !drawn.contains_key(&key) {
                drawn.clear();
            }
            Arc::clone(drawn.entry(key).or_default())
        };
        Some(OutputFile {
            path: format!("{}/link.{:012x}.png", self.folder, key >> 16),
            bytes: picture.get_or_init(|| png(&svg)).clone()?,
        })
    }

    /// The scene in the middle of its background.
    fn svg(&self, demo: &Demo, theme: &Theme) -> Option<String> {
        let find = |address| Some((address, find_image(demo, &url::decode(address))?));
        let drawing = Drawing {
            markup: &self.markup,
            size: [demo.declaration.width, demo.declaration.height],
            images: image::addresses(&self.markup)
                .map(find)
                .collect::<Option<_>>()?,
        };
        let styles = colors::styles(theme, &demo.name, &self.palette);
        let background = styles.get("--pd-color-background", Scheme::Light)?;
        let ([across, down], [columns, rows]) = (drawing.size.map(f64::from), SIZE.map(f64::from));
        let scale = f64::min(columns / across, rows / down);
        let [width, height] = [across, down].map(|side| (side * scale).round());
        let [x, y] = [columns - width, rows - height].map(|spare| (spare / 2.0).round());
        let place = format!("<svg x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" ");
        let scene = drawing
            .svg(&styles, Scheme::Light)
            .replacen("<svg ", &place, 1);
        Some(format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{columns}\" height=\"{rows}\">\
             <rect width=\"100%\" height=\"100%\" fill=\"{background}\"/>{scene}</svg>"
        ))
    }
}

fn png(svg: &str) -> Option<Vec<u8>> {
    // resvg knows `pixelated` only as a style, and not as an attribute.
    let svg = colors::mixed(lettering::outlined(svg)).replace("\"pixelated\"", "\"optimizeSpeed\"");
    let mut resolvers = usvg::Resolvers::default();
    // A demo's own SVG image may name a file, which a browser would not load either.
    resolvers.image_href.resolve_string = Box::new(|_, _, _| None);
    let tree = usvg::Tree::from_str(&svg, &usvg::Options::default(), &resolvers).ok()?;
    let mut pixmap = tiny_skia::Pixmap::new(SIZE[0], SIZE[1])?;
    resvg::render(
        &tree,
        tiny_skia::Transform::identity(),
        &mut pixmap.as_mut(),
    );
    pixmap.encode_png().ok()
}
