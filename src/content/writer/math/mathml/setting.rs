//! What a part of a formula inherits from the parts around it.

use std::cmp::Ordering;

use katex::spacing_data::MeasurementOwned;

/// TeX's four styles, in the order that KaTeX numbers them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum MathStyle {
    Display,
    Text,
    Script,
    ScriptScript,
}

impl MathStyle {
    pub const ALL: [Self; 4] = [Self::Display, Self::Text, Self::Script, Self::ScriptScript];

    /// The tag that changes from the style `outer` to this one. Its class is for WebKit, which has no
    /// `scriptlevel`.
    pub fn start_tag(self, outer: Self) -> String {
        let [level, outer] = [self, outer].map(|style| (style as usize).saturating_sub(1));
        let class = match level.cmp(&outer) {
            Ordering::Equal => String::new(),
            Ordering::Greater => format!(" class=\"m-smaller{}\"", level - outer),
            Ordering::Less => format!(" class=\"m-larger{}\"", outer - level),
        };
        let is_display = self == Self::Display;
        format!("<mstyle displaystyle=\"{is_display}\" scriptlevel=\"{level}\"{class}>")
    }
}

/// The font of `\text`. Its family is the name of a class, or is empty.
#[derive(Clone, Copy, Default)]
pub struct TextFace {
    pub family: &'static str,
    pub is_bold: bool,
    pub is_italic: bool,
}

#[derive(Clone, Copy)]
pub struct MathSetting<'a> {
    pub style: MathStyle,
    /// How much larger `\large` and its kin have made the type.
    pub size: f64,
    /// The command that chose the alphabet, such as `mathbb`. It is empty by default.
    pub font: &'a str,
    /// Whether a `\boldsymbol` is in force, which also holds for the alphabets within it.
    pub is_bold: bool,
    pub face: TextFace,
    /// Whether this is the name of an operator, where signs are spelt as in text.
    pub is_name: bool,
    /// The number of nodes around this one.
    pub depth: usize,
}

impl MathSetting<'_> {
    pub fn new(style: MathStyle) -> Self {
        Self {
            style,
            size: 1.0,
            font: "",
            is_bold: false,
            face: TextFace::default(),
            is_name: false,
            depth: 0,
        }
    }

    pub fn in_style(self, style: MathStyle) -> Self {
        Self { style, ..self }
    }

    pub fn in_script(self) -> Self {
        self.in_style(if self.is_tight() {
            MathStyle::ScriptScript
        } else {
            MathStyle::Script
        })
    }

    pub fn in_fraction(self) -> Self {
        self.in_style(MathStyle::ALL[(self.style as usize + 1).min(3)])
    }

    /// Whether this is a script, where TeX puts no space around most signs.
    pub fn is_tight(self) -> bool {
        self.style >= MathStyle::Script
    }

    /// The size of the type, against that of the whole formula, in the font whose scripts are largest.
    pub fn scale(self) -> f64 {
        self.size * [1.0, 1.0, 0.8, 0.65][self.style as usize]
    }

    /// A length in ems of the type here. As in KaTeX, ordinary type counts as ten points high.
    pub fn ems(self, length: &MeasurementOwned) -> f64 {
        let shrunk = [1.0, 1.0, 0.7, 0.5][self.style as usize];
        let points = match length.unit.as_str() {
            "mu" => return length.number / 18.0,
            "em" => 10.0 * self.size,
            "ex" => 4.31 * self.size,
            "mm" => 2.845,
            "cm" => 28.45,
            "in" => 72.27,
            "pc" => 12.0,
            "dd" | "nd" => 1.07,
            "cc" | "nc" => 12.82,
            "sp" => 1.0 / 65536.0,
            _ => 1.0,
        };
        length.number * points / (10.0 * self.size * shrunk)
    }
}
