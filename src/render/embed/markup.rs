//! Renders one `<playdoc-arena>`, with the settings that its script reads.

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use minijinja::{Value, context};
use serde_json::json;

use super::host::Host;
use super::presentation::{self, Width};
use super::{Embed, STANDALONE_GLUE, Seeding, edit, param, poster, strings};
use crate::demo::{Demo, DemoKind};
use crate::diagnostic::Problem;
use crate::theme::Theme;
use crate::url;

/// The first version of the library that hands each frame over as data.
const BUFFER_VERSION: u32 = 3;

pub fn arena(embed: &Embed, host: Host, path: &str, theme: &Theme) -> Result<String, Problem> {
    let Embed {
        demo,
        poster,
        presentation,
        view,
        ..
    } = embed;
    let declaration = &demo.declaration;
    let params = presentation::shown_params(embed)
        .into_iter()
        .filter_map(|index| {
            Some(param::describe(
                &declaration.params[index],
                poster.params.get(index)?.0,
                &demo.words,
            ))
        });
    let is_library = matches!(demo.kind, DemoKind::Library(_));
    let values = declaration
        .values
        .iter()
        .zip(&poster.values)
        .map(|(value, number)| {
            let text = param::fixed(number.0, value.decimals);
            context! { name => value.name.as_str(), label => value.label.as_str(), text }
        });
    let pads = declaration.pads.iter().map(|pad| {
        context! { id => pad.id, face => pad.face.as_str(), label => pad.label.as_str() }
    });
    let controls = controls(demo)
        .into_iter()
        .map(|(keys, label)| context! { keys, label });
    let link = |to: String| (host == Host::Site && to != path).then(|| theme.link(path, &to));
    let context = context! {
        id => view.as_ref().map_or(&embed.id, |view| &view.id).as_str(),
        world => view.as_ref().map(|_| embed.id.as_str()),
        anchor => embed.anchor.as_str(),
        caption => embed.caption.clone(),
        name => demo.name.as_str(),
        stage => demo.stage(),
        title => declaration.title.as_str(),
        width => declaration.width,
        height => declaration.height,
        diagram => declaration.diagram,
        figure => declaration.figure,
        is_recorded => declaration.is_game() && (is_library || declaration.replay),
        replay => declaration.replay,
        has_sound => declaration.has_sound(),
        is_half => presentation.width == Width::Half,
        is_wide => presentation.width == Width::Wide,
        is_sticky => presentation.is_sticky,
        is_bare => presentation.is_bare,
        has_chosen_params => presentation.controls.is_some(),
        help => declaration.help.as_str(),
        exit_key => key_name(&declaration.exit_key),
        status => poster.status.as_str(),
        palette => poster::palette(embed),
        poster => Value::from_safe_string(poster::in_arena(embed, host, path, theme)),
        config => config(embed, host, path, theme).to_string(),
        params => params.collect::<Value>(),
        values => values.collect::<Value>(),
        pads => pads.collect::<Value>(),
        controls => controls.collect::<Value>(),
        page_url => link(demo.page_path()),
        bundle_url => link(demo.bundle_path()),
    };
    theme.render("arena/embed.html", path, context)
}

