//! The constructors of normal-play positions.

use super::{Builtin, builtin};
use crate::error::fail;
use crate::eval::Call;
use crate::value::Pool;
use crate::{Error, Result, Value};
use hanner::rules::board::Cells;
use hanner::rules::colouring::{Rule, colouring};
use hanner::rules::octal::Octal;
use hanner::rules::{
    Mark, amazons, clobber, domineering, hackenbush, heaps, konane, switching, toads_and_frogs,
};
use hanner::{Player, Position};
use rustc_hash::FxHashSet;
use std::sync::Arc;

pub(super) const BUILTINS: &[Builtin] = &[
    builtin(
        "domineering(rows, columns?)",
        "Domineering, on an empty board or one such as `\"..#|...\"`. Left plays upright.",
        ("value(domineering(2, 3))", "{2|-1/2}"),
        |call| dominoes(call, domineering::domineering),
    ),
    builtin(
        "cram(rows, columns?)",
        "Domineering in which both players may lay a domino either way.",
        ("grundy(cram(3, 5))", "1"),
        |call| dominoes(call, domineering::cram),
    ),
    builtin(
        "grids(rows, columns)",
        "The pool of all Domineering boards of that size.",
        (
            "grids(1, 2)",
            "[domineering(1, 2), domineering(\"#.\"), domineering(\".#\"), domineering(\"##\")]",
        ),
        |call| Ok(Pool::grids(call.count(0)?, call.count(1)?)?.into()),
    ),
    builtin(
        "clobber(board)",
        "Clobber. Left is `x` and Right `o`.",
        ("value(clobber(\"xxo\"))", "^"),
        |call| board(call, clobber::LETTERS, clobber::clobber),
    ),
    builtin(
        "konane(board)",
        "Kōnane. A move is one or more jumps in one straight line.",
        ("value(konane(\"xo.o.\"))", "1"),
        |call| board(call, konane::LETTERS, konane::konane),
    ),
    builtin("amazons(board)", "Amazons.", ("value(amazons(\"x.o\"))", "*"), |call| {
        board(call, amazons::LETTERS, amazons::amazons)
    }),
    builtin(
        "toads_and_frogs(strip)",
        "Toads and Frogs. Left's toads, `T`, move right.",
        ("value(toads_and_frogs(\"T.TFF\"))", "^"),
        |call| {
            if let Value::List(strips) = &call.arguments[0]
                && strips.len() > 1
                && strips.iter().all(|strip| strip.as_text().is_ok_and(|strip| strip.len() == 1))
            {
                let message = "a list gives a strip for each item, and these have one cell each";
                let hint = "write one strip as one text, such as \"T.F\"";
                return Err(Error::new(message).with_hint(hint.to_owned()).in_argument(0));
            }
            board(call, toads_and_frogs::LETTERS, toads_and_frogs::toads_and_frogs)
        },
    ),
    builtin(
        "hackenbush(edges)",
        "Hackenbush, on a string such as `\"LRE\"` or on edges `[a, b, colour]`. `E` is either player's, and vertex 0 is the ground.",
        ("value(hackenbush(\"LRLRR\"))", "9/16"),
        |call| {
            call.get(0, |edges| match edges {
                Value::Text(text) => Ok(hackenbush::strings(text)?.into()),
                _ => Ok(hackenbush::hackenbush(edges.to_vec(coloured_edge)?)?.into()),
            })
        },
    ),
    builtin(
        "col(edges, marks?)",
        "Col: neighbours may not get the same colour. A mark `[vertex, \"L\"]` opens a vertex to one player only, `\"#\"` to neither, and `\".\"` to both.",
        ("value(col([[0, 1]], [[0, \"L\"]]))", "1/2"),
        |call| graph(call, Rule::Col),
    ),
    builtin(
        "snort(edges, marks?)",
        "Snort: neighbours may not get different colours. Marks are as for `col`.",
        ("value(snort([[0, 1], [1, 2]]))", "+-2"),
        |call| graph(call, Rule::Snort),
    ),
    builtin(
        "switching(edges, s, t)",
        "The Shannon switching game: Left wants to join `s` to `t`. An edge `[a, b, \"L\"]` is secured already. It has outcomes and moves, but no value.",
        ("outcome(switching([[0, 1], [0, 1]], 0, 1))", "\"L\""),
        |call| {
            let edges = call.get(0, |edges| edges.to_vec(switching_edge))?;
            Ok(switching::switching(edges, [call.get(1, vertex)?, call.get(2, vertex)?])?.into())
        },
    ),
    builtin(
        "nim(...)",
        "Nim, with heaps of these sizes.",
        ("best_moves(nim(3, 5, 7))", "[nim(2, 5, 7), nim(3, 4, 7), nim(3, 5, 6)]"),
        |call| Ok(heaps::nim(&sizes(call, 0)?).into()),
    ),
    builtin(
        "kayles(...)",
        "Kayles, with rows of these lengths.",
        ("grundy(kayles(10**12))", "1"),
        |call| Ok(heaps::heaps(Octal::from_code("0.77")?, &sizes(call, 0)?).into()),
    ),
    builtin(
        "octal(code, ...)",
        "An octal game, with heaps of these sizes.",
        ("grundy(octal(\"0.137\", 1791))", "3"),
        |call| Ok(heaps::heaps(call.get(0, octal_rule)?, &sizes(call, 1)?).into()),
    ),
    builtin(
        "subtraction(counts, ...)",
        "The game in which a move takes one of `counts` from a heap, with heaps of these sizes.",
        ("grundy(subtraction([1, 3, 4], 100))", "0"),
        |call| Ok(heaps::heaps(call.get(0, subtraction_rule)?, &sizes(call, 1)?).into()),
    ),
    builtin(
        "period(rule, limit?)",
        "`[preperiod, period]` of the Grundy values of an octal code or a subtraction set, proved by the Guy-Smith test on heaps up to `limit`, which is 2^17 unless given.",
        ("period(\"0.77\")", "[71, 12]"),
        |call| {
            let limit = call.optional(1, Value::to_count)?.unwrap_or(1 << 17);
            match call.get(0, periodic_rule)?.period(limit) {
                Some((start, period)) => Ok(Value::from_iter([start, period])),
                None => fail!(
                    "the heaps up to {limit} prove no period; a larger `limit` may, or there may be none"
                ),
            }
        },
    ),
];

