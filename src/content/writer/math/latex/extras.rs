//! The symbols and macros that KaTeX lacks, but that the first release or MathJax has.

use std::sync::{Arc, LazyLock};

use katex::macro_expander::MacroMap;
use katex::macros::{MacroContextInterface, MacroDefinition};
use katex::symbols::{Atom, Group, NonAtom};
use katex::types::Token;

use super::macros::{self, Defining, MacroResult};

/// Each entry is a command's name and then its character. A name with `@` replaces a macro of
/// KaTeX's that builds the sign from pieces. DejaVu draws KaTeX's character for `\bigcirc` as a disc.
pub const SYMBOLS: [(Group, &str); 7] = [
    (
        Group::Atom(Atom::Rel),
        "VDash⊫ Yleft⤙ Yright⤚ botdoteq⩦ dotsminusdots∺ kernelcontraction∻ lightning↯ nequiv≢ ngtrless≹ ngtrsim≵ nlessgt≸ nlesssim≴ nsubset⊄ nsupset⊅",
    ),
    (Group::Atom(Atom::Bin), "fcmp⨾ bigcirc○"),
    (
        Group::Atom(Atom::Open),
        "lAngle⟪ llparenthesis⦇ @llbracket⟦ @lBrace⦃ @ulcorner⌜ @llcorner⌞",
    ),
    (
        Group::Atom(Atom::Close),
        "rAngle⟫ rrparenthesis⦈ @rrbracket⟧ @rBrace⦄ @urcorner⌝ @lrcorner⌟",
    ),
    (
        Group::NonAtom(NonAtom::TextOrd),
        "ascnode☊ rupee₹ @imath𝚤 @jmath𝚥",
    ),
    (Group::NonAtom(NonAtom::OpToken), SUMS),
    (Group::NonAtom(NonAtom::OpToken), INTEGRALS),
];

/// The large operators that have their limits above and below in a displayed formula.
pub const SUMS: &str = "bigcupdot⨃ bigdoublevee⨈ bigdoublewedge⨇ bigsqcap⨅ bigtimes⨉ sumint⨋";
pub const INTEGRALS: &str = "awint⨑ cirfnint⨐ fint⨏ iiiint⨌ intBar⨎ intbar⨍ intclockwise∱ ointctrclockwise∳ varointclockwise∲";
pub const TEXT_SYMBOLS: &str = "LŁ lł textyen¥";

/// The commands and the characters of one of the lists above.
pub fn entries(list: &str) -> impl Iterator<Item = (String, char)> {
    list.split(' ').filter_map(|entry| {
        let (at, character) = entry.char_indices().next_back()?;
        Some((format!("\\{}", &entry[..at]), character))
    })
}

/// A command with `@` in its name is defined in `grammar`.
const MACROS: &[(&str, &str)] = &[
    ("llbracket", r"\@llbracket"),
    ("rrbracket", r"\@rrbracket"),
    ("lBrace", r"\@lBrace"),
    ("rBrace", r"\@rBrace"),
    ("ulcorner", r"\@ulcorner"),
    ("urcorner", r"\@urcorner"),
    ("llcorner", r"\@llcorner"),
    ("lrcorner", r"\@lrcorner"),
    ("imath", r"\@imath"),
    ("jmath", r"\@jmath"),
    // These four mean what they do in today's mathtools. KaTeX follows an older version.
    ("coloneq", r"\coloneqq"),
    ("Coloneq", r"\Coloneqq"),
    ("eqcolon", r"\eqqcolon"),
    ("Eqcolon", r"\Eqqcolon"),
    ("colondash", r"\vcentcolon\mathrel{-}"),
    ("colonminus", r"\colondash"),
    ("Colondash", r"\dblcolon\mathrel{-}"),
    ("coloncolonminus", r"\Colondash"),
    ("dashcolon", r"\mathrel{-}\vcentcolon"),
    ("minuscolon", r"\dashcolon"),
    ("Dashcolon", r"\mathrel{-}\dblcolon"),
    ("minuscoloncolon", r"\Dashcolon"),
    ("Simcolon", r"\simcoloncolon"),
    ("plim", r"\operatorname*{plim}"),
    ("erf", r"\operatorname{erf}"),
    ("erfc", r"\operatorname{erfc}"),
    ("idotsint", r"\int\!\cdots\!\int"),
    ("mspace", r"\mskip"),
    ("mbox", r"\text"),
    ("symbf", r"\boldsymbol"),
    ("mathbbm", r"\mathbb"),
    ("textsl", r"\textit"),
    ("not", r"\@not"),
    ("slashed", r"\@not"),
    ("dddot", r"\@dddot"),
    ("ddddot", r"\@ddddot"),
    ("cancelto", r"\@cancelto"),
    ("tag", r"\@ifstar\@baretag\@tag"),
    ("nonumber", r"\@nonumber"),
    ("cr", r"\\"),
];