/// The settings that the script reads. Their type is `ArenaConfig` in `templates/arena/types.d.ts`.
fn config(embed: &Embed, host: Host, path: &str, theme: &Theme) -> serde_json::Value {
    let Embed { demo, poster, .. } = embed;
    let declaration = &demo.declaration;
    let params = declaration
        .params
        .iter()
        .zip(&poster.params)
        .map(|(param, value)| {
            json!({
                "name": param.name,
                "kind": param.kind,
                "min": param.min.0,
                "max": param.max.0,
                "step": param.step.0,
                "decimals": param::decimals(param),
                "choices": param.choices,
                "live": param.live,
                "value": value.0,
            })
        });
    let values = declaration.values.iter().zip(&poster.values).map(|(value, number)| {
        json!({ "name": value.name, "decimals": value.decimals, "value": number.0 })
    });
    let mut config = json!({
        "revision": demo.revision(),
        "seed": poster.seed,
        "fixedSeed": embed.seeding == Seeding::Every,
        "randomSeed": embed.seeding == Seeding::Never,
        "posterSeconds": embed.request.seconds,
        "width": declaration.width,
        "height": declaration.height,
        "diagram": declaration.diagram,
        "figure": declaration.figure,
        "hover": declaration.hover,
        "touches": declaration.touches,
        "wheel": declaration.wheel,
        "pointerStep": declaration.pointer_step.0,
        "autoplay": embed.autoplay,
        "replay": declaration.replay,
        "keys": Vec::from_iter(declaration.controls.iter().flat_map(|control| &control.keys)),
        "exitKey": declaration.exit_key,
        "params": Vec::from_iter(params),
        "values": Vec::from_iter(values),
        "text": strings::for_scripts(demo, theme),
    });
    if let Some(token) = &embed.start {
        config["start"] = json!(token);
    }
    if let Some(view) = &embed.view {
        config["overrides"] = json!(view.overrides);
    }
    let link = |to: &str| json!(theme.link(path, to));
    match &demo.kind {
        DemoKind::Library(library) => {
            let engine = if declaration.figure {
                "arena/figure.js"
            } else {
                "arena/engine.js"
            };
            config["engine"] = link(theme.asset(engine));
            config["assets"] = link(&host.played(demo, &poster::assets_folder(demo)));
            config["images"] = json!(declaration.images);
            if !declaration.other_images.is_empty() {
                config["otherImages"] = json!(declaration.other_images);
            }
            config["sounds"] = json!(declaration.sounds);
            if host == Host::Bundle {
                config["inlined"] = inlined_files(demo);
            }
            if declaration.has_sound() {
                let script = link(theme.asset("arena/sound.js"));
                config["sound"] = json!({ "script": script, "site": link("") });
            }
            config["gamepad"] = link(theme.asset("arena/engine/gamepad.js"));
            let words = demo.words.for_drawing(&library.declaration);
            // An older library paints by calls, which the part that translates does not see.
            let has_words = !words.is_empty() && declaration.version >= BUFFER_VERSION;
            if has_words {
                config["words"] = json!(words);
            }
            let parts = library.parts.iter().copied();
            let parts = parts.chain(has_words.then_some("arena/engine/words.js"));
            config["parts"] = parts.map(|part| link(theme.asset(part))).collect();
            (config["glue"], config["wasm"]) = match host {
                Host::Site => (link(&library.glue.path), link(&library.wasm.path)),
                Host::Bundle => (link(STANDALONE_GLUE), json!("")),
            };
        }
        DemoKind::Frame(frame) => {
            config["engine"] = link(theme.asset("arena/frame.js"));
            config["frame"] = link(&host.played(demo, &frame.entry));
            config["fitsContent"] = json!(!frame.is_sized);
        }
        DemoKind::Shader(shader) => {
            config["engine"] = link(theme.asset("arena/shader.js"));
            config["shader"] = json!({ "file": shader.source.name, "text": shader.source.text });
            if let Some(lines) = &shader.author_lines {
                config["shader"]["authorLines"] = json!(lines);
            }
            let mut params = declaration.params.iter().zip(&poster.params);
            let is_plain =
                embed.request.seconds == 0.0 && params.all(|(it, value)| it.default == *value);
            let has_image = shader.poster.is_some() && is_plain;
            config["drawsPoster"] = json!(!has_image && embed.presentation.poster.is_none());
        }
    }
    edit::configure(&mut config, embed, path, theme);
    config
}

/// The stylesheets that a demo needs beside the arena's, by their names within `templates/`.
pub fn styles(is_framed: bool, theme: &Theme) -> Vec<&'static str> {
    let own = is_framed.then_some("arena/frame/frame.css");
    Vec::from_iter(own.filter(|name| !theme.asset(name).is_empty()))
}

/// Gives each file that loads with the demo as a `data:` URL, by its name. A page that is opened from `file://` can
/// neither fetch a sound nor read an image's pixels.
fn inlined_files(demo: &Demo) -> serde_json::Value {
    let (declaration, folder) = (&demo.declaration, poster::assets_folder(demo));
    let names = declaration.sounds.iter().chain(&declaration.images);
    let files = names.chain(&declaration.other_images).filter_map(|name| {
        let path = format!("{folder}{}", url::compose(name));
        let asset = demo.assets.iter().find(|asset| asset.path == path)?;
        let media_type = mime_guess::from_path(name).first_or_octet_stream();
        let data = BASE64.encode(asset.data.read().ok()?);
        Some((name.clone(), format!("data:{media_type};base64,{data}")))
    });
    files.collect()
}

/// Each group of a demo's keys as a keyboard prints them, and what they do.
pub fn controls(demo: &Demo) -> Vec<(Vec<String>, String)> {
    let controls = demo.declaration.controls.iter();
    controls
        .map(|control| {
            (
                control.keys.iter().map(|code| key_name(code)).collect(),
                control.label.clone(),
            )
        })
        .collect()
}

fn key_name(code: &str) -> String {
    let name = match code {
        "ArrowLeft" => "←",
        "ArrowRight" => "→",
        "ArrowUp" => "↑",
        "ArrowDown" => "↓",
        "Escape" => "Esc",
        _ => code
            .strip_prefix("Key")
            .or(code.strip_prefix("Digit"))
            .unwrap_or(code),
    };
    name.to_owned()
}
