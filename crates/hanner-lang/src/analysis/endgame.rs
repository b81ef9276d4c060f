//! The report on a board of regions.

use super::PATIENCE;
use super::games::add_outcome;
use crate::value::{List, Playable, Regions, Report};
use crate::{Result, Value, play};
use hanner::search::{Endgame, RegionMove};
use hanner::{Number, Pair, Player, budget};

const HEADER: [&str; 5] = ["region", "mean", "temperature", "residue", "game"];

pub(super) fn report(board: &Value, regions: &Regions) -> Result<Report> {
    let (Ok(values), mut report) = (regions.values(), Report::default()) else {
        return report_with_kos(board, regions);
    };
    add_outcome(&mut report, board.outcome()?);
    report.fact("mean", "Mean", board.mean()?);
    report.fact("temperature", "Temperature", board.temperature()?);
    if let Ok(residue) = board.residue() {
        report.fact("residue", "Residue", residue);
    }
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
    report.table("regions", &HEADER, order.into_iter().map(row).collect::<Result<_>>()?);
    for player in Player::BOTH {
        add_play(&mut report, board, regions, player)?;
    }
    Ok(report)
}

/// A figure, or what it is with each player as komaster.
fn by_komaster(game: &Value, figure: fn(&Value) -> Result<Number>) -> Result<Value> {
    let [left, right] = Pair::try_from_fn(|p| figure(&game.under(Some(p))))?.0;
    Ok(if left == right { left.into() } else { format!("{left} (L), {right} (R)").into() })
}

/// Where a region has no one value, the scores have bounds, and a move is judged by the one that is worse for its player.
fn report_with_kos(board: &Value, regions: &Regions) -> Result<Report> {
    let (mut report, mut rows) = (Report::default(), Vec::new());
    report.text("A ko affects a region. Where a figure depends on who wins the kos, (L) and (R) name the komaster.");
    report.fact("mean", "Mean", by_komaster(board, Value::mean)?);
    if let Ok(temperature) = by_komaster(board, Value::temperature) {
        report.fact("temperature", "Temperature", temperature);
    }
    for (i, part) in regions.parts.iter().enumerate() {
        let (mean, temperature) =
            (by_komaster(part, Value::mean)?, by_komaster(part, Value::temperature)?);
        let row = List::from_iter([(i + 1).into(), mean, temperature, "-".into(), part.clone()]);
        rows.push((-part.under(Some(Player::Left)).temperature()?, row));
    }
    rows.sort_by(|a, b| a.0.cmp(&b.0));
    report.table("regions", &HEADER, rows.into_iter().map(|(_, row)| row).collect());
    let keys = [("left_stop", "left_best_moves"), ("right_stop", "right_best_moves")];
    for (player, (stop_key, moves_key)) in Player::BOTH.into_iter().zip(keys) {
        let Ok([low, high]) = regions.stop_range(player) else { break };
        let stop: Value = if low == high { low.into() } else { format!("{low} to {high}").into() };
        let best: Vec<String> =
            regions.best_by_score(player, usize::MAX)?.into_iter().map(|step| step.label).collect();
        report.fact(stop_key, &format!("{player} stop"), stop);
        report.fact(
            moves_key,
            &format!("{player}'s best moves"),
            if best.is_empty() { "none".into() } else { best.join(", ") },
        );
    }
    Ok(report)
}

/// Best play and the rule of the hottest, with `player` first.
fn add_play(report: &mut Report, board: &Value, regions: &Regions, player: Player) -> Result<()> {
    let [stop_key, moves_key, rule_key, loss_key, line_key] = match player {
        Player::Left => {
            ["left_stop", "left_best_moves", "left_hottest_first", "left_loss", "left_line"]
        }
        Player::Right => {
            ["right_stop", "right_best_moves", "right_hottest_first", "right_loss", "right_line"]
        }
    };
    let (values, stop) = (regions.values()?, board.stop(player)?);
    let is_lost = !regions.is_for_points() && !values.outcome().is_won_by_first(player);
    let best = if is_lost {
        regions.best_by_score(player, usize::MAX)?
    } else {
        play::best_moves(board, player, usize::MAX)?
    };
    let best: Vec<String> = best.into_iter().map(|step| step.label).collect();
    report.fact(stop_key, &format!("{player} stop"), stop.clone());
    let moves_label = format!("{player}'s best moves");
    if best.is_empty() {
        report.fact(moves_key, &moves_label, "none");
    } else {
        let remark = if is_lost { "for the score; no move wins" } else { "" };
        report.remark(moves_key, &moves_label, best.join(", "), remark);
    }
    let rule_label = format!("{player} hottest first");
    let Some(by_rule) =
        budget::try_for(PATIENCE, || regions.unscaled(values.hottest_first(player)))
    else {
        report.remark(
            rule_key,
            &rule_label,
            "unknown",
            "not found in time; `hottest_first` waits for it",
        );
        return Ok(());
    };
    report.fact(rule_key, &rule_label, by_rule.clone());
    let loss = player.sign(stop - by_rule);
    report.remark(
        loss_key,
        &format!("{player}'s loss"),
        loss,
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
    report.table(
        line_key,
        &["player", "best play", "temperature", "residue", "hottest first"],
        rows,
    );
    Ok(())
}
