//! Coin rows.

mod builtins;
mod report;
mod rows;

use super::{Editor, Entry, Layout};
use crate::load::{Data, Reader, numbers};
use hanner::games::coins::Coins;

pub(super) const ENTRY: Entry = Entry {
    topic: "Coin rows",
    builtins: builtins::BUILTINS,
    readers: &[Reader {
        is_usual: true,
        ..Reader::new("coins", Data::Numbers(|file| Ok(Coins::new(numbers::rows(file)?).into())))
    }],
    editors: &[Editor {
        layout: Layout::Numbers,
        pieces: &[('1', "coin")],
        hint: "Type each coin's worth. A move takes a coin from an end.",
        is_scored: true,
        ..Editor::new("coins", "Coin rows", "1", "4172/35")
    }],
    ..Entry::EMPTY
};
