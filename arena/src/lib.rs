//! The library that playdoc demos are written against.
