//! The names of colours: those of CSS, as in KaTeX, and then the rest of LaTeX's `dvipsnames`.

use cssparser::color::{all_named_colors, parse_named_color};

use crate::diagnostic::Problem;

/// Each entry is a name and then its code.
const DVIPS: &str = "Apricot#ffb882 Bittersweet#d04c17 BlueGreen#14bcbc BrickRed#c43119 \
    BurntOrange#ff8e27 CarnationPink#fc81bc Cerulean#00ade7 Dandelion#ffb94c Emerald#00b1a0 \
    JungleGreen#00b19d Mahogany#b4321e Melon#ff9d7b Mulberry#a83e9e NavyBlue#086fbd \
    OliveGreen#3f7e31 Peach#ff9358 Periwinkle#6a7abf PineGreen#058d74 ProcessBlue#00bbf2 \
    RawSienna#9e3c0e RedOrange#ff5c31 RedViolet#a82c72 Rhodamine#fc58aa RoyalPurple#48399e \
    RubineRed#fd3088 Sepia#5d1601 TealBlue#11b8b8 VioletRed#fc5aab WildStrawberry#ff3769 \
    YellowOrange#ff9f2b";

/// The colour as CSS spells it. The parser has checked that it is a word or a code.
pub fn css(colour: &str) -> Result<String, Problem> {
    if colour.starts_with('#') || parse_named_color(colour).is_ok() || colour == "transparent" {
        return Ok(colour.to_ascii_lowercase());
    }
    let mut entries = DVIPS.split(' ').filter_map(|entry| entry.split_once('#'));
    let code = entries.find(|(name, _)| name.eq_ignore_ascii_case(colour));
    code.map(|(_, code)| format!("#{code}")).ok_or_else(|| {
        Problem::error(format!(
            "cannot read this formula: there is no colour `{colour}`"
        ))
        .hint("use a name such as `teal`, or a code such as `#ff8800`")
        .suggest(colour, all_named_colors().map(|(name, _)| name))
    })
}
