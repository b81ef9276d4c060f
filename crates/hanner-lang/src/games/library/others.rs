//! The games on rows and directed graphs that `ruleset` and `scoring_ruleset` define.

use super::{TOPIC, row};
use crate::error::fail;
use crate::eval::{Call, Gives, builtin};
use crate::games::Entry;
use crate::games::graph::plain_edge;
use crate::games::own::{Defined, Quirks};
use crate::{Error, Result, Value};
use std::collections::BTreeSet;

/// A row of coins has the value of the sum of its heads, but not the moves.
const BY_VALUE: Quirks = Quirks { is_spread: false, splits_by_value: true };

const TOPPLING: Defined = Defined::new(
    "toppling_dominoes",
    r#"toppling_dominoes = ruleset(
    lambda row, player: [row[:i] for i, d in enumerate(row) if d == player or d == "E"]
        + [row[i + 1:] for i, d in enumerate(row) if d == player or d == "E"],
    board=lambda row: [row])"#,
);
const COIN_TURNING: Defined = Defined {
    name: "coin_turning",
    source: "turned(heads, places) = sorted([h for h in heads if h not in places] + [p for p in places if p not in heads])
rules(most) = ruleset(
    lambda heads: [turned(heads, others + [h]) for h in heads for k in range(min(most, h + 1)) for others in subsets(range(h), k)],
    split=lambda heads: [[h] for h in heads])",
    quirks: BY_VALUE,
};
const RULER: Defined = Defined {
    name: "ruler",
    source: "ruler = ruleset(
    lambda heads: [[g for g in heads if g < first] + [p for p in range(first, h) if p not in heads] + heads[i + 1:]
        for i, h in enumerate(heads) for first in range(h + 1)],
    split=lambda heads: [[h] for h in heads])",
    quirks: BY_VALUE,
};
const PLACEMENT: Defined = Defined::new(
    "digraph_placement",
    r#"rules(arcs) = ruleset(lambda owners, player: [join(["." if w in taken else c for w, c in enumerate(owners)])
    for u, own in enumerate(owners) if own == player or own == "E" let taken = [u] + [b for a, b in arcs if a == u]])"#,
);
const INFLUENCE: Defined = Defined::new(
    "influence",
    r#"reach(arcs, owners, found) = (found if more == [] else reach(arcs, owners, found + more)
    where more = distinct(b for a, b in arcs if a in found and b not in found and owners[b] != "."))
taking(owners, taken) = [join(["." if w in taken else c for w, c in enumerate(owners)]), len(taken)]
rules(arcs) = (scoring_ruleset(lambda owners, player:
    [taking(owners, reach(arcs if player == "L" else back, owners, [u])) for u, own in enumerate(owners) if own == player]
    if player in owners or rest == 0 else [["." * len(owners), -rest]] where rest = count(c != "." for c in owners))
    where back = [[b, a] for a, b in arcs])"#,
);

pub(in crate::games) const ENTRY: Entry = Entry {
    topic: TOPIC,
    builtins: &[
        builtin(
            "toppling_dominoes(row)",
            Gives::Position,
            "A player topples a domino of their own, `L` or `R`, or an `E`, with all on one side of it.",
            ("value(toppling_dominoes(\"LRL\"))", "1/2"),
            |call| TOPPLING.position(call, &[], &[call.get(0, |text| row(text, "LRE"))?.into()]),
        )
        .defined_by(TOPPLING.source),
        builtin(
            "coin_turning(most, coins)",
            Gives::Position,
            "A move turns up to `most` coins, the last of them from heads to tails: 2 is Turning Turtles, and 3 Mock Turtles. The coins are a text such as `\"THHT\"`, or the places of the heads from 0. Single heads have the row's value but not its moves, so `parts` and misère play keep the row whole.",
            ("[grundy(coin_turning(3, [n])) for n in range(6)]", "[1, 2, 4, 7, 8, 11]"),
            |call| COIN_TURNING.position(call, &[call.count(0)?.into()], &[call.get(1, heads)?]),
        )
        .defined_by(COIN_TURNING.source),
        builtin(
            "ruler(coins)",
            Gives::Position,
            "The same, but a move turns any run of coins.",
            ("grundy(ruler(\"TTTH\"))", "4"),
            |call| RULER.position(call, &[], &[call.get(0, heads)?]),
        )
        .defined_by(RULER.source),
        builtin(
            "digraph_placement(arcs, owners)",
            Gives::Position,
            "A player takes a vertex of their own with all that its arcs lead to. `owners` has a letter for each vertex from 0: `L`, `R`, `E` for either, or `.` if it is gone.",
            ("value(digraph_placement([[0, 1]], \"LR\"))", "1/2"),
            |call| on_arcs(call, &PLACEMENT, "LRE."),
        )
        .defined_by(PLACEMENT.source),
        builtin(
            "influence(arcs, owners)",
            Gives::Position,
            "Influence, for points. Left takes a vertex `L` with all that it leads to, and Right a vertex `R` with all that lead to it. Once a player has no vertex, the other gets the rest.",
            ("left_score(influence([[0, 1], [2, 1], [2, 3]], \"LRLR\"))", "4"),
            |call| on_arcs(call, &INFLUENCE, "LR."),
        )
        .defined_by(INFLUENCE.source),
    ],
    ..Entry::EMPTY
};

fn heads(coins: &Value) -> Result<Value> {
    if !coins.is_sequence() {
        return Ok(row(coins, "HT")?.match_indices('H').map(|(place, _)| place).collect());
    }
    let mut heads = BTreeSet::new();
    if let Some(place) =
        coins.to_vec(Value::to_count)?.into_iter().find(|&place| !heads.insert(place))
    {
        let hint = "a list gives the places of the heads; a row is a text such as \"THHT\"";
        return Err(
            Error::new(format!("the place {place} is there twice")).with_hint(hint.to_owned())
        );
    }
    Ok(heads.into_iter().collect())
}

fn on_arcs(call: &Call, game: &Defined, letters: &str) -> Result<Value> {
    let owners = call.get(1, |owners| row(owners, letters))?;
    let arc = |arc: &Value| {
        let ends = plain_edge(arc)?.map(|end| end as usize);
        if let Some(end) = ends.iter().find(|&&end| end >= owners.len()) {
            fail!("the vertex {end} has no letter among the owners");
        }
        Ok(Value::from_iter(ends))
    };
    let arcs = Value::List(call.get(0, |arcs| arcs.to_vec(arc))?.into());
    game.position(call, &[arcs], &[owners.into()])
}
