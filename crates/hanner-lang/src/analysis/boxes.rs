//! The report on Dots and Boxes.

use super::PATIENCE;
use crate::output::{Report, boxes_board};
use crate::value::List;
use crate::{Result, Value, play};
use hanner::rules::boxes::{Boxes, Captures, Line, Record};
use hanner::{Player, budget};

pub(super) fn report(position: &Value) -> Result<Report> {
    let (boxes, points) = position.as_boxes()?;
    let mut scores: Vec<(Line, i32)> = Vec::new();
    // Chains and a record's mistakes are worth a report even if the position cannot be solved.
    let margin = budget::try_for(
        if position.as_record().is_some() { PATIENCE } else { 30 * PATIENCE },
        || boxes.margin(),
    );
    if margin.is_some() {
        budget::try_for(30 * PATIENCE, || {
            scores.extend(boxes.open_lines().map(|line| (line, boxes.margin_of(line))))
        });
    }
    let label = |line| {
        scores
            .iter()
            .find(|score| score.0 == line)
            .map_or(margin.map_or("", |_| "?").into(), |score| signed(score.1))
    };
    let mut report = Report::default().text(boxes_board(boxes, points, label));
    let mover = play::turn(position);
    match margin {
        _ if boxes.coins() == 0 => {
            report = report.fact("Result", play::result(position, Player::Left)?)
        }
        None => {
            report = theory(
                report.remark("Margin", "unknown", "too many lines are open to solve it in time"),
                boxes,
                false,
            )
        }
        Some(margin) => {
            report = mover
                .into_iter()
                .fold(report, |report, mover| report.fact("To move", mover.to_string()));
            let best: Vec<_> = scores
                .iter()
                .filter(|score| score.1 == margin)
                .map(|score| boxes.line_name(score.0))
                .collect();
            report = report
                .remark(
                    "Margin",
                    i64::from(margin),
                    "the mover's lead in the boxes that are left; each open line shows its own",
                )
                .remark(
                    "Left score",
                    position.score(Player::Left)?,
                    "in the end, with Left to move",
                )
                .remark(
                    "Right score",
                    position.score(Player::Right)?,
                    "in the end, with Right to move",
                )
                .fact("Best moves", best.join(", "));
            report = theory(report, boxes, true);
            let row = |&(line, score): &(Line, i32)| {
                List::from_iter([boxes.line_name(line).into(), i64::from(score).into()])
            };
            report = report.data("lines", ["line", "margin"], scores.iter().map(row).collect());
            report = report.table(
                "best_line",
                ["player", "lines", "boxes", "note"],
                turns(position, mover.unwrap_or(Player::Left))?,
            );
        }
    }
    Ok(position.as_record().into_iter().fold(report, review))
}

fn signed(score: i32) -> String {
    if score == 0 { "0".into() } else { format!("{score:+}") }
}

