//! Functions that run over all cases of a comprehension.

use crate::error::fail;
use crate::eval::census::{Count, Distinct, Extreme, First, Sum};
use crate::eval::{Builtin, Call, Cases, Gives, Shortcut, builtin};
use crate::value::{Check, Counts, Tally};
use crate::{Error, Result, Value};
use hanner::Player;
use hanner::budget::threads;
use std::sync::Arc;

pub(super) const BUILTINS: &[Builtin] = &[
    builtin(
        "count(cases)",
        Gives::Integer,
        "How many cases are true.",
        ("count(is_hot(g) for g in day(2))", "7"),
        |call| Ok(call.census(Check::default())?.holding.into()),
    )
    .streaming(Cases::All),
    builtin(
        "sum(cases)",
        Gives::Any,
        "The sum of numbers or games.",
        ("sum(nimber(n) for n in [3, 5, 7])", "*"),
        |call| call.census(Sum::default())?.total(),
    )
    .streaming(Cases::All)
    .with_shortcut(Shortcut::Sum),
    builtin(
        "min(cases, ..., key?)",
        Gives::Any,
        "The least case, or the least argument, or the first with the least `key(case)`. Among games there may be none, which is an error.",
        ("min(3, 1/2, 2)", "1/2"),
        |call| extreme(call, Player::Right),
    )
    .streaming(Cases::All)
    .skipping()
    .with_shortcut(Shortcut::Least),
    builtin(
        "max(cases, ..., key?)",
        Gives::Any,
        "The same for the greatest.",
        ("max(temperature(g) for g in day(3))", "2"),
        |call| extreme(call, Player::Left),
    )
    .streaming(Cases::All)
    .skipping()
    .with_shortcut(Shortcut::Greatest),
    builtin(
        "all(cases)",
        Gives::Truth,
        "Whether every case is true. Stops at the first that is false.",
        ("all(g - g == 0 for g in day(3))", "true"),
        |call| Ok(first(call, Some(false))?.is_none().into()),
    )
    .streaming(Cases::Until(false)),
    builtin(
        "any(cases)",
        Gives::Truth,
        "Whether some case is true. Stops at the first.",
        ("any(g > 2 for g in day(2))", "false"),
        |call| Ok(first(call, Some(true))?.is_some().into()),
    )
    .streaming(Cases::Until(true)),
    builtin(
        "distinct(cases)",
        Gives::List(&Gives::Any),
        "Each value once, in the order of the pool.",
        ("distinct(outcome(g) for g in day(1))", "[\"P\", \"R\", \"N\", \"L\"]"),
        |call| Ok(Value::List(call.census(Distinct::default())?.found.0.into())),
    )
    .streaming(Cases::All),
    builtin(
        "first(cases)",
        Gives::Any,
        "The first case in the order of the pool. Stops there.",
        ("first(n for n in range(10**12) if n * n > 50)", "8"),
        |call| match first(call, None)? {
            Some(found) => Ok(found),
            None => fail!("there are no cases, so none is first"),
        },
    )
    .streaming(Cases::First),
    builtin(
        "tally(cases)",
        Gives::Tally,
        "A table of how often each value comes up. `t[key]` is a count, 0 for an absent key.",
        ("tally(outcome(g) for g in day(2))[\"N\"]", "9"),
        |call| Ok(Value::Tally(Arc::new(Tally::new(call.census(Count::default())?.0)))),
    )
    .streaming(Cases::All),
    builtin(
        "counts(rows)",
        Gives::Tally,
        "The tally with the given `[value, count]` rows. A tally inside a list prints this way.",
        ("counts([[*, 2], [0, 1]]) == tally([0, *, *])", "true"),
        counts,
    ),
    builtin(
        "check(cases)",
        Gives::Check,
        "Whether every case is true, shown with how many are and the first counterexample.",
        (
            "check(g >= 0 for g in day(1))",
            "false  # 2 of 4 cases hold; first counterexample: g = -1",
        ),
        |call| Ok(Value::Check(Arc::new(call.census(Check::default())?))),
    )
    .streaming(Cases::All),
];

fn extreme(call: &Call, player: Player) -> Result<Value> {
    let Some(key) = call.named(1) else {
        return Ok(call.census(Extreme { player, unbeaten: Vec::new() })?.only()?.0);
    };
    let cases = match call.arguments {
        [_] => call.get(0, Value::to_pool)?,
        all => Value::from_iter(all.to_vec()).to_pool()?,
    };
    let (key, none) = (call.applier(key)?, Extreme { player, unbeaten: Vec::new() });
    let extreme = threads::fold(cases.cases()?, &mut (), none, |(), extreme, indices| {
        for case in cases.iter_over(indices)? {
            extreme.admit(key(std::slice::from_ref(&case))?, case);
        }
        Ok::<(), Error>(())
    });
    Ok(extreme?.only()?.1)
}

fn first(call: &Call, wanted: Option<bool>) -> Result<Option<Value>> {
    Ok(call.census(First { wanted, found: None })?.found)
}

fn counts(call: &Call) -> Result<Value> {
    let mut counts = Counts::default();
    for row in call.get(0, |rows| rows.to_vec(Value::to_list))? {
        let [key, count] = &row[..] else { fail!("each row must be `[value, count]`") };
        if counts.insert(key.clone().into_key()?, count.to_count()? as u64).is_some() {
            fail!("two rows have the value {}", key.brief());
        }
    }
    counts.retain(|_, count| *count > 0);
    Ok(Value::Tally(Arc::new(Tally::new(counts))))
}
