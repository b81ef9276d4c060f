//! The report on Dots and Boxes.

use crate::analysis::PATIENCE;
use crate::value::{Block, List, Report, Table};
use crate::{Result, Value, play};
use hanner::games::boxes::{Boxes, Captures, Line, Record};
use hanner::{Player, budget};
use std::time::Duration;

/// How long the figures may take for which the report is wanted.
const LONG_PATIENCE: Duration = PATIENCE.saturating_mul(30);

/// `board` writes the position with a label on each open line.
pub(super) fn report(
    position: &Value,
    boxes: &Boxes,
    record: Option<&Record>,
    board: impl Fn(&dyn Fn(Line) -> String) -> String,
) -> Result<Report> {
    let mut scores: Vec<(Line, i32)> = Vec::new();
    // Chains and a record's mistakes are worth a report even if the position cannot be solved.
    let margin =
        budget::try_for(if record.is_some() { PATIENCE } else { LONG_PATIENCE }, || boxes.margin());
    if margin.is_some() {
        budget::try_for(LONG_PATIENCE, || {
            scores.extend(boxes.open_lines().map(|line| (line, boxes.margin_of(line))))
        });
    }
    let label = |line| {
        scores
            .iter()
            .find(|score| score.0 == line)
            .map_or(margin.map_or("", |_| "?").into(), |score| signed(score.1))
    };
    let mut report = Report::default();
    report.text(board(&label));
    if boxes.coins() == 0 {
        report.fact("result", "Result", play::result(position, Player::Left)?);
    } else if let Some(margin) = margin {
        let mover = play::turn(position);
        if let Some(mover) = mover {
            report.fact("to_move", "To move", mover.to_string());
        }
        let remark = "the mover's lead in the boxes that are left; each open line shows its own";
        report.remark("margin", "Margin", i64::from(margin), remark);
        for (player, key) in Player::BOTH.into_iter().zip(["left_score", "right_score"]) {
            let remark = format!("in the end, with {player} to move");
            report.remark(key, &format!("{player} score"), position.score(player)?, &remark);
        }
        let best =
            scores.iter().filter(|score| score.1 == margin).map(|score| boxes.line_name(score.0));
        report.fact("best_moves", "Best moves", best.collect::<Vec<_>>().join(", "));
        add_theory(&mut report, boxes, true);
        let row = |&(line, score): &(Line, i32)| {
            List::from_iter([boxes.line_name(line).into(), i64::from(score).into()])
        };
        let lines = Table::new("lines", &["line", "margin"], scores.iter().map(row).collect());
        report.blocks.push(Block::Data(lines));
        let turns = turns(boxes.clone(), mover.unwrap_or(Player::Left));
        report.table("best_line", &["player", "lines", "boxes", "note"], turns);
    } else {
        report.remark("margin", "Margin", "unknown", "too many lines are open to solve it in time");
        add_theory(&mut report, boxes, false);
    }
    if let Some(record) = record {
        add_review(&mut report, record);
    }
    Ok(report)
}

fn signed(score: i32) -> String {
    if score == 0 { "0".into() } else { format!("{score:+}") }
}

/// What a player would reason from: chains, control, and the choice of a double-deal.
fn add_theory(report: &mut Report, boxes: &Boxes, is_solved: bool) {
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
    report.remark("chains", "Chains", lengths(false), after);
    report.remark("loops", "Loops", lengths(true), after);
    if let Some(nimber) = budget::try_for(PATIENCE, || boxes.nimstring()) {
        let (holder, opener) = if nimber == Some(0) {
            ("the opponent", "the mover")
        } else {
            ("the mover", "the opponent")
        };
        report.fact(
            "nimstring",
            "Nimstring",
            nimber.map_or("loony".into(), |n| Value::from(i64::from(n))),
        );
        let remark = format!("who can make {opener} open the first long chain or loop");
        report.remark("control", "Control", holder, &remark);
    } else {
        report.remark(
            "nimstring",
            "Nimstring",
            "unknown",
            "not found in time; `nimstring` waits for it",
        );
    }
    // Turns left = strings - coins + 1 + double-crosses, and each long chain but the last brings one of those.
    let wanted =
        if (rest.open_lines().count() as i32 - rest.coins()) % 2 == 0 { "odd" } else { "even" };
    let long = chains.iter().filter(|chain| !chain.is_loop && chain.length() > 2).count();
    let who = if offered > 0 { "whoever moves after the captures" } else { "the mover" };
    report.remark(
        "long_chain_rule",
        "Long chain rule",
        format!("{who} wants an {wanted} number of long chains"),
        &format!("{long} so far"),
    );
    let Some(handout) = handout else {
        return report.fact("double_deal", "Double-deal", "none is on offer");
    };
    if !is_solved {
        return report.fact(
            "double_deal",
            "Double-deal",
            format!("one is on offer, leaving {handout}"),
        );
    }
    let (taking, dealing) = (offered + rest.margin(), offered - 2 * handout - rest.margin());
    let advice = match dealing.cmp(&taking) {
        std::cmp::Ordering::Greater => {
            format!("yes: take {} and leave the last {handout}", offered - handout)
        }
        std::cmp::Ordering::Equal => "it makes no difference".into(),
        std::cmp::Ordering::Less => format!("no: take all {offered}"),
    };
    let remark = format!("{} by double-dealing, {} by taking all", signed(dealing), signed(taking));
    report.remark("double_deal", "Double-deal", advice, &remark);
}

/// A game of perfect play, with a row for each turn.
fn turns(mut position: Boxes, mut player: Player) -> Vec<List> {
    let mut rows = Vec::new();
    while position.coins() > 0 {
        let (offered, mut names, mut taken) = (position.captured().0.boxes, Vec::new(), 0);
        while let Some(line) = { position.best_lines().next() } {
            names.push(position.line_name(line));
            let (after, boxes) = position.after(line, None);
            (position, taken) = (after, taken + boxes);
            if boxes == 0 {
                break;
            }
        }
        let (offer, _) = position.captured();
        let note = match offer.boxes {
            0 => String::new(),
            left if taken < offered && offer.handout.is_none() => {
                format!("double-deals, leaving {left}")
            }
            given => format!("gives {given}"),
        };
        let names = names.join(" ").into();
        rows.push(List::from_iter([
            player.to_string().into(),
            names,
            i64::from(taken).into(),
            note.into(),
        ]));
        player = !player;
    }
    rows
}

/// The moves that lost boxes, found from the end of the game backwards for as long as time allows.
fn add_review(report: &mut Report, record: &Record) {
    let (turns, mut mistakes, mut first) = (record.turns(), Vec::new(), record.lines().len());
    budget::try_for(PATIENCE, || {
        for (i, &line) in record.lines().iter().enumerate().rev() {
            let (before, mover) = &turns[i];
            let (margin, got) = (before.margin(), before.margin_of(line));
            if got < margin
                && let Some(best) = before.best_lines().next()
            {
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
    report.text(match first {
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
        &["move", "player", "played", "margin", "best", "best margin", "boxes lost"],
        mistakes,
    );
}
