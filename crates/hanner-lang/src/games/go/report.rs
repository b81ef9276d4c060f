//! The report on a Go board.

use super::lead::{lead, rough_lead};
use crate::analysis::PATIENCE;
use crate::value::{Block, List, Report, Table};
use crate::{Result, Value, play};
use hanner::games::go::{Go, Interval, Kind, Ko, Reading, Region, Scoring, Solved, colour};
use hanner::host::host;
use hanner::{Pair, Player, budget};
use std::borrow::Cow;
use std::time::Duration;

/// A report, and what it has found.
pub(super) struct Study {
    pub(super) report: Report,
    pub(super) regions: Vec<Region>,
    pub(super) best: Pair<Vec<usize>>,
}

/// The board that a report is about: this one, or the proposal for it.
pub(super) fn studied(board: &Go) -> Result<Cow<'_, Go>> {
    Ok(if board.wants_proposal() { Cow::Owned(board.proposed()?) } else { Cow::Borrowed(board) })
}

pub(super) fn report(position: &Go) -> Result<Study> {
    let (deadline, board) = (host().now() + PATIENCE * 17 / 20, &*studied(position)?);
    // Even when the time is up, what takes a moment is worth it.
    let time_left = || deadline.saturating_sub(host().now()).max(PATIENCE / 50);
    let mut regions = board.regions(PATIENCE * 3 / 4);
    let is_refused = |region: &Region| {
        region.reading().kind == Kind::Unknown && board.is_beyond_search(&region.points)
    };
    if !regions.is_empty() && regions.iter().all(is_refused) {
        return Err(board.too_open(&regions[0].points).into());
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
    add_result(&mut report, position, position.wants_proposal());
    add_figures(&mut report, board, &regions);
    let solved = board.solved_by(&regions);
    let best =
        solved.as_ref().and_then(|solved| budget::try_for(time_left(), || play_of(board, solved)));
    let best = match best {
        Some((facts, best)) => {
            report.blocks.extend(facts.blocks);
            best
        }
        None => {
            let reason = if solved.is_some() {
                "not found in time; `left_stop` waits for it"
            } else {
                "a region is too large for its exact value"
            };
            report.remark("score", "Score", "unknown", reason);
            Pair::default()
        }
    };
    regions.sort_by_cached_key(Region::rank);
    add_regions(&mut report, board, &regions);
    if solved.is_some() {
        add_line(&mut report, board, time_left())?;
    }
    Ok(Study { report, regions, best })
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

/// How a game ended, by its last position and by its record. `is_proposed` tells that its dead stones are listed.
pub(super) fn add_result(report: &mut Report, position: &Go, is_proposed: bool) {
    let Some(hindsight) = &position.hindsight else { return };
    let is_over =
        hindsight.marked.is_some() || hindsight.result.is_some() && position.is_well_under_way();
    if (is_proposed || is_over) && position.cut_short().is_none() {
        let (count, how) = match (position.count_as_it_stands(), position.count_played_out()) {
            (_, Some(played)) if hindsight.marked.is_none() => {
                (played, "played out, without its dead stones".into())
            }
            (marked, Some(played)) if marked != played => {
                (marked, format!("as it is marked; played out, {}", lead(&played)))
            }
            (count, _) => (count, "as it stands, without its dead stones".into()),
        };
        report.remark(
            "final_count",
            "Final count",
            count.clone(),
            &format!("{}: the last position {how}", lead(&count)),
        );
    }
    if let Some(result) = &hindsight.result {
        report.fact("recorded_result", "Recorded result", result.replace(char::is_control, " "));
    }
}

/// A number, or its bounds as a text.
pub(super) fn figure(figure: &Interval) -> Value {
    figure.exact().map_or_else(|| figure.to_string().into(), |exact| exact.clone().into())
}

fn add_figures(report: &mut Report, board: &Go, regions: &[Region]) {
    let readings = |master: Player| regions.iter().map(move |region| &region.readings[master]);
    let counts = Pair::from_fn(|p| {
        readings(p).map(|own| own.count.clone()).sum::<Interval>() + board.score.clone().into()
    });
    let largest = Pair::from_fn(|p| {
        readings(p).fold(Interval::default(), |most, own| most.greater(&own.miai))
    });
    let unfinished = regions.iter().filter(|region| !region.is_finished()).count();
    let mut basis =
        if board.assumptions.is_empty() { "exact" } else { "exact, given what is assumed above" }
            .to_owned();
    if unfinished > 0 {
        basis += &format!("; {unfinished} of the regions not finished, with proved bounds");
    }
    report.fact("figures", "Figures", basis);
    let mut add = |key, label, Pair([black, white]): Pair<Interval>, remark: &str| {
        let both = format!("{black} with Black as komaster, {white} with White");
        let remark = match black.exact().and(white.exact()) {
            None => "proved bounds",
            Some(_) if black != white => &both,
            Some(_) => remark,
        };
        report.remark(key, label, figure(&black.hull(&white)), remark);
    };
    let rough = if board.moves.is_some() && !board.score.is_zero() {
        rough_lead(&counts[Player::Left])
    } else {
        String::new()
    };
    add("count", "Count", counts, &rough);
    match (unfinished == 0)
        .then(|| budget::try_for(PATIENCE / 20, || board.temperature()))
        .flatten()
    {
        Some(Ok(temperature)) => add(
            "temperature",
            "Temperature",
            Pair([(); 2].map(|()| temperature.clone().into())),
            "",
        ),
        _ => add("temperature", "Temperature", largest, "of the largest play"),
    }
}

/// The scores and the best moves.
fn play_of(board: &Go, solved: &Solved) -> (Report, Pair<Vec<usize>>) {
    let (mut report, mut best) = (Report::default(), Pair::<Vec<usize>>::default());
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
        best[player] = solved.best_points(player, usize::MAX);
        best[player].sort_unstable();
        let mut names: Vec<String> = best[player].iter().map(|&point| board.name(point)).collect();
        if solved.may_pass(player) {
            names.push("pass".into());
        }
        let names =
            if names.is_empty() { "only the ko, which is banned".into() } else { names.join(", ") };
        report.fact(moves_key, &format!("{}'s best moves", colour(player)), names);
    }
    (report, best)
}

fn add_line(report: &mut Report, board: &Go, patience: Duration) -> Result<()> {
    let mover = board.turn.unwrap_or(Player::Left);
    let line = budget::try_for(patience, || play::best_steps(&board.clone().into(), mover));
    let names: Vec<String> =
        line.transpose()?.into_iter().flatten().map(|(_, step)| step.label).collect();
    if !names.is_empty() {
        report.remark(
            "best_line",
            "Best line",
            names.join(" "),
            &format!("{} first", colour(mover)),
        );
    }
    Ok(())
}

/// The count, the miai and deiri values, and the kind.
fn sizes(reading: &Reading) -> [Value; 4] {
    let [miai, deiri] = match &reading.deiri {
        _ if reading.kind == Kind::Settled => ["-", "-"].map(Value::from),
        deiri => [figure(&reading.miai), deiri.clone().map_or("-".into(), Value::from)],
    };
    [figure(&reading.count), miai, deiri, reading.kind.to_string().into()]
}

fn add_regions(report: &mut Report, board: &Go, regions: &[Region]) {
    let fields = [
        "region", "points", "count", "miai", "deiri", "kind", "chilled", "value", "ko", "black",
        "white", "at",
    ];
    let rows: Vec<List> = regions.iter().map(|region| row(board, region)).collect();
    // A person needs no column that says nothing, nor on a real board the values and what is settled.
    let is_shown = |&i: &usize| match fields[i] {
        "chilled" | "value" => !board.has_walls(),
        "ko" => regions.iter().any(|region| region.value().is_none()),
        "black" | "white" => {
            board.has_walls() || regions.iter().any(|region| region.solution.is_none())
        }
        field => field != "at",
    };
    let columns: Vec<usize> = (0..fields.len()).filter(is_shown).collect();
    let is_listed = |region: &Region| {
        !board.has_walls() || regions.len() == 1 || region.reading().kind != Kind::Settled
    };
    let listed = regions.iter().zip(&rows).filter(|(region, _)| is_listed(region));
    let shown = listed.map(|(_, row)| columns.iter().map(|&i| row[i].clone()).collect()).collect();
    report.table("regions", &Vec::from_iter(columns.iter().map(|&i| fields[i])), shown);
    report.blocks.push(Block::Data(Table::new("regions", &fields, rows)));
    let mut readings = Vec::new();
    for region in
        regions.iter().filter(|region| region.is_finished() && !region.reading().is_exact())
    {
        readings.extend(Player::BOTH.map(|p| {
            [board.place(&region.points).into(), colour(p).into()]
                .into_iter()
                .chain(sizes(&region.readings[p]))
                .collect()
        }));
    }
    report.table("komasters", &["region", "komaster", "count", "miai", "deiri", "kind"], readings);
}

fn row(board: &Go, region: &Region) -> List {
    let value = region.value();
    let values: [Value; 2] = match (value, &region.solution) {
        (Some(value), _) => [value.chill().into(), value.into()],
        (None, Some(solution)) => {
            let [high, low] = solution.bounds.map(|bound| Value::from(bound).brief()).0;
            ["-".into(), format!("{low} to {high}").into()]
        }
        (None, None) => ["-".into(), "-".into()],
    };
    let ko = match region.is_placid() {
        _ if value.is_some() => "-",
        Some(true) => "placid",
        Some(false) => "hyperactive",
        None => "?",
    };
    let plays =
        Player::BOTH.map(|p| region.play(p).map_or("-".into(), |point| board.name(point).into()));
    let start = [board.place(&region.points).into(), region.points.len().into()];
    let end = [ko.into()].into_iter().chain(plays).chain([board.names(&region.points).into()]);
    start.into_iter().chain(sizes(&region.reading())).chain(values).chain(end).collect()
}
