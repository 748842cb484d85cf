//! Keeps a panic's message, which the trap that follows it does not carry.

use std::cell::Cell;

thread_local! {
    static MESSAGE: Cell<String> = const { Cell::new(String::new()) };
}

pub(crate) fn remember() {
    std::panic::set_hook(Box::new(|info| {
        let message = info.payload_as_str().unwrap_or("panic");
        MESSAGE.set(match info.location() {
            Some(place) => format!("{message} ({place})"),
            None => message.into(),
        });
    }));
}

/// Gives the last panic's message and place, or an empty text if there has been none.
pub(crate) fn message() -> String {
    MESSAGE.take()
}
