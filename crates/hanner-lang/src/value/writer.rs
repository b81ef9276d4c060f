//! The text of a value, which reads back as that value.

use super::{Check, Table, Value, Worth};
use crate::Result;
use crate::error::fail;
use hanner::notation::{ABRIDGED, Printer, abridged, escape_text};
use hanner::rules::{Argument, Call, Foreign};
use hanner::{Number, Player, Style, budget};
use rustc_hash::FxHashMap;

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
    pub(crate) is_opaque: bool,
    /// In a full text, what each name stands for: a value of the user's, or else a built-in.
    meanings: FxHashMap<String, Option<Value>>,
    /// The statements that define those of the user's.
    prelude: String,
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
            meanings: FxHashMap::default(),
            prelude: String::new(),
        }
    }

    fn finish(mut self) -> String {
        self.text.insert_str(0, &self.prelude);
        self.printer.finish(self.text)
    }

    /// Notes what a name stands for in a full text, and tells whether that is new.
    pub(crate) fn means(&mut self, name: &str, meaning: Option<&Value>) -> Result<bool> {
        if !self.is_full {
            return Ok(false);
        }
        match self.meanings.get(name) {
            Some(known) if known.as_ref() == meaning => Ok(false),
            Some(_) => fail!("no one text can hold this, as `{name}` has two meanings in it"),
            None => Ok(self.meanings.insert(name.into(), meaning.cloned()).is_none()),
        }
    }

    /// What `write` writes, kept out of the text. Its definitions are kept in.
    pub(crate) fn aside(
        &mut self,
        write: impl FnOnce(&mut Writer) -> Result<()>,
    ) -> Result<String> {
        let so_far = std::mem::take(&mut self.text);
        budget::deeper(|| write(self))?;
        Ok(std::mem::replace(&mut self.text, so_far))
    }

    /// In a full text, sees to a statement that gives `name` its value, which `write` writes.
    pub(crate) fn define(
        &mut self,
        name: &str,
        value: &Value,
        write: impl FnOnce(&mut Writer) -> Result<()>,
    ) -> Result<()> {
        if self.means(name, Some(value))? {
            let text = self.aside(write)?;
            self.prelude += &format!("{name} = {text}; ");
        }
        Ok(())
    }

    /// Writes text of the language, or of a program around it, as it is.
    pub(crate) fn source(&mut self, source: &str) {
        if self.printer.style() == Style::Latex {
            self.push(&format!("\\text{{{}}}", escape_text(source)))
        } else {
            self.push(source)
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

    fn values(
        &mut self,
        brackets: [&str; 2],
        items: impl IntoIterator<Item = Value>,
    ) -> Result<()> {
        self.items(brackets, items, |writer, item| writer.value(&item))
    }

    fn items<T>(
        &mut self,
        brackets: [&str; 2],
        items: impl IntoIterator<Item = T>,
        write: impl Fn(&mut Writer, T) -> Result<()>,
    ) -> Result<()> {
        self.push(brackets[0]);
        for (i, item) in items.into_iter().enumerate() {
            if self.text.len() > self.room {
                break;
            }
            self.push(if i == 0 { "" } else { ", " });
            budget::deeper(|| write(self, item))?;
        }
        self.push(brackets[1]);
        Ok(())
    }

    pub(crate) fn call(
        &mut self,
        function: &str,
        arguments: impl IntoIterator<Item = Value>,
    ) -> Result<()> {
        self.means(function, None)?;
        self.name(function);
        self.values(["(", ")"], arguments)
    }

    pub(super) fn constructor(&mut self, call: &Call) -> Result<()> {
        self.is_opaque |= call.is_opaque();
        let arguments = match call.as_applied() {
            Some((function, arguments)) => self.argument(function).map(|()| arguments)?,
            None => {
                self.means(call.name, None)?;
                self.name(call.name);
                &call.arguments
            }
        };
        self.items(["(", ")"], arguments, Writer::argument)
    }

    fn argument(&mut self, argument: &Argument) -> Result<()> {
        match argument {
            Argument::Count(count) => self.value(&(*count).into())?,
            Argument::Text(text) => self.value(&text.as_str().into())?,
            Argument::List(items) => self.items(["[", "]"], items, Writer::argument)?,
            Argument::Call(call) => self.constructor(call)?,
            Argument::Foreign(foreign) if let Some(value) = foreign.get() => self.value(value)?,
            Argument::Foreign(foreign) => self.source(&foreign.text()),
        }
        Ok(())
    }

    /// Adds points to what is written.
    pub(crate) fn points(&mut self, points: &Number) {
        if !points.is_zero() {
            self.push(if points.is_negative() { " - " } else { " + " });
            self.push(&self.printer.style().number(&points.abs()));
        }
    }

    pub(crate) fn value(&mut self, value: &Value) -> Result<()> {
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
            Value::List(list) => self.values(["[", "]"], list.iter().cloned())?,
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
                self.values(["[", "]"], pool.iter()?)?;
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
            Value::Function(function) => budget::deeper(|| function.0.write(value, self))?,
            Value::Report(report) => {
                self.call("print", [budget::deeper(|| report.show(style))?.into()])?
            }
        }
        Ok(())
    }
}

impl From<Value> for Argument {
    fn from(value: Value) -> Argument {
        let text = |value: &Value| value.to_text(Style::Ascii).unwrap_or_else(|_| value.brief());
        Argument::Foreign(Foreign::new(value, text))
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
    fn written(&self, style: Style, room: usize) -> Result<Writer> {
        let mut writer = Writer::new(style, room);
        writer.value(self)?;
        Ok(writer)
    }

    fn written_in_full(&self) -> Result<Writer> {
        let printer = Printer::new(Style::Ascii).without_words();
        let mut writer = Writer { is_full: true, printer, ..Writer::new(Style::Ascii, usize::MAX) };
        writer.value(self)?;
        Ok(writer)
    }

    /// A text that reads back with all that the value holds: also the record that a position
    /// came from, that a number is a scoring game, and the definitions of a user's game. Pickles and
    /// shards are made of it.
    pub fn to_full_text(&self) -> Result<String> {
        self.written_in_full().map(Writer::finish)
    }

    /// The same, unless it holds a program's own function, or a position of a program's own ruleset.
    pub fn to_readable_text(&self) -> Result<Option<String>> {
        let writer = self.written_in_full()?;
        Ok((!writer.is_opaque).then(|| writer.finish()))
    }

    /// One line that reads back as this value.
    pub fn to_text(&self, style: Style) -> Result<String> {
        self.written(style, usize::MAX).map(Writer::finish)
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
        self.written(style, room).map(|writer| (writer.text.len() <= room).then(|| writer.finish()))
    }

    /// The start of the text, for a message.
    pub fn brief(&self) -> String {
        let mut writer = Writer { is_brief: true, ..Writer::new(Style::Ascii, ABRIDGED) };
        match writer.value(self) {
            Ok(()) => abridged(writer.finish()),
            Err(error) => format!("a {} that cannot be written ({error})", self.kind().name()),
        }
    }

    /// What a person is shown: the text, or a table for a tally. In LaTeX a list is a table too.
    pub fn show(&self, style: Style) -> Result<String> {
        match self {
            Value::Tally(tally) => Table::of_tally(tally).show(style),
            Value::List(_) | Value::Pool(_) if style == Style::Latex => {
                Table::of_list(self)?.show(style)
            }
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
