//! Amazons: an amazon moves like a chess queen, then shoots an arrow in the same way to block a cell.

use super::board::{Bits, Board, Cells, grid_argument, with_bits};
use super::{Call, Diagram, Ruleset, Signed};
use crate::{Player, Position};

/// Left's amazons, Right's, and the empty cells.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Amazons<B>(Board<B, 3>);

/// The letters of a board: Left, Right, empty and blocked.
pub const LETTERS: &str = "xo.#";

/// A position of Amazons.
pub fn amazons(cells: &Cells) -> Position {
    with_bits!(cells.bits(), B => Position::new(Amazons::<B>(Board::from_cells(cells, ['x', 'o', '.']))))
}

impl<B: Bits> Amazons<B> {
    /// The cells that a queen on `from` reaches across `empty`.
    fn queen_moves(&self, from: &B, empty: &B) -> B {
        let (stride, mut reached) = (self.0.stride() as i32, B::default());
        for step in [1, stride - 1, stride, stride + 1].into_iter().flat_map(|step| [step, -step]) {
            let mut at = from.shifted(step).and(empty);
            while !at.is_empty() {
                reached = reached.or(&at);
                at = at.shifted(step).and(empty);
            }
        }
        reached
    }
}

impl<B: Bits> Ruleset for Amazons<B> {
    fn moves(&self, player: Player) -> Vec<Self> {
        let (own, empty) = (&self.0.planes[player as usize], &self.0.planes[2]);
        let mut moves = Vec::new();
        for from in own.members().map(B::single) {
            for to in self.queen_moves(&from, empty).members().map(B::single) {
                let empty = empty.or(&from).without(&to);
                for arrow in self.queen_moves(&to, &empty).members().map(B::single) {
                    let mut planes = self.0.planes.clone();
                    (planes[player as usize], planes[2]) =
                        (own.without(&from).or(&to), empty.without(&arrow));
                    moves.push(Amazons(self.0.with(planes)));
                }
            }
        }
        moves
    }

    fn split(&self, mut region: impl FnMut(Self)) {
        let give = |cells: B| {
            let board = self.0.within(&cells);
            if !board.planes[2].is_empty() && board.planes[2] != cells {
                region(Amazons(board));
            }
        };
        self.0.cells().pieces(|cells| self.0.spread_diagonally(cells), give);
    }

    fn normalised(&self) -> Signed<Self> {
        let image = self.0.least_image_or_colouring();
        image.with(Amazons(image.position.clone()))
    }

    fn size(&self) -> usize {
        self.0.planes[2].count() as usize
    }

    fn is_small(&self) -> bool {
        self.size() <= 4
    }

    /// Each move uses up an empty cell, and a player with no amazon makes none.
    fn lead(&self, player: Player) -> Option<i64> {
        Some(if self.0.planes[!player as usize].is_empty() { 0 } else { -(self.size() as i64) })
    }

    /// The cells that the player reaches in one move, less those that the opponent does.
    fn promise(&self, player: Player) -> Option<i64> {
        let reach = |p: Player| {
            i64::from(self.queen_moves(&self.0.planes[p as usize], &self.0.planes[2]).count())
        };
        Some(reach(player) - reach(!player))
    }

    fn call(&self) -> Call {
        Call::new("amazons", [grid_argument(self.diagram())])
    }

    fn diagram(&self) -> Option<Diagram> {
        Some(Diagram::Grid(self.0.letters(['x', 'o', '.'], '#')))
    }

    fn move_name(&self, after: &Self) -> String {
        let [before, now] =
            [self, after].map(|position| position.0.planes[0].or(&position.0.planes[1]));
        let cells =
            [before.without(&now), now.without(&before), self.0.cells().without(&after.0.cells())];
        let [from, to, arrow] = cells.map(|cell| self.0.names(&cell, ""));
        format!("{from}-{to}/{arrow}")
    }
}
