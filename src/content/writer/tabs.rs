//! Gathers neighbouring listings that have `tab=` into one set.
//!
//! The markup is only the listings in order, each under its label, which is how a set reads with no
//! script and on paper. `tabs.js` makes the tabs.

use std::collections::HashSet;

use super::HtmlWriter;
use crate::html::{attribute, escape_text};

const STYLE: &str = "tabs/tabs.css";
const SCRIPT: &str = "tabs/tabs.js";
const END_TAB: &str = "</div>";
const END_SET: &str = "</div>";

#[derive(Default)]
pub(super) struct TabSets {
    /// The labels of the last set.
    labels: HashSet<String>,
    /// The length of the output when the last set ended. While it is no longer, the set can go on.
    end: usize,
    is_open: bool,
}

impl HtmlWriter<'_> {
    /// Starts a tab if there is a label. It joins the set just before it, unless that has its label.
    pub(super) fn open_tab(&mut self, label: Option<&str>) {
        let Some(label) = label else {
            return;
        };
        self.need_asset(STYLE);
        let (html, sets) = (self.out.block(), &mut self.tabs);
        let written = html.trim_end();
        let follows_set = written.len() == sets.end && written.ends_with(END_SET);
        if follows_set && !sets.labels.contains(label) {
            html.truncate(sets.end - END_SET.len());
        } else {
            html.push_str("<div class=\"pd-tabs\">");
            // The script is not deferred, so that the reader's choice is there at the first paint.
            if sets.labels.is_empty()
                && let Some(url) = self.context.asset_url(SCRIPT)
            {
                html.push_str("<script");
                attribute(html, "src", &url);
                html.push_str("></script>");
            }
            sets.labels.clear();
        }
        html.push_str("\n<div class=\"pd-tab\"><p class=\"pd-tab-label\">");
        escape_text(html, label);
        html.push_str("</p>\n");
        sets.labels.insert(label.to_owned());
        sets.is_open = true;
    }

    /// Ends the open tab, if there is one, and its set.
    pub(super) fn close_tab(&mut self) {
        if std::mem::take(&mut self.tabs.is_open) {
            let html = self.out.block();
            html.extend([END_TAB, END_SET]);
            self.tabs.end = html.len();
            html.push('\n');
        }
    }
}
