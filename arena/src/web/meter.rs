//! The browser's clock and the allocator's count, by which a run measures what it costs.

use std::alloc::{GlobalAlloc, Layout};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use talc::wasm::{WasmDynamicTalc, new_wasm_dynamic_allocator};

use crate::world::Recorder;

/// About how many bytes the allocator adds to each allocation, for its tag and for rounding.
const OVERHEAD: usize = 16;

/// The standard allocator would be a tenth of what a reader downloads.
#[global_allocator]
static ALLOCATOR: Counting = Counting(new_wasm_dynamic_allocator());

static BYTES_IN_USE: AtomicUsize = AtomicUsize::new(0);

struct Counting(WasmDynamicTalc);

// SAFETY: Each call goes on to talc unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        BYTES_IN_USE.fetch_add(layout.size() + OVERHEAD, Relaxed);
        unsafe { self.0.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        BYTES_IN_USE.fetch_sub(layout.size() + OVERHEAD, Relaxed);
        unsafe { self.0.dealloc(pointer, layout) }
    }
}

#[link(wasm_import_module = "playdoc")]
unsafe extern "C" {
    /// Gives `performance.now()`.
    safe fn now() -> f64;
}

/// How a run is recorded in a page. Its values are kept even where its steps are not, for plots.
pub(super) fn recorder(keeps_steps: bool) -> Recorder {
    Recorder {
        keeps_steps,
        keeps_values: true,
        clock: || now(),
        heap: || BYTES_IN_USE.load(Relaxed),
    }
}
