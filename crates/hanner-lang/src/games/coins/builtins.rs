//! The functions of coin rows.

use super::rows::Rows;
use crate::eval::{Builtin, Call, Gives, builtin};
use crate::{Error, Result, Value};
use hanner::Number;
use hanner::games::coins::{Coins, End, Take, fuse};

pub(super) const BUILTINS: &[Builtin] = &[
    builtin(
        "coins(row, ...)",
        Gives::Position,
        "The sum of rows of coins. One list of rows will do too.",
        ("coins([1, 2]) + coins([3])", "coins([1, 2], [3])"),
        |call| {
            let rows = match call.arguments {
                [Value::List(rows)] if rows.first().is_some_and(Value::is_sequence) => {
                    call.get(0, |rows| rows.to_vec(row))?
                }
                _ => call.each(row)?,
            };
            Ok(Coins::new(rows).into())
        },
    ),
    builtin(
        "rows(p)",
        Gives::List(&Gives::List(&Gives::Number)),
        "The coins that are left in each row.",
        ("rows(coins([1, 2], []))", "[[1, 2], []]"),
        |call| {
            Ok(coins(call)?
                .rows()
                .iter()
                .map(|row| row.iter().cloned().collect::<Value>())
                .collect())
        },
    ),
    builtin(
        "fuse(row)",
        Gives::List(&Gives::Number),
        "The row with each `a <= b >= c` replaced by `a - b + c`, which keeps the margin of any sum.",
        ("fuse([-2, -2, 3, -2])", "[-2, -7]"),
        |call| {
            let coins = match as_coins(&call.arguments[0]).map(Coins::rows) {
                Ok([only]) => only.to_vec(),
                _ => call.get(0, row)?,
            };
            Ok(fuse(&coins).into_iter().collect())
        },
    ),
    builtin(
        "switch_margin(p)",
        Gives::Number,
        "The margin if each row were a switch of its own margin.",
        ("switch_margin(coins([1, -2], [1, 3], [3, -2]))", "4"),
        |call| Ok(coins(call)?.switch_margin().into()),
    ),
    builtin(
        "guarantee(p, strategy)",
        Gives::Number,
        "The margin that the first player secures with `\"parity\"`, `\"greedy\"`, `\"opener\"`, or a function of the position and the last move.",
        ("guarantee(coins([2, 9, 1, 1]), \"greedy\")", "-7"),
        guarantee,
    ),
];

fn row(coins: &Value) -> Result<Vec<Number>> {
    coins.to_vec(Value::to_number)
}

fn as_coins(value: &Value) -> Result<&Coins> {
    if let Some(rows) = value.position_of::<Rows>() {
        return Ok(&rows.coins);
    }
    let hint = matches!(value, Value::List(_)).then(|| "write `coins([...])`".to_owned());
    Err(value.is_not("coin rows").with_hint(hint))
}

fn coins<'a>(call: &'a Call) -> Result<&'a Coins> {
    call.get(0, as_coins)
}

fn guarantee(call: &Call) -> Result<Value> {
    let (coins, strategy) = (coins(call)?, &call.arguments[1]);
    if let Value::Text(name) = strategy {
        let strategy = name.parse().map_err(|error| Error::from(error).in_argument(1))?;
        return Ok(coins.guarantee(strategy)?.into());
    }
    let margin = coins.guarantee_with(|position, last| {
        let last =
            last.into_iter().flat_map(|take| [take.row.into(), Value::from(take.end.to_string())]);
        let position_value = Value::from(position.clone());
        let choice = call.apply(strategy, &[position_value.clone(), last.collect()])?;
        let in_position = |error: Error| error.in_case(|| position_value.brief()).in_argument(1);
        Ok::<_, Error>(vec![chosen_take(position, &choice).map_err(in_position)?])
    })?;
    Ok(margin.into())
}

/// A strategy answers with `[row, end]`, with the position that it moves to, or, in one row, with an end.
fn chosen_take(position: &Coins, choice: &Value) -> Result<Take> {
    let end = |name: &Value| match name.as_text().ok()?.to_lowercase().as_str() {
        "left" | "l" => Some(End::Left),
        "right" | "r" => Some(End::Right),
        _ => None,
    };
    let take = if let Value::List(pair) = choice
        && let [row, side] = &pair[..]
    {
        row.to_count().ok().zip(end(side)).map(|(row, end)| Take { row, end })
    } else if let Ok(after) = as_coins(choice) {
        position.takes().find(|&take| position.after(take).0 == *after)
    } else if position.rows().len() == 1 {
        end(choice).map(|end| Take { row: 0, end })
    } else {
        None
    };
    take.ok_or_else(|| {
        Error::new(format!("the strategy gave {}, which is no move", choice.brief())).with_hint(
            "give `[row, \"left\"]`, `[row, \"right\"]` or one of `moves(p, \"L\")`".to_owned(),
        )
    })
}
