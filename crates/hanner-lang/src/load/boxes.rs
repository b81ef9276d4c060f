//! Dots and Boxes from a file: a drawing or a game record.

use super::File;
use crate::{Error, Result, Value};
use hanner::rules::boxes::{Board, Boxes, Record};

pub(super) fn is_in(file: &File) -> bool {
    // A board of stones may have rows such as `o . o`, but not with an `x` in reach.
    let is_stones =
        |line: &str| line.contains(['x', 'X']) && line.chars().all(|c| "xXoO.# \t".contains(c));
    file.lines().any(Board::is_top_row) && !file.lines().any(is_stones)
        || Record::is_in(&file.0.text)
}

pub(super) fn read(file: &File) -> Result<Value> {
    let title = file.lines().position(Board::is_top_row);
    let position = match title {
        Some(title) => {
            let rows: Vec<&str> = file
                .lines()
                .skip(title)
                .map(|line| if line.starts_with('#') { "" } else { line })
                .collect();
            Board::parse(&rows.join("\n")).map(|board| Boxes::from(board).into())
        }
        None => Record::parse(&file.0.text).map(Value::from),
    };
    position.map_err(|error| {
        let hanner::Error::Board { row, column, problem } = &error else { return error.into() };
        let Some(line) = file.lines().nth(title.unwrap_or(0) + row - 1) else {
            return Error::from(error);
        };
        let (start, letter) = line.char_indices().take(*column).last().unwrap_or((0, '\0'));
        file.error(
            line.get(start..start + letter.len_utf8()).unwrap_or(line),
            format!("column {column}: {problem}"),
        )
    })
}
