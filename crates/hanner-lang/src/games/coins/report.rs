//! The report on coin rows.

use crate::analysis::add_scores;
use crate::value::{Action, List, Report, Step};
use crate::{Result, Value, play};
use hanner::games::coins::{Coins, Take, fuse};
use hanner::{Number, Player};

/// A report shows this many rows, coins or moves of a longer list.
const SHOWN: usize = 60;

/// Each move of perfect play, with its coin. `None` is a pass.
pub(super) fn best_play(coins: &Coins) -> impl ExactSizeIterator<Item = Option<(Take, Number)>> {
    let (line, mut left) = (coins.best_line(), coins.clone());
    // Where one player does best to pass, so does the other.
    let passes = if line.len() < coins.coin_count() { 2 } else { 0 };
    (0..line.len() + passes).map(move |turn| line.get(turn).map(|&take| (take, left.take(take))))
}

fn coin_list(coins: &[Number]) -> Value {
    let more = coins.len().checked_sub(SHOWN + 1).map(|more| format!("and {} more", more + 1));
    Value::from(
        coins.iter().take(SHOWN).map(Number::to_string).chain(more).collect::<Vec<_>>().join(" "),
    )
}

pub(super) fn report(position: &Value, coins: &Coins) -> Result<Report> {
    let mut report = Report::default();
    report.remark("margin", "Margin", coins.margin(), "the first player's coins less the second's");
    add_scores(&mut report, position)?;

    let name = |step: Step| {
        if step.action == Action::Pass { step.label } else { format!("row {}", step.label) }
    };
    let best: Vec<String> =
        play::best_moves(position, Player::Left, SHOWN)?.into_iter().map(name).collect();
    report.fact(
        "best_moves",
        "Best moves",
        if best.is_empty() { "none".into() } else { best.join(", ") },
    );

    let row = |(i, row): (usize, Coins)| {
        let fused = if row.has_passes() { "".into() } else { coin_list(&fuse(&row.rows()[0])) };
        List::from_iter([(i + 1).into(), coin_list(&row.rows()[0]), row.margin().into(), fused])
    };
    let rows = coins.parts().take(SHOWN).enumerate().map(row).collect();
    report.table("rows", &["row", "coins", "margin", "fused"], rows);

    let turn = |(i, step): (usize, Option<(Take, Number)>)| {
        let [coin, row, end]: [Value; 3] = match step {
            Some((take, coin)) => [coin.into(), (take.row + 1).into(), take.end.to_string().into()],
            None => [0_i64.into(), "-".into(), "pass".into()],
        };
        let who = if i % 2 == 0 { "first" } else { "second" };
        List::from_iter([(i + 1).into(), who.into(), coin, row, end])
    };
    let line = best_play(coins);
    let length = line.len();
    let turns = line.take(SHOWN).enumerate().map(turn).collect();
    report.table("best_line", &["move", "player", "takes", "row", "end"], turns);
    if length.max(coins.rows().len()) > SHOWN {
        report.text(format!(
            "Each table stops after {SHOWN} lines. `best_line` gives all {length} moves."
        ));
    }
    Ok(report)
}
