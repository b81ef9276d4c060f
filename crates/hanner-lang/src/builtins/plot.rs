//! Lists and tables as charts.

use super::general::UNSEEN;
use crate::error::fail;
use crate::eval::Call;
use crate::value::{Block, Counts, List, Tally};
use crate::{Error, Result, Value};
use hanner::draw::{self, HeatMap, Picture, Shades};
use hanner::{Number, budget};
use std::collections::{BTreeMap, BTreeSet};

const MAX_CELLS: usize = 1 << 20;

/// The terms as integers, if they are Nim heaps and not all 0.
pub(super) fn grundy_values(terms: &[Value]) -> Option<Vec<Number>> {
    let size = |term: &Value| Some(Number::from(term.to_game().ok()?.as_nimber()?));
    terms.iter().any(Value::is_normal_play).then(|| terms.iter().map(size).collect()).flatten()
}

pub(super) fn plot(call: &Call) -> Result<Value> {
    let (items, header) = call.get(0, data)?;
    let rows = items
        .iter()
        .all(Value::is_sequence)
        .then(|| items.iter().map(Value::to_list).collect::<Result<Vec<_>>>());
    let picture = match (call.optional(1, Value::as_text)?, rows.transpose()?) {
        _ if items.is_empty() => fail!("there is nothing to plot"),
        (kind @ (None | Some("scatter" | "line")), None) => {
            let xs = (0..items.len()).map(|x| x as f64).collect();
            floats(&items).map(|ys| draw::chart(&[xs, ys], kind == Some("line"), &header))
        }
        (kind @ (None | Some("scatter" | "line")), Some(rows))
            if kind.is_some() || rows.iter().all(|row| row.len() == 2) =>
        {
            points(&rows).map(|points| draw::chart(&points, kind == Some("line"), &header))
        }
        (None, Some(rows)) if look_like_cells(&rows) => of_cells(&rows, &header),
        (Some("cells"), Some(rows)) => of_cells(&rows, &header),
        (None | Some("rows"), Some(rows)) => of_rows(&rows, &header),
        (Some("rows" | "cells"), None) => Err(Error::new("a heat map needs a list of lists")),
        _ => {
            return Err(call.arguments[1]
                .is_not("\"scatter\", \"line\", \"rows\" or \"cells\"")
                .in_argument(1));
        }
    };
    Ok(Block::Picture(picture.map_err(|error| error.in_argument(0))?, UNSEEN.into()).into())
}

/// The items of a list, the rows of a table with its header, or the rows of a tally.
fn data(data: &Value) -> Result<(List, Vec<String>)> {
    if let Value::Report(report) = data
        && let [Block::Table(table)] = &report.blocks[..]
    {
        return Ok((table.rows.iter().cloned().map(Value::List).collect(), table.header.clone()));
    }
    if let Value::Tally(tally) = data {
        let row = |(key, count): (&Value, u64)| {
            let key = if let Value::List(indices) = key {
                &indices[..]
            } else {
                std::slice::from_ref(key)
            };
            key.iter().cloned().chain([count.into()]).collect::<Value>()
        };
        return Ok((tally.rows().map(row).collect(), Vec::new()));
    }
    if data.is_sequence() {
        Ok((data.to_list()?, Vec::new()))
    } else {
        Err(data.is_not("a list or a table"))
    }
}

fn floats(values: &[Value]) -> Result<Vec<f64>> {
    let number = |value: &Value| {
        let hint = value.is_game().then(|| "plot its `mean` or its `temperature`".to_owned());
        value.to_number().map_err(|error| error.with_hint(hint))
    };
    let numbers = grundy_values(values).map_or_else(|| values.iter().map(number).collect(), Ok)?;
    let float = |x: &Number| {
        budget::tick();
        let float = x.to_i64().map_or_else(|| x.to_f64(), |n| n as f64);
        if float.abs() > 1e300 {
            Err(Error::new("too large: a number to plot must be below 10^300"))
        } else {
            Ok(float)
        }
    };
    numbers.iter().map(float).collect()
}

