//! A bitboard as people see it.

use super::{Bits, Board, Cells};
use crate::rules::stroke::{self, Change};
use crate::rules::{Argument, Call, Diagram, Square, Stroke};

/// How a game writes its boards.
pub struct Look<const N: usize> {
    /// The function that builds a position from its text.
    pub name: &'static str,
    /// The letter of each plane.
    pub planes: [char; N],
    /// The letter of a cell that is in none.
    pub absent: char,
}

impl<const N: usize> Look<N> {
    /// The board with these cells.
    pub fn board<B: Bits>(&self, cells: &Cells) -> Board<B, N> {
        let (rows, columns) = (cells.rows() as u32, cells.columns() as u32);
        let plane = |letter| {
            let places = cells.iter().filter(|&(_, found)| found == letter);
            B::of(places.map(|((row, column), _)| row as u32 * (columns + 1) + column as u32))
        };
        Board::new(rows, columns, self.planes.map(plane))
    }

    fn letter<B: Bits>(&self, board: &Board<B, N>, cell: u32) -> char {
        let plane = board.planes.iter().position(|plane| plane.has(cell));
        plane.map_or(self.absent, |plane| self.planes[plane])
    }

    fn rows<B: Bits>(&self, board: &Board<B, N>) -> Vec<Vec<char>> {
        let row = |start: u32| (start..start + board.columns).map(|cell| self.letter(board, cell));
        (0..board.rows).map(|number| row(number * board.stride()).collect()).collect()
    }

    /// The call on the board's text.
    pub fn call<B: Bits>(&self, board: &Board<B, N>) -> Call {
        let rows: Vec<String> = self.rows(board).iter().map(String::from_iter).collect();
        Call::new(self.name, [Argument::Text(rows.join("|"))])
    }

    /// The board's letters.
    pub fn diagram<B: Bits>(&self, board: &Board<B, N>) -> Option<Diagram> {
        Some(Diagram::Grid(self.rows(board)))
    }

    /// The move from one board to another.
    pub fn strokes<B: Bits>(&self, before: &Board<B, N>, after: &Board<B, N>) -> Vec<Stroke> {
        debug_assert_eq!(before.size(), after.size());
        let mut changed = B::default();
        for (old, new) in before.planes.iter().zip(&after.planes) {
            changed = changed.or(&old.without(new)).or(&new.without(old));
        }
        let change = |cell: u32| {
            let place = ((cell / before.stride()) as usize, (cell % before.stride()) as usize);
            let square = Square::at(before.rows as usize, place);
            Change { square, before: self.letter(before, cell), after: self.letter(after, cell) }
        };
        stroke::on_grid(&changed.members().map(change).collect::<Vec<_>>())
    }
}

/// The methods of `Ruleset` that show and name a position, for one whose only field is its [`Board`].
macro_rules! shown_by {
    ($look:expr) => {
        #[inline]
        fn key(&self) -> Option<u128> {
            self.0.key(0)
        }

        fn lasting_name(&self) -> Option<String> {
            Some(format!("{} {:x}", $look.name, self.0))
        }

        fn call(&self) -> $crate::rules::Call {
            $look.call(&self.0)
        }

        fn diagram(&self) -> Option<$crate::rules::Diagram> {
            $look.diagram(&self.0)
        }

        fn first_square(&self) -> Option<$crate::rules::Square> {
            self.diagram()?.first_square($look.absent)
        }

        fn strokes(&self, after: &Self) -> Vec<$crate::rules::Stroke> {
            $look.strokes(&self.0, &after.0)
        }
    };
}
pub(crate) use shown_by;
