//! Games that are built from a rectangle of letters.

use crate::eval::Call;
use crate::{Result, Value};
use hanner::rules::board::Cells;

/// The position that `build` makes of a board's text.
pub(super) fn parsed<P: Into<Value>>(
    text: &str,
    letters: &str,
    build: impl FnOnce(&Cells) -> hanner::Result<P>,
) -> hanner::Result<Value> {
    build(&Cells::parse(text, letters)?).map(Into::into)
}

/// The position of a call's first argument: a board as a text, or a list of its rows.
pub(super) fn board(call: &Call, build: impl Fn(&str) -> hanner::Result<Value>) -> Result<Value> {
    call.get(0, |rows| Ok(build(&rows.joined("/")?)?))
}

/// The whole entry of a game of black and white stones: its constructor, its files and its editor.
macro_rules! stones {
    (
        name: $name:literal,
        title: $title:literal,
        spellings: $spellings:expr,
        doc: $doc:literal,
        example: $example:expr,
        letters: $letters:expr,
        build: $build:expr,
        boards: $boards:expr,
        clicks: $clicks:literal,
        start: $start:literal,
    ) => {{
        use $crate::eval::{Gives, builtin};
        use $crate::games::{Editor, Entry, grid};
        use $crate::load::{Data, Name, Reader};

        fn from_text(text: &str) -> hanner::Result<$crate::Value> {
            grid::parsed(text, $letters, $build)
        }

        Entry {
            builtins: &[builtin(
                concat!($name, "(board)"),
                Gives::Position,
                $doc,
                $example,
                |call| grid::board(call, from_text),
            )
            .on($boards)],
            readers: &[Reader {
                name: Name { spellings: &$spellings, ..Name::new($name) },
                ..Reader::new($name, Data::Squares($letters, from_text))
            }],
            editors: &[Editor::new($name, $title, $clicks, $start)],
            ..Entry::EMPTY
        }
    }};
}

pub(super) use stones;
