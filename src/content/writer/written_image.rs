//! What Markdown's image syntax names: a picture, a video or a sound.

use std::ops::Range;

use super::image_options::ImageOptions;
use crate::url;

const VIDEO: [&str; 5] = ["webm", "mp4", "m4v", "mov", "ogv"];
const AUDIO: [&str; 9] = [
    "mp3", "m4a", "aac", "ogg", "oga", "opus", "wav", "flac", "weba",
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Medium {
    Video,
    Audio,
}

impl Medium {
    /// What a destination's extension says that it is, if not a picture.
    pub fn of(destination: &str) -> Option<Self> {
        let (_, extension) = url::split(destination).0.rsplit_once('.')?;
        let is_among = |known: &[&str]| known.iter().any(|it| it.eq_ignore_ascii_case(extension));
        let video = is_among(&VIDEO).then_some(Self::Video);
        video.or_else(|| is_among(&AUDIO).then_some(Self::Audio))
    }

    pub fn tag(self) -> &'static str {
        match self {
            Self::Video => "video",
            Self::Audio => "audio",
        }
    }
}

/// An image as its author wrote it.
pub struct WrittenImage<'a> {
    pub destination: String,
    pub title: &'a str,
    /// The player that its file needs, if it is no picture.
    pub medium: Option<Medium>,
    pub options: ImageOptions,
    pub range: Range<usize>,
}
