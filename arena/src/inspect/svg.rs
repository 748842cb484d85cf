//! A scene's shapes as SVG. Colour roles become classes, so one poster suits every palette.

use crate::math::{self, TAU};
use crate::scene::{Align, Color, Form, Path, Segment, Shape, Transform};

pub(super) fn shapes(shapes: &[Shape]) -> String {
    shapes
        .iter()
        .filter(|shape| shape.opacity > 0.0)
        .map(element)
        .collect()
}

fn element(shape: &Shape) -> String {
    let mut tag = Tag::default();
    let mut text = None;
    let name = match shape.form {
        Form::Rect {
            x,
            y,
            width,
            height,
            radius,
        } => {
            tag.numbers(&[
                ("x", x),
                ("y", y),
                ("width", width),
                ("height", height),
                ("rx", radius),
            ]);
            "rect"
        }
        Form::Circle { x, y, radius } => {
            tag.numbers(&[("cx", x), ("cy", y), ("r", radius)]);
            "circle"
        }
        Form::Path(ref path) => {
            tag.set("d", &path_data(path));
            "path"
        }
        Form::Text {
            x,
            y,
            size,
            text: ref content,
            align,
            bold,
            mono,
        } => {
            tag.numbers(&[("x", x), ("y", y + size * Form::BASELINE)]);
            tag.set("font-size", &number(size, 2));
            match align {
                Align::Left => {}
                Align::Center => tag.set("text-anchor", "middle"),
                Align::Right => tag.set("text-anchor", "end"),
            }
            tag.class(bold, "bold");
            tag.class(mono, "mono");
            text = Some(content);
            "text"
        }
        Form::Image {
            name,
            x,
            y,
            width,
            height,
        } => {
            // The generator puts the address of the assets folder in place of the @.
            tag.set("href", &format!("@{}", percent_encode(name)));
            tag.numbers(&[("x", x), ("y", y), ("width", width), ("height", height)]);
            tag.set("preserveAspectRatio", "none");
            "image"
        }
    };
    tag.style(shape);
    match text {
        Some(text) => format!("<{name}{}>{}</{name}>", tag.attributes, escape(text)),
        None => format!("<{name}{}/>", tag.attributes),
    }
}

#[derive(Default)]
struct Tag {
    attributes: String,
    classes: String,
}

impl Tag {
    fn set(&mut self, name: &str, value: &str) {
        self.attributes += &format!(" {name}=\"{value}\"");
    }

    /// Attributes whose default is 0.
    fn numbers(&mut self, numbers: &[(&str, f64)]) {
        for (name, value) in numbers.iter().filter(|(_, value)| *value != 0.0) {
            self.set(name, &number(*value, 2));
        }
    }

    fn class(&mut self, wanted: bool, class: &str) {
        if wanted {
            self.classes += &format!(" pd-{class}");
        }
    }

    fn paint(&mut self, property: &str, color: Color) {
        match color {
            Color::Rgb(_) => self.set(property, &color.name()),
            role => self.class(true, &format!("{property}-{}", role.name())),
        }
    }

    fn style(&mut self, shape: &Shape) {
        match shape.fill {
            Some(color) => self.paint("fill", color),
            None => self.set("fill", "none"),
        }
        if let Some((color, width)) = shape.stroke {
            self.paint("stroke", color);
            self.set("stroke-width", &number(width, 2));
        }
        if let Some((length, gap)) = shape.dash {
            self.set("stroke-dasharray", &list(&[length, gap], 2));
        }
        if shape.opacity < 1.0 {
            self.set("opacity", &number(shape.opacity, 3));
        }
        if shape.transform != Transform::IDENTITY {
            self.set(
                "transform",
                &format!("matrix({})", list(&shape.transform.0, 4)),
            );
        }
        if let Some(classes) = self.classes.clone().strip_prefix(' ') {
            self.set("class", classes);
        }
    }
}

fn path_data(path: &Path) -> String {
    let command = |segment: &Segment| match *segment {
        Segment::Move(x, y) => format!("M{}", list(&[x, y], 2)),
        Segment::Line(x, y) => format!("L{}", list(&[x, y], 2)),
        Segment::Curve(points) => format!("C{}", list(&points, 2)),
        Segment::Arc(arc) => arc_data(arc),
        Segment::Close => "Z".into(),
    };
    path.segments.iter().map(command).collect()
}

/// In quarter turns at most: SVG finds an arc from its ends, which fails as they near each other.
fn arc_data([x, y, radius, from, to]: [f64; 5]) -> String {
    let point = |angle| {
        list(
            &[x + radius * math::cos(angle), y + radius * math::sin(angle)],
            2,
        )
    };
    let pieces = ((to - from).abs() / (TAU / 4.0)).ceil();
    let head = list(
        &[radius, radius, 0.0, 0.0, f64::from(u8::from(to > from))],
        2,
    );
    let piece = |index| {
        format!(
            "A{head} {}",
            point(math::lerp(from, to, f64::from(index) / pieces))
        )
    };
    format!(
        "M{}{}",
        point(from),
        (1..=pieces as u8).map(piece).collect::<String>()
    )
}

fn number(value: f64, places: u8) -> String {
    let text = math::decimal(if value.is_finite() { value } else { 0.0 }, places);
    text.trim_end_matches('0').trim_end_matches('.').into()
}

fn list(values: &[f64], places: u8) -> String {
    values
        .iter()
        .map(|value| number(*value, places))
        .collect::<Vec<_>>()
        .join(" ")
}

fn escape(text: &str) -> String {
    let escape = |character: char| match character {
        '<' | '>' | '&' | '"' => format!("&#{};", u32::from(character)),
        _ => character.into(),
    };
    text.chars().map(escape).collect()
}

fn percent_encode(path: &str) -> String {
    let encode = |byte: u8| match byte {
        b'-'..=b'9' | b'A'..=b'Z' | b'a'..=b'z' | b'_' => char::from(byte).into(),
        _ => format!("%{byte:02x}"),
    };
    path.bytes().map(encode).collect()
}
