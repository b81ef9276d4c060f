//! The functions of Go.

use crate::eval::{Builtin, Call, Gives, builtin};
use crate::{Result, Value};
use hanner::Player;
use hanner::games::go::Go;

pub(super) const BUILTINS: &[Builtin] = &[
    builtin(
        "go(diagram, scoring?, ko?, notes?, record?)",
        Gives::Position,
        "A Go position. Left is Black, `x`. `X` and `O` are immortal stones, and `#` is out of play. `scoring` is `\"territory\"` or `\"area\"`, `ko` a point that may not be retaken at once, `notes` the assumptions to report, and `record` is `[mover]` or `[mover, moves made, all moves]`.",
        ("value(go(\"XXXX/O..X/XXXX\"))", "{1|*}"),
        go,
    ),
    builtin(
        "alive(p, points)",
        Gives::Position,
        "The Go position in which the chains at points such as `\"C3 D7\"` are immortal.",
        ("value(alive(go(\"xxxx/o..x/oxxx\"), \"A1 A3\"))", "{1|*}"),
        |call| assume(call, Go::with_alive),
    ),
    builtin(
        "area(p, points)",
        Gives::Position,
        "The Go position in which only the regions at points such as `\"B2:D4\"` count, and every other stone is immortal.",
        ("value(area(go(\"xxxx./o..x./oxxx.\"), \"B2:C2\"))", "{1|*}"),
        |call| assume(call, Go::with_area),
    ),
    builtin(
        "territory(p, points)",
        Gives::Position,
        "The Go position in which the spaces at these points belong to whoever surrounds them. Stones among the points are dead.",
        ("value(territory(go(\".o.x/...x/xxxx\"), \"B3\"))", "7"),
        |call| assume(call, Go::with_territory),
    ),
    builtin(
        "ko_bounds(p)",
        Gives::List(&Gives::Game),
        "The values of a Go position when White wins every ko, and when Black does.",
        ("[mean(g) for g in ko_bounds(go(\"Xo.O/XXOO\"))]", "[0, 1/2]"),
        |call| {
            let board = call.get(0, as_go)?;
            let (solved, score) = (board.solved()?, hanner::Game::number(&board.score)?);
            Ok([Player::Right, Player::Left]
                .into_iter()
                .map(|p| solved.bound(p).0.into_iter().sum::<hanner::Game>() + score)
                .collect())
        },
    ),
];

fn as_go(value: &Value) -> Result<&Go> {
    value.position_of().ok_or_else(|| value.is_not("a Go board"))
}

fn go(call: &Call) -> Result<Value> {
    let scoring = call.optional(1, |name| Ok(name.as_text()?.parse()?))?.unwrap_or_default();
    let mut board = call.get(0, |rows| Ok(Go::parse(&rows.joined("/")?)?))?.scored_by(scoring);
    if call.arguments.len() > 2 {
        let kos = call.get(2, |names| Ok(board.named(&names.joined(" ")?)?))?;
        board = call.get(2, |_| Ok(board.with_kos(&kos)?))?;
    }
    let notes = call.optional(3, |notes| notes.joined("\n"))?.unwrap_or_default();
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

fn assume(call: &Call, assumption: fn(Go, &[usize]) -> hanner::Result<Go>) -> Result<Value> {
    let board = call.get(0, as_go)?;
    call.get(1, |names| Ok(assumption(board.clone(), &board.named(&names.joined(" ")?)?)?.into()))
}
