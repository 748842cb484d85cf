//! Links ES modules into one classic script, which unlike a module also loads from `file://`.
//!
//! Each module gets its own scope, and loses its comments and indentation. The script ends by
//! putting the entry's exports on its own element, where the code that loaded it finds them.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::sync::{Arc, Mutex, PoisonError};

use rayon::prelude::*;
use tree_sitter::{Node, Parser};

use super::Folder;
use super::printer::Printer;
use crate::diagnostic::{Place, Problem};
use crate::source::Source;
use crate::url;

const FORMS: &str = "theme scripts may use `import { a, b } from \"./x.js\";` and \
                     `export function`, `export const` or `export class`";

pub struct Linked {
    pub text: String,
    /// Every module joined in, but the entry.
    pub imports: Vec<String>,
}

struct Import {
    module: String,
    /// Pairs of the exported name and the local one.
    names: Vec<(String, String)>,
    place: Place,
}

#[derive(Default)]
struct Module {
    imports: Vec<Import>,
    exports: Vec<String>,
    body: String,
}

pub struct Linker<'a> {
    folder: &'a Folder<'a>,
}

impl<'a> Linker<'a> {
    pub fn new(folder: &'a Folder) -> Self {
        // Linking is one module after another, so those sure to be wanted are parsed on all cores.
        let names = Vec::from_iter(folder.names().filter(|name| name.ends_with(".js")));
        let wanted = names
            .into_par_iter()
            .filter(|name| folder.has_default(name));
        wanted.for_each(|name| drop(folder.text(name).and_then(parse_once)));
        Self { folder }
    }

    pub fn link(&self, entry: &str) -> Result<Linked, Problem> {
        let mut linked = Linked {
            text: "(()=>{\"use strict\";\n".to_owned(),
            imports: Vec::new(),
        };
        let index = self.append(entry, &mut Vec::new(), &mut linked)?;
        let _ = writeln!(linked.text, "document.currentScript.exports=${index}}})();");
        linked.imports.pop();
        Ok(linked)
    }

    /// Writes a module after those it imports, unless it is there already. Returns its number.
    fn append(
        &self,
        name: &str,
        importers: &mut Vec<String>,
        linked: &mut Linked,
    ) -> Result<usize, Problem> {
        if let Some(index) = linked.imports.iter().position(|done| done == name) {
            return Ok(index);
        }
        let module = self.module(name)?;
        importers.push(name.to_owned());
        let mut bindings = String::new();
        for import in &module.imports {
            self.check(import, importers)
                .map_err(|problem| problem.at(import.place.clone()))?;
            let index = self.append(&import.module, importers, linked)?;
            let names = import.names.iter().map(|(theirs, ours)| {
                if theirs == ours {
                    ours.clone()
                } else {
                    format!("{theirs}:{ours}")
                }
            });
            let names = names.collect::<Vec<_>>().join(",");
            let _ = write!(bindings, "const{{{names}}}=${index};");
        }
        importers.pop();
        let (index, body) = (linked.imports.len(), &module.body);
        let exports = module.exports.join(",");
        let _ = writeln!(
            linked.text,
            "const ${index}=(()=>{{{bindings}{body}\nreturn{{{exports}}}}})();"
        );
        linked.imports.push(name.to_owned());
        Ok(index)
    }

    fn check(&self, import: &Import, importers: &[String]) -> Result<(), Problem> {
        let name = &import.module;
        if importers.contains(name) {
            let cycle = importers.join(" -> ");
            return Err(Problem::error(format!("import cycle: {cycle} -> {name}"))
                .hint("move what both need into a third module"));
        }
        if !self.folder.exists(name) {
            return Err(Problem::error(format!("there is no script `{name}`"))
                .suggest(name, self.folder.names()));
        }
        // A module's own fault is reported at its own place, when it is appended.
        let Ok(module) = self.module(name) else {
            return Ok(());
        };
        let mut wanted = import.names.iter().map(|(theirs, _)| theirs);
        match wanted.find(|wanted| !module.exports.contains(wanted)) {
            Some(missing) => Err(Problem::error(format!("`{name}` exports no `{missing}`"))
                .suggest(missing, module.exports.iter().map(String::as_str))),
            None => Ok(()),
        }
    }

    fn module(&self, name: &str) -> Result<Arc<Module>, Problem> {
        parse_once(self.folder.text(name)?)
    }
}

/// Whether a line of the script starts an import or an export.
pub fn is_module(folder: &Folder, name: &str) -> bool {
    let is_linking = |line: &str| {
        let rest = line.strip_prefix("import").or(line.strip_prefix("export"));
        rest.is_some_and(|rest| rest.starts_with([' ', '{', '"', '\'', '*']))
    };
    folder
        .text(name)
        .is_ok_and(|source| source.text.lines().map(str::trim_start).any(is_linking))
}

/// Parsing the theme's scripts would be half of a preview's rebuild, so each file's latest is kept.
fn parse_once(source: Arc<Source>) -> Result<Arc<Module>, Problem> {
    type Parsed = BTreeMap<String, (Arc<Source>, Arc<Module>)>;
    static PARSED: Mutex<Parsed> = Mutex::new(BTreeMap::new());
    let parsed = || PARSED.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((known, module)) = parsed().get(&source.name)
        && *known == source
    {
        return Ok(Arc::clone(module));
    }
    let module = Arc::new(parse(&source)?);
    parsed().insert(source.name.clone(), (source, Arc::clone(&module)));
    Ok(module)
}

