//! Nim, and the octal, hexadecimal and subtraction games.

use super::Entry;
use crate::error::fail;
use crate::eval::{Call, Gives, builtin};
use crate::load::file::File;
use crate::load::{Data, Name, Reader, numbers};
use crate::{Error, Result, Value};
use hanner::games::heaps::{heaps, nim};
use hanner::games::octal::Octal;
use hanner::games::partizan_subtraction::{period_of_outcomes, period_of_values};
use hanner::{Number, Pair};
use rustc_hash::FxHashSet;
use std::collections::BTreeSet;
use std::sync::Arc;

/// How far `period` looks unless it is told.
const USUAL_LIMIT: usize = 1 << 17;
/// The same where each heap costs far more: with three heaps left, or with canonical forms.
const COSTLY_LIMIT: usize = 1 << 12;
const PARTIZAN_LIMIT: usize = 1 << 9;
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
            "hexadecimal(code, ...)",
            Gives::Position,
            "A hexadecimal game, with heaps of these sizes. In a digit, 8 allows leaving three heaps.",
            ("grundy(hexadecimal(\"0.3F\", 100))", "49"),
            |call| Ok(heaps(call.get(0, hexadecimal_rule)?, &sizes(call, 1)?).into()),
        ),
        builtin(
            "grundys_game(...)",
            Gives::Position,
            "Grundy's game, with heaps of these sizes. A move splits a heap into two of different sizes.",
            ("grundy(grundys_game(13))", "3"),
            |call| Ok(heaps(Octal::grundys_game(), &sizes(call, 0)?).into()),
        ),
        builtin(
            "period(rule, limit?)",
            Gives::List(&Gives::Integer),
            "`[preperiod, period]` of the values of an octal or hexadecimal code, a subtraction set, or a partizan pair of sets `[left, right]`, as proved by the heaps up to `limit`. Where the values rise, the saltus comes third.",
            ("period(\"0.77\")", "[71, 12]"),
            period,
        ),
        builtin(
            "outcome_period(left, right, limit?)",
            Gives::List(&Gives::Integer),
            "`[preperiod, period]` of the outcomes of a partizan subtraction game, as proved by the heaps up to `limit`.",
            ("outcome_period([1, 3], [2, 3])", "[4, 1]"),
            |call| {
                let counts = Pair::try_from_fn(|p| call.get(p as usize, counts))?;
                let limit = call.optional(2, Value::to_count)?.unwrap_or(USUAL_LIMIT);
                let (start, period) =
                    period_of_outcomes(&counts, limit).ok_or_else(|| unproved(limit))?;
                Ok(Value::from_iter([start, period]))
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

fn unproved(limit: usize) -> Error {
    Error::new(format!(
        "the heaps up to {limit} prove no period; a larger `limit` may, or there may be none"
    ))
}

fn period(call: &Call) -> Result<Value> {
    let limit = call.optional(1, |limit| {
        let hint = || "a partizan game is one list, `[left, right]`".to_owned();
        limit.to_count().map_err(|error| error.with_hint(limit.is_sequence().then(hint)))
    })?;
    if let Value::List(sets) = &call.arguments[0]
        && let [left, right] = &sets[..]
        && left.is_sequence()
    {
        let counts = call.get(0, |_| Ok(Pair::new(counts(left)?, counts(right)?)))?;
        let reach = counts.iter().flatten().max().map_or(0, |&reach| reach as usize);
        let limit = limit.unwrap_or(PARTIZAN_LIMIT.saturating_add(reach.saturating_mul(8)));
        let hint =
            "`outcome_period` proves a period of the outcomes, and `guess` looks for a saltus";
        let (start, period) = period_of_values(&counts, limit)
            .ok_or_else(|| unproved(limit).with_hint(hint.to_owned()))?;
        return Ok(Value::from_iter([start, period]));
    }
    let rule = call.get(0, periodic_rule)?;
    let is_hexadecimal = rule.most_heaps() == 3;
    let limit = limit.unwrap_or(if is_hexadecimal { COSTLY_LIMIT } else { USUAL_LIMIT });
    let hint = is_hexadecimal.then(|| {
        "only a saltus that is a power of 2 can be proved; `guess` finds others".to_owned()
    });
    let period = rule.period_with_saltus(limit).ok_or_else(|| unproved(limit).with_hint(hint))?;
    let saltus = (period.saltus > 0).then_some(period.saltus as usize);
    Ok([period.start, period.length].into_iter().chain(saltus).collect())
}

/// The counts that a move may take, in order and each once.
pub(super) fn counts(counts: &Value) -> Result<Vec<u64>> {
    if !counts.is_sequence() {
        return Err(counts.is_not("a list of the counts that a move may take"));
    }
    let counts = BTreeSet::from_iter(counts.to_vec(size)?);
    if counts.contains(&0) {
        fail!("a move must take at least one counter");
    }
    Ok(counts.into_iter().collect())
}

pub(super) fn size(size: &Value) -> Result<u64> {
    Ok(size.to_count()? as u64)
}

/// The arguments from number `first` on: sizes, or one list of them.
pub(super) fn sizes(call: &Call, first: usize) -> Result<Vec<u64>> {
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

fn hexadecimal_rule(code: &Value) -> Result<Arc<Octal>> {
    let Value::Text(code) = code else { return Err(code.is_not("a code in quotes")) };
    Ok(Octal::from_hexadecimal_code(code)?)
}

fn subtraction_rule(set: &Value) -> Result<Arc<Octal>> {
    Ok(Octal::subtraction(&counts(set)?)?)
}

/// A list with repeats is more likely a sequence whose period is wanted than a set.
fn periodic_rule(rule: &Value) -> Result<Arc<Octal>> {
    if !rule.is_sequence() {
        return hexadecimal_rule(rule);
    }
    let mut seen = FxHashSet::default();
    if let Some(count) = rule.to_vec(size)?.into_iter().find(|&count| !seen.insert(count)) {
        let message = format!("{count} is in the list twice, so it is no subtraction set");
        let hint =
            "`period` takes the rule of a game, not a sequence of values; `guess` takes those";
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
