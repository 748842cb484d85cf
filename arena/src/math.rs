//! Float functions that give the same bits on every platform, and cheap number formatting.
//!
//! The standard library's `sin`, `powf` and the like differ in their last bits between systems,
//! which is enough to send a replay another way. `sqrt`, `abs`, `floor` and plain arithmetic are safe.

pub use libm::{acos, asin, atan, atan2, cos, exp, hypot, log as ln, pow, sin, tan};
pub use std::f64::consts::{PI, TAU};

/// The point `fraction` of the way from `from` to `to`.
pub fn lerp(from: f64, to: f64, fraction: f64) -> f64 {
    from + (to - from) * fraction
}

/// The number with exactly `places` decimals, at most 9.
///
/// Use it in place of `format!("{number:.1}")`, which adds about 10 KB to what a reader downloads.
pub fn decimal(number: f64, places: u8) -> String {
    if !number.is_finite() {
        return if number.is_nan() {
            "NaN"
        } else if number > 0.0 {
            "∞"
        } else {
            "-∞"
        }
        .into();
    }
    let places = places.min(9);
    let scale = 10_u64.pow(places.into());
    let scaled = (number.abs() * scale as f64).round() as u64;
    let sign = if number < 0.0 && scaled > 0 { "-" } else { "" };
    let (whole, fraction) = (scaled / scale, scaled % scale);
    // Cutting or splicing a string would link in the 3 KB that describe a bad cut.
    match usize::from(places) {
        0 => format!("{sign}{whole}"),
        width => format!("{sign}{whole}.{fraction:0width$}"),
    }
}
