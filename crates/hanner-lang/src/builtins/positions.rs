//! Moves, in games of every kind.

use crate::eval::{Builtin, Call, Gives, builtin};
use crate::value::Block;
use crate::{Result, Value, games, load, play};
use hanner::{Game, Grundy, Player, Position};
use std::path::Path;

pub(super) const BUILTINS: &[Builtin] = &[
    builtin(
        "moves(p, player?)", Gives::List(&Gives::Either(&Gives::Game, &Gives::Any)),
        "The positions that a player can move to, with any points scored. The player is Left unless named.",
        ("moves(coins([1, 2]), \"R\")", "[coins([2]) - 1, coins([1]) - 2]"),
        |call| {
            Ok(play::moves(&call.arguments[0], player(call)?)?
                .into_iter()
                .map(|step| step.to)
                .collect())
        },
    ),
    builtin(
        "best_moves(p, player?)", Gives::List(&Gives::Either(&Gives::Game, &Gives::Any)),
        "The moves that win, or that keep the best score. Where play can repeat: those that bring the win nearer, or else those that hold a draw.",
        ("best_moves(coins([1, 2]), \"L\")", "[coins([1]) + 2]"),
        |call| {
            Ok(play::best_moves(&call.arguments[0], player(call)?, usize::MAX)?
                .into_iter()
                .map(|step| step.to)
                .collect())
        },
    ),
    builtin(
        "best_line(p, player?)", Gives::List(&Gives::List(&Gives::Either(&Gives::Integer, &Gives::Any))),
        "A game of perfect play, as `[player, move, position]` for each move. A player who cannot win makes the first move there is. A draw is cut off before it repeats. A coin is `[player, coin, row, end]`, and a pass `[player, 0, [], \"pass\"]`.",
        ("best_line(coins([1, 2]), \"L\")", "[[\"L\", 2, 0, \"right\"], [\"R\", 1, 0, \"left\"]]"),
        |call| Ok(play::best_line(&call.arguments[0], player(call)?)?.into_iter().collect()),
    ),
    builtin(
        "parts(p)", Gives::List(&Gives::Either(&Gives::Game, &Gives::Any)),
        "The independent parts of a position.",
        ("parts(coins([1], [2]))", "[coins([1]), coins([2])]"),
        |call| Ok(call.get(0, play::parts)?.into_iter().collect()),
    ),
    builtin(
        "grundy(p)", Gives::Either(&Gives::Integer, &Gives::Any),
        "The size of the Nim heap that a game equals. An impartial position with cycles that equals none has Smith's value: a text such as `\"inf(0,2)\"`, with the heaps that it can move to.",
        ("grundy(nim(3, 5, 7))", "1"),
        |call| call.get(0, grundy),
    ),
    builtin(
        "remoteness(p, player?)", Gives::Either(&Gives::Integer, &Gives::Any),
        "How many moves the game lasts if the winner hurries and the loser delays, or `\"inf\"` for a draw. Name who starts, if that matters.",
        ("remoteness(nim(2, 2))", "4"),
        |call| {
            let first = call.optional(1, Value::to_player)?;
            let moves = call.get(0, |p| Ok(p.to_position()?.remoteness(first)?))?;
            Ok(moves.map_or("inf".into(), |moves| u64::from(moves).into()))
        },
    ),
    builtin(
        "misere_outcome(p)", Gives::Text,
        "Who wins a position if the player who moves last loses.",
        ("misere_outcome(nim(1, 1))", "\"N\""),
        |call| call.get(0, |p| Ok(p.to_position()?.misere_outcome()?.into())),
    ),
    builtin(
        "impartial(p)", Gives::Position,
        "The position in which both players have both players' moves.",
        ("impartial(domineering(2, 3)) == cram(2, 3)", "true"),
        |call| call.get(0, |p| {
            if p.as_position().is_none() {
                let hint = "a plain value has forgotten the real moves";
                return Err(p.is_not("a position").with_hint(hint.to_owned()));
            }
            Ok(p.to_position()?.impartial()?.into())
        }),
    ),
    builtin(
        "board(p)", Gives::Report,
        "A position's board with its coordinates, as the REPL shows it.",
        ("board(clobber(\"xo|ox\"))", ""),
        |call| Ok(Block::Text(call.get(0, play::picture)?).into()),
    ),
    builtin(
        "load(path, game?)", Gives::Position,
        "The position in a file. `game` names its kind, where the file does not show it. For SGF it may be a number of moves instead, which counts back from the end if it is negative.",
        ("margin(load(\"examples/coins.csv\"))", "4"),
        |call| {
            let path = Path::new(call.get(0, Value::as_text)?);
            call.open(path)?;
            let (game, moves) = if let Some(Value::Number(_)) = call.arguments.get(1) {
                (None, Some(call.get(1, moves)?))
            } else {
                (call.optional(1, Value::as_text)?, None)
            };
            games::from_bytes(&path.display().to_string(), &load::read(path)?, game, moves)
        },
    ).reading_files(),
];

fn grundy(game: &Value) -> Result<Value> {
    let grundy = match game.position_of::<Position>() {
        Some(position) if !position.is_sure_to_end() => position.grundy()?,
        _ => game.to_loopy()?.as_short().and_then(Game::as_nimber).map(Grundy::Finite),
    };
    match grundy {
        Some(Grundy::Finite(heap)) => Ok(heap.into()),
        Some(infinite) => Ok(infinite.to_string().into()),
        None => Err(Value::from(game.to_loopy()?).is_not("a game that equals a Nim heap")),
    }
}

fn player(call: &Call) -> Result<Player> {
    Ok(call.optional(1, Value::to_player)?.unwrap_or(Player::Left))
}

fn moves(count: &Value) -> Result<isize> {
    let moves = count.to_integer()?.to_i64().and_then(|moves| moves.try_into().ok());
    moves.ok_or_else(|| count.is_not("a number of moves"))
}
