//! Tables and reports as LaTeX.

use super::Table;
use crate::{Result, Value};
use hanner::Style;

fn array(table: &Table) -> Result<String> {
    let line = |cells: &[Value]| -> Result<String> {
        Ok(cells
            .iter()
            .map(|cell| cell.to_text(Style::Latex))
            .collect::<Result<Vec<_>>>()?
            .join(" & "))
    };
    let header: Vec<Value> = table.header.iter().map(|name| Value::from(&**name)).collect();
    let header = if header.is_empty() { String::new() } else { line(&header)? + " \\\\ \\hline\n" };
    // The braces keep a row that starts with `[` from being read as an argument of the line break.
    let rows = table
        .rows
        .iter()
        .map(|row| Ok(format!("{{}}{}", line(row)?)))
        .collect::<Result<Vec<_>>>()?;
    let columns = "l"
        .repeat(table.rows.iter().map(|row| row.len()).max().unwrap_or(1).max(table.header.len()));
    Ok(format!("\\begin{{array}}{{{columns}}}\n{header}{}\n\\end{{array}}", rows.join(" \\\\\n")))
}

impl Value {
    /// A formula for math mode, with amsmath. Tallies and reports become arrays.
    pub fn to_latex(&self) -> Result<String> {
        match self {
            Value::Tally(tally) => array(&Table::of_tally(tally)),
            Value::Report(report) => {
                let arrays = report.tables().iter().map(array).collect::<Result<Vec<_>>>()?;
                Ok(format!(
                    "\\begin{{array}}{{l}}\n{}\n\\end{{array}}",
                    arrays.join(" \\\\[1ex]\n")
                ))
            }
            Value::Number(_)
            | Value::Worth(_)
            | Value::Position(_)
            | Value::Thermograph(_)
            | Value::Function(_)
            | Value::Bool(_)
            | Value::Check(_)
            | Value::Text(_)
            | Value::List(_)
            | Value::Pool(_) => self.to_text(Style::Latex),
        }
    }
}
