//! Game records: a line for each move, such as `a1b1`.

use super::board::{Board, Cell, MAX_BOXES, Start};
use super::{Boxes, Line};
use crate::Player;
use crate::error::{Error, Result};

/// A game from its start, which Left opens.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Record {
    start: Boxes,
    lines: Vec<Line>,
}

/// A dot's column and row, from 0 at the bottom left.
type Dot = (usize, usize);

/// The two dots of a move such as `a1b1` or `B2-B3`.
fn dots(word: &str) -> Option<[Dot; 2]> {
    let dot = |text: &str| {
        let (column, row) = text.split_at_checked(1)?;
        let column = column.chars().next()?.to_digit(36)?.checked_sub(10)?;
        Some((
            column as usize,
            usize::from(row.trim_end_matches(['-', '–']).parse::<u8>().ok()?.checked_sub(1)?),
        ))
    };
    let (first, second) = word.split_at(word.rfind(|c: char| c.is_ascii_alphabetic())?);
    Some([dot(first)?, dot(second)?])
}

/// A size such as `3x4`.
fn size(word: &str) -> Option<(usize, usize)> {
    let (rows, columns) = word.split_once(['x', 'X', '×'])?;
    Some((rows.parse().ok()?, columns.parse().ok()?))
}

/// The words of a line before any `#`, each with its column.
fn words(line: &str) -> impl Iterator<Item = (usize, &str)> {
    let pieces = line
        .split('#')
        .take(1)
        .flat_map(|line| line.split(|c: char| c.is_whitespace() || ",;:\"().".contains(c)));
    let numbered = pieces.scan(1, |column, word| {
        Some((std::mem::replace(column, *column + word.chars().count() + 1), word))
    });
    numbered.filter(|(_, word)| !word.is_empty())
}

impl Record {
    /// Whether a line of the text holds a move.
    pub fn is_in(text: &str) -> bool {
        text.lines().flat_map(words).any(|(_, word)| dots(word).is_some())
    }

    /// Reads the moves, which may be numbered. Lines before the first are a title, which may give
    /// the size in boxes, as in `3x4`, and the start. With no size, the board is the smallest that
    /// holds the moves, provided that they draw half its lines.
    pub fn parse(text: &str) -> Result<Record> {
        let (mut moves, mut given, mut start) = (Vec::new(), None, Start::Empty);
        for (row, line) in (1..).zip(text.lines()) {
            for (column, word) in words(line).take(8 * MAX_BOXES) {
                if let Some(dots) = dots(word) {
                    moves.push((row, column, word, dots));
                } else if moves.is_empty() {
                    (given, start) = (size(word).or(given), word.parse().unwrap_or(start));
                } else if word.parse::<u16>().is_err() {
                    let problem = format!("`{}` is not a move such as `a1b1`", word.escape_debug());
                    return Err(Error::Board { row, column, problem });
                }
            }
            moves.truncate(4 * MAX_BOXES);
        }
        let reach = moves
            .iter()
            .flat_map(|step| step.3)
            .fold((1, 1), |(rows, columns), (x, y)| (y.max(rows), x.max(columns)));
        let (rows, columns) = given.unwrap_or(reach);
        let mut board = Board::new(rows, columns, start)?;
        let mut record = Record { start: board.clone().into(), lines: Vec::new() };
        for &(row, column, word, [(x1, y1), (x2, y2)]) in &moves {
            let cell =
                (2 * rows).wrapping_sub(y1 + y2).wrapping_mul(board.width).wrapping_add(x1 + x2);
            let problem = match () {
                _ if x1.abs_diff(x2) + y1.abs_diff(y2) != 1 => {
                    "does not join two neighbouring dots".into()
                }
                _ if x1.max(x2) > columns || y1.max(y2) > rows => {
                    format!("is off the board of {rows} by {columns} boxes")
                }
                _ if board.cells[cell] == Cell::Drawn => "is drawn already".into(),
                _ => {
                    board.draw(cell);
                    record.lines.push(Line { board: 0, cell });
                    continue;
                }
            };
            return Err(Error::Board { row, column, problem: format!("`{word}` {problem}") });
        }
        if given.is_none() && (start != Start::Empty || 2 * moves.len() < board.lines().len()) {
            let problem = format!(
                "the moves do not show the board's size; give it in boxes on the first line, such as `{rows}x{columns}`"
            );
            return Err(Error::Board { row: 1, column: 1, problem });
        }
        Ok(record)
    }

    /// The moves.
    pub fn lines(&self) -> &[Line] {
        &self.lines
    }

    /// The position and the mover before each move, and after the last.
    pub fn turns(&self) -> Vec<(Boxes, Player)> {
        let mut turns = vec![(self.start.clone(), Player::Left)];
        for (i, &line) in self.lines.iter().enumerate() {
            let mover = turns[i].1;
            let (after, boxes) = turns[i].0.after(line, Some(mover));
            turns.push((after, if boxes > 0 { mover } else { !mover }));
        }
        turns
    }
}
