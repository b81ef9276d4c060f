//! Proofs of the periods of partizan subtraction games, in which each player has a set of counts to take.
//!
//! A heap depends only on those that one move reaches. So once a stretch of that length comes back,
//! everything after it does.

use crate::pattern::repeats;
use crate::{Game, Outcome, Pair, Player, budget};

/// The preperiod and the period of what `next` gives for a heap from each player's options.
fn period<T: Copy + PartialEq>(
    counts: &Pair<Vec<u64>>,
    limit: usize,
    next: impl Fn(Pair<Vec<T>>) -> T,
) -> Option<(usize, usize)> {
    let reach = usize::try_from(counts.iter().flatten().copied().max().unwrap_or(1)).ok()?;
    let mut found: Vec<T> = Vec::new();
    while found.len() <= limit {
        let length = (2 * found.len() + 16).min(limit.saturating_add(1));
        budget::reserve::<T>(length);
        for heap in found.len()..length {
            budget::spend(counts[Player::Left].len() + counts[Player::Right].len() + 1);
            let after = |&count: &u64| Some(found[(heap as u64).checked_sub(count)? as usize]);
            found.push(next(Pair::from_fn(|p| counts[p].iter().filter_map(after).collect())));
        }
        let is_proved = |&(period, start): &(usize, usize)| reach <= found.len() - period - start;
        if let Some((period, start)) = repeats(&found).find(is_proved) {
            return Some((start, period));
        }
    }
    None
}

/// The preperiod and the period of the values, if the heaps up to `limit` prove them. No count may be 0.
pub fn period_of_values(counts: &Pair<Vec<u64>>, limit: usize) -> Option<(usize, usize)> {
    period(counts, limit, |Pair([left, right])| Game::new(left, right))
}

/// The same for the outcomes, which always have one.
pub fn period_of_outcomes(counts: &Pair<Vec<u64>>, limit: usize) -> Option<(usize, usize)> {
    period(counts, limit, |options: Pair<Vec<Outcome>>| {
        let wins = |p: Player| options[p].iter().any(|option| !option.is_won_by_first(!p));
        Outcome::from_first_player_wins(Pair::from_fn(wins))
    })
}
