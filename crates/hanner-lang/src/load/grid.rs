//! Boards from a text file, or from a spreadsheet with a cell for each square.

use super::file::{File, cells, offset, unpad};
use super::title::{Title, is_rule};
use crate::Result;
use hanner::rules::board::Cells;

const DELIMITERS: &[char] = &[',', ';', '\t', '|', '/'];

/// The squares of each row, as slices of the file. An empty one is an empty square.
type Rows<'a> = Vec<Vec<&'a str>>;

/// A line without the bars that frame it.
fn unframed(line: &str) -> &str {
    line.trim().strip_prefix('|').and_then(|line| line.strip_suffix('|')).unwrap_or(line)
}

fn rows<'a>(file: &'a File, title: &Title<'a>, letters: &str) -> Result<Rows<'a>> {
    let has_cells = |line: &&str| line.contains(DELIMITERS) || !line.trim().is_empty();
    let is_markdown_rule = |line: &str| line.contains('|') && is_rule(line);
    let lines: Vec<&str> =
        title.body.lines().filter(|line| has_cells(line) && !is_markdown_rule(line)).collect();
    let mut rows: Rows =
        lines.iter().take(Cells::MAX + 1).map(|line| cells(unframed(line), DELIMITERS)).collect();
    if rows.iter().flatten().any(|cell| cell.chars().nth(1).is_some()) {
        return typed_rows(file, &lines, rows, letters);
    }
    if let [line] = lines[..]
        && unframed(line) == line
        && line.contains(['|', '/'])
    {
        return Err(file.error(line, "this could be one row, or a row for each square"));
    }
    if letters.contains('.') && !title.body.contains('.') {
        return with_blank_squares(file, title, rows);
    }
    unpad(&mut rows);
    match rows.iter().flatten().find(|cell| cell.is_empty()) {
        Some(cell) => Err(file.error(cell, "this cell is empty, and the row goes on after it")),
        None => Ok(rows),
    }
}

/// A sheet with no `.` in it, so that an empty cell is an empty square. An empty row or column at
/// its edge could be padding, unless the title gives the size.
fn with_blank_squares<'a>(file: &File, title: &Title, rows: Rows<'a>) -> Result<Rows<'a>> {
    let edges: [Vec<&&str>; 4] = [
        rows.first().into_iter().flatten().collect(),
        rows.last().into_iter().flatten().collect(),
        rows.iter().filter_map(|row| row.first()).collect(),
        rows.iter().filter_map(|row| row.last()).collect(),
    ];
    let blank_edge = edges.iter().find(|edge| edge.iter().all(|cell| cell.is_empty()));
    if let Some(cell) = blank_edge.and_then(|edge| edge.first())
        && title.size(file)?.is_none()
    {
        let problem = "the empty cells along this edge could be squares or padding; write `.` in each empty square, or give a size such as `3x4` in the title";
        return Err(file.error(cell, problem));
    }
    Ok(rows)
}

/// Rows that are typed as words: one on each line, or all on one line with `|` or `/` between them.
fn typed_rows<'a>(
    file: &File,
    lines: &[&'a str],
    cells: Rows<'a>,
    letters: &str,
) -> Result<Rows<'a>> {
    let (mut rows, mut first_layout) = (Rows::new(), None);
    for (line, cells) in lines.iter().zip(cells) {
        let holds_all =
            lines.len() == 1 && !line.trim_matches(DELIMITERS).contains([',', ';', '\t']);
        let mut cells = vec![cells];
        unpad(&mut cells);
        for (i, row) in cells.into_iter().flatten().enumerate() {
            if row.is_empty() || i > 0 && !holds_all {
                return Err(file.error(row, "give each square a cell, or each row a line"));
            }
            let marks = row.char_indices().filter(|(_, c)| !c.is_whitespace()).take(Cells::MAX + 1);
            let squares: Vec<&str> = marks.map(|(i, c)| &row[i..i + c.len_utf8()]).collect();
            let gap = |pair: &[&str]| offset(pair[0], pair[1]) - pair[0].len();
            let layout = (offset(line, row), squares.windows(2).next().map(gap));
            // The rows of a board stand under one another. Strings, which have no `.`, need not.
            let (start, step) = if holds_all || !letters.contains('.') {
                layout
            } else {
                *first_layout.get_or_insert(layout)
            };
            let uneven = squares.windows(2).find(|pair| step.is_some_and(|step| gap(pair) != step));
            if let Some(square) =
                if start == layout.0 { uneven.map(|pair| pair[1]) } else { Some(squares[0]) }
            {
                return Err(
                    file.error(square, "this square is out of line, so a space may stand for one")
                );
            }
            rows.push(squares);
        }
    }
    Ok(rows)
}

/// What `build` makes of the board's text, with its errors pointed at their place in the file.
pub(super) fn read<T>(
    file: &File,
    letters: &'static str,
    build: impl FnOnce(&str) -> hanner::Result<T>,
) -> Result<T> {
    let title = Title::of_board(file, letters);
    let rows = rows(file, &title, letters)?;
    let found = (rows.len(), rows.first().ok_or_else(|| file.no_position())?.len());
    Cells::check_size(found.0, 1)?;
    let row_text = |row: &Vec<&str>| {
        row.iter().map(|square| if square.is_empty() { "." } else { square }).collect::<String>()
    };
    let built =
        build(&rows.iter().map(row_text).collect::<Vec<_>>().join("\n")).map_err(|error| {
            let hanner::Error::Board { row, column, problem } = &error else { return error.into() };
            let row = &rows[row - 1];
            file.error(row[row.len().min(*column) - 1], problem)
        })?;
    if let Some((size, line)) = title.size(file)?
        && size != found
        && size != (found.1, found.0)
    {
        return Err(file.error(
            line,
            format!("the title gives another size than the board's, {} by {}", found.0, found.1),
        ));
    }
    Ok(built)
}
