//! Boards from a text file, or from a spreadsheet with a cell for each square.

use super::File;
use crate::{Error, Result};
use hanner::rules::board::Cells;

fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '"')
}

/// The squares of a line, each with its slice of the file.
fn squares(line: &str) -> impl Iterator<Item = &str> {
    line.char_indices().filter(|&(_, c)| !is_separator(c)).map(|(i, c)| &line[i..i + c.len_utf8()])
}

/// A title has words: letters that no board uses, and more than one typing error's worth.
pub(super) fn is_title(line: &str) -> bool {
    let strange =
        squares(line).filter(|square| !".#xotflre|/+-".contains(&square.to_lowercase())).count();
    strange >= 2 && 4 * strange >= squares(line).count() || squares(line).next().is_none()
}

/// The rows of the board, without the title or blank lines.
pub(super) fn rows(file: &File) -> impl Iterator<Item = &str> {
    let lines = file.lines().skip_while(|line| is_title(line));
    lines.flat_map(|line| line.split(['|', '/'])).filter(|row| squares(row).next().is_some())
}

/// The rows joined, as a constructor takes them.
pub(super) fn text(file: &File) -> String {
    rows(file).map(|row| squares(row).collect::<String>()).collect::<Vec<_>>().join("|")
}

/// Points an error about a row and a column at its place in the file.
pub(super) fn locate(file: &File, error: hanner::Error) -> Error {
    let hanner::Error::Board { row, column, .. } = error else { return error.into() };
    let square = rows(file).nth(row - 1).and_then(|row| squares(row).take(column).last());
    square.map_or_else(|| error.clone().into(), |square| file.error(square, &error))
}

pub(super) fn read(file: &File, letters: &str) -> Result<Cells> {
    Cells::parse(&text(file), letters).map_err(|error| locate(file, error))
}
