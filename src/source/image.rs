//! Reads the size at which a browser shows an image, from the start of its file.

use std::fs::File;
use std::io::{Cursor, Read};
use std::path::Path;

use html5gum::Token;

use super::ascii_compatible;

/// A photograph's orientation and an SVG's first tag lie within this many bytes.
const HEAD_BYTES: u64 = 128 << 10;

/// The units that an SVG may give its size in, and the pixels in each.
const UNITS: [(&str, f64); 7] = [
    ("px", 1.0),
    ("pt", 96.0 / 72.0),
    ("pc", 16.0),
    ("in", 96.0),
    ("cm", 96.0 / 2.54),
    ("mm", 96.0 / 25.4),
    ("", 1.0),
];

/// The width and height in CSS pixels, unless the file is no image or leaves them to the page.
pub fn image_size(path: &Path) -> Option<[u32; 2]> {
    let mut head = Vec::new();
    let file = File::open(path).ok()?;
    file.take(HEAD_BYTES).read_to_end(&mut head).ok()?;
    let sides = match imagesize::size(path) {
        Ok(size) if is_on_its_side(&head) => [size.height as f64, size.width as f64],
        Ok(size) => [size.width as f64, size.height as f64],
        Err(_) => svg_size(&head)?,
    };
    Some(sides.map(|side| side.round() as u32)).filter(|sides| !sides.contains(&0))
}

/// Whether the camera was turned a quarter, which browsers undo in a JPEG or a PNG.
fn is_on_its_side(head: &[u8]) -> bool {
    use imagesize::ImageType::{Jpeg, Png};
    let orientation = || {
        let mut reader = exif::Reader::new();
        let read = reader
            .continue_on_error(true)
            .read_from_container(&mut Cursor::new(head));
        // Editors often leave a damaged field, which browsers pass over too.
        let fields = read.or_else(|error| error.distill_partial_result(drop));
        let fields = fields.ok()?;
        let field = fields.get_field(exif::Tag::Orientation, exif::In::PRIMARY)?;
        field.value.get_uint(0)
    };
    matches!(imagesize::image_type(head), Ok(Jpeg | Png)) && matches!(orientation(), Some(5..=8))
}

/// The width and height that an SVG states, in pixels.
pub fn svg_size(bytes: &[u8]) -> Option<[f64; 2]> {
    let text = ascii_compatible(bytes);
    let root = crate::html::tokenizer(&text)
        .flatten()
        .find_map(|token| match token {
            Token::StartTag(tag) if &**tag.name == b"svg" => Some(tag),
            _ => None,
        })?;
    let side = |name: &[u8]| {
        let written = str::from_utf8(root.attributes.get(name)?).ok()?.trim();
        UNITS.iter().find_map(|(unit, pixels)| {
            let number: f64 = written.strip_suffix(unit)?.parse().ok()?;
            Some(number * pixels).filter(|side| side.is_finite() && *side > 0.0)
        })
    };
    Some([side(b"width")?, side(b"height")?])
}
