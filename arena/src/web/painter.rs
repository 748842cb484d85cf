//! Paints a scene's shapes on a canvas.

use js_sys::Array;
use wasm_bindgen::JsValue;
use web_sys::CanvasRenderingContext2d;

use super::Page;
use crate::math::{self, TAU};
use crate::scene::{Align, Color, Form, Segment, Shape, Transform};

pub(super) struct Painter<'a> {
    pub context: &'a CanvasRenderingContext2d,
    pub page: &'a Page,
}

impl Painter<'_> {
    /// Paints a playfield of this logical size over the whole canvas, however many pixels that has.
    pub fn paint(&self, shapes: &[Shape], width: f64, height: f64) -> Result<(), JsValue> {
        let Some(canvas) = self.context.canvas() else {
            return Ok(());
        };
        let (pixels_across, pixels_down) = (f64::from(canvas.width()), f64::from(canvas.height()));
        let to_pixels = Transform::IDENTITY.scale(pixels_across / width, pixels_down / height);
        self.context.reset_transform()?;
        self.context
            .clear_rect(0.0, 0.0, pixels_across, pixels_down);
        self.context.set_line_cap("round");
        self.context.set_line_join("round");
        for shape in shapes.iter().filter(|shape| shape.opacity > 0.0) {
            let [a, b, c, d, e, f] = to_pixels.around(shape.transform).0;
            self.context.set_transform(a, b, c, d, e, f)?;
            self.style(shape)?;
            self.shape(shape)?;
            if shape.dash.is_some() {
                self.context.set_line_dash(&Array::new())?;
            }
        }
        Ok(())
    }

    fn style(&self, shape: &Shape) -> Result<(), JsValue> {
        self.context.set_global_alpha(shape.opacity);
        if let Some(color) = shape.fill {
            self.context.set_fill_style_str(&self.css(color));
        }
        if let Some((color, width)) = shape.stroke {
            self.context.set_stroke_style_str(&self.css(color));
            self.context.set_line_width(width);
        }
        if let Some((length, gap)) = shape.dash {
            self.context
                .set_line_dash(&Array::of2(&length.into(), &gap.into()))?;
        }
        Ok(())
    }

    fn css(&self, color: Color) -> String {
        match color {
            Color::Rgb(_) => color.name().into(),
            role => self.page.color(&role.name()),
        }
    }

    fn shape(&self, shape: &Shape) -> Result<(), JsValue> {
        let context = self.context;
        context.begin_path();
        match shape.form {
            Form::Rect {
                x,
                y,
                width,
                height,
                radius,
            } => {
                context.round_rect_with_f64(x, y, width, height, radius)?;
            }
            Form::Circle { x, y, radius } => context.arc(x, y, radius, 0.0, TAU)?,
            Form::Path(ref path) => {
                path.segments
                    .iter()
                    .try_for_each(|segment| self.segment(*segment))?;
            }
            Form::Text {
                x,
                y,
                size,
                ref text,
                align,
                bold,
                mono,
            } => {
                self.font(size, align, bold, mono);
                let baseline = y + size * Form::BASELINE;
                shape
                    .stroke
                    .map(|_| context.stroke_text(text, x, baseline))
                    .transpose()?;
                shape
                    .fill
                    .map(|_| context.fill_text(text, x, baseline))
                    .transpose()?;
            }
            Form::Image {
                name,
                x,
                y,
                width,
                height,
            } => {
                if let Some(image) = self.page.image(name) {
                    context.draw_image_with_html_image_element_and_dw_and_dh(
                        &image, x, y, width, height,
                    )?;
                }
            }
        }
        // Text and images leave the path empty, so these add nothing to them.
        if shape.fill.is_some() {
            context.fill();
        }
        if shape.stroke.is_some() {
            context.stroke();
        }
        Ok(())
    }

    fn segment(&self, segment: Segment) -> Result<(), JsValue> {
        match segment {
            Segment::Move(x, y) => self.context.move_to(x, y),
            Segment::Line(x, y) => self.context.line_to(x, y),
            Segment::Curve([a, b, c, d, x, y]) => self.context.bezier_curve_to(a, b, c, d, x, y),
            Segment::Arc([x, y, radius, from, to]) => {
                self.context
                    .arc_with_anticlockwise(x, y, radius, from, to, to < from)?;
            }
            Segment::Close => self.context.close_path(),
        }
        Ok(())
    }

    fn font(&self, size: f64, align: Align, bold: bool, mono: bool) {
        let weight = if bold { "700" } else { "400" };
        let family = self.page.font(mono);
        self.context
            .set_font(&format!("{weight} {}px {family}", math::decimal(size, 2)));
        self.context.set_text_align(match align {
            Align::Left => "left",
            Align::Center => "center",
            Align::Right => "right",
        });
    }
}
