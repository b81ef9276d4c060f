//! The report on normal-play positions.

use super::PATIENCE;
use super::games::{add_moves, add_outcome};
use super::loopy::add_figures;
use crate::value::{List, Report};
use crate::{Result, Value};
use hanner::rules::Ruleset;
use hanner::{Game, Loopy, Position, budget};

pub(super) fn report(sum: &Value) -> Result<Report> {
    let (position, mut report) = (sum.to_position()?, Report::default());
    if let Some(board) = sum.board() {
        report.text(board);
    }
    let regions = position.regions();
    // A value can take far longer than the winner, so the report goes without one that is slow.
    let mut values = Vec::new();
    let find_value = || {
        values.extend(regions.iter().flat_map(Position::loopy_value));
        let value: Loopy = values.iter().copied().sum();
        value.as_short().map(Game::temperature);
        value
    };
    let value = if position.has_value() { budget::try_for(PATIENCE, find_value) } else { None };
    let is_slow = value.is_none() && position.has_value();
    let outcome = value.map_or_else(|| position.outcome(), Loopy::outcome);
    if is_slow {
        report.remark("value", "Value", "unknown", "not found in time; `value` waits for it");
    }
    match value {
        Some(value) => add_figures(&mut report, value),
        None => add_outcome(&mut report, outcome),
    }
    // Without a value each move needs a search of its own, so one move must do.
    add_moves(&mut report, &position, outcome, if is_slow { 1 } else { usize::MAX });
    if let Some(value) = value.and_then(Loopy::as_short) {
        report.thermograph(value.thermograph());
    }
    if regions.len() > 1 && values.len() == regions.len() {
        let are_short = values.iter().all(|value| value.as_short().is_some());
        let row = |(region, &value): (&Position, &Loopy)| {
            let figures = match value.as_short().filter(|_| are_short) {
                Some(g) => vec![g.mean().into(), g.temperature().into(), g.residue().into()],
                None => vec![value.outcome().into()],
            };
            [place(region), value.into()].into_iter().chain(figures).collect::<List>()
        };
        let figures: &[&str] =
            if are_short { &["mean", "temperature", "residue"] } else { &["outcome"] };
        let rows = regions.iter().zip(&values).map(row).collect();
        report.table("regions", &[&["region", "value"], figures].concat(), rows);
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
