//! Reports on scoring games.

use crate::output::Report;
use crate::value::List;
use crate::{Result, Value, play};
use hanner::rules::coins::{Coins, fuse};
use hanner::scoring::Class;
use hanner::{Number, Player};

/// A report shows this many rows, coins or moves of a longer list.
const SHOWN: usize = 60;

pub(super) fn report(parts: &[Value]) -> Result<Report> {
    let sum = Value::sum(parts.iter().cloned())?;
    let mut report = Report::default();
    if let Ok((coins, _)) = sum.as_coins() {
        report =
            report.remark("Margin", coins.margin(), "the first player's coins less the second's");
    }
    report = report
        .fact("Left score", sum.score(Player::Left)?)
        .fact("Right score", sum.score(Player::Right)?);
    report = match sum.scoring_thermograph() {
        Ok(walls) => report
            .fact("Mean", walls.mean().clone())
            .fact("Temperature", walls.temperature().clone())
            .thermograph(walls),
        Err(reason) => report.remark("Temperature", "none", reason.to_string()),
    };
    match sum.as_coins() {
        Ok((coins, _)) => coin_rows(report, &sum, coins),
        Err(_) => trees(report, &sum, parts),
    }
}

fn coin_list(coins: &[Number]) -> Value {
    let more = coins.len().checked_sub(SHOWN + 1).map(|more| format!("and {} more", more + 1));
    Value::from(
        coins.iter().take(SHOWN).map(Number::to_string).chain(more).collect::<Vec<_>>().join(" "),
    )
}

fn coin_rows(report: Report, sum: &Value, coins: &Coins) -> Result<Report> {
    let best = play::best_moves(sum, Player::Left, SHOWN)?;
    let name = |step: play::Step| {
        if step.label == "pass" { step.label } else { format!("row {}", step.label) }
    };
    let best: Vec<String> = best.into_iter().map(name).collect();
    let row = |(i, row): (usize, Coins)| {
        let fused = if row.has_passes() { "".into() } else { coin_list(&fuse(&row.rows()[0])) };
        List::from_iter([(i + 1).into(), coin_list(&row.rows()[0]), row.margin().into(), fused])
    };
    let line = play::best_line(sum, Player::Left)?;
    let turn = |(i, take): (usize, &List)| {
        let who = if i % 2 == 0 { "first" } else { "second" };
        let row = take[2].to_count().map_or("-".into(), |row| Value::from(row + 1));
        List::from_iter([(i + 1).into(), who.into(), take[1].clone(), row, take[3].clone()])
    };
    let report = report
        .fact("Best moves", if best.is_empty() { "none".into() } else { best.join(", ") })
        .table(
            "rows",
            ["row", "coins", "margin", "fused"],
            coins.parts().take(SHOWN).enumerate().map(row).collect(),
        )
        .table(
            "best_line",
            ["move", "player", "takes", "row", "end"],
            line.iter().take(SHOWN).enumerate().map(turn).collect(),
        );
    Ok(match line.len().max(coins.rows().len()) {
        0..=SHOWN => report,
        _ => report.text(format!(
            "Each table stops after {SHOWN} lines. `best_line` gives all {} moves.",
            line.len()
        )),
    })
}

fn trees(mut report: Report, sum: &Value, parts: &[Value]) -> Result<Report> {
    let form = sum.to_form()?;
    let classes = [
        (Class::Guaranteed, "Guaranteed form"),
        (Class::Milnor, "Milnor form"),
        (Class::WellTempered, "Well-tempered form"),
    ];
    for (class, label) in classes {
        report = report
            .fact(label, class.canonical(form).map_or("not in the class".into(), Value::from));
    }
    if parts.len() > 1 {
        let row = |(i, part): (usize, &Value)| {
            let walls = part.scoring_thermograph().ok();
            let heat = [walls.map(|w| w.mean()), walls.map(|w| w.temperature())]
                .map(|x| x.map_or("none".into(), |x| x.clone().into()));
            let scores = [part.score(Player::Left)?.into(), part.score(Player::Right)?.into()];
            Ok([(i + 1).into(), part.clone()].into_iter().chain(scores).chain(heat).collect())
        };
        let header = ["part", "game", "left score", "right score", "mean", "temperature"];
        report = report.table(
            "parts",
            header,
            parts.iter().enumerate().map(row).collect::<Result<_>>()?,
        );
    }
    let mut moves = Vec::new();
    for player in Player::BOTH {
        moves.extend(
            play::best_moves(sum, player, usize::MAX)?
                .into_iter()
                .map(|step| List::from_iter([player.to_string().into(), step.to])),
        );
    }
    Ok(report.table("best_moves", ["player", "best move to"], moves))
}
