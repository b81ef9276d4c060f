//! Text and tables for a person to read.

use crate::value::{List, Tally};
use crate::{Result, Value};
use hanner::draw::{self, Picture};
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
    /// A labelled value, and a remark on it.
    Fact(&'static str, Value, String),
    /// A table.
    Table(Table),
    /// A table for programs, of what a person reads off a board.
    Data(Table),
    /// A picture, and the text that stands for it in a terminal.
    Picture(Picture, String),
}

/// Rows of values.
#[derive(Debug)]
pub struct Table {
    /// Its field in JSON output.
    pub name: &'static str,
    /// The column titles, if there are any.
    pub header: Vec<String>,
    /// The rows, all of one length.
    pub rows: Vec<List>,
}

impl From<Report> for Value {
    fn from(report: Report) -> Value {
        Value::Report(Arc::new(report))
    }
}

impl Report {
    fn with(mut self, block: Block) -> Report {
        self.blocks.push(block);
        self
    }

    pub(crate) fn text(self, text: impl Into<String>) -> Report {
        self.with(Block::Text(text.into()))
    }

    pub(crate) fn picture(self, picture: Picture, text: impl Into<String>) -> Report {
        self.with(Block::Picture(picture, text.into()))
    }

    /// The thermograph of a hot game. Any other would be a bare mast.
    pub(crate) fn thermograph(self, walls: Thermograph) -> Report {
        if !walls.temperature().is_positive() {
            return self;
        }
        self.picture(draw::thermographs(&[(walls, None)], None), draw::thermograph_text(walls))
    }

    /// All but the pictures, as tables: one for each run of facts.
    pub(super) fn tables(&self) -> Vec<Table> {
        let blocks: Vec<&Block> = self.visible().collect();
        let rows = |block: &&Block| match block {
            Block::Text(text) => text.lines().map(|line| List::from_iter([line.into()])).collect(),
            Block::Line(values) => vec![values.clone()],
            Block::Fact(label, value, remark) => {
                vec![List::from_iter([(*label).into(), value.clone(), remark.as_str().into()])]
            }
            Block::Table(table) | Block::Data(table) => table.rows.clone(),
            Block::Picture(..) => Vec::new(),
        };
        let table = |run: &[&Block]| {
            let header =
                if let Block::Table(table) = run[0] { table.header.clone() } else { Vec::new() };
            Table { name: "rows", header, rows: run.iter().flat_map(rows).collect() }
        };
        blocks
            .chunk_by(|a, b| matches!((a, b), (Block::Fact(..), Block::Fact(..))))
            .map(table)
            .collect()
    }

    pub(crate) fn line(self, values: impl IntoIterator<Item = Value>) -> Report {
        self.with(Block::Line(values.into_iter().collect()))
    }

    pub(crate) fn fact(self, label: &'static str, value: impl Into<Value>) -> Report {
        self.remark(label, value, "")
    }

    pub(crate) fn remark(
        self,
        label: &'static str,
        value: impl Into<Value>,
        remark: impl Into<String>,
    ) -> Report {
        self.with(Block::Fact(label, value.into(), remark.into()))
    }

    pub(crate) fn data(self, name: &'static str, header: [&str; 2], rows: Vec<List>) -> Report {
        self.with(Block::Data(Table { name, header: header.map(String::from).into(), rows }))
    }

    /// The blocks that a person sees. A named table with no rows says nothing.
    pub fn visible(&self) -> impl Iterator<Item = &Block> {
        self.blocks.iter().filter(|block| match block {
            Block::Table(table) => table.name == "rows" || !table.rows.is_empty(),
            _ => !matches!(block, Block::Data(_)),
        })
    }

    pub(crate) fn table<S: Into<String>>(
        self,
        name: &'static str,
        header: impl IntoIterator<Item = S>,
        rows: Vec<List>,
    ) -> Report {
        self.with(Block::Table(Table {
            name,
            header: header.into_iter().map(Into::into).collect(),
            rows,
        }))
    }

    /// The report as lines of text.
    pub fn show(&self, style: Style) -> Result<String> {
        let labels = self
            .blocks
            .iter()
            .map(|block| if let Block::Fact(label, ..) = block { label.len() } else { 0 });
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
                Block::Fact(label, value, remark) if remark.is_empty() => {
                    format!("{label:width$}  {}", value.to_words(style)?)
                }
                Block::Fact(label, value, remark) => {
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
        Table {
            name: "rows",
            header: ["value", "count", "share"].map(String::from).into(),
            rows: rows.collect(),
        }
    }

    /// Columns of figures are set flush right, except the first.
    pub(super) fn show(&self, style: Style) -> Result<String> {
        let mut lines: Vec<Vec<String>> =
            self.rows.iter().map(|row| words(row, style)).collect::<Result<_>>()?;
        if !self.header.is_empty() {
            lines.insert(0, self.header.clone());
        }
        let is_figure = |cell: &Value| {
            matches!(cell, Value::Number(_)) || cell.as_text().is_ok_and(|text| text.ends_with('%'))
        };
        let columns: Vec<(usize, bool)> = (0..lines.first().map_or(0, Vec::len))
            .map(|i| {
                let width = lines.iter().map(|line| line[i].width()).max().unwrap_or(0);
                (width.min(MAX_COLUMN), i > 0 && self.rows.iter().all(|row| is_figure(&row[i])))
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
