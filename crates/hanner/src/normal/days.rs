//! The values born by each day.

use super::Game;
use crate::error::{Result, undefined};
use crate::{Player, Random};
use rustc_hash::FxHashSet;
use std::sync::OnceLock;

/// The values born by day `n`, for `n` up to 3: the oldest first, then in the fixed order.
pub fn day(n: usize) -> Result<&'static [Game]> {
    static DAYS: [OnceLock<Vec<Game>>; 4] = [const { OnceLock::new() }; 4];
    let Some(known) = DAYS.get(n) else {
        return undefined(format!(
            "day {n} has far too many values to list; days 0 to 3 can be listed"
        ));
    };
    let earlier = if n == 0 { &[] } else { day(n - 1)? };
    Ok(known.get_or_init(|| {
        let sides = antichains(earlier);
        let mut born = FxHashSet::default();
        for left in &sides {
            born.extend(
                sides.iter().map(|right| Game::new(left.iter().copied(), right.iter().copied())),
            );
        }
        born.retain(|game| !earlier.contains(game));
        [earlier, &Game::listed(born)].concat()
    }))
}

/// Every set of pairwise incomparable games.
fn antichains(games: &[Game]) -> Vec<Vec<Game>> {
    let mut chains = vec![Vec::new()];
    for game in games {
        let fitting = chains
            .iter()
            .filter(|chain| chain.iter().all(|g: &Game| g.partial_cmp(game).is_none()));
        let longer: Vec<Vec<Game>> = fitting.map(|chain| [chain, &[*game][..]].concat()).collect();
        chains.extend(longer);
    }
    chains
}

/// A value born on day 4 and no earlier. Each side is drawn as one to four day-3 values, so the
/// choice is not uniform over day 4, nearly all of whose values have dozens of options.
pub fn random_day_4(random: &mut Random) -> Game {
    let options = day(3).expect("day 3 can be listed");
    loop {
        let game = Game::from_options(|_: Player| {
            (0..=random.below(4)).map(|_| options[random.below(options.len())]).collect::<Vec<_>>()
        });
        if game.birthday() == 4.into() {
            return game;
        }
    }
}
