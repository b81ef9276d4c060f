//! Moves and best play for any value that is a game, behind one set of functions.

mod boxes;
mod coins;
mod foreign;
mod regions;
mod trees;

use crate::output::go_lead;
use crate::value::{List, ScoredBoard};
use crate::{Result, Value};
use hanner::rules::{Diagram, Ruleset};
use hanner::{Number, Player, Style, budget};

pub(crate) use regions::best_by_score;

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

/// What each kind of game tells about its play.
trait Playable {
    fn moves(&self, player: Player) -> Result<Vec<Step>>;

    fn best_moves(&self, player: Player, most: usize) -> Result<Vec<Step>>;

    fn parts(&self) -> Result<Vec<Value>>;

    /// The move of perfect play. `None` if the game is over.
    fn best_move(&self, player: Player) -> Result<Option<Step>> {
        Ok(self.best_moves(player, 1)?.pop())
    }

    /// What a player may choose from in a game. Empty if it is over.
    fn choices(&self, player: Player) -> Result<Vec<Step>> {
        self.moves(player)
    }
}

fn playable(position: &Value) -> Result<Box<dyn Playable + '_>> {
    Ok(match position {
        Value::Scored(scored) => match &scored.board {
            ScoredBoard::Coins(coins) => Box::new((coins, &scored.points)),
            ScoredBoard::Foreign(foreign) => Box::new((foreign, &scored.points)),
            ScoredBoard::Boxes(boxes, _) => Box::new((boxes, &scored.points)),
        },
        Value::Form(form) => Box::new(*form),
        Value::Go(board) => Box::new(&**board),
        Value::Endgame(regions) => Box::new(&**regions),
        _ => Box::new(position.to_position()?),
    })
}

/// All moves of `player`.
pub fn moves(position: &Value, player: Player) -> Result<Vec<Step>> {
    playable(position)?.moves(player)
}

/// What `player` may choose from in a game, a pass included. Empty if the game is over.
pub fn choices(position: &Value, player: Player) -> Result<Vec<Step>> {
    playable(position)?.choices(player)
}

/// The first `most` of the moves that keep the best score or, in normal play, that win.
pub fn best_moves(position: &Value, player: Player, most: usize) -> Result<Vec<Step>> {
    playable(position)?.best_moves(player, most)
}

/// A best move, or the first there is if all lose. `None` if the game is over.
pub fn best_move(position: &Value, player: Player) -> Result<Option<Step>> {
    playable(position)?.best_move(player)
}

/// The independent parts, whose sum is the position.
pub(crate) fn parts(position: &Value) -> Result<Vec<Value>> {
    playable(position)?.parts()
}

/// Whose turn it is, if the position came from a record.
pub fn turn(position: &Value) -> Option<Player> {
    match position {
        Value::Go(board) => board.turn,
        _ => position.as_record().and_then(|record| record.turns().pop()).map(|(_, mover)| mover),
    }
}

/// A game of perfect play, with the player who makes each move.
pub(crate) fn best_steps(position: &Value, mut player: Player) -> Result<Vec<(Player, Step)>> {
    let mut line: Vec<(Player, Step)> = Vec::new();
    while let Some(step) =
        budget::deeper(|| best_move(line.last().map_or(position, |(_, step)| &step.to), player))?
    {
        // Only in Go can a position come back: by passes, or round several kos.
        if matches!(step.to, Value::Go(_))
            && line.iter().any(|(_, old)| (&old.to, old.next) == (&step.to, step.next))
        {
            break;
        }
        line.push((std::mem::replace(&mut player, step.next), step));
    }
    Ok(line)
}

/// That game, with a row for each move.
pub(crate) fn best_line(position: &Value, player: Player) -> Result<Vec<List>> {
    if let Ok((coins, _)) = position.as_coins() {
        return Ok(coins::best_line(coins, player));
    }
    let row = |(player, step): (Player, Step)| {
        List::from_iter([player.into(), step.label.into(), step.to])
    };
    Ok(best_steps(position, player)?.into_iter().map(row).collect())
}

