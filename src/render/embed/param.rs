//! A demo's parameters and values as text: read from a directive, and written for a template.

use minijinja::{Value, context};

use crate::demo::declaration::{MOST_DECIMALS, Param, ParamKind};
use crate::demo::{Declaration, DemoWords};
use crate::diagnostic::{Problem, nearest};

pub fn find<'a>(declaration: &'a Declaration, name: &str) -> Result<(usize, &'a Param), Problem> {
    let names = declaration.params.iter().map(|param| param.name.as_str());
    let index = position(declaration, "parameter", name, names.collect())?;
    Ok((index, &declaration.params[index]))
}

/// Where `name` stands among a declaration's names of one kind.
pub fn position(
    declaration: &Declaration,
    kind: &str,
    name: &str,
    names: Vec<&str>,
) -> Result<usize, Problem> {
    names
        .iter()
        .position(|other| *other == name)
        .ok_or_else(|| {
            let hint = match names.as_slice() {
                [] => "it declares none".to_owned(),
                names => format!("it has {}", names.join(", ")),
            };
            let message = format!("{} has no {kind} `{name}`", declaration.title);
            Problem::error(message).hint(hint).suggest(name, names)
        })
}

/// The number that an author's text stands for. The error is a hint.
pub fn parse(param: &Param, text: &str) -> Result<f64, String> {
    let text = text.trim();
    match param.kind {
        ParamKind::Number => {
            let (min, max, step) = (param.min.0, param.max.0, param.step.0);
            let is_on_a_step = |value: f64| {
                let steps = (value - min) / step;
                (steps - steps.round()).abs() < 1e-6 || value == param.default.0
            };
            let value = text
                .parse()
                .ok()
                .filter(|value| (min..=max).contains(value));
            let value = value.filter(|value| is_on_a_step(*value));
            value.ok_or_else(|| format!("it goes from {min} to {max} in steps of {step}"))
        }
        ParamKind::Choice => {
            let choices = || param.choices.iter().map(String::as_str);
            let index = choices().position(|choice| choice == text);
            let index =
                index.or_else(|| choices().position(|choice| choice.eq_ignore_ascii_case(text)));
            index
                .map(|index| index as f64)
                .ok_or_else(|| match nearest(text, choices()) {
                    Some(near) => format!("did you mean `{near}`?"),
                    None => format!("the choices are {}", param.choices.join(", ")),
                })
        }
        ParamKind::Switch => parse_switch(text).map(f64::from),
    }
}

/// Whether an author's text means on or off. The error is a hint.
pub fn parse_switch(text: &str) -> Result<bool, String> {
    match text.to_ascii_lowercase().as_str() {
        "true" | "on" | "yes" | "1" => Ok(true),
        "false" | "off" | "no" | "0" => Ok(false),
        _ => Err("it is `true` or `false`".to_owned()),
    }
}

/// The fewest decimals that show every value that the parameter can take.
pub fn decimals(param: &Param) -> usize {
    let needed = |number: f64| {
        number
            .to_string()
            .split_once('.')
            .map_or(0, |(_, tail)| tail.len())
    };
    let numbers = [param.min, param.max, param.step, param.default];
    numbers
        .iter()
        .map(|number| needed(number.0))
        .fold(0, usize::max)
        .min(MOST_DECIMALS)
}

/// A choice's name, or a number as its control shows it.
pub fn text(param: &Param, value: f64) -> String {
    let choice = param.choices.get(value as usize).cloned();
    choice.unwrap_or_else(|| fixed(value, decimals(param)))
}

/// The same, with a choice in the edition's language.
pub fn shown(param: &Param, value: f64, words: &DemoWords) -> String {
    match param.kind {
        ParamKind::Choice => words.say(&text(param, value)),
        ParamKind::Number | ParamKind::Switch => text(param, value),
    }
}

/// A number as the page's script writes it, so that nothing changes when the script takes over.
/// NaN, which has no meaning yet, is a dash.
pub fn fixed(value: f64, decimals: usize) -> String {
    if value.is_nan() {
        return "–".to_owned();
    }
    if value.is_infinite() {
        return if value > 0.0 { "Infinity" } else { "-Infinity" }.to_owned();
    }
    // Rust rounds an exact half to the even digit, and JavaScript away from zero.
    let text = format!("{:.decimals$}", value.abs().next_up());
    let is_zero = text.bytes().all(|byte| byte == b'0' || byte == b'.');
    if value < 0.0 && !is_zero {
        format!("-{text}")
    } else {
        text
    }
}

/// Describes a parameter for the template `arena/param.html`.
pub fn describe(param: &Param, value: f64, words: &DemoWords) -> Value {
    let width = |number: f64| fixed(number, decimals(param)).len();
    context! {
        name => param.name.as_str(),
        label => param.label.as_str(),
        kind => match param.kind {
            ParamKind::Number => "number",
            ParamKind::Choice => "choice",
            ParamKind::Switch => "switch",
        },
        min => param.min.0.to_string(),
        max => param.max.0.to_string(),
        step => param.step.0.to_string(),
        choices => Vec::from_iter(param.choices.iter().map(|choice| words.say(choice))),
        unit => param.unit.as_str(),
        text => shown(param, value, words),
        is_on => value != 0.0,
        width => width(param.min.0).max(width(param.max.0)),
    }
}

#[cfg(test)]
mod tests {
    use super::fixed;

    #[test]
    fn numbers_are_written_as_the_script_writes_them() {
        let cases = [
            (2.5, 0, "3"),
            (-0.125, 2, "-0.13"),
            (-0.001, 1, "0.0"),
            (480.0, 0, "480"),
            (f64::NAN, 1, "–"),
        ];
        for (value, decimals, text) in cases {
            assert_eq!(fixed(value, decimals), text);
        }
    }
}
