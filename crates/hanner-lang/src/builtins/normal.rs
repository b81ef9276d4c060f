//! Normal play.

use crate::error::fail;
use crate::eval::{Builtin, Call, Gives, builtin};
use crate::{Convention, Result, Value};
use hanner::normal::Summands;
use hanner::search::Endgame;
use hanner::{Game, Loopy, Number, Pair, Player, Position, Thermograph};

pub(super) const BUILTINS: &[Builtin] = &[
    builtin(
        "value(g)",
        Gives::Either(&Gives::Game, &Gives::ScoringGame),
        "The value: the canonical form.",
        ("value({0,1|3})", "2"),
        value,
    ),
    builtin(
        "canonical_form(g)",
        Gives::Either(&Gives::Game, &Gives::ScoringGame),
        "The same as `value`.",
        ("canonical_form({*|*})", "0"),
        value,
    ),
    builtin(
        "outcome(g)",
        Gives::Text,
        "Who wins: `\"L\"`, `\"R\"`, `\"N\"` (whoever starts) or `\"P\"` (whoever does not). With draws: `\"D\"`, or the winner when Left starts and when Right starts, as in `\"LD\"`.",
        ("outcome(^*)", "\"N\""),
        |call| Ok(call.get(0, Value::outcome)?.into()),
    )
    .by_terms(|sum, _| Some(searched(sum, Game::outcome, Endgame::outcome)?.into())),
    builtin(
        "left_options(g)",
        Gives::List(&Gives::Either(&Gives::Game, &Gives::Any)),
        "Left's options in the canonical form.",
        ("left_options(^*)", "[0, *]"),
        |call| options(call, Player::Left),
    ),
    builtin(
        "right_options(g)",
        Gives::List(&Gives::Either(&Gives::Game, &Gives::Any)),
        "Right's options in the canonical form.",
        ("right_options(1/2)", "[1]"),
        |call| options(call, Player::Right),
    ),
    builtin(
        "birthday(g)",
        Gives::Integer,
        "The height of the canonical form.",
        ("birthday(3/4)", "3"),
        |call| Ok(call.game(0)?.birthday().into()),
    ),
    builtin(
        "left_stop(g)",
        Gives::Either(&Gives::Number, &Gives::Any),
        "The number that play reaches when Left starts. In a stopper it may also be `on`, `off`, or a number plus `over` or `under`.",
        ("left_stop({3|2||0})", "2"),
        |call| stop(call, Player::Left),
    )
    .by_terms(|sum, _| stop_of_terms(sum, Player::Left)),
    builtin(
        "right_stop(g)",
        Gives::Either(&Gives::Number, &Gives::Any),
        "The same when Right starts.",
        ("right_stop({3|2||0})", "0"),
        |call| stop(call, Player::Right),
    )
    .by_terms(|sum, _| stop_of_terms(sum, Player::Right)),
    builtin(
        "mean(g, komaster?)",
        Gives::Number,
        "What each copy is worth in a sum of many. The komaster is the player who wins every ko, and need be named only where that matters.",
        ("mean({3|2||0})", "5/4"),
        |call| figure(call, 1, Value::mean),
    )
    .by_terms(|sum, rest| are_players(rest).then(|| sum.mean().into())),
    builtin(
        "temperature(g, komaster?)",
        Gives::Number,
        "How urgent a move is. It is -1/2^k for the normal-play number m/2^k, and never negative for a scoring game.",
        ("temperature({3|2||0})", "5/4"),
        |call| figure(call, 1, Value::temperature),
    )
    .by_terms(|sum, rest| are_players(rest).then(|| sum.frozen().0.into())),
    builtin(
        "thermograph(g, right?, komaster?)",
        Gives::Thermograph,
        "The thermograph. It prints as the `[tax, score]` corners of Left's wall and of Right's, and two such lists build one. A komaster may be the second argument too.",
        ("thermograph({4|0})", "thermograph([[-1, 5], [2, 2]], [[-1, -1], [2, 2]])"),
        thermograph,
    )
    .skipping(),
    builtin(
        "cool(g, t)",
        Gives::Game,
        "The game with a tax of `t` on each move: above -1 in normal play, and at least 0 in scoring.",
        ("cool({4|0}, 1)", "{3|1}"),
        |call| call.arguments[0].cooled(&call.number(1)?),
    )
    .by_terms(|sum, tax| Some(sum.cool(&tax[0].to_number().ok()?)?.into())),
    builtin(
        "freeze(g)",
        Gives::Game,
        "The game cooled by its temperature. A number stays.",
        ("freeze({4|0})", "2*"),
        |call| Ok(call.game(0)?.freeze().into()),
    )
    .by_terms(|sum, _| Some((sum.frozen().1 + Game::number(&sum.mean()).ok()?).into())),
    builtin(
        "residue(g)",
        Gives::Game,
        "`freeze(g) - mean(g)`: the infinitesimal that cooling leaves.",
        ("residue({2|+-1})", "^"),
        |call| Ok(call.get(0, Value::residue)?.into()),
    )
    .by_terms(|sum, _| Some(sum.frozen().1.into())),
    builtin("chill(g)", Gives::Game, "The game cooled by 1.", ("chill({2|0})", "1*"), |call| {
        Ok(call.game(0)?.chill().into())
    })
    .by_terms(|sum, _| Some(sum.cool(&Number::ONE)?.into())),
    builtin(
        "warm(g)",
        Gives::Game,
        "`norton(g, 1*)`, which undoes chilling for most Go positions.",
        ("warm(1/2)", "{1|*}"),
        |call| Ok(call.game(0)?.warm().into()),
    ),
    builtin(
        "heat(g, t)",
        Gives::Game,
        "The game with a reward of `t`, any game, for each move. Numbers stay.",
        ("heat(*, 2)", "+-2"),
        |call| Ok(call.game(0)?.heat(call.game(1)?).into()),
    ),
    builtin(
        "overheat(g, s, t)",
        Gives::Game,
        "As `heat`, but fractions are heated too, and an integer n becomes n copies of `s`.",
        ("overheat(1/2, 1, 1)", "{1|0}"),
        |call| Ok(call.game(0)?.overheat(call.game(1)?, call.game(2)?).into()),
    ),
    builtin(
        "atomic_weight(g)",
        Gives::Game,
        "How many ups an infinitesimal is worth. The weight may be any game.",
        ("atomic_weight({^^|vv})", "*"),
        |call| call.get(0, |g| Ok(g.to_game()?.atomic_weight()?.into())),
    )
    .by_terms(|sum, _| Some(sum.atomic_weight()?.into())),
    builtin(
        "reduced(g)",
        Gives::Game,
        "The simplest game that is infinitesimally close.",
        ("reduced({2*|^})", "{2|0}"),
        |call| Ok(call.game(0)?.reduced().into()),
    )
    .by_terms(|sum, _| Some(sum.reduced().into())),
    builtin(
        "incentives(g, player?)",
        Gives::List(&Gives::Game),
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
        Gives::Game,
        "The Norton product: `g` copies of a positive game `u`, for any game `g`.",
        ("norton(1/2, ^)", "{^^*|v*}"),
        |call| {
            let g = call.game(0)?;
            call.get(1, |unit| Ok(g.norton(unit.to_game()?)?.into()))
        },
    ),
    builtin(
        "ordinal_sum(g, h)",
        Gives::Game,
        "`g:h`, in which a move in `g` removes `h`. A position has its own moves, and a value those of its canonical form.",
        ("ordinal_sum(*, 1)", "^*"),
        |call| {
            let branch = call.game(1)?;
            call.get(0, |base| ordinal_sum(base, branch).map(Value::from))
        },
    ),
    builtin("nimber(n)", Gives::Game, "The Nim heap of size `n`.", ("nimber(5)", "*5"), |call| {
        let size = call.get(0, |size| {
            u64::try_from(size.to_integer()?.numerator())
                .map_err(|_| size.is_not("a size from 0 to 2^64 - 1"))
        })?;
        Ok(Game::nimber(size).into())
    }),
    builtin("tiny(g)", Gives::Game, "`{0||0|-g}`.", ("tiny(2) == {0||0|-2}", "true"), |call| {
        Ok(call.get(0, Value::to_loopy)?.tiny().into())
    }),
    builtin("miny(g)", Gives::Game, "`-tiny(g)`.", ("miny(0)", "v"), |call| {
        Ok((-call.get(0, Value::to_loopy)?.tiny()).into())
    }),
    builtin(
        "is_number(g)",
        Gives::Truth,
        "Whether the value is a number.",
        ("is_number({0|1})", "true"),
        |call| Ok(call.get(0, Value::to_worth)?.as_number().is_some().into()),
    ),
    builtin(
        "is_integer(g)",
        Gives::Truth,
        "Whether the value is an integer.",
        ("is_integer({0|1})", "false"),
        |call| is_short_and(call, Number::is_integer, Game::is_integer),
    ),
    builtin(
        "is_nimber(g)",
        Gives::Truth,
        "Whether the value is a Nim heap; 0 is one.",
        ("is_nimber({0,*|0,*})", "true"),
        |call| is_short_and(call, Number::is_zero, |g| g.as_nimber().is_some()),
    ),
    builtin(
        "is_switch(g)",
        Gives::Truth,
        "Whether the game is hot and symmetric about its mean, as `{3|1}` and `+-{3|1}` are.",
        ("is_switch({3|2||0})", "false"),
        |call| test(call, |_| false, Game::is_switch),
    ),
    builtin(
        "is_hot(g)",
        Gives::Truth,
        "Whether the temperature is above 0.",
        ("is_hot(1*)", "false"),
        |call| Ok(call.get(0, Value::is_hot)?.into()),
    )
    .by_terms(|sum, _| Some(sum.frozen().0.is_positive().into())),
    builtin(
        "is_infinitesimal(g)",
        Gives::Truth,
        "Whether it is below all positive numbers and above all negative ones. A short game then has both stops 0.",
        ("is_infinitesimal(Tiny(1))", "true"),
        |call| match call.get(0, Value::as_loopy)? {
            Some(game) => Ok((-Loopy::over() <= game && game <= Loopy::over()).into()),
            None => test(call, Number::is_zero, Game::is_infinitesimal),
        },
    ),
    builtin(
        "is_all_small(g)",
        Gives::Truth,
        "Whether, at every position of the canonical form, both players can move or neither can.",
        ("is_all_small(Tiny(1))", "false"),
        |call| test(call, Number::is_zero, Game::is_all_small),
    ),
];

