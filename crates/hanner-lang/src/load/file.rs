//! The text of a file, its cells, and errors that point into it.

use super::names::{Name, named_in};
use crate::Error;
use crate::source::Source;
use hanner::Number;
use std::fmt::Display;
use std::sync::Arc;

/// The text of a file, with `\n` between its lines. Readers work on slices of it, which know their place.
pub(crate) struct File {
    source: Arc<Source>,
    /// The games that its title may name.
    games: Vec<&'static Name>,
}

impl File {
    pub(crate) fn new(name: &str, text: &str, games: Vec<&'static Name>) -> File {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        File { source: Arc::new(Source { name: name.into(), text, first_line: 1 }), games }
    }

    /// The indices of the games that a line mentions.
    pub(super) fn games_named_in(&self, line: &str) -> Vec<usize> {
        named_in(line, &self.games)
    }

    pub(crate) fn name(&self) -> &str {
        &self.source.name
    }

    pub(crate) fn text(&self) -> &str {
        &self.source.text
    }

    /// An error that points at `part`, a slice of the text.
    pub(crate) fn error(&self, part: &str, message: impl Display) -> Error {
        let start = offset(self.text(), part);
        let (line, column) = self.source.position(start);
        Error::new(format!("{}, line {line}, column {column}: {message}", self.name()))
            .at(&self.source, start..start + part.len())
    }

    pub(super) fn no_position(&self) -> Error {
        Error::new(format!("{} holds no position", self.name()))
    }
}

/// Where `part`, a slice of `text`, starts in it.
pub(crate) fn offset(text: &str, part: &str) -> usize {
    part.as_ptr() as usize - text.as_ptr() as usize
}

/// The cells of a line, without their spaces and quotes.
pub(super) fn cells<'a>(line: &'a str, delimiters: &[char]) -> Vec<&'a str> {
    let mut is_quoted = false;
    let separates = |c: char| {
        is_quoted ^= c == '"';
        !is_quoted && delimiters.contains(&c)
    };
    line.split(separates).map(|cell| cell.trim().trim_matches('"').trim()).collect()
}

/// Takes off what a spreadsheet pads a table with: empty rows, empty columns before it, and the
/// empty ends of short rows. Gives the number of those columns.
pub(super) fn unpad(rows: &mut Vec<Vec<&str>>) -> usize {
    for row in rows.iter_mut() {
        row.truncate(row.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1));
    }
    rows.retain(|row| !row.is_empty());
    let starts = rows.iter().filter_map(|row| row.iter().position(|cell| !cell.is_empty()));
    let margin = starts.min().unwrap_or(0);
    rows.iter_mut().for_each(|row| _ = row.drain(..margin));
    margin
}

/// A line without its comment. `#N/A`, `####` and a column named `#` are cells, not comments.
pub(crate) fn uncommented(line: &str) -> &str {
    let Some((before, after)) = line.split_once('#') else { return line };
    let is_heading = before.trim().is_empty() && after.contains(char::is_alphabetic);
    let after = if is_heading { after.trim_start_matches('#') } else { after };
    let word = after.split([' ', ',', ';', '\t']).next().unwrap_or_default();
    let is_comment =
        after.is_empty() || after.starts_with(' ') || word.contains(char::is_lowercase);
    if is_comment { before } else { line }
}

/// The number in a cell. A spreadsheet marks a cell as text with an apostrophe.
pub(super) fn number(cell: &str) -> Option<Number> {
    // With a point at its end, it numbers the items of a list.
    if cell.ends_with('.') {
        return None;
    }
    let cell = cell.strip_prefix('\'').unwrap_or(cell);
    cell.parse().ok().or_else(|| cell.replace(['−', '–'], "-").replace(',', ".").parse().ok())
}
