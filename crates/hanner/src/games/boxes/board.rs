//! One board: its lines, its boxes and who took them.

use crate::error::{Result, undefined};
use crate::rules::column_name;
use crate::{Pair, Player};
use smallvec::SmallVec;

/// The most boxes of a position.
pub const MAX_BOXES: usize = 250;

/// A dot, a line or a box.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cell {
    /// A dot, or a box that belongs to nobody.
    Blank,
    /// A line that is not drawn.
    Open,
    /// A line that is drawn.
    Drawn,
    /// A box with a player's initial.
    Owned(Player),
}

/// Dots, lines and boxes in one grid, row by row, as a drawing has them. The width is odd, so the
/// lines are the cells with an odd index.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    pub(super) width: usize,
    pub(super) cells: Vec<Cell>,
    pub(super) initials: Pair<char>,
}

/// Which lines are drawn before play starts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Start {
    /// None.
    #[default]
    Empty,
    /// The whole border.
    Swedish,
    /// The left and bottom borders.
    Icelandic,
}

impl Start {
    /// The word that reads as it.
    pub fn name(self) -> &'static str {
        match self {
            Start::Empty => "empty",
            Start::Swedish => "swedish",
            Start::Icelandic => "icelandic",
        }
    }
}

impl std::str::FromStr for Start {
    type Err = crate::Error;

    fn from_str(name: &str) -> Result<Start> {
        match name.to_lowercase().as_str() {
            "empty" | "american" => Ok(Start::Empty),
            "swedish" => Ok(Start::Swedish),
            "icelandic" => Ok(Start::Icelandic),
            _ => undefined(format!("`{name}` is no start: choose empty, swedish or icelandic")),
        }
    }
}

pub(super) const INITIALS: Pair<char> = Pair::new('L', 'R');

impl Board {
    /// A board of so many boxes.
    pub fn new(rows: usize, columns: usize, start: Start) -> Result<Board> {
        if rows == 0 || columns == 0 {
            return undefined("a board needs at least one row and one column of boxes");
        }
        if rows.saturating_mul(columns) > MAX_BOXES {
            return undefined(format!(
                "too large: a board may have at most {MAX_BOXES} boxes, and this is {rows} by {columns}"
            ));
        }
        let (width, height) = (2 * columns + 1, 2 * rows + 1);
        let mut board =
            Board { width, cells: vec![Cell::Blank; width * height], initials: INITIALS };
        for line in board.lines() {
            let is_drawn = start != Start::Empty && {
                let (y, x) = board.place(line);
                x == 0 || y == height - 1 || start == Start::Swedish && (y == 0 || x == width - 1)
            };
            board.cells[line] = if is_drawn { Cell::Drawn } else { Cell::Open };
        }
        Ok(board)
    }

    /// The rows and the columns of boxes.
    pub fn size(&self) -> (usize, usize) {
        (self.cells.len() / self.width / 2, self.width / 2)
    }

    /// Every cell, row by row.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The letter that marks a player's boxes.
    pub fn initial(&self, player: Player) -> char {
        self.initials[player]
    }

    /// A cell's row and column in the grid of dots, lines and boxes.
    #[inline]
    pub fn place(&self, cell: usize) -> (usize, usize) {
        (cell / self.width, cell % self.width)
    }

    /// Every line, drawn or not.
    pub fn lines(&self) -> impl ExactSizeIterator<Item = usize> + use<> {
        (1..self.cells.len()).step_by(2)
    }

    /// The start that this is, if no more is drawn.
    pub fn as_start(&self) -> Option<Start> {
        let is_it =
            |&start: &Start| Board::new(self.size().0, self.size().1, start).as_ref() == Ok(self);
        [Start::Empty, Start::Swedish, Start::Icelandic].into_iter().find(is_it)
    }

    /// Draws a line, and leaves any box that it finishes unmarked.
    pub fn draw(&mut self, line: usize) {
        self.cells[line] = Cell::Drawn;
    }

    /// The lines that are not drawn.
    pub fn open_lines(&self) -> impl Iterator<Item = usize> {
        self.lines().filter(|&line| self.cells[line] == Cell::Open)
    }

    pub(super) fn boxes(&self) -> impl Iterator<Item = usize> + use<> {
        let width = self.width;
        (width..self.cells.len())
            .step_by(2 * width)
            .flat_map(move |row| (row + 1..row + width).step_by(2))
    }

    #[inline]
    pub(super) fn open_sides(&self, coin: usize) -> impl Iterator<Item = usize> {
        [coin - self.width, coin - 1, coin + 1, coin + self.width]
            .into_iter()
            .filter(|&line| self.cells[line] == Cell::Open)
    }

    #[inline]
    pub(super) fn degree(&self, coin: usize) -> usize {
        self.open_sides(coin).count()
    }

    /// The box across a side of `coin`, or `None` for the ground.
    #[inline]
    pub(super) fn across(&self, coin: usize, line: usize) -> Option<usize> {
        (2 * line).checked_sub(coin).filter(|&other| {
            let (y, x) = self.place(other);
            other < self.cells.len() && y % 2 == 1 && x % 2 == 1
        })
    }

    /// The boxes that a line borders.
    pub(super) fn beside(&self, line: usize) -> SmallVec<[usize; 2]> {
        let (y, x) = self.place(line);
        let (step, at, last) =
            if y % 2 == 0 { (self.width, y, 2 * self.size().0) } else { (1, x, self.width - 1) };
        [(at > 0).then(|| line - step), (at < last).then_some(line + step)]
            .into_iter()
            .flatten()
            .collect()
    }

    /// A line's name by its two dots, such as `a1b1`, counted from the bottom left.
    pub fn line_name(&self, line: usize) -> String {
        let (y, x) = self.place(line);
        let dot = |y: usize, x: usize| format!("{}{}", column_name(x), self.size().0 + 1 - y);
        dot(y.div_ceil(2), x / 2) + &dot(y / 2, x.div_ceil(2))
    }
}
