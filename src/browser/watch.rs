//! Follows what a tab's page loads, and what goes wrong in it.

use std::collections::HashMap;

use serde_json::Value;

use super::connection::text;

/// A page that throws in every frame has this many of its faults kept.
const MAX_FAULTS: usize = 10;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PageFault {
    /// An error that no script caught. `stack` names places as `URL:LINE:COLUMN`, the innermost first.
    Thrown { message: String, stack: String },
    /// A frame within the page asked for `url` in vain.
    NotLoaded { url: String, reason: String },
}

struct OpenRequest {
    url: String,
    is_framed: bool,
    is_awaited: bool,
}

pub struct PageWatch {
    /// The id of the page's outermost frame.
    top: String,
    faults: Vec<PageFault>,
    requests: HashMap<String, OpenRequest>,
}

impl PageWatch {
    pub fn new(top: String) -> Self {
        Self {
            top,
            faults: Vec::new(),
            requests: HashMap::new(),
        }
    }

    /// Whether an event is about a frame within the page, and not about the page itself.
    pub fn is_framed(&self, event: &Value) -> bool {
        event["frameId"] != self.top
    }

    pub fn faults(&self) -> &[PageFault] {
        &self.faults
    }

    pub fn is_loading(&self) -> bool {
        self.requests.values().any(|request| request.is_awaited)
    }

    /// Takes the open requests for ones that never end.
    pub fn stop_waiting(&mut self) {
        for request in self.requests.values_mut() {
            request.is_awaited = false;
        }
    }

    /// Takes note of an event.
    pub fn note(&mut self, method: &str, event: &Value) {
        let id = text(&event["requestId"]);
        match method {
            "Network.requestWillBeSent" => {
                // Sound and video may load for as long as the page is open. A worker's script has no
                // loader, and its end is told to the worker.
                let is_finite = matches!(
                    text(&event["type"]),
                    "Document" | "Script" | "Stylesheet" | "Image" | "Font" | "Fetch" | "XHR"
                );
                let request = OpenRequest {
                    url: text(&event["request"]["url"]).to_owned(),
                    is_framed: self.is_framed(event),
                    is_awaited: is_finite && !text(&event["loaderId"]).is_empty(),
                };
                self.requests.insert(id.to_owned(), request);
            }
            "Network.responseReceived" => {
                if let Some(status @ 400..) = event["response"]["status"].as_u64() {
                    self.end(id, Some(format!("status {status}")));
                }
            }
            "Network.loadingFailed" => {
                let is_fault = event["canceled"] != true;
                self.end(id, is_fault.then(|| text(&event["errorText"]).to_owned()));
            }
            "Network.loadingFinished" => self.end(id, None),
            "Runtime.exceptionThrown" => {
                let details = &event["exceptionDetails"];
                let ((message, stack), url) = (words(details), text(&details["url"]));
                // The protocol counts lines and columns from 0.
                let [line, column] = ["lineNumber", "columnNumber"]
                    .map(|name| details[name].as_i64().unwrap_or(0) + 1);
                self.add(PageFault::Thrown {
                    message: message.to_owned(),
                    stack: format!("{stack}\n{url}:{line}:{column}"),
                });
            }
            _ => {}
        }
    }

    fn end(&mut self, id: &str, failure: Option<String>) {
        let request = self.requests.remove(id).filter(|request| request.is_framed);
        if let Some((OpenRequest { url, .. }, reason)) = request.zip(failure) {
            self.add(PageFault::NotLoaded { url, reason });
        }
    }

    fn add(&mut self, fault: PageFault) {
        if self.faults.len() < MAX_FAULTS && !self.faults.contains(&fault) {
            self.faults.push(fault);
        }
    }
}

/// The message of what was thrown, and its stack if it has one.
pub fn words(details: &Value) -> (&str, &str) {
    let thrown = &details["exception"];
    let words = thrown["description"].as_str().or(thrown["value"].as_str());
    let words = words.unwrap_or(text(&details["text"]));
    words.split_once("\n    at ").unwrap_or((words, ""))
}
