//! The report on a Go board.

use super::PATIENCE;
use crate::output::{Report, go_lead};
use crate::value::List;
use crate::{Result, Value, play};
use hanner::rules::go::{Go, Ko, Reading, Region, Scoring, Solved, colour};
use hanner::{Player, budget};

pub(super) fn report(position: &Value) -> Result<Report> {
    let board = position.as_go()?;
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
    let mut report = Report::default().text(board.settled().to_text()).text(assumptions.join("\n"));
    if let Some((made, all)) = board.moves {
        let remark = if made < all { "`--move` chooses another" } else { "" };
        report = report.remark("Move", format!("{made} of {all}"), remark);
    }
    if let Some(turn) = board.turn {
        report = report.fact("To move", colour(turn));
    }
    for Ko { barred, mouth, .. } in board.kos() {
        let remark = format!("{} may not retake it at once", colour(barred));
        report = report.remark("Ko", board.name(mouth), remark);
    }
    let (label, remark) = match board.scoring() {
        Scoring::Territory => ("Off the board", "prisoners, komi and assumed territory"),
        Scoring::Area => {
            report = report.remark("Scoring", "area", "stones count, so a move gains a point more");
            ("Counted already", "stones, komi and assumed territory")
        }
    };
    if !board.score.is_zero() {
        report = report.remark(label, board.score.clone(), remark);
    }
    report = match &solved {
        Ok(solved) => Player::BOTH
            .into_iter()
            .fold(figures(report, solved), |report, p| to_play(report, board, solved, p)),
        Err(error) => report.remark("Score", "unknown", error.to_string()),
    };
    let urgency = |region: &Region| {
        region.solution.as_ref().map(|solution| solution.reading()).map(|reading| {
            (reading.kind == "settled", reading.miai_and_deiri.map(|(miai, _)| -miai))
        })
    };
    regions.sort_by_cached_key(urgency);
    let header = ["region", "points", "count", "miai", "deiri", "kind", "chilled", "value"];
    report =
        report.table("regions", header, regions.iter().map(|region| row(board, region)).collect());
    let mover = board.turn.unwrap_or(Player::Left);
    if solved.is_ok()
        && let Some(line) = budget::try_for(PATIENCE, || play::best_steps(position, mover))
    {
        let names: Vec<String> = line?.into_iter().map(|(_, step)| step.label).collect();
        if !names.is_empty() {
            report =
                report.remark("Best line", names.join(" "), format!("{} first", colour(mover)));
        }
    }
    Ok(report)
}

fn figures(report: Report, solved: &Solved) -> Report {
    let figures = [("Count", solved.mean()), ("Temperature", solved.temperature())];
    figures.into_iter().fold(report, |report, (label, figure)| match figure {
        Ok(figure) => report.fact(label, figure),
        Err(_) => report.remark(label, "unknown", "a ko affects it"),
    })
}

fn to_play(report: Report, board: &Go, solved: &Solved, player: Player) -> Report {
    let ([high, low], label) =
        (solved.scores(player).0, player.orient("Black to play", "White to play").0);
    let report = match high == low {
        true if !(&high - &board.score).is_integer() => report.remark(
            label,
            high,
            "no whole number of points: ordinary rules may score this board otherwise",
        ),
        true => report.remark(label, high.clone(), go_lead(&high)),
        false => report.remark(label, format!("{low} to {high}"), "a ko decides"),
    };
    let mut points = solved.best_points(player, usize::MAX);
    points.sort_unstable();
    let names = points
        .into_iter()
        .map(|point| board.name(point))
        .chain(solved.may_pass(player).then(|| "pass".into()));
    let names = Some(names.collect::<Vec<_>>().join(", ")).filter(|names| !names.is_empty());
    report.fact(
        player.orient("Black's best moves", "White's best moves").0,
        names.unwrap_or("only the ko, which is banned".into()),
    )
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
    start.into_iter().chain([count, miai, deiri, kind.into()]).chain(values).collect()
}
