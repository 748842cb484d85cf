//! What the generator is told at build time.

use super::Walker;
use crate::{Blueprint, inspect};

fn poster(numbers: &[f64], recording: &[u8]) -> String {
    let mut request: Vec<u8> = numbers
        .iter()
        .flat_map(|number| number.to_le_bytes())
        .collect();
    request.extend(recording);
    inspect::poster(&Blueprint::of::<Walker>(), &request)
}

#[test]
fn a_declarations_text_is_escaped() {
    let json = inspect::declaration(&Blueprint::of::<Walker>());
    assert!(
        json.contains(r#""title":"Walker \u0022one\u0022""#),
        "{json}"
    );
}

#[test]
fn a_poster_shows_the_requested_parameters_and_keeps_text_as_text() {
    let json = poster(&[1.0, 0.0, 3.0, 25.0, 10.0, 2.0], &[]).replace("\\u0022", "'");
    let text = "<text x='25' y='53.5' font-size='10' class='pd-fill-ink'>&#60;forest&#62;</text>";
    assert!(json.contains(text), "{json}");
    assert!(json.contains("\"exact\":true"));
}

#[test]
fn a_damaged_recording_gives_the_ready_board_and_says_so() {
    assert_eq!(
        poster(&[1.0, 0.0, 0.0], b"rubbish"),
        poster(&[1.0, 0.0, 0.0], &[]).replace("true", "false")
    );
}
