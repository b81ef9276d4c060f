//! Fox and Geese: Left moves a goose diagonally down, and Right the fox along any diagonal.

use crate::error::{Error, Result, undefined};
use crate::rules::board::Cells;
use crate::rules::{Argument, Call, Diagram, Ruleset, Signed, Square, Stroke, name_of};
use crate::{Player, Position};
use smallvec::SmallVec;

/// The letters of a board: a goose, the fox, and an empty cell.
pub const LETTERS: &str = "xo.";

/// A row and a column, from the top left.
type Cell = [u8; 2];

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct FoxAndGeese {
    /// In order, so the highest is first.
    geese: SmallVec<[Cell; 8]>,
    fox: Cell,
    /// The bottom right cell.
    corner: Cell,
}

/// A position of Fox and Geese. The board is open above its top row.
pub fn fox_and_geese(cells: &Cells) -> Result<Position> {
    let corner = [cells.rows(), cells.columns()].map(|length| u8::try_from(length.max(1) - 1));
    let [Ok(row), Ok(column)] = corner else {
        return undefined("too large: a board of Fox and Geese may be 256 cells long");
    };
    let with = |wanted: char| {
        let found = cells.iter().filter(move |&(_, letter)| letter == wanted);
        found.map(|((row, column), _)| [row as u8, column as u8])
    };
    let Some(fox) = with('o').next() else { return undefined("the board needs a fox, `o`") };
    if let Some([row, column]) = with('o').nth(1).map(|cell| cell.map(|n| usize::from(n) + 1)) {
        return Err(Error::Board { row, column, problem: "this is a second fox".into() });
    }
    Ok(Position::new(FoxAndGeese { geese: with('x').collect(), fox, corner: [row, column] }))
}

impl FoxAndGeese {
    /// No goose can ever stop a fox that is level with the highest.
    fn has_escaped(&self) -> bool {
        self.corner[1] > 0 && self.geese.first().is_none_or(|goose| self.fox[0] <= goose[0])
    }

    /// The empty cells beside the one that is `down` rows below `from`.
    fn steps(&self, [row, column]: Cell, down: i8) -> impl Iterator<Item = Cell> {
        let cell =
            move |across| Some([row.checked_add_signed(down)?, column.checked_add_signed(across)?]);
        [-1, 1].into_iter().filter_map(cell).filter(|to| {
            to[0] <= self.corner[0] && to[1] <= self.corner[1] && self.letter(*to) == '.'
        })
    }

    fn letter(&self, cell: Cell) -> char {
        if cell == self.fox {
            'o'
        } else if self.geese.contains(&cell) {
            'x'
        } else {
            '.'
        }
    }

    fn rows(&self) -> Vec<Vec<char>> {
        let mut rows =
            vec![vec!['.'; usize::from(self.corner[1]) + 1]; usize::from(self.corner[0]) + 1];
        for &cell in self.geese.iter().chain([&self.fox]) {
            rows[usize::from(cell[0])][usize::from(cell[1])] = self.letter(cell);
        }
        rows
    }

    /// Where the piece stands that `other` has elsewhere.
    fn moved(&self, other: &FoxAndGeese) -> Option<Square> {
        let cell = self.geese.iter().chain([&self.fox]).find(|&&cell| other.letter(cell) == '.')?;
        Some(Square::at(usize::from(self.corner[0]) + 1, cell.map(usize::from).into()))
    }
}

impl Ruleset for FoxAndGeese {
    /// Once the fox has escaped it can run for ever, so the geese give up.
    fn moves(&self, player: Player) -> Vec<Self> {
        if self.has_escaped() {
            return if player == Player::Right { vec![self.clone()] } else { Vec::new() };
        }
        let mut moves = Vec::with_capacity(8);
        if player == Player::Right {
            let steps = self.steps(self.fox, -1).chain(self.steps(self.fox, 1));
            moves.extend(steps.map(|fox| FoxAndGeese { fox, ..self.clone() }));
            return moves;
        }
        for (i, &goose) in self.geese.iter().enumerate() {
            for to in self.steps(goose, 1) {
                let mut geese = SmallVec::from_slice(&self.geese);
                geese[i] = to;
                geese[i..].sort_unstable();
                moves.push(FoxAndGeese { geese, ..*self });
            }
        }
        moves
    }

    fn normalised(&self) -> Signed<Self> {
        let alone = FoxAndGeese { geese: SmallVec::new(), fox: [0, 0], corner: [0, 1] };
        Signed::plain(if self.has_escaped() { alone } else { self.clone() })
    }

    fn may_repeat(&self) -> bool {
        true
    }

    fn call(&self) -> Call {
        let rows: Vec<String> = self.rows().iter().map(String::from_iter).collect();
        Call::new("fox_and_geese", [Argument::Text(rows.join("|"))])
    }

    fn diagram(&self) -> Option<Diagram> {
        Some(Diagram::Grid(self.rows()))
    }

    fn strokes(&self, after: &Self) -> Vec<Stroke> {
        Vec::from_iter(self.moved(after).zip(after.moved(self)).map(|(a, b)| Stroke::Arrow(a, b)))
    }

    fn move_name(&self, after: &Self) -> String {
        name_of(&self.strokes(after)).unwrap_or_else(|| "run".into())
    }
}
