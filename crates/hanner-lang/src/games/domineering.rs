//! Domineering and Cram.

use super::{Editor, Entry, grid};
use crate::error::fail;
use crate::eval::{Boards, Call, Gives, builtin};
use crate::load::{Data, Reader};
use crate::value::{Numbered, Pool};
use crate::{Result, Value};
use dashu_int::UBig;
use hanner::Position;
use hanner::games::domineering::{LETTERS, cram, domineering, numbered_grid};
use hanner::rules::board::Cells;

const START: &str = "..../..../....";

pub(super) const ENTRY: Entry = Entry {
    builtins: &[
        builtin(
            "domineering(rows, columns?)",
            Gives::Position,
            "Domineering, on an empty board or one such as `\"..#|...\"`. Left plays upright.",
            ("value(domineering(2, 3))", "{2|-1/2}"),
            |call| dominoes(call, domineering),
        )
        .on(Boards::Any(LETTERS)),
        builtin(
            "cram(rows, columns?)",
            Gives::Position,
            "Domineering in which both players may lay a domino either way.",
            ("grundy(cram(3, 5))", "1"),
            |call| dominoes(call, cram),
        )
        .on(Boards::Any(LETTERS)),
        builtin(
            "grids(rows, columns)",
            Gives::Pool(&Gives::Position),
            "The pool of all Domineering boards of that size.",
            (
                "grids(1, 2)",
                "[domineering(1, 2), domineering(\"#.\"), domineering(\".#\"), domineering(\"##\")]",
            ),
            grids,
        ),
    ],
    readers: &[
        Reader {
            is_usual: true,
            ..Reader::new("domineering", Data::Squares(LETTERS, |text| parsed(text, domineering)))
        },
        Reader::new("cram", Data::Squares(LETTERS, |text| parsed(text, cram))),
    ],
    editors: &[
        Editor {
            hint: "Click a cell to block it. Left plays upright.",
            ..Editor::new("domineering", "Domineering", LETTERS, START)
        },
        Editor { hint: "Click a cell to block it.", ..Editor::new("cram", "Cram", LETTERS, START) },
    ],
    ..Entry::EMPTY
};

fn parsed(text: &str, game: fn(&Cells) -> Position) -> hanner::Result<Value> {
    grid::parsed(text, LETTERS, |cells| Ok(game(cells)))
}

fn dominoes(call: &Call, game: fn(&Cells) -> Position) -> Result<Value> {
    match call.arguments {
        [Value::Number(_)] => fail!("give the rows and the columns, or the board as text"),
        [_] => call.get(0, |rows| Ok(parsed(&rows.joined("/")?, game)?)),
        _ => Ok(game(&Cells::filled(call.count(0)?, call.count(1)?, '.')?).into()),
    }
}

/// All boards of one size. Bit i of the index blocks cell i.
#[derive(Debug, PartialEq, Eq, Hash)]
struct Grids {
    rows: usize,
    columns: usize,
}

impl Numbered for Grids {
    fn item(&self, index: &[u64]) -> Value {
        numbered_grid(self.rows, self.columns, index).into()
    }
}

fn grids(call: &Call) -> Result<Value> {
    let (rows, columns) = (call.count(0)?, call.count(1)?);
    Cells::check_size(rows, columns)?;
    Ok(Pool::numbered(Grids { rows, columns }, UBig::ONE << (rows * columns)).into())
}
