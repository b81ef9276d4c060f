//! Hackenbush.

use super::Entry;
use super::graph::{mark, vertex};
use crate::error::fail;
use crate::eval::{Gives, builtin};
use crate::load::{Data, Reader};
use crate::{Result, Value};
use hanner::games::hackenbush::{Edge, LETTERS, hackenbush, strings};
use hanner::rules::Mark;

pub(super) const ENTRY: Entry = Entry {
    builtins: &[builtin(
        "hackenbush(edges)",
        Gives::Position,
        "Hackenbush, on a string such as `\"LRE\"` or on edges `[a, b, colour]`. `E` is either player's, and vertex 0 is the ground.",
        ("value(hackenbush(\"LRLRR\"))", "9/16"),
        |call| {
            call.get(0, |edges| {
                if let Value::Text(text) = edges {
                    return Ok(strings(text)?.into());
                }
                Ok(hackenbush(edges.to_vec(coloured_edge)?)?.into())
            })
        },
    )],
    readers: &[Reader::new("hackenbush", Data::Squares(LETTERS, |text| Ok(strings(text)?.into())))],
    ..Entry::EMPTY
};

fn coloured_edge(edge: &Value) -> Result<Edge> {
    match &edge.to_list()?[..] {
        [a, b, tag] if let Mark::Owned(player) = mark(tag)? => {
            Ok((vertex(a)?, vertex(b)?, Some(player)))
        }
        [a, b, tag] if mark(tag)? == Mark::Plain => Ok((vertex(a)?, vertex(b)?, None)),
        _ => fail!("expected an edge such as [0, 1, \"L\"], found {}", edge.brief()),
    }
}
