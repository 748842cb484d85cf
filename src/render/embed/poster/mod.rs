//! A demo's still picture, drawn by running its wasm at build time.

mod crop;
mod image;
mod layers;
mod still;
mod styles;
mod tags;

use xxhash_rust::xxh3::xxh3_64;

use super::{Embed, Host, param};
use crate::demo::{
    Asset, Declaration, Demo, DemoKind, FOLDER, Frame, Poster, PosterRequest, Shader,
};
use crate::diagnostic::Problem;
use crate::html::escape;
use crate::output::OutputFile;
use crate::theme::Theme;
use crate::url;
use layers::Layers;
use tags::prefix_ids;

pub use still::Still;

/// How the ids in a card's poster start.
const CARD_IDS: &str = "pd-still-";

/// Where a source bundle keeps its poster's files.
const BUNDLE_FOLDER: &str = "player/";

/// Runs a demo for its poster, and checks the images that it draws.
pub fn draw(
    demo: &Demo,
    request: &PosterRequest,
    warnings: &mut Vec<Problem>,
) -> Result<Poster, Problem> {
    let mut doubts = Vec::new();
    let mut poster = demo.poster(request)?;
    let assets = assets_folder(demo);
    let svg = match poster
        .images
        .iter()
        .find(|name| find_image(demo, name).is_none())
    {
        Some(image) => {
            let paths = demo.assets.iter().map(|asset| &asset.path);
            Err(Problem::error(format!("draws `{image}`, which is missing"))
                .hint(format!("images go in {FOLDER}/{}/assets/", demo.name))
                .suggest(image, paths.filter_map(|path| path.strip_prefix(&assets))))
        }
        None => crop::expand(&poster.svg, |name| find_image(demo, name), &mut doubts),
    };
    let blame = |mut problem: Problem| {
        problem.message = format!("the demo `{}` {}", demo.name, problem.message);
        problem.in_file(format!("{FOLDER}/{}", demo.name))
    };
    warnings.extend(doubts.into_iter().map(blame));
    poster.svg = svg.map_err(blame)?;
    Ok(poster)
}

fn find_image<'a>(demo: &'a Demo, name: &str) -> Option<&'a Asset> {
    let path = assets_folder(demo) + &url::compose(name);
    demo.assets.iter().find(|asset| asset.path == path)
}

/// The image files that the heavy parts of an embed's poster have become.
pub fn files(embed: &Embed, host: Host, theme: &Theme) -> Vec<OutputFile> {
    match embed.presentation.poster {
        Some(_) => Vec::new(),
        None => with_layers(embed, host, theme, |layers| layers.files()),
    }
}

fn with_layers<T>(embed: &Embed, host: Host, theme: &Theme, then: impl FnOnce(&Layers) -> T) -> T {
    let Embed { demo, poster, .. } = embed;
    let assets = assets_folder(demo);
    then(&Layers {
        markup: &poster.svg,
        size: [demo.declaration.width, demo.declaration.height],
        demo: &demo.name,
        palette: &palette(embed).unwrap_or_default(),
        theme,
        find: &|name| find_image(demo, name),
        folder: match host {
            Host::Site => assets.strip_suffix("assets/").unwrap_or(&assets),
            Host::Bundle => BUNDLE_FOLDER,
        },
    })
}

/// The output path of a demo's `assets/`, with its final slash.
pub fn assets_folder(demo: &Demo) -> String {
    demo.assets_folder()
}

/// The chosen palette, if the demo has a parameter for that.
pub fn palette(embed: &Embed) -> Option<String> {
    let (index, palette) = param::find(&embed.demo.declaration, "palette").ok()?;
    let value = embed.poster.params.get(index)?.0;
    Some(param::text(
        palette,
        embed.overridden(index).unwrap_or(value),
    ))
}

