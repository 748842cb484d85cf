//! The two ways to read HTML. The tokenizer's code is compiled again for each type of emitter, which is
//! slow, so no other module makes one.

use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use html5gum::{DefaultEmitter, Span, StringReader, Token, Tokenizer};

/// Gives whole tokens. It reads markup even within a script, unless its caller changes its state.
pub fn tokenizer(html: &[u8]) -> Tokenizer<StringReader<'_>, DefaultEmitter<usize>> {
    Tokenizer::new_with_emitter(html, DefaultEmitter::new_with_span())
}

/// Gives whole tokens, and the content of a script, a style or the like as text.
pub fn tokens(html: &[u8]) -> impl Iterator<Item = Token<usize>> {
    let mut emitter = DefaultEmitter::new_with_span();
    emitter.naively_switch_states(true);
    Tokenizer::new_with_emitter(html, emitter).flatten()
}

/// Shows `visit` each part of each tag, with nothing copied, until it answers with a place in `html`.
/// The content of a script, a style or the like is text.
pub fn scan(
    html: &str,
    visit: &mut dyn FnMut(CallbackEvent<'_>, Span<usize>) -> Option<usize>,
) -> Option<usize> {
    let mut emitter = CallbackEmitter::new(visit);
    emitter.naively_switch_states(true);
    Tokenizer::new_with_emitter(html, emitter).flatten().next()
}