fn dominoes(call: &Call, game: fn(&Cells) -> Position) -> Result<Value> {
    match call.arguments {
        [Value::Number(_)] => fail!("give the rows and the columns, or the board as text"),
        [_] => board(call, domineering::LETTERS, game),
        _ => Ok(game(&Cells::filled(call.count(0)?, call.count(1)?, '.')?).into()),
    }
}

/// A text, or a list of texts with `separator` put between them.
pub(super) fn joined(texts: &Value, separator: &str) -> Result<String> {
    match texts {
        Value::List(_) => Ok(texts.to_vec(|row| row.as_text().map(String::from))?.join(separator)),
        _ => texts.as_text().map(String::from),
    }
}

/// A board is a text, or a list of its rows.
fn board(call: &Call, letters: &str, game: fn(&Cells) -> Position) -> Result<Value> {
    call.get(0, |rows| Ok(game(&Cells::parse(&joined(rows, "/")?, letters)?).into()))
}

fn vertex(label: &Value) -> Result<u32> {
    u32::try_from(label.to_count()?).map_err(|_| label.is_not("a vertex below 2^32"))
}

fn mark(tag: &Value) -> Result<Mark> {
    match tag.as_text()?.to_lowercase().as_str() {
        "l" | "blue" => Ok(Mark::Owned(Player::Left)),
        "r" | "red" => Ok(Mark::Owned(Player::Right)),
        "e" | "green" | "." => Ok(Mark::Plain),
        "#" => Ok(Mark::Closed),
        _ => Err(tag.is_not("\"L\", \"R\", or \"E\" for either")),
    }
}

fn coloured_edge(edge: &Value) -> Result<hackenbush::Edge> {
    match &edge.to_list()?[..] {
        [a, b, tag] if let Mark::Owned(player) = mark(tag)? => {
            Ok((vertex(a)?, vertex(b)?, Some(player)))
        }
        [a, b, tag] if mark(tag)? == Mark::Plain => Ok((vertex(a)?, vertex(b)?, None)),
        _ => fail!("expected an edge such as [0, 1, \"L\"], found {}", edge.brief()),
    }
}

fn plain_edge(edge: &Value) -> Result<[u32; 2]> {
    match &edge.to_list()?[..] {
        [a, b] => Ok([vertex(a)?, vertex(b)?]),
        _ => fail!("expected an edge such as [0, 1], found {}", edge.brief()),
    }
}

fn switching_edge(edge: &Value) -> Result<switching::Edge> {
    match &edge.to_list()?[..] {
        [a, b, tag] if mark(tag)? == Mark::Owned(Player::Left) => {
            Ok((vertex(a)?, vertex(b)?, true))
        }
        _ => plain_edge(edge).map(|[a, b]| (a, b, false)),
    }
}

fn graph(call: &Call, rule: Rule) -> Result<Value> {
    let marked = |pair: &Value| match &pair.to_list()?[..] {
        [label, tag] => Ok((vertex(label)?, mark(tag)?)),
        _ => fail!("expected a mark such as [0, \"L\"], found {}", pair.brief()),
    };
    let marks = call.optional(1, |marks| marks.to_vec(marked))?.unwrap_or_default();
    call.get(0, |edges| Ok(colouring(rule, &edges.to_vec(plain_edge)?, &marks)?.into()))
}

fn size(size: &Value) -> Result<u64> {
    Ok(size.to_count()? as u64)
}

/// The arguments from number `first` on: sizes, or one list of them.
fn sizes(call: &Call, first: usize) -> Result<Vec<u64>> {
    if let [list] = &call.arguments[first..]
        && list.is_sequence()
    {
        return call.get(first, |list| list.to_vec(size));
    }
    let one = |heap: &Value| {
        if heap.is_sequence() {
            let hint = "give each heap as an argument of its own, or all in one list";
            return Err(heap.is_not("the size of a heap").with_hint(hint.to_owned()));
        }
        size(heap)
    };
    (first..call.arguments.len()).map(|i| call.get(i, one)).collect()
}

fn octal_rule(code: &Value) -> Result<Arc<Octal>> {
    let Value::Text(code) = code else { return Err(code.is_not("an octal code in quotes")) };
    Ok(Octal::from_code(code)?)
}

fn subtraction_rule(counts: &Value) -> Result<Arc<Octal>> {
    if !counts.is_sequence() {
        return Err(counts.is_not("a list of the counts that a move may take"));
    }
    Ok(Octal::subtraction(&counts.to_vec(size)?)?)
}

/// A list with repeats is more likely a sequence whose period is wanted than a set.
fn periodic_rule(rule: &Value) -> Result<Arc<Octal>> {
    if !rule.is_sequence() {
        return octal_rule(rule);
    }
    let mut seen = FxHashSet::default();
    if let Some(count) = rule.to_vec(size)?.into_iter().find(|&count| !seen.insert(count)) {
        let message = format!("{count} is in the list twice, so it is no subtraction set");
        let hint = "`period` takes the rule of a game, not a sequence of values";
        return Err(Error::new(message).with_hint(hint.to_owned()));
    }
    subtraction_rule(rule)
}
