//! Boards as people type them.

use crate::error::{Error, Result};
use crate::rules::display;

/// A rectangle of letters that has been checked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cells {
    columns: usize,
    letters: Vec<char>,
}

impl Cells {
    /// The most cells of a board.
    pub const MAX: usize = display::MAX_CELLS;

    /// An error if a board of this size passes the limit.
    pub fn check_size(rows: usize, columns: usize) -> Result<()> {
        display::check_size(rows, columns)
    }

    /// A rectangle of one letter.
    pub fn filled(rows: usize, columns: usize, letter: char) -> Result<Cells> {
        Cells::check_size(rows, columns)?;
        Ok(Cells {
            columns: if rows == 0 { 0 } else { columns },
            letters: vec![letter; rows * columns],
        })
    }

    /// Reads rows that `|`, `/` or line ends separate. Each letter must be in `alphabet`; one that
    /// is there only in another case is read in that case. Spaces may stand evenly between cells.
    pub fn parse(text: &str, alphabet: &str) -> Result<Cells> {
        let mut cells = Cells { columns: 0, letters: Vec::new() };
        let is_margin = |c: char| c.is_whitespace() || c == '|' || c == '/';
        let lines = text.split(['\n', '\r']).map(|line| line.trim_matches(is_margin));
        let rows = lines.filter(|line| !line.is_empty()).flat_map(|line| line.split(['|', '/']));
        for (row, line) in (1..).zip(rows) {
            let fault = |column, problem| Err(Error::Board { row, column, problem });
            if let Some(column) = uneven_gap(line) {
                let problem = "the cells are not evenly spaced, so a space may stand for one";
                return fault(column, problem.into());
            }
            let start = cells.letters.len();
            for (column, typed) in (1..).zip(line.chars().filter(|c| !c.is_whitespace())) {
                let known = alphabet.chars().find(|&letter| letter == typed);
                let Some(letter) = known.or_else(|| {
                    alphabet.chars().find(|letter| letter.eq_ignore_ascii_case(&typed))
                }) else {
                    let letters: Vec<String> = alphabet.chars().map(String::from).collect();
                    return fault(
                        column,
                        format!(
                            "`{}` is not one of this game's letters: {}",
                            typed.escape_debug(),
                            letters.join(" ")
                        ),
                    );
                };
                cells.letters.push(letter);
            }
            let (length, columns) = (
                cells.letters.len() - start,
                if row == 1 { cells.letters.len() } else { cells.columns },
            );
            if length != columns {
                return fault(
                    length.min(columns) + 1,
                    format!("this row has {length} cells, but the first has {columns}"),
                );
            }
            cells.columns = columns;
            Cells::check_size(row, columns)?;
        }
        Ok(cells)
    }

    /// How many rows there are.
    pub fn rows(&self) -> usize {
        self.letters.len().checked_div(self.columns).unwrap_or(0)
    }

    /// How many columns there are.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// How many members a bit set needs for this board.
    pub fn bits(&self) -> usize {
        self.rows() * (self.columns + 1)
    }

    /// Each letter with its row and column, row by row from the top.
    pub fn iter(&self) -> impl Iterator<Item = ((usize, usize), char)> {
        self.letters
            .iter()
            .enumerate()
            .map(|(i, &letter)| ((i / self.columns, i % self.columns), letter))
    }
}

/// The first cell of a row, counted from 1, before which the gap is not as wide as the first gap.
fn uneven_gap(row: &str) -> Option<usize> {
    let cells = row.chars().enumerate().filter(|(_, c)| !c.is_whitespace()).map(|(place, _)| place);
    let mut gaps = cells.clone().zip(cells.skip(1)).map(|(before, after)| after - before);
    let first = gaps.next()?;
    gaps.position(|gap| gap != first).map(|i| i + 3)
}
