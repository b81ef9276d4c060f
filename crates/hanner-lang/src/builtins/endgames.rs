//! Boards of regions.

use crate::eval::{Builtin, Gives, builtin};
use crate::value::Regions;
use crate::{Result, Value, play};
use hanner::Player;

pub(super) const BUILTINS: &[Builtin] = &[
    builtin(
        "endgame(regions)",
        Gives::Endgame,
        "A board kept as its regions: values, positions, or scoring games of Milnor's class. Only `value` and the functions that need it add them up.",
        ("left_stop(endgame([+-k for k in range(1, 25)]))", "12"),
        |call| call.get(0, regions).map(Value::from),
    ),
    builtin(
        "hottest_first(e, player?)",
        Gives::Number,
        "The score that a player is sure of by starting and always playing in a hottest region, however ties are broken.",
        ("hottest_first(endgame([+-1, {1||0|-2}, *]), \"L\")", "0"),
        |call| {
            let (board, player) = (call.get(0, regions)?, call.optional(1, Value::to_player)?);
            Ok(board.unscaled(board.values()?.hottest_first(player.unwrap_or(Player::Left))).into())
        },
    ),
];

fn regions(board: &Value) -> Result<Regions> {
    if board.is_sequence() {
        Regions::new(&board.to_list()?)
    } else {
        Regions::of(play::parts(board)?)
    }
}
