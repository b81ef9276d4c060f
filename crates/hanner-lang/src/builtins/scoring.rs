//! Scoring games.

use crate::error::fail;
use crate::eval::{Builtin, Call, Gives, builtin};
use crate::value::Playable;
use crate::{Result, Value};
use hanner::Player;
use hanner::scoring::{Class, Form};

pub(super) const BUILTINS: &[Builtin] = &[
    builtin(
        "left_score(g)",
        Gives::Number,
        "The final score when Left starts.",
        ("left_score(<<10|0>|-1>)", "0"),
        |call| Ok(call.get(0, |g| g.score(Player::Left))?.into()),
    ),
    builtin(
        "right_score(g)",
        Gives::Number,
        "The final score when Right starts.",
        ("right_score(<<10|0>|-1>)", "-1"),
        |call| Ok(call.get(0, |g| g.score(Player::Right))?.into()),
    ),
    builtin(
        "margin(g)",
        Gives::Number,
        "What the mover gains from here on, where both players have the same moves.",
        ("margin(coins([1, 9, 1, 9]))", "16"),
        |call| Ok(call.get(0, Value::margin)?.into()),
    ),
    builtin(
        "canonical(g, class?)",
        Gives::Either(&Gives::Game, &Gives::ScoringGame),
        "The one form of all games equal to `g` in a class: `\"guaranteed\"` (the default), `\"milnor\"` or `\"well-tempered\"`.",
        ("canonical(<0,1|0>)", "<1|0>"),
        |call| {
            if call.arguments.len() == 1 && !call.arguments[0].is_scoring() {
                return call.arguments[0].to_value();
            }
            let class = class(call, 1)?;
            Ok(class.canonical(call.get(0, |g| g.to_form_in(class))?)?.into())
        },
    ),
    builtin(
        "witness(g, h, class?)",
        Gives::ScoringGame,
        "Where `g >= h` fails, a game `x` with which `g + x` scores less than `h + x`: with Left starting for guaranteed games, and with one of the players for the others.",
        ("witness(<0|0>, 0)", "<<-1|1>|-1>"),
        |call| match class(call, 2)?.witness(form(call, 0)?, form(call, 1)?)? {
            Some(summand) => Ok(summand.into()),
            None => fail!("the first game is at least the second, so no summand tells against it"),
        },
    ),
    builtin(
        "has_incentive(g)",
        Gives::Truth,
        "Whether moving first does not hurt, at the start.",
        ("has_incentive(coins([1, 3, 1]))", "false"),
        |call| Ok(call.get(0, |g| Ok(g.score(Player::Left)? >= g.score(Player::Right)?))?.into()),
    ),
    builtin(
        "is_milnor(g)",
        Gives::Truth,
        "Whether, at every position, both players can move or neither can, and moving first does not hurt.",
        ("is_milnor(coins([1, 3, 1, 1]))", "false"),
        |call| is_in(call, Class::Milnor),
    ),
    builtin(
        "is_guaranteed(g)",
        Gives::Truth,
        "Whether, at every position, a player's atom is the worst score there for that player.",
        ("is_guaranteed(<^2|1>)", "false"),
        |call| is_in(call, Class::Guaranteed),
    ),
    builtin(
        "is_well_tempered(g)",
        Gives::Truth,
        "Whether the scores are integers and the parity of the length of play is fixed.",
        ("is_well_tempered(<0|<1|1>>)", "false"),
        |call| is_in(call, Class::WellTempered),
    ),
    builtin(
        "is_invertible(g, class?)",
        Gives::Truth,
        "Whether some game of the class cancels `g`. If one does, `-g` does.",
        ("is_invertible(<0|1>)", "false"),
        |call| {
            let class = class(call, 1)?;
            Ok(class.is_invertible(call.get(0, |g| g.to_form_in(class))?)?.into())
        },
    ),
    builtin(
        "conjugate(g)",
        Gives::Any,
        "`-g`: the players change places.",
        ("conjugate(<^1|3>)", "<-3|^-1>"),
        |call| call.get(0, Value::negated),
    ),
    builtin(
        "form(g)",
        Gives::ScoringGame,
        "The tree of a scoring position, or a number as a scoring game.",
        ("form(coins([1, 2]))", "<<3|-1>,<3|1>|<-1|-3>,<1|-3>>"),
        |call| Ok(form(call, 0)?.into()),
    ),
    builtin(
        "skeleton(g)",
        Gives::Game,
        "The normal-play game that is left when the scores are dropped. For Dots and Boxes it is Nimstring.",
        ("skeleton(coins([1, 2, 3]))", "*"),
        |call| match call.arguments[0].known(Playable::skeleton)? {
            Some(skeleton) => Ok(skeleton.into()),
            None => Ok(form(call, 0)?.skeleton().into()),
        },
    ),
    builtin(
        "embed(g)",
        Gives::ScoringGame,
        "A normal-play game as a scoring game in which nobody scores.",
        ("embed(1)", "<0|^0>"),
        |call| Ok(Form::embed(call.game(0)?).into()),
    ),
    builtin(
        "waiting_moves(n)",
        Gives::ScoringGame,
        "`n` moves for Left, or `-n` for Right, that change no score.",
        ("waiting_moves(-2)", "<^0|<^0|0>>"),
        |call| {
            let n = call.get(0, Value::to_integer)?;
            let owner = if n.is_negative() { Player::Right } else { Player::Left };
            Ok(Form::waiting_moves(owner, Value::from(n.abs()).to_count()?).into())
        },
    ),
    builtin(
        "pass_stop(g, mover, passer)",
        Gives::Number,
        "The score of a guaranteed game when `mover` starts and `passer` alone may pass at will.",
        ("pass_stop(<<^1|^2>|3>, \"R\", \"R\")", "1"),
        |call| {
            let g = form(call, 0)?;
            Class::Guaranteed.require(g)?;
            Ok(g.pass_stop(call.player(1)?, call.player(2)?).into())
        },
    ),
    builtin(
        "with_passes(g)",
        Gives::Any,
        "The game when both may pass, and two passes in a row end it.",
        ("margin(with_passes(coins([1, 3, 1])))", "0"),
        |call| match call.arguments[0].as_position().and_then(Playable::with_passes) {
            Some(position) => Ok(position),
            None => Ok(form(call, 0)?.with_passes()?.into()),
        },
    ),
    builtin(
        "parity(g)",
        Gives::Integer,
        "The length of every play of a well-tempered game, modulo 2.",
        ("parity(<0|1>)", "1"),
        |call| Ok(i64::from(form(call, 0)?.is_odd()?).into()),
    ),
    builtin(
        "upside(g)",
        Gives::ScoringGame,
        "The invertible game that stands for a well-tempered one when Left will move last.",
        ("upside(<<0|0>|<1|1>>)", "1"),
        |call| Ok(form(call, 0)?.when_last(Player::Left)?.into()),
    ),
    builtin(
        "downside(g)",
        Gives::ScoringGame,
        "The same when Right will move last.",
        ("downside(<<0|0>|<1|1>>)", "0"),
        |call| Ok(form(call, 0)?.when_last(Player::Right)?.into()),
    ),
];

fn form(call: &Call, index: usize) -> Result<Form> {
    call.get(index, Value::to_form)
}

fn is_in(call: &Call, class: Class) -> Result<Value> {
    Ok(call.get(0, |g| g.is_in(class))?.into())
}

pub(super) fn class(call: &Call, index: usize) -> Result<Class> {
    Ok(call.optional(index, |name| Ok(name.as_text()?.parse()?))?.unwrap_or_default())
}
