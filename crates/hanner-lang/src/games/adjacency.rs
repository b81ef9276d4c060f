//! A game that is given as a graph.

use super::Entry;
use crate::eval::{Gives, builtin};
use crate::value::List;
use crate::{Error, Result, Value};
use hanner::games::adjacency::Listing;
use hanner::{Pair, Solver};
use parking_lot::Mutex;

pub(super) const ENTRY: Entry = Entry {
    topic: "Games of your own",
    builtins: &[builtin(
        "loopy(nodes, start)",
        Gives::Position,
        "A position in a graph, which may have cycles. Node i, counted from 0, is `[left, right]`: the lists of nodes that each player can move to.",
        ("value(loopy([[[1], [0]], [[], []]], 0))", "over"),
        |call| {
            let listing = call.get(0, listing)?;
            call.get(1, |start| Ok(listing.position(start.to_count()?)?.into()))
        },
    )],
    ..Entry::EMPTY
};

/// The graph that was read last. A census over its nodes then reads and solves it once.
#[derive(Default)]
struct Latest(Mutex<Option<(List, Listing)>>);

fn listing(nodes: &Value) -> Result<Listing> {
    if !nodes.is_sequence() {
        return Err(nodes.is_not("a list of nodes"));
    }
    let (nodes, latest) = (nodes.to_list()?, Solver::table::<Latest>());
    if let Some((known, listing)) = &*latest.0.lock()
        && std::ptr::eq(&known[..], &nodes[..])
    {
        return Ok(listing.clone());
    }
    let mut fault = None;
    let read = nodes.iter().enumerate().map_while(|(i, node)| {
        moves(node).map_err(|error| fault = Some(error.about(format!("node {i}")))).ok()
    });
    let listing = Listing::new(read);
    let listing = fault.map_or_else(|| listing.map_err(Error::from), Err)?;
    *latest.0.lock() = Some((nodes, listing.clone()));
    Ok(listing)
}

fn moves(node: &Value) -> Result<Pair<Vec<u32>>> {
    let number = |to: &Value| {
        let number = to.as_small().and_then(|number| u32::try_from(number).ok());
        number.ok_or_else(|| to.is_not("the number of a node"))
    };
    match node.is_sequence().then(|| node.to_list()).transpose()?.as_deref() {
        Some([left, right]) if left.is_sequence() && right.is_sequence() => {
            Ok(Pair::new(left.to_vec(number)?, right.to_vec(number)?))
        }
        _ => Err(Error::new(format!(
            "expected two lists of nodes, as in `[[1], []]`, found {}",
            node.brief()
        ))),
    }
}

pub(super) fn node_of(position: &Value) -> Option<Value> {
    Listing::node_of(position.position_of()?).map(|node| u64::from(node).into())
}
