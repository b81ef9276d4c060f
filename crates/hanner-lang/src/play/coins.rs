//! Play in coin rows.

use super::{Playable, Step};
use crate::value::{List, ScoredBoard};
use crate::{Result, Value};
use hanner::rules::coins::{Coins, Row, Take};
use hanner::{Number, Player, budget};

/// The rows, and the points so far.
type Rows<'a> = (&'a Coins, &'a Number);

fn take((coins, points): Rows, player: Player, take: Take) -> Step {
    let (after, coin) = coins.after(take);
    let to = ScoredBoard::Coins(after).with(points + player.sign(coin));
    Step { label: format!("{} {}", take.row + 1, take.end), to, next: !player }
}

/// A pass leaves the same coins. Where none is worth taking, the opponent passes too, and the game ends.
fn pass((coins, points): Rows, player: Player) -> Option<Step> {
    if !coins.has_passes() || coins.coin_count() == 0 {
        return None;
    }
    let left =
        if coins.margin().is_zero() { Coins::default().with_passes() } else { coins.clone() };
    Some(Step {
        label: "pass".into(),
        to: ScoredBoard::Coins(left).with(points.clone()),
        next: !player,
    })
}

impl Playable for Rows<'_> {
    fn moves(&self, player: Player) -> Result<Vec<Step>> {
        Ok(self.0.takes().map(|end| take(*self, player, end)).chain(pass(*self, player)).collect())
    }

    fn best_moves(&self, player: Player, most: usize) -> Result<Vec<Step>> {
        let takes = self.0.best_takes().into_iter().map(|end| take(*self, player, end));
        let ends_the_game =
            |step: &Step| step.to.as_coins().is_ok_and(|(left, _)| left.coin_count() == 0);
        Ok(takes.chain(pass(*self, player).filter(ends_the_game)).take(most).collect())
    }

    fn parts(&self) -> Result<Vec<Value>> {
        Ok(self
            .0
            .parts()
            .map(Value::from)
            .chain((!self.1.is_zero()).then(|| self.1.clone().into()))
            .collect())
    }
}

/// Who takes which coin. It holds no positions, so that a million coins take linear time.
pub(super) fn best_line(coins: &Coins, first: Player) -> Vec<List> {
    let (line, mut coins) = (coins.best_line(), coins.clone());
    let (players, ends) = ([first, !first].map(Value::from), ["left", "right"].map(Value::from));
    let row = |(turn, take): (usize, Take)| {
        budget::tick();
        List::from_iter([
            players[turn % 2].clone(),
            coins.take(take).into(),
            take.row.into(),
            ends[take.end as usize].clone(),
        ])
    };
    let mut rows: Vec<List> = line.into_iter().enumerate().map(row).collect();
    // Where one player does best to pass, so does the other.
    if coins.coin_count() > 0 {
        for turn in rows.len()..rows.len() + 2 {
            let (no_coin, no_row) = (0_i64.into(), List::default().into());
            rows.push(List::from_iter([players[turn % 2].clone(), no_coin, no_row, "pass".into()]));
        }
    }
    rows
}

pub(super) fn picture(coins: &Coins) -> String {
    let line = |(number, row): (usize, &Row)| {
        row.iter().fold(format!("row {number}:"), |line, coin| line + &format!(" {coin}")) + "\n"
    };
    (1..).zip(coins.rows()).map(line).collect()
}
