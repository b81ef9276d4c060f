//! The text of a value, which reads back as that value.

use super::{Check, Table, Value, Worth};
use crate::Result;
use hanner::notation::{ABRIDGED, Printer, abridged, escape_text};
use hanner::rules::{Argument, Call};
use hanner::{Number, Player, Style, budget};

/// A text that is being written.
pub struct Writer {
    printer: Printer,
    text: String,
    /// Lists are cut short once the text is this long.
    pub(crate) room: usize,
    /// Whether to write what only reports and conventions depend on.
    pub(crate) is_full: bool,
    /// Whether a pool that cannot be listed is written as its call, and is no error.
    is_brief: bool,
    /// Whether it holds a position that the language cannot build.
    is_opaque: bool,
}

impl Writer {
    fn new(style: Style, room: usize) -> Writer {
        Writer {
            printer: Printer::new(style),
            text: String::new(),
            room,
            is_full: false,
            is_brief: false,
            is_opaque: false,
        }
    }

    pub(crate) fn push(&mut self, text: &str) {
        if self.text.len() + text.len() > self.text.capacity() {
            budget::reserve::<[u8; 2]>(self.text.len() + text.len());
        }
        self.text.push_str(text);
    }

    pub(crate) fn name(&mut self, name: &str) {
        if self.printer.style() == Style::Latex {
            self.push(&format!("\\mathrm{{{}}}", escape_text(name)))
        } else {
            self.push(name)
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

    pub(crate) fn call(
        &mut self,
        function: &str,
        arguments: impl IntoIterator<Item = Value>,
    ) -> Result<()> {
        self.name(function);
        self.items(["(", ")"], arguments)
    }

    pub(super) fn constructor(&mut self, call: Call) -> Result<()> {
        self.is_opaque |= call.is_opaque();
        self.call(call.name, call.arguments.into_iter().map(argument))
    }

    /// Adds points to what is written.
    pub(crate) fn points(&mut self, points: &Number) {
        if !points.is_zero() {
            self.push(if points.is_negative() { " - " } else { " + " });
            self.push(&self.printer.style().number(&points.abs()));
        }
    }

    pub(super) fn value(&mut self, value: &Value) -> Result<()> {
        let style = self.printer.style();
        match value {
            Value::Number(x) => self.push(&style.number(x)),
            Value::Bool(_) | Value::Check(_) => {
                self.name(if value.to_bool()? { "true" } else { "false" })
            }
            Value::Position(position) => position.write(self)?,
            // The bare number would read back with the conventions of normal play.
            Value::Worth(Worth::Scoring(form))
                if self.is_full
                    && let Some(score) = form.as_number() =>
            {
                self.call("form", [score.clone().into()])?
            }
            Value::Worth(worth) => {
                let text = worth.text(&mut self.printer);
                self.push(&text);
            }
            Value::Text(text) if style == Style::Latex => {
                self.push(&format!("\\text{{{}}}", escape_text(text)))
            }
            Value::Text(text) => self.push(&quoted(text)),
            Value::List(list) => self.items(["[", "]"], list.iter().cloned())?,
            Value::Pool(pool)
                if self.is_brief
                    && let Some((name, arguments)) = pool.unlisted_call() =>
            {
                self.call(name, arguments)?
            }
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

    /// Whether its text reads back, as it does unless it holds a position of a program's own ruleset.
    pub fn reads_back(&self) -> Result<bool> {
        let mut writer = Writer::new(Style::Ascii, usize::MAX);
        writer.value(self)?;
        Ok(!writer.is_opaque)
    }

    /// One line that reads back as this value.
    pub fn to_text(&self, style: Style) -> Result<String> {
        self.written(style, usize::MAX).map(|(printer, text)| printer.finish(&text))
    }

    /// As [`to_text`](Self::to_text), but a text has no quotes.
    pub fn to_words(&self, style: Style) -> Result<String> {
        if let Value::Text(text) = self
            && style != Style::Latex
        {
            return Ok(text.to_string());
        }
        self.to_text(style)
    }

    /// The text, unless it is a list that is longer than about `room` bytes.
    pub fn to_text_within(&self, style: Style, room: usize) -> Result<Option<String>> {
        self.written(style, room)
            .map(|(printer, text)| (text.len() <= room).then(|| printer.finish(&text)))
    }

    /// The start of the text, for a message.
    pub fn brief(&self) -> String {
        let mut writer = Writer { is_brief: true, ..Writer::new(Style::Ascii, ABRIDGED) };
        match writer.value(self) {
            Ok(()) => abridged(writer.printer.finish(&writer.text)),
            Err(error) => format!("a {} that cannot be written ({error})", self.kind().name()),
        }
    }

    /// What a person is shown: the text, or a table for a tally.
    pub fn show(&self, style: Style) -> Result<String> {
        match self {
            Value::Tally(tally) => Table::of_tally(tally).show(style),
            Value::Report(report) => report.show(style),
            Value::Check(check) => {
                Ok(format!("{}  # {}", self.to_text(style)?, check.summary(style)?))
            }
            Value::Number(_)
            | Value::Worth(_)
            | Value::Position(_)
            | Value::Bool(_)
            | Value::Text(_)
            | Value::List(_)
            | Value::Pool(_)
            | Value::Thermograph(_)
            | Value::Function(_) => self.to_text(style),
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