fn parse(source: &Arc<Source>) -> Result<Module, Problem> {
    let mut parser = Parser::new();
    let language = parser.set_language(&tree_sitter_javascript::LANGUAGE.into());
    let tree = language
        .ok()
        .and_then(|()| parser.parse(&source.text, None));
    let tree =
        tree.ok_or_else(|| Problem::error("cannot parse this script").in_file(&source.name))?;
    let root = tree.root_node();
    let at = |node: Node| Place::new(source, node.byte_range());
    if root.has_error() {
        let mut node = root;
        while let Some(inner) = children(node).find(|child| child.has_error()) {
            node = inner;
        }
        return Err(Problem::error("this script has a syntax error").at(at(node)));
    }
    let mut module = Module::default();
    let mut printer = Printer::new(&source.text);
    for statement in children(root) {
        let unsupported = || {
            Problem::error("this kind of import or export cannot be linked")
                .at(at(statement))
                .hint(FORMS)
        };
        match statement.kind() {
            "import_statement" => module
                .imports
                .push(import(statement, source).ok_or_else(unsupported)?),
            "export_statement" => {
                let (declaration, names) =
                    export(statement, &source.text).ok_or_else(unsupported)?;
                module.exports.extend(names);
                printer.print(declaration);
            }
            _ => printer.print(statement),
        }
    }
    module.body = printer.output;
    Ok(module)
}

fn children(node: Node) -> impl Iterator<Item = Node> {
    let children: Vec<_> = node.children(&mut node.walk()).collect();
    children.into_iter()
}

fn import(statement: Node, source: &Arc<Source>) -> Option<Import> {
    let text = |node: Node| source.text[node.byte_range()].to_owned();
    let quoted = text(statement.child_by_field_name("source")?);
    let path = quoted.trim_matches(['"', '\'']);
    let module = url::join(&source.name, path).filter(|_| path.starts_with('.'))?;
    let mut names = Vec::new();
    let clauses = children(statement).filter(|node| node.kind() == "import_clause");
    for list in clauses.flat_map(children) {
        if list.kind() != "named_imports" {
            return None;
        }
        for specifier in children(list).filter(|node| node.kind() == "import_specifier") {
            let name = specifier.child_by_field_name("name")?;
            let alias = specifier.child_by_field_name("alias").unwrap_or(name);
            names.push((text(name), text(alias)));
        }
    }
    let place = Place::new(source, statement.byte_range());
    Some(Import {
        module,
        names,
        place,
    })
}

/// An exported declaration and its names. `let` is refused: importers get a copy, not a binding.
fn export<'t>(statement: Node<'t>, text: &str) -> Option<(Node<'t>, Vec<String>)> {
    let declaration = statement.child_by_field_name("declaration")?;
    if children(statement).any(|node| node.kind() == "default") {
        return None;
    }
    let name = |node: Node| {
        let name = node.child_by_field_name("name")?;
        (name.kind() == "identifier").then(|| text[name.byte_range()].to_owned())
    };
    let names = if text[declaration.byte_range()].starts_with("const") {
        let declarators = children(declaration).filter(|n| n.kind() == "variable_declarator");
        declarators.map(name).collect::<Option<_>>()?
    } else {
        vec![name(declaration)?]
    };
    Some((declaration, names))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn body(text: &str) -> String {
        parse(&Source::new("templates/a.js", text)).unwrap().body
    }

    #[test]
    fn comments_go_and_literals_stay() {
        let text = "/** Doc. */\nconst a = \"// x\" + `  /* ${ b } */\n  y` + /[/*] /g; // End.";
        assert_eq!(
            body(text),
            "const a=\"// x\"+`  /* ${ b } */\n  y`+/[/*] /g;"
        );
    }

    #[test]
    fn tokens_that_would_fuse_stay_apart() {
        assert_eq!(body("a + +b - -c;"), "a+ +b- -c;");
        assert_eq!(body("1 .toFixed(); a / /b/;"), "1 .toFixed();a/ /b/;");
        assert_eq!(body("/a/ instanceof B;"), "/a/ instanceof B;");
        assert_eq!(body("typeof/* c */a;"), "typeof a;");
    }

    #[test]
    fn line_ends_that_end_statements_stay() {
        assert_eq!(body("a = 1\nb++\nc()"), "a=1\nb++\nc()");
        assert_eq!(
            body("function f() { return\n1 }"),
            "function f(){return\n1}"
        );
    }

    #[test]
    fn imports_and_exports_are_lifted_out() {
        let text = "import { a, b as c } from \"../x.js\";\nexport const d = 1, e = 2;\n\
                    export async function f() {}\nexport class G {}";
        let module = parse(&Source::new("templates/s/a.js", text)).unwrap();
        assert_eq!(module.imports[0].module, "templates/x.js");
        assert_eq!(module.imports[0].names[1], ("b".into(), "c".into()));
        assert_eq!(module.exports, ["d", "e", "f", "G"]);
        assert!(!module.body.contains("export") && !module.body.contains("import"));
    }

    #[test]
    fn other_forms_are_refused_at_their_line() {
        for text in [
            "\nexport default function f() {}",
            "\nexport let a = 1;",
            "\nimport a from \"./a.js\";",
            "\nimport { a } from \"package\";",
            "\nconst = ;",
        ] {
            let problem = parse(&Source::new("a.js", text)).err().unwrap();
            assert_eq!(problem.place.as_ref().unwrap().line_column().0, 2, "{text}");
        }
    }
}
