//! Toads and Frogs.

use super::{Editor, Entry, grid};
use crate::eval::{Boards, Gives, builtin};
use crate::load::{Data, Reader};
use crate::{Error, Value};
use hanner::games::toads_and_frogs::{LETTERS, toads_and_frogs};

pub(super) const ENTRY: Entry = Entry {
    builtins: &[builtin(
        "toads_and_frogs(strip)",
        Gives::Position,
        "Toads and Frogs. Left's toads, `T`, move right.",
        ("value(toads_and_frogs(\"T.TFF\"))", "^"),
        |call| {
            if let Value::List(strips) = &call.arguments[0]
                && strips.len() > 1
                && strips.iter().all(|strip| strip.as_text().is_ok_and(|strip| strip.len() == 1))
            {
                let message = "a list gives a strip for each item, and these have one cell each";
                let hint = "write one strip as one text, such as \"T.F\"";
                return Err(Error::new(message).with_hint(hint.to_owned()).in_argument(0));
            }
            grid::board(call, |text| {
                grid::parsed(text, LETTERS, |cells| Ok(toads_and_frogs(cells)))
            })
        },
    )
    .on(Boards::Any(".TF"))],
    readers: &[Reader::new("toads", Data::Squares(LETTERS, strips))],
    editors: &[Editor {
        pieces: &[('T', "toad"), ('F', "frog")],
        hint: "Click a cell to change it. Left's toads move right.",
        ..Editor::new("toads_and_frogs", "Toads and Frogs", ".TF", "TT..FF")
    }],
    ..Entry::EMPTY
};

fn strips(text: &str) -> hanner::Result<Value> {
    grid::parsed(text, LETTERS, |cells| {
        if cells.columns() == 1 && cells.rows() > 1 {
            let problem =
                "each line is a strip, and these have one square each; write a strip on one line";
            return Err(hanner::Error::Board { row: 2, column: 1, problem: problem.into() });
        }
        Ok(toads_and_frogs(cells))
    })
}
