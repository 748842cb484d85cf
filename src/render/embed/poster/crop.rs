//! Draws a part of an image, for which the image's size is needed. A demo does not know it.

use std::collections::HashMap;

use super::tags;
use crate::demo::{Asset, Poster};
use crate::diagnostic::Problem;
use crate::source::svg_size;
use crate::url;

/// A crop that was worked out in floats may overshoot by this much. The page allows the same.
const SLACK: f64 = 1e-6;

/// A part is drawn this much larger on each side, or by this share of its size if that is less. SVG
/// fades an edge that falls within a pixel, so tiles that only touched would show a seam.
const OVERLAP: f64 = 0.5;
const OVERLAP_SHARE: f64 = 1.0 / 32.0;

#[derive(Clone, Copy, Debug, PartialEq)]
struct Size {
    sides: [f64; 2],
    is_vector: bool,
}

/// Replaces each [`tags::CROP`] with SVG. A problem's message completes "the demo ...".
pub fn expand<'a>(
    markup: &str,
    find: impl Fn(&str) -> Option<&'a Asset>,
    warnings: &mut Vec<Problem>,
) -> Result<String, Problem> {
    let mut sizes = HashMap::new();
    tags::replace(markup, [tags::CROP, ">"], |tag| {
        let (address, numbers) = tag.split_once(' ').unwrap_or_default();
        let size = sizes.entry(address.to_owned()).or_insert_with(|| {
            let bytes = find(&url::decode(address))?.data.read().ok()?;
            size_of(&bytes)
        });
        write(address, numbers, *size, warnings)
    })
}

/// The numbers are the rectangle to fill, the part to show, the columns and rows of a sheet whose
/// cells the part counts (or zeros, if it counts pixels), and whether the pixels stay crisp.
fn write(
    address: &str,
    numbers: &str,
    size: Option<Size>,
    warnings: &mut Vec<Problem>,
) -> Result<String, Problem> {
    let name = url::decode(address);
    let mut numbers = numbers.split(' ').map(|word| word.parse().unwrap_or(0.0));
    let mut pair = || [(); 2].map(|()| numbers.next().unwrap_or(0.0));
    let [[x, y], [width, height], corner, extent, sheet, [crisp, _]] = [(); 6].map(|()| pair());
    let Some(Size { sides, is_vector }) = size else {
        return Err(
            Problem::error(format!("draws a part of `{name}`, whose size cannot be read")).hint(
                "export it as PNG, JPEG, GIF, WebP, AVIF or BMP, or as SVG with a `width` and a `height`",
            ),
        );
    };
    let spans = [0, 1].map(|axis| {
        let unit = if sheet[axis] > 0.0 {
            sides[axis] / sheet[axis]
        } else {
            1.0
        };
        (
            corner[axis] * unit,
            (corner[axis] + extent[axis]) * unit,
            sides[axis],
        )
    });
    let [columns, rows] = sides;
    if (spans.iter()).any(|&(from, to, side)| from < -SLACK || to > side + SLACK) {
        let ([left, top], [across, down]) = (corner, extent);
        return Err(Problem::error(format!(
            "crops ({left}, {top}, {across}, {down}) from `{name}`, which is only {columns} by {rows} pixels"
        ))
        .hint("`crop` takes the x, y, width and height of a part, in the image's own pixels"));
    }
    let is_uneven = |axis: usize| sheet[axis] > 0.0 && sides[axis] % sheet[axis] != 0.0;
    if !is_vector && (is_uneven(0) || is_uneven(1)) {
        let [across, down] = sheet;
        let message = format!(
            "divides `{name}` into {across} by {down} cells, which do not fit its {columns} by {rows} pixels evenly"
        );
        if !warnings.iter().any(|known| known.message == message) {
            let hint = "`sheet` takes the numbers of columns and rows, and each cell should be a whole number of pixels";
            warnings.push(Problem::warning(message).hint(hint));
        }
    }
    // SVG would let in what lies beyond a cut: half a pixel of the image where that is blended, and
    // half a pixel of the screen otherwise. So the part ends that much short of each cut.
    let [(left, across), (top, down)] = [(0, width), (1, height)].map(|(axis, length)| {
        let (from, to, side) = spans[axis];
        let blends = crisp == 0.0 && !is_vector;
        let reach = if blends { 1.0 } else { (to - from) / length };
        let inset = |is_cut: bool| f64::from(is_cut) * 0.5 * reach.min(1.0).min(0.9 * (to - from));
        let start = from + inset(from > SLACK);
        (start as f32, (to - inset(to < side - SLACK) - start) as f32)
    });
    let [(x, width), (y, height)] = [(x, width), (y, height)].map(|(start, length)| {
        let overlap = OVERLAP.min(length * OVERLAP_SHARE);
        ((start - overlap) as f32, (length + 2.0 * overlap) as f32)
    });
    Ok(format!(
        "<svg x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"{left} {top} {across} {down}\" preserveAspectRatio=\"none\">\
         <image {}{address}\" width=\"{columns}\" height=\"{rows}\" preserveAspectRatio=\"none\"/></svg>",
        Poster::ASSETS
    ))
}

