//! What the page learns when it starts. It knows no game and no function by itself.

use hanner_lang::builtins::{self, Builtin};
use hanner_lang::games::{self, Editor, Layout};
use serde_json::{Value as Data, json};

const STUDIES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/studies.rs"));

pub fn catalogue() -> Data {
    json!({
        "builtins": builtins::all().map(builtin).collect::<Data>(),
        "games": games::editors().map(editor).collect::<Data>(),
        "studies": STUDIES,
    })
}

fn builtin(builtin: &Builtin) -> Data {
    json!({ "name": builtin.name(), "signature": builtin.signature, "doc": builtin.doc, "example": builtin.example.0 })
}

fn editor(editor: &Editor) -> Data {
    const CHESS: &str = "abcdefghijklmnopqrstuvwxyz";
    let (layout, columns) = match editor.layout {
        Layout::Squares => ("squares", CHESS),
        Layout::Points(columns) => ("points", columns),
        Layout::Lines => ("lines", CHESS),
        Layout::Numbers => ("numbers", CHESS),
    };
    json!({
        "name": editor.name,
        "title": editor.title,
        "layout": layout,
        "columns": columns,
        "letters": editor.letters,
        "pieces": editor.pieces.iter().map(|&(letter, name)| (letter, name)).collect::<Data>(),
        "start": editor.start,
        "hint": editor.hint,
        "players": editor.players,
        "isScored": editor.is_scored,
    })
}
