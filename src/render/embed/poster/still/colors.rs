//! Brings a poster's colours down to those that resvg reads.

use svgtypes::Color;

use super::super::styles::{Scheme, Styles, sheets};
use crate::theme::Theme;

const MIX: &str = "color-mix(in srgb,";

const ROLES: [&str; 10] = [
    "background",
    "surface",
    "line",
    "muted",
    "ink",
    "accent",
    "second",
    "good",
    "warn",
    "bad",
];

/// The site's colours, or the default palette if one of them is newer than SVG, such as `oklch()`.
pub fn styles(theme: &Theme, demo: &str, palette: &str) -> Styles {
    let own = Styles::of(theme, demo, palette);
    let is_known = |role: &&str| {
        let color = own.get(&format!("--pd-color-{role}"), Scheme::Light);
        color.is_some_and(|color| color.parse::<Color>().is_ok())
    };
    match ROLES.iter().all(is_known) {
        true => own,
        false => Styles::read(sheets(theme).into_iter().take(1), demo, palette),
    }
}

/// Replaces each `color-mix()` with its result. Going backwards meets an inner one first.
pub fn mixed(svg: String) -> String {
    let mut pieces = svg.rsplit(MIX).peekable();
    // These are the finished pieces, from last to first.
    let mut done: Vec<String> = Vec::new();
    while let Some(piece) = pieces.next() {
        let mut text = piece.to_owned();
        // A mix lies within one attribute, whose end may be in the pieces that are done.
        while !text.contains('"')
            && let Some(later) = done.pop()
        {
            text += &later;
        }
        let is_mix = pieces.peek().is_some();
        done.push(is_mix.then(|| mix(&text)).flatten().unwrap_or(text));
    }
    done.into_iter().rev().collect()
}

/// Reads `FIRST,SECOND 25%)` at the start of `text`, and gives the text with one colour in its place.
fn mix(text: &str) -> Option<String> {
    let (first, rest) = split_outside_brackets(text, ',')?;
    let (second, rest) = split_outside_brackets(rest, ')')?;
    let (second, share) = second.strip_suffix('%')?.rsplit_once(' ')?;
    let share = share.parse::<f64>().ok()? / 100.0;
    let [first, second] = [first, second].map(|color| {
        let color = color.parse::<Color>().ok()?;
        Some([color.red, color.green, color.blue, color.alpha].map(f64::from))
    });
    let channels = first?.into_iter().zip(second?);
    let channels = channels.map(|(a, b)| format!("{:02x}", (a + (b - a) * share).round() as u8));
    Some(format!("#{}{rest}", String::from_iter(channels)))
}

fn split_outside_brackets(text: &str, mark: char) -> Option<(&str, &str)> {
    let mut depth = 0;
    text.split_once(|c| {
        let is_found = depth == 0 && c == mark;
        depth += i32::from(c == '(') - i32::from(c == ')');
        is_found
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mixes_become_plain_colours_however_they_nest() {
        let svg = format!(
            "<a fill=\"{MIX}{MIX}#000,rgb(200, 0, 0) 50%),{MIX}blue,blue 1%) 25%)\" b=\"{MIX}red,#00f 100%)\"/>"
        );
        assert_eq!(mixed(svg), "<a fill=\"#4b0040ff\" b=\"#0000ffff\"/>");
    }
}
