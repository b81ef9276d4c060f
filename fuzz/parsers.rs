//! Fuzzes the language, or with `POSITIONS` set the boards, the records and SGF.

#![no_main]

#[path = "../crates/hanner-lang/tests/language/round_trip.rs"]
mod round_trip;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| match std::env::var_os("POSITIONS") {
    Some(_) => _ = round_trip::position(bytes),
    None => _ = round_trip::script(bytes),
});
