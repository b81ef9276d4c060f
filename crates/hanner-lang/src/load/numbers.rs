//! Rows of numbers from a text or CSV file.

use super::file::{File, cells, number, uncommented, unpad};
use super::header::{Row, drop_labels, has_numbered_header};
use super::title::Title;
use crate::Result;
use hanner::budget;
use hanner::notation::abridged;

/// Semicolons, tabs and bars leave the comma free to be a decimal mark.
const STRONG: &[char] = &[';', '\t', '|'];

const MIXED: &str = "the file separates numbers in more than one way, so this is ambiguous";

fn delimiters(lines: &[&str]) -> &'static [char] {
    let has = |mark: &str| lines.iter().any(|line| line.contains(mark));
    if has(";") || has("|") || has("\t") && !has(",\t") && !has(", ") {
        STRONG
    } else if has(",") {
        &[',']
    } else {
        &[' ', '\u{a0}']
    }
}

fn split<'a>(line: &'a str, delimiters: &[char]) -> Vec<&'a str> {
    let mut cells = cells(line, delimiters);
    if delimiters.contains(&' ') {
        cells.retain(|cell| !cell.is_empty());
    }
    cells
}

/// Whether a cell could be written with a thousands mark, or be what follows one.
fn has_thousands(cell: &str, marks: &[char]) -> bool {
    let digits = cell.trim_start_matches(|c: char| !c.is_ascii_digit() && c != '.' && c != ',');
    matches!(digits.as_bytes(), [b'0', b'0'..=b'9', ..])
        || digits
            .split_once(marks)
            .is_some_and(|(whole, rest)| rest.len() == 3 && !matches!(whole, "0" | ""))
}

/// The cells of each row, without the columns that hold no data.
pub(crate) fn table(file: &File) -> Result<Vec<Row<'_>>> {
    let title = Title::of_numbers(file);
    let unbracketed = |line| {
        uncommented(line).trim_end().trim_start_matches([' ', '[']).trim_end_matches([']', ','])
    };
    let lines: Vec<&str> = title.body.lines().map(unbracketed).collect();
    let delimiters = delimiters(&lines);
    let has_decimal_commas = delimiters == STRONG && title.body.contains([',', ';']);
    let read = |cell| {
        budget::tick();
        let problem = match number(cell) {
            Some(_)
                if has_thousands(cell, if has_decimal_commas { &[',', '.'] } else { &[','] }) =>
            {
                format!(
                    "`{cell}` is ambiguous: write it without a thousands mark or a leading 0, or as a fraction"
                )
            }
            Some(number) => return Ok((cell, number)),
            None if cell.is_empty() => "this cell is empty, and the row goes on after it".into(),
            None if cell.split_whitespace().all(|word| number(word).is_some()) => MIXED.into(),
            None => format!("`{}` is not a number", abridged(cell.into())),
        };
        Err(file.error(cell, problem))
    };
    // In `1,250, 2,500`, the commas with no space after them may be of another kind.
    let mut spaced =
        lines.iter().filter(|line| line.contains(", ")).flat_map(|line| line.split(", "));
    if delimiters == [',']
        && let Some(part) = spaced.find(|part| part.trim_matches(',').contains(','))
    {
        return Err(file.error(part, MIXED));
    }
    let mut rows: Vec<Vec<&str>> = lines.iter().map(|line| split(line, delimiters)).collect();
    // A rule or a comment may stand between a header and its table.
    let is_header =
        |cells: &Vec<&str>| cells.len() > 1 && cells.concat().contains(char::is_alphanumeric);
    let on_top =
        title.lines.iter().map(|line| split(line.strip_prefix("# ").unwrap_or(line), delimiters));
    let mut header = on_top.rev().find(is_header);
    rows.retain(|row| row.iter().any(|cell| !cell.is_empty()));
    if has_numbered_header(&rows) {
        header = Some(rows.remove(0));
    }
    let margin = unpad(&mut rows);
    let mut rows: Vec<Row> =
        rows.into_iter().map(|row| row.into_iter().map(read).collect()).collect::<Result<_>>()?;
    if rows.is_empty() {
        return Err(file.no_position());
    }
    let names = header.as_ref().and_then(|header| header.get(margin..)).unwrap_or_default();
    let names =
        &names[..names.iter().rposition(|name| !name.is_empty()).map_or(0, |last| last + 1)];
    drop_labels(file, names, !delimiters.contains(&' '), &mut rows)?;
    Ok(rows)
}
