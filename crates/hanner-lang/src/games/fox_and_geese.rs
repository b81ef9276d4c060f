//! Fox and Geese.

use super::{Editor, Entry, grid};
use crate::Value;
use crate::eval::{Boards, Gives, builtin};
use crate::load::{Data, Reader};
use hanner::games::fox_and_geese::{LETTERS, fox_and_geese};

pub(super) const ENTRY: Entry = Entry {
    builtins: &[builtin(
        "fox_and_geese(board)",
        Gives::Position,
        "Fox and Geese. Left moves a goose, `x`, one cell diagonally down, and Right the fox, `o`, along any diagonal. A fox that is level with the highest goose has escaped.",
        ("value(fox_and_geese(\"x...x.|...x.o|......\"))", "2over"),
        |call| grid::board(call, from_text),
    )
    .on(Boards::Some(".xo"))],
    readers: &[Reader::new("geese", Data::Squares(LETTERS, from_text))],
    editors: &[Editor {
        hint: "Click a cell to change it. Left's geese are black and move down, and the one fox is white.",
        ..Editor::new("fox_and_geese", "Fox and Geese", ".xo", ".x.x.x/....../....../....../...o..")
    }],
    ..Entry::EMPTY
};

fn from_text(text: &str) -> hanner::Result<Value> {
    grid::parsed(text, LETTERS, fox_and_geese)
}