fn value(call: &Call) -> Result<Value> {
    call.get(0, Value::to_value)
}

fn ordinal_sum(base: &Value, branch: Game) -> Result<Game> {
    if let Some(position) = base.position_of::<Position>() {
        return Ok(position.ordinal_sum(branch)?);
    }
    if base.convention() == Some(Convention::Endgame) {
        let hint =
            "nobody moves in a score, so this has no one form; `value(g)` is the canonical one";
        return Err(base.is_not("a value or a position as the base").with_hint(hint.to_owned()));
    }
    Ok(base.to_game()?.ordinal_sum(branch))
}

fn options(call: &Call, player: Player) -> Result<Value> {
    call.get(0, |g| Ok(g.to_worth()?.options(player)?.into_iter().collect()))
}

fn stop(call: &Call, player: Player) -> Result<Value> {
    call.get(0, |g| match g.as_loopy()? {
        Some(game) => Ok(game.stop(player)?.into()),
        None => g.stop(player).map(Value::from),
    })
}

fn stop_of_terms(sum: &Summands, player: Player) -> Option<Value> {
    searched(sum, |game| game.stop(player), |board| board.stop(player)).map(Value::from)
}

/// A figure of the canonical sum if that is cheap, and else of a search through the terms.
fn searched<T>(
    sum: &Summands,
    of_value: impl FnOnce(Game) -> T,
    of_board: impl FnOnce(&Endgame) -> T,
) -> Option<T> {
    const CHEAP: u64 = 1 << 20;
    match sum.value_within(CHEAP) {
        Some(value) => Some(of_value(value)),
        None => Some(of_board(&Endgame(sum.listed()?))),
    }
}

