//! The report on a board of regions.

use super::PATIENCE;
use super::games::who_wins;
use crate::output::Report;
use crate::value::{List, Regions};
use crate::{Result, Value, play};
use hanner::search::{Endgame, RegionMove};
use hanner::{Player, budget};

pub(super) fn report(board: &Value, regions: &Regions) -> Result<Report> {
    let (values, outcome) = (&regions.values, board.outcome()?);
    let mut report = Report::default()
        .remark("Outcome", outcome, who_wins(outcome))
        .fact("Mean", board.mean()?)
        .fact("Temperature", board.temperature()?);
    report =
        board.residue().into_iter().fold(report, |report, residue| report.fact("Residue", residue));
    let mut order: Vec<usize> = (0..values.0.len()).collect();
    order.sort_by_cached_key(|&i| -values.0[i].temperature());
    let row = |i: usize| {
        let part = &regions.parts[i];
        let residue = regions.exact().map_or("-".into(), |values| values.0[i].residue().into());
        Ok(List::from_iter([
            (i + 1).into(),
            part.mean()?.into(),
            part.temperature()?.into(),
            residue,
            part.clone(),
        ]))
    };
    let header = ["region", "mean", "temperature", "residue", "game"];
    report = report.table("regions", header, order.into_iter().map(row).collect::<Result<_>>()?);
    Player::BOTH
        .into_iter()
        .try_fold(report, |report, player| starting(report, board, regions, player))
}

/// Best play and the rule of the hottest, with `player` first.
fn starting(report: Report, board: &Value, regions: &Regions, player: Player) -> Result<Report> {
    let [stop_label, moves_label, rule_label, loss_label, name] = player
        .orient(
            ["Left stop", "Left's best moves", "Left hottest first", "Left's loss", "left_line"],
            [
                "Right stop",
                "Right's best moves",
                "Right hottest first",
                "Right's loss",
                "right_line",
            ],
        )
        .0;
    let (values, stop) = (&regions.values, board.stop(player)?);
    let is_lost = !regions.is_for_points() && !values.outcome().is_won_by_first(player);
    let best = if is_lost {
        play::best_by_score(regions, player, usize::MAX)?
    } else {
        play::best_moves(board, player, usize::MAX)?
    };
    let best: Vec<String> = best.into_iter().map(|step| step.label).collect();
    let report = report.fact(stop_label, stop.clone());
    let report = match (best.is_empty(), is_lost) {
        (true, _) => report.fact(moves_label, "none"),
        (false, true) => report.remark(moves_label, best.join(", "), "for the score; no move wins"),
        (false, false) => report.fact(moves_label, best.join(", ")),
    };
    let Some(by_rule) =
        budget::try_for(PATIENCE, || regions.unscaled(values.hottest_first(player)))
    else {
        return Ok(report.remark(
            rule_label,
            "unknown",
            "not found in time; `hottest_first` waits for it",
        ));
    };
    let report = report.fact(rule_label, by_rule.clone()).remark(
        loss_label,
        player.sign(stop - by_rule),
        "by always playing the hottest region",
    );
    let lines = [values.best_line(player), values.hottest_line(player)];
    let named = |step: Option<&RegionMove>| match step {
        Some((i, to)) if regions.exact().is_ok() => {
            format!("{}:{}", i + 1, Value::from(*to).brief())
        }
        step => step.map(|(i, _)| (i + 1).to_string()).unwrap_or_default(),
    };
    let mut left: Endgame = values.clone();
    let row = |turn: usize| {
        let after = lines[0].get(turn).map_or([""; 2].map(Value::from), |&(i, to)| {
            left.0[i] = to;
            let (temperature, residue) = left.frozen();
            [
                regions.unscaled(temperature).into(),
                regions.exact().map_or("-".into(), |_| residue.into()),
            ]
        });
        let mover = if turn.is_multiple_of(2) { player } else { !player };
        let [best, hottest] = lines.each_ref().map(|line| Value::from(named(line.get(turn))));
        [mover.to_string().into(), best].into_iter().chain(after).chain([hottest]).collect()
    };
    let rows = (0..lines[0].len().max(lines[1].len())).map(row).collect();
    Ok(report.table(name, ["player", "best play", "temperature", "residue", "hottest first"], rows))
}
