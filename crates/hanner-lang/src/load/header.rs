//! What a header says about a table of numbers: which columns hold no part of the position.

use super::file::{File, number};
use crate::Result;
use hanner::Number;

/// Each cell with its number.
pub(crate) type Row<'a> = Vec<(&'a str, Number)>;

/// What people call a column that numbers the rows, and one that adds them up.
const INDEX: &[&str] = &["", "#", "row", "index", "id", "no", "nr", "number", "line", "game"];
const TOTAL: &[&str] = &["total", "totals", "sum"];
const OTHER_LABELS: &[&str] =
    &["n", "average", "mean", "margin", "score", "count", "length", "name"];

/// Whether the numbers are 0, 1, 2 and so on, or the same from 1.
fn counts(mut numbers: impl Iterator<Item = Option<Number>>) -> bool {
    let start = numbers
        .next()
        .flatten()
        .and_then(|first| first.to_i64())
        .filter(|first| (0..=1).contains(first));
    start.is_some_and(|start| numbers.zip(start + 1..).all(|(number, i)| number == Some(i.into())))
}

/// Whether the first row numbers the columns and the first column the rows, as a data frame's do.
pub(super) fn has_numbered_header(rows: &[Vec<&str>]) -> bool {
    let [header, rest @ ..] = rows else { return false };
    header.len() > 2
        && is_one_of(header[0], INDEX)
        && counts(header[1..].iter().map(|cell| number(cell)))
        && counts(rest.iter().map(|row| number(row[0])))
}

fn is_one_of(name: &str, known: &[&str]) -> bool {
    known.contains(&name.to_lowercase().trim_end_matches('.'))
}

/// A column's name without its number: `Coin 1` and `Coin 2` have the same.
fn stem(name: &str) -> String {
    name.trim_end_matches(|c: char| c.is_ascii_digit() || " ._#".contains(c)).to_lowercase()
}

/// Takes out the columns that the header names, and the numbers show, to be an index or a total.
/// Any other column that stands out is refused. Words that are no `cells` may be a mere title.
pub(super) fn drop_labels(
    file: &File,
    names: &[&str],
    are_cells: bool,
    rows: &mut [Row],
) -> Result<()> {
    let [first, .., last] = names else { return Ok(()) };
    let counts = counts(rows.iter().map(|row| Some(row[0].1.clone())));
    let width = rows.iter().map(Vec::len).max().unwrap_or(0);
    let has_index = counts && is_one_of(first, INDEX);
    let start = usize::from(has_index);
    let adds_up = rows.iter().all(|row| match &row[start..] {
        [terms @ .., total] => total.1 == terms.iter().map(|term| term.1.clone()).sum(),
        [] => false,
    });
    let has_total = adds_up && is_one_of(last, TOTAL);
    let refuse = |name| {
        Err(file.error(name, "this column may hold something other than the position; take it out, or name it like the others"))
    };
    if rows.len() > 2 && (are_cells || has_total) && has_row_of_totals(rows, start) {
        let problem = "this row adds up those above it, so it may be no part of the position; take it or the header out";
        return Err(file.error(rows[rows.len() - 1][0].0, problem));
    }
    // A header may leave out the name of an index or a total.
    let [is_counted, is_summed] =
        [counts, adds_up && width > 2].map(|is_so| is_so && rows.len() > 1);
    if !are_cells || names.len() != width {
        let fits = names.len() == width || names.len() + 1 == width;
        return if has_index && are_cells || is_counted && (fits || has_index) {
            refuse(rows[0][0].0)
        } else if has_total || is_summed && fits {
            refuse(rows[0][rows[0].len() - 1].0)
        } else {
            Ok(())
        };
    }
    let names = &names[start..names.len() - usize::from(has_total)];
    let stems: Vec<String> = names.iter().map(|name| stem(name)).collect();
    let has_series = stems.windows(2).any(|pair| pair[0] == pair[1]);
    for (i, name) in names.iter().enumerate() {
        let is_in_series = stems.get(i + 1) == Some(&stems[i]) || i > 0 && stems[i - 1] == stems[i];
        let is_derived =
            i == 0 && is_counted && !has_index || i + 1 == names.len() && is_summed && !has_total;
        let is_label =
            |word| [INDEX, TOTAL, OTHER_LABELS].iter().any(|known| is_one_of(word, known));
        let stands_out = has_series || is_derived || name.split([' ', '_']).any(is_label);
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

/// Whether the last row is the sum of the others, in each column from `start` on.
fn has_row_of_totals(rows: &[Row], start: usize) -> bool {
    let [above @ .., last] = rows else { return false };
    let sum = |i: usize| above.iter().filter_map(|row| Some(row.get(i)?.1.clone())).sum::<Number>();
    last.len() > start + 1 && (start..last.len()).all(|i| last[i].1 == sum(i))
}
