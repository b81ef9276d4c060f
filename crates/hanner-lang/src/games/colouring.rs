//! Col, Snort, Node Kayles and Arc Kayles.

use super::Entry;
use super::graph::{mark, plain_edge, vertex};
use crate::error::fail;
use crate::eval::{Call, Gives, builtin};
use crate::load::{Data, Name, Reader};
use crate::{Result, Value};
use hanner::games::colouring::{MAX_VERTICES, Rule, arc_kayles, colouring};
use hanner::rules::Mark;

pub(super) const ENTRY: Entry = Entry {
    builtins: &[
        builtin(
            "col(edges, marks?)",
            Gives::Position,
            "Col: neighbours may not get the same colour. A mark `[vertex, \"L\"]` opens a vertex to one player only, `\"#\"` to neither, and `\".\"` to both.",
            ("value(col([[0, 1]], [[0, \"L\"]]))", "1/2"),
            |call| graph(call, Rule::Col),
        ),
        builtin(
            "snort(edges, marks?)",
            Gives::Position,
            "Snort: neighbours may not get different colours. Marks are as for `col`.",
            ("value(snort([[0, 1], [1, 2]]))", "+-2"),
            |call| graph(call, Rule::Snort),
        ),
        builtin(
            "node_kayles(edges, vertices?)",
            Gives::Position,
            "A move takes a vertex with its neighbours. `vertices` adds those that have no edge: a list of them, or a number for all below it.",
            ("grundy(node_kayles(path_graph(5)))", "3"),
            |call| {
                let vertices = call.optional(1, vertices)?.unwrap_or_default();
                let marks: Vec<_> =
                    vertices.into_iter().map(|vertex| (vertex, Mark::Plain)).collect();
                call.get(0, |edges| {
                    Ok(colouring(Rule::NodeKayles, &edges.to_vec(plain_edge)?, &marks)?.into())
                })
            },
        ),
        builtin(
            "arc_kayles(edges)",
            Gives::Position,
            "A move takes an edge with its two ends.",
            ("grundy(arc_kayles(path_graph(4)))", "2"),
            |call| call.get(0, |edges| Ok(arc_kayles(&edges.to_vec(plain_edge)?)?.into())),
        ),
    ],
    readers: &[
        Reader {
            name: Name { heads_columns: true, ..Name::new("col") },
            ..Reader::new("col", Data::Nothing)
        },
        Reader::new("snort", Data::Nothing),
    ],
    ..Entry::EMPTY
};

fn vertices(given: &Value) -> Result<Vec<u32>> {
    if given.is_sequence() {
        return given.to_vec(vertex);
    }
    // One more than the limit is enough to be refused.
    Ok((0..vertex(given)?).take(MAX_VERTICES + 1).collect())
}

fn graph(call: &Call, rule: Rule) -> Result<Value> {
    let marked = |pair: &Value| match &pair.to_list()?[..] {
        [label, tag] => Ok((vertex(label)?, mark(tag)?)),
        _ => fail!("expected a mark such as [0, \"L\"], found {}", pair.brief()),
    };
    let marks = call.optional(1, |marks| marks.to_vec(marked))?.unwrap_or_default();
    call.get(0, |edges| Ok(colouring(rule, &edges.to_vec(plain_edge)?, &marks)?.into()))
}
