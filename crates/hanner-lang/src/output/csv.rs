//! Results for a spreadsheet.

use super::Block;
use crate::{Error, Result, Value, Worth};
use hanner::Style;

/// A spreadsheet keeps no more digits than this.
const MAX_DIGITS: usize = 15;

/// A number is written as a decimal, since a spreadsheet takes 1/2 for a date. Anything that it
/// might run as a formula or turn into a date gets the apostrophe that marks a cell as text.
fn cell(value: &Value, style: Style) -> Result<String> {
    if let Value::Number(x) = value
        && let Some(decimal) = x.to_decimal(MAX_DIGITS)
    {
        return Ok(decimal);
    }
    let text =
        if let Value::Text(text) = value { text.to_string() } else { value.to_text(style)? };
    let is_risky = text.starts_with(['\t', '\r', '\''])
        || text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
        || text.starts_with(|c: char| c.is_ascii_digit())
            && !matches!(value, Value::Worth(Worth::Normal(_) | Worth::Loopy(_)));
    Ok(if is_risky { format!("'{text}") } else { text })
}

impl Value {
    /// A tally or a table as rows, a list as a row for each item, and anything else as one cell.
    pub fn to_csv(&self, style: Style) -> Result<String> {
        let cells = |values: &[Value]| {
            values.iter().map(|value| cell(value, style)).collect::<Result<Vec<_>>>()
        };
        let mut rows = Vec::new();
        match self {
            Value::Tally(tally) => {
                rows.push(["value", "count", "share"].map(String::from).into());
                let total = tally.total() as f64;
                for (key, count) in tally.rows() {
                    rows.push(vec![
                        cell(key, style)?,
                        count.to_string(),
                        (count as f64 / total).to_string(),
                    ]);
                }
            }
            Value::List(_) | Value::Pool(_) => {
                rows = self.to_vec(|item| {
                    if item.is_sequence() {
                        cells(&item.to_list()?)
                    } else {
                        Ok(vec![cell(item, style)?])
                    }
                })?;
            }
            Value::Report(report) => {
                for block in &report.blocks {
                    match block {
                        Block::Text(text) | Block::Picture(_, text) => {
                            rows.push(cells(&[text.as_str().into()])?)
                        }
                        Block::Line(values) => rows.push(cells(values)?),
                        Block::Fact(fact) => {
                            rows.push(cells(&[fact.label.as_str().into(), fact.value.clone()])?)
                        }
                        Block::Table(table) | Block::Data(table) => {
                            let header: Vec<Value> =
                                table.header.iter().map(|title| title.as_str().into()).collect();
                            if !header.is_empty() {
                                rows.push(cells(&header)?);
                            }
                            rows.extend(
                                table
                                    .rows
                                    .iter()
                                    .map(|row| cells(row))
                                    .collect::<Result<Vec<_>>>()?,
                            );
                        }
                    }
                }
            }
            Value::Number(_)
            | Value::Worth(_)
            | Value::Position(_)
            | Value::Thermograph(_)
            | Value::Function(_)
            | Value::Bool(_)
            | Value::Check(_)
            | Value::Text(_) => rows.push(vec![cell(self, style)?]),
        }
        let mut bytes = Vec::new();
        let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(&mut bytes);
        rows.iter()
            .try_for_each(|row| writer.write_record(row))
            .map_err(|error| Error::new(error.to_string()))?;
        drop(writer);
        Ok(String::from_utf8_lossy(&bytes).trim_end_matches('\n').to_owned())
    }
}
