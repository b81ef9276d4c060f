//! The fixed order in which games are listed. It depends on the values alone, never on their ids.

use super::Game;
use crate::table::remembered;
use crate::{Pair, Player, budget};
use std::cmp::{Ordering, Reverse};
use std::sync::Arc;

impl Game {
    /// A total order: number-up-stars first, then other forms by their stops and their options.
    pub fn listing_cmp(self, other: Game) -> Ordering {
        if self == other {
            return Ordering::Equal;
        }
        let fields = |game: Game| {
            let nus = game.as_number_up_star()?;
            Some((&nus.number, nus.ups.unsigned_abs(), Reverse(nus.ups), nus.nimber))
        };
        match (fields(self), fields(other)) {
            (Some(a), Some(b)) => a.cmp(&b),
            (None, None) => budget::deeper(|| self.form_cmp(other)),
            (a, b) => a.is_none().cmp(&b.is_none()),
        }
    }

    fn form_cmp(self, other: Game) -> Ordering {
        let stops = |game: Game| Pair::from_fn(|p| game.stop(p));
        stops(self).cmp(&stops(other)).then_with(|| {
            let options = |p| {
                let (a, b) = (self.options(p), other.options(p));
                let difference = a.iter().zip(b.iter()).find(|(a, b)| a != b);
                a.len()
                    .cmp(&b.len())
                    .then_with(|| difference.map_or(Ordering::Equal, |(a, b)| a.listing_cmp(*b)))
            };
            options(Player::Left).then_with(|| options(Player::Right))
        })
    }

    pub(super) fn listed(games: impl IntoIterator<Item = Game>) -> Vec<Game> {
        let mut games: Vec<Game> = games.into_iter().collect();
        games.sort_by(|a, b| a.listing_cmp(*b));
        games
    }

    /// The options of `player` in the canonical form, in the fixed order.
    pub fn options(self, player: Player) -> Arc<[Game]> {
        #[derive(Default)]
        struct Lists;
        let moves = self.moves(player);
        // Ordering forms needs their own options in order, and so on down: remember those lists.
        if moves.iter().filter(|option| option.as_number_up_star().is_none()).count() < 2 {
            return Game::listed(moves).into();
        }
        remembered(Lists, (self, player), || Game::listed(moves).into())
    }
}
