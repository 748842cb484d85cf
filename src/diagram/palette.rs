//! A diagram's colours and type. Most kinds name the variables of templates/figures/figures.css,
//! so that they follow the reader's scheme and the site's accent.

use cssparser::color::{parse_hash_color, parse_named_color};
use mermaid_rs_renderer::ir::NodeStyle;
use mermaid_rs_renderer::{DiagramKind, Layout, LayoutConfig, Theme};

/// No machine has this font, so the library measures all text by its own table of widths.
const NO_FONT: &str = "playdoc-no-such-font";

const GROUND: &str = "var(--pd-d-ground)";
const TEXT: &str = "var(--pd-d-text)";
const LINE: &str = "var(--pd-d-line)";
const NODE: &str = "var(--pd-d-node)";
const EDGE: &str = "var(--pd-d-outline)";
const GROUP: &str = "var(--pd-d-group)";
const GROUP_EDGE: &str = "var(--pd-d-group-outline)";
const NOTE: &str = "var(--pd-d-note)";
const NOTE_EDGE: &str = "var(--pd-d-note-outline)";

/// The number of `--pd-d-1` and the like, which tell slices apart.
const HUES: usize = 12;

/// Whether the library takes all of a kind's colours from its theme. It fixes some for the others.
pub fn follows_theme(kind: DiagramKind) -> bool {
    use DiagramKind::*;
    matches!(kind, Flowchart | State | Sequence | Class | Er | Pie)
}

pub fn settings(kind: DiagramKind) -> (Theme, LayoutConfig) {
    let mut theme = Theme {
        font_family: NO_FONT.to_owned(),
        font_size: 16.0,
        ..Theme::modern()
    };
    if follows_theme(kind) {
        use_variables(&mut theme);
    }
    // Tighter than Mermaid's own, so that more fits on a phone.
    let config = LayoutConfig {
        node_padding_x: 18.0,
        node_padding_y: 10.0,
        label_line_height: 1.35,
        // A member of a class, or an attribute, must stay on its line.
        max_label_width_chars: match kind {
            DiagramKind::Class | DiagramKind::Er => 120,
            _ => 26,
        },
        fast_text_metrics: true,
        ..LayoutConfig::default()
    };
    (theme, config)
}

fn use_variables(theme: &mut Theme) {
    let colours = [
        (&mut theme.background, GROUND),
        (&mut theme.edge_label_background, GROUND),
        (&mut theme.text_color, TEXT),
        (&mut theme.primary_text_color, TEXT),
        (&mut theme.line_color, LINE),
        (&mut theme.primary_color, NODE),
        (&mut theme.primary_border_color, EDGE),
        (&mut theme.secondary_color, GROUP),
        (&mut theme.tertiary_color, GROUND),
        (&mut theme.cluster_background, GROUP),
        (&mut theme.cluster_border, GROUP_EDGE),
        (&mut theme.sequence_actor_fill, NODE),
        (&mut theme.sequence_actor_border, EDGE),
        (&mut theme.sequence_actor_line, GROUP_EDGE),
        (&mut theme.sequence_note_fill, NOTE),
        (&mut theme.sequence_note_border, NOTE_EDGE),
        (&mut theme.sequence_activation_fill, NODE),
        (&mut theme.sequence_activation_border, EDGE),
        (&mut theme.pie_title_text_color, TEXT),
        (&mut theme.pie_section_text_color, TEXT),
        (&mut theme.pie_legend_text_color, TEXT),
        (&mut theme.pie_stroke_color, GROUND),
        (&mut theme.pie_outer_stroke_color, GROUND),
    ];
    for (colour, variable) in colours {
        variable.clone_into(colour);
    }
    theme.pie_colors = std::array::from_fn::<_, HUES, _>(|at| format!("var(--pd-d-{})", at + 1));
    theme.pie_opacity = 1.0;
}

/// An author's fill is the same in both schemes, so the text on it must be too. Likewise the
/// author's colour for text was chosen for Mermaid's light fill.
pub fn keep_text_legible(layout: &mut Layout) {
    let nodes = layout.nodes.values_mut().map(|node| &mut node.style);
    let groups = layout.subgraphs.iter_mut().map(|group| &mut group.style);
    for NodeStyle {
        fill, text_color, ..
    } in nodes.chain(groups)
    {
        let is_light = |colour: &Option<String>| is_light(colour.as_deref()?);
        match (is_light(fill), is_light(text_color)) {
            (Some(light), _) if text_color.as_deref().is_none_or(|text| text == TEXT) => {
                *text_color = Some(if light { "#1e2230" } else { "#fff" }.to_owned());
            }
            (None, Some(light)) if fill.as_deref().is_none_or(|fill| fill.starts_with("var(")) => {
                *fill = Some(if light { "#2f3444" } else { "#ececff" }.to_owned());
            }
            _ => {}
        }
    }
}

/// `None` for what is not a plain colour, or lets the page show through.
fn is_light(colour: &str) -> Option<bool> {
    let colour = colour.trim().trim_end_matches(';');
    let (red, green, blue) = match colour.strip_prefix('#') {
        Some(digits) => {
            let (red, green, blue, alpha) = parse_hash_color(digits.as_bytes()).ok()?;
            (alpha > 0.5).then_some((red, green, blue))?
        }
        None => parse_named_color(colour).ok()?,
    };
    let luma = 0.299 * f32::from(red) + 0.587 * f32::from(green) + 0.114 * f32::from(blue);
    Some(luma > 135.0)
}
