//! Normal play.

use super::{Builtin, builtin};
use crate::error::fail;
use crate::eval::Call;
use crate::{Result, Value};
use hanner::{Game, Number, Pair, Player, Thermograph};

pub(super) const BUILTINS: &[Builtin] = &[
    builtin("value(g)", "The value: the canonical form.", ("value({0,1|3})", "2"), value),
    builtin("canonical_form(g)", "The same as `value`.", ("canonical_form({*|*})", "0"), value),
    builtin(
        "outcome(g)",
        "Who wins: `\"L\"`, `\"R\"`, `\"N\"` (whoever starts) or `\"P\"` (whoever does not).",
        ("outcome(^*)", "\"N\""),
        |call| Ok(call.get(0, Value::outcome)?.into()),
    ),
    builtin(
        "left_options(g)",
        "Left's options in the canonical form.",
        ("left_options(^*)", "[0, *]"),
        |call| options(call, Player::Left),
    ),
    builtin(
        "right_options(g)",
        "Right's options in the canonical form.",
        ("right_options(1/2)", "[1]"),
        |call| options(call, Player::Right),
    ),
    builtin("birthday(g)", "The height of the canonical form.", ("birthday(3/4)", "3"), |call| {
        Ok(call.game(0)?.birthday().into())
    }),
    builtin(
        "left_stop(g)",
        "The number that play reaches when Left starts.",
        ("left_stop({3|2||0})", "2"),
        |call| stop(call, Player::Left),
    ),
    builtin(
        "right_stop(g)",
        "The number that play reaches when Right starts.",
        ("right_stop({3|2||0})", "0"),
        |call| stop(call, Player::Right),
    ),
    builtin(
        "mean(g)",
        "What each copy is worth in a sum of many.",
        ("mean({3|2||0})", "5/4"),
        |call| Ok(call.get(0, Value::mean)?.into()),
    ),
    builtin(
        "temperature(g)",
        "How urgent a move is. It is -1/2^k for the normal-play number m/2^k, and never negative for a scoring game.",
        ("temperature({3|2||0})", "5/4"),
        |call| Ok(call.get(0, Value::temperature)?.into()),
    ),
    builtin(
        "thermograph(g, right?)",
        "The thermograph. It prints as the `[tax, score]` corners of Left's wall and of Right's, and two such lists build one.",
        ("thermograph({4|0})", "thermograph([[-1, 5], [2, 2]], [[-1, -1], [2, 2]])"),
        thermograph,
    ),
    builtin(
        "cool(g, t)",
        "The game with a tax of `t` on each move: above -1 in normal play, and at least 0 in scoring.",
        ("cool({4|0}, 1)", "{3|1}"),
        |call| call.arguments[0].cooled(&call.number(1)?),
    ),
    builtin(
        "freeze(g)",
        "The game cooled by its temperature. A number stays.",
        ("freeze({4|0})", "2*"),
        |call| Ok(call.game(0)?.freeze().into()),
    ),
    builtin(
        "residue(g)",
        "`freeze(g) - mean(g)`: the infinitesimal that cooling leaves.",
        ("residue({2|+-1})", "^"),
        |call| Ok(call.get(0, Value::residue)?.into()),
    ),
    builtin("chill(g)", "The game cooled by 1.", ("chill({2|0})", "1*"), |call| {
        Ok(call.game(0)?.chill().into())
    }),
    builtin(
        "warm(g)",
        "`norton(g, 1*)`, which undoes chilling for most Go positions.",
        ("warm(1/2)", "{1|*}"),
        |call| Ok(call.game(0)?.warm().into()),
    ),
    builtin(
        "heat(g, t)",
        "The game with a reward of `t`, any game, for each move. Numbers stay.",
        ("heat(*, 2)", "+-2"),
        |call| Ok(call.game(0)?.heat(call.game(1)?).into()),
    ),
    builtin(
        "overheat(g, s, t)",
        "As `heat`, but fractions are heated too, and an integer n becomes n copies of `s`.",
        ("overheat(1/2, 1, 1)", "{1|0}"),
        |call| Ok(call.game(0)?.overheat(call.game(1)?, call.game(2)?).into()),
    ),
    builtin(
        "atomic_weight(g)",
        "How many ups an infinitesimal is worth. The weight may be any game.",
        ("atomic_weight({^^|vv})", "*"),
        |call| call.get(0, |g| Ok(g.to_game()?.atomic_weight()?.into())),
    ),
    builtin(
        "reduced(g)",
        "The simplest game that is infinitesimally close.",
        ("reduced({2*|^})", "{2|0}"),
        |call| Ok(call.game(0)?.reduced().into()),
    ),
    builtin(
        "incentives(g, player?)",
        "The greatest gains `GL - G` and `G - GR` of both players, or all of one player's.",
        ("incentives(^)", "[^*]"),
        |call| {
            let g = call.game(0)?;
            Ok(call
                .optional(1, Value::to_player)?
                .map_or_else(|| g.incentives(), |p| g.incentives_of(p))
                .into_iter()
                .collect())
        },
    ),
    builtin(
        "norton(g, u)",
        "The Norton product: `g` copies of a positive game `u`, for any game `g`.",
        ("norton(1/2, ^)", "{^^*|v*}"),
        |call| {
            let g = call.game(0)?;
            call.get(1, |unit| Ok(g.norton(unit.to_game()?)?.into()))
        },
    ),
    builtin(
        "ordinal_sum(g, h)",
        "`g:h`, in which a move in `g` removes `h`. A position has its own moves, and a value those of its canonical form.",
        ("ordinal_sum(*, 1)", "^*"),
        |call| {
            let branch = call.game(1)?;
            call.get(0, |base| ordinal_sum(base, branch).map(Value::from))
        },
    ),
    builtin("nimber(n)", "The Nim heap of size `n`.", ("nimber(5)", "*5"), |call| {
        let size = call.get(0, |size| {
            u64::try_from(size.to_integer()?.numerator())
                .map_err(|_| size.is_not("a size from 0 to 2^64 - 1"))
        })?;
        Ok(Game::nimber(size).into())
    }),
    builtin("tiny(g)", "`{0||0|-g}`.", ("tiny(2) == {0||0|-2}", "true"), |call| {
        Ok(call.game(0)?.tiny().into())
    }),
    builtin("miny(g)", "`-tiny(g)`.", ("miny(0)", "v"), |call| Ok((-call.game(0)?.tiny()).into())),
    builtin(
        "is_number(g)",
        "Whether the value is a number.",
        ("is_number({0|1})", "true"),
        |call| {
            Ok(by_kind(call, Game::is_number, |g| Ok(g.to_form()?.as_number().is_some()))?.into())
        },
    ),
    builtin(
        "is_integer(g)",
        "Whether the value is an integer.",
        ("is_integer({0|1})", "false"),
        |call| test(call, Number::is_integer, Game::is_integer),
    ),
    builtin(
        "is_nimber(g)",
        "Whether the value is a Nim heap; 0 is one.",
        ("is_nimber({0,*|0,*})", "true"),
        |call| test(call, Number::is_zero, |g| g.as_nimber().is_some()),
    ),
    builtin(
        "is_switch(g)",
        "Whether the game is hot and symmetric about its mean, as `{3|1}` and `+-{3|1}` are.",
        ("is_switch({3|2||0})", "false"),
        |call| test(call, |_| false, Game::is_switch),
    ),
    builtin("is_hot(g)", "Whether the temperature is above 0.", ("is_hot(1*)", "false"), |call| {
        Ok(call.get(0, Value::is_hot)?.into())
    }),
    builtin(
        "is_infinitesimal(g)",
        "Whether both stops are 0.",
        ("is_infinitesimal(Tiny(1))", "true"),
        |call| test(call, Number::is_zero, Game::is_infinitesimal),
    ),
    builtin(
        "is_all_small(g)",
        "Whether, at every position of the canonical form, both players can move or neither can.",
        ("is_all_small(Tiny(1))", "false"),
        |call| test(call, Number::is_zero, Game::is_all_small),
    ),
];

