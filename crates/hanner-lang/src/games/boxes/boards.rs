//! Dots and Boxes as a position of the language.

use crate::error::fail;
use crate::value::{Action, Convention, Playable, Report, Setup, Step, Value, Worth, Writer};
use crate::{Error, Result};
use hanner::draw::Picture;
use hanner::games::boxes::{self, Boxes, Line, Record, Start};
use hanner::rules::Square;
use hanner::scoring::Form;
use hanner::{Game, Number, Player, budget};
use std::cmp::Ordering;
use std::sync::Arc;
use std::time::Duration;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Boards {
    pub(super) boxes: Boxes,
    /// Any points for Left beside the initials.
    points: Number,
    /// The game that led here, if it was read from one.
    pub(super) record: Option<Arc<Record>>,
}

fn boards(boxes: Boxes, points: Number) -> Value {
    Value::position(Boards { boxes, points, record: None })
}

impl From<Boxes> for Value {
    fn from(boxes: Boxes) -> Value {
        boards(boxes, Number::ZERO)
    }
}

impl From<Record> for Value {
    fn from(record: Record) -> Value {
        let (boxes, _) = record.turns().pop().expect("a record has a start");
        Value::position(Boards { boxes, points: Number::ZERO, record: Some(record.into()) })
    }
}

pub(super) fn as_boxes(value: &Value) -> Result<&Boxes> {
    match value.position_of::<Boards>() {
        Some(boards) => Ok(&boards.boxes),
        None => Err(value.is_not("a position of Dots and Boxes")),
    }
}

/// What is left to play and Left's lead, for a position or a number.
fn with_lead(value: &Value) -> Option<(Boxes, Number)> {
    match value.position_of::<Boards>() {
        Some(boards) => Some((boards.boxes.clone(), boards.lead())),
        None => Some((Boxes::default(), value.as_score()?.clone())),
    }
}

impl Boards {
    fn lead(&self) -> Number {
        &self.points + Number::from(self.boxes.lead())
    }

    fn draw(&self, player: Player, line: Line) -> Step {
        let ((after, taken), board) =
            (self.boxes.after(line, Some(player)), &self.boxes.boards()[line.board]);
        Step {
            label: self.boxes.line_name(line),
            to: boards(after, self.points.clone()),
            next: if taken > 0 { player } else { !player },
            action: Action::At(Square::at(2 * board.size().0 + 1, board.place(line.cell))),
        }
    }

    /// The boards with `label` on each open line, and the boxes so far.
    pub(super) fn labelled(&self, label: impl Fn(Line) -> String) -> String {
        let all = self.boxes.boards();
        let text = |(board, own): (usize, &boxes::Board)| {
            let number = if all.len() > 1 { format!("{}:\n", board + 1) } else { String::new() };
            number + &own.to_text(|cell| label(Line { board, cell }))
        };
        let mut text = all.iter().enumerate().map(text).collect::<Vec<_>>().join("\n\n");
        let taken = self.boxes.taken();
        if taken.0 != [0, 0] || !self.points.is_zero() {
            let [left, right] =
                Player::BOTH.map(|p| format!("{p} ({}) has {}", all[0].initial(p), taken[p]));
            text += &format!("\n\n{left}, {right}.");
        }
        if !self.points.is_zero() {
            text += &format!(" The score counts {} more for Left.", self.points);
        }
        text
    }
}

impl Playable for Boards {
    fn convention(&self) -> Convention {
        Convention::Scoring
    }

    fn write(&self, writer: &mut Writer) -> Result<()> {
        if writer.is_full
            && let Some(record) = &self.record
        {
            writer.call("boxes", [record.to_string().into()])?;
        } else {
            for (i, board) in self.boxes.boards().iter().enumerate() {
                writer.push(if i == 0 { "" } else { " + " });
                let (rows, columns) = (board.size().0.into(), board.size().1.into());
                match board.as_start() {
                    None => writer.call("boxes", [board.to_line().into()])?,
                    Some(Start::Empty) => writer.call("boxes", [rows, columns])?,
                    Some(start) => writer.call("boxes", [rows, columns, start.name().into()])?,
                }
            }
        }
        writer.points(&self.points);
        Ok(())
    }

