//! Boards of regions, and Go.

use super::games::joined;
use super::{Builtin, builtin};
use crate::eval::Call;
use crate::value::Regions;
use crate::{Result, Value, play};
use hanner::Player;
use hanner::rules::go::Go;

pub(super) const BUILTINS: &[Builtin] = &[
    builtin(
        "endgame(regions)",
        "A board kept as its regions: values, positions, or scoring games of Milnor's class. Only `value` and the functions that need it add them up.",
        ("left_stop(endgame([+-k for k in range(1, 25)]))", "12"),
        |call| call.get(0, regions).map(Value::from),
    ),
    builtin(
        "hottest_first(e, player?)",
        "The score that a player is sure of by starting and always playing in a hottest region, however ties are broken.",
        ("hottest_first(endgame([+-1, {1||0|-2}, *]), \"L\")", "0"),
        |call| {
            let (board, player) = (call.get(0, regions)?, call.optional(1, Value::to_player)?);
            Ok(board.unscaled(board.values.hottest_first(player.unwrap_or(Player::Left))).into())
        },
    ),
    builtin(
        "go(diagram, scoring?, ko?, notes?, record?)",
        "A Go position. Left is Black, `x`. `X` and `O` are immortal stones, and `#` is out of play. `scoring` is `\"territory\"` or `\"area\"`, `ko` a point that may not be retaken at once, `notes` the assumptions to report, and `record` is `[mover]` or `[mover, moves made, all moves]`.",
        ("value(go(\"XXXX/O..X/XXXX\"))", "{1|*}"),
        go,
    ),
    builtin(
        "alive(p, points)",
        "The Go position in which the chains at points such as `\"C3 D7\"` are immortal.",
        ("value(alive(go(\"xxxx/o..x/oxxx\"), \"A1 A3\"))", "{1|*}"),
        |call| assume(call, Go::with_alive),
    ),
    builtin(
        "area(p, points)",
        "The Go position in which only the regions at points such as `\"B2:D4\"` count, and every other stone is immortal.",
        ("value(area(go(\"xxxx./o..x./oxxx.\"), \"B2:C2\"))", "{1|*}"),
        |call| assume(call, Go::with_area),
    ),
    builtin(
        "territory(p, points)",
        "The Go position in which the spaces at these points belong to whoever surrounds them. Stones among the points are dead.",
        ("value(territory(go(\".o.x/...x/xxxx\"), \"B3\"))", "7"),
        |call| assume(call, Go::with_territory),
    ),
    builtin(
        "ko_bounds(p)",
        "The values of a Go position when White wins every ko, and when Black does.",
        ("[mean(g) for g in ko_bounds(go(\"Xo.O/XXOO\"))]", "[0, 1/2]"),
        |call| {
            let board = call.get(0, Value::as_go)?;
            let (solved, score) = (board.solved()?, hanner::Game::number(&board.score)?);
            Ok([Player::Right, Player::Left]
                .into_iter()
                .map(|p| solved.bound(p).0.into_iter().sum::<hanner::Game>() + score)
                .collect())
        },
    ),
];

fn go(call: &Call) -> Result<Value> {
    let scoring = call.optional(1, |name| Ok(name.as_text()?.parse()?))?.unwrap_or_default();
    let mut board = call.get(0, |rows| Ok(Go::parse(&joined(rows, "/")?)?))?.scored_by(scoring);
    if call.arguments.len() > 2 {
        let kos = call.get(2, |names| Ok(board.named(&joined(names, " ")?)?))?;
        board = call.get(2, |_| Ok(board.with_kos(&kos)?))?;
    }
    let notes = call.optional(3, |notes| joined(notes, "\n"))?.unwrap_or_default();
    board.assumptions = notes.lines().map(String::from).collect();
    let record = |record: &Value| match &record.to_list()?[..] {
        [] => Ok((None, None)),
        [mover] => Ok((Some(mover.to_player()?), None)),
        [mover, made, all] => {
            Ok((Some(mover.to_player()?), Some((made.to_count()?, all.to_count()?))))
        }
        _ => Err(record.is_not("`[mover]` or `[mover, moves made, all moves]`")),
    };
    (board.turn, board.moves) = call.optional(4, record)?.unwrap_or_default();
    Ok(board.into())
}

fn regions(board: &Value) -> Result<Regions> {
    if board.is_sequence() {
        Regions::new(&board.to_list()?)
    } else {
        Regions::of(play::parts(board)?)
    }
}

fn assume(call: &Call, assumption: fn(Go, &[usize]) -> hanner::Result<Go>) -> Result<Value> {
    let board = call.get(0, Value::as_go)?;
    call.get(1, |names| Ok(assumption(board.clone(), &board.named(&joined(names, " ")?)?)?.into()))
}
