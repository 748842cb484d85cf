//! `{{#set}}`: words in a sentence that set parameters.

use minijinja::context;
use serde_json::json;

use super::{Failure, WidgetJob};
use crate::content::{LiveRef, Word};
use crate::demo::declaration::{Param, ParamKind};
use crate::diagnostic::Problem;
use crate::render::embed::{Embed, param};

/// One parameter of one embed, and the value that it is to take.
struct Assignment<'a> {
    embed: &'a Embed<'a>,
    index: usize,
    param: &'a Param,
    value: f64,
}

pub fn render(job: &WidgetJob, written: &[(LiveRef, Word)], text: &str) -> Result<String, Failure> {
    let mut settings: Vec<Assignment> = Vec::new();
    for (live, value) in written {
        let setting = Assignment::read(job.embed(live)?, &live.name, value)?;
        // Two linked views have different ids, and the same parameters.
        if settings.iter().any(|other| other.key() == setting.key()) {
            let problem = Problem::error(format!("`{}` is given twice", live.name.text));
            let problem = problem.hint("these views share one run, so keep one of them");
            return Err(problem.at(live.name.place.clone()).into());
        }
        settings.push(setting);
    }
    let mut by_embed = json!({});
    for setting in &settings {
        by_embed[&setting.embed.id][&setting.param.name] = json!(setting.value);
    }
    let described = settings.iter().map(|setting| {
        context! { label => setting.param.label.as_str(), value => setting.describe(job) }
    });
    let context = context! {
        text,
        arena => settings.first().map(|setting| setting.embed.id.as_str()),
        config => by_embed.to_string(),
        settings => Vec::from_iter(described),
    };
    job.template("set", context)
}

impl<'a> Assignment<'a> {
    fn read(embed: &'a Embed<'a>, name: &Word, value: &Word) -> Result<Self, Problem> {
        let declaration = &embed.demo.declaration;
        let (index, param) = param::find(declaration, &name.text).map_err(|mut problem| {
            if declaration.values.iter().any(|it| it.name == name.text) {
                problem = problem.hint("that is a published value, which only the demo changes");
            }
            problem.at(name.place.clone())
        })?;
        let value = param::parse(param, &value.text).map_err(|hint| {
            Problem::error(format!("`{}` cannot be `{}`", name.text, value.text))
                .at(value.place.clone())
                .hint(hint)
        })?;
        Ok(Self {
            embed,
            index,
            param,
            // The script rounds in the same way, and then finds the two equal.
            value: param::fixed(value, param::decimals(param))
                .parse()
                .unwrap_or(value),
        })
    }

    fn key(&self) -> (&str, usize) {
        (&self.embed.id, self.index)
    }

    /// The value in words, for a reader who cannot press anything.
    fn describe(&self, job: &WidgetJob) -> String {
        let text = match self.param.kind {
            ParamKind::Switch if self.value == 0.0 => job.theme.string("prose.off").to_owned(),
            ParamKind::Switch => job.theme.string("prose.on").to_owned(),
            _ => format!(
                "{} {}",
                param::shown(self.param, self.value, &self.embed.demo.words),
                self.param.unit.trim()
            ),
        };
        text.trim_end().to_owned()
    }
}
