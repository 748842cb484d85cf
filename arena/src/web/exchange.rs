//! How values cross between the page and the library. The other side is the glue that playdoc writes,
//! `src/demo/arena/bindings.js`. wasm-bindgen could do this too, but its macros would be two thirds of a
//! demo's first compile.

#[link(wasm_import_module = "playdoc")]
unsafe extern "C" {
    // Each copies the array that the page has passed to the current call.
    fn take_bytes(to: *mut u8);
    fn take_numbers(to: *mut f64);

    // Each sets what the current call returns to the page, which copies it at once.
    safe fn give_count(count: usize);
    safe fn give_boolean(is_true: bool);
    safe fn give_bytes(from: *const u8, length: usize);
    safe fn give_numbers(from: *const f64, length: usize);
    safe fn give_text(from: *const u8, length: usize);
}

/// What the page can pass to a method. A call has at most one array, which arrives as its length.
pub(super) trait Argument {
    /// The type of the exported function's parameter.
    type Raw;

    fn receive(raw: Self::Raw) -> Self;
}

macro_rules! plain_arguments {
    ($($kind:ty),*) => {$(
        impl Argument for $kind {
            type Raw = Self;

            fn receive(raw: Self) -> Self {
                raw
            }
        }
    )*};
}

plain_arguments!(u32, usize, f64);

impl Argument for bool {
    type Raw = u32;

    fn receive(raw: u32) -> Self {
        raw != 0
    }
}

impl Argument for Vec<u8> {
    type Raw = usize;

    fn receive(length: usize) -> Self {
        let mut bytes = vec![0; length];
        // SAFETY: The page writes as many items as it has announced.
        unsafe { take_bytes(bytes.as_mut_ptr()) };
        bytes
    }
}

impl Argument for Vec<f64> {
    type Raw = usize;

    fn receive(length: usize) -> Self {
        let mut numbers = vec![0.0; length];
        // SAFETY: The page writes as many items as it has announced.
        unsafe { take_numbers(numbers.as_mut_ptr()) };
        numbers
    }
}

/// What a method can return to the page.
pub(super) trait Answer {
    fn give(&self);
}

impl Answer for () {
    fn give(&self) {}
}

impl Answer for bool {
    fn give(&self) {
        give_boolean(*self);
    }
}

impl Answer for u32 {
    fn give(&self) {
        give_count(*self as usize);
    }
}

impl Answer for usize {
    fn give(&self) {
        give_count(*self);
    }
}

impl<T> Answer for *const T {
    fn give(&self) {
        give_count(self.expose_provenance());
    }
}

impl Answer for [u8] {
    fn give(&self) {
        give_bytes(self.as_ptr(), self.len());
    }
}

impl Answer for [f64] {
    fn give(&self) {
        give_numbers(self.as_ptr(), self.len());
    }
}

impl Answer for str {
    fn give(&self) {
        give_text(self.as_ptr(), self.len());
    }
}
