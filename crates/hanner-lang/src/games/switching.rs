//! The Shannon switching game.

use super::Entry;
use super::graph::{mark, plain_edge, vertex};
use crate::eval::{Gives, builtin};
use crate::load::{Data, Reader};
use crate::{Result, Value};
use hanner::Player;
use hanner::games::switching::{Edge, switching};
use hanner::rules::Mark;

pub(super) const ENTRY: Entry = Entry {
    builtins: &[builtin(
        "switching(edges, s, t)",
        Gives::Position,
        "The Shannon switching game: Left wants to join `s` to `t`. An edge `[a, b, \"L\"]` is secured already. It has outcomes and moves, but no value.",
        ("outcome(switching([[0, 1], [0, 1]], 0, 1))", "\"L\""),
        |call| {
            let edges = call.get(0, |edges| edges.to_vec(switching_edge))?;
            Ok(switching(edges, [call.get(1, vertex)?, call.get(2, vertex)?])?.into())
        },
    )],
    readers: &[Reader::new("switching", Data::Nothing)],
    ..Entry::EMPTY
};

fn switching_edge(edge: &Value) -> Result<Edge> {
    match &edge.to_list()?[..] {
        [a, b, tag] if mark(tag)? == Mark::Owned(Player::Left) => {
            Ok((vertex(a)?, vertex(b)?, true))
        }
        _ => plain_edge(edge).map(|[a, b]| (a, b, false)),
    }
}
