//! NoGo: a move places a stone, and may leave no chain of either colour without a liberty.

use crate::error::{Error, Result};
use crate::rules::board::{Bits, Board, Cells, Look, shown_by, with_bits};
use crate::rules::{Ruleset, Signed, listed};
use crate::{Player, Position};
use std::ops::ControlFlow;

/// Left's stones, Right's, and the empty cells.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct NoGo<B>(Board<B, 3>);

/// The letters of a board: Left, Right, empty and blocked.
pub const LETTERS: &str = "xo.#";
/// With no more empty cells, a region is valued sooner than searched.
const SMALL: usize = 5;
const LOOK: Look<3> = Look { name: "nogo", planes: ['x', 'o', '.'], absent: '#' };

/// A position of NoGo, in which every chain has a liberty.
pub fn nogo(cells: &Cells) -> Result<Position> {
    with_bits!(cells.bits(), B => NoGo::<B>(LOOK.board(cells)).checked().map(Position::new))
}

impl<B: Bits> NoGo<B> {
    fn empty(&self) -> &B {
        &self.0.planes[2]
    }

    fn checked(self) -> Result<Self> {
        let mut smothered = B::default();
        for stones in &self.0.planes[..2] {
            let breathing = stones
                .reached(self.0.spread(self.empty()).and(stones), |cells| self.0.spread(cells));
            smothered = smothered.or(&stones.without(&breathing));
        }
        let Some(stone) = smothered.first() else { return Ok(self) };
        let [row, column] =
            [stone / self.0.stride(), stone % self.0.stride()].map(|i| i as usize + 1);
        Err(Error::Board { row, column, problem: "this stone's chain has no liberty".into() })
    }

    /// Gives the liberties of each of `player`'s chains.
    fn liberties(&self, player: Player, mut of_chain: impl FnMut(B)) {
        let spread = |cells: &B| self.0.spread(cells);
        self.0.planes[player as usize]
            .pieces(spread, |chain| of_chain(spread(&chain).and(self.empty())));
    }

    /// Where `player` may play. A cell that is barred stays so, as no chain ever leaves the board.
    fn legal(&self, player: Player) -> B {
        let mut legal = B::default();
        for step in self.0.steps() {
            legal = legal.or(&self.empty().and(&self.empty().shifted(step)));
        }
        self.liberties(player, |liberties| {
            if liberties.count() > 1 {
                legal = legal.or(&liberties);
            }
        });
        self.liberties(!player, |liberties| {
            if liberties.count() == 1 {
                legal = legal.without(&liberties);
            }
        });
        legal
    }
}

impl<B: Bits> Ruleset for NoGo<B> {
    fn moves(&self, player: Player) -> Vec<Self> {
        listed(|visit| self.each_good_move(player, visit))
    }

    #[inline]
    fn each_good_move(
        &self,
        player: Player,
        visit: impl FnMut(Self) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let after = |stone: B| {
            let mut planes = self.0.planes.clone();
            planes[player as usize] = planes[player as usize].or(&stone);
            planes[2] = planes[2].without(&stone);
            NoGo(self.0.with(planes))
        };
        self.legal(player).members().map(B::single).map(after).try_for_each(visit)
    }

    /// To a stone, a neighbour of the other colour is no different from the edge.
    fn split(&self, mut region: impl FnMut(Self)) {
        let [left, right, empty] = &self.0.planes;
        let linked = |cells: &B| {
            let near = |plane: &B| self.0.spread(&cells.and(plane));
            near(empty).or(&near(left).without(right)).or(&near(right).without(left))
        };
        self.0.cells().pieces(linked, |cells| {
            // A last empty cell is the last liberty of all around it.
            if cells.and(empty).count() > 1 {
                region(NoGo(self.0.within(&cells)));
            }
        });
    }

    fn normalised(&self) -> Signed<Self> {
        self.0.least_image_or_colouring().map(NoGo)
    }

    fn size(&self) -> usize {
        self.empty().count() as usize
    }

    fn is_small(&self) -> bool {
        self.size() <= SMALL
    }

    fn lead(&self, player: Player) -> Option<i64> {
        Some(-i64::from(self.legal(!player).count()))
    }

    fn promise(&self, player: Player) -> Option<i64> {
        Some(i64::from(self.legal(player).count()) - i64::from(self.legal(!player).count()))
    }

    shown_by!(LOOK);
}
