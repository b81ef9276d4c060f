//! Playing any value that is a game.

use crate::Result;
use crate::value::{Convention, List, Playable, Value, standing};
use hanner::{Player, Style, budget};
use rustc_hash::FxHashSet;

pub use crate::value::{Action, Setup, Step};

/// All moves of `player`.
pub fn moves(position: &Value, player: Player) -> Result<Vec<Step>> {
    position.playable()?.moves(player)
}

/// What `player` may choose from in a game, a pass included. Empty if the game is over.
pub fn choices(position: &Value, player: Player) -> Result<Vec<Step>> {
    position.playable()?.choices(player)
}

/// The first `most` of the moves that keep the best score or, in normal play, that win or else draw.
pub fn best_moves(position: &Value, player: Player, most: usize) -> Result<Vec<Step>> {
    position.playable()?.best_moves(player, most)
}

/// A best move, or the first there is if all lose. `None` if the game is over.
pub fn best_move(position: &Value, player: Player) -> Result<Option<Step>> {
    position.playable()?.best_move(player)
}

/// The independent parts, whose sum is the position.
pub(crate) fn parts(position: &Value) -> Result<Vec<Value>> {
    position.playable()?.parts()
}

/// Whose turn it is, if the position came from a record.
pub fn turn(position: &Value) -> Option<Player> {
    position.as_position()?.turn()
}

fn may_repeat(position: &Value) -> bool {
    position.as_position().is_some_and(Playable::may_repeat)
}

/// Whether perfect play goes on for ever, with `mover` to move.
pub fn is_drawn(position: &Value, mover: Player) -> Result<bool> {
    let may_be = may_repeat(position) && position.convention() == Some(Convention::Normal);
    Ok(may_be && position.outcome()?.winner(mover).is_none())
}

/// Why a game is over, if its last turn has come up before and nobody can win it.
pub fn draw_by_repetition(turns: &[(Value, Player)]) -> Result<Option<String>> {
    let Some((turn, earlier)) = turns.split_last() else { return Ok(None) };
    let is_over = may_repeat(&turn.0) && earlier.contains(turn) && is_drawn(&turn.0, turn.1)?;
    Ok(is_over
        .then(|| "The position has come back, and nobody can force a win: it is a draw.".into()))
}

/// A game of perfect play, with the player who makes each move.
pub(crate) fn best_steps(position: &Value, mut player: Player) -> Result<Vec<(Player, Step)>> {
    let (mut line, mut seen) = (Vec::<(Player, Step)>::new(), FxHashSet::default());
    while let Some(step) =
        budget::deeper(|| best_move(line.last().map_or(position, |(_, step)| &step.to), player))?
    {
        if may_repeat(&step.to) && !seen.insert((step.to.clone(), step.next)) {
            break;
        }
        line.push((std::mem::replace(&mut player, step.next), step));
    }
    Ok(line)
}

/// That game, with a row for each move.
pub(crate) fn best_line(position: &Value, player: Player) -> Result<Vec<List>> {
    if let Some(rows) = position.as_position().and_then(|own| own.best_line(player)) {
        return Ok(rows);
    }
    let row = |(player, step): (Player, Step)| {
        List::from_iter([player.into(), step.label.into(), step.to])
    };
    Ok(best_steps(position, player)?.into_iter().map(row).collect())
}

/// A move's name without its case and most punctuation. What tells two states apart stays: a dot, a minus
/// sign, and a gap between two numbers.
fn plain(name: &str) -> String {
    let (mut plain, mut before) = (String::new(), [' ', ' ']);
    for c in name.to_lowercase().chars() {
        if c.is_ascii_digit() && before[1] == '-' && !before[0].is_alphanumeric() {
            plain.push('-');
        } else if c.is_ascii_digit()
            && !before[1].is_ascii_digit()
            && plain.ends_with(|last: char| last.is_ascii_digit())
        {
            plain.push(' ');
        }
        if c.is_alphanumeric() || c == '.' {
            plain.push(c);
        }
        before = [before[1], c];
    }
    plain
}

/// The move that the user means: by its name, in any case and with any punctuation, by its two
/// cells in the other order, or by its number in the list. Where names are numbers, that needs a `#`.
pub fn find<'a>(moves: &'a [Step], typed: &str) -> Option<&'a Step> {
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
    let is_number = |label: &str| plain(label).parse::<i128>().is_ok();
    if typed.starts_with('#') {
        return numbered();
    }
    only(&|label| label.eq_ignore_ascii_case(typed))
        .or_else(|| only(&|label| plain(label) == plain(typed) && !plain(typed).is_empty()))
        .or_else(|| {
            only(&|label| plain(&turned(label)) == plain(typed) && !plain(typed).is_empty())
        })
        .or_else(|| numbered().filter(|_| !moves.iter().any(|step| is_number(&step.label))))
}

/// What the game calls a player.
pub fn name(position: &Value, player: Player) -> String {
    position.as_position().map_or_else(|| player.to_string(), |own| own.player_name(player))
}

/// The position as a player wants to see it.
pub fn picture(position: &Value) -> Result<String> {
    position
        .as_position()
        .and_then(Playable::view)
        .map_or_else(|| position.to_text(Style::Ascii), Ok)
}

/// How the game ends under perfect play, with `mover` to move.
pub fn result(position: &Value, mover: Player) -> Result<String> {
    let game = position.playable()?;
    if let Some(verdict) = game.verdict(mover)? {
        return Ok(verdict);
    }
    match game.convention() {
        Convention::Scoring | Convention::Endgame => {
            Ok(standing(&*game, &game.stop(mover)?, "wins"))
        }
        Convention::Normal => {
            let winner = position.outcome()?.winner(mover);
            Ok(winner.map_or("It is a draw.".into(), |winner| format!("{winner} wins.")))
        }
    }
}

/// What a move is worth: the final score or, in normal play, the value that it leaves.
pub fn worth(step: &Step) -> Result<Value> {
    match step.to.convention() {
        Some(Convention::Scoring | Convention::Endgame) => {
            let [low, high] = step.to.playable()?.stop_range(step.next)?;
            Ok(if low == high { low.into() } else { format!("{low} to {high}").into() })
        }
        Some(Convention::Normal) | None => step.to.to_value(),
    }
}

/// Advice for `player`, who has a move.
pub fn hint(position: &Value, player: Player) -> Result<String> {
    let label = best_move(position, player)?.map(|step| step.label).unwrap_or_default();
    Ok(format!("Play {label}. With perfect play: {}", result(position, player)?))
}
