//! Any bytes, as Galera's logs, give a history or an error, however they are cut into pieces.
#![no_main]

#[path = "../../tests/histories/history_laws.rs"]
mod history_laws;
#[path = "../../tests/histories/import_laws.rs"]
mod import_laws;

use evs_lab::import::System;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    import_laws::check(System::Galera, bytes);
});
