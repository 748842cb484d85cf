//! `{{#param}}` and `{{#value}}`: a control or a live number inside a sentence.

use minijinja::context;

use super::{Embed, Settled, options, param, pending};
use crate::content::{LiveRef, Word};
use crate::diagnostic::Problem;
use crate::html::escape;
use crate::theme::Theme;

pub fn param(
    live: &LiveRef,
    embeds: &[Settled],
    path: &str,
    theme: &Theme,
) -> Result<String, Problem> {
    options::refuse_all(&live.options, "param")?;
    let Some(embed) = find(live, embeds)? else {
        return Ok(pending::UNKNOWN.to_owned());
    };
    let (index, declared) = param::find(&embed.demo.declaration, &live.name.text)
        .map_err(|problem| problem.at(live.name.place.clone()))?;
    let value = embed.poster.params.get(index).unwrap_or(&declared.default);
    let param = param::describe(declared, value.0, &embed.demo.words);
    let context = context! { param, arena => embed.id.as_str() };
    Ok(theme
        .render("arena/param.html", path, context)?
        .trim()
        .to_owned())
}

pub fn value(live: &LiveRef, embeds: &[Settled]) -> Result<String, Problem> {
    options::refuse_all(&live.options, "value")?;
    let Some(embed) = find(live, embeds)? else {
        return Ok(pending::UNKNOWN.to_owned());
    };
    let declaration = &embed.demo.declaration;
    let names = declaration.values.iter().map(|value| value.name.as_str());
    let index = param::position(declaration, "value", &live.name.text, names.collect())
        .map_err(|problem| problem.at(live.name.place.clone()))?;
    let value = embed
        .poster
        .values
        .get(index)
        .map_or(f64::NAN, |value| value.0);
    // It takes focus from a click, so that clicking it does not count as leaving the arena.
    Ok(format!(
        "<span class=\"pd-value\" data-value=\"{}\" data-arena=\"{}\" tabindex=\"-1\">{}</span>",
        escape(&live.name.text),
        escape(&embed.id),
        param::fixed(value, declaration.values[index].decimals),
    ))
}

/// `None` if the embed has a problem of its own, which needs no echo here.
pub fn find<'a>(live: &LiveRef, embeds: &'a [Settled]) -> Result<Option<&'a Embed<'a>>, Problem> {
    embed_named(&live.id, embeds)
}

/// The same, for the id alone.
pub fn embed_named<'a>(id: &Word, embeds: &'a [Settled]) -> Result<Option<&'a Embed<'a>>, Problem> {
    let wanted = &id.text;
    if let Some((_, embed)) = embeds.iter().find(|(id, _)| id == wanted) {
        return Ok(embed.as_ref());
    }
    let problem = Problem::error(format!("this page has no demo with the id `{wanted}`"));
    let mut built = embeds.iter().filter_map(|(_, embed)| embed.as_ref());
    let problem = match built.find(|embed| embed.demo.name == *wanted) {
        Some(embed) => problem.hint(format!("that demo is embedded with the id `{}`", embed.id)),
        // `edit=true` reads as a switch, but wants an id.
        None if wanted == "true" => {
            let example = embeds.first().map_or("ID", |(id, _)| id.as_str());
            problem.hint(format!("name the embed by its id, as in `edit={example}`"))
        }
        None => problem
            .hint(format!(
                "embed it on this page with `{{{{#demo {wanted}}}}}`"
            ))
            .suggest(wanted, embeds.iter().map(|(id, _)| id.as_str())),
    };
    Err(problem.at(id.place.clone()))
}
