//! Accents, braces, arrows, boxes and strokes. What fonts cannot stretch, the stylesheet draws.

use katex::build_html::DomType as Class;
use katex::define_function::normalize_argument;
use katex::parser::parse_node::{
    AnyParseNode as Node, ParseNodeAccent, ParseNodeEnclose, ParseNodeXArrow,
};
use katex::stretchy::STRETCHY_CODE_POINT;
use katex::symbols::Mode;
use unicode_normalization::UnicodeNormalization;

use super::row::{MathBox, RowItem};
use super::setting::MathSetting;
use super::symbols::{self, atom, operator};
use super::{Typesetter, first_class};

/// Each accent's commands in math and in text, its sign, and its combining mark. A formula uses the
/// sign, since Chromium draws a lone mark to the left of its letter.
const ACCENTS: [(&str, &str, &str, char); 12] = [
    ("\\acute", "\\'", "´", '\u{301}'),
    ("\\grave", "\\`", "`", '\u{300}'),
    ("\\hat", "\\^", "ˆ", '\u{302}'),
    ("\\tilde", "\\~", "˜", '\u{303}'),
    ("\\bar", "\\=", "¯", '\u{304}'),
    ("\\breve", "\\u", "˘", '\u{306}'),
    ("\\dot", "\\.", "˙", '\u{307}'),
    ("\\ddot", "\\\"", "¨", '\u{308}'),
    ("\\mathring", "\\r", "˚", '\u{30A}'),
    ("\\check", "\\v", "ˇ", '\u{30C}'),
    ("", "\\H", "˝", '\u{30B}'),
    ("", "\\c", "¸", '\u{327}'),
];

const FIXED: &str = " stretchy=\"false\"";

/// The class lifts an arrow or a dot, which Chromium lets touch its letter.
const ACCENT: &str = " stretchy=\"false\" class=\"m-accent\"";

/// The characters of a node that is one symbol, even in braces.
fn lone_symbol(node: &Node) -> Option<String> {
    let node = normalize_argument(node);
    Some(symbols::characters(node.text()?, node.mode()))
}

fn attach(base: &MathBox, sign: &MathBox, is_under: bool) -> MathBox {
    let tag = if is_under {
        "munder accentunder=\"true\""
    } else {
        "mover accent=\"true\""
    };
    MathBox::of(tag, &[base, sign], base.width)
}

fn stretching_sign(command: &str, setting: MathSetting) -> MathBox {
    let sign = match command.trim_start_matches('\\') {
        "overparen" | "overgroup" => "⏜",
        "underparen" | "undergroup" => "⏝",
        "cdrightarrow" => "→",
        "cdleftarrow" => "←",
        "cdlongequal" => "=",
        name => STRETCHY_CODE_POINT.get(name).copied().unwrap_or("?"),
    };
    operator(sign, " stretchy=\"true\"", setting)
}

impl Typesetter {
    pub(super) fn push_accent(
        &mut self,
        row: &mut Vec<RowItem>,
        node: &ParseNodeAccent,
        setting: MathSetting,
    ) {
        let letter = lone_symbol(&node.base);
        let is_narrow = matches!(node.base.is_character_box(), Ok(true));
        // Over one letter, a wide accent is the ordinary one.
        let command = if is_narrow {
            node.label.replace("\\wide", "\\")
        } else {
            node.label.clone()
        };
        let accent = ACCENTS
            .iter()
            .find(|(math, text, ..)| [*math, *text].contains(&command.as_str()));
        let content = match (accent, letter) {
            (Some((.., mark)), Some(letter)) if node.base.mode() == Mode::Text => {
                let letter = letter.replace('ı', "i").replace('ȷ', "j");
                let accented: String = letter.chars().chain([*mark]).nfc().collect();
                return symbols::push_text(row, &accented, setting);
            }
            (Some((_, _, sign, _)), _) => {
                let (sign, is_under) = (operator(sign, FIXED, setting), command == "\\c");
                // The sign has a letter's height of air under it, which only WebKit keeps.
                let trimmed =
                    sign.within("mpadded voffset=\"-0.46em\" height=\"0.32em\" depth=\"0\"");
                attach(
                    &self.part(&node.base, setting),
                    if is_under { &sign } else { &trimmed },
                    is_under,
                )
            }
            (None, _) => self.stretched(&node.base, &command, setting),
        };
        row.push(atom(Class::Mord, content, setting));
    }

