//! Dots and Boxes.

mod boards;
mod builtins;
mod file;
mod report;

use super::{Editor, Entry, Layout};
use crate::load::{Data, Reader};

pub(super) const ENTRY: Entry = Entry {
    topic: "Dots and Boxes",
    builtins: builtins::BUILTINS,
    readers: &[Reader::new(
        "boxes",
        Data::Own { is_in: file::is_in, title: file::title, read: file::read },
    )],
    editors: &[Editor {
        layout: Layout::Lines,
        pieces: &[('-', "drawn"), ('|', "drawn")],
        hint: "Click a line to draw or erase it.",
        is_scored: true,
        ..Editor::new("boxes", "Dots and Boxes", ".", "+-+.+.+/|....../+.+.+.+/......./+.+-+.+")
    }],
    ..Entry::EMPTY
};
