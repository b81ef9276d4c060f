//! What must hold for any input: it is refused, or its value prints as text that reads back.
//! The fuzzers in `fuzz/` share this file.

use hanner::{Budget, Style};
use hanner_lang::{Result, Session, Value, from_bytes};
use std::time::Duration;

/// Whether a value was made and read back. Making it may be endless, but reading it back may not.
fn check(make: impl FnOnce() -> Result<Value>) -> bool {
    let within =
        |seconds| Budget::new().with_threads(1).with_timeout(Duration::from_secs_f64(seconds));
    match within(0.05).run(make) {
        Ok(Ok(value)) => within(60.0).run(|| reads_back(&value)).unwrap(),
        Ok(Err(error)) => {
            assert!(!error.render(false).is_empty());
            false
        }
        Err(_) => false,
    }
}

fn reads_back(value: &Value) -> bool {
    let Ok(Some(text)) = value.to_text_within(Style::Ascii, 5000) else { return false };
    // A report reads back as the text that it has in that style.
    let styles = if text.contains("print(") { 1 } else { 3 };
    for style in [Style::Ascii, Style::Unicode, Style::Latex].into_iter().take(styles) {
        let written = value.to_text(style).unwrap();
        match Session::sealed().eval_here(&written) {
            Ok(read) => assert_eq!(read.to_text(Style::Ascii).unwrap(), text, "{written}"),
            // A user's function prints as its name, which a new session does not know.
            Err(error) => {
                assert!(error.to_string().starts_with("unknown name"), "{written}: {error}")
            }
        }
    }
    true
}

/// Whether it gave a value that read back.
pub fn script(bytes: &[u8]) -> bool {
    check(|| Session::sealed().eval_here(&String::from_utf8_lossy(bytes)))
}

/// Boards, coin rows, drawings, records and SGF: as each constructor's text, and from a file.
/// Whether the file gave a position that read back.
pub fn position(bytes: &[u8]) -> bool {
    let text = [Value::from(String::from_utf8_lossy(bytes).as_ref())];
    for constructor in ["boxes", "go", "konane", "toads_and_frogs", "fox_and_geese", "hackenbush"] {
        check(|| hanner_lang::builtins::find(constructor).unwrap().call(&text));
    }
    check(|| from_bytes("clobber.txt", bytes, None, None))
}
