//! Clobber: a stone moves onto a neighbouring enemy stone, which is removed.

use crate::rules::board::{Bits, Board, Cells, Look, shown_by, with_bits};
use crate::rules::{Ruleset, Signed};
use crate::{Player, Position};

/// Left's stones and Right's.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Clobber<B>(Board<B, 2>);

/// The letters of a board: Left, Right, empty and blocked.
pub const LETTERS: &str = "xo.#";
/// With no more stones, a region is valued sooner than searched.
const SMALL: usize = 6;
const LOOK: Look<2> = Look { name: "clobber", planes: ['x', 'o'], absent: '.' };

/// A position of Clobber.
pub fn clobber(cells: &Cells) -> Position {
    with_bits!(cells.bits(), B => Position::new(Clobber::<B>(LOOK.board(cells))))
}

impl<B: Bits> Ruleset for Clobber<B> {
    fn moves(&self, player: Player) -> Vec<Self> {
        let (own, enemy) = player.orient(&self.0.planes[0], &self.0.planes[1]);
        let mut moves = Vec::with_capacity(2 * own.count() as usize);
        for step in self.0.steps() {
            for target in own.shifted(step).and(enemy).members().map(B::single) {
                let planes = player.orient(
                    own.without(&target.shifted(-step)).or(&target),
                    enemy.without(&target),
                );
                moves.push(Clobber(self.0.with(planes.into())));
            }
        }
        moves
    }

    fn split(&self, mut region: impl FnMut(Self)) {
        let give = |cells: B| {
            let board = self.0.within(&cells);
            if !board.planes.iter().any(B::is_empty) {
                region(Clobber(board));
            }
        };
        self.0.cells().pieces(|cells| self.0.spread(cells), give);
    }

    fn normalised(&self) -> Signed<Self> {
        self.0.least_image_or_colouring().map(Clobber)
    }

    fn size(&self) -> usize {
        self.0.cells().count() as usize
    }

    fn is_small(&self) -> bool {
        self.size() <= SMALL
    }

    shown_by!(LOOK);
}
