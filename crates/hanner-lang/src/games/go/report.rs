//! The report on a Go board.

use crate::analysis::PATIENCE;
use crate::value::{List, Report};
use crate::{Result, Value, play};
use hanner::games::go::{Go, Kind, Ko, Reading, Region, Scoring, Solved, colour};
use hanner::{Number, Pair, Player, budget};

/// A score as Go players write it, such as `B+2.5`.
pub(super) fn lead(score: &Number) -> String {
    let size = score.abs().to_decimal(15).unwrap_or_else(|| score.abs().to_string());
    if score.is_zero() {
        "level".into()
    } else {
        format!("{}+{size}", if score.is_positive() { 'B' } else { 'W' })
    }
}

/// The same for the scores when each player wins every ko.
pub(super) fn lead_range(Pair([high, low]): Pair<Number>) -> String {
    if high == low { lead(&high) } else { format!("{} to {}", lead(&low), lead(&high)) }
}

pub(super) fn report(board: &Go, position: &Value) -> Result<Report> {
    let (mut regions, solved) = (board.regions(), board.solved());
    if regions.iter().all(|region| region.solution.is_none())
        && let Err(error) = solved
    {
        return Err(error.into());
    }
    let mut assumptions = board.assumptions.clone();
    assumptions.push(
        "Capital letters are immortal stones: given so, joined to such, or alive by Benson's test."
            .into(),
    );
    let mut report = Report::default();
    report.text(board.settled().to_text());
    report.text(assumptions.join("\n"));
    add_terms(&mut report, board);
    match &solved {
        Ok(solved) => add_figures(&mut report, board, solved),
        Err(error) => report.remark("score", "Score", "unknown", &error.to_string()),
    }
    let urgency = |region: &Region| {
        region.solution.as_ref().map(|solution| solution.reading()).map(|reading| {
            (reading.kind == Kind::Settled, reading.miai_and_deiri.map(|(miai, _)| -miai))
        })
    };
    regions.sort_by_cached_key(urgency);
    let header = ["region", "points", "count", "miai", "deiri", "kind", "chilled", "value"];
    report.table("regions", &header, regions.iter().map(|region| row(board, region)).collect());
    let mover = board.turn.unwrap_or(Player::Left);
    if solved.is_ok()
        && let Some(line) = budget::try_for(PATIENCE, || play::best_steps(position, mover))
    {
        let names: Vec<String> = line?.into_iter().map(|(_, step)| step.label).collect();
        if !names.is_empty() {
            report.remark(
                "best_line",
                "Best line",
                names.join(" "),
                &format!("{} first", colour(mover)),
            );
        }
    }
    Ok(report)
}

/// What holds besides the stones.
fn add_terms(report: &mut Report, board: &Go) {
    if let Some((made, all)) = board.moves {
        let remark = if made < all { "`--move` chooses another" } else { "" };
        report.remark("move", "Move", format!("{made} of {all}"), remark);
    }
    if let Some(turn) = board.turn {
        report.fact("to_move", "To move", colour(turn));
    }
    for Ko { barred, mouth, .. } in board.kos() {
        let remark = format!("{} may not retake it at once", colour(barred));
        report.remark("ko", "Ko", board.name(mouth), &remark);
    }
    let (key, label, remark) = match board.scoring() {
        Scoring::Territory => {
            ("off_the_board", "Off the board", "prisoners, komi and assumed territory")
        }
        Scoring::Area => {
            report.remark(
                "scoring",
                "Scoring",
                "area",
                "stones count, so a move gains a point more",
            );
            ("counted_already", "Counted already", "stones, komi and assumed territory")
        }
    };
    if !board.score.is_zero() {
        report.remark(key, label, board.score.clone(), remark);
    }
}

fn add_figures(report: &mut Report, board: &Go, solved: &Solved) {
    for (key, label, figure) in
        [("count", "Count", solved.mean()), ("temperature", "Temperature", solved.temperature())]
    {
        match figure {
            Ok(figure) => report.fact(key, label, figure),
            Err(_) => report.remark(key, label, "unknown", "a ko affects it"),
        }
    }
    let keys = [("black_to_play", "black_best_moves"), ("white_to_play", "white_best_moves")];
    for (player, (score_key, moves_key)) in Player::BOTH.into_iter().zip(keys) {
        let ([high, low], label) = (solved.scores(player).0, format!("{} to play", colour(player)));
        if high != low {
            report.remark(score_key, &label, format!("{low} to {high}"), "a ko decides");
        } else if (&high - &board.score).is_integer() {
            report.remark(score_key, &label, high.clone(), &lead(&high));
        } else {
            let remark = "no whole number of points: ordinary rules may score this board otherwise";
            report.remark(score_key, &label, high, remark);
        }
        let mut points = solved.best_points(player, usize::MAX);
        points.sort_unstable();
        let mut names: Vec<String> = points.into_iter().map(|point| board.name(point)).collect();
        if solved.may_pass(player) {
            names.push("pass".into());
        }
        let names =
            if names.is_empty() { "only the ko, which is banned".into() } else { names.join(", ") };
        report.fact(moves_key, &format!("{}'s best moves", colour(player)), names);
    }
}

fn row(board: &Go, region: &Region) -> List {
    let (blank, start) =
        (Value::from("-"), [board.place(&region.points).into(), region.points.len().into()]);
    let Some(solution) = &region.solution else {
        return start
            .into_iter()
            .chain(["-", "-", "-", "too open", "-", "-"].map(Value::from))
            .collect();
    };
    let (Reading { count, miai_and_deiri, kind }, [high, low]) =
        (solution.reading(), solution.bounds.0);
    let count =
        count.map_or_else(|| format!("{} to {}", low.mean(), high.mean()).into(), Value::from);
    let [miai, deiri] = miai_and_deiri
        .map_or([blank.clone(), blank.clone()], |(miai, deiri)| [miai.into(), deiri.into()]);
    let values = solution.value().map_or(
        [blank, format!("{} to {}", Value::from(low).brief(), Value::from(high).brief()).into()],
        |value| [value.chill().into(), value.into()],
    );
    start.into_iter().chain([count, miai, deiri, kind.to_string().into()]).chain(values).collect()
}
