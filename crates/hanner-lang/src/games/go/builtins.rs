//! The functions of Go.

use super::hindsight;
use super::review::Review;
use crate::error::fail;
use crate::eval::{Builtin, Call, Gives, builtin};
use crate::{Error, Playable, Result, Value};
use hanner::Player;
use hanner::games::go::{Go, Reading};

pub(super) const BUILTINS: &[Builtin] = &[
    builtin(
        "go(diagram, scoring?, ko?, notes?, record?, later?)",
        Gives::Position,
        "A Go position. Left is Black, `x`. `X` and `O` are immortal stones, `+` and `-` assumed walls, and `#` is out of play. `scoring` is `\"territory\"` or `\"area\"`, `ko` a point that may not be retaken at once, `notes` the assumptions to report, `record` is `[mover]` or `[mover, moves made, all moves]`, and `later` the rest of its game as `full_text` writes it.",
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
        "The Go position in which only the regions at points such as `\"B2:D4\"` count, and every other stone is immortal. An open area is closed by assumed walls.",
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
            [Player::Right, Player::Left]
                .into_iter()
                .map(|p| Ok(board.bound(p)?.expect("Go has bounds")))
                .collect()
        },
    ),
    builtin(
        "deiri(p, komaster?)",
        Gives::Number,
        "The swing between the two players' moves, in a value or in the one play of a Go position.",
        ("[deiri({4|0}), deiri({5||4|0}), deiri(go(\"Xo.O/XXOO\"))]", "[4, 1, 1]"),
        |call| match (reading(call)?.deiri, call.arguments.len()) {
            (Some(deiri), _) => Ok(deiri.into()),
            (None, 1) => fail!(
                "the deiri value depends on who wins the kos: name the komaster, \"L\" or \"R\""
            ),
            (None, _) => fail!(
                "with this komaster both walls lean one way, so there is no swing between them"
            ),
        },
    ),
    builtin(
        "kind(p, komaster?)",
        Gives::Text,
        "What such a play is: `\"gote\"`, `\"Black's sente\"`, `\"White's sente\"`, `\"ambiguous\"`, `\"simple ko\"`, `\"ko\"`, `\"dame\"` or `\"settled\"`.",
        ("kind(go(\"XXXXXX/O..ooX/XXXXXX\")) == \"White's sente\"", "true"),
        |call| Ok(reading(call)?.kind.brief().into()),
    ),
    builtin(
        "points(p)",
        Gives::List(&Gives::Text),
        "The points of a Go position that are in play: its empty ones and the stones that can be captured.",
        ("[points(region) for region in parts(go(\"Xo.O.O\"))]", "[[\"B1\", \"C1\"], [\"E1\"]]"),
        |call| {
            let board = call.get(0, as_go)?;
            Ok(board.areas().concat().into_iter().map(|point| board.name(point)).collect())
        },
    ),
    builtin(
        "is_placid(p)",
        Gives::Truth,
        "Whether each region of a Go position has one count, whoever is komaster. Otherwise it is hyperactive.",
        ("is_placid(go(\"...O/.x.O/XOOO\"))", "false"),
        |call| Ok(call.get(0, |board| Ok(as_go(board)?.is_placid()?))?.into()),
    ),
    builtin(
        "proposed(p)",
        Gives::Position,
        "A position of a whole game, with its dead stones, territories and regions proposed from how the game went on.",
        ("len(points(proposed(load(\"examples/game.sgf\", -6)))) < 81", "true"),
        |call| call.get(0, |board| Ok(as_go(board)?.proposed()?.into())),
    ),
    builtin(
        "dead(p, points)",
        Gives::Position,
        "The Go position whose proposal takes the chains at these points as dead.",
        ("mean(proposed(dead(load(\"examples/game.sgf\"), \"F5\")))", "147/2"),
        |call| assume(call, Go::with_dead),
    ),
    builtin(
        "contested(p, points)",
        Gives::Position,
        "The Go position whose proposal keeps these points in play.",
        ("points(proposed(contested(go(\"...xo./xxxxo.\"), \"A2\")))", "[\"A2\", \"B2\"]"),
        |call| assume(call, Go::with_contested),
    ),
    builtin(
        "review(p)",
        Gives::Report,
        "The report of `hanner review`: for each move that follows a position of a game record, what it gained, what was largest, and what it lost.",
        ("len(review(load(\"examples/game.sgf\", -6))[\"moves\"])", "6"),
        |call| call.get(0, |board| Ok(Review::of(as_go(board)?)?.report().into())),
    ),
];

fn reading(call: &Call) -> Result<Reading> {
    let game = call.arguments[0].under(call.optional(1, Value::to_player)?);
    let read = || match game.position_of::<Go>() {
        Some(board) => Ok(board.reading()?),
        None => Ok(Reading::of(game.to_game()?)),
    };
    read().map_err(|error: Error| error.in_argument(0))
}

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
    board.hindsight =
        call.optional(5, |later| hindsight::from_value(&board, later))?.map(Into::into);
    Ok(board.into())
}

fn assume(call: &Call, assumption: fn(Go, &[usize]) -> hanner::Result<Go>) -> Result<Value> {
    let board = call.get(0, as_go)?;
    call.get(1, |names| Ok(assumption(board.clone(), &board.named(&names.joined(" ")?)?)?.into()))
}