/// What a player would reason from: chains, control, and the choice of a double-deal.
fn theory(report: Report, boxes: &Boxes, is_solved: bool) -> Report {
    let (Captures { boxes: offered, handout }, rest) = boxes.captured();
    let chains = rest.chains();
    let lengths = |is_loop| {
        chains
            .iter()
            .filter(|chain| chain.is_loop == is_loop)
            .map(|chain| chain.length())
            .collect::<Value>()
    };
    let after = if offered > 0 { "after the captures" } else { "" };
    let report =
        report.remark("Chains", lengths(false), after).remark("Loops", lengths(true), after);
    let report = match budget::try_for(PATIENCE, || boxes.nimstring()) {
        None => {
            report.remark("Nimstring", "unknown", "not found in time; `nimstring` waits for it")
        }
        Some(nimber) => {
            let (holder, opener) = if nimber == Some(0) {
                ("the opponent", "the mover")
            } else {
                ("the mover", "the opponent")
            };
            report
                .fact("Nimstring", nimber.map_or("loony".into(), |n| Value::from(i64::from(n))))
                .remark(
                    "Control",
                    holder,
                    format!("who can make {opener} open the first long chain or loop"),
                )
        }
    };
    // Turns left = strings - coins + 1 + double-crosses, and each long chain but the last brings one of those.
    let wanted =
        if (rest.open_lines().count() as i32 - rest.coins()) % 2 == 0 { "odd" } else { "even" };
    let long = chains.iter().filter(|chain| !chain.is_loop && chain.length() > 2).count();
    let who = if offered > 0 { "whoever moves after the captures" } else { "the mover" };
    let report = report.remark(
        "Long chain rule",
        format!("{who} wants an {wanted} number of long chains"),
        format!("{long} so far"),
    );
    let Some(handout) = handout else { return report.fact("Double-deal", "none is on offer") };
    if !is_solved {
        return report.fact("Double-deal", format!("one is on offer, leaving {handout}"));
    }
    let (taking, dealing) = (offered + rest.margin(), offered - 2 * handout - rest.margin());
    let advice = match dealing.cmp(&taking) {
        std::cmp::Ordering::Greater => {
            format!("yes: take {} and leave the last {handout}", offered - handout)
        }
        std::cmp::Ordering::Equal => "it makes no difference".into(),
        std::cmp::Ordering::Less => format!("no: take all {offered}"),
    };
    report.remark(
        "Double-deal",
        advice,
        format!("{} by double-dealing, {} by taking all", signed(dealing), signed(taking)),
    )
}

/// A game of perfect play, with a row for each turn.
fn turns(position: &Value, first: Player) -> Result<Vec<List>> {
    let (line, mut before, mut rows) = (play::best_steps(position, first)?, position, Vec::new());
    for turn in line.chunk_by(|a, b| a.0 == b.0) {
        let (start, end) = (before.as_boxes()?.0, &turn[turn.len() - 1].1.to);
        let (taken, (offer, _)) =
            (start.coins() - end.as_boxes()?.0.coins(), end.as_boxes()?.0.captured());
        let note = match offer.boxes {
            0 => String::new(),
            left if taken < start.captured().0.boxes && offer.handout.is_none() => {
                format!("double-deals, leaving {left}")
            }
            given => format!("gives {given}"),
        };
        let names: Vec<&str> = turn.iter().map(|(_, step)| &*step.label).collect();
        rows.push(List::from_iter([
            turn[0].0.to_string().into(),
            names.join(" ").into(),
            i64::from(taken).into(),
            note.into(),
        ]));
        before = end;
    }
    Ok(rows)
}

/// The moves that lost boxes, found from the end of the game backwards for as long as time allows.
fn review(report: Report, record: &Record) -> Report {
    let (turns, mut mistakes, mut first) = (record.turns(), Vec::new(), record.lines().len());
    budget::try_for(PATIENCE, || {
        for (i, &line) in record.lines().iter().enumerate().rev() {
            let (before, mover) = &turns[i];
            let (margin, got) = (before.margin(), before.margin_of(line));
            if let Some(best) = (got < margin).then(|| before.best_lines().next()).flatten() {
                let [played, best] = [line, best].map(|line| Value::from(before.line_name(line)));
                let [lost, margin, got] =
                    [(margin - got) / 2, margin, got].map(|n| Value::from(i64::from(n)));
                mistakes.push(List::from_iter([
                    (i + 1).into(),
                    mover.to_string().into(),
                    played,
                    got,
                    best,
                    margin,
                    lost,
                ]));
            }
            first = i;
        }
    });
    mistakes.reverse();
    let verdict =
        if mistakes.is_empty() { "no move lost a box." } else { "these moves lost boxes." };
    let report = report.text(match first {
        0 => format!("In the whole game, {verdict}"),
        _ if first == record.lines().len() => {
            "No move of the record could be judged in time.".into()
        }
        _ => format!(
            "From move {} on, {verdict} A longer --timeout reaches further back.",
            first + 1
        ),
    });
    report.table(
        "mistakes",
        ["move", "player", "played", "margin", "best", "best margin", "boxes lost"],
        mistakes,
    )
}