    fn worth(&self) -> Result<Worth> {
        if self.boxes.coins() == 0 {
            return Ok(Worth::Scoring(Form::number(self.lead())));
        }
        let message = "Dots and Boxes has no tree, value, mean or order of its own, as a turn may go on from one part to another";
        let hint = "ask for its `margin`, `left_score` or `nimstring`, or for its `text` to tell drawings apart";
        Err(Error::new(message).with_hint(hint.to_owned()))
    }

    fn moves(&self, player: Player) -> Result<Vec<Step>> {
        Ok(self.boxes.open_lines().map(|line| self.draw(player, line)).collect())
    }

    fn best_moves(&self, player: Player, most: usize) -> Result<Vec<Step>> {
        let mut lines: Vec<Line> = self.boxes.best_lines().take(most).collect();
        lines.sort_by_key(|line| (line.board, line.cell));
        Ok(lines.into_iter().map(|line| self.draw(player, line)).collect())
    }

    fn turn(&self) -> Option<Player> {
        self.record.as_ref()?.turns().pop().map(|(_, mover)| mover)
    }

    fn parts(&self) -> Result<Vec<Value>> {
        let mut parts: Vec<Value> = self.boxes.components().into_iter().map(Value::from).collect();
        if !self.lead().is_zero() {
            parts.push(self.lead().into());
        }
        Ok(parts)
    }

    fn absorb(&mut self, other: &Value) -> Result<bool> {
        if let Some(points) = other.as_score() {
            self.points += points;
        } else if let Some(other) = other.position_of::<Boards>() {
            self.boxes.append(&other.boxes)?;
            self.points += &other.points;
            self.record = None;
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    fn stands_apart(&self) -> Option<&'static str> {
        Some(
            "Dots and Boxes adds only to other boards and to numbers, as a turn may go on from one part to another",
        )
    }

    fn negated(&self) -> Result<Value> {
        Ok(boards(-self.boxes.clone(), -&self.points))
    }

    fn times(&self, copies: &Number) -> Result<Value> {
        Value::position(self.clone()).added_up(copies)
    }

    fn equals(&self, other: &Value) -> Result<Option<bool>> {
        let Some((theirs, lead)) = with_lead(other) else { return Ok(None) };
        if lead != self.lead() {
            Ok(Some(false))
        } else if self.boxes.plays_like(&theirs) {
            Ok(Some(true))
        } else if self.boxes.is_told_from(&theirs) {
            Ok(Some(false))
        } else {
            fail!(
                "no test is known of whether these positions of Dots and Boxes are equal: they have the same margin, also beside small boards"
            )
        }
    }

    /// Positions that differ in the score alone are comparable.
    fn compare(&self, other: &Value) -> Option<Ordering> {
        let (theirs, lead) = with_lead(other)?;
        self.boxes.plays_like(&theirs).then(|| self.lead().cmp(&lead))
    }

    fn stop(&self, player: Player) -> Result<Number> {
        Ok(self.lead() + Number::from(player.sign(self.boxes.margin())))
    }

    fn margin(&self) -> Option<Number> {
        Some(self.boxes.margin().into())
    }

    fn skeleton(&self) -> Result<Option<Game>> {
        match self.boxes.nimstring() {
            Some(nimber) => Ok(Some(Game::nimber(nimber.into()))),
            None => fail!("this position is loony, which no normal-play value is; see `nimstring`"),
        }
    }

    fn board(&self) -> Option<String> {
        Some(self.labelled(|_| String::new()))
    }

    fn setup(&self) -> Option<Setup> {
        let [only] = self.boxes.boards() else { return None };
        let setup = Setup::of("boxes", only.to_line().split('/').map(str::chars));
        Some(Setup { score: self.points.clone(), ..setup })
    }

    fn picture(&self, patience: Duration) -> Result<Option<Picture>> {
        let own = &self.boxes;
        let score = || own.open_lines().map(|line| (line, own.margin_of(line))).collect::<Vec<_>>();
        Ok(Some(match budget::try_for(patience, score) {
            Some(scores) if scores.is_empty() => boxes::picture(own, &[]),
            Some(scores) => boxes::picture(own, &scores)
                .captioned("Each line shows the mover's margin in the boxes that are left."),
            None => {
                boxes::picture(own, &[]).captioned("Too many lines are open to score them in time.")
            }
        }))
    }

    fn report(&self) -> Result<Option<Report>> {
        let position = Value::position(self.clone());
        let board = |label: &dyn Fn(Line) -> String| self.labelled(label);
        super::report::report(&position, &self.boxes, self.record.as_deref(), board).map(Some)
    }
}
