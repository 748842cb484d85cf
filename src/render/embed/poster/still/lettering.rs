//! Turns a poster's text into outlines. The fonts are built in, so every machine draws the same, and
//! a scene's single lines need none of the large libraries that resvg shapes text with.

use std::fmt::Write;

use epaint_default_fonts::{HACK_REGULAR, UBUNTU_LIGHT};
use ttf_parser::{Face, OutlineBuilder};

use super::super::tags;

/// Letters are thickened by these shares of their size, since each font has one weight.
const LIGHT_FONT_WEIGHT: f32 = 0.03;
const BOLD_WEIGHT: f32 = 0.05;

pub fn outlined(svg: &str) -> String {
    tags::rewrite(svg, ["<text", "</text>"], |element| {
        outline(element).unwrap_or_default()
    })
}

/// `element` is a text's attributes, then `>`, then its words. `None` if neither font has its letters.
fn outline(element: &str) -> Option<String> {
    let (attributes, words) = element.split_once('>')?;
    let get = |name: &str| {
        attributes
            .split_once(&format!(" {name}=\""))?
            .1
            .split('"')
            .next()
    };
    let number = |name| {
        get(name)
            .and_then(|text| text.parse::<f32>().ok())
            .unwrap_or(0.0)
    };
    let words = tags::rewrite(words, ["&#", ";"], |code| {
        String::from_iter(code.parse().ok().and_then(char::from_u32))
    });
    // Only monospaced text names a font.
    let (fonts, weight) = match get("font-family") {
        Some(_) => ([HACK_REGULAR, UBUNTU_LIGHT], 0.0),
        None => ([UBUNTU_LIGHT, HACK_REGULAR], LIGHT_FONT_WEIGHT),
    };
    let faces = [
        Face::parse(fonts[0], 0).ok()?,
        Face::parse(fonts[1], 0).ok()?,
    ];
    let size = number("font-size");
    let glyphs = words.chars().map(|letter| {
        let (face, glyph) = faces
            .iter()
            .find_map(|face| Some((face, face.glyph_index(letter)?)))?;
        let scale = size / f32::from(face.units_per_em());
        Some((
            face,
            glyph,
            scale,
            f32::from(face.glyph_hor_advance(glyph)?) * scale,
        ))
    });
    let glyphs = glyphs.collect::<Option<Vec<_>>>()?;
    let width: f32 = glyphs.iter().map(|(.., advance)| advance).sum();
    let before = match get("text-anchor") {
        Some("middle") => width / 2.0,
        Some("end") => width,
        _ => 0.0,
    };
    let mut pen = Pen {
        origin: [number("x") - before, number("y")],
        ..Pen::default()
    };
    for (face, glyph, scale, advance) in glyphs {
        pen.scale = scale;
        face.outline_glyph(glyph, &mut pen);
        pen.origin[0] += advance;
    }
    let weight = size * (weight + get("font-weight").map_or(0.0, |_| BOLD_WEIGHT));
    let (path, fill) = (pen.path, get("fill")?);
    // The first path has the text's own stroke, which lies under its letters.
    Some(format!(
        "<g{attributes}><path d=\"{path}\" fill=\"none\"/>\
         <path d=\"{path}\" stroke=\"{fill}\" stroke-width=\"{weight}\" stroke-dasharray=\"none\"/></g>"
    ))
}

/// Writes glyphs as the data of an SVG path.
#[derive(Default)]
struct Pen {
    path: String,
    origin: [f32; 2],
    scale: f32,
}

impl Pen {
    fn command(&mut self, name: char, points: &[[f32; 2]]) {
        self.path.push(name);
        let ([left, baseline], scale) = (self.origin, self.scale);
        for [x, y] in points {
            let _ = write!(
                self.path,
                "{:.2} {:.2} ",
                left + x * scale,
                baseline - y * scale
            );
        }
    }
}

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.command('M', &[[x, y]]);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.command('L', &[[x, y]]);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.command('Q', &[[x1, y1], [x, y]]);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.command('C', &[[x1, y1], [x2, y2], [x, y]]);
    }

    fn close(&mut self) {
        self.command('Z', &[]);
    }
}

#[cfg(test)]
mod tests {
    use super::outlined;

    #[test]
    fn text_becomes_paths_unless_a_letter_is_missing() {
        let paths = |words: &str| {
            let svg = outlined(&format!(
                "<text font-size=\"9\" fill=\"red\">{words}</text>"
            ));
            svg.matches('Z').count()
        };
        assert_eq!([paths("I"), paths("I &#60;"), paths("I 猫")], [2, 4, 0]);
    }
}
