//! Game records: a line for each move, such as `a1b1`.

use super::board::{Board, Cell, MAX_BOXES, Start};
use super::{Boxes, Line};
use crate::Player;
use crate::error::{Error, Result};
use std::fmt;

/// A game from its start.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Record {
    start: Boxes,
    first: Player,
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

/// What stands before the first move.
#[derive(Default)]
struct Heading {
    size: Option<(usize, usize)>,
    start: Option<Start>,
    first: Option<Player>,
}

impl Heading {
    /// Takes in a word, unless it says nothing or says it for the second time.
    fn take(&mut self, word: &str, next: Option<&str>) -> bool {
        let player = Player::BOTH.into_iter().find(|p| word.eq_ignore_ascii_case(&p.to_string()));
        if let Some(size) = size(word) {
            self.size.replace(size).is_none_or(|other| other == size)
        } else if let Ok(start) = word.parse() {
            self.start.replace(start).is_none_or(|other| other == start)
        } else if let Some(player) = player {
            next.is_some_and(|next| next.eq_ignore_ascii_case("starts"))
                && self.first.replace(player).is_none()
        } else {
            word.eq_ignore_ascii_case("starts") && self.first.is_some()
        }
    }
}

impl Record {
    /// Whether a line of the text holds a move.
    pub fn is_in(text: &str) -> bool {
        text.lines().flat_map(words).any(|(_, word)| dots(word).is_some())
    }

    /// Whether the text starts with a size, as a record may.
    pub fn has_size(text: &str) -> bool {
        words(text).next().is_some_and(|(_, word)| size(word).is_some())
    }

    /// Reads the moves, which may be numbered. Before them may stand the size in boxes, as in
    /// `3x4`, the start, and `Right starts`. With no size, the board is the smallest that holds the
    /// moves, provided that they draw half its lines.
    pub fn parse(text: &str) -> Result<Record> {
        let (mut moves, mut heading, mut number) = (Vec::new(), Heading::default(), 0);
        for (row, line) in (1..).zip(text.lines()) {
            let mut words = words(line).peekable();
            while let Some((column, word)) = words.next() {
                crate::budget::tick();
                let fault = |problem| Err(Error::Board { row, column, problem });
                if moves.len() == 4 * MAX_BOXES {
                    return fault("there are more moves than any board has lines".into());
                } else if let Some(dots) = dots(word) {
                    moves.push((row, column, word, dots));
                } else if let Ok(next) = word.parse::<usize>() {
                    // A number may count moves, turns or rounds.
                    if ![moves.len() + 1, number + 1, number].contains(&next) {
                        return fault(format!(
                            "expected the move number {}, found {next}",
                            number + 1
                        ));
                    }
                    number = next;
                } else if !moves.is_empty() || !heading.take(word, words.peek().map(|next| next.1))
                {
                    return fault(format!(
                        "`{}` is not a move such as `a1b1`",
                        word.escape_debug()
                    ));
                }
            }
        }
        let (given, start) = (heading.size, heading.start.unwrap_or_default());
        let reach = moves
            .iter()
            .flat_map(|step| step.3)
            .fold((1, 1), |(rows, columns), (x, y)| (y.max(rows), x.max(columns)));
        let (rows, columns) = given.unwrap_or(reach);
        let mut board = Board::new(rows, columns, start)?;
        let mut record = Record {
            start: board.clone().into(),
            first: heading.first.unwrap_or(Player::Left),
            lines: Vec::new(),
        };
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
        let mut turns = vec![(self.start.clone(), self.first)];
        for (i, &line) in self.lines.iter().enumerate() {
            let mover = turns[i].1;
            let (after, boxes) = turns[i].0.after(line, Some(mover));
            turns.push((after, if boxes > 0 { mover } else { !mover }));
        }
        turns
    }
}

/// The text that [`Record::parse`] reads.
impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let board = &self.start.boards()[0];
        let ((rows, columns), start) = (board.size(), board.as_start().unwrap_or_default());
        write!(f, "{rows}x{columns} {start:?}, {} starts:", self.first)?;
        self.lines.iter().try_for_each(|&line| write!(f, " {}", self.start.line_name(line)))
    }
}
