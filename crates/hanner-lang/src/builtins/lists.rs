//! Lists and texts.

use crate::error::fail;
use crate::eval::census::Length;
use crate::eval::{Builtin, Call, Cases, Gives, Shortcut, builtin};
use crate::value::sort_by_keys;
use crate::{Error, Result, Value};
use hanner::{Number, budget};

pub(super) const BUILTINS: &[Builtin] = &[
    builtin(
        "len(cases)",
        Gives::Integer,
        "How many items a list or pool has, keys a tally, or letters a text.",
        ("len(pairs(day(2)))", "253"),
        |call| {
            Ok(match call.optional(0, Value::length)? {
                Some(length) => length.into(),
                None => call.census(Length::default())?.0.into(),
            })
        },
    )
    .streaming(Cases::All)
    .with_shortcut(Shortcut::Length),
    builtin(
        "sorted(xs, key?)",
        Gives::List(&Gives::Any),
        "The items in rising order, or in that of `key(item)`. No game comes after a greater one.",
        ("sorted([1, ^, 0, v])", "[v, 0, ^, 1]"),
        |call| {
            let items = call.get(0, Value::to_list)?;
            let keys = match call.arguments.get(1) {
                Some(key) => items
                    .iter()
                    .map(|item| call.apply(key, std::slice::from_ref(item)))
                    .collect::<Result<_>>()?,
                None => items.to_vec(),
            };
            sort_by_keys(&items, keys)
        },
    ),
    builtin(
        "reversed(xs)",
        Gives::List(&Gives::Any),
        "The items from last to first.",
        ("reversed([1, 2, 3])", "[3, 2, 1]"),
        |call| call.get(0, |xs| xs.slice([None, None, Some(-Number::ONE)])),
    ),
    builtin(
        "zip(xs, ys, ...)",
        Gives::List(&Gives::Any),
        "The first items together, then the second, as far as the shortest list goes.",
        ("zip([1, 2], [*, ^])", "[[1, *], [2, ^]]"),
        |call| {
            let lists = call.each(Value::to_list)?;
            let shortest = lists.iter().map(|list| list.len()).min().unwrap_or(0);
            Ok((0..shortest)
                .map(|i| lists.iter().map(|list| list[i].clone()).collect::<Value>())
                .collect())
        },
    ),
    builtin(
        "enumerate(xs, start?)",
        Gives::List(&Gives::List(&Gives::Either(&Gives::Integer, &Gives::Any))),
        "Each item with its index before it. They count from 0, or from `start`.",
        ("enumerate(\"xo\")", "[[0, \"x\"], [1, \"o\"]]"),
        |call| {
            let items = call.get(0, Value::to_list)?;
            let start = call.optional(1, Value::to_integer)?.unwrap_or_default();
            budget::reserve::<[Value; 4]>(items.len());
            let pair = |(i, item): (usize, &Value)| {
                Value::from_iter([(&start + Number::from(i)).into(), item.clone()])
            };
            Ok(items.iter().enumerate().map(pair).collect())
        },
    )
    .with_shortcut(Shortcut::Enumerate),
    builtin(
        "index(xs, item)",
        Gives::Integer,
        "The place of the first item that equals `item`, or of the first such part of a text. It must be there.",
        ("index([1, *, *2], *2)", "2"),
        index,
    ),
    builtin(
        "join(xs, separator?)",
        Gives::Any,
        "A list of texts as one text, or a list of lists as one list. The separator goes between them, and may come first, as in `\"|\".join(rows)`. No items give `\"\"`, or `[]` with a list as the separator.",
        ("join([\"xo\", \"ox\"], \"|\")", "\"xo|ox\""),
        join,
    ),
    builtin(
        "split(xs, separator?)",
        Gives::List(&Gives::Any),
        "The pieces of a text between its separators, or with none its words. A list is cut at each item that equals the separator.",
        ("split(\"xo..x\", \".\")", "[\"xo\", \"\", \"x\"]"),
        split,
    ),
    builtin(
        "replace(xs, old, new, count?)",
        Gives::Any,
        "A text with `new` for each part `old`, or a list with `new` for each item that equals `old`; or only for the first `count` of them.",
        ("replace(\"xoxo\", \"xo\", \".x\", 1)", "\".xxo\""),
        replace,
    ),
];