/// A question that any number answers too, 1/3 included.
#[inline]
fn test(call: &Call, of_number: fn(&Number) -> bool, of_game: fn(Game) -> bool) -> Result<Value> {
    Ok(Value::Bool(match call.arguments[0].as_score() {
        Some(x) => of_number(x),
        None => of_game(call.game(0)?),
    }))
}

/// The same, for what no loopy game is.
#[inline]
fn is_short_and(
    call: &Call,
    of_number: fn(&Number) -> bool,
    of_game: fn(Game) -> bool,
) -> Result<Value> {
    if call.get(0, Value::as_loopy)?.is_some() {
        Ok(false.into())
    } else {
        test(call, of_number, of_game)
    }
}

fn are_players(arguments: &[Value]) -> bool {
    arguments.iter().all(|argument| argument.to_player().is_ok())
}

/// A figure of the first argument, under the komaster at `place` if there is one.
#[inline]
fn figure<T: Into<Value>>(
    call: &Call,
    place: usize,
    figure: fn(&Value) -> Result<T>,
) -> Result<Value> {
    match call.optional(place, Value::to_player)? {
        None => call.get(0, figure),
        komaster => call.get(0, |game| figure(&game.under(komaster))),
    }
    .map(Into::into)
}

fn thermograph(call: &Call) -> Result<Value> {
    match (call.optional(1, |second| Ok(second.is_sequence()))?, call.optional(2, Ok)?) {
        (None, _) => return figure(call, 2, Value::to_thermograph),
        (Some(false), None) => return figure(call, 1, Value::to_thermograph),
        (Some(_), Some(_)) => fail!("give a game and a komaster, or two walls"),
        (Some(true), None) => {}
    }
    let corner = |corner: &Value| match &corner.to_list()?[..] {
        [tax, score] => Ok((tax.to_number()?, score.to_number()?)),
        _ => Err(corner.is_not("a corner `[tax, score]`")),
    };
    let corners = Pair::try_from_fn(|p| call.get(p as usize, |wall| wall.to_vec(corner)))?;
    match Thermograph::from_corners(&corners) {
        Some(thermograph) => Ok(thermograph.into()),
        None => fail!(
            "these are not the walls of a thermograph: they must start at one tax, rise with whole slopes and never cross, and end where they meet"
        ),
    }
}
