//! The report on a sum of normal-play values.

use crate::output::Report;
use crate::value::List;
use crate::{Result, Value};
use hanner::{Game, Outcome, Player};

pub(super) fn report(parts: &[Value]) -> Result<Report> {
    let parts: Vec<Game> = parts.iter().map(Value::to_game).collect::<Result<_>>()?;
    let sum: Game = parts.iter().copied().sum();
    let mut report = figures(Report::default(), sum).thermograph(sum.thermograph());
    if parts.len() > 1 {
        let row = |(i, g): (usize, &Game)| {
            List::from_iter([
                (i + 1).into(),
                (*g).into(),
                g.mean().into(),
                g.temperature().into(),
                g.residue().into(),
            ])
        };
        report = report.table(
            "parts",
            ["part", "value", "mean", "temperature", "residue"],
            parts.iter().enumerate().map(row).collect(),
        );
    }
    let moves =
        Player::BOTH.into_iter().flat_map(|player| best_moves(&parts, sum, player)).collect();
    Ok(report.table("best_moves", ["player", "part", "best move to", "leaves", "result"], moves))
}

/// What there is to say about one value.
pub(super) fn figures(report: Report, value: Game) -> Report {
    let report = report
        .fact("Value", value)
        .remark("Outcome", value.outcome(), who_wins(value.outcome()))
        .fact("Left stop", value.stop(Player::Left))
        .fact("Right stop", value.stop(Player::Right))
        .fact("Mean", value.mean())
        .fact("Temperature", value.temperature())
        .fact("Residue", value.residue());
    value
        .atomic_weight()
        .into_iter()
        .fold(report, |report, weight| report.fact("Atomic weight", weight))
}

pub(super) fn who_wins(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Left => "Left wins, whoever starts",
        Outcome::Right => "Right wins, whoever starts",
        Outcome::Next => "whoever starts wins",
        Outcome::Previous => "whoever starts loses",
    }
}

/// The moves that reach the best stop, winning ones first, less those that another dominates.
fn best_moves(parts: &[Game], sum: Game, player: Player) -> Vec<List> {
    let mut moves = Vec::new();
    for (i, &part) in parts.iter().enumerate() {
        let rest = sum - part;
        moves.extend(part.options(player).iter().map(|&option| (i, option, rest + option)));
    }
    let merit = |after: Game| {
        (Game::zero().is_at_most_for(player, after), player.sign(after.stop(!player)))
    };
    let best = moves.iter().map(|&(.., after)| merit(after)).max();
    moves.retain(|&(.., after)| Some(merit(after)) == best);
    let is_dominated = |after: Game| {
        moves.iter().any(|&(.., other)| after != other && after.is_at_most_for(player, other))
    };
    let row = |&(i, option, after): &(usize, Game, Game)| {
        let result = if merit(after).0 { "wins" } else { "loses" };
        List::from_iter([
            player.to_string().into(),
            (i + 1).into(),
            option.into(),
            after.into(),
            result.into(),
        ])
    };
    moves.iter().filter(|&&(.., after)| !is_dominated(after)).map(row).collect()
}
