//! Amazons: an amazon moves like a chess queen, then shoots an arrow in the same way to block a cell.

use crate::rules::board::{Bits, Board, Cells, Look, shown_by, with_bits};
use crate::rules::{Ruleset, Signed, listed};
use crate::{Player, Position};
use std::ops::ControlFlow;

/// Left's amazons, Right's, and the empty cells.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Amazons<B>(Board<B, 3>);

/// The letters of a board: Left, Right, empty and blocked.
pub const LETTERS: &str = "xo.#";
/// With no more cells, a region is valued sooner than searched.
const SMALL: u32 = 6;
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

    /// The empty cells that `player`'s amazons could ever enter, if the opponent's stayed.
    #[inline]
    fn range(&self, player: Player) -> B {
        let (own, empty) = (&self.0.planes[player as usize], &self.0.planes[2]);
        own.or(empty).reached(own.clone(), |cells| self.0.spread_diagonally(cells)).and(empty)
    }

    /// How many of `cells` the amazons can fill by stepping on and shooting back, which opens no way for
    /// the opponent. Each keeps to the wall, and enters a dead end last.
    #[inline]
    fn steps_within(&self, amazons: &B, mut cells: B) -> u32 {
        let all = cells.count();
        for mut at in amazons.members().map(B::single) {
            let exits = |cell: &B, cells: &B| self.0.spread_diagonally(cell).and(cells);
            let wall_first = |cell: &B, cells: &B| exits(cell, cells).count().wrapping_sub(2);
            while let Some(next) = exits(&at, &cells)
                .members()
                .map(B::single)
                .min_by_key(|next| wall_first(next, &cells))
            {
                (cells, at) = (cells.without(&next), next);
            }
        }
        all - cells.count()
    }
}

impl<B: Bits> Ruleset for Amazons<B> {
    fn moves(&self, player: Player) -> Vec<Self> {
        listed(|visit| self.each_good_move(player, visit))
    }

    #[inline]
    fn each_good_move(
        &self,
        player: Player,
        mut visit: impl FnMut(Self) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let (own, empty) = (&self.0.planes[player as usize], &self.0.planes[2]);
        for from in own.members().map(B::single) {
            for to in self.queen_moves(&from, empty).members().map(B::single) {
                let empty = empty.or(&from).without(&to);
                for arrow in self.queen_moves(&to, &empty).members().map(B::single) {
                    let mut planes = self.0.planes.clone();
                    (planes[player as usize], planes[2]) =
                        (own.without(&from).or(&to), empty.without(&arrow));
                    visit(Amazons(self.0.with(planes)))?;
                }
            }
        }
        ControlFlow::Continue(())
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
        self.0.cells().count() <= SMALL
    }

    /// Each of the opponent's moves uses up a cell of his range, and he cannot touch the others.
    fn lead(&self, player: Player) -> Option<i64> {
        let (own, range) = (&self.0.planes[player as usize], self.range(!player));
        Some(
            i64::from(self.steps_within(own, self.0.planes[2].without(&range)))
                - i64::from(range.count()),
        )
    }

    /// The cells that the player reaches in one move, and twice those in the end, less the opponent's.
    fn promise(&self, player: Player) -> Option<i64> {
        let reach = |p: Player| {
            let at_once = self.queen_moves(&self.0.planes[p as usize], &self.0.planes[2]);
            i64::from(at_once.count() + 2 * self.range(p).count())
        };
        Some(reach(player) - reach(!player))
    }

    shown_by!(LOOK);
}
