//! KaTeX's commands and environments, with some added, some made more lenient and some removed.

use std::sync::{Arc, LazyLock};

use katex::define_environment::{EnvContext, EnvHandler, EnvSpec};
use katex::define_function::{
    FunctionContext, FunctionDefSpec, FunctionHandler, FunctionPropSpec, normalize_argument,
};
use katex::macros::{MacroContextInterface, MacroDefinition};
use katex::parser::parse_node::{
    AlignSpec, AnyParseNode as Node, ParseNodeHtml, ParseNodeOp, ParseNodeTextOrd,
};
use katex::symbols::{Atom, Font, Group, Mode, NonAtom};
use katex::types::{ArgType, ParseErrorKind};
use katex::{KatexContext, ParseError};

use super::{extras, macros};

type Parsed = Result<Node, ParseError>;

/// The commands that KaTeX runs only for a trusted author. They would put links, images, classes and
/// styles in the page behind the back of every check.
pub const UNTRUSTED: [&str; 7] = [
    "\\href",
    "\\url",
    "\\includegraphics",
    "\\htmlClass",
    "\\htmlId",
    "\\htmlStyle",
    "\\htmlData",
];

const TEXT: ArgType = ArgType::Mode(Mode::Text);
const SAME: ArgType = ArgType::Original;

/// The commands that are only read here, with their arguments. The typesetter gives them meaning.
const ADDED: [(&[&str], &[ArgType]); 6] = [
    (&["\\@nonumber"], &[]),
    (&["\\label", "\\ref", "\\eqref"], &[ArgType::Raw]),
    (&["\\@tag", "\\@baretag", "\\textsc"], &[TEXT]),
    (
        &[
            "\\@not",
            "\\vertoverlay",
            "\\cramped",
            "\\@dddot",
            "\\@ddddot",
            "\\overparen",
            "\\underparen",
        ],
        &[SAME],
    ),
    (&["\\@cancelto"], &[SAME, SAME]),
    (&["\\prescript"], &[SAME, SAME, SAME]),
];

/// KaTeX as it comes, whose handlers do most of the work for those below.
static PLAIN: LazyLock<KatexContext> = LazyLock::new(KatexContext::default);

pub static GRAMMAR: LazyLock<KatexContext> = LazyLock::new(|| {
    let mut grammar = KatexContext::default();
    add_symbols(&mut grammar);
    for (names, arguments) in ADDED {
        define(&mut grammar, names, arguments, |call, arguments, _| {
            Ok(added(call.func_name, call.parser.mode, arguments))
        });
    }
    for name in UNTRUSTED {
        grammar.functions.remove(name);
    }
    for (name, function) in &mut grammar.functions {
        let function = Arc::make_mut(function);
        // TeX would want braces in `x^\sqrt{2}`, but authors are used to doing without.
        function.allowed_in_argument |= !function.infix;
        match name.trim_end_matches(['l', 'r', 'm']) {
            "\\def" | "\\gdef" | "\\edef" | "\\xdef" => function.handler = Some(define_macro),
            "$" => {
                (function.allowed_in_math, function.handler) =
                    (true, Some(dollar as FunctionHandler))
            }
            "\\left" | "\\right" | "\\middle" | "\\big" | "\\Big" | "\\bigg" | "\\Bigg" => {
                function.handler = Some(any_delimiter);
            }
            _ => {}
        }
    }
    for (alias, name) in [("\\@color", "\\color"), ("\\@textcolor", "\\textcolor")] {
        let function = Arc::clone(&grammar.functions[name]);
        grammar.functions.insert(alias.to_owned(), function);
    }
    add_environments(&mut grammar);
    grammar
});

/// The node for an added command. It has the type that the untrusted commands have left free.
fn added(command: &str, mode: Mode, body: Vec<Node>) -> Node {
    let attributes = [(command.to_owned(), String::new())].into_iter().collect();
    Node::Html(ParseNodeHtml {
        mode,
        loc: None,
        attributes,
        body,
    })
}

/// The name of the command that made such a node.
pub fn added_command(node: &ParseNodeHtml) -> &str {
    node.attributes.keys().next().map_or("", String::as_str)
}

fn define(
    grammar: &mut KatexContext,
    names: &[&str],
    arguments: &[ArgType],
    handler: FunctionHandler,
) {
    grammar.define_function(FunctionDefSpec {
        node_type: None,
        names,
        props: FunctionPropSpec {
            num_args: arguments.len(),
            arg_types: Some(arguments.to_vec()),
            allowed_in_text: true,
            ..FunctionPropSpec::default()
        },
        handler: Some(handler),
        html_builder: None,
        mathml_builder: None,
    });
}

fn add_symbols(grammar: &mut KatexContext) {
    let math = extras::SYMBOLS.map(|(group, list)| (Mode::Math, group, list));
    let text = (
        Mode::Text,
        Group::NonAtom(NonAtom::TextOrd),
        extras::TEXT_SYMBOLS,
    );
    for (mode, group, list) in math.into_iter().chain([text]) {
        for (name, sign) in extras::entries(list) {
            grammar
                .symbols
                .define_symbol(mode, Font::Main, group, Some(sign), &name, true);
        }
    }
    for (name, _) in extras::entries(extras::SUMS).chain(extras::entries(extras::INTEGRALS)) {
        define(grammar, &[&name], &[], |call, _, _| {
            Ok(Node::Op(ParseNodeOp::Symbol {
                mode: call.parser.mode,
                loc: None,
                limits: extras::entries(extras::SUMS).any(|(name, _)| name == call.func_name),
                always_handle_sup_sub: None,
                suppress_base_shift: None,
                parent_is_sup_sub: false,
                name: call.func_name.to_owned(),
                symbol: true,
            }))
        });
    }
    // MathJax shows these as they are in `\text`, where they could mean nothing else.
    for sign in ["_", "^"] {
        let group = Group::NonAtom(NonAtom::TextOrd);
        grammar
            .symbols
            .define_symbol(Mode::Text, Font::Main, group, None, sign, false);
    }
}

