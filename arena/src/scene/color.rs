//! Colours: roles that follow the page's palette and its light or dark scheme, or literal values.

/// A colour. `Ink`, `Muted` and the five hues are legible as text on `Background` and `Surface`,
/// and `Background` is legible on them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Color {
    /// The empty playfield.
    Background,
    /// Panels and ground.
    Surface,
    /// Borders and grid lines.
    Line,
    /// Lesser text.
    Muted,
    /// Text, and any shape that is given no colour.
    Ink,
    /// The player, or the main subject.
    Accent,
    /// A second hue that stands apart from the accent.
    Second,
    /// Rewards.
    Good,
    /// Caution and highlights.
    Warn,
    /// Hazards.
    Bad,
    /// `0xRRGGBB`, the same in every palette.
    Rgb(u32),
}

#[cfg(any(target_arch = "wasm32", test))]
impl Color {
    /// A role's name in the stylesheet, or `#rrggbb`.
    pub(crate) fn name(self) -> std::borrow::Cow<'static, str> {
        match self {
            Self::Background => "background".into(),
            Self::Surface => "surface".into(),
            Self::Line => "line".into(),
            Self::Muted => "muted".into(),
            Self::Ink => "ink".into(),
            Self::Accent => "accent".into(),
            Self::Second => "second".into(),
            Self::Good => "good".into(),
            Self::Warn => "warn".into(),
            Self::Bad => "bad".into(),
            Self::Rgb(rgb) => format!("#{:06x}", rgb & 0xff_ffff).into(),
        }
    }
}
