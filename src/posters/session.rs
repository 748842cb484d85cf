//! Plays one demo in a tab: to its poster's moment with no input, and then with some, to test its replay.

use std::io::Cursor;

use serde::Deserialize;

use crate::browser::{BrowserError, ImageFormat, Key, Tab};

const SCRIPT: &str = include_str!("page.js");

/// A larger demo's poster is scaled down until neither side is longer than this.
const MAX_SIDE: u32 = 1280;

/// Each quality is taken if its file has at most this many bytes. Flat drawings are smallest with no loss.
const QUALITIES: [(u8, usize); 4] = [(100, 20_000), (85, 60_000), (60, 100_000), (30, usize::MAX)];

/// Most games take one of these.
const KEYS: [Key; 2] = [Key::Space, Key::ArrowRight];

/// How the arena stands, as page.js reports it.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct ArenaReport {
    /// Whether the poster's moment has come.
    is_there: bool,
    failure: Option<String>,
    /// The size of the demo's content, if the frame fits itself to that.
    fit: Option<[u32; 2]>,
}

/// Why a demo has no poster.
pub enum Mishap {
    Browser(BrowserError),
    /// The arena has failed, and shows this.
    Failed(String),
}

impl From<BrowserError> for Mishap {
    fn from(error: BrowserError) -> Self {
        Self::Browser(error)
    }
}

pub struct CapturedPicture {
    /// The picture as WebP, unless it is all of one colour.
    pub webp: Option<Vec<u8>>,
    pub fit: Option<[u32; 2]>,
    /// The size of the picture, which fills the tab.
    pub pixels: [u32; 2],
}

/// Plays the demo whose page `tab` shows to the poster's moment. With `refits`, its frame is fitted to
/// its content although demo.toml has a size.
pub fn still(tab: &mut Tab, size: [u32; 2], refits: bool) -> Result<CapturedPicture, Mishap> {
    tab.evaluate::<()>(&format!("void (() => {{{SCRIPT}}})()"))?;
    let mut report = ask(tab, &format!("begin({refits})"))?;
    while !report.is_there {
        // An asset then arrives in the same step however slow the network is.
        tab.finish_loading();
        report = ask(tab, "advance()")?;
    }
    let pixels = scaled_down(report.fit.unwrap_or(size));
    tab.resize(pixels)?;
    ask(tab, "settle()")?;
    let mut webp = None;
    if !is_blank(&tab.photograph(ImageFormat::Png)?) {
        for (quality, limit) in QUALITIES {
            if webp
                .insert(tab.photograph(ImageFormat::Webp(quality))?)
                .len()
                <= limit
            {
                break;
            }
        }
    }
    Ok(CapturedPicture {
        webp,
        fit: report.fit,
        pixels,
    })
}

/// Goes on from the poster's moment as a reader might, and rewinds. Gives the reason if that fails.
pub fn try_replay(tab: &mut Tab, [width, height]: [u32; 2]) -> Result<Option<String>, Mishap> {
    if tab.evaluate("playdocPoster.canRewind()")? {
        ask(tab, "resume()")?;
        tab.click([width / 2, height / 2])?;
        for key in KEYS {
            tab.key(key, true)?;
            ask(tab, "linger()")?;
            tab.key(key, false)?;
        }
        ask(tab, "rewind()")?;
        while !ask(tab, "awaitVerdict()")?.is_there {}
    }
    Ok(tab.evaluate("playdocPoster.whyNoReplay()")?)
}

fn ask(tab: &mut Tab, call: &str) -> Result<ArenaReport, Mishap> {
    let mut report: ArenaReport = tab.evaluate(&format!("playdocPoster.{call}"))?;
    report
        .failure
        .take()
        .map_or(Ok(report), |shown| Err(Mishap::Failed(shown)))
}

fn scaled_down(size: [u32; 2]) -> [u32; 2] {
    let longest = size[0].max(size[1]).max(MAX_SIDE);
    size.map(|side| {
        (f64::from(side) * f64::from(MAX_SIDE) / f64::from(longest))
            .round()
            .max(1.0) as u32
    })
}

fn is_blank(png: &[u8]) -> bool {
    let is_even = || {
        let mut reader = png::Decoder::new(Cursor::new(png)).read_info().ok()?;
        let mut bytes = vec![0; reader.output_buffer_size()?];
        let samples = reader.next_frame(&mut bytes).ok()?.color_type.samples();
        Some(bytes[samples..] == bytes[..bytes.len() - samples])
    };
    is_even().unwrap_or(false)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_large_poster_is_scaled_and_it_keeps_its_shape() {
        let sizes = [[640, 240], [1920, 1080], [1, 16_384]];
        assert_eq!(sizes.map(scaled_down), [[640, 240], [1280, 720], [1, 1280]]);
    }
}
