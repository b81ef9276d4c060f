//! Sums and negatives of sides. The components of a sum are the pairs of the summands' components.

use super::canonical::Stoppers;
use super::fusion::intern;
use super::store::{Part, Side};
use crate::graph::Link;
use crate::table::{Memo, remembered};
use crate::{Game, Player, Solver, budget};
use std::sync::Arc;

/// Adds sides in which draws count for one player.
pub(super) struct Adder {
    stoppers: Stoppers,
    sums: Arc<Memo<(Side, Side, Player), Side>>,
    favoured: Player,
}

impl Adder {
    pub(super) fn new(favoured: Player) -> Adder {
        Adder { stoppers: Stoppers::of_solver(), sums: Solver::table(), favoured }
    }

    pub(super) fn sum(&self, g: Side, h: Side) -> Side {
        match (g, h) {
            (Side::Short(g), Side::Short(h)) => Side::Short(g + h),
            (Side::Short(x), _) if x.is_number() => h.image(x, false),
            (_, Side::Short(_)) => self.sum(h, g),
            _ => {
                let known = self.sums.get(&(g, h, self.favoured));
                known.unwrap_or_else(|| budget::deeper(|| self.new_sum(g, h)))
            }
        }
    }

    fn new_sum(&self, g: Side, h: Side) -> Side {
        let ((gs, g_place), (hs, h_place)) = (g.component(), h.component());
        let (gs, hs, g_part, h_part) = (Vec::from_iter(gs), Vec::from_iter(hs), g.part(), h.part());
        let Some(count) = g_part.len().checked_mul(h_part.len()) else {
            budget::too_large("a graph may have 2^31 positions")
        };
        let width = h_part.len();
        let product = Part::from_fn(count, |node, p| {
            let (i, j) = (node / width, node % width);
            let in_g = g_part.moves(i, p).iter().map(|&link| match link {
                Link::Inner(i) => Link::Inner(i * width + j),
                Link::Outer(exit) => Link::Outer(self.sum(exit, hs[j as usize])),
            });
            let in_h = h_part.moves(j, p).iter().map(|&link| match link {
                Link::Inner(j) => Link::Inner(i * width + j),
                Link::Outer(exit) => Link::Outer(self.sum(gs[i as usize], exit)),
            });
            Vec::from_iter(in_g.chain(in_h))
        });
        let sums = self.stoppers.sides(&product, self.favoured);
        let pairs = gs.iter().flat_map(|&g| hs.iter().map(move |&h| (g, h)));
        for ((g, h), &sum) in pairs.zip(&sums) {
            self.sums.insert((g, h, self.favoured), sum);
        }
        sums[(g_place * width + h_place) as usize]
    }
}

impl Side {
    pub(super) fn negated(self) -> Side {
        self.image(Game::zero(), true)
    }

    /// This side or its negative, plus a number. Neither changes the shape of the graph.
    fn image(self, number: Game, is_negated: bool) -> Side {
        #[derive(Default)]
        struct Images;
        if let Side::Short(game) = self {
            return Side::Short(number + if is_negated { -game } else { game });
        }
        if !is_negated && number == Game::zero() {
            return self;
        }
        let (mut members, place) = self.component();
        let images: Arc<[Side]> = remembered(Images, (members.next(), number, is_negated), || {
            let part = self.part();
            let image = Part::from_fn(part.len(), |node, p| {
                let moves = part.moves(node, if is_negated { !p } else { p }).iter();
                Vec::from_iter(moves.map(|link| link.map(|exit| exit.image(number, is_negated))))
            });
            intern(&image).into()
        });
        images[place as usize]
    }
}
