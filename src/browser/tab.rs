//! One page in the browser.

use std::env;
use std::time::{Duration, Instant};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::CLOSE_LIMIT;
use super::connection::{BrowserError, Connection, Incoming, text};
use super::process::START_LIMIT;
use super::watch::{self, PageFault, PageWatch};

/// A request that is still open after this long is no longer waited for.
const LOAD_LIMIT: Duration = Duration::from_secs(10);

/// A PDF is fetched in pieces of this many bytes.
const PIECE: usize = 1 << 20;

#[derive(Clone, Copy)]
pub enum ImageFormat {
    Png,
    /// The quality is from 0 to 100, at which nothing is lost.
    Webp(u8),
}

#[derive(Clone, Copy)]
pub enum Key {
    Space,
    ArrowRight,
}

/// What a page may load from other sites. A frame within it may always load what it likes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    /// Nothing, so a theme's counters and fonts stay unasked.
    OwnSite,
    /// Anything. What has not come this long after the page itself is left out.
    Anywhere { patience: Duration },
}

/// The tab closes when this is dropped.
pub struct Tab<'a> {
    connection: &'a mut Connection,
    /// The id of its own storage.
    context: Value,
    session: String,
    time_limit: Duration,
    watch: PageWatch,
    /// The address of the site that it visits.
    site: String,
    reach: Reach,
    has_loaded: bool,
}

impl<'a> Tab<'a> {
    pub(super) fn open(
        connection: &'a mut Connection,
        time_limit: Duration,
    ) -> Result<Self, BrowserError> {
        let proxy = ["https_proxy", "HTTPS_PROXY"].map(|name| env::var(name).ok());
        let proxy = proxy.into_iter().flatten().find(|url| !url.is_empty());
        let order = json!({ "proxyServer": proxy.as_deref().unwrap_or("direct://") });
        // A browser that is slow to open a tab is no fault of the page's.
        let mut ask = |method, order| connection.ask(method, order, START_LIMIT);
        let context = ask("Target.createBrowserContext", order)?["browserContextId"].take();
        let order = json!({ "url": "about:blank", "browserContextId": context });
        let target = ask("Target.createTarget", order)?["targetId"].take();
        let order = json!({ "targetId": target, "flatten": true });
        let session = text(&ask("Target.attachToTarget", order)?["sessionId"]).to_owned();
        let mut tab = Self {
            connection,
            context,
            session,
            time_limit: START_LIMIT,
            // A page's outermost frame has the page's own id.
            watch: PageWatch::new(text(&target).to_owned()),
            site: String::new(),
            reach: Reach::OwnSite,
            has_loaded: false,
        };
        for method in ["Page.enable", "Runtime.enable", "Network.enable"] {
            tab.call(method, json!({}))?;
        }
        let order = json!({ "enabled": true });
        tab.call("Emulation.setFocusEmulationEnabled", order)?;
        tab.time_limit = time_limit;
        Ok(tab)
    }

    /// Loads the page at `path` in the site at `site`. It gets no script from the preview.
    pub fn visit(&mut self, site: &str, path: &str, reach: Reach) -> Result<(), BrowserError> {
        (self.site, self.reach, self.has_loaded) = (site.to_owned(), reach, false);
        self.call("Fetch.enable", json!({}))?;
        let mut deadline = Instant::now() + self.time_limit;
        let answer = self.call("Page.navigate", json!({ "url": format!("{site}{path}") }))?;
        if let Some(reason) = answer["errorText"].as_str() {
            return Err(BrowserError::Failed(reason.to_owned()));
        }
        let mut is_parsed = false;
        while !self.has_loaded {
            match (self.receive(deadline), reach) {
                (Ok(event), Reach::Anywhere { patience })
                    if event.method == "Page.domContentEventFired" =>
                {
                    (is_parsed, deadline) = (true, Instant::now() + patience);
                }
                (Err(BrowserError::Hung), _) if is_parsed => {
                    return self.call("Page.stopLoading", json!({})).map(drop);
                }
                (received, _) => drop(received?),
            }
        }
        Ok(())
    }

    /// Gives the page this size in CSS pixels, with one of the screen's pixels to each.
    pub fn resize(&mut self, [width, height]: [u32; 2]) -> Result<(), BrowserError> {
        let order =
            json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": false });
        self.call("Emulation.setDeviceMetricsOverride", order)
            .map(drop)
    }

    /// The value of a script, or of the promise that it gives.
    pub fn evaluate<T: DeserializeOwned>(&mut self, script: &str) -> Result<T, BrowserError> {
        let order = json!({ "expression": script, "awaitPromise": true, "returnByValue": true });
        let mut answer = self.call("Runtime.evaluate", order)?;
        match answer.get("exceptionDetails") {
            Some(details) => Err(BrowserError::Failed(watch::words(details).0.to_owned())),
            None => Ok(serde_json::from_value(answer["result"]["value"].take())?),
        }
    }

    /// Waits for all that the page and its frames are loading.
    pub fn finish_loading(&mut self) {
        let deadline = Instant::now() + LOAD_LIMIT;
        while self.watch.is_loading() && self.receive(deadline).is_ok() {}
        self.watch.stop_waiting();
    }

