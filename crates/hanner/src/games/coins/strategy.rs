//! What a rule of thumb secures against the best replies.

use super::{Coins, Take, greedy};
use crate::error::{Error, Result, undefined};
use crate::table::grow_within_budget;
use crate::{Number, Player, budget};
use rustc_hash::FxHashMap;
use std::str::FromStr;

/// A well-known strategy for the first player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strategy {
    /// In one even row, take all the odd-numbered coins or all the even-numbered, whichever are richer.
    Parity,
    /// Take the largest end.
    Greedy,
    /// In even rows, open the one with the largest margin, and then answer in the opponent's
    /// row, always as best play on that row alone would.
    Opener,
}

impl FromStr for Strategy {
    type Err = Error;

    fn from_str(name: &str) -> Result<Strategy> {
        match name.to_lowercase().as_str() {
            "parity" => Ok(Strategy::Parity),
            "greedy" => Ok(Strategy::Greedy),
            "opener" => Ok(Strategy::Opener),
            _ => undefined(format!(
                "`{name}` is no strategy: choose \"parity\", \"greedy\", \"opener\", or give a function"
            )),
        }
    }
}

impl Coins {
    /// The margin that the first player secures with a strategy, however its ties are broken.
    pub fn guarantee(&self, strategy: Strategy) -> Result<Number> {
        self.require_no_passes("a strategy")?;
        let rows: Vec<_> = self.rows.iter().filter(|row| !row.is_empty()).collect();
        let all_even = rows.iter().all(|row| row.len() % 2 == 0);
        match strategy {
            Strategy::Parity if rows.len() > 1 || !all_even => undefined(
                "the parity strategy applies only to one row with an even number of coins",
            ),
            Strategy::Parity => Ok(rows
                .iter()
                .flat_map(|row| row.chunks(2))
                .map(|two| &two[0] - &two[1])
                .sum::<Number>()
                .abs()),
            Strategy::Greedy if let [row] = rows[..] => Ok(greedy::secured(row)),
            Strategy::Greedy => self.guarantee_with(|position, _| Ok(position.largest_ends())),
            Strategy::Opener if !all_even => {
                undefined("the opener's strategy applies only to rows with even numbers of coins")
            }
            // In one row it is best play.
            Strategy::Opener if rows.len() == 1 => Ok(self.margin()),
            Strategy::Opener => {
                self.guarantee_with(|position, last| Ok(position.opener_takes(last)))
            }
        }
    }

    /// The margin that the first player secures by always making one of the moves that `choose`
    /// gives, for the position and the opponent's last move. It must give a possible move.
    pub fn guarantee_with<E: From<Error>>(
        &self,
        choose: impl FnMut(&Coins, Option<Take>) -> std::result::Result<Vec<Take>, E>,
    ) -> std::result::Result<Number, E> {
        self.require_no_passes("a strategy")?;
        Follower { choose, known: FxHashMap::default() }.moving(self, None)
    }

    fn largest_ends(&self) -> Vec<Take> {
        let largest = self.takes().map(|take| self.coin(take)).max().flatten();
        self.takes().filter(|&take| self.coin(take) == largest).collect()
    }

    fn opener_takes(&self, last: Option<Take>) -> Vec<Take> {
        let mut rows: Vec<(usize, Coins)> =
            self.parts().enumerate().filter(|(_, row)| row.coin_count() > 0).collect();
        if let Some(last) = last.filter(|last| !self.rows[last.row].is_empty()) {
            rows.retain(|(index, _)| *index == last.row);
        }
        let largest = rows.iter().map(|(_, row)| row.margin()).max();
        rows.retain(|(_, row)| Some(row.margin()) == largest);
        rows.iter()
            .flat_map(|(row, coins)| {
                coins.best_takes().into_iter().map(|take| Take { row: *row, ..take })
            })
            .collect()
    }
}

struct Follower<F> {
    choose: F,
    /// What the follower secures in positions where the opponent is to move.
    known: FxHashMap<Coins, Number>,
}

impl<E: From<Error>, F: FnMut(&Coins, Option<Take>) -> std::result::Result<Vec<Take>, E>>
    Follower<F>
{
    fn moving(&mut self, position: &Coins, last: Option<Take>) -> std::result::Result<Number, E> {
        if position.coin_count() == 0 {
            return Ok(Number::ZERO);
        }
        let mut results = Vec::new();
        for take in (self.choose)(position, last)? {
            if position.coin(take).is_none() {
                let rows = crate::notation::abridged(format!("{:?}", position.rows));
                undefined(format!(
                    "the strategy takes from row {}, which has no coin in the position {rows}",
                    take.row
                ))?;
            }
            let (after, coin) = position.after(take);
            results.push(coin + budget::deeper(|| self.waiting(after))?);
        }
        Ok(Player::Right
            .best(results)
            .map_or_else(|| undefined("the strategy gives no move"), Ok)?)
    }

    fn waiting(&mut self, position: Coins) -> std::result::Result<Number, E> {
        if let Some(known) = self.known.get(&position) {
            return Ok(known.clone());
        }
        let mut results = Vec::new();
        for take in position.takes() {
            let (after, coin) = position.after(take);
            results.push(self.moving(&after, Some(take))? - coin);
        }
        let secured = Player::Right.best(results).unwrap_or_default();
        grow_within_budget(&mut self.known).insert(position, secured.clone());
        Ok(secured)
    }
}
