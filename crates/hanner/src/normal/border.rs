//! Cuts for games with cycles. Each is infinite, or the cut of a short game below.

use super::Game;
use super::stops::{Cut, NO_OPTIONS, is_exact, simplest_between};
use crate::{Number, Pair, Player};
use std::cmp::Ordering;
use std::ops::Neg;

/// The border between the numbers x for which a player wins `G - x` moving first and the others, from
/// that player's side.
#[derive(Clone, Copy)]
pub(crate) struct Border {
    key: i32,
    /// The game and the player whose cut it is, and whether that is negated.
    source: Option<(Game, Player, bool)>,
}

impl Border {
    /// That of a player with no move.
    pub(crate) const LEAST: Border = Border { key: NO_OPTIONS, source: None };

    #[inline]
    pub(crate) fn of(game: Game) -> Pair<Border> {
        let keys = game.node().header().keys;
        Pair::from_fn(|p| Border { key: keys[p], source: Some((game, p, false)) })
    }

    fn cut(self) -> Option<Cut> {
        let (game, player, is_negated) = self.source?;
        Some(if is_negated { -game.cut(player) } else { game.cut(player) })
    }

    /// The number that it lies at, if it is finite.
    pub(crate) fn number(self) -> Option<Number> {
        self.cut().map(|cut| cut.stop)
    }

    /// The simplest number that neither player wins against moving first, if there is one.
    #[inline]
    pub(crate) fn number_between(borders: Pair<Border>) -> Option<Game> {
        let has_gap = borders[Player::Left] < -borders[Player::Right];
        has_gap.then(|| Game::dyadic(&simplest_between(&borders.map(Border::cut))))
    }
}

impl Neg for Border {
    type Output = Border;

    #[inline]
    fn neg(self) -> Border {
        let source = self.source.map(|(game, player, is_negated)| (game, player, !is_negated));
        Border { key: -self.key, source }
    }
}

impl Ord for Border {
    #[inline]
    fn cmp(&self, other: &Border) -> Ordering {
        if self.key != other.key || is_exact(self.key) {
            return self.key.cmp(&other.key);
        }
        self.cut().cmp(&other.cut())
    }
}

impl PartialOrd for Border {
    #[inline]
    fn partial_cmp(&self, other: &Border) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Border {
    fn eq(&self, other: &Border) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Border {}