fn value(call: &Call) -> Result<Value> {
    call.get(0, Value::to_value)
}

fn ordinal_sum(base: &Value, branch: Game) -> Result<Game> {
    match base {
        Value::Position(position) => Ok(position.ordinal_sum(branch)?),
        Value::Go(_) | Value::Endgame(_) => {
            let hint =
                "nobody moves in a score, so this has no one form; `value(g)` is the canonical one";
            Err(base.is_not("a value or a position as the base").with_hint(hint.to_owned()))
        }
        _ => Ok(base.to_game()?.ordinal_sum(branch)),
    }
}

fn options(call: &Call, player: Player) -> Result<Value> {
    let of_form = |g: &Value| Ok(g.to_form()?.side(player).options().iter().copied().collect());
    by_kind(call, |g| g.options(player).iter().copied().collect(), of_form)
}

fn stop(call: &Call, player: Player) -> Result<Value> {
    Ok(call.get(0, |g| g.stop(player))?.into())
}

fn by_kind<T>(
    call: &Call,
    normal: impl FnOnce(Game) -> T,
    scoring: impl FnOnce(&Value) -> Result<T>,
) -> Result<T> {
    call.get(0, |g| g.by_kind(normal, scoring))
}

/// A question that any number answers too, 1/3 included.
#[inline]
fn test(call: &Call, of_number: fn(&Number) -> bool, of_game: fn(Game) -> bool) -> Result<Value> {
    Ok(Value::Bool(match &call.arguments[0] {
        Value::Number(x) => of_number(x),
        Value::Form(form) if let Some(score) = form.as_number() => of_number(score),
        _ => of_game(call.game(0)?),
    }))
}

fn thermograph(call: &Call) -> Result<Value> {
    if call.arguments.len() == 1 {
        return call.get(0, Value::to_thermograph).map(Value::from);
    }
    let corner = |corner: &Value| match &corner.to_list()?[..] {
        [tax, score] => Ok((tax.to_number()?, score.to_number()?)),
        _ => Err(corner.is_not("a corner `[tax, score]`")),
    };
    let corners = Pair::try_from_fn(|p| call.get(p as usize, |wall| wall.to_vec(corner)))?;
    match Thermograph::from_corners(&corners) {
        Some(thermograph) => Ok(thermograph.into()),
        None => fail!(
            "these are not the walls of a thermograph: they must start at one tax, rise vertically or inwards at 45 degrees, and end where they meet"
        ),
    }
}