/// The move that the user means: by its name, in any case and with any punctuation, by its two
/// cells in the other order, or by its number in the list.
pub fn find<'a>(moves: &'a [Step], typed: &str) -> Option<&'a Step> {
    let plain = |name: &str| name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    let turned = |name: &str| {
        let (first, second) = name.split_at(name.rfind(char::is_alphabetic).unwrap_or(0));
        format!("{second}{first}")
    };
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
            only(&|label| plain(&turned(label)) == plain(typed) && !plain(typed).is_empty())
        })
        .or_else(numbered)
}

/// What the game calls a player.
pub fn name(position: &Value, player: Player) -> String {
    if let Value::Go(_) = position {
        hanner::rules::go::colour(player).into()
    } else {
        player.to_string()
    }
}

/// The position as a player wants to see it.
pub fn picture(position: &Value) -> Result<String> {
    if let Ok((coins, points)) = position.as_coins() {
        return Ok(coins::picture(coins) + &standing(position, points, "leads"));
    }
    position.board().map_or_else(|| position.to_text(Style::Ascii), Ok)
}

pub(crate) fn standing(position: &Value, score: &Number, verb: &str) -> String {
    match Player::BOTH.into_iter().find(|p| p.sign(score.clone()).is_positive()) {
        Some(leader) => format!("{} {verb} by {}.", name(position, leader), score.abs()),
        None => "The score is level.".into(),
    }
}

/// How the game ends under perfect play, with `mover` to move.
pub fn result(position: &Value, mover: Player) -> Result<String> {
    if let Value::Go(board) = position
        && let [high, low] = board.solved()?.scores(mover).0
        && high != low
    {
        return Ok(format!("A ko decides between {} and {}.", go_lead(&low), go_lead(&high)));
    }
    if position.is_scoring() || matches!(position, Value::Go(_) | Value::Endgame(_)) {
        return Ok(standing(position, &position.score(mover)?, "wins"));
    }
    let wins = position.to_position()?.outcome().is_won_by_first(mover);
    Ok(format!("{} wins.", if wins { mover } else { !mover }))
}

/// What a move is worth: the final score or, in normal play, the value that it leaves.
pub fn worth(before: &Value, step: &Step) -> Result<Value> {
    match &step.to {
        Value::Go(board) => Ok(match board.solved()?.scores(step.next).0 {
            [high, low] if high == low => high.into(),
            [high, low] => format!("{low} to {high}").into(),
        }),
        _ if before.is_scoring() || matches!(before, Value::Endgame(_)) => {
            step.to.score(step.next).map(Value::from)
        }
        _ => step.to.to_value(),
    }
}

/// The cells of a lone board or the coins of each row, as the constructors take them.
pub fn cells(position: &Value) -> Option<Vec<Vec<String>>> {
    let line = match position {
        Value::Go(board) => board.to_line(),
        Value::Position(sum)
            if let [only] = sum.parts()
                && let Diagram::Grid(rows) = only.position.diagram()? =>
        {
            rows.iter().map(String::from_iter).collect::<Vec<_>>().join("/")
        }
        _ if let Ok((boxes, _)) = position.as_boxes()
            && let [only] = boxes.boards() =>
        {
            only.to_line()
        }
        _ => {
            return Some(
                position
                    .as_coins()
                    .ok()?
                    .0
                    .rows()
                    .iter()
                    .map(|row| row.iter().map(Number::to_string).collect())
                    .collect(),
            );
        }
    };
    Some(line.split('/').map(|row| row.chars().map(String::from).collect()).collect())
}

/// Advice for `player`, who has a move.
pub fn hint(position: &Value, player: Player) -> Result<String> {
    let label = best_move(position, player)?.map(|step| step.label).unwrap_or_default();
    Ok(format!("Play {label}. With perfect play: {}", result(position, player)?))
}
