//! What must hold for any input: it is refused, or its value prints as text that reads back.
//! The fuzzers in `fuzz/` share this file.

use hanner::{Budget, Style};
use hanner_lang::{Result, Session, Value, from_bytes};
use std::time::Duration;

fn check(make: impl FnOnce() -> Result<Value>) {
    let _ =
        Budget::new().with_threads(1).with_timeout(Duration::from_millis(50)).run(|| {
            match make() {
                Ok(value) => reads_back(&value),
                Err(error) => assert!(!error.render(false).is_empty()),
            }
        });
}

fn reads_back(value: &Value) {
    let Ok(Some(text)) = value.to_text_within(Style::Ascii, 5000) else { return };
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
}

pub fn script(bytes: &[u8]) {
    check(|| Session::sealed().eval_here(&String::from_utf8_lossy(bytes)));
}

/// Boards, coin rows, drawings, records and SGF: from a file, and as each constructor's text.
pub fn position(bytes: &[u8]) {
    check(|| from_bytes("clobber.txt", bytes, None, None));
    for constructor in ["boxes", "go", "konane", "toads_and_frogs", "hackenbush"] {
        check(|| {
            hanner_lang::builtins::find(constructor).unwrap().call(&[String::from_utf8_lossy(
                bytes,
            )
            .as_ref()
            .into()])
        });
    }
}
