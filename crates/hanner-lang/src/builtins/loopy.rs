//! Games in which play may go on for ever.

use crate::eval::{Builtin, Call, Gives, builtin};
use crate::{Result, Value};
use hanner::{Loopy, Player};

pub(super) const BUILTINS: &[Builtin] = &[
    builtin(
        "is_loopy(g)",
        Gives::Truth,
        "Whether the value is no short game. A position with cycles may still equal one.",
        ("is_loopy({0|on})", "false"),
        |call| of_value(call, |g| Ok(g.as_short().is_none())),
    ),
    builtin(
        "is_stopper(g)",
        Gives::Truth,
        "Whether it equals a game in which play always ends if the players take turns. Short games do.",
        ("is_stopper(over + under)", "false"),
        |call| of_value(call, |g| Ok(g.is_stopper())),
    ),
    builtin(
        "onside(g)",
        Gives::Game,
        "The stopper that it equals if endless play counts for Left. It is an error if there is none.",
        ("onside(a{{|a}|})", "1"),
        |call| of_value(call, |g| g.side(Player::Left)),
    ),
    builtin(
        "offside(g)",
        Gives::Game,
        "The same if endless play counts for Right.",
        ("offside(dud)", "off"),
        |call| of_value(call, |g| g.side(Player::Right)),
    ),
    builtin(
        "upsum(g, h)",
        Gives::Game,
        "`onside(g + h)`, of two stoppers.",
        ("upsum(over, under)", "over"),
        |call| sided_sum(call, Player::Left),
    ),
    builtin(
        "downsum(g, h)",
        Gives::Game,
        "`offside(g + h)`, of two stoppers.",
        ("downsum(on, off)", "off"),
        |call| sided_sum(call, Player::Right),
    ),
    builtin(
        "degree(g)",
        Gives::Game,
        "How loopy a stopper is: `upsum(g, -g)`.",
        ("degree(upon)", "^<on>"),
        |call| of_value(call, Loopy::degree),
    ),
    builtin(
        "variety(g)",
        Gives::Game,
        "`downsum(g, upsum(-g, d))` for a stopper of degree `d`. It is an error unless that is also `upsum(g, downsum(-g, -d))`.",
        ("variety({-1|pass})", "over"),
        |call| of_value(call, Loopy::variety),
    ),
];

fn of_value<T: Into<Value>>(call: &Call, figure: fn(Loopy) -> hanner::Result<T>) -> Result<Value> {
    call.get(0, |g| Ok(figure(g.to_loopy()?)?.into()))
}

fn sided_sum(call: &Call, favoured: Player) -> Result<Value> {
    let stopper = |game: &Value| Ok(game.to_loopy()?.as_stopper()?);
    Ok(call.get(0, stopper)?.sided_sum(call.get(1, stopper)?, favoured)?.into())
}
