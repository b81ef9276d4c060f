//! Text and tables for a person to read.

use super::{List, Tally, Value};
use crate::Result;
use crate::error::fail;
use hanner::draw::{self, Picture};
use hanner::notation::escape_text;
use hanner::{Style, Thermograph, budget};
use std::sync::Arc;
use unicode_width::UnicodeWidthStr;

/// What `print`, `table`, `help` and `analyze` give. It holds values, so any style can show it.
#[derive(Debug, Default)]
pub struct Report {
    /// The pieces, from the top.
    pub blocks: Vec<Block>,
}

/// A piece of a [`Report`].
#[derive(Debug)]
pub enum Block {
    /// Lines that are shown as they are.
    Text(String),
    /// Values with spaces between them.
    Line(List),
    /// A labelled value.
    Fact(Fact),
    /// A table.
    Table(Table),
    /// A table for programs: one with no rows, or of what a person reads off a board.
    Data(Table),
    /// A picture, and the text that stands for it in a terminal.
    Picture(Picture, String),
}

/// A labelled value, and a remark on it.
#[derive(Debug)]
pub struct Fact {
    /// Its field in JSON output. Programs depend on it.
    pub key: &'static str,
    /// What a person reads, which may change.
    pub label: String,
    /// The value.
    pub value: Value,
    /// It may be empty.
    pub remark: String,
}

/// Rows of values.
#[derive(Debug)]
pub struct Table {
    /// Its field in JSON output.
    pub key: &'static str,
    /// The fields of each row in JSON output, if it has any. They head the columns too.
    pub header: Vec<String>,
    /// The rows, all of one length.
    pub rows: Vec<List>,
}

impl From<Report> for Value {
    fn from(report: Report) -> Value {
        Value::Report(Arc::new(report))
    }
}

impl From<Block> for Value {
    fn from(block: Block) -> Value {
        Report { blocks: vec![block] }.into()
    }
}

impl Report {
    pub(crate) fn text(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Text(text.into()));
    }

    /// The thermograph of a hot game. Any other would be a bare mast.
    pub(crate) fn thermograph(&mut self, walls: Thermograph) {
        if walls.temperature().is_positive() {
            let picture = draw::thermographs(&[(walls, None)], None);
            self.blocks.push(Block::Picture(picture, draw::thermograph_text(walls)));
        }
    }

    pub(crate) fn fact(&mut self, key: &'static str, label: &str, value: impl Into<Value>) {
        self.remark(key, label, value, "");
    }

    pub(crate) fn remark(
        &mut self,
        key: &'static str,
        label: &str,
        value: impl Into<Value>,
        remark: &str,
    ) {
        let fact = Fact { key, label: label.into(), value: value.into(), remark: remark.into() };
        self.blocks.push(Block::Fact(fact));
    }

    /// With no rows it says nothing to a person, and only programs see it.
    pub(crate) fn table(&mut self, key: &'static str, fields: &[&str], rows: Vec<List>) {
        let table = Table::new(key, fields, rows);
        self.blocks.push(if table.rows.is_empty() {
            Block::Data(table)
        } else {
            Block::Table(table)
        });
    }

    /// The value of the fact that has this key, or the rows of the table. That for programs comes last.
    pub(super) fn fact_named(&self, key: &str) -> Result<Value> {
        for block in self.blocks.iter().rev() {
            if let Block::Table(table) | Block::Data(table) = block
                && table.key == key
            {
                return Ok(table.rows.iter().cloned().map(Value::from).collect());
            }
        }
        let facts = || {
            self.blocks
                .iter()
                .filter_map(|block| if let Block::Fact(fact) = block { Some(fact) } else { None })
        };
        match facts().find(|fact| fact.key == key) {
            Some(fact) => Ok(fact.value.clone()),
            None => {
                let keys: Vec<&str> = facts().map(|fact| fact.key).collect();
                fail!("this report has no `{key}`; it has [{}]", keys.join(", "))
            }
        }
    }

    /// The blocks that a person sees.
    pub fn visible(&self) -> impl Iterator<Item = &Block> {
        self.blocks.iter().filter(|block| !matches!(block, Block::Data(_)))
    }

    /// All but the pictures, as tables: one for each run of facts.
    pub(crate) fn tables(&self) -> Vec<Table> {
        let blocks: Vec<&Block> = self.visible().collect();
        let rows = |block: &&Block| match block {
            Block::Text(text) => text.lines().map(|line| List::from_iter([line.into()])).collect(),
            Block::Line(values) => vec![values.clone()],
            Block::Fact(Fact { label, value, remark, .. }) => {
                vec![List::from_iter([
                    label.as_str().into(),
                    value.clone(),
                    remark.as_str().into(),
                ])]
            }
            Block::Table(table) | Block::Data(table) => table.rows.clone(),
            Block::Picture(..) => Vec::new(),
        };
        let table = |run: &[&Block]| {
            let header =
                if let Block::Table(table) = run[0] { table.header.clone() } else { Vec::new() };
            Table { key: Table::ROWS, header, rows: run.iter().flat_map(rows).collect() }
        };
        blocks
            .chunk_by(|a, b| matches!((a, b), (Block::Fact(..), Block::Fact(..))))
            .map(table)
            .collect()
    }

    /// The report as lines of text.
    pub fn show(&self, style: Style) -> Result<String> {
        let labels = self
            .blocks
            .iter()
            .map(|block| if let Block::Fact(fact) = block { fact.label.len() } else { 0 });
        let width = labels.max().unwrap_or(0);
        let mut shown = Vec::new();
        let blocks: Vec<&Block> = self.visible().collect();
        for (i, block) in blocks.iter().enumerate() {
            if i > 0 && !matches!((blocks[i - 1], block), (Block::Fact(..), Block::Fact(..))) {
                shown.push(String::new());
            }
            shown.push(match block {
                Block::Text(text) | Block::Picture(_, text) => text.clone(),
                Block::Line(values) => words(values, style)?.join(" "),
                Block::Fact(Fact { label, value, remark, .. }) if remark.is_empty() => {
                    format!("{label:width$}  {}", value.to_words(style)?)
                }
                Block::Fact(Fact { label, value, remark, .. }) => {
                    format!("{label:width$}  {}  ({remark})", value.to_words(style)?)
                }
                Block::Table(table) | Block::Data(table) => table.show(style)?,
            });
        }
        Ok(shown.join("\n"))
    }
}

