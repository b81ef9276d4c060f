//! The report on normal-play positions.

use super::PATIENCE;
use super::games::{add_figures, add_outcome};
use crate::value::{List, Report};
use crate::{Result, Value};
use hanner::rules::Ruleset;
use hanner::{Game, Player, Position, budget};

pub(super) fn report(sum: &Value) -> Result<Report> {
    let (position, mut report) = (sum.to_position()?, Report::default());
    if let Some(board) = sum.board() {
        report.text(board);
    }
    let regions = position.regions();
    // A value can take far longer than the winner, so the report goes without one that is slow.
    let mut values = Vec::new();
    let find_value = || {
        values.extend(regions.iter().flat_map(Position::value));
        let value: Game = values.iter().copied().sum();
        value.temperature();
        value
    };
    let value = if position.has_value() { budget::try_for(PATIENCE, find_value) } else { None };
    let is_slow = value.is_none() && position.has_value();
    let outcome = value.map_or_else(|| position.outcome(), Game::outcome);
    if is_slow {
        report.remark("value", "Value", "unknown", "not found in time; `value` waits for it");
    }
    match value {
        Some(value) => add_figures(&mut report, value),
        None => add_outcome(&mut report, outcome),
    }
    for (player, key) in Player::BOTH.into_iter().zip(["left_wins_with", "right_wins_with"]) {
        // Without a value each move needs a search of its own, so one winning move must do.
        let most = if is_slow { 1 } else { usize::MAX };
        let moves = if outcome.is_won_by_first(player) {
            position.winning_moves(player, most)
        } else {
            Vec::new()
        };
        let names: Vec<String> = moves.iter().map(|step| position.move_name(step)).collect();
        report.remark(
            key,
            &format!("{player} wins with"),
            if names.is_empty() { "no move".into() } else { names.join(", ") },
            if names.len() == most { "and perhaps others" } else { "" },
        );
    }
    if let Some(value) = value {
        report.thermograph(value.thermograph());
    }
    if regions.len() > 1 && values.len() == regions.len() {
        let row = |(region, value): (&Position, &Game)| {
            List::from_iter([
                place(region),
                (*value).into(),
                value.mean().into(),
                value.temperature().into(),
                value.residue().into(),
            ])
        };
        report.table(
            "regions",
            &["region", "value", "mean", "temperature", "residue"],
            regions.iter().zip(&values).map(row).collect(),
        );
    }
    Ok(report)
}

/// A region of a grid is named by its game and its first cell, and any other by itself.
fn place(region: &Position) -> Value {
    if let Some(part) = region.parts().first()
        && let Some(square) = part.position.first_square()
    {
        return format!("{} at {square}", part.position.call().title()).into();
    }
    Value::from(region.clone()).brief().into()
}
