//! Clobber: a stone moves onto a neighbouring enemy stone, which is removed.

use crate::rules::board::{Bits, Board, Cells, Look, shown_by, with_bits};
use crate::rules::{Ruleset, Signed};
use crate::{Player, Position};
use std::ops::ControlFlow;

/// Left's stones and Right's.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Clobber<B>(Board<B, 2>);

/// The letters of a board: Left, Right, empty and blocked.
pub const LETTERS: &str = "xo.#";
/// With no more stones, a region is valued sooner than searched.
const SMALL: u32 = 6;
const LOOK: Look<2> = Look { name: "clobber", planes: ['x', 'o'], absent: '.' };

/// A position of Clobber.
pub fn clobber(cells: &Cells) -> Position {
    with_bits!(cells.bits(), B => Position::new(Clobber::<B>(LOOK.board(cells))))
}

impl<B: Bits> Clobber<B> {
    #[inline]
    fn moved(&self, player: Player, from: &B, target: &B) -> Self {
        let (own, enemy) = player.orient(&self.0.planes[0], &self.0.planes[1]);
        Clobber(
            self.0.with(player.orient(own.without(from).or(target), enemy.without(target)).into()),
        )
    }
}

impl<B: Bits> Ruleset for Clobber<B> {
    fn moves(&self, player: Player) -> Vec<Self> {
        let (own, enemy) = player.orient(&self.0.planes[0], &self.0.planes[1]);
        let towards = |step: i32| {
            let targets = own.shifted(step).and(enemy).members().map(B::single);
            targets.map(move |target| self.moved(player, &target.shifted(-step), &target))
        };
        self.0.steps().into_iter().flat_map(towards).collect()
    }

    /// A search meets more positions twice if it takes the moves stone by stone.
    #[inline]
    fn each_good_move(
        &self,
        player: Player,
        mut visit: impl FnMut(Self) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let (own, enemy) = player.orient(&self.0.planes[0], &self.0.planes[1]);
        for target in enemy.and(&self.0.neighbours(own)).members().map(B::single) {
            for from in own.and(&self.0.neighbours(&target)).members().map(B::single) {
                visit(self.moved(player, &from, &target))?;
            }
        }
        ControlFlow::Continue(())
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

    /// Each player's count of moves.
    #[inline]
    fn size(&self) -> usize {
        let [left, right] = &self.0.planes;
        let pairs = |step| left.and(&right.down(step)).or(&right.and(&left.down(step))).count();
        (pairs(1) + pairs(self.0.stride())) as usize
    }

    fn is_small(&self) -> bool {
        self.0.cells().count() <= SMALL
    }

    shown_by!(LOOK);
}
