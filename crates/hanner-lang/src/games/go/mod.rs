//! Go.

mod annotate;
mod board;
mod builtins;
mod hindsight;
mod lead;
mod marks;
mod read;
mod report;
mod review;
mod terms;
mod write;

use super::{Editor, Entry, Flag, Layout};
use crate::load::{Data, Name, Reader, SgfReader};
use hanner::games::go::{COLUMNS, Go, LETTERS};

pub(super) const ENTRY: Entry = Entry {
    topic: "Go",
    builtins: builtins::BUILTINS,
    readers: &[Reader {
        name: Name {
            idioms: &["to go", "hikaru no"],
            variants: &["komi", "chinese", "area scoring"],
            ..Name::new("go")
        },
        data: Data::Squares(LETTERS, |text| Ok(Go::parse(text)?.into())),
        is_usual: false,
        sgf: Some(SgfReader {
            title: "Go",
            read: |file, start, moves| Ok(read::read(file, start, moves)?.into()),
        }),
    }],
    editors: &[Editor {
        layout: Layout::Points(COLUMNS),
        pieces: &[('X', "immortal black"), ('O', "immortal white")],
        hint: "Click a point to change it: immortal stones, then stones that can be captured (dotted), then out of play. Or drop an SGF file here.",
        players: ["Black", "White"],
        is_scored: true,
        ..Editor::new("go", "Go", ".XOxo#", "XXXXXOO/Xo...OO/XXXXXOO/X...xxO/XXOOOOO")
    }],
    flags: &[
        Flag { name: "alive", help: "Go: stones that are alive, such as C3,D7" },
        Flag { name: "territory", help: "Go: a point of each territory, and its dead stones" },
        Flag { name: "dead", help: "Go: stones that a proposal must take as dead" },
        Flag { name: "contested", help: "Go: points that a proposal must keep in play" },
        Flag { name: "area", help: "Go: the only area to study, such as A1:D4" },
    ],
};
