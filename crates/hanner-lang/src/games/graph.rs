//! Graphs, as the arguments of a call.

use crate::error::fail;
use crate::{Result, Value};
use hanner::Player;
use hanner::rules::Mark;

pub(super) fn vertex(label: &Value) -> Result<u32> {
    u32::try_from(label.to_count()?).map_err(|_| label.is_not("a vertex below 2^32"))
}

pub(super) fn mark(tag: &Value) -> Result<Mark> {
    match tag.as_text()?.to_lowercase().as_str() {
        "l" | "blue" => Ok(Mark::Owned(Player::Left)),
        "r" | "red" => Ok(Mark::Owned(Player::Right)),
        "e" | "green" | "." => Ok(Mark::Plain),
        "#" => Ok(Mark::Closed),
        _ => Err(tag.is_not("\"L\", \"R\", or \"E\" for either")),
    }
}

pub(super) fn plain_edge(edge: &Value) -> Result<[u32; 2]> {
    match &edge.to_list()?[..] {
        [a, b] => Ok([vertex(a)?, vertex(b)?]),
        _ => fail!("expected an edge such as [0, 1], found {}", edge.brief()),
    }
}
