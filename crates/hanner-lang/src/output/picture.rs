//! Values as pictures.

use super::{Block, Report, Table};
use crate::error::fail;
use crate::{Regions, Result, Value, Worth};
use hanner::draw::{self, Label, Picture};
use hanner::{Style, budget};
use std::time::Duration;

const DRAWABLE: &str = "a game, a position, a thermograph, a tally or a list of them to draw";
const MAX_ITEMS: usize = 24;
/// A longer text is cut short for a label.
const MAX_LABEL: usize = 2000;
const LINE_LENGTH: usize = 72;

impl Value {
    /// The value in a picture's text.
    pub(crate) fn label(&self) -> Label {
        if let Value::Text(text) = self {
            return Label::from(&**text);
        }
        Label::formula(|style| {
            self.to_text_within(style, MAX_LABEL).ok().flatten().unwrap_or_else(|| self.brief())
        })
    }

    /// A value's thermograph, a position's board or a tally's chart. Thermographs in a list are laid
    /// over one another. Best moves are marked if they are found within `patience`.
    pub fn to_picture(&self, patience: Duration) -> Result<Picture> {
        Ok(match self {
            Value::Worth(worth @ (Worth::Loopy(_) | Worth::Scoring(_)))
                if worth.thermograph().is_err() =>
            {
                worth.tree()?
            }
            Value::Number(_) | Value::Worth(_) | Value::Thermograph(_) => {
                draw::thermographs(&[(self.to_thermograph()?, None)], None)
            }
            Value::Position(_) if let Some(regions) = self.position_of::<Regions>() => {
                several(&regions.parts, patience)?
            }
            Value::Position(position) => {
                position.picture(patience)?.ok_or_else(|| self.is_not(DRAWABLE))?
            }
            Value::Tally(tally) => draw::bars(&tally.rows().collect::<Vec<_>>(), |key| key.label()),
            Value::Report(report) => report.to_picture()?,
            Value::List(_) | Value::Pool(_) => {
                if self.to_pool()?.len()? > MAX_ITEMS.into() {
                    fail!("at most {MAX_ITEMS} items can be drawn together")
                }
                budget::deeper(|| several(&self.to_list()?, patience))?
            }
            Value::Bool(_) | Value::Check(_) | Value::Text(_) | Value::Function(_) => {
                return Err(self.is_not(DRAWABLE));
            }
        })
    }

    /// The value's own text as a picture.
    pub fn to_text_picture(&self) -> Result<Picture> {
        let letters: Vec<char> = self.show(Style::Unicode)?.chars().collect();
        let lines: Vec<_> = letters
            .chunks(LINE_LENGTH)
            .map(|line| vec![Label::from(String::from_iter(line))])
            .collect();
        Ok(Picture::table(&lines, false))
    }
}

fn several(items: &[Value], patience: Duration) -> Result<Picture> {
    if !(1..=MAX_ITEMS).contains(&items.len()) {
        fail!("from 1 to {MAX_ITEMS} items can be drawn together, not {}", items.len());
    }
    let named = |(i, item): (usize, &Value)| {
        if let Value::Thermograph(own) = item {
            return Some((*own, Some(format!("thermograph {}", i + 1).into())));
        }
        let (Value::Number(_) | Value::Worth(_)) = item else { return None };
        Some((item.to_thermograph().ok()?, Some(item.label())))
    };
    Ok(match items.iter().enumerate().map(named).collect::<Option<Vec<_>>>() {
        Some(all) => draw::thermographs(&all, None),
        None => Picture::row(
            items.iter().map(|item| item.to_picture(patience)).collect::<Result<Vec<_>>>()?,
        ),
    })
}

impl Report {
    /// Whether it starts with a picture, as what `draw` and `tree` give does.
    pub fn is_picture(&self) -> bool {
        matches!(self.blocks.first(), Some(Block::Picture(..)))
    }

    /// Its pictures, or if it has none its text and tables.
    fn to_picture(&self) -> Result<Picture> {
        let own = self.blocks.iter().filter_map(|block| {
            if let Block::Picture(picture, _) = block { Some(picture.clone()) } else { None }
        });
        if own.clone().next().is_some() {
            return Ok(Picture::column(own));
        }
        let picture = |table: Table| {
            let header = (!table.header.is_empty())
                .then(|| table.header.iter().map(|name| Label::from(&**name)).collect());
            let rows = table.rows.iter().map(|row| row.iter().map(Value::label).collect());
            Picture::table(
                &header.into_iter().chain(rows).collect::<Vec<_>>(),
                !table.header.is_empty(),
            )
        };
        Ok(Picture::column(self.tables().into_iter().map(picture)))
    }
}
