//! Col and Snort.

use super::Entry;
use super::graph::{mark, plain_edge, vertex};
use crate::error::fail;
use crate::eval::{Call, Gives, builtin};
use crate::load::{Data, Name, Reader};
use crate::{Result, Value};
use hanner::games::colouring::{Rule, colouring};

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

fn graph(call: &Call, rule: Rule) -> Result<Value> {
    let marked = |pair: &Value| match &pair.to_list()?[..] {
        [label, tag] => Ok((vertex(label)?, mark(tag)?)),
        _ => fail!("expected a mark such as [0, \"L\"], found {}", pair.brief()),
    };
    let marks = call.optional(1, |marks| marks.to_vec(marked))?.unwrap_or_default();
    call.get(0, |edges| Ok(colouring(rule, &edges.to_vec(plain_edge)?, &marks)?.into()))
}
