//! Puts rendered content into the theme's templates: pages with their demos and navigation, demos'
//! own pages, source pages, and feeds.

mod contents;
mod course;
mod demo_page;
mod editions;
pub mod embed;
mod feed;
mod footer;
mod layout;
mod menu;
mod navigation;
pub mod print;
mod source_page;
mod within;

pub use demo_page::{DemoPage, StageView, demo_line, line_id};
pub use layout::{Card, PageBody, PageLayout};
pub use navigation::{GALLERY, HOME, MenuEntry, Navigation, Row, RowKind};
pub use source_page::{source_line, source_path};
