//! Finding, compiling, inspecting and bundling demos.
