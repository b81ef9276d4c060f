//! Toads and Frogs: toads move right and frogs left, a step or a hop over one of the others.

use crate::rules::board::{Bits, Board, Cells, Look, shown_by, with_bits};
use crate::rules::{Ruleset, Signed};
use crate::{Game, Player, Position};

/// The toads, the frogs, and the empty cells. Each row is a strip of its own.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ToadsAndFrogs<B>(Board<B, 3>);

/// The letters of a strip: Left's toad, Right's frog, empty and blocked.
pub const LETTERS: &str = "TF.#";
/// With no more cells, a region is valued sooner than searched.
const SMALL: usize = 10;
const LOOK: Look<3> = Look { name: "toads_and_frogs", planes: ['T', 'F', '.'], absent: '#' };

/// A position of Toads and Frogs.
pub fn toads_and_frogs(cells: &Cells) -> Position {
    with_bits!(cells.bits(), B => Position::new(ToadsAndFrogs::<B>(LOOK.board(cells))))
}

impl<B: Bits> ToadsAndFrogs<B> {
    /// The animals that can never move, and over which none can ever hop: walls, in effect.
    fn stuck(&self) -> B {
        let ([toads, frogs, empty], cells) = (&self.0.planes, self.0.cells());
        // Suppose that all are stuck, and strike out those whose way could then clear.
        let mut stuck = cells.without(empty);
        loop {
            let free = cells.without(&stuck);
            let mut loose = B::default();
            for (own, enemy, step) in [(toads, frogs, 1), (frogs, toads, -1)] {
                let before_free = free.shifted(-step);
                let hurdles = enemy.and(&before_free).and(&own.or(&free).shifted(step));
                loose = loose.or(&own.and(&before_free.or(&hurdles.shifted(-step)))).or(&hurdles);
            }
            if loose.and(&stuck).is_empty() {
                return stuck;
            }
            stuck = stuck.without(&loose);
        }
    }
}

impl<B: Bits> Ruleset for ToadsAndFrogs<B> {
    fn moves(&self, player: Player) -> Vec<Self> {
        let [toads, frogs, empty] = &self.0.planes;
        let ((own, enemy), step) = (player.orient(toads, frogs), player.sign(1));
        let sliders = empty.shifted(-step).and(own).members().map(|from| (from, step));
        let hoppers = empty
            .shifted(-step)
            .and(enemy)
            .shifted(-step)
            .and(own)
            .members()
            .map(|from| (from, 2 * step));
        let after = |(from, distance)| {
            let (from, mut planes) = (B::single(from), self.0.planes.clone());
            let to = from.shifted(distance);
            (planes[player as usize], planes[2]) =
                (own.without(&from).or(&to), empty.without(&to).or(&from));
            ToadsAndFrogs(self.0.with(planes))
        };
        sliders.chain(hoppers).map(after).collect()
    }

    fn split(&self, mut region: impl FnMut(Self)) {
        let give = |cells: B| {
            if !cells.without(&self.0.planes[2]).is_empty() {
                region(ToadsAndFrogs(self.0.within(&cells)));
            }
        };
        self.0
            .cells()
            .without(&self.stuck())
            .pieces(|cells| cells.or(&cells.up(1)).or(&cells.down(1)), give);
    }

    /// A strip in a mirror, with the species exchanged, is its negative.
    fn normalised(&self) -> Signed<Self> {
        let cells = self.0.cells();
        let (Some(first), Some(last)) = (cells.first(), cells.last()) else {
            return Signed::plain(self.clone());
        };
        let (length, planes) =
            (last - first + 1, self.0.planes.each_ref().map(|plane| plane.down(first)));
        let mirrored = [1, 0, 2].map(|i: usize| planes[i].reversed(length));
        Signed {
            negated: mirrored < planes,
            position: ToadsAndFrogs(Board::new(1, length, planes.min(mirrored))),
        }
    }

    /// With one species in a strip, each animal passes every empty cell ahead of it.
    fn value_by_theorem(&self) -> Option<Game> {
        let [toads, frogs, empty] = &self.0.planes;
        if self.0.size() != (1, self.0.cells().count()) || !toads.is_empty() && !frogs.is_empty() {
            return None;
        }
        let behind = |cell| i64::from(empty.and(&B::below(cell)).count());
        let toad_moves: i64 =
            toads.members().map(|cell| i64::from(empty.count()) - behind(cell)).sum();
        Some(Game::from(toad_moves - frogs.members().map(behind).sum::<i64>()))
    }

    fn size(&self) -> usize {
        self.0.cells().count() as usize
    }

    fn is_small(&self) -> bool {
        self.size() <= SMALL
    }

    shown_by!(LOOK);
}
