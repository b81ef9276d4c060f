//! The report on loopy values.

use super::PATIENCE;
use super::games::{self, add_moves, add_outcome};
use crate::value::{List, Report};
use crate::{Result, Value};
use hanner::{Loopy, Player, Position, budget};

pub(super) fn report(parts: &[Value]) -> Result<Report> {
    let values: Vec<Loopy> = parts.iter().map(Value::to_loopy).collect::<Result<_>>()?;
    let (sum, mut report) = (values.iter().copied().sum::<Loopy>(), Report::default());
    add_figures(&mut report, sum);
    if values.len() > 1 {
        let row = |(i, &value): (usize, &Loopy)| {
            List::from_iter([(i + 1).into(), value.into(), value.outcome().into()])
        };
        report.table(
            "parts",
            &["part", "value", "outcome"],
            values.iter().enumerate().map(row).collect(),
        );
    }
    add_moves(&mut report, &Position::from(sum), sum.outcome(), usize::MAX);
    Ok(report)
}

/// What there is to say about one value, which may be short.
pub(super) fn add_figures(report: &mut Report, value: Loopy) {
    if let Some(game) = value.as_short() {
        return games::add_figures(report, game);
    }
    report.fact("value", "Value", value);
    add_outcome(report, value.outcome());
    report.fact("is_stopper", "Stopper", value.is_stopper());
    let keys = [("onside", "Onside"), ("offside", "Offside")];
    for (player, (key, label)) in Player::BOTH.into_iter().zip(keys) {
        let meaning = format!("if endless play counts for {player}");
        match value.side(player) {
            Ok(side) => report.remark(key, label, side, &meaning),
            Err(_) => report.remark(key, label, "no stopper", &meaning),
        }
    }
    let keys = [("left_stop", "Left stop"), ("right_stop", "Right stop")];
    for (player, (key, label)) in Player::BOTH.into_iter().zip(keys) {
        value.stop(player).into_iter().for_each(|stop| report.fact(key, label, stop));
    }
    if let Some(Ok(degree)) = budget::try_for(PATIENCE / 5, || value.degree()) {
        report.fact("degree", "Degree", degree);
    }
}