fn index(call: &Call) -> Result<Value> {
    let (whole, wanted) = (&call.arguments[0], &call.arguments[1]);
    let place = if let Value::Text(text) = whole {
        let start = text.find(call.get(1, Value::as_text)?);
        start.map(|start| text[..start].chars().count().into())
    } else if let Value::List(items) = whole {
        wanted.place_among(items)?.map(Into::into)
    } else {
        call.get(0, Value::to_pool)?.place_of(wanted)?
    };
    match place {
        Some(place) => Ok(place.into()),
        None => {
            Err(Error::new(format!("{} is not in {}", wanted.brief(), whole.brief()))
                .in_argument(1))
        }
    }
}

fn join(call: &Call) -> Result<Value> {
    let (list, between) = match call.arguments {
        [Value::Text(_), Value::Text(_)] => {
            fail!(
                "either of two texts could be the separator; give the letters as a list, as `[c for c in s]` does"
            )
        }
        [Value::Text(_), _] => (1, 0),
        _ => (0, 1),
    };
    let pieces = call.get(list, Value::to_list)?;
    if pieces.first().is_some_and(Value::is_sequence)
        || call.arguments.get(between).is_some_and(Value::is_sequence)
    {
        let sequence = |piece: &Value| {
            if piece.is_sequence() { piece.to_list() } else { Err(piece.is_not("a list")) }
        };
        let (separator, mut joined) =
            (call.optional(between, sequence)?.unwrap_or_default(), Vec::new());
        for (i, piece) in pieces.iter().enumerate() {
            let piece = sequence(piece).map_err(|error| error.in_argument(list))?;
            let gap = if i == 0 { &[] } else { &separator[..] };
            if joined.len() + gap.len() + piece.len() > joined.capacity() {
                budget::reserve::<[Value; 2]>(joined.len() + gap.len() + piece.len());
            }
            joined.extend(gap.iter().chain(piece.iter()).cloned());
        }
        return Ok(Value::List(joined.into()));
    }
    let separator = call.optional(between, Value::as_text)?.unwrap_or_default();
    let texts = pieces.iter().map(Value::as_text).collect::<Result<Vec<_>>>();
    let texts = texts.map_err(|error| {
        error.with_hint("`text(x)` makes a text of any value".to_owned()).in_argument(list)
    })?;
    budget::reserve::<u8>(texts.iter().map(|text| text.len() + separator.len()).sum());
    Ok(texts.join(separator).into())
}

fn split(call: &Call) -> Result<Value> {
    if let Value::Text(text) = &call.arguments[0] {
        budget::reserve::<Value>(text.len());
        return match call.optional(1, Value::as_text)? {
            None => Ok(text.split_whitespace().collect()),
            Some("") => Err(Error::new("a separator cannot be empty").in_argument(1)),
            Some(separator) => Ok(text.split(separator).collect()),
        };
    }
    let items = call.get(0, Value::to_list)?;
    let Some(separator) = call.arguments.get(1) else {
        fail!("a list needs a separator to be cut at")
    };
    let (mut pieces, mut rest) = (Vec::new(), &items[..]);
    while let Some(place) = separator.place_among(rest)? {
        pieces.push(Value::List(rest[..place].into()));
        rest = &rest[place + 1..];
    }
    pieces.push(Value::List(rest.into()));
    Ok(Value::List(pieces.into()))
}

fn replace(call: &Call) -> Result<Value> {
    let count = call.optional(3, Value::to_count)?.unwrap_or(usize::MAX);
    if let Value::Text(text) = &call.arguments[0] {
        let (old, new) = (call.get(1, Value::as_text)?, call.get(2, Value::as_text)?);
        let growth = text.matches(old).take(count).count().saturating_mul(new.len());
        budget::reserve::<[u8; 2]>(growth.saturating_add(text.len()));
        return Ok(text.replacen(old, new, count).into());
    }
    let (mut items, mut next) = (call.get(0, Value::to_list)?.to_vec(), 0);
    for _ in 0..count {
        let Some(place) = call.arguments[1].place_among(&items[next..])? else { break };
        items[next + place] = call.arguments[2].clone();
        next += place + 1;
    }
    Ok(Value::List(items.into()))
}
