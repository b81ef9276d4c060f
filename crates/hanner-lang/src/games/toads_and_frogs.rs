//! Toads and Frogs, and its backsliding kind.

use super::{Editor, Entry, grid};
use crate::eval::{Boards, Call, Gives, builtin};
use crate::load::{Data, Name, Reader};
use crate::{Error, Result, Value};
use hanner::Position;
use hanner::games::backsliding::backsliding_toads_and_frogs;
use hanner::games::toads_and_frogs::{LETTERS, toads_and_frogs};
use hanner::rules::board::Cells;

type Build = fn(&Cells) -> hanner::Result<Position>;

const PLAIN: Build = |cells| Ok(toads_and_frogs(cells));
const EDITOR: Editor = Editor {
    pieces: &[('T', "toad"), ('F', "frog")],
    hint: "Click a cell to change it. Left's toads move right.",
    ..Editor::new("toads_and_frogs", "Toads and Frogs", ".TF", "TT..FF")
};

pub(super) const ENTRY: Entry = Entry {
    builtins: &[
        builtin(
            "toads_and_frogs(strip)",
            Gives::Position,
            "Toads and Frogs. Left's toads, `T`, move right.",
            ("value(toads_and_frogs(\"T.TFF\"))", "^"),
            |call| position(call, PLAIN),
        )
        .on(Boards::Any(".TF")),
        builtin(
            "backsliding_toads_and_frogs(strip)",
            Gives::Position,
            "The same, where an animal may also step back onto an empty cell. It still hops only forwards.",
            ("value(backsliding_toads_and_frogs(\"FF.TT.\"))", "on & +-on"),
            |call| position(call, backsliding_toads_and_frogs),
        )
        .on(Boards::Any(".TF")),
    ],
    readers: &[
        Reader { is_usual: true, ..Reader::new("toads", Data::Squares(LETTERS, |text| strips(text, PLAIN))) },
        Reader {
            name: Name { spellings: &["backsliding toads"], ..Name::new("backsliding") },
            ..Reader::new("backsliding", Data::Squares(LETTERS, |text| strips(text, backsliding_toads_and_frogs)))
        },
    ],
    editors: &[
        EDITOR,
        Editor {
            name: "backsliding_toads_and_frogs",
            title: "Backsliding Toads and Frogs",
            start: "TTT..FFF",
            hint: "Click a cell to change it. Left's toads hop right, and step either way.",
            ..EDITOR
        },
    ],
    ..Entry::EMPTY
};

fn position(call: &Call, build: Build) -> Result<Value> {
    if let Value::List(strips) = &call.arguments[0]
        && strips.len() > 1
        && strips.iter().all(|strip| strip.as_text().is_ok_and(|strip| strip.len() == 1))
    {
        let message = "a list gives a strip for each item, and these have one cell each";
        let hint = "write one strip as one text, such as \"T.F\"";
        return Err(Error::new(message).with_hint(hint.to_owned()).in_argument(0));
    }
    grid::board(call, |text| grid::parsed(text, LETTERS, build))
}

fn strips(text: &str, build: Build) -> hanner::Result<Value> {
    grid::parsed(text, LETTERS, |cells| {
        if cells.columns() == 1 && cells.rows() > 1 {
            let problem =
                "each line is a strip, and these have one square each; write a strip on one line";
            return Err(hanner::Error::Board { row: 2, column: 1, problem: problem.into() });
        }
        build(cells)
    })
}
