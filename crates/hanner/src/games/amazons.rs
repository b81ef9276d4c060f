//! Amazons: an amazon moves like a chess queen, then shoots an arrow in the same way to block a cell.

use crate::rules::board::{Bits, Board, Cells, Look, shown_by, with_bits};
use crate::rules::{Ruleset, Signed};
use crate::{Player, Position};

/// Left's amazons, Right's, and the empty cells.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Amazons<B>(Board<B, 3>);

/// The letters of a board: Left, Right, empty and blocked.
pub const LETTERS: &str = "xo.#";
/// With no more empty cells, a region is valued sooner than searched.
const SMALL: usize = 4;
const LOOK: Look<3> = Look { name: "amazons", planes: ['x', 'o', '.'], absent: '#' };

/// A position of Amazons.
pub fn amazons(cells: &Cells) -> Position {
    with_bits!(cells.bits(), B => Position::new(Amazons::<B>(LOOK.board(cells))))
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
        self.0.least_image_or_colouring().map(Amazons)
    }

    fn size(&self) -> usize {
        self.0.planes[2].count() as usize
    }

    fn is_small(&self) -> bool {
        self.size() <= SMALL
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

    shown_by!(LOOK);
}
