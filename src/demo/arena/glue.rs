//! Makes cargo's wasm ready for a browser: drops what only the build needs, and gives it its glue.
//! That is `bindings.js`. wasm-bindgen writes the glue of an older library, and of a demo's own uses of it.

use std::collections::HashSet;
use std::{mem, panic};

use wasm_bindgen_cli_support::Bindgen;

use super::budget;
use crate::javascript;

/// Exports with this prefix serve the interpreter. Once they are removed, their code is dropped as unused.
const BUILD_TIME_PREFIX: &str = "playdoc_";

/// wasm-bindgen's names for an imported function, and for the export that gives a function's type.
const SHIM_PREFIX: &str = "__wbg_";
const DESCRIPTION_PREFIX: &str = "__wbindgen_describe_";

/// This begins the name of each export that is a method of the library's `Engine`.
const METHOD_PREFIX: &str = "engine_";

/// From version 4 on, the library imports from a module of this name, which `bindings.js` supplies.
const PAGE_MODULE: &str = "playdoc";
const BINDINGS: &str = include_str!("bindings.js");

/// A module has this section if any of its crates uses wasm-bindgen.
const BINDGEN_SECTION: &str = "__wasm_bindgen_unstable";

/// The linker exports these, which only wasm-bindgen has a use for.
const LINKER_EXPORTS: [&str; 2] = ["__data_end", "__heap_base"];

/// wasm-bindgen's glue ends with code for fetching wasm, which the page has done by then. This replaces it.
const LOADER_START: &str = "async function __wbg_load(";
const LOADER: &str = "return Object.assign(async ({ module_or_path: module, imports }) => {
    const tuning = { check: (pages) => wasm_bindgen.check?.(pages) };
    const made = await WebAssembly.instantiate(module, { ...__wbg_get_imports(), tuning, ...imports });
    return __wbg_finalize_init(made.instance ?? made, made.module ?? module);
}, exports);
})({ __proto__: null });";

pub struct Bound {
    pub wasm: Vec<u8>,
    pub glue: Vec<u8>,
}

/// A module that `is_tunable` gets a budget for its loops.
pub fn bind(wasm: &[u8], is_tunable: bool) -> Result<Bound, String> {
    // wasm-bindgen panics on some modules that it does not understand.
    panic::catch_unwind(|| generate(wasm, is_tunable))
        .unwrap_or_else(|_| Err("wasm-bindgen crashed".into()))
}

fn generate(wasm: &[u8], is_tunable: bool) -> Result<Bound, String> {
    let mut module = walrus::ModuleConfig::new()
        .generate_name_section(false)
        .generate_producers_section(false)
        .parse(wasm)
        .map_err(|error| format!("{error:#}"))?;
    prune(&mut module);

    let is_direct = (module.imports.iter()).any(|import| import.module == PAGE_MODULE);
    let uses_bindgen =
        (module.customs.iter()).any(|(_, section)| section.name() == BINDGEN_SECTION);
    let glue = match (is_direct, uses_bindgen) {
        (true, false) => {
            remove_exports(&mut module, |name| LINKER_EXPORTS.contains(&name));
            format!("{BINDINGS}\nreturn bind();")
        }
        // wasm-bindgen asks `require` for imports that are not its own. The loader is given those.
        (true, true) => {
            let theirs = run_bindgen(&mut module)?;
            format!("const require = () => {{}};\n{theirs}\n{BINDINGS}\nreturn bind(wasm_bindgen);")
        }
        (false, _) => format!("{}\nreturn wasm_bindgen;", run_bindgen(&mut module)?),
    };
    module.customs.remove_raw("target_features");
    if is_tunable {
        budget::add(&mut module);
    }
    Ok(Bound {
        wasm: module.emit_wasm(),
        glue: wrap(&glue).into_bytes(),
    })
}

/// Has wasm-bindgen rewrite the module, and gives a script that defines `wasm_bindgen`.
fn run_bindgen(module: &mut walrus::Module) -> Result<String, String> {
    let describe = |error| format!("{error:#}");
    let mut output = Bindgen::new()
        .input_module("demo", mem::take(module))
        .no_modules(true)
        .map_err(describe)?
        .typescript(false)
        .demangle(false)
        .omit_default_module_path(true)
        .generate_output()
        .map_err(describe)?;
    let mut glue = output.js().to_owned();
    mem::swap(module, output.wasm_mut());
    shorten_imports(module, &mut glue);
    shorten_exports(module, &mut glue);
    if let Some(at) = glue.find(LOADER_START) {
        glue.replace_range(at.., LOADER);
    }
    Ok(glue)
}

fn remove_exports(module: &mut walrus::Module, is_needless: impl Fn(&str) -> bool) {
    let needless = (module.exports.iter()).filter(|export| is_needless(&export.name));
    for id in Vec::from_iter(needless.map(walrus::Export::id)) {
        module.exports.delete(id);
    }
    walrus::passes::gc::run(module);
}

/// Drops the code that serves the interpreter, and the descriptions of functions that the module
/// neither imports nor exports. js-sys alone brings thousands, and each would be run and rewritten.
fn prune(module: &mut walrus::Module) {
    let imports = module.imports.iter().map(|import| import.name.clone());
    let exports = module.exports.iter().map(|export| export.name.clone());
    let present: HashSet<String> = imports.chain(exports).collect();
    remove_exports(module, |name| match name.strip_prefix(DESCRIPTION_PREFIX) {
        Some(described) => described.starts_with(SHIM_PREFIX) && !present.contains(described),
        None => name.starts_with(BUILD_TIME_PREFIX),
    });
}

/// Numbers the imports. Their names hold a hash, which does not compress and is in both files.
fn shorten_imports(module: &mut walrus::Module, glue: &mut String) {
    for (index, import) in module.imports.iter_mut().enumerate() {
        if import.name.starts_with(SHIM_PREFIX) && glue.matches(&import.name).count() == 1 {
            let short = format!("_{index}");
            *glue = glue.replace(&import.name, &short);
            import.name = short;
        }
    }
}

/// Numbers an older engine's exports, whose names the glue has once more as those of its methods.
fn shorten_exports(module: &mut walrus::Module, glue: &mut String) {
    for (index, export) in module.exports.iter_mut().enumerate() {
        let call = format!("wasm.{}(", export.name);
        if export.name.starts_with(METHOD_PREFIX) && glue.contains(&call) {
            export.name = format!("_{index}");
            *glue = glue.replace(&call, &format!("wasm.{}(", export.name));
        }
    }
}

/// Wraps the glue in a function, `bindings`. The glue keeps its instance in a variable, so each embed
/// calls that for its own copy.
fn wrap(glue: &str) -> String {
    let head = "document.currentScript.exports = { bindings() { \"use strict\";";
    javascript::minify(format!("{head}\n{glue}\n}} }};"))
}
