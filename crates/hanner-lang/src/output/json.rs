//! Results as JSON objects. Numbers other than counts are exact texts, never floats.

use super::Block;
use crate::{Error, Result, Value};
use hanner::Style;
use serde_json::{Map, Value as Json, json};

impl Value {
    /// `line`, `type` and `text`, and the parts of a tally, a check or a report.
    pub fn to_json(&self, line: usize, style: Style) -> Result<Json> {
        let text = if let Value::Report(report) = self {
            report.show(style)?
        } else {
            self.to_text(style)?
        };
        let mut object = json!({ "line": line, "type": self.kind().name(), "text": text });
        let texts = |values: &[Value]| {
            values.iter().map(|value| value.to_words(style)).collect::<Result<Vec<_>>>()
        };
        let named = |names: &[String], values: &[Value]| -> Result<Json> {
            Ok(names
                .iter()
                .cloned()
                .zip(texts(values)?.into_iter().map(Json::from))
                .collect::<Map<_, _>>()
                .into())
        };
        match self {
            Value::Bool(truth) => object["value"] = json!(truth),
            Value::Text(text) => object["value"] = json!(**text),
            Value::Check(check) => {
                object["value"] = json!(check.holds());
                object["holding"] = json!(check.holding);
                object["cases"] = json!(check.cases);
                if let Some((names, values)) = &check.counterexample {
                    object["counterexample"] = named(names, values)?;
                }
            }
            Value::Tally(tally) => {
                let rows = tally.rows().map(|(key, count)| {
                    Ok(json!({ "value": key.to_text(style)?, "count": count }))
                });
                object["rows"] = rows.collect::<Result<_>>()?;
            }
            Value::Report(report) => {
                for block in &report.blocks {
                    match block {
                        Block::Fact(fact) => object[fact.key] = json!(fact.value.to_words(style)?),
                        Block::Table(table) | Block::Data(table) => {
                            let row = |row: &[Value]| {
                                if table.header.is_empty() {
                                    Ok(json!(texts(row)?))
                                } else {
                                    named(&table.header, row)
                                }
                            };
                            object[table.key] =
                                table.rows.iter().map(|cells| row(cells)).collect::<Result<_>>()?;
                        }
                        Block::Text(_) | Block::Line(_) | Block::Picture(..) => {}
                    }
                }
            }
            Value::Number(_)
            | Value::Worth(_)
            | Value::Position(_)
            | Value::Thermograph(_)
            | Value::Function(_)
            | Value::List(_)
            | Value::Pool(_) => {}
        }
        Ok(object)
    }
}

/// `line` and `error`, and `at` with the line and column of the fault.
pub fn error_json(line: usize, error: &Error) -> Json {
    let mut object = json!({ "line": line, "error": error.to_string() });
    if let Some((line, column)) = error.position() {
        object["at"] = json!({ "line": line, "column": column });
    }
    object
}
