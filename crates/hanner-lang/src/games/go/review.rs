//! The review of a game's last moves.

use super::lead::{rough_lead, rounded};
use super::report::{add_result, figure};
use crate::value::{Block, List, Report, Table};
use crate::{Result, Value};
use hanner::games::go::{Go, Loss, Verdict, chart, colour};
use hanner::{Number, Player};

const METHOD: &str = "\
Each move is judged on a proposal for the board before it: what is played later is in play, and the rest is its last owner's.
Gains and miai values are exact on that board. So is a loss without ~, by perfect play; one with ~ is an estimate from thermographs.";
/// The longest bar of the chart in a terminal.
const BAR: f64 = 40.0;

pub(super) struct Review<'a> {
    board: &'a Go,
    /// The number of the first move.
    pub(super) first: usize,
    assumptions: Vec<String>,
    pub(super) verdicts: Vec<Verdict>,
}

fn amount(loss: &Loss) -> Option<&Number> {
    match loss {
        Loss::Exact(loss) | Loss::Estimate(loss) => Some(loss),
        Loss::Unknown => None,
    }
}

fn estimate(loss: &Number) -> String {
    format!("~{}", rounded(loss).to_decimal(15).unwrap_or_default())
}

/// A loss for a person.
pub(super) fn loss_text(loss: &Loss) -> String {
    match loss {
        Loss::Exact(loss) => loss.to_string(),
        Loss::Estimate(loss) => estimate(loss),
        Loss::Unknown => "?".into(),
    }
}

impl<'a> Review<'a> {
    pub(super) fn of(board: &'a Go) -> Result<Review<'a>> {
        let (mut assumptions, verdicts) = board.review()?;
        assumptions.push(METHOD.into());
        Ok(Review {
            board,
            first: board.moves.map_or(0, |(made, _)| made) + 1,
            assumptions,
            verdicts,
        })
    }

    pub(super) fn assumptions(&self) -> String {
        self.assumptions.join("\n")
    }

    fn point(&self, verdict: &Verdict) -> String {
        verdict.point.map_or("pass".into(), |point| self.board.name(point))
    }

    /// What a player has lost in all, and what that is made of.
    pub(super) fn total(&self, player: Player) -> (Value, String) {
        let own =
            || self.verdicts.iter().filter(move |own| own.player == player).map(|own| &own.loss);
        let sum: Number = own().filter_map(amount).cloned().sum();
        let exact = own().filter(|loss| matches!(loss, Loss::Exact(_))).count();
        let unknown = own().filter(|loss| **loss == Loss::Unknown).count();
        let estimated = own().count() - exact - unknown;
        let remark = format!(
            "moves judged exactly: {exact}, by estimate: {estimated}, not judged: {unknown}"
        );
        (if estimated == 0 { sum.into() } else { estimate(&sum).into() }, remark)
    }

    /// The row for programs, and that for a person.
    fn rows(&self, number: usize, verdict: &Verdict) -> [List; 2] {
        let play = verdict.largest.as_ref().map_or(["-", "-", "-"].map(Value::from), |play| {
            [self.board.name(play.point).into(), figure(&play.miai), play.kind.brief().into()]
        });
        let start = [
            number.into(),
            colour(verdict.player).into(),
            self.point(verdict).into(),
            verdict.gain.as_ref().map_or("?".into(), figure),
        ];
        let basis = match verdict.loss {
            Loss::Exact(_) => "exact",
            Loss::Estimate(_) => "estimate",
            Loss::Unknown => "unknown",
        };
        let loss = amount(&verdict.loss).map_or("?".into(), |loss| loss.clone().into());
        let data = vec![loss, figure(&verdict.count), basis.into(), verdict.unfinished.into()];
        let mut lead = rough_lead(&verdict.count);
        if verdict.unfinished > 0 {
            lead += " *";
        }
        let shown = vec![loss_text(&verdict.loss).into(), lead.into()];
        [data, shown].map(|end| start.iter().chain(&play).cloned().chain(end).collect())
    }

    /// A bar for each move that has lost half a point or more.
    fn bars(&self) -> String {
        let losses = (self.first..)
            .zip(&self.verdicts)
            .filter_map(|(number, own)| Some((number, own, amount(&own.loss)?.to_f64())));
        let losses: Vec<_> = losses.filter(|own| own.2 >= 0.5).collect();
        let unit = losses.iter().map(|own| own.2 / BAR).fold(0.25, f64::max);
        let bar = |&(number, verdict, loss): &(usize, &Verdict, f64)| {
            let (bar, point) = ("#".repeat((loss / unit).ceil() as usize), self.point(verdict));
            format!(
                "{number:>4} {} {point:4} {bar} {}",
                colour(verdict.player),
                loss_text(&verdict.loss)
            )
        };
        if losses.is_empty() {
            return "No move is found to lose half a point.".into();
        }
        format!(
            "Where points were lost:\n{}",
            losses.iter().map(bar).collect::<Vec<_>>().join("\n")
        )
    }

    pub(super) fn report(&self) -> Report {
        let mut report = Report::default();
        report.text(self.assumptions());
        let fields = [
            "move",
            "player",
            "point",
            "gain",
            "largest",
            "miai",
            "kind",
            "loss",
            "count",
            "basis",
            "unfinished",
        ];
        let rows = (self.first..)
            .zip(&self.verdicts)
            .map(|(number, verdict)| self.rows(number, verdict).into());
        let (data, shown): (Vec<List>, Vec<List>) = rows.unzip();
        report.table("moves", &fields[..fields.len() - 2], shown);
        report.blocks.push(Block::Data(Table::new("moves", &fields, data)));
        if self.verdicts.iter().any(|verdict| verdict.unfinished > 0) {
            report.text("* A region is not finished. The count has its proved bounds, and a larger play may be in it.");
        }
        report.blocks.push(Block::Picture(chart(self.first, &self.verdicts), self.bars()));
        for (player, key) in Player::BOTH.into_iter().zip(["black_loss", "white_loss"]) {
            let (total, remark) = self.total(player);
            report.remark(key, &format!("{} lost", colour(player)), total, &remark);
        }
        add_result(&mut report, self.board, true);
        report
    }
}
