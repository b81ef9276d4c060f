//! Moves and best play for any value that is a game, behind one set of functions.

use crate::value::{List, ScoredBoard};
use crate::{Result, Value};
use hanner::position::Move;
use hanner::rules::coins::{Coins, Take};
use hanner::{Number, Player, Position, Style, budget};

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

/// Where both may pass, a pass is as good as ending the game.
fn pass_step(coins: &Coins, points: &Number, player: Player) -> Option<Step> {
    let to = ScoredBoard::Coins(Coins::default().with_passes()).with(points.clone());
    (coins.has_passes() && coins.coin_count() > 0).then(|| Step {
        label: "pass".into(),
        to,
        next: !player,
    })
}

fn normal_steps(position: &Position, player: Player, moves: Vec<Move>) -> Vec<Step> {
    let step = |step: Move| {
        budget::deeper(|| Step {
            label: position.move_name(&step),
            to: step.to.into(),
            next: !player,
        })
    };
    moves.into_iter().map(step).collect()
}

/// All moves of `player`.
pub fn moves(position: &Value, player: Player) -> Result<Vec<Step>> {
    Ok(match position {
        _ if let Ok((coins, points)) = position.as_coins() => coins
            .takes()
            .map(|take| take_step(coins, points, player, take))
            .chain(pass_step(coins, points, player))
            .collect(),
        Value::Form(form) => {
            let step = |&option| Step {
                label: Value::Form(option).brief(),
                to: option.into(),
                next: !player,
            };
            form.side(player).options().iter().map(step).collect()
        }
        _ => {
            let position = position.to_position()?;
            normal_steps(&position, player, position.moves(player))
        }
    })
}

/// The first `most` of the moves that keep the best score or, in normal play, that win.
pub fn best_moves(position: &Value, player: Player, most: usize) -> Result<Vec<Step>> {
    Ok(match position {
        _ if let Ok((coins, points)) = position.as_coins() => {
            let pass = pass_step(coins, points, player).filter(|_| coins.margin().is_zero());
            coins
                .best_takes()
                .into_iter()
                .map(|take| take_step(coins, points, player, take))
                .chain(pass)
                .take(most)
                .collect()
        }
        Value::Form(form) => {
            let is_best =
                |step: &Step| step.to.score(!player).is_ok_and(|score| score == form.score(player));
            moves(position, player)?.into_iter().filter(is_best).take(most).collect()
        }
        _ => {
            let position = position.to_position()?;
            normal_steps(&position, player, position.winning_moves(player, most))
        }
    })
}

/// A best move, or the first there is if all lose. `None` if the game is over.
pub fn best_move(position: &Value, player: Player) -> Result<Option<Step>> {
    if let Some(best) = best_moves(position, player, 1)?.pop() {
        return Ok(Some(best));
    }
    Ok(position.to_position().ok().and_then(|position| {
        normal_steps(&position, player, Vec::from_iter(position.first_move(player))).pop()
    }))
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
        line.push(List::from_iter([player.into(), step.label.into(), step.to.clone()]));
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
        _ => position.to_position()?.regions().into_iter().map(Value::from).collect(),
    })
}

/// The move that the user means: by its name, in any case and with any punctuation, by its two
/// cells in the other order, or by its number in the list.
pub fn find<'a>(moves: &'a [Step], typed: &str) -> Option<&'a Step> {
    let plain = |name: &str| name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    let turned = |name: &str| name.rsplit('-').collect::<String>();
    let only = |is_it: &dyn Fn(&str) -> bool| {
        let mut matching = moves.iter().filter(|step| is_it(&step.label));
        matching.next().filter(|first| matching.all(|other| other.label == first.label))
    };
    let numbered =
        || moves.get(typed.trim_start_matches('#').parse::<usize>().ok()?.checked_sub(1)?);
    if typed.starts_with('#') {
        return numbered();
    }
    only(&|label| label.eq_ignore_ascii_case(typed))
        .or_else(|| only(&|label| plain(label) == plain(typed) && !plain(typed).is_empty()))
        .or_else(|| {
            only(&|label| {
                label.contains('-')
                    && !label.starts_with('-')
                    && plain(&turned(label)) == plain(typed)
            })
        })
        .or_else(numbered)
}

/// The position as a player wants to see it.
pub fn picture(position: &Value) -> Result<String> {
    if let Ok((coins, points)) = position.as_coins() {
        let row = |(number, row): (usize, &hanner::rules::coins::Row)| {
            row.iter().fold(format!("row {number}:"), |line, coin| format!("{line} {coin}"))
        };
        return Ok((1..)
            .zip(coins.rows())
            .map(row)
            .chain([standing(points, "leads")])
            .collect::<Vec<_>>()
            .join("\n"));
    }
    position.board().map_or_else(|| position.to_text(Style::Ascii), Ok)
}

fn standing(score: &Number, verb: &str) -> String {
    match Player::BOTH.into_iter().find(|p| p.sign(score.clone()).is_positive()) {
        Some(leader) => format!("{leader} {verb} by {}.", score.abs()),
        None => "The score is level.".into(),
    }
}

/// How the game has ended, when `mover` has no move.
pub fn result(position: &Value, mover: Player) -> Result<String> {
    if position.is_scoring() {
        return Ok(standing(&position.score(mover)?, "wins"));
    }
    Ok(format!(
        "{} wins.",
        if position.to_position()?.outcome().is_won_by_first(mover) { mover } else { !mover }
    ))
}

/// Advice for `player`, who has a move.
pub fn hint(position: &Value, player: Player) -> Result<String> {
    Ok(match best_moves(position, player, 1)?.pop() {
        None => "Every move loses against perfect play.".into(),
        Some(step) if position.is_scoring() => format!(
            "Play {}. In the end: {}",
            step.label,
            standing(&position.score(player)?, "wins")
        ),
        Some(step) => format!("Play {}: it wins.", step.label),
    })
}
