//! A demo's still picture, drawn by running its wasm at build time.

use super::{Embed, param};
use crate::demo::{Demo, FOLDER, Poster, PosterRequest};
use crate::diagnostic::Problem;
use crate::render::{Theme, escape};

pub fn draw(demo: &Demo, request: &PosterRequest) -> Result<Poster, Problem> {
    let folder = format!("{FOLDER}/{}", demo.name);
    let poster = demo.poster(request).map_err(|reason| {
        Problem::error(format!("the demo `{}` {reason}", demo.name))
            .in_file(&folder)
            .hint("playdoc runs each demo to draw its poster, so it must work with no browser")
    })?;
    let assets = assets_folder(demo);
    let published = || {
        demo.assets
            .iter()
            .filter_map(|asset| asset.path.strip_prefix(&assets))
    };
    match poster
        .images
        .iter()
        .find(|image| !published().any(|name| name == *image))
    {
        Some(image) => Err(Problem::error(format!(
            "the demo `{}` draws `{image}`, which is missing",
            demo.name
        ))
        .in_file(folder)
        .hint(format!("images go in {assets}"))
        .suggest(image, published())),
        None => Ok(poster),
    }
}

/// The output path of a demo's `assets/`, with its final slash.
pub fn assets_folder(demo: &Demo) -> String {
    format!("{FOLDER}/{}/assets/", demo.name)
}

/// The chosen palette, if the demo has a parameter for that.
pub fn palette(embed: &Embed) -> Option<String> {
    let (index, palette) = param::find(&embed.demo.declaration, "palette").ok()?;
    Some(param::text(palette, embed.poster.params.get(index)?.0))
}

/// The poster on its own, in its own palette.
pub fn svg(embed: &Embed, path: &str, theme: &Theme) -> String {
    let palette = format!(
        " data-palette=\"{}\"",
        escape(&palette(embed).unwrap_or_default())
    );
    element(embed, &palette, path, theme)
}

/// The poster in an arena, whose palette it follows.
pub fn in_arena(embed: &Embed, path: &str, theme: &Theme) -> String {
    element(embed, "", path, theme)
}

fn element(
    Embed { demo, poster, .. }: &Embed,
    attributes: &str,
    path: &str,
    theme: &Theme,
) -> String {
    let (width, height) = (demo.declaration.width, demo.declaration.height);
    let size = format!("width=\"{width}\" height=\"{height}\"");
    let assets = format!("href=\"{}", theme.link(path, &assets_folder(demo)));
    // The inner element clips the shapes where the outer one is wider than the playfield.
    format!(
        "<svg class=\"pd-poster\" viewBox=\"0 0 {width} {height}\" {size} role=\"img\" aria-label=\"{}\"{attributes}>\
         <svg {size}><rect {size} class=\"pd-fill-background\"/>{}</svg></svg>",
        escape(&demo.declaration.title),
        poster.svg.replace(Poster::ASSETS, &assets),
    )
}
