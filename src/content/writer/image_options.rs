//! Reads the braces after an image, as in `![An arc](arc.png){#fig-arc width=60%}`.

use crate::content::directive;
use crate::content::label::FIGURE_PREFIX;
use crate::content::limits;
use crate::diagnostic::{Problem, Problems};
use crate::text::Place;

const IMAGE_OPTIONS: &[&str] = &["alt", "width"];
const PLAYER_OPTIONS: &[&str] = &["alt", "width", "poster", "captions"];

#[derive(Clone, Copy)]
pub enum ShownWidth {
    Pixels(u32),
    /// A share of the width of the text.
    Percent(u32),
}

#[derive(Default)]
pub struct ImageOptions {
    pub id: Option<String>,
    /// What the image shows, where its caption does not say.
    pub alt: Option<String>,
    pub width: Option<ShownWidth>,
    pub poster: Option<String>,
    pub captions: Option<String>,
}

/// The braces that start `text`, with what they hold, if they are meant for the image before them.
/// Any others stay text.
pub fn braces(text: &str, is_player: bool) -> Option<&str> {
    let inside = text.strip_prefix('{')?;
    let mut near = inside.bytes().take(limits::DIRECTIVE_BYTES);
    let inside = &inside[..near.position(|byte| b"}\n".contains(&byte))?];
    let is_ours = |(key, value): (String, Option<String>)| match value {
        Some(_) => key == "width" || is_player && PLAYER_OPTIONS.contains(&&*key),
        None => figure_id(&key).is_some(),
    };
    let braces = &text[..inside.len() + 2];
    (braces.ends_with('}') && directive::fence_options(inside).any(is_ours)).then_some(braces)
}

fn figure_id(word: &str) -> Option<&str> {
    word.strip_prefix('#')
        .filter(|id| id.starts_with(FIGURE_PREFIX))
}

impl ImageOptions {
    /// Reads what [`braces`] gave. What cannot be read is passed over, with a warning.
    pub fn read(braces: &str, is_player: bool, place: &Place, problems: &mut Problems) -> Self {
        let known = if is_player {
            PLAYER_OPTIONS
        } else {
            IMAGE_OPTIONS
        };
        let mut options = Self::default();
        let mut warn = |problem: Problem| problems.push(problem.at(place.clone()));
        for (key, value) in directive::fence_options(&braces[1..braces.len() - 1]) {
            match (&*key, value) {
                (word, None) if figure_id(word).is_some() && options.id.is_none() => {
                    options.id = figure_id(word).map(str::to_owned);
                }
                ("alt", Some(text)) => options.alt = Some(text),
                ("poster", Some(path)) if is_player => options.poster = Some(path),
                ("captions", Some(path)) if is_player => options.captions = Some(path),
                ("width", Some(width)) => match shown_width(&width) {
                    Some(width) => options.width = Some(width),
                    None => warn(
                        Problem::warning(format!("`{width}` is not a value for `width`"))
                            .hint("for example: `width=320` or `width=60%`"),
                    ),
                },
                (other, _) => warn(
                    Problem::warning(format!("`{other}` means nothing in these braces"))
                        .hint(format!(
                            "they take `#fig-NAME` and `{}=`",
                            known.join("=`, `")
                        ))
                        .suggest(other, known.iter().copied().filter(|name| *name != other)),
                ),
            }
        }
        options
    }
}

fn shown_width(written: &str) -> Option<ShownWidth> {
    let number = |digits: &str| digits.parse().ok().filter(|&number| number > 0);
    match written.strip_suffix('%') {
        Some(digits) => number(digits).map(ShownWidth::Percent),
        None => number(written.strip_suffix("px").unwrap_or(written)).map(ShownWidth::Pixels),
    }
}