fn size_of(bytes: &[u8]) -> Option<Size> {
    let raster = imagesize::blob_size(bytes).ok();
    let sides = raster.map(|size| [size.width as f64, size.height as f64]);
    Some(Size {
        sides: sides.or_else(|| svg_size(bytes))?,
        is_vector: raster.is_none(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn view_box(numbers: &str) -> Result<String, String> {
        let size = size_of(b"GIF89a\x20\0\x10\0\0\0\0\0\0\0\0\0");
        let svg = write(
            "a%20b.gif",
            &format!("0 0 32 32 {numbers}"),
            size,
            &mut Vec::new(),
        );
        let svg = svg.map_err(|problem| problem.message.clone())?;
        let (_, rest) = svg.split_once("viewBox=\"").unwrap();
        Ok(rest.split('"').next().unwrap().to_owned())
    }

    #[test]
    fn a_part_is_counted_in_pixels_or_in_cells() {
        assert_eq!(view_box("16 0 16 8 0 0 1").unwrap(), "16.25 0 15.75 7.875");
        assert_eq!(
            view_box("3 1 1 1 4 2 1").unwrap(),
            "24.125 8.125 7.875 7.875"
        );
    }

    #[test]
    fn a_smooth_part_keeps_further_from_its_neighbours() {
        assert_eq!(view_box("16 0 16 8 0 0 0").unwrap(), "16.5 0 15.5 7.5");
    }

    #[test]
    fn a_part_outside_its_image_is_refused_by_name() {
        assert_eq!(
            view_box("24 0 16 8 0 0 1").unwrap_err(),
            "crops (24, 0, 16, 8) from `a b.gif`, which is only 32 by 16 pixels"
        );
        assert!(view_box("0 -1 8 8 0 0 1").is_err());
    }

    #[test]
    fn a_sheet_that_cuts_through_pixels_is_warned_of_once() {
        let size = size_of(b"GIF89a\x20\0\x10\0\0\0\0\0\0\0\0\0");
        let mut warnings = Vec::new();
        for part in ["0 0 1 1 4 2", "0 0 5 5 0 0", "0 0 1 1 3 1", "1 0 1 1 3 1"] {
            let numbers = format!("0 0 8 8 {part} 1");
            assert!(write("a.gif", &numbers, size, &mut warnings).is_ok());
        }
        assert_eq!(
            Vec::from_iter(warnings.iter().map(|warning| warning.message.as_str())),
            ["divides `a.gif` into 3 by 1 cells, which do not fit its 32 by 16 pixels evenly"]
        );
    }

    #[test]
    fn an_svg_has_the_size_that_it_states() {
        let svg =
            b"\xef\xbb\xbf<?xml version='1.0'?>\r\n<!-- <svg> --><svg\twidth='1in' height=\"20\"/>";
        assert_eq!(size_of(svg).unwrap().sides, [96.0, 20.0]);
        for sizeless in [
            &b"<svg width='100%' height='5'>"[..],
            b"<svg>",
            b"\x89PNG",
            b"",
        ] {
            assert_eq!(size_of(sizeless), None);
        }
    }
}
