//! The text of a value, which reads back as that value.

use crate::value::{Check, List, ScoredBoard};
use crate::{Result, Value};
use hanner::notation::{ABRIDGED, Printer, abridged, escape_text};
use hanner::rules::Argument;
use hanner::rules::Ruleset;
use hanner::rules::boxes::{Boxes, Start};
use hanner::rules::coins::Coins;
use hanner::rules::go::{Go, Scoring};
use hanner::{Number, Player, Style, budget};

struct Writer {
    printer: Printer,
    text: String,
    /// Lists are cut short once the text is this long.
    room: usize,
    /// Whether to write what only reports and conventions depend on.
    is_full: bool,
}

impl Writer {
    fn new(style: Style, room: usize) -> Writer {
        Writer { printer: Printer::new(style), text: String::new(), room, is_full: false }
    }

    fn push(&mut self, text: &str) {
        if self.text.len() + text.len() > self.text.capacity() {
            budget::reserve::<[u8; 2]>(self.text.len() + text.len());
        }
        self.text.push_str(text);
    }

    fn name(&mut self, name: &str) {
        match self.printer.style() {
            Style::Latex => self.push(&format!("\\mathrm{{{}}}", escape_text(name))),
            _ => self.push(name),
        }
    }

    fn items(&mut self, brackets: [&str; 2], items: impl IntoIterator<Item = Value>) -> Result<()> {
        self.push(brackets[0]);
        for (i, item) in items.into_iter().enumerate() {
            if self.text.len() > self.room {
                break;
            }
            self.push(if i == 0 { "" } else { ", " });
            budget::deeper(|| self.value(&item))?;
        }
        self.push(brackets[1]);
        Ok(())
    }

    fn call(&mut self, function: &str, arguments: impl IntoIterator<Item = Value>) -> Result<()> {
        self.name(function);
        self.items(["(", ")"], arguments)
    }

    fn points(&mut self, points: &Number) {
        if !points.is_zero() {
            self.push(if points.is_negative() { " - " } else { " + " });
            self.push(&self.printer.style().number(&points.abs()));
        }
    }

    fn coins(&mut self, coins: &Coins) -> Result<()> {
        if coins.has_passes() {
            self.name("with_passes");
            self.push("(");
        }
        let room = self.room;
        let rows = coins.rows().iter().map(|row| row.iter().take(room).cloned().collect());
        self.call("coins", rows.chain(coins.rows().is_empty().then(|| List::default().into())))?;
        self.push(if coins.has_passes() { ")" } else { "" });
        Ok(())
    }

    fn boxes(&mut self, boxes: &Boxes) -> Result<()> {
        boxes.boards().iter().enumerate().try_for_each(|(i, board)| {
            self.push(if i == 0 { "" } else { " + " });
            let size = [board.size().0, board.size().1].map(Value::from);
            match board.as_start() {
                None => self.call("boxes", [board.to_line().into()]),
                Some(Start::Empty) => self.call("boxes", size),
                Some(start) => self.call(
                    "boxes",
                    size.into_iter().chain([format!("{start:?}").to_lowercase().into()]),
                ),
            }
        })
    }

    fn go(&mut self, board: &Go) -> Result<()> {
        let kos: Vec<String> = board.kos().iter().map(|ko| board.name(ko.mouth)).collect();
        let mut record: Vec<Value> = board.turn.into_iter().map(Value::from).collect();
        record.extend(board.moves.into_iter().flat_map(|(made, all)| [made.into(), all.into()]));
        let arguments = [
            (true, board.to_line().into()),
            (board.scoring() != Scoring::default(), board.scoring().to_string().into()),
            (!kos.is_empty(), kos.join(" ").into()),
            (!board.assumptions.is_empty(), board.assumptions.iter().cloned().collect()),
            (self.is_full && board.turn.is_some(), record.into_iter().collect()),
        ];
        let needed = arguments.iter().rposition(|(is_needed, _)| *is_needed).map_or(0, |i| i + 1);
        self.call("go", arguments.into_iter().take(needed).map(|(_, argument)| argument))
    }

