//! Nim, and the octal and subtraction games.

use super::Entry;
use crate::error::fail;
use crate::eval::{Call, Gives, builtin};
use crate::load::file::File;
use crate::load::{Data, Name, Reader, numbers};
use crate::{Error, Result, Value};
use hanner::Number;
use hanner::games::heaps::{heaps, nim};
use hanner::games::octal::Octal;
use rustc_hash::FxHashSet;
use std::sync::Arc;

/// How far `period` looks unless it is told.
const USUAL_LIMIT: usize = 1 << 17;
const VARIANTS: &[&str] = &[
    "dawson",
    "wythoff",
    "fibonacci",
    "moore",
    "lasker",
    "staircase",
    "circular",
    "take 1",
    "at most",
];

pub(super) const ENTRY: Entry = Entry {
    builtins: &[
        builtin(
            "nim(...)",
            Gives::Position,
            "Nim, with heaps of these sizes.",
            ("best_moves(nim(3, 5, 7))", "[nim(2, 5, 7), nim(3, 4, 7), nim(3, 5, 6)]"),
            |call| Ok(nim(&sizes(call, 0)?).into()),
        ),
        builtin(
            "kayles(...)",
            Gives::Position,
            "Kayles, with rows of these lengths.",
            ("grundy(kayles(10**12))", "1"),
            |call| kayles(&sizes(call, 0)?),
        ),
        builtin(
            "octal(code, ...)",
            Gives::Position,
            "An octal game, with heaps of these sizes.",
            ("grundy(octal(\"0.137\", 1791))", "3"),
            |call| Ok(heaps(call.get(0, octal_rule)?, &sizes(call, 1)?).into()),
        ),
        builtin(
            "subtraction(counts, ...)",
            Gives::Position,
            "The game in which a move takes one of `counts` from a heap, with heaps of these sizes.",
            ("grundy(subtraction([1, 3, 4], 100))", "0"),
            |call| Ok(heaps(call.get(0, subtraction_rule)?, &sizes(call, 1)?).into()),
        ),
        builtin(
            "period(rule, limit?)",
            Gives::List(&Gives::Integer),
            "`[preperiod, period]` of the Grundy values of an octal code or a subtraction set, proved by the Guy-Smith test on heaps up to `limit`, which is 2^17 unless given.",
            ("period(\"0.77\")", "[71, 12]"),
            |call| {
                let limit = call.optional(1, Value::to_count)?.unwrap_or(USUAL_LIMIT);
                match call.get(0, periodic_rule)?.period(limit) {
                    Some((start, period)) => Ok(Value::from_iter([start, period])),
                    None => fail!(
                        "the heaps up to {limit} prove no period; a larger `limit` may, or there may be none"
                    ),
                }
            },
        ),
    ],
    readers: &[
        Reader {
            name: Name { variants: VARIANTS, ..Name::new("nim") },
            ..Reader::new("nim", Data::Numbers(|file| Ok(nim(&read_sizes(file)?).into())))
        },
        Reader::new("kayles", Data::Numbers(|file| kayles(&read_sizes(file)?))),
        Reader::new("octal", Data::Nothing),
        Reader::new("subtraction", Data::Nothing),
    ],
    ..Entry::EMPTY
};

fn kayles(rows: &[u64]) -> Result<Value> {
    Ok(heaps(Octal::from_code("0.77")?, rows).into())
}

fn size(size: &Value) -> Result<u64> {
    Ok(size.to_count()? as u64)
}

/// The arguments from number `first` on: sizes, or one list of them.
fn sizes(call: &Call, first: usize) -> Result<Vec<u64>> {
    if let [list] = &call.arguments[first..]
        && list.is_sequence()
    {
        return call.get(first, |list| list.to_vec(size));
    }
    let one = |heap: &Value| {
        if heap.is_sequence() {
            let hint = "give each heap as an argument of its own, or all in one list";
            return Err(heap.is_not("the size of a heap").with_hint(hint.to_owned()));
        }
        size(heap)
    };
    (first..call.arguments.len()).map(|i| call.get(i, one)).collect()
}

fn octal_rule(code: &Value) -> Result<Arc<Octal>> {
    let Value::Text(code) = code else { return Err(code.is_not("an octal code in quotes")) };
    Ok(Octal::from_code(code)?)
}

fn subtraction_rule(counts: &Value) -> Result<Arc<Octal>> {
    if !counts.is_sequence() {
        return Err(counts.is_not("a list of the counts that a move may take"));
    }
    Ok(Octal::subtraction(&counts.to_vec(size)?)?)
}

/// A list with repeats is more likely a sequence whose period is wanted than a set.
fn periodic_rule(rule: &Value) -> Result<Arc<Octal>> {
    if !rule.is_sequence() {
        return octal_rule(rule);
    }
    let mut seen = FxHashSet::default();
    if let Some(count) = rule.to_vec(size)?.into_iter().find(|&count| !seen.insert(count)) {
        let message = format!("{count} is in the list twice, so it is no subtraction set");
        let hint = "`period` takes the rule of a game, not a sequence of values";
        return Err(Error::new(message).with_hint(hint.to_owned()));
    }
    subtraction_rule(rule)
}

/// The sizes of heaps, in one row or one column.
fn read_sizes(file: &File) -> Result<Vec<u64>> {
    let rows = numbers::table(file)?;
    if let Some((cell, _)) = rows.get(1).and_then(|row| row.first())
        && rows.iter().any(|row| row.len() > 1)
    {
        return Err(file.error(
            cell,
            "these could be more heaps or another position; write all heaps on one line",
        ));
    }
    let size = |(cell, size): (&str, Number)| {
        let size = size.to_i64().and_then(|size| u64::try_from(size).ok());
        size.ok_or_else(|| {
            file.error(cell, "a heap's size must be a whole number from 0 to 2^63 - 1")
        })
    };
    rows.into_iter().flatten().map(size).collect()
}
