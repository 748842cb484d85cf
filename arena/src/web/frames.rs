//! The browser as a source of frames.

use js_sys::Function;
use web_sys::Window;

use crate::FrameSource;

pub(super) struct BrowserFrames {
    pub window: Window,
    /// The page's function that calls `Engine::frame`, and catches a panic in it.
    pub callback: Function,
    /// The timer clock runs as often as it can, not once for each display frame.
    pub use_timer: bool,
}

impl FrameSource for BrowserFrames {
    fn request(&mut self) -> i32 {
        let handle = if self.use_timer {
            self.window.set_timeout_with_callback(&self.callback)
        } else {
            self.window.request_animation_frame(&self.callback)
        };
        handle.unwrap_or_default()
    }

    fn cancel(&mut self, handle: i32) {
        if self.use_timer {
            self.window.clear_timeout_with_handle(handle);
        } else {
            // It fails only for a handle of the wrong type.
            let _ = self.window.cancel_animation_frame(handle);
        }
    }
}
