//! Moves, in games of every kind.

use super::{Builtin, builtin};
use crate::eval::Call;
use crate::output::Report;
use crate::{Result, Value, load, play};
use hanner::Player;
use std::path::Path;

pub(super) const BUILTINS: &[Builtin] = &[
    builtin(
        "moves(p, player?)",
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
        "best_moves(p, player?)",
        "The moves that win, or that keep the best score.",
        ("best_moves(coins([1, 2]), \"L\")", "[coins([1]) + 2]"),
        |call| {
            Ok(play::best_moves(&call.arguments[0], player(call)?, usize::MAX)?
                .into_iter()
                .map(|step| step.to)
                .collect())
        },
    ),
    builtin(
        "best_line(p, player?)",
        "A game of perfect play, as `[player, move, position]` for each move. A player who cannot win makes the first move there is. A coin is `[player, coin, row, end]`, and a pass `[player, 0, [], \"pass\"]`.",
        ("best_line(coins([1, 2]), \"L\")", "[[\"L\", 2, 0, \"right\"], [\"R\", 1, 0, \"left\"]]"),
        |call| Ok(play::best_line(&call.arguments[0], player(call)?)?.into_iter().collect()),
    ),
    builtin(
        "parts(p)",
        "The independent parts of a position.",
        ("parts(coins([1], [2]))", "[coins([1]), coins([2])]"),
        |call| Ok(call.get(0, play::parts)?.into_iter().collect()),
    ),
    builtin(
        "grundy(p)",
        "The size of the Nim heap that a game equals.",
        ("grundy(nim(3, 5, 7))", "1"),
        |call| {
            let g = call.game(0)?;
            g.as_nimber().map(Value::from).ok_or_else(|| {
                Value::from(g).is_not("a game that equals a Nim heap").in_argument(0)
            })
        },
    ),
    builtin(
        "misere_outcome(p)",
        "Who wins a position if the player who moves last loses.",
        ("misere_outcome(nim(1, 1))", "\"N\""),
        |call| call.get(0, |p| Ok(p.to_position()?.misere_outcome()?.into())),
    ),
    builtin(
        "board(p)",
        "A position's board with its coordinates, as the REPL shows it.",
        ("board(clobber(\"xo|ox\"))", ""),
        |call| Ok(Report::default().text(call.get(0, play::picture)?).into()),
    ),
    builtin(
        "load(path, game?)",
        "The position in a file. `game` names its kind, where the file does not show it. For SGF it may be a number of moves instead.",
        ("margin(load(\"examples/coins.csv\"))", "4"),
        |call| {
            let path = Path::new(call.get(0, Value::as_text)?);
            call.open(path)?;
            match call.arguments.get(1) {
                Some(Value::Number(_)) => load::load(path, Some("go"), Some(call.count(1)?)),
                _ => load::load(path, call.optional(1, Value::as_text)?, None),
            }
        },
    ),
];

fn player(call: &Call) -> Result<Player> {
    Ok(call.optional(1, Value::to_player)?.unwrap_or(Player::Left))
}
