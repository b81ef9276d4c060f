//! Clobber: a stone moves onto a neighbouring enemy stone, which is removed.

use super::board::{Bits, Board, Cells, grid_argument, with_bits};
use super::{Call, Diagram, Ruleset, Signed};
use crate::{Player, Position};

/// Left's stones and Right's.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Clobber<B>(Board<B, 2>);

/// The letters of a board: Left, Right, empty and blocked.
pub const LETTERS: &str = "xo.#";

/// A position of Clobber.
pub fn clobber(cells: &Cells) -> Position {
    with_bits!(cells.bits(), B => Position::new(Clobber::<B>(Board::from_cells(cells, ['x', 'o']))))
}

impl<B: Bits> Ruleset for Clobber<B> {
    fn moves(&self, player: Player) -> Vec<Self> {
        let (own, enemy) = player.orient(&self.0.planes[0], &self.0.planes[1]);
        let mut moves = Vec::new();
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
        let live = |cells| {
            Some(self.0.within(&cells)).filter(|board| !board.planes.iter().any(B::is_empty))
        };
        self.0.cells().pieces(
            |cells| self.0.spread(cells),
            |cells| live(cells).into_iter().map(Clobber).for_each(&mut region),
        );
    }

    fn normalised(&self) -> Signed<Self> {
        let image = self.0.least_image_or_colouring();
        image.with(Clobber(image.position.clone()))
    }

    fn size(&self) -> usize {
        self.0.cells().count() as usize
    }

    fn is_small(&self) -> bool {
        self.size() <= 6
    }

    fn call(&self) -> Call {
        Call::new("clobber", [grid_argument(self.diagram())])
    }

    fn diagram(&self) -> Option<Diagram> {
        Some(Diagram::Grid(self.0.letters(['x', 'o'], '.')))
    }

    fn move_name(&self, after: &Self) -> String {
        let from = self.0.cells().without(&after.0.cells());
        let to =
            self.0.planes[0].and(&after.0.planes[1]).or(&self.0.planes[1].and(&after.0.planes[0]));
        format!("{}-{}", self.0.names(&from, ""), self.0.names(&to, ""))
    }
}
