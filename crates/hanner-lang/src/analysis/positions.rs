//! The report on normal-play positions.

use super::PATIENCE;
use super::games::{figures, who_wins};
use crate::output::Report;
use crate::value::List;
use crate::{Result, Value};
use hanner::rules::{Diagram, Ruleset, cell_name};
use hanner::{Game, Player, Position, budget};

pub(super) fn report(parts: &[Value]) -> Result<Report> {
    let sum = Value::sum(parts.iter().cloned())?;
    let (position, mut report) = (sum.to_position()?, Report::default());
    if let Some(board) = sum.board() {
        report = report.text(board);
    }
    let regions = position.regions();
    // A value can take far longer than the winner, so the report goes without one that is slow.
    let mut values = Vec::new();
    let value = position.has_value().then(|| {
        budget::try_for(PATIENCE, || {
            values.extend(regions.iter().flat_map(Position::value));
            let value: Game = values.iter().copied().sum();
            value.temperature();
            value
        })
    });
    let outcome = value.flatten().map_or_else(|| position.outcome(), Game::outcome);
    report = match value {
        Some(Some(value)) => figures(report, value),
        Some(None) => report
            .remark("Value", "unknown", "not found in time; `value` waits for it")
            .remark("Outcome", outcome, who_wins(outcome)),
        None => report.remark("Outcome", outcome, who_wins(outcome)),
    };
    for (player, label) in Player::BOTH.into_iter().zip(["Left wins with", "Right wins with"]) {
        // Without a value each move needs a search of its own, so one winning move must do.
        let most = if value == Some(None) { 1 } else { usize::MAX };
        let moves = if outcome.is_won_by_first(player) {
            position.winning_moves(player, most)
        } else {
            Vec::new()
        };
        let names: Vec<String> = moves.iter().map(|step| position.move_name(step)).collect();
        report = report.remark(
            label,
            if names.is_empty() { "no move".into() } else { names.join(", ") },
            if names.len() == most { "and perhaps others" } else { "" },
        );
    }
    report = value
        .flatten()
        .into_iter()
        .fold(report, |report, value| report.thermograph(value.thermograph()));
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
        report = report.table(
            "regions",
            ["region", "value", "mean", "temperature", "residue"],
            regions.iter().zip(&values).map(row).collect(),
        );
    }
    Ok(report)
}

/// A region of a grid is named by its game and its first cell, and any other by itself.
fn place(region: &Position) -> Value {
    let first_cell = || {
        let part = &region.parts().first()?.position;
        let Diagram::Grid(rows) = part.diagram()? else { return None };
        let name = part.call().name;
        let is_absent = |letter: char| letter == '#' || letter == '.' && name == "clobber";
        let cell = rows
            .iter()
            .enumerate()
            .find_map(|(r, row)| Some((r, row.iter().position(|&letter| !is_absent(letter))?)))?;
        Some(format!("{name} at {}", cell_name(rows.len(), cell)))
    };
    first_cell().unwrap_or_else(|| Value::from(region.clone()).brief()).into()
}
