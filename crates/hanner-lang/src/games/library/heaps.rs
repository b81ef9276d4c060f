//! The games on heaps and cakes that `ruleset` defines.

use super::TOPIC;
use crate::error::fail;
use crate::eval::{Call, Gives, builtin};
use crate::games::Entry;
use crate::games::heaps::{counts, size, sizes};
use crate::games::own::{Defined, Quirks};
use crate::{Result, Value};

const SPREAD: Quirks = Quirks { is_spread: true, splits_by_value: false };

const SUBTRACTION: Defined = Defined::new(
    "partizan_subtraction",
    r#"rules(left, right) = ruleset(lambda n, player: [n - k for k in (left if player == "L" else right) if k <= n])"#,
);
const ALL_BUT: Defined = Defined::new(
    "all_but",
    "rules(barred) = ruleset(lambda n: [m for m in range(n) if n - m not in barred])",
);
const WYTHOFF: Defined = Defined {
    name: "wythoff",
    source: "wythoff = ruleset(lambda [a, b]:
    [[k, b] for k in range(a)] + [[a, k] for k in range(b)] + [[a - k, b - k] for k in range(1, min(a, b) + 1)])",
    quirks: SPREAD,
};
const FIBONACCI: Defined = Defined {
    name: "fibonacci_nim",
    source: "fibonacci_nim = ruleset(lambda [n, most]: [[n - k, min(2 * k, n - k)] for k in range(1, min(n, most) + 1)])",
    quirks: SPREAD,
};
const CHOMP: Defined = Defined::new(
    "chomp",
    r#"chomp = ruleset(
    lambda rows: [rows[:i] for i in range(1, len(rows))]
        + [rows[:i] + [min(r, c) for r in rows[i:]] for i in range(len(rows)) for c in range(1, rows[i])],
    board=lambda rows: ["o" * r for r in rows])"#,
);
const CUTCAKE: Defined = Defined {
    name: "cutcake",
    source: r#"cutcake = ruleset(
    lambda cakes, player: [cakes[:i] + ([[r, k], [r, c - k]] if player == "L" else [[k, c], [r - k, c]]) + cakes[i + 1:]
        for i, [r, c] in enumerate(cakes) for k in range(1, (c if player == "L" else r) // 2 + 1)],
    split=lambda cakes: [[cake] for cake in cakes])"#,
    quirks: SPREAD,
};
const MAUNDY_CAKE: Defined = Defined {
    name: "maundy_cake",
    source: r#"maundy_cake = ruleset(
    lambda cakes, player: [cakes[:i] + [[r, c // k] if player == "L" else [r // k, c]] * k + cakes[i + 1:]
        for i, [r, c] in enumerate(cakes) let side = c if player == "L" else r
        for k in range(2, side + 1) if side % k == 0],
    split=lambda cakes: [[cake] for cake in cakes])"#,
    quirks: SPREAD,
};

pub(in crate::games) const ENTRY: Entry = Entry {
    topic: TOPIC,
    builtins: &[
        builtin(
            "partizan_subtraction(left, right, ...)",
            Gives::Position,
            "Each player has a set of counts to take from a heap. The heaps have these sizes.",
            ("value(partizan_subtraction([1, 3], [2], 3))", "1/2"),
            |call| heaps(call, &SUBTRACTION, &[call.get(0, set)?, call.get(1, set)?]),
        )
        .defined_by(SUBTRACTION.source),
        builtin(
            "all_but(barred, ...)",
            Gives::Position,
            "A move takes any count but those in `barred` from a heap. The heaps have these sizes.",
            ("grundy(all_but([1, 2], 10))", "3"),
            |call| heaps(call, &ALL_BUT, &[call.get(0, set)?]),
        )
        .defined_by(ALL_BUT.source),
        builtin(
            "wythoff(a, b)",
            Gives::Position,
            "Wythoff's game: a move takes from one of two heaps, or equally from both.",
            ("outcome(wythoff(6, 10))", "\"P\""),
            |call| WYTHOFF.position(call, &[], &[call.count(0)?.into(), call.count(1)?.into()]),
        )
        .defined_by(WYTHOFF.source),
        builtin(
            "fibonacci_nim(n, most?)",
            Gives::Position,
            "A move takes at most twice what the last one took. The first takes at most `most`, or else less than all.",
            ("outcome(fibonacci_nim(21))", "\"P\""),
            |call| {
                let n = call.count(0)?;
                let most = call.optional(1, Value::to_count)?.unwrap_or(n.saturating_sub(1));
                FIBONACCI.position(call, &[], &[n.into(), most.min(n).into()])
            },
        )
        .defined_by(FIBONACCI.source),
        builtin(
            "chomp(rows)",
            Gives::Position,
            "Chomp on rows of these lengths, the longest first. A move takes a cell with all below it and to its right. The corner cannot be taken.",
            ("best_moves(chomp([3, 3]))", "[chomp([3, 2])]"),
            |call| CHOMP.position(call, &[], &[call.get(0, rows)?]),
        )
        .defined_by(CHOMP.source),
        builtin(
            "cutcake(rows, columns?, ...)",
            Gives::Position,
            "Left cuts a cake between two columns, and Right between two rows. Several cakes are each `[rows, columns]`.",
            ("value(cutcake(2, 8))", "3"),
            |call| cakes(call, &CUTCAKE),
        )
        .defined_by(CUTCAKE.source),
        builtin(
            "maundy_cake(rows, columns?, ...)",
            Gives::Position,
            "The same, but a move cuts a cake into any number of equal pieces.",
            ("value(maundy_cake(2, 12))", "4"),
            |call| cakes(call, &MAUNDY_CAKE),
        )
        .defined_by(MAUNDY_CAKE.source),
    ],
    ..Entry::EMPTY
};

fn set(set: &Value) -> Result<Value> {
    Ok(counts(set)?.into_iter().collect())
}

/// The sum of the heaps that follow the parameters.
fn heaps(call: &Call, game: &Defined, parameters: &[Value]) -> Result<Value> {
    let mut sizes = sizes(call, parameters.len())?;
    if sizes.is_empty() {
        sizes.push(0);
    }
    let heap = |size: u64| game.position(call, parameters, &[size.into()]);
    Value::sum(sizes.into_iter().map(heap).collect::<Result<Vec<_>>>()?)
}

fn rows(rows: &Value) -> Result<Value> {
    if !rows.is_sequence() {
        return Err(rows
            .is_not("a list of the rows' lengths")
            .with_hint("three rows of five are `[5] * 3`".to_owned()));
    }
    let lengths = rows.to_vec(size)?;
    if let Some(i) = lengths.windows(2).position(|pair| pair[0] < pair[1]) {
        fail!("row {} is longer than the one before it", i + 2);
    }
    Ok(lengths.into_iter().filter(|&length| length > 0).collect())
}

fn cakes(call: &Call, game: &Defined) -> Result<Value> {
    let side = |side: &Value| match side.to_count()? {
        0 => fail!("a cake has at least one row and one column"),
        length => Ok(length),
    };
    let cake = |cake: &Value| match cake.is_sequence().then(|| cake.to_vec(side)).transpose()? {
        Some(sides) if sides.len() == 2 => Ok(Value::from_iter(sides)),
        _ => Err(cake.is_not("a cake `[rows, columns]`")),
    };
    let cakes = match call.arguments {
        [Value::Number(_), _] => vec![Value::from_iter(call.each(side)?)],
        _ => call.each(cake)?,
    };
    game.position(call, &[], &[Value::List(cakes.into())])
}