/// The poster on its own, in its own palette.
pub fn svg(embed: &Embed, path: &str, theme: &Theme) -> String {
    let palette = palette(embed).unwrap_or_default();
    let attribute = format!(" data-palette=\"{}\"", escape(&palette));
    let shapes = shapes(embed, Host::Site, path, theme);
    let prefix = format!("{CARD_IDS}{}", id_prefix(embed));
    element(embed.demo, &attribute, &prefix_ids(&shapes, "@", &prefix))
}

/// Makes the ids in a gallery unique, since a page may show a demo's card several times. `offset` is
/// where the gallery starts in the page.
pub fn distinguish_cards(gallery: &str, offset: usize) -> String {
    let cards = gallery.split_inclusive("</svg></svg>").enumerate();
    let rename = |(index, card)| prefix_ids(card, CARD_IDS, &format!("pd-{offset}-{index}-"));
    cards.map(rename).collect()
}

/// A gradient takes its colours from where it is defined, so posters cannot share one by its id. An
/// anchor is unique in its page, but may have characters that `url()` does not take.
fn id_prefix(embed: &Embed) -> String {
    format!("pd-{:010x}-", xxh3_64(embed.anchor.as_bytes()) >> 24)
}

/// The poster in an arena, whose palette it follows.
pub fn in_arena(embed: &Embed, host: Host, path: &str, theme: &Theme) -> String {
    let shapes = shapes(embed, host, path, theme);
    element(embed.demo, "", &prefix_ids(&shapes, "@", &id_prefix(embed)))
}

fn shapes(embed: &Embed, host: Host, path: &str, theme: &Theme) -> String {
    let demo = embed.demo;
    if let Some(url) = &embed.presentation.poster {
        let size = [demo.declaration.width, demo.declaration.height];
        return layers::frame(
            size,
            &layers::lazy_image(&escape(url), " class=\"pd-given\""),
        );
    }
    match &demo.kind {
        DemoKind::Library(_) => {
            let assets = format!(
                "href=\"{}",
                theme.link(path, &host.played(demo, &assets_folder(demo)))
            );
            let markup = with_layers(embed, host, theme, |layers| layers.markup(path));
            markup.replace(Poster::ASSETS, &assets)
        }
        DemoKind::Frame(Frame {
            poster: Some(image),
            ..
        })
        | DemoKind::Shader(Shader {
            poster: Some(image),
            ..
        }) => format!(
            "<image href=\"{}\" width=\"100%\" height=\"100%\" preserveAspectRatio=\"xMidYMid slice\"/>",
            theme.link(path, &host.played(demo, image)),
        ),
        DemoKind::Frame(_) | DemoKind::Shader(_) => title_card(&demo.declaration),
    }
}

/// Stands in for a demo that cannot be run at build time and has no picture. The title lies above
/// the play button, and shrinks until it is sure to fit.
fn title_card(
    Declaration {
        title,
        width,
        height,
        ..
    }: &Declaration,
) -> String {
    let columns = u32::try_from(title.chars().count())
        .unwrap_or(u32::MAX)
        .max(1);
    let size = (height / 10).min(width / columns).max(1);
    format!(
        "<text x=\"50%\" y=\"30%\" font-size=\"{size}\" text-anchor=\"middle\" class=\"pd-bold pd-fill-ink\">{}</text>",
        escape(title),
    )
}

fn element(demo: &Demo, attributes: &str, shapes: &str) -> String {
    let Declaration {
        title,
        width,
        height,
        ..
    } = &demo.declaration;
    let size = format!("width=\"{width}\" height=\"{height}\"");
    // The inner element clips the shapes where the outer one is wider than the playfield.
    format!(
        "<svg class=\"pd-poster\" viewBox=\"0 0 {width} {height}\" {size} role=\"img\" aria-label=\"{}\"{attributes}>\
         <svg {size}><rect {size} class=\"pd-fill-background\"/>{shapes}</svg></svg>",
        escape(title),
    )
}
