//! Values in the form that the page shows. It gets text and pictures, never markup.

use hanner::{Style, budget};
use hanner_lang::output::{Block, Fact, Report, Table};
use hanner_lang::{Kind, Result, Value};
use serde_json::{Value as Data, json};
use std::time::Duration;

const MAX_TEXT: usize = 100_000;
const MAX_ROWS: usize = 500;
/// How long a board waits for its best moves.
const PATIENCE: Duration = Duration::from_secs(2);

/// Words, or mathematics.
pub fn phrase(value: &Value) -> Result<Data> {
    if let Value::Text(text) = value
        && text.len() < MAX_TEXT
    {
        return Ok(json!({ "words": &**text }));
    }
    Ok(match value.to_text_within(Style::Unicode, MAX_TEXT)? {
        Some(text) => json!({ "math": text }),
        None => {
            json!({ "words": format!("{} (too long to show here; the command line prints it)", value.brief()) })
        }
    })
}

fn phrases(values: &[Value]) -> Result<Data> {
    values.iter().map(phrase).collect()
}

fn table(table: &Table) -> Result<Data> {
    let rows =
        table.rows.iter().take(MAX_ROWS).map(|row| phrases(row)).collect::<Result<Data>>()?;
    Ok(
        json!({ "header": table.header, "rows": rows, "omitted": table.rows.len().saturating_sub(MAX_ROWS) }),
    )
}

pub fn blocks(report: &Report) -> Result<Vec<Data>> {
    let block = |block: &Block| {
        Ok(match block {
            Block::Text(text) => json!({ "text": text }),
            Block::Line(values) => json!({ "line": phrases(values)? }),
            Block::Fact(Fact { label, value, remark, .. }) => {
                json!({ "label": label, "line": [phrase(value)?], "remark": remark })
            }
            Block::Table(own) | Block::Data(own) => table(own)?,
            Block::Picture(picture, _) => json!({ "svg": picture.to_svg() }),
        })
    };
    report.visible().map(block).collect()
}

/// The blocks to show, and the texts to copy.
pub fn result(value: &Value) -> Result<Data> {
    let line = || Ok::<_, hanner_lang::Error>(json!({ "line": [phrase(value)?] }));
    let mut shown = match value {
        Value::Report(report) => blocks(report)?,
        Value::Tally(tally) => vec![table(&Table::of_tally(tally))?],
        Value::Check(check) => {
            vec![json!({ "line": [phrase(value)?], "remark": check.summary(Style::Unicode)? })]
        }
        Value::Number(_)
        | Value::Worth(_)
        | Value::Position(_)
        | Value::Bool(_)
        | Value::Text(_)
        | Value::List(_)
        | Value::Pool(_)
        | Value::Thermograph(_)
        | Value::Function(_) => {
            if value.to_text_within(Style::Ascii, MAX_TEXT)?.is_none() {
                return Ok(json!({ "blocks": [line()?] }));
            }
            vec![line()?]
        }
    };
    let kind = value.kind();
    let svg = if matches!(kind, Kind::Position | Kind::Thermograph | Kind::Tally | Kind::Report)
        && let Ok(picture) = value.to_picture(PATIENCE)
    {
        let svg = picture.to_svg();
        // A report's pictures are among its blocks.
        if kind != Kind::Report {
            shown.push(json!({ "svg": svg }));
        }
        svg
    } else {
        value.to_text_picture()?.to_svg()
    };
    budget::spend(svg.len() / 64);
    Ok(
        json!({ "blocks": shown, "copies": { "text": value.show(Style::Ascii)?, "LaTeX": value.to_latex()?, "SVG": svg } }),
    )
}
