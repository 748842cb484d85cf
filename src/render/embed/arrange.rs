//! Puts a page's figures into what spans more than one directive: a figure around its Markdown
//! caption, a row around neighbouring halves, and a box within which a sticky demo stays in view.

use std::ops::Range;

use html5gum::emitters::callback::CallbackEvent;

use super::presentation::{Presentation, Width};
use crate::content::CAPTION_TAGS;

const FIGURE_END: &str = "</figure>";

/// The elements that a sticky demo's box must hold whole, or else lie within.
const CONTAINERS: [&str; 19] = [
    "article",
    "aside",
    "blockquote",
    "center",
    "dd",
    "details",
    "div",
    "dl",
    "fieldset",
    "figure",
    "form",
    "li",
    "nav",
    "ol",
    "section",
    "table",
    "td",
    "th",
    "ul",
];

/// An embed's markup within a page's HTML.
pub struct Figure {
    range: Range<usize>,
    is_half: bool,
    is_sticky: bool,
}

impl Figure {
    pub fn new(range: Range<usize>, presentation: &Presentation) -> Self {
        Self {
            range,
            is_half: presentation.width == Width::Half,
            is_sticky: presentation.is_sticky,
        }
    }
}

/// Arranges the `figures` of `html`, which are in order.
pub fn arrange(html: &mut String, mut figures: Vec<Figure>) {
    for figure in &mut figures {
        take_in_caption(html, &mut figure.range);
    }
    let share_a_row = |a: &Figure, b: &Figure| {
        let between = html.get(a.range.end..b.range.start);
        a.is_half && b.is_half && between.is_some_and(|text| text.trim().is_empty())
    };
    let rows = figures.chunk_by(share_a_row).flat_map(|run| run.chunks(2));
    // Going backwards shows each sticky demo where the next one starts.
    let mut next_sticky = html.len();
    let mut tags = Vec::new();
    for row in Vec::from_iter(rows).into_iter().rev() {
        let (start, end) = (row[0].range.start, row[row.len() - 1].range.end);
        let is_sticky = row.iter().any(|figure| figure.is_sticky);
        if is_sticky {
            let length = html.get(end..next_sticky).map_or(0, section_length);
            tags.push((end + length, "</div>\n"));
            next_sticky = start;
        }
        if row[0].is_half {
            tags.extend([(end, "</div>\n"), (start, "<div class=\"pd-row\">")]);
        }
        if is_sticky {
            tags.push((start, "<div class=\"pd-pinned\">"));
        }
    }
    if tags.is_empty() {
        return;
    }
    tags.reverse();
    tags.sort_by_key(|&(at, _)| at);
    let (mut arranged, mut done) = (String::with_capacity(html.len()), 0);
    for (at, tag) in tags {
        arranged.extend([&html[done..at], tag]);
        done = at;
    }
    *html = arranged + &html[done..];
}

/// Moves a figure's end tag past the caption that follows it, if one does. Nothing else moves.
fn take_in_caption(html: &mut String, figure: &mut Range<usize>) {
    let [open, close] = CAPTION_TAGS;
    let rest = &html[figure.end..];
    if rest.starts_with(open)
        && let Some(length) = rest.find(close)
        && let Some(tag) = html[figure.clone()].rfind(FIGURE_END)
    {
        let (tag, end) = (figure.start + tag, figure.end + length + close.len());
        let swapped = [&html[figure.end..end], &html[tag..figure.end]].concat();
        html.replace_range(tag..end, &swapped);
        figure.end = end;
    }
}

/// How much of `html` comes before the next heading, the footnotes, or the end of the element
/// around it. An element that is still open at that point is left out whole.
fn section_length(html: &str) -> usize {
    let mut open: Vec<(&str, usize)> = Vec::new();
    let container = |name: &[u8]| {
        CONTAINERS
            .into_iter()
            .find(|known| known.as_bytes() == name)
    };
    let mut tag_start = 0;
    let end = crate::html::scan(html, &mut |event, span| match event {
        CallbackEvent::OpenStartTag {
            name: [b'h', b'1'..=b'6'],
        } => Some(span.start),
        CallbackEvent::OpenStartTag { name } => {
            tag_start = span.start;
            open.extend(container(name).map(|name| (name, span.start)));
            None
        }
        CallbackEvent::AttributeValue {
            value: b"footnotes",
        } => Some(tag_start),
        CallbackEvent::EndTag { name } => {
            let name = container(name)?;
            let depth = open.iter().rposition(|(other, _)| *other == name);
            open.truncate(depth.unwrap_or(open.len()));
            depth.is_none().then_some(span.start)
        }
        _ => None,
    });
    open.first()
        .map(|&(_, start)| start)
        .or(end)
        .unwrap_or(html.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Arranges a page in which `H` is a half, `S` a sticky demo, `B` both, and `F` neither. The
    /// result opens a row with `[` and a sticky demo's box with `{`, and closes either with `)`.
    fn arranged(page: &str) -> String {
        let figures = page
            .match_indices(['H', 'S', 'B', 'F'])
            .map(|(at, kind)| Figure {
                range: at..at + 1,
                is_half: "HB".contains(kind),
                is_sticky: "SB".contains(kind),
            });
        let mut html = page.to_owned();
        arrange(&mut html, figures.collect());
        html.replace("<div class=\"pd-row\">", "[")
            .replace("<div class=\"pd-pinned\">", "{")
            .replace("</div>\n", ")")
    }

    #[test]
    fn neighbouring_halves_share_a_row() {
        assert_eq!(arranged("H HH<p>a</p>HFH"), "[H H)[H)<p>a</p>[H)F[H)");
    }

    #[test]
    fn a_sticky_demo_stays_until_a_heading_or_the_end_of_what_holds_it() {
        for (page, expected) in [
            ("S<p>a</p>F<h3>b</h3>", "{S<p>a</p>F)<h3>b</h3>"),
            ("S<p>a</p>SS", "{S<p>a</p>){S){S)"),
            ("HB<p>a</p>HH<h2>", "{[HB)<p>a</p>[HH))<h2>"),
            ("<ul><li>S a</li></ul>", "<ul><li>{S a)</li></ul>"),
            ("S<ul><li>a<li>b</ul><h2>", "{S<ul><li>a<li>b</ul>)<h2>"),
            (
                "S a<aside>b<h2>c</h2></aside>",
                "{S a)<aside>b<h2>c</h2></aside>",
            ),
            ("S a<aside>S b</aside>", "{S a)<aside>{S b)</aside>"),
            (
                "S<script>'<h2>'</script><!--<h2>-->",
                "{S<script>'<h2>'</script><!--<h2>-->)",
            ),
            (
                "S a<section class=\"footnotes\"></section>",
                "{S a)<section class=\"footnotes\"></section>",
            ),
        ] {
            assert_eq!(arranged(page), expected);
        }
    }
}
