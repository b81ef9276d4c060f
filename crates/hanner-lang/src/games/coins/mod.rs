//! Coin rows.

mod builtins;
mod report;
mod rows;

use super::{Editor, Entry, Layout};
use crate::load::file::File;
use crate::load::{Data, Reader, numbers};
use crate::{Result, Value};
use hanner::games::coins::Coins;

pub(super) const ENTRY: Entry = Entry {
    topic: "Coin rows",
    builtins: builtins::BUILTINS,
    readers: &[Reader { is_usual: true, ..Reader::new("coins", Data::Numbers(read)) }],
    editors: &[Editor {
        layout: Layout::Numbers,
        pieces: &[('1', "coin")],
        hint: "Type each coin's worth. A move takes a coin from an end.",
        is_scored: true,
        ..Editor::new("coins", "Coin rows", "1", "4172/35")
    }],
    ..Entry::EMPTY
};

/// A row a line.
fn read(file: &File) -> Result<Value> {
    let rows = numbers::table(file)?;
    if rows.len() > 1 && rows.iter().all(|row| row.len() == 1) {
        let problem =
            "this column could be one row, or a row for each coin; write each row on a line";
        return Err(file.error(rows[1][0].0, problem));
    }
    Ok(Coins::new(rows.into_iter().map(|row| row.into_iter().map(|(_, coin)| coin))).into())
}