const MACROS_WITH_ARGUMENTS: &[(&str, &str)] = &[
    ("sideset", r"\mathop{{\vphantom{#3}}#1{#3}#2}\displaylimits"),
    ("eqalign", r"\begin{aligned}#1\end{aligned}"),
    ("displaylines", r"\begin{gathered}#1\end{gathered}"),
    ("@operator", r"\newcommand{#1}{\operatorname{#2}}"),
    ("@limitsoperator", r"\newcommand{#1}{\operatorname*{#2}}"),
    ("DeclareMathOperator", r"\@ifstar\@limitsoperator\@operator"),
    // MathJax loads its extensions with the first. KaTeX prints to the terminal with the rest.
    ("require", r"\@secondoftwo{#1}{}"),
    ("message", r"\@secondoftwo{#1}{}"),
    ("errmessage", r"\@secondoftwo{#1}{}"),
    ("show", r"\@secondoftwo{#1}{}"),
];

static COMMON: LazyLock<MacroMap> = LazyLock::new(|| {
    let mut table = MacroMap::default();
    for (name, body) in MACROS {
        table.insert(format!("\\{name}"), MacroDefinition::StaticStr(body));
    }
    for (name, body) in MACROS_WITH_ARGUMENTS {
        let defined = macros::of_site(name, body).ok();
        table.extend(defined.map(|(name, definition, _)| (name, definition)));
    }
    // KaTeX turns each of these two characters into another.
    for (character, body) in [("≙", r#"\mathrel{\char"2259}"#), ("∹", r"\dashcolon")] {
        table.insert(character.to_owned(), MacroDefinition::StaticStr(body));
    }
    for (name, how) in [
        ("\\newcommand", Defining::ForPage),
        ("\\renewcommand", Defining::ForGroup),
        ("\\providecommand", Defining::IfUnknown),
    ] {
        let define =
            MacroDefinition::Function(Arc::new(move |input| macros::new_command(input, how)));
        table.insert(name.to_owned(), define);
    }
    let textcolor = MacroDefinition::StaticFunction(|input| colour(input, |_| "\\@textcolor"));
    table.insert("\\textcolor".to_owned(), textcolor);
    table
});

/// The macros that a page starts with.
pub fn macros(follows_mathjax: bool) -> MacroMap {
    let mut table = COMMON.clone();
    // In MathJax 2, which mdBook loads, `\color{red}{x}` colours only the group.
    let color = MacroDefinition::Function(Arc::new(move |input| {
        colour(input, |next| {
            if follows_mathjax && next == "{" {
                "\\@textcolor"
            } else {
                "\\@color"
            }
        })
    }));
    table.insert("\\color".to_owned(), color);
    table
}

/// Reads a colour that may have a model, as in `[RGB]{255,128,0}`, and passes it to the command that
/// `choose` picks by the token after it.
fn colour(
    input: &mut dyn MacroContextInterface,
    choose: impl Fn(&str) -> &'static str,
) -> MacroResult {
    let model = macros::optional(input)?;
    let mut value = input.consume_arg(None)?.tokens;
    if let Some(model) = model {
        let (model, text) = (macros::text_of(&model), macros::text_of(&value));
        let hex = hex_of(&model, &text).unwrap_or_else(|| format!("[{model}]{text}"));
        value = vec![Token::new(hex, None)];
    }
    let command = choose(input.future_mut()?.text());
    value.insert(0, Token::new("}", None));
    value.extend([Token::new("{", None), Token::new(command, None)]);
    Ok(macros::result(value))
}

fn hex_of(model: &str, value: &str) -> Option<String> {
    let (count, full) = match model {
        "HTML" => return Some(format!("#{}", value.trim())),
        "RGB" => (3, 255.0),
        "rgb" => (3, 1.0),
        "gray" => (1, 1.0),
        _ => return None,
    };
    let channel = |text: &str| {
        let level = text.trim().parse::<f64>().ok()?.clamp(0.0, full);
        Some(format!("{:02x}", (level / full * 255.0).round() as u8))
    };
    let channels: Vec<String> = value.split(',').map(channel).collect::<Option<_>>()?;
    (channels.len() == count).then(|| format!("#{}", channels.concat().repeat(3 / count)))
}