    /// A base with what `command` puts over or under it.
    pub(super) fn stretched(
        &mut self,
        base: &Node,
        command: &str,
        setting: MathSetting,
    ) -> MathBox {
        let base = self.part(base, setting);
        let dot = operator(".", ACCENT, setting);
        let dots = |count| MathBox::beside(&vec![&dot; count]);
        let is_under = command.starts_with("\\u");
        let sign = match command {
            "\\textcircled" => return base.within("mrow class=\"m-circled\""),
            "\\vec" => operator("→", &format!("{ACCENT} mathsize=\"70%\""), setting),
            "\\@dddot" => dots(3),
            "\\@ddddot" => dots(4),
            "\\widehat" | "\\widecheck" | "\\widetilde" | "\\utilde" | "\\overlinesegment"
            | "\\underlinesegment" => {
                return base.within(&format!("mrow class=\"m-drawn m-{}\"", &command[1..]));
            }
            _ => stretching_sign(command, setting),
        };
        attach(&base, &sign, is_under)
    }

    pub(super) fn arrow(&mut self, node: &ParseNodeXArrow, setting: MathSetting) -> MathBox {
        let margin = MathBox::space(if node.label.contains("\\cd") {
            1.4
        } else {
            0.5
        });
        let [upper, lower] = [&node.body, &node.below].map(|label| {
            let label = label
                .as_ref()
                .map(|label| self.part(label, setting.in_script()));
            MathBox::beside(&[&margin, &label.unwrap_or_default(), &margin])
        });
        let sign = stretching_sign(&node.label, setting);
        match node.below {
            Some(_) => MathBox::stacked("munderover", &[&sign, &lower, &upper]),
            None => MathBox::stacked("mover", &[&sign, &upper]),
        }
    }

    pub(super) fn enclosed(&mut self, node: &ParseNodeEnclose, setting: MathSetting) -> MathBox {
        let mut content = self.part(&node.body, setting);
        content.width += 0.7;
        let Some(background) = &node.background_color else {
            return content.within(&format!("mrow class=\"m-{}\"", &node.label[1..]));
        };
        let background = self.colour(background);
        let filled = content.within(&format!(
            "mrow class=\"m-fill\" mathbackground=\"{background}\""
        ));
        // A border's colour would need an inline style, so it is the background of a larger box.
        match &node.border_color {
            Some(border) => filled.within(&format!(
                "mrow class=\"m-frame\" mathbackground=\"{}\"",
                self.colour(border)
            )),
            None => filled,
        }
    }

    /// A base with a slash through it, as `\not` draws, or else an upright stroke.
    pub(super) fn struck(
        &mut self,
        base: &Node,
        is_slash: bool,
        setting: MathSetting,
    ) -> (Class, MathBox) {
        let items = self.items(std::slice::from_ref(normalize_argument(base)), setting);
        let class = first_class(&items);
        let negated =
            lone_symbol(base).map(|sign| sign.chars().chain(['\u{338}']).nfc().collect::<String>());
        let content = match negated {
            Some(sign) if is_slash && sign.chars().count() == 1 => operator(&sign, FIXED, setting),
            _ => {
                let tag = if is_slash {
                    "mrow class=\"m-not\""
                } else {
                    "mrow class=\"m-stroke\""
                };
                // The mark is for screen readers and for copying. It is drawn badly by most fonts.
                let mark = operator("\u{338}", " class=\"m-unseen\"", setting)
                    .within("mpadded width=\"0\"");
                let base = super::tables::stack_lines(items, setting);
                MathBox::of(tag, &[&base, &mark], base.width)
            }
        };
        (class, content)
    }
}