fn call_plain(call: FunctionContext, arguments: Vec<Node>) -> Parsed {
    let name = call.func_name;
    let handler = PLAIN
        .functions
        .get(name)
        .and_then(|function| function.handler);
    let name = name.to_owned();
    let handler = handler.ok_or(ParseErrorKind::NoFunctionHandler { name })?;
    handler(call, arguments, Vec::new())
}

/// Carries out `\def` and its kin, and puts the new macro under the budget.
fn define_macro(call: FunctionContext, arguments: Vec<Node>, _: Vec<Option<Node>>) -> Parsed {
    let (func_name, parser) = (call.func_name, call.parser);
    let name = parser.gullet.future_mut()?.text;
    let node = call_plain(
        FunctionContext {
            parser: &mut *parser,
            ..call
        },
        arguments,
    )?;
    if let Some(MacroDefinition::Expansion(body)) = parser.gullet.macros().get(&name) {
        let definition = macros::budgeted(&name, body.clone(), None);
        let is_global = matches!(func_name, "\\gdef" | "\\xdef");
        parser
            .gullet
            .macros_mut()
            .set(&name, Some(definition), is_global);
    }
    Ok(node)
}

/// In text, a `$` starts math. Elsewhere it is the sign itself, as it was in the first release.
fn dollar(call: FunctionContext, arguments: Vec<Node>, _: Vec<Option<Node>>) -> Parsed {
    match call.parser.mode {
        Mode::Text => call_plain(call, arguments),
        mode => Ok(Node::TextOrd(ParseNodeTextOrd {
            mode,
            loc: None,
            text: "\\$".into(),
        })),
    }
}

/// Lets any bracket or relation be a delimiter, such as `\llbracket` or an arrow.
fn any_delimiter(call: FunctionContext, mut arguments: Vec<Node>, _: Vec<Option<Node>>) -> Parsed {
    let mut sign = None;
    if let Some(Node::Atom(atom)) = arguments.first().map(normalize_argument)
        && matches!(atom.family, Atom::Open | Atom::Close | Atom::Rel)
    {
        let mut known = atom.clone();
        sign = Some(std::mem::replace(&mut known.text, "(".into()).to_owned_string());
        arguments = vec![Node::Atom(known)];
    }
    let mut node = call_plain(call, arguments)?;
    match (&mut node, sign) {
        (Node::LeftRight(node), Some(sign)) => node.left = sign,
        (Node::LeftRightRight(node), Some(sign)) => node.delim = sign,
        (Node::Middle(node), Some(sign)) => node.delim = sign,
        (Node::Delimsizing(node), Some(sign)) => node.delim = sign,
        _ => {}
    }
    Ok(node)
}

/// Reads the body of an environment as if it were KaTeX's environment `name`.
fn read_as(name: &str, mut call: EnvContext, arguments: Vec<Node>) -> Parsed {
    name.clone_into(&mut call.env_name);
    (PLAIN.environments[name].handler)(call, arguments, Vec::new())
}

fn add_environments(grammar: &mut KatexContext) {
    let mut add = |names: &[&str], num_args, handler: EnvHandler| {
        let spec = Arc::new(EnvSpec {
            num_args,
            handler,
            ..EnvSpec::default()
        });
        for &name in names {
            grammar
                .environments
                .insert(name.to_owned(), Arc::clone(&spec));
        }
    };
    add(&["multline", "multline*"], 0, |call, arguments, _| {
        let (name, mode) = (call.env_name.clone(), call.mode);
        Ok(added(
            &name,
            mode,
            vec![read_as("gathered", call, arguments)?],
        ))
    });
    add(&["flalign", "flalign*"], 0, |call, arguments, _| {
        read_as(&call.env_name.replace("fl", ""), call, arguments)
    });
    add(&["eqnarray", "eqnarray*"], 0, |call, arguments, _| {
        let mut node = read_as(
            &call.env_name.replace("eqnarray", "gather"),
            call,
            arguments,
        )?;
        if let Node::Array(array) = &mut node {
            let column = |align: &str| AlignSpec::Align {
                align: align.to_owned(),
                pregap: Some(0.25),
                postgap: None,
            };
            array.cols = Some(["r", "c", "l"].map(column).to_vec());
        }
        Ok(node)
    });
    // KaTeX's own takes one column, and never `r`.
    add(&["subarray"], 1, |call, arguments, _| {
        let mut node = read_as("array", call, arguments)?;
        if let Node::Array(array) = &mut node {
            (array.arraystretch, array.hskip_before_and_after) = (0.5, None);
            for cell in array.body.iter_mut().flatten() {
                if let Node::Styling(cell) = cell {
                    cell.style = katex::style::SCRIPT;
                }
            }
        }
        Ok(node)
    });
    // KaTeX makes as many columns as the argument asks for, even a billion.
    add(
        &["alignat", "alignat*", "alignedat"],
        1,
        |call, arguments, _| {
            if matches!(arguments.first(), Some(Node::OrdGroup(count)) if count.body.len() > 2) {
                return Err(ParseErrorKind::InvalidNumberOfColumns.into());
            }
            read_as(&call.env_name.clone(), call, arguments)
        },
    );
}
