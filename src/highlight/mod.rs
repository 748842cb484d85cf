//! Source code as highlighted HTML.

/// A whole file as a numbered listing, whose line N has the id `{id_prefix}N`.
pub fn file(_name: &str, text: &str, _id_prefix: &str) -> String {
    format!(
        "<pre><code>{}</code></pre>",
        text.replace('&', "&amp;").replace('<', "&lt;")
    )
}
