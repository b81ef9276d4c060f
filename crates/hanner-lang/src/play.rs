//! Moves and best play for any value that is a game, behind one set of functions.

use crate::value::{List, ScoredBoard};
use crate::{Result, Value};
use hanner::rules::coins::{Coins, Take};
use hanner::{Game, Number, Player, budget};

/// A move, as a player would name and make it.
#[derive(Clone, Debug)]
pub struct Step {
    /// Its name, such as `b2-b3` or `1 left`.
    pub label: String,
    /// The position after it, with any points scored.
    pub to: Value,
    /// Who moves next.
    pub next: Player,
}

fn take_step(coins: &Coins, points: &Number, player: Player, take: Take) -> Step {
    let (after, coin) = coins.after(take);
    let to = ScoredBoard::Coins(after).with(points + player.sign(coin));
    Step { label: format!("{} {}", take.row + 1, take.end), to, next: !player }
}

fn option_step(to: Value, player: Player) -> Step {
    Step { label: to.brief(), to, next: !player }
}

/// All moves of `player`.
pub fn moves(position: &Value, player: Player) -> Result<Vec<Step>> {
    Ok(match position {
        _ if let Ok((coins, points)) = position.as_coins() => {
            coins.takes().map(|take| take_step(coins, points, player, take)).collect()
        }
        Value::Form(form) => form
            .side(player)
            .options()
            .iter()
            .map(|&option| option_step(option.into(), player))
            .collect(),
        _ => position
            .to_game()?
            .options(player)
            .iter()
            .map(|&option| option_step(option.into(), player))
            .collect(),
    })
}

/// The moves that keep the best score or, in normal play, that win.
pub fn best_moves(position: &Value, player: Player) -> Result<Vec<Step>> {
    if let Ok((coins, points)) = position.as_coins() {
        return Ok(coins
            .best_takes()
            .into_iter()
            .map(|take| take_step(coins, points, player, take))
            .collect());
    }
    let is_best = |step: &Step| match (position, &step.to) {
        (Value::Form(form), Value::Form(after)) => after.score(!player) == form.score(player),
        (_, after) => after.to_game().is_ok_and(|after| Game::zero().is_at_most_for(player, after)),
    };
    Ok(moves(position, player)?.into_iter().filter(is_best).collect())
}

/// A best move, or any move if all lose. `None` if the game is over.
pub fn best_move(position: &Value, player: Player) -> Result<Option<Step>> {
    let best = best_moves(position, player)?.into_iter().next();
    Ok(if best.is_some() || position.is_scoring() {
        best
    } else {
        moves(position, player)?.into_iter().next()
    })
}

/// A game of perfect play, with a row for each move.
pub(crate) fn best_line(position: &Value, mut player: Player) -> Result<Vec<List>> {
    if let Ok((coins, _)) = position.as_coins() {
        let (line, mut coins) = (coins.best_line(), coins.clone());
        let (players, ends) =
            ([player, !player].map(Value::from), ["left", "right"].map(Value::from));
        let row = |(turn, take): (usize, Take)| {
            budget::tick();
            List::from_iter([
                players[turn % 2].clone(),
                coins.take(take).into(),
                take.row.into(),
                ends[take.end as usize].clone(),
            ])
        };
        return Ok(line.into_iter().enumerate().map(row).collect());
    }
    let (mut position, mut line) = (position.clone(), Vec::new());
    while let Some(step) = budget::deeper(|| best_move(&position, player))? {
        line.push(List::from_iter([player.into(), step.to.clone()]));
        (position, player) = (step.to, step.next);
    }
    Ok(line)
}

/// The independent parts, whose sum is the position.
pub(crate) fn parts(position: &Value) -> Result<Vec<Value>> {
    Ok(match position {
        _ if let Ok((coins, points)) = position.as_coins() => coins
            .parts()
            .map(Value::from)
            .chain((!points.is_zero()).then(|| points.clone().into()))
            .collect(),
        Value::Form(_) => vec![position.clone()],
        _ => vec![position.to_game()?.into()],
    })
}
