//! The report on a sum of normal-play values.

use crate::value::{List, Report};
use crate::{Result, Value};
use hanner::{Game, Loopy, Outcome, Player, Position};

pub(super) fn report(parts: &[Value]) -> Result<Report> {
    let parts: Vec<Game> = parts.iter().map(Value::to_game).collect::<Result<_>>()?;
    let sum: Game = parts.iter().copied().sum();
    let mut report = Report::default();
    add_figures(&mut report, sum);
    report.thermograph(sum.thermograph());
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
        report.table(
            "parts",
            &["part", "value", "mean", "temperature", "residue"],
            parts.iter().enumerate().map(row).collect(),
        );
    }
    let moves =
        Player::BOTH.into_iter().flat_map(|player| best_moves(&parts, sum, player)).collect();
    report.table("best_moves", &["player", "part", "best move to", "leaves", "result"], moves);
    Ok(report)
}

/// What there is to say about one value.
pub(super) fn add_figures(report: &mut Report, value: Game) {
    report.fact("value", "Value", value);
    add_outcome(report, value.outcome());
    report.fact("left_stop", "Left stop", value.stop(Player::Left));
    report.fact("right_stop", "Right stop", value.stop(Player::Right));
    report.fact("mean", "Mean", value.mean());
    report.fact("temperature", "Temperature", value.temperature());
    report.fact("residue", "Residue", value.residue());
    if let Ok(weight) = value.atomic_weight() {
        report.fact("atomic_weight", "Atomic weight", weight);
    }
}

pub(super) fn add_outcome(report: &mut Report, outcome: Outcome) {
    let who_wins = match outcome {
        Outcome::Left => "Left wins, whoever starts",
        Outcome::Right => "Right wins, whoever starts",
        Outcome::Next => "whoever starts wins",
        Outcome::Previous => "whoever starts loses",
        Outcome::Draw => "a draw, whoever starts",
        Outcome::FirstOrDraw(p) => {
            &format!("{p} wins moving first; if {} starts, it is a draw", !p)
        }
        Outcome::SecondOrDraw(p) => &format!("{p} wins moving second; if {p} starts, it is a draw"),
    };
    report.remark("outcome", "Outcome", outcome, who_wins);
}

/// The first `most` of each player's winning moves, or of those that draw.
pub(super) fn add_moves(report: &mut Report, position: &Position, outcome: Outcome, most: usize) {
    // A value that is no stopper has no moves to name.
    let mut values = position.parts().iter().filter_map(|part| part.position.downcast::<Loopy>());
    if values.any(|value| !value.is_stopper()) {
        return;
    }
    let keys = [["left_wins_with", "left_draws_with"], ["right_wins_with", "right_draws_with"]];
    for (player, [wins, draws]) in Player::BOTH.into_iter().zip(keys) {
        let winner = outcome.winner(player);
        let moves =
            if winner == Some(!player) { Vec::new() } else { position.best_moves(player, most) };
        let names: Vec<String> = moves.iter().map(|step| position.move_name(step)).collect();
        let mut add = |key, verb, names: &[String]| {
            report.remark(
                key,
                &format!("{player} {verb} with"),
                if names.is_empty() { "no move".into() } else { names.join(", ") },
                if names.len() == most { "and perhaps others" } else { "" },
            );
        };
        add(wins, "wins", if winner.is_some() { &names } else { &[] });
        if winner.is_none() {
            add(draws, "draws", &names);
        }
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
