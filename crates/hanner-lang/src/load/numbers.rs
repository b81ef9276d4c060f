//! Rows of numbers from a text or CSV file: coins, or the sizes of heaps.

use super::file::{File, cells, uncommented, unpad};
use super::title::{Data, Title, is_rule, words};
use crate::Result;
use hanner::notation::abridged;
use hanner::{Number, budget};

/// Semicolons, tabs and bars leave the comma free to be a decimal mark.
const STRONG: &[char] = &[';', '\t', '|'];

/// What people call a column that numbers the rows, and one that adds them up.
const INDEX: &[&str] = &["", "#", "row", "index", "id", "no", "nr", "number", "line", "game"];
const TOTAL: &[&str] = &["total", "sum"];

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

/// The number in a cell. A spreadsheet marks a cell as text with an apostrophe.
fn number(cell: &str) -> Option<Number> {
    let cell = cell.strip_prefix('\'').unwrap_or(cell);
    cell.parse().ok().or_else(|| cell.replace(['−', '–'], "-").replace(',', ".").parse().ok())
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
fn table(file: &File) -> Result<Vec<Vec<(&str, Number)>>> {
    let title = Title::of(file, Data::Numbers);
    let unbracketed = |line| {
        uncommented(line).trim_end().trim_start_matches([' ', '[']).trim_end_matches([']', ','])
    };
    let lines: Vec<&str> = title.body.lines().map(unbracketed).collect();
    let delimiters = delimiters(&lines);
    let has_decimal_commas = delimiters == STRONG && title.body.contains(',');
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
    let margin = unpad(&mut rows);
    let mut rows: Vec<Vec<_>> =
        rows.into_iter().map(|row| row.into_iter().map(read).collect()).collect::<Result<_>>()?;
    if rows.is_empty() {
        return Err(file.no_position());
    }
    if let Some(header) = title.lines.iter().rfind(|line| !is_rule(line)) {
        let header = split(header.strip_prefix("# ").unwrap_or(header), delimiters);
        drop_labels(file, header.get(margin..).unwrap_or_default(), &mut rows)?;
    }
    Ok(rows)
}

/// Takes out the columns that the header names, and the numbers show, to be an index or a total.
/// Any other column whose name stands out is refused.
fn drop_labels(file: &File, header: &[&str], rows: &mut [Vec<(&str, Number)>]) -> Result<()> {
    let stem = |name: &str| {
        let word = words(name).next().unwrap_or_default();
        word.trim_end_matches(|c: char| c.is_ascii_digit() || "._".contains(c)).to_lowercase()
    };
    let mut names = header.to_vec();
    names.truncate(names.iter().rposition(|name| !name.is_empty()).map_or(0, |last| last + 1));
    let stems: Vec<String> = names.iter().map(|name| stem(name)).collect();
    let [first, .., last] = &stems[..] else { return Ok(()) };
    let counts = |from: usize| (from..).zip(&*rows).all(|(i, row)| row[0].1 == Number::from(i));
    let adds_up = |row: &Vec<(&str, Number)>| {
        row.split_last()
            .is_some_and(|(total, rest)| total.1 == rest.iter().map(|cell| cell.1.clone()).sum())
    };
    let (counts, adds_up) = (counts(0) || counts(1), rows.iter().all(adds_up));
    let has_index = counts && *first != stems[1] && INDEX.contains(&&**first);
    let has_total = adds_up && TOTAL.contains(&&**last);
    // Words that do not line up with the columns are a title, not a header.
    if !has_index && !has_total && rows.iter().all(|row| row.len() != names.len()) {
        return Ok(());
    }
    let columns = usize::from(has_index)..names.len() - usize::from(has_total);
    let has_series = stems[columns.clone()].windows(2).any(|pair| pair[0] == pair[1]);
    for i in columns {
        let is_in_series = stems.get(i + 1) == Some(&stems[i]) || i > 0 && stems[i - 1] == stems[i];
        let is_label = [INDEX, TOTAL].concat().contains(&&*stems[i]);
        let looks_derived = rows.len() > 2 && (i == 0 && counts || i + 1 == names.len() && adds_up);
        if !is_in_series && (has_series || is_label || looks_derived) {
            return Err(file.error(names[i], "this column may hold something other than the position; take it out, or name it like the others"));
        }
    }
    for row in rows {
        row.truncate(row.len() - usize::from(has_total));
        row.drain(..usize::from(has_index).min(row.len()));
    }
    Ok(())
}

/// Coin rows, a row a line.
pub(super) fn rows(file: &File) -> Result<Vec<Vec<Number>>> {
    let rows = table(file)?;
    if rows.len() > 1 && rows.iter().all(|row| row.len() == 1) {
        let problem =
            "this column could be one row, or a row for each coin; write each row on a line";
        return Err(file.error(rows[1][0].0, problem));
    }
    Ok(rows.into_iter().map(|row| row.into_iter().map(|cell| cell.1).collect()).collect())
}

/// The sizes of heaps, in one row or one column.
pub(super) fn sizes(file: &File) -> Result<Vec<u64>> {
    let rows = table(file)?;
    if let Some((cell, _)) = rows.get(1).and_then(|row| row.first())
        && rows.iter().any(|row| row.len() > 1)
    {
        return Err(file.error(
            cell,
            "these could be more heaps or another position; write all heaps on one line",
        ));
    }
    let size = |(cell, size): (&str, Number)| {
        let size = size.to_i64().and_then(|size| u64::try_from(size).ok());
        size.ok_or_else(|| {
            file.error(cell, "a heap's size must be a whole number from 0 to 2^63 - 1")
        })
    };
    rows.into_iter().flatten().map(size).collect()
}
