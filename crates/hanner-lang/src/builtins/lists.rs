//! Lists, pools and numbers.

use crate::error::fail;
use crate::eval::census::Length;
use crate::eval::{Builtin, Call, Cases, Gives, builtin};
use crate::value::{Pool, sort_by_keys};
use crate::{Result, Value};
use hanner::{Number, Random};

pub(super) const BUILTINS: &[Builtin] = &[
    builtin(
        "len(cases)",
        Gives::Integer,
        "How many items a list or pool has, keys a tally, or letters a text.",
        ("len(pairs(day(2)))", "253"),
        |call| {
            Ok(match call.optional(0, Value::to_pool)? {
                Some(pool) => Number::from(pool.len()?).into(),
                None => call.census(Length::default())?.0.into(),
            })
        },
    )
    .streaming(Cases::All),
    builtin(
        "range(start, stop?, step?)",
        Gives::Pool(&Gives::Integer),
        "The pool of integers from `start` up to, but without, `stop`. With one argument it starts at 0.",
        ("range(1, 10, 3)", "[1, 4, 7]"),
        range,
    ),
    builtin(
        "sorted(xs, key?)",
        Gives::List(&Gives::Any),
        "The items in rising order, or in that of `key(item)`. No game comes after a greater one.",
        ("sorted([1, ^, 0, v])", "[v, 0, ^, 1]"),
        |call| {
            let items = call.get(0, Value::to_list)?;
            let keys = match call.arguments.get(1) {
                Some(key) => items
                    .iter()
                    .map(|item| call.apply(key, std::slice::from_ref(item)))
                    .collect::<Result<_>>()?,
                None => items.to_vec(),
            };
            sort_by_keys(&items, keys)
        },
    ),
    builtin(
        "reversed(xs)",
        Gives::List(&Gives::Any),
        "The items from last to first.",
        ("reversed([1, 2, 3])", "[3, 2, 1]"),
        |call| call.get(0, |xs| xs.slice([None, None, Some(-Number::ONE)])),
    ),
    builtin(
        "zip(xs, ys, ...)",
        Gives::List(&Gives::Any),
        "The first items together, then the second, as far as the shortest list goes.",
        ("zip([1, 2], [*, ^])", "[[1, *], [2, ^]]"),
        |call| {
            let lists = call.each(Value::to_list)?;
            let shortest = lists.iter().map(|list| list.len()).min().unwrap_or(0);
            Ok((0..shortest)
                .map(|i| lists.iter().map(|list| list[i].clone()).collect::<Value>())
                .collect())
        },
    ),
    builtin(
        "pairs(xs)",
        Gives::Pool(&Gives::List(&Gives::Any)),
        "The pool of unordered pairs, repeats allowed.",
        ("pairs([1, 2])", "[[1, 1], [1, 2], [2, 2]]"),
        |call| Ok(Pool::multisets(call.get(0, Value::to_pool)?, 2)?.into()),
    ),
    builtin(
        "multisets(xs, k)",
        Gives::Pool(&Gives::List(&Gives::Any)),
        "The pool of unordered choices of `k` items, repeats allowed.",
        ("len(multisets(range(4), 3))", "20"),
        |call| Ok(Pool::multisets(call.get(0, Value::to_pool)?, call.count(1)?)?.into()),
    ),
    builtin(
        "words(xs, n)",
        Gives::Pool(&Gives::List(&Gives::Any)),
        "The pool of all lists of `n` items or, from the letters of a text, of all texts. `n` may be a list of lengths.",
        ("words([0, 1], 2)", "[[0, 0], [0, 1], [1, 0], [1, 1]]"),
        |call| {
            let lengths = call.get(1, |n| {
                if n.is_sequence() { n.to_vec(Value::to_count) } else { Ok(vec![n.to_count()?]) }
            })?;
            Ok(call.get(0, |letters| Pool::words(letters, lengths))?.into())
        },
    ),
    builtin(
        "sample(pool, k, seed)",
        Gives::List(&Gives::Any),
        "`k` items from distinct places of a pool, the same for the same seed on every machine.",
        ("sample(range(100), 3, 1)", "[95, 13, 97]"),
        |call| {
            call.get(0, Value::to_pool)?
                .sample(call.count(1)?, &mut Random::new(call.count(2)? as u64))
        },
    ),
    builtin(
        "day(n)",
        Gives::Sequence(&Gives::Game),
        "The values born by day `n`, oldest first. Day 4 can only be sampled.",
        ("day(1)", "[0, -1, *, 1]"),
        |call| match call.count(0)? {
            4 => Ok(Pool::day_4().into()),
            n => Ok(hanner::normal::day(n)?.iter().copied().collect()),
        },
    ),
    builtin(
        "abs(x)",
        Gives::Number,
        "The distance of a number from 0.",
        ("abs(-3/4)", "3/4"),
        |call| Ok(call.number(0)?.abs().into()),
    ),
    builtin(
        "floor(x)",
        Gives::Integer,
        "The greatest integer that is not above a number.",
        ("floor(-3/4)", "-1"),
        |call| Ok(call.number(0)?.floor().into()),
    ),
    builtin(
        "ceil(x)",
        Gives::Integer,
        "The least integer that is not below a number.",
        ("ceil(1/3)", "1"),
        |call| Ok(call.number(0)?.ceil().into()),
    ),
    builtin(
        "numerator(x)",
        Gives::Integer,
        "The numerator in lowest terms.",
        ("numerator(6/8)", "3"),
        |call| Ok(Number::from(call.number(0)?.numerator()).into()),
    ),
    builtin(
        "denominator(x)",
        Gives::Integer,
        "The denominator in lowest terms.",
        ("denominator(6/8)", "4"),
        |call| Ok(Number::from(call.number(0)?.denominator()).into()),
    ),
];

fn range(call: &Call) -> Result<Value> {
    let pool = match &call.each(Value::to_integer)?[..] {
        [stop] => Pool::range(Number::ZERO, stop, Number::ONE),
        [start, stop] => Pool::range(start.clone(), stop, Number::ONE),
        [start, stop, step] => Pool::range(start.clone(), stop, step.clone()),
        _ => fail!("`range` takes one to three arguments"),
    };
    pool.map(Value::from)
}