    pub fn photograph(&mut self, format: ImageFormat) -> Result<Vec<u8>, BrowserError> {
        let order = match format {
            ImageFormat::Png => json!({ "format": "png" }),
            ImageFormat::Webp(quality) => json!({ "format": "webp", "quality": quality }),
        };
        self.call("Page.bringToFront", json!({}))?;
        decode(&self.call("Page.captureScreenshot", order)?["data"])
    }

    /// Prints the page as a PDF, on the paper that its styles ask for. With `is_tagged`, which is
    /// slower, the PDF has the page's structure and its headings as bookmarks.
    pub fn print(&mut self, is_tagged: bool) -> Result<Vec<u8>, BrowserError> {
        let order = json!({
            "preferCSSPageSize": true,
            "printBackground": true,
            "generateTaggedPDF": is_tagged,
            "generateDocumentOutline": is_tagged,
            "transferMode": "ReturnAsStream",
        });
        let handle = self.call("Page.printToPDF", order)?["stream"].take();
        let mut pdf = Vec::new();
        loop {
            let piece = self.call("IO.read", json!({ "handle": handle, "size": PIECE }))?;
            match piece["base64Encoded"] == true {
                true => pdf.extend(decode(&piece["data"])?),
                false => pdf.extend(text(&piece["data"]).bytes()),
            }
            if piece["eof"] != false {
                self.call("IO.close", json!({ "handle": handle }))?;
                return Ok(pdf);
            }
        }
    }

    /// Moves the mouse to a place in the page, and clicks there.
    pub fn click(&mut self, [x, y]: [u32; 2]) -> Result<(), BrowserError> {
        let order = json!({ "type": "mouseMoved", "x": x, "y": y });
        self.call("Input.dispatchMouseEvent", order)?;
        for kind in ["mousePressed", "mouseReleased"] {
            let order = json!({ "type": kind, "x": x, "y": y, "button": "left", "clickCount": 1 });
            self.call("Input.dispatchMouseEvent", order)?;
        }
        Ok(())
    }

    /// Presses or releases a key.
    pub fn key(&mut self, key: Key, is_down: bool) -> Result<(), BrowserError> {
        let (name, code, number) = match key {
            Key::Space => (" ", "Space", 32),
            Key::ArrowRight => ("ArrowRight", "ArrowRight", 39),
        };
        let kind = if is_down { "keyDown" } else { "keyUp" };
        let order =
            json!({ "type": kind, "key": name, "code": code, "windowsVirtualKeyCode": number });
        self.call("Input.dispatchKeyEvent", order).map(drop)
    }

    /// What has gone wrong in the page so far.
    pub fn faults(&self) -> &[PageFault] {
        self.watch.faults()
    }

    fn call(&mut self, method: &str, order: Value) -> Result<Value, BrowserError> {
        let id = self.send(method, order)?;
        let deadline = Instant::now() + self.time_limit;
        loop {
            let message = self.receive(deadline)?;
            if message.answers(id) {
                return message.into_result();
            }
        }
    }

    fn send(&mut self, method: &str, order: Value) -> Result<u64, BrowserError> {
        self.connection.send(Some(&self.session), method, order)
    }

    /// Takes the next message, and acts on it if it is one of this tab's events.
    fn receive(&mut self, deadline: Instant) -> Result<Incoming, BrowserError> {
        let message = self.connection.receive(deadline)?;
        let event = &message.params;
        match message.method.as_str() {
            _ if message.session_id != self.session => {}
            "Page.loadEventFired" => self.has_loaded = true,
            "Inspector.targetCrashed" => {
                return Err(BrowserError::Failed("the page has crashed".to_owned()));
            }
            "Page.javascriptDialogOpening" => {
                self.send("Page.handleJavaScriptDialog", json!({ "accept": false }))?;
            }
            "Fetch.requestPaused" => self.admit(event)?,
            method => self.watch.note(method, event),
        }
        Ok(message)
    }

    /// Lets a request go on, or refuses it, by the reach of the page.
    fn admit(&mut self, event: &Value) -> Result<(), BrowserError> {
        let is_allowed = match text(&event["request"]["url"]).strip_prefix(&self.site) {
            Some(path) => !path.starts_with(".playdoc/"),
            None => self.reach != Reach::OwnSite || self.watch.is_framed(event),
        };
        let mut order = json!({ "requestId": event["requestId"] });
        if is_allowed {
            return self.send("Fetch.continueRequest", order).map(drop);
        }
        order["errorReason"] = "Aborted".into();
        self.send("Fetch.failRequest", order).map(drop)
    }
}

impl Drop for Tab<'_> {
    fn drop(&mut self) {
        let order = json!({ "browserContextId": self.context });
        let _ = (self.connection).ask("Target.disposeBrowserContext", order, CLOSE_LIMIT);
    }
}

fn decode(data: &Value) -> Result<Vec<u8>, BrowserError> {
    let bytes = BASE64_STANDARD.decode(text(data));
    bytes.map_err(|error| BrowserError::Failed(error.to_string()))
}
