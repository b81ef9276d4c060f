//! Kōnane: a stone jumps over enemy stones, one or more in one straight line, and removes them.

use crate::rules::board::{Bits, Board, Cells, Look, shown_by, with_bits};
use crate::rules::{Ruleset, Signed, listed};
use crate::{Player, Position};
use std::ops::ControlFlow;

/// Left's stones, Right's, and the empty cells.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Konane<B>(Board<B, 3>);

/// The letters of a board: Left, Right, empty and blocked.
pub const LETTERS: &str = "xo.#";
/// With no more stones, a region is valued sooner than searched.
const SMALL: usize = 8;
const LOOK: Look<3> = Look { name: "konane", planes: ['x', 'o', '.'], absent: '#' };

/// A position of Kōnane.
pub fn konane(cells: &Cells) -> Position {
    with_bits!(cells.bits(), B => Position::new(Konane::<B>(LOOK.board(cells))))
}

impl<B: Bits> Konane<B> {
    /// The stones that can jump in one direction.
    #[inline]
    fn jumpers(&self, player: Player, step: i32) -> B {
        let [left, right, empty] = &self.0.planes;
        let (own, enemy) = player.orient(left, right);
        empty.shifted(-step).and(enemy).shifted(-step).and(own)
    }

    /// Where each player's stones could ever stand, if no stone were in the way or ever taken.
    fn reach(&self) -> [B; 2] {
        let (cells, mut reach) =
            (self.0.cells(), [self.0.planes[0].clone(), self.0.planes[1].clone()]);
        loop {
            let jumped = |own: &B, enemy: &B| {
                self.0.steps().into_iter().fold(own.clone(), |all, step| {
                    all.or(&own.shifted(step).and(enemy).shifted(step).and(&cells))
                })
            };
            let wider = [jumped(&reach[0], &reach[1]), jumped(&reach[1], &reach[0])];
            if wider == reach {
                return reach;
            }
            reach = wider;
        }
    }
}

impl<B: Bits> Ruleset for Konane<B> {
    fn moves(&self, player: Player) -> Vec<Self> {
        listed(|visit| self.each_good_move(player, visit))
    }

    #[inline]
    fn each_good_move(
        &self,
        player: Player,
        mut visit: impl FnMut(Self) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let [left, right, empty] = &self.0.planes;
        let (own, enemy) = player.orient(left, right);
        for step in self.0.steps() {
            for from in self.jumpers(player, step).members().map(B::single) {
                let (mut at, mut taken) = (from.clone(), B::default());
                loop {
                    let over = at.shifted(step).and(enemy);
                    at = over.shifted(step).and(empty);
                    if at.is_empty() {
                        break;
                    }
                    taken = taken.or(&over);
                    let (left, right) =
                        player.orient(own.without(&from).or(&at), enemy.without(&taken));
                    visit(Konane(self.0.with([
                        left,
                        right,
                        empty.or(&from).or(&taken).without(&at),
                    ])))?;
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// A jump touches three neighbouring cells that stones can reach, so it stays in one piece of those.
    fn split(&self, mut region: impl FnMut(Self)) {
        let [left, right] = self.reach();
        let is_live = |cells: &B| !self.0.spread(&left.and(cells)).and(&right).is_empty();
        let give = |cells| {
            if is_live(&cells) {
                region(Konane(self.0.within(&cells)));
            }
        };
        left.or(&right).pieces(|cells| self.0.spread(cells), give);
    }

    fn normalised(&self) -> Signed<Self> {
        self.0.least_image_or_colouring().map(Konane)
    }

    fn size(&self) -> usize {
        self.0.planes[0].or(&self.0.planes[1]).count() as usize
    }

    fn is_small(&self) -> bool {
        self.size() <= SMALL
    }

    /// The player's first jumps less the opponent's.
    fn promise(&self, player: Player) -> Option<i64> {
        let count = |p, step| i64::from(self.jumpers(p, step).count());
        Some(
            self.0.steps().into_iter().map(|step| count(player, step) - count(!player, step)).sum(),
        )
    }

    shown_by!(LOOK);
}
