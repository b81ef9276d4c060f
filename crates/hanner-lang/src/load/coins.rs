//! Coin rows from a text or CSV file, a row a line.

use super::File;
use crate::Result;
use crate::error::fail;
use hanner::rules::coins::Coins;
use hanner::{Number, budget};

/// What stands between the coins of a file.
#[derive(Clone, Copy, PartialEq)]
enum Separator {
    /// Semicolons or tabs, which leave the comma free to be a decimal mark.
    Strong,
    Comma,
    Space,
}

impl Separator {
    fn of(lines: &[&str]) -> Separator {
        let has = |marks: &[char]| lines.iter().any(|line| line.contains(marks));
        match () {
            _ if has(&[';'])
                || has(&['\t'])
                    && !lines.iter().any(|line| line.contains(",\t") || line.contains(", ")) =>
            {
                Separator::Strong
            }
            _ if has(&[',']) => Separator::Comma,
            _ => Separator::Space,
        }
    }

    /// The cells of a line, as slices of it, so that errors can point at them.
    fn cells(self, line: &str) -> Vec<&str> {
        let mut quoted = false;
        let separates = |c: char| {
            quoted ^= c == '"';
            !quoted
                && match self {
                    Separator::Strong => matches!(c, ';' | '\t'),
                    Separator::Comma => c == ',',
                    Separator::Space => c.is_whitespace(),
                }
        };
        let mut cells: Vec<&str> =
            line.split(separates).map(|cell| cell.trim().trim_matches('"').trim()).collect();
        // A spreadsheet pads short rows.
        let is_filled = |cell: &&str| !cell.is_empty();
        cells.truncate(cells.iter().rposition(is_filled).map_or(0, |last| last + 1));
        if self == Separator::Space {
            cells.retain(is_filled);
        }
        cells
    }
}

fn number(text: &str) -> Option<Number> {
    text.parse().ok().or_else(|| text.replace('−', "-").replace(',', ".").parse().ok())
}

/// A title or a header starts with a word, and is mostly words. A row with one typing error is neither.
pub(super) fn is_title(line: &str) -> bool {
    let words: Vec<&str> = line
        .split(|c: char| c.is_whitespace() || ",;\"".contains(c))
        .filter(|word| !word.is_empty())
        .collect();
    let numbers = words.iter().filter(|word| number(word).is_some()).count();
    let cell_is_number =
        line.split([',', ';', '\t']).any(|cell| number(cell.trim().trim_matches('"')).is_some());
    numbers == 0 || !cell_is_number && 2 * numbers <= words.len() && number(words[0]).is_none()
}

/// A spreadsheet's errors, such as `#N/A` and `#DIV/0!`, start no comment.
fn uncommented(line: &str) -> &str {
    let Some((before, after)) = line.split_once('#') else { return line };
    let word = after.split([',', ';', '\t', ' ', '"']).next().unwrap_or_default();
    let is_error =
        word == "N/A" || word.ends_with(['!', '?']) && !word.contains(char::is_lowercase);
    if is_error { line } else { before }
}

pub(super) fn read(file: &File) -> Result<Coins> {
    let lines = file.lines().map(|line| {
        uncommented(line).trim_end().trim_start_matches([' ', '[']).trim_end_matches([']', ','])
    });
    let lines: Vec<&str> = lines.skip_while(|line| is_title(line)).collect();
    let separator = Separator::of(&lines);
    let has_decimal_commas =
        separator == Separator::Strong && lines.iter().any(|line| line.contains(','));
    let coin = |cell: &str| {
        budget::tick();
        // Three digits after the one mark might be thousands.
        let groups = |mark| {
            cell.split_once(mark).is_some_and(|(whole, rest): (&str, &str)| {
                rest.len() == 3 && !matches!(whole, "0" | "-0" | "")
            })
        };
        if groups(',') || has_decimal_commas && groups('.') {
            return Err(file.error(
                cell,
                format!(
                    "`{cell}` is ambiguous: write it without a thousands mark, or as a fraction"
                ),
            ));
        }
        number(cell).ok_or_else(|| match cell {
            "" => file.error(cell, "this cell is empty, and the row goes on after it"),
            _ if cell.split_whitespace().all(|word| number(word).is_some()) => file
                .error(cell, "the file separates coins in more than one way, so this is ambiguous"),
            _ => file.error(
                cell,
                format!("`{}` is not a number", hanner::notation::abridged(cell.into())),
            ),
        })
    };
    let rows = || lines.iter().map(|line| separator.cells(line)).filter(|cells| !cells.is_empty());
    // A table need not start in its first column.
    let margin = rows()
        .filter_map(|cells| cells.iter().position(|cell| !cell.is_empty()))
        .min()
        .unwrap_or(0);
    let rows: Vec<Vec<Number>> = rows()
        .map(|cells| cells.into_iter().skip(margin).map(coin).collect())
        .collect::<Result<_>>()?;
    if rows.is_empty() {
        fail!("{} holds no position", file.0.name);
    }
    Ok(Coins::new(rows))
}
