//! Pools.

use crate::error::fail;
use crate::eval::{Builtin, Call, Gives, Shortcut, builtin};
use crate::value::Pool;
use crate::{Result, Value};
use hanner::{Number, Random};

const TUPLES: Gives = Gives::Pool(&Gives::List(&Gives::Any));

pub(super) const BUILTINS: &[Builtin] = &[
    builtin(
        "range(start, stop?, step?)",
        Gives::Pool(&Gives::Integer),
        "The pool of integers from `start` up to, but without, `stop`. With one argument it starts at 0.",
        ("range(1, 10, 3)", "[1, 4, 7]"),
        range,
    )
    .with_shortcut(Shortcut::Range),
    builtin(
        "pairs(xs)",
        TUPLES,
        "The pool of unordered pairs, repeats allowed.",
        ("pairs([1, 2])", "[[1, 1], [1, 2], [2, 2]]"),
        |call| Ok(Pool::multisets(call.get(0, Value::to_pool)?, 2)?.into()),
    ),
    builtin(
        "multisets(xs, k)",
        TUPLES,
        "The pool of unordered choices of `k` items, repeats allowed.",
        ("len(multisets(range(4), 3))", "20"),
        |call| Ok(Pool::multisets(call.get(0, Value::to_pool)?, call.count(1)?)?.into()),
    ),
    builtin(
        "words(xs, n)",
        TUPLES,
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
        "product(xs, ...)",
        TUPLES,
        "The pool of all lists with an item from each argument. The last changes fastest.",
        ("product([1, 2], \"xo\")", "[[1, \"x\"], [1, \"o\"], [2, \"x\"], [2, \"o\"]]"),
        |call| Ok(Pool::product(call.each(Value::to_pool)?)?.into()),
    ),
    builtin(
        "subsets(xs, k?)",
        TUPLES,
        "The pool of all choices of items in their order, the smallest first, or of those with `k` items. From a text they are texts.",
        ("subsets([1, 2])", "[[], [1], [2], [1, 2]]"),
        |call| {
            let size = call.optional(1, Value::to_count)?;
            Ok(call.get(0, |items| Pool::subsets(items, size))?.into())
        },
    ),
    builtin(
        "permutations(xs, k?)",
        TUPLES,
        "The pool of all orders of the items, or of `k` of them. Items are told apart by their places. From a text they are texts.",
        ("permutations(\"abc\", 2)", "[\"ab\", \"ac\", \"ba\", \"bc\", \"ca\", \"cb\"]"),
        |call| {
            let size = call.optional(1, Value::to_count)?;
            Ok(call.get(0, |items| Pool::permutations(items, size))?.into())
        },
    ),
    builtin(
        "partitions(n)",
        Gives::Pool(&Gives::List(&Gives::Integer)),
        "The pool of all ways to write `n` as a sum of positive integers, each with its largest part first.",
        ("partitions(4)", "[[4], [3, 1], [2, 2], [2, 1, 1], [1, 1, 1, 1]]"),
        |call| Ok(call.get(0, |n| Pool::partitions(n.to_count()?))?.into()),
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
