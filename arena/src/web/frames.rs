//! The browser as a source of frames.

use crate::FrameSource;

// Each calls the window's function of the same name. The callback is the page's function that calls
// `Engine::frame`, and catches a panic in it.
#[link(wasm_import_module = "playdoc")]
unsafe extern "C" {
    safe fn request_animation_frame() -> i32;
    safe fn cancel_animation_frame(handle: i32);
    safe fn set_timeout() -> i32;
    safe fn clear_timeout(handle: i32);
}

pub(super) struct BrowserFrames {
    /// The timer clock runs as often as it can, not once for each display frame.
    pub use_timer: bool,
}

impl FrameSource for BrowserFrames {
    fn request(&mut self) -> i32 {
        if self.use_timer {
            set_timeout()
        } else {
            request_animation_frame()
        }
    }

    fn cancel(&mut self, handle: i32) {
        if self.use_timer {
            clear_timeout(handle);
        } else {
            cancel_animation_frame(handle);
        }
    }
}
