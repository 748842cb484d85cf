//! What the generator asks of a demo at build time, by running its wasm in an interpreter: the
//! declaration, and the poster of a moment. This code is removed from the wasm that readers get.

#[cfg(target_arch = "wasm32")]
pub(crate) mod exports;
mod json;
mod poster;
mod svg;
mod trace;

use crate::Blueprint;
use crate::param::{Param, ParamKind};
use json::{array, object, string};
pub(crate) use poster::poster;

/// The version of the library's interface to the generator and the page. It rises only for a change
/// that an older playdoc could not ignore. A new JSON field, capability or field of a moment is
/// not such a change.
const VERSION: &str = "4";

/// The declaration as JSON.
pub(crate) fn declaration(blueprint: &Blueprint) -> String {
    let spec = &blueprint.spec;
    let controls = spec.controls.iter().map(|(keys, label)| {
        let keys = array(keys.iter().map(|key| string(key.0)));
        object(&[("keys", keys), ("label", string(label))])
    });
    let pads = spec.pads.iter().map(|pad| {
        object(&[
            ("id", pad.id.to_string()),
            ("face", string(pad.face)),
            ("label", string(pad.label)),
        ])
    });
    let values = spec.values.iter().map(|value| {
        let decimals = value.decimals.to_string();
        object(&[
            ("name", string(value.name)),
            ("label", string(value.label)),
            ("decimals", decimals),
        ])
    });
    object(&[
        ("version", VERSION.into()),
        ("title", string(spec.title)),
        ("description", string(spec.description)),
        ("width", spec.width.to_string()),
        ("height", spec.height.to_string()),
        ("diagram", spec.clock.is_none().to_string()),
        ("figure", spec.figure.is_some().to_string()),
        ("hover", spec.hover.to_string()),
        ("touches", spec.touches.to_string()),
        ("wheel", spec.wheel.to_string()),
        ("pointer_step", bits(&spec.pointer_step)),
        ("listed", spec.listed.to_string()),
        ("views", "true".into()),
        ("controls", array(controls)),
        ("pads", array(pads)),
        ("help", string(spec.help)),
        ("exit_key", string(spec.exit_key.0)),
        ("params", array(spec.params.iter().map(param))),
        ("values", array(values)),
        ("sounds", array(spec.sounds.iter().map(|name| string(name)))),
        ("images", array(spec.images.iter().map(|name| string(name)))),
    ])
}

fn param(param: &Param) -> String {
    let (kind, choices) = match param.kind {
        ParamKind::Number => ("number", &[][..]),
        ParamKind::Choice(choices) => ("choice", choices),
        ParamKind::Switch => ("switch", &[][..]),
    };
    object(&[
        ("name", string(param.name)),
        ("label", string(param.label)),
        ("kind", string(kind)),
        ("min", bits(&param.min)),
        ("max", bits(&param.max)),
        ("step", bits(&param.step)),
        ("default", bits(&param.default)),
        (
            "choices",
            array(choices.iter().map(|choice| string(choice))),
        ),
        ("unit", string(param.unit)),
        ("live", param.live.to_string()),
    ])
}

/// Floats travel as their bits, which is exact and spares every demo the code that prints them.
fn bits(number: &f64) -> String {
    number.to_bits().to_string()
}

/// The digit for the lowest four bits.
fn hex_digit(bits: u8) -> char {
    char::from(b"0123456789abcdef"[usize::from(bits & 15)])
}
