//! Rows of numbers from a text or CSV file: coins, or the sizes of heaps.

use super::file::{File, cells, uncommented, unpad};
use super::title::{Data, Title, is_rule};
use crate::Result;
use hanner::notation::abridged;
use hanner::{Number, budget};

/// Semicolons, tabs and bars leave the comma free to be a decimal mark.
const STRONG: &[char] = &[';', '\t', '|'];

/// What people call a column that numbers the rows, and one that adds them up.
const INDEX: &[&str] = &["", "#", "row", "index", "id", "no", "nr", "number", "line", "game"];
const TOTAL: &[&str] = &["total", "sum"];

const MIXED: &str = "the file separates numbers in more than one way, so this is ambiguous";

/// Each cell with its number.
type Row<'a> = Vec<(&'a str, Number)>;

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
fn table(file: &File) -> Result<Vec<Row<'_>>> {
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
        let names = header.get(margin..).unwrap_or_default();
        let names =
            &names[..names.iter().rposition(|name| !name.is_empty()).map_or(0, |last| last + 1)];
        drop_labels(file, names, !delimiters.contains(&' '), &mut rows)?;
    }
    Ok(rows)
}

/// A column's name without its number: `Coin 1` and `Coin 2` have the same.
fn stem(name: &str) -> String {
    name.trim_end_matches(|c: char| c.is_ascii_digit() || " ._#".contains(c)).to_lowercase()
}

/// Takes out the columns that the header names, and the numbers show, to be an index or a total.
/// Any other column that stands out is refused. Words that are no `cells` may be a mere title.
fn drop_labels(file: &File, names: &[&str], are_cells: bool, rows: &mut [Row]) -> Result<()> {
    let [first, .., last] = names else { return Ok(()) };
    let is_one_of =
        |name: &str, known: &[&str]| known.contains(&name.to_lowercase().trim_end_matches('.'));
    let counts =
        (0..=1).any(|from: usize| (from..).zip(&*rows).all(|(i, row)| row[0].1 == i.into()));
    let lines_up = are_cells && rows.iter().any(|row| row.len() == names.len());
    let has_index = counts && is_one_of(first, INDEX);
    let start = usize::from(has_index);
    let adds_up = rows.iter().all(|row| match &row[start..] {
        [coins @ .., total] => total.1 == coins.iter().map(|coin| coin.1.clone()).sum(),
        [] => false,
    });
    let has_total = adds_up && is_one_of(last, TOTAL);
    let refuse = |name| {
        Err(file.error(name, "this column may hold something other than the position; take it out, or name it like the others"))
    };
    if !lines_up {
        return match (has_index && (are_cells || rows.len() > 1), has_total) {
            (true, _) => refuse(first),
            (_, true) => refuse(last),
            _ => Ok(()),
        };
    }
    let names = &names[start..names.len() - usize::from(has_total)];
    let stems: Vec<String> = names.iter().map(|name| stem(name)).collect();
    let has_series = stems.windows(2).any(|pair| pair[0] == pair[1]);
    for (i, name) in names.iter().enumerate() {
        let is_in_series = stems.get(i + 1) == Some(&stems[i]) || i > 0 && stems[i - 1] == stems[i];
        let is_derived =
            i == 0 && counts && !has_index || i + 1 == names.len() && adds_up && !has_total;
        let stands_out = has_series
            || is_one_of(name, INDEX)
            || is_one_of(name, TOTAL)
            || is_derived && rows.len() > 2;
        if stands_out && !is_in_series {
            return refuse(name);
        }
    }
    for row in rows {
        row.truncate(row.len() - usize::from(has_total));
        row.drain(..start);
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