fn points(rows: &[List]) -> Result<[Vec<f64>; 2]> {
    if let Some(row) = rows.iter().find(|row| row.len() != 2) {
        fail!("expected a point `[x, y]`, found {}", Value::List(row.clone()).brief());
    }
    let column = |i: usize| floats(&rows.iter().map(|row| row[i].clone()).collect::<Vec<_>>());
    Ok([column(0)?, column(1)?])
}

/// The values of each of the two indices, if the rows are cells `[i, j, value]`.
fn indices(rows: &[List]) -> Option<[BTreeSet<&Number>; 2]> {
    let index = |place: usize| {
        rows.iter()
            .map(|row| row.get(place).filter(|_| row.len() == 3)?.as_score())
            .collect::<Option<_>>()
    };
    Some([index(0)?, index(1)?])
}

/// Whether the rows start with pairs of indices, each once, that fill at least half of their rectangle.
fn look_like_cells(rows: &[List]) -> bool {
    let Some([downs, acrosses]) = indices(rows) else { return false };
    let places: BTreeSet<_> =
        rows.iter().map(|row| (row[0].as_score(), row[1].as_score())).collect();
    downs.len() > 1
        && acrosses.len() > 1
        && places.len() == rows.len()
        && 2 * rows.len() >= downs.len() * acrosses.len()
}

fn of_cells(rows: &[List], header: &[String]) -> Result<Picture> {
    let Some(indices) = indices(rows) else {
        fail!("each cell must be `[i, j, value]`, with two numbers first")
    };
    let places =
        indices.each_ref().map(|index| index.iter().zip(0..).collect::<BTreeMap<_, usize>>());
    let mut cells = BTreeMap::new();
    for row in rows {
        let [i, j] =
            [0, 1].map(|axis| places[axis][&row[axis].as_score().expect("it is an index")]);
        if cells.insert([i, j], row[2].clone()).is_some() {
            fail!("the cell {}, {} is there twice", row[0].brief(), row[1].brief());
        }
    }
    let names = indices.map(|index| index.into_iter().map(Number::to_string).collect());
    heat_map(names, cells.into_iter().collect(), header)
}

fn of_rows(rows: &[List], header: &[String]) -> Result<Picture> {
    let counted = |count: usize| (0..count).map(|i| i.to_string()).collect::<Vec<_>>();
    let columns = if header.is_empty() {
        counted(rows.iter().map(|row| row.len()).max().unwrap_or(0))
    } else {
        header.to_vec()
    };
    check_size(rows.len(), columns.len())?;
    let cells = rows
        .iter()
        .enumerate()
        .flat_map(|(i, row)| row.iter().enumerate().map(move |(j, value)| ([i, j], value.clone())));
    heat_map([counted(rows.len()), columns], cells.collect(), &[])
}

fn check_size(rows: usize, columns: usize) -> Result<()> {
    match rows.saturating_mul(columns) {
        0 => fail!("there is nothing to plot"),
        1..=MAX_CELLS => Ok(()),
        _ => fail!(
            "too large: a heat map may have {MAX_CELLS} cells, and this is {rows} by {columns}"
        ),
    }
}

/// Numbers get shades of one scale, and anything else a colour for each value.
fn heat_map(
    names: [Vec<String>; 2],
    cells: Vec<([usize; 2], Value)>,
    titles: &[String],
) -> Result<Picture> {
    check_size(names[0].len(), names[1].len())?;
    let (places, values): (Vec<[usize; 2]>, Vec<Value>) = cells.into_iter().unzip();
    let values = values.into_iter().map(Value::into_key).collect::<Result<Vec<_>>>()?;
    let shades = if values.iter().all(|value| matches!(value, Value::Number(_)))
        || grundy_values(&values).is_some()
    {
        Shades::Numbers(floats(&values)?)
    } else {
        let mut counts = Counts::default();
        values.iter().for_each(|value| *counts.entry(value.clone()).or_default() += 1);
        let tally = Tally::new(counts);
        let kinds: indexmap::IndexSet<&Value> = tally.rows().map(|(kind, _)| kind).collect();
        let legend = kinds.iter().take(Shades::MAX_KINDS + 1).map(|kind| kind.label()).collect();
        Shades::Kinds(values.iter().filter_map(|value| kinds.get_index_of(value)).collect(), legend)
    };
    Ok(HeatMap { names, titles, places, shades }.picture(|cell| values[cell].label()))
}
