//! One declaration of C++, C# or Java: where it ends, and the words that say what it declares.

use super::words::Words;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BraceLanguage {
    Cpp,
    CSharp,
    Java,
}

/// These take parentheses that hold no parameters.
const SPECIFIERS: [&str; 4] = ["alignas", "decltype", "__attribute__", "__declspec"];

/// The last word of a parameter is its name, unless it is one of these or follows only these.
const TYPE_WORDS: [&str; 8] = [
    "char", "double", "int", "long", "short", "const", "struct", "enum",
];

#[derive(Default)]
pub struct DeclarationHead {
    /// The words before the body or the value, without attributes and what is in brackets.
    pub words: Vec<usize>,
    /// The `{` of its body.
    pub body: Option<usize>,
    /// The `=` or `=>` that starts its value.
    pub value: Option<usize>,
    pub last: usize,
}

impl DeclarationHead {
    /// Reads the declaration that starts at `first`, within a block that ends before `end`.
    pub fn read(words: &Words, first: usize, end: usize, language: BraceLanguage) -> Self {
        let mut head = Self::default();
        let (mut at, mut angles, mut has_initializers) = (first, 0_usize, false);
        while at < end {
            let (text, mut last) = (words.text(at), words.close(at));
            let is_leading = head.words.is_empty() && angles == 0;
            match text {
                ";" => break,
                _ if head.value.is_some() => {}
                // In `Ball() : x{0}, y{0} {}` only the last braces are the body.
                "{" if has_initializers && matches!(words.text(last + 1), "," | "{") => {}
                "{" => {
                    head.body = Some(at);
                    at = after_body(words, last, end, language);
                    break;
                }
                "operator" if language != BraceLanguage::Java => {
                    head.words.push(at);
                    let signs = (at + 2..end)
                        .take(8)
                        .take_while(|&it| words.text(it) != "(");
                    last = at + 1 + signs.count();
                }
                "<" => angles += 1,
                ">" => angles = angles.saturating_sub(1),
                _ if angles > 0 => {}
                "=" | "=>" => head.value = Some(at),
                "[" if is_leading => {}
                "template" => {}
                "@" if words.text(at + 1) != "interface" => {
                    last = at + 1;
                    while words.text(last + 1) == "." {
                        last += 2;
                    }
                    last = with_arguments(words, last);
                }
                _ if SPECIFIERS.contains(&text) => last = with_arguments(words, at),
                _ if is_leading && language == BraceLanguage::Cpp => {
                    let (label, call) = (label_end(words, at), macro_end(words, at));
                    last = label.or(call).unwrap_or(last);
                    let stands_apart = |&last: &usize| {
                        words.lines_after(last) > 1 || label_end(words, last + 1).is_some()
                    };
                    if let Some(last) = label.or(call.filter(stands_apart)) {
                        at = last;
                        break;
                    }
                    head.words.extend(call.is_none().then_some(at));
                }
                _ => {
                    has_initializers |= text == ":" && words.text(at.wrapping_sub(1)) != "public";
                    head.words.push(at);
                }
            }
            at = last + 1;
        }
        head.last = at.min(end - 1);
        head
    }
}

/// The last word of a name and of any arguments after it.
fn with_arguments(words: &Words, name: usize) -> usize {
    match words.text(name + 1) {
        "(" => words.close(name + 1),
        _ => name,
    }
}

/// The colon of a label such as `public:` or `public slots:`.
fn label_end(words: &Words, at: usize) -> Option<usize> {
    let is_label = matches!(
        words.text(at),
        "public" | "protected" | "private" | "signals"
    );
    (at + 1..at + 3).find(|&colon| is_label && words.text(colon) == ":")
}

/// The last word of a macro that has a line to itself and no semicolon, such as `UPROPERTY(…)`.
fn macro_end(words: &Words, at: usize) -> Option<usize> {
    let last = with_arguments(words, at);
    let is_macro = words.is_name(at) && !words.text(at).contains(char::is_lowercase);
    let is_alone = words.lines_after(last) > 0 && !matches!(words.text(last + 1), "{" | ":");
    (is_macro && is_alone).then_some(last)
}

/// The last word of a declaration whose body ends at `close`, as in `} ball;` and `{ get; } = 1;`.
fn after_body(words: &Words, close: usize, end: usize, language: BraceLanguage) -> usize {
    let has_variable = language == BraceLanguage::Cpp
        && words.lines_after(close) == 0
        && words.is_name(close + 1)
        && matches!(words.text(close + 2), ";" | "," | "[" | "=");
    if !has_variable && !matches!(words.text(close + 1), ";" | "=") {
        return close;
    }
    let mut at = close + 1;
    while at < end && words.text(at) != ";" {
        at = words.close(at) + 1;
    }
    at
}

/// The types of the parameters that open at `open`, as in `(float, const Vec2&)`.
pub fn signature(words: &Words, open: usize) -> String {
    let close = words.close(open);
    let (mut types, mut parameter) = (Vec::new(), Vec::new());
    let (mut at, mut angles, mut in_default) = (open + 1, 0_usize, false);
    while at <= close {
        let (text, mut last) = (words.text(at), words.close(at));
        match text {
            _ if at == close || text == "," && angles == 0 => {
                if let [.., before, name] = parameter[..]
                    && words.is_name(name)
                    && !TYPE_WORDS[..6].contains(&words.text(name))
                    && words.text(before) != "::"
                    && !(parameter.len() == 2 && TYPE_WORDS[5..].contains(&words.text(before)))
                {
                    parameter.pop();
                }
                types.push(words.join(parameter.drain(..)));
                in_default = false;
            }
            "=" => in_default = true,
            _ if in_default => {}
            "@" => last = with_arguments(words, at + 1),
            "[" if parameter.is_empty() => {}
            "final" => {}
            _ => {
                angles = (angles + usize::from(text == "<")).saturating_sub((text == ">").into());
                parameter.extend(at..=last);
            }
        }
        at = last + 1;
    }
    let is_const = words.text(close + 1) == "const";
    format!(
        "({}){}",
        types.join(", "),
        if is_const { "const" } else { "" }
    )
}
