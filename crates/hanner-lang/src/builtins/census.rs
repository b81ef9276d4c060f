//! Functions that run over all cases of a comprehension.

use super::{Builtin, builtin};
use crate::error::fail;
use crate::eval::Call;
use crate::eval::census::{Count, Distinct, Extreme, First, Sum};
use crate::value::{Check, Counts, Tally};
use crate::{Result, Value};
use hanner::Player;
use std::sync::Arc;

pub(super) const BUILTINS: &[Builtin] = &[
    builtin(
        "count(cases)",
        "How many cases are true.",
        ("count(is_hot(g) for g in day(2))", "7"),
        |call| Ok(call.census(Check::default())?.holding.into()),
    ),
    builtin(
        "sum(cases)",
        "The sum of numbers or games.",
        ("sum(nimber(n) for n in [3, 5, 7])", "*"),
        |call| call.census(Sum::default())?.total(),
    ),
    builtin(
        "min(cases, ...)",
        "The least case, or the least argument. Among games there may be none, which is an error.",
        ("min(3, 1/2, 2)", "1/2"),
        |call| extreme(call, Player::Right),
    ),
    builtin(
        "max(cases, ...)",
        "The greatest case, or the greatest argument.",
        ("max(temperature(g) for g in day(3))", "2"),
        |call| extreme(call, Player::Left),
    ),
    builtin(
        "all(cases)",
        "Whether every case is true. Stops at the first that is false.",
        ("all(g - g == 0 for g in day(3))", "true"),
        |call| Ok(first(call, Some(false))?.is_none().into()),
    ),
    builtin(
        "any(cases)",
        "Whether some case is true. Stops at the first.",
        ("any(g > 2 for g in day(2))", "false"),
        |call| Ok(first(call, Some(true))?.is_some().into()),
    ),
    builtin(
        "distinct(cases)",
        "Each value once, in the order of the pool.",
        ("distinct(outcome(g) for g in day(1))", "[\"P\", \"R\", \"N\", \"L\"]"),
        |call| Ok(Value::List(call.census(Distinct::default())?.found.0.into())),
    ),
    builtin(
        "first(cases)",
        "The first case in the order of the pool. Stops there.",
        ("first(n for n in range(10**12) if n * n > 50)", "8"),
        |call| match first(call, None)? {
            Some(found) => Ok(found),
            None => fail!("there are no cases, so none is first"),
        },
    ),
    builtin(
        "tally(cases)",
        "A table of how often each value comes up. `t[key]` is a count, 0 for an absent key.",
        ("tally(outcome(g) for g in day(2))[\"N\"]", "9"),
        |call| Ok(Value::Tally(Arc::new(Tally::new(call.census(Count::default())?.0)))),
    ),
    builtin(
        "counts(rows)",
        "The tally with the given `[value, count]` rows. A tally inside a list prints this way.",
        ("counts([[*, 2], [0, 1]]) == tally([0, *, *])", "true"),
        counts,
    ),
    builtin(
        "check(cases)",
        "Whether every case is true, shown with how many are and the first counterexample.",
        (
            "check(g >= 0 for g in day(1))",
            "false  # 2 of 4 cases hold; first counterexample: g = -1",
        ),
        |call| Ok(Value::Check(Arc::new(call.census(Check::default())?))),
    ),
];

fn extreme(call: &Call, player: Player) -> Result<Value> {
    call.census(Extreme { player, unbeaten: Vec::new() })?.only()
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
