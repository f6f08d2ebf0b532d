//! Any text is a history or a well-placed error, and any history is judged, edited and replayed.
#![no_main]

#[path = "../../tests/histories/history_laws.rs"]
mod history_laws;

libfuzzer_sys::fuzz_target!(|text: &str| {
    history_laws::check(text);
});
