//! Runs a demo's wasm in an interpreter, to ask it for its declaration and its posters. The demo
//! gets no browser, and only so much time and memory.

use std::collections::HashMap;
use std::fmt;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use serde::de::DeserializeOwned;
use wasmi::{
    CompilationMode, Config, Engine, Error, ExternType, Instance, Linker, Module, Store,
    StoreLimits, StoreLimitsBuilder, TrapCode,
};

/// About one unit for each wasm instruction. It lasts for a few seconds.
pub const MAX_FUEL: u64 = 2_000_000_000;
pub const MAX_MEMORY_BYTES: usize = 256 << 20;
/// A poster is written into every page that embeds it.
pub const MAX_ANSWER_BYTES: usize = 8 << 20;

/// The exports that give a demo's declaration, and a poster.
pub const DECLARE: &str = "playdoc_declare";
pub const POSTER: &str = "playdoc_poster";

/// Enough to fetch a panic's message after the demo has used up its own fuel.
const FUEL_FOR_LAST_WORDS: u64 = 1_000_000;

/// JSON, or what went wrong.
type Answer = Result<Vec<u8>, String>;

/// An export's name and its request.
type Question = (String, Vec<u8>);

/// A compiled demo. Each question goes to a fresh instance, once.
pub struct Machine {
    module: Module,
    linker: Linker<StoreLimits>,
    answers: Mutex<HashMap<Question, Arc<OnceLock<Answer>>>>,
}

impl fmt::Debug for Machine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Machine").finish_non_exhaustive()
    }
}

impl Machine {
    /// Errors here and below complete the sentence "the demo ...".
    pub fn new(wasm: &[u8]) -> Result<Self, String> {
        let mut config = Config::default();
        config.consume_fuel(true).ignore_custom_sections(true);
        config.compilation_mode(CompilationMode::Lazy);
        let engine = Engine::new(&config);
        let cannot_run = |error| format!("compiled to wasm that playdoc cannot run: {error}");
        let module = Module::new(&engine, wasm).map_err(cannot_run)?;
        Ok(Self {
            linker: refusals(&module).map_err(cannot_run)?,
            module,
            answers: Mutex::default(),
        })
    }

    /// Calls one of the library's build-time exports.
    pub fn ask<T: DeserializeOwned>(&self, export: &str, request: &[u8]) -> Result<T, String> {
        let mut answers = self.answers.lock().unwrap_or_else(PoisonError::into_inner);
        let answer = Arc::clone(
            answers
                .entry((export.to_owned(), request.to_vec()))
                .or_default(),
        );
        drop(answers);
        let json = answer.get_or_init(|| self.run(export, request)).as_ref()?;
        serde_json::from_slice(json)
            .map_err(|error| format!("gave an answer that playdoc cannot read: {error}"))
    }

    fn run(&self, export: &str, request: &[u8]) -> Answer {
        let limits = StoreLimitsBuilder::new().memory_size(MAX_MEMORY_BYTES);
        let mut store = Store::new(
            self.module.engine(),
            limits.trap_on_grow_failure(true).build(),
        );
        store.limiter(|limits| limits);
        let instance = self
            .instantiate(&mut store)
            .map_err(|error| explain(&error))?;
        let mut demo = Running { store, instance };
        demo.write_request(request)
            .and_then(|()| demo.call(export))
            .map_err(|error| match demo.last_words() {
                Some(message) => format!("panicked: {message}"),
                None => explain(&error),
            })
    }

    fn instantiate(&self, store: &mut Store<StoreLimits>) -> Result<Instance, Error> {
        store.set_fuel(MAX_FUEL)?;
        self.linker.instantiate_and_start(store, &self.module)
    }
}

/// For each function that the module imports, one that traps.
fn refusals(module: &Module) -> Result<Linker<StoreLimits>, Error> {
    let mut linker = Linker::new(module.engine());
    linker.allow_shadowing(true);
    for import in module.imports() {
        if let ExternType::Func(signature) = import.ty() {
            let message = format!("it called the browser (`{}`)", import.name());
            let refuse =
                move |_: wasmi::Caller<'_, _>, _: &[_], _: &mut [_]| Err(Error::new(&message));
            linker.func_new(import.module(), import.name(), signature.clone(), refuse)?;
        }
    }
    Ok(linker)
}

struct Running {
    store: Store<StoreLimits>,
    instance: Instance,
}

impl Running {
    fn memory(&mut self, start: usize, length: usize) -> Result<&mut [u8], Error> {
        let memory = self.instance.get_memory(&self.store, "memory");
        memory
            .and_then(|memory| {
                memory
                    .data_mut(&mut self.store)
                    .get_mut(start..)?
                    .get_mut(..length)
            })
            .ok_or_else(|| Error::new("it pointed outside its memory"))
    }

    fn write_request(&mut self, request: &[u8]) -> Result<(), Error> {
        let input = self
            .instance
            .get_typed_func::<u32, u32>(&self.store, "playdoc_input")?;
        let start = input.call(&mut self.store, request.len() as u32)?;
        self.memory(start as usize, request.len())?
            .copy_from_slice(request);
        Ok(())
    }

    /// Such an export returns where its text starts in the high half, and its length in the low.
    fn call(&mut self, export: &str) -> Result<Vec<u8>, Error> {
        let function = self
            .instance
            .get_typed_func::<(), u64>(&self.store, export)?;
        let packed = function.call(&mut self.store, ())?;
        let (start, length) = ((packed >> 32) as usize, packed as u32 as usize);
        if length > MAX_ANSWER_BYTES {
            let limit = MAX_ANSWER_BYTES >> 20;
            return Err(Error::new(format!(
                "it drew more than the limit of {limit} MiB"
            )));
        }
        Ok(self.memory(start, length)?.to_vec())
    }

    fn last_words(&mut self) -> Option<String> {
        self.store.set_fuel(FUEL_FOR_LAST_WORDS).ok()?;
        let message = self.call("playdoc_panic").ok()?;
        (!message.is_empty()).then(|| String::from_utf8_lossy(&message).into_owned())
    }
}

fn explain(error: &Error) -> String {
    match error.as_trap_code() {
        Some(TrapCode::OutOfFuel) => format!(
            "did not finish within the limit of {} million steps: it may have an endless loop",
            MAX_FUEL / 1_000_000
        ),
        Some(TrapCode::GrowthOperationLimited) => {
            format!(
                "needs more than the limit of {} MiB of memory",
                MAX_MEMORY_BYTES >> 20
            )
        }
        Some(TrapCode::StackOverflow) => "overflowed its stack: it may recurse without end".into(),
        _ => format!("stopped while playdoc ran it: {error}"),
    }
}
