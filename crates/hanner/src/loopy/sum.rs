//! Sums and negatives of sides. The components of a sum are the pairs of the summands' components.

use super::canonical::Stoppers;
use super::fusion::intern;
use super::store::{Part, Side};
use crate::graph::{Link, Numbering};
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
        // What lies below a side that is no stopper is solved with it, so that is best done once.
        let is_inner = |a: Side, b: Side| {
            a.shares_component(g) && b.shares_component(h)
                || !(a.is_stopper() && b.is_stopper() || a.is_number() || b.is_number())
        };
        let (mut pairs, mut product) = (Numbering::of([(g, h)]), Part::default());
        while let Some((a, b)) = pairs.get(product.len()) {
            for p in Player::BOTH {
                let moves = a.live_moves(p).map(|a| (a, b)).chain(b.live_moves(p).map(|b| (a, b)));
                product.push(moves.map(|(a, b)| match is_inner(a, b) {
                    true => Link::Inner(pairs.number((a, b))),
                    false => Link::Outer(self.sum(a, b)),
                }));
            }
        }
        let sums = self.stoppers.sides(&product, self.favoured);
        for (&(a, b), &sum) in pairs.things().iter().zip(&sums) {
            self.sums.insert((a, b, self.favoured), sum);
        }
        sums[0]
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
            let part = self.part().expect("it is not short");
            let image = Part::from_fn(part.len(), |node, p| {
                let moves = part.moves(node, if is_negated { !p } else { p }).iter();
                Vec::from_iter(moves.map(|link| link.map(|exit| exit.image(number, is_negated))))
            });
            intern(&image).into()
        });
        images[place as usize]
    }
}