    fn value(&mut self, value: &Value) -> Result<()> {
        let style = self.printer.style();
        match value {
            Value::Number(x) => self.push(&style.number(x)),
            Value::Game(game) => {
                let text = self.printer.game(*game);
                self.push(&text);
            }
            Value::Bool(_) | Value::Check(_) => {
                self.name(if value.to_bool()? { "true" } else { "false" })
            }
            Value::Position(position) => {
                for (i, part) in position.parts().iter().enumerate().take(self.room) {
                    self.push(
                        [["", "-"], [" + ", " - "]][usize::from(i > 0)][usize::from(part.negated)],
                    );
                    let call = part.position.call();
                    budget::deeper(|| {
                        self.call(call.name, call.arguments.into_iter().map(argument))
                    })?;
                }
                if position.has_rest() {
                    self.push(" + ");
                    self.value(&position.rest().into())?;
                }
            }
            // The bare number would read back with the conventions of normal play.
            Value::Form(form)
                if self.is_full
                    && let Some(score) = form.as_number() =>
            {
                self.call("form", [score.clone().into()])?
            }
            Value::Form(form) => {
                let text = self.printer.form(*form);
                self.push(&text);
            }
            Value::Scored(scored) => {
                match &scored.board {
                    ScoredBoard::Coins(coins) => self.coins(coins)?,
                    ScoredBoard::Boxes(_, Some(record)) if self.is_full => {
                        self.call("boxes", [record.to_string().into()])?
                    }
                    ScoredBoard::Boxes(boxes, _) => self.boxes(boxes)?,
                    ScoredBoard::Foreign(own) => {
                        self.call("position", [format!("{own:?}").into()])?
                    }
                }
                self.points(&scored.points);
            }
            Value::Go(board) => {
                self.go(board)?;
                self.points(&board.off_board());
            }
            Value::Endgame(regions) => {
                self.call("endgame", [regions.parts.iter().cloned().collect()])?
            }
            Value::Text(text) if style == Style::Latex => {
                self.push(&format!("\\text{{{}}}", escape_text(text)))
            }
            Value::Text(text) => self.push(&quoted(text)),
            Value::List(list) => self.items(["[", "]"], list.iter().cloned())?,
            Value::Pool(pool) => {
                budget::reserve::<[u8; 3]>(
                    usize::try_from(pool.cases()?).unwrap_or(usize::MAX).min(self.room),
                );
                self.items(["[", "]"], pool.iter()?)?;
            }
            Value::Tally(tally) => {
                let rows =
                    tally.rows().map(|(key, count)| Value::from_iter([key.clone(), count.into()]));
                self.call("counts", [rows.collect()])?;
            }
            Value::Thermograph(thermograph) => {
                let corner = |(tax, score): (Number, Number)| Value::from_iter([tax, score]);
                self.call(
                    "thermograph",
                    Player::BOTH.map(|p| thermograph.corners(p).into_iter().map(corner).collect()),
                )?;
            }
            Value::Function(function) => self.name(function.name()),
            Value::Report(report) => {
                self.call("print", [budget::deeper(|| report.show(style))?.into()])?
            }
        }
        Ok(())
    }
}

fn argument(argument: Argument) -> Value {
    match argument {
        Argument::Count(count) => count.into(),
        Argument::Text(text) => text.into(),
        Argument::List(items) => items.into_iter().map(self::argument).collect(),
    }
}

/// `text` as the language writes it.
pub fn quoted(text: &str) -> String {
    let mut quoted = String::from('"');
    for c in text.chars() {
        match c {
            '"' | '\\' | '\n' | '\r' | '\t' => quoted.extend(c.escape_default()),
            _ if c.is_control() => quoted.extend(c.escape_unicode()),
            _ => quoted.push(c),
        }
    }
    quoted + "\""
}

impl Value {
    fn written(&self, style: Style, room: usize) -> Result<(Printer, String)> {
        let mut writer = Writer::new(style, room);
        writer.value(self)?;
        Ok((writer.printer, writer.text))
    }

    /// A text that reads back with all that the value holds: also the record that a position
    /// came from, and that a number is a scoring game. Pickles and shards are made of it.
    pub fn to_full_text(&self) -> Result<String> {
        let mut writer = Writer { is_full: true, ..Writer::new(Style::Ascii, usize::MAX) };
        writer.value(self)?;
        Ok(writer.printer.finish(&writer.text))
    }

    /// One line that reads back as this value.
    pub fn to_text(&self, style: Style) -> Result<String> {
        self.written(style, usize::MAX).map(|(printer, text)| printer.finish(&text))
    }

    /// As [`to_text`](Self::to_text), but a text has no quotes.
    pub fn to_words(&self, style: Style) -> Result<String> {
        match self {
            Value::Text(text) if style != Style::Latex => Ok(text.to_string()),
            _ => self.to_text(style),
        }
    }

    /// The text, unless it is a list that is longer than about `room` bytes.
    pub fn to_text_within(&self, style: Style, room: usize) -> Result<Option<String>> {
        self.written(style, room)
            .map(|(printer, text)| (text.len() <= room).then(|| printer.finish(&text)))
    }

    /// The start of the text, for a message.
    pub fn brief(&self) -> String {
        let Ok((printer, text)) = self.written(Style::Ascii, ABRIDGED) else {
            return "day(4)".into();
        };
        abridged(printer.finish(&text))
    }

    /// What a person is shown: the text, or a table for a tally.
    pub fn show(&self, style: Style) -> Result<String> {
        match self {
            Value::Tally(tally) => super::Table::of_tally(tally).show(style),
            Value::Report(report) => report.show(style),
            Value::Check(check) => {
                Ok(format!("{}  # {}", self.to_text(style)?, check.summary(style)?))
            }
            _ => self.to_text(style),
        }
    }
}

impl Check {
    /// How many cases hold, and the first counterexample.
    pub fn summary(&self, style: Style) -> Result<String> {
        let counts = format!("{} of {} cases hold", self.holding, self.cases);
        let Some((names, values)) = &self.counterexample else { return Ok(counts) };
        let variables = names
            .iter()
            .zip(values.iter())
            .map(|(name, value)| Ok(format!("{name} = {}", value.to_text(style)?)));
        Ok(format!(
            "{counts}; first counterexample: {}",
            variables.collect::<Result<Vec<_>>>()?.join(", ")
        ))
    }
}
