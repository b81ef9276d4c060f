//! Scoring games.

use super::{Builtin, builtin};
use crate::error::fail;
use crate::eval::Call;
use crate::value::ScoredBoard;
use crate::{Result, Value};
use hanner::scoring::{Class, Form};
use hanner::{Game, Player};

pub(super) const BUILTINS: &[Builtin] = &[
    builtin(
        "left_score(g)",
        "The final score when Left starts.",
        ("left_score(<<10|0>|-1>)", "0"),
        |call| Ok(call.get(0, |g| g.score(Player::Left))?.into()),
    ),
    builtin(
        "right_score(g)",
        "The final score when Right starts.",
        ("right_score(<<10|0>|-1>)", "-1"),
        |call| Ok(call.get(0, |g| g.score(Player::Right))?.into()),
    ),
    builtin(
        "margin(g)",
        "What the mover gains from here on, where both players have the same moves.",
        ("margin(coins([1, 9, 1, 9]))", "16"),
        |call| Ok(call.get(0, Value::margin)?.into()),
    ),
    builtin(
        "canonical(g, class?)",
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
        "Where `g >= h` fails, a game `x` with which `g + x` scores less than `h + x`: with Left starting for guaranteed games, and with one of the players for the others.",
        ("witness(<0|0>, 0)", "<<-1|1>|-1>"),
        |call| match class(call, 2)?.witness(form(call, 0)?, form(call, 1)?)? {
            Some(summand) => Ok(summand.into()),
            None => fail!("the first game is at least the second, so no summand tells against it"),
        },
    ),
    builtin(
        "has_incentive(g)",
        "Whether moving first does not hurt, at the start.",
        ("has_incentive(coins([1, 3, 1]))", "false"),
        |call| Ok(call.get(0, |g| Ok(g.score(Player::Left)? >= g.score(Player::Right)?))?.into()),
    ),
    builtin(
        "is_milnor(g)",
        "Whether, at every position, both players can move or neither can, and moving first does not hurt.",
        ("is_milnor(coins([1, 3, 1, 1]))", "false"),
        |call| match call.arguments[0].as_coins() {
            Ok((coins, _)) => Ok(coins.require_milnor().is_ok().into()),
            Err(_) => Ok(Class::Milnor.contains(form(call, 0)?).into()),
        },
    ),
    builtin(
        "is_guaranteed(g)",
        "Whether, at every position, a player's atom is the worst score there for that player.",
        ("is_guaranteed(<^2|1>)", "false"),
        |call| {
            Ok((call.arguments[0].as_coins().is_ok() || Class::Guaranteed.contains(form(call, 0)?))
                .into())
        },
    ),
    builtin(
        "is_well_tempered(g)",
        "Whether the scores are integers and the parity of the length of play is fixed.",
        ("is_well_tempered(<0|<1|1>>)", "false"),
        |call| Ok(Class::WellTempered.contains(form(call, 0)?).into()),
    ),
    builtin(
        "is_invertible(g, class?)",
        "Whether some game of the class cancels `g`. If one does, `-g` does.",
        ("is_invertible(<0|1>)", "false"),
        |call| {
            let class = class(call, 1)?;
            Ok(class.is_invertible(call.get(0, |g| g.to_form_in(class))?)?.into())
        },
    ),
    builtin(
        "conjugate(g)",
        "`-g`: the players change places.",
        ("conjugate(<^1|3>)", "<-3|^-1>"),
        |call| call.get(0, Value::negated),
    ),
    builtin(
        "form(g)",
        "The tree of a scoring position, or a number as a scoring game.",
        ("form(coins([1, 2]))", "<<3|-1>,<3|1>|<-1|-3>,<1|-3>>"),
        |call| Ok(form(call, 0)?.into()),
    ),
    builtin(
        "skeleton(g)",
        "The normal-play game that is left when the scores are dropped. For Dots and Boxes it is Nimstring.",
        ("skeleton(coins([1, 2, 3]))", "*"),
        |call| match call.arguments[0].as_coins() {
            Ok((coins, _)) => Ok(coins.skeleton().into()),
            Err(_) if let Ok((boxes, _)) = call.arguments[0].as_boxes() => {
                match boxes.nimstring() {
                    Some(nimber) => Ok(Game::nimber(nimber.into()).into()),
                    None => fail!(
                        "this position is loony, which no normal-play value is; see `nimstring`"
                    ),
                }
            }
            Err(_) => Ok(form(call, 0)?.skeleton().into()),
        },
    ),
    builtin(
        "embed(g)",
        "A normal-play game as a scoring game in which nobody scores.",
        ("embed(1)", "<0|^0>"),
        |call| Ok(Form::embed(call.game(0)?).into()),
    ),
    builtin(
        "waiting_moves(n)",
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
        "The game when both may pass, and two passes in a row end it.",
        ("margin(with_passes(coins([1, 3, 1])))", "0"),
        |call| match call.arguments[0].as_coins() {
            Ok((coins, points)) => {
                Ok(ScoredBoard::Coins(coins.clone().with_passes()).with(points.clone()))
            }
            Err(_) => Ok(form(call, 0)?.with_passes()?.into()),
        },
    ),
    builtin(
        "parity(g)",
        "The length of every play of a well-tempered game, modulo 2.",
        ("parity(<0|1>)", "1"),
        |call| Ok(i64::from(form(call, 0)?.is_odd()?).into()),
    ),
    builtin(
        "upside(g)",
        "The invertible game that stands for a well-tempered one when Left will move last.",
        ("upside(<<0|0>|<1|1>>)", "1"),
        |call| Ok(form(call, 0)?.when_last(Player::Left)?.into()),
    ),
    builtin(
        "downside(g)",
        "The same when Right will move last.",
        ("downside(<<0|0>|<1|1>>)", "0"),
        |call| Ok(form(call, 0)?.when_last(Player::Right)?.into()),
    ),
];

fn form(call: &Call, index: usize) -> Result<Form> {
    call.get(index, Value::to_form)
}

pub(super) fn class(call: &Call, index: usize) -> Result<Class> {
    Ok(call.optional(index, |name| Ok(name.as_text()?.parse()?))?.unwrap_or_default())
}
