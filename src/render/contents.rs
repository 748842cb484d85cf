//! A page's table of contents, as nested lists of links.

use crate::content::Heading;
use crate::html::escape;
use crate::url;

/// The two highest levels of headings below the title. Empty if there are fewer than two.
pub fn table_of_contents(headings: &[Heading]) -> String {
    let has_title = headings.first().is_some_and(|first| first.level == 1);
    let headings = &headings[usize::from(has_title)..];
    let top = headings.iter().map(|heading| heading.level).min();
    let top = top.unwrap_or_default();
    let listed = |heading: &&Heading| heading.level <= top + 1 && !heading.text.trim().is_empty();
    let headings: Vec<_> = headings.iter().filter(listed).collect();
    if headings.len() < 2 {
        return String::new();
    }
    let mut html = "<ul>".to_owned();
    let mut groups = headings.as_slice();
    while let Some((first, rest)) = groups.split_first() {
        let count = rest.iter().take_while(|h| h.level > first.level).count();
        html.extend(["<li>", &anchor(first)]);
        if count > 0 {
            html.push_str("<ul>");
            for inner in &rest[..count] {
                html.extend(["<li>", &anchor(inner), "</li>"]);
            }
            html.push_str("</ul>");
        }
        html.push_str("</li>");
        groups = &rest[count..];
    }
    html + "</ul>"
}

fn anchor(heading: &Heading) -> String {
    let (id, text) = (url::encode(&heading.id), escape(&heading.text));
    format!("<a href=\"#{id}\">{text}</a>")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn contents_nest_and_survive_skipped_levels() {
        let headings = [(1, "t"), (3, "a"), (2, "b"), (4, "c"), (3, "<d>")];
        let headings = headings.map(|(level, text)| Heading {
            level,
            id: text.to_owned(),
            text: text.to_owned(),
        });
        assert_eq!(
            table_of_contents(&headings),
            "<ul><li><a href=\"#a\">a</a></li><li><a href=\"#b\">b</a>\
             <ul><li><a href=\"#%3Cd%3E\">&lt;d&gt;</a></li></ul></li></ul>"
        );
        assert_eq!(table_of_contents(&headings[..2]), "");
    }
}
