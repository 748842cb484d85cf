//! The functions that the page calls. The glue makes a method of each export whose name begins with
//! `engine_`, so a new method needs only a line here.

use super::Engine;
use super::exchange::{Answer, Argument};
use crate::panic;

/// Exports methods of [`Engine`], each under the name that the page knows it by.
macro_rules! methods {
    ($($name:literal => $method:ident($($argument:ident: $kind:ty),*);)*) => {$(
        #[unsafe(export_name = concat!("engine_", $name))]
        extern "C" fn $method(engine: &mut Engine, $($argument: <$kind as Argument>::Raw),*) {
            engine.$method($(<$kind>::receive($argument)),*).give();
        }
    )*};
}

methods! {
    "resume" => resume();
    "pause" => pause();
    "reset" => reset(seed: u32);
    "frame" => frame(timestamp: f64);
    "seek" => seek(step: u32, deadline: f64);
    "fillBehind" => fill_behind(deadline: f64);
    "playTo" => play_to(time: f64, deadline: f64);
    "skip" => skip(seconds: f64, deadline: f64);
    "setParam" => set_param(index: usize, value: f64);
    "setSpeed" => set_speed(speed: f64);
    "key" => key(index: usize, down: bool);
    "button" => button(phase: u32, id: u32);
    "pointer" => pointer(phase: u32, x: f64, y: f64);
    "analogue" => analogue(kind: u32, id: u32, x: f64, y: f64);
    "react" => react();
    "animate" => animate(is_allowed: bool);
    "setView" => set_view(overrides: Vec<f64>);
    "momentLayout" => moment_layout();
    "moment" => moment();
    "history" => history(columns: usize);
    "save" => save(is_whole: bool);
    "shorten" => shorten();
    "load" => load(bytes: Vec<u8>);
    "proceed" => proceed(deadline: f64);
    "adopt" => adopt(lenient: bool);
    "draw" => draw(reduced_motion: bool);
    "listen" => listen();
    "sounds" => sounds();
}

/// Gives the address that the page passes to each method, and at last to [`drop_engine`].
#[unsafe(no_mangle)]
extern "C" fn make_engine(seed: u32, params: usize, is_recorded: u32) -> Box<Engine> {
    let params = Vec::<f64>::receive(params);
    Box::new(Engine::new(seed, &params, bool::receive(is_recorded)))
}

#[unsafe(no_mangle)]
extern "C" fn drop_engine(_: Box<Engine>) {}

#[unsafe(export_name = "tell_capabilities")]
extern "C" fn capabilities() {
    super::capabilities().give();
}

#[unsafe(export_name = "tell_panic")]
extern "C" fn panic_message() {
    panic::message().give();
}