fn words(values: &[Value], style: Style) -> Result<Vec<String>> {
    values.iter().map(|value| budget::deeper(|| value.to_words(style))).collect()
}

/// One long cell should not push a column wider than this.
const MAX_COLUMN: usize = 72;

impl Table {
    /// The key of a table that is all of its report.
    pub(crate) const ROWS: &str = "rows";

    pub(crate) fn new(key: &'static str, fields: &[&str], rows: Vec<List>) -> Table {
        debug_assert!(rows.iter().all(|row| row.len() == fields.len()));
        Table { key, header: fields.iter().map(|field| field.to_string()).collect(), rows }
    }

    /// The rows of a tally, with their shares and the total.
    pub fn of_tally(tally: &Tally) -> Table {
        let total = tally.total();
        let share = |count: u128| match (count * 2000 / total.max(1)).div_ceil(2) {
            0 if count > 0 => "<0.1%".into(),
            1000 if count < total => ">99.9%".into(),
            tenths => format!("{}.{}%", tenths / 10, tenths % 10),
        };
        let row = |key: Value, count: u128| {
            budget::tick();
            List::from_iter([
                key,
                hanner::Number::from(dashu_int::UBig::from(count)).into(),
                share(count).into(),
            ])
        };
        let rows = tally
            .rows()
            .map(|(key, count)| row(key.clone(), count.into()))
            .chain([row("total".into(), total)]);
        Table::new(Table::ROWS, &["value", "count", "share"], rows.collect())
    }

    /// A row for each item of a list, with a column for each item of that if all are lists.
    pub(super) fn of_list(list: &Value) -> Result<Table> {
        let items = list.to_list()?;
        let has_columns = items.iter().all(Value::is_sequence);
        let row = |item: &Value| {
            if has_columns { item.to_list() } else { Ok(List::from_iter([item.clone()])) }
        };
        Ok(Table {
            key: Table::ROWS,
            header: Vec::new(),
            rows: items.iter().map(row).collect::<Result<_>>()?,
        })
    }

    /// Columns of figures are, except the first.
    fn is_flush_right(&self, column: usize) -> bool {
        let is_figure = |cell: &Value| {
            matches!(cell, Value::Number(_)) || cell.as_text().is_ok_and(|text| text.ends_with('%'))
        };
        column > 0 && self.rows.iter().filter_map(|row| row.get(column)).all(is_figure)
    }

    /// For text mode, with amsmath. Its rows may differ in length.
    fn tabular(&self) -> Result<String> {
        let cell = |cell: &Value| {
            budget::tick();
            match cell.as_text() {
                // The braces keep a `[` or a `*` from being read as a part of the line break before it.
                Ok(text) => Ok(format!("{{{}}}", escape_text(text))),
                Err(_) => Ok(format!("${}$", cell.to_text(Style::Latex)?)),
            }
        };
        let line = |cells: &[Value]| {
            Ok(cells.iter().map(cell).collect::<Result<Vec<_>>>()?.join(" & ") + " \\\\\n")
        };
        let width =
            self.rows.iter().map(|row| row.len()).fold(self.header.len().max(1), usize::max);
        let columns: String =
            (0..width).map(|i| if self.is_flush_right(i) { 'r' } else { 'l' }).collect();
        let header: Vec<Value> = self.header.iter().map(|name| name.as_str().into()).collect();
        let header = if header.is_empty() { String::new() } else { line(&header)? + "\\hline\n" };
        let rows = self.rows.iter().map(|row| line(row)).collect::<Result<String>>()?;
        Ok(format!("\\begin{{tabular}}{{{columns}}}\n{header}{rows}\\end{{tabular}}"))
    }

    pub(super) fn show(&self, style: Style) -> Result<String> {
        if style == Style::Latex {
            return self.tabular();
        }
        let mut lines: Vec<Vec<String>> =
            self.rows.iter().map(|row| words(row, style)).collect::<Result<_>>()?;
        if !self.header.is_empty() {
            lines.insert(0, self.header.clone());
        }
        let columns: Vec<(usize, bool)> = (0..lines.first().map_or(0, Vec::len))
            .map(|i| {
                let width = lines.iter().map(|line| line[i].width()).max().unwrap_or(0);
                (width.min(MAX_COLUMN), self.is_flush_right(i))
            })
            .collect();
        let set = |line: &Vec<String>| {
            let cells = line.iter().zip(&columns).map(|(cell, &(width, flush_right))| {
                let padding = " ".repeat(width.saturating_sub(cell.width()));
                if flush_right { padding + cell } else { cell.clone() + &padding }
            });
            budget::tick();
            cells.collect::<Vec<_>>().join("  ").trim_end().to_owned()
        };
        Ok(lines.iter().map(set).collect::<Vec<_>>().join("\n"))
    }
}
