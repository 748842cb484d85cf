//! Markdown pages: front matter, directives and listings.
