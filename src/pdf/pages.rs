//! Finds the pages, and the places that links lead to, in a PDF that Chromium has written. It writes
//! these as plain text, and numbers the objects of the pages in their order.

use std::collections::BTreeMap;

use memchr::memmem;

/// The numbers of the objects that are pages, in order.
pub fn objects(pdf: &[u8]) -> Vec<u32> {
    let starts = memmem::find_iter(pdf, b" 0 obj\n<</Type /Page\n");
    let numbers = starts.filter_map(|at| last_word(&pdf[..at]).parse().ok());
    let mut numbers = Vec::from_iter(numbers);
    numbers.sort_unstable();
    numbers
}

/// The page, counted from 1, of each fragment that a link leads to. Each is written like
/// `/NAME [12 0 R /XYZ 0 0 0]`.
pub fn destinations(pdf: &[u8]) -> BTreeMap<String, usize> {
    let pages = objects(pdf);
    let destination = |at: usize| {
        let object = last_word(&pdf[..at]);
        let page = pages.binary_search(&object.strip_prefix('[')?.parse().ok()?);
        let name = last_word(&pdf[..(at - object.len()).checked_sub(1)?]);
        Some((decode(name.rsplit_once('/')?.1), page.ok()? + 1))
    };
    let found = memmem::find_iter(pdf, b" 0 R /XYZ ");
    found.filter_map(destination).collect()
}

fn last_word(bytes: &[u8]) -> &str {
    let word = bytes.rsplit(u8::is_ascii_whitespace).next();
    str::from_utf8(word.unwrap_or_default()).unwrap_or_default()
}

/// A name escapes bytes with `#`, and may hold a fragment that is itself percent-encoded.
fn decode(name: &str) -> String {
    crate::url::decode(&crate::url::decode(&name.replace('#', "%"))).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_destination_has_the_number_of_its_page_and_not_of_its_object() {
        let pdf = b"9 0 obj\n<</Type /Page\n>>\n2 0 obj\n<</Type /Page\n>>\n\
            3 0 obj\n<</Type /Pages\n>>\n\
            4 0 obj\n<</a [2 0 R /XYZ 0 0 0]\n/#25C3#25B6 [9 0 R /XYZ 1 2 0]>>\n\
            <</Dest [9 0 R /XYZ 0 0 0]>>";
        let found = destinations(pdf);
        assert_eq!([found["a"], found["ö"]], [1, 2]);
    }
}
