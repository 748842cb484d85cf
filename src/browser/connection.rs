//! The DevTools protocol: JSON messages over one WebSocket. An order is answered under its number, and
//! events come in between.

use std::io::ErrorKind::{Interrupted, TimedOut, WouldBlock};
use std::net::{Ipv4Addr, TcpStream};
use std::time::{Duration, Instant};

use serde::Deserialize;
use serde_json::{Value, json};
use tungstenite::protocol::WebSocketConfig;
use tungstenite::{Message, WebSocket};

/// Why a browser did not do as it was told.
#[derive(Debug)]
pub enum BrowserError {
    /// It gave no answer in time, as when a page's script never ends.
    Hung,
    /// It refused, or has crashed. These are its words.
    Failed(String),
}

impl From<tungstenite::Error> for BrowserError {
    fn from(error: tungstenite::Error) -> Self {
        match error {
            tungstenite::Error::Io(error) if matches!(error.kind(), TimedOut | WouldBlock) => {
                Self::Hung
            }
            _ => Self::Failed("the browser has ended".to_owned()),
        }
    }
}

impl From<serde_json::Error> for BrowserError {
    fn from(error: serde_json::Error) -> Self {
        Self::Failed(error.to_string())
    }
}

/// An answer, which has an `id`, or else an event, which has a `method`.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Incoming {
    id: Option<u64>,
    result: Value,
    error: Value,
    pub method: String,
    pub params: Value,
    /// Names the tab that an event comes from.
    pub session_id: String,
}

pub struct Connection {
    socket: WebSocket<TcpStream>,
    last_id: u64,
}

impl Connection {
    /// Connects to the browser that listens at `port` on this computer.
    pub fn open(port: u16, path: &str, limit: Duration) -> Option<Self> {
        let stream = TcpStream::connect((Ipv4Addr::LOCALHOST, port)).ok()?;
        stream.set_nodelay(true).ok()?;
        stream.set_read_timeout(Some(limit)).ok()?;
        stream.set_write_timeout(Some(limit)).ok()?;
        // A screenshot comes as one frame, which may be of any size.
        let config = WebSocketConfig::default()
            .max_frame_size(None)
            .max_message_size(None);
        let address = format!("ws://127.0.0.1:{port}{path}");
        let opened = tungstenite::client::client_with_config(address, stream, Some(config));
        let socket = opened.ok()?.0;
        Some(Self { socket, last_id: 0 })
    }

    /// Gives an order to the tab of `session`, or to the browser itself, and waits for no answer.
    pub fn send(
        &mut self,
        session: Option<&str>,
        method: &str,
        params: Value,
    ) -> Result<u64, BrowserError> {
        self.last_id += 1;
        let mut order = json!({ "id": self.last_id, "method": method, "params": params });
        if let Some(session) = session {
            order["sessionId"] = session.into();
        }
        self.socket.send(Message::text(order.to_string()))?;
        Ok(self.last_id)
    }

    /// The next message, unless `deadline` comes first.
    pub fn receive(&mut self, deadline: Instant) -> Result<Incoming, BrowserError> {
        loop {
            let left = deadline.saturating_duration_since(Instant::now());
            if left.is_zero() {
                return Err(BrowserError::Hung);
            }
            let timed = self.socket.get_ref().set_read_timeout(Some(left));
            timed.map_err(tungstenite::Error::Io)?;
            match self.socket.read() {
                Ok(Message::Text(text)) => return Ok(parse(&text)?),
                Ok(_) => {}
                Err(tungstenite::Error::Io(error)) if error.kind() == Interrupted => {}
                Err(error) => return Err(error.into()),
            }
        }
    }

    /// Gives an order to the browser itself, and waits for the answer. Events are passed over.
    pub fn ask(
        &mut self,
        method: &str,
        params: Value,
        limit: Duration,
    ) -> Result<Value, BrowserError> {
        let (id, deadline) = (self.send(None, method, params)?, Instant::now() + limit);
        loop {
            let message = self.receive(deadline)?;
            if message.answers(id) {
                return message.into_result();
            }
        }
    }
}

/// A page's text may hold half of a surrogate pair, which Rust's cannot. Such a message is read again
/// with every surrogate replaced.
fn parse(text: &str) -> serde_json::Result<Incoming> {
    serde_json::from_str(text).or_else(|_| {
        let mut mended = text.to_owned();
        for (at, _) in text.match_indices("\\ud") {
            let digits = text.get(at + 2..at + 6);
            let unit = digits.and_then(|digits| u16::from_str_radix(digits, 16).ok());
            if unit.is_some_and(|unit| unit >= 0xd800) {
                mended.replace_range(at + 2..at + 6, "fffd");
            }
        }
        serde_json::from_str(&mended)
    })
}

impl Incoming {
    pub fn answers(&self, id: u64) -> bool {
        self.id == Some(id)
    }

    pub fn into_result(self) -> Result<Value, BrowserError> {
        match self.error["message"].as_str() {
            Some(refusal) => Err(BrowserError::Failed(refusal.to_owned())),
            None => Ok(self.result),
        }
    }
}

/// The text that a field of a message holds, if it holds any.
pub fn text(field: &Value) -> &str {
    field.as_str().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn half_of_a_surrogate_pair_does_not_lose_its_message() {
        let message = parse(r#"{"id":3,"result":{"value":"a\ud83db"}}"#).unwrap();
        assert!(message.answers(3));
        assert_eq!(message.into_result().unwrap()["value"], "a\u{fffd}b");
    }
}
