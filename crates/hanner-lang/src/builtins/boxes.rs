//! Dots and Boxes.

use super::games::joined;
use super::{Builtin, builtin};
use crate::error::fail;
use crate::eval::Call;
use crate::value::Pool;
use crate::{Result, Value};
use hanner::rules::boxes::{Board, Boxes, Record};

pub(super) const BUILTINS: &[Builtin] = &[
    builtin(
        "boxes(rows, columns?, start?)",
        "Dots and Boxes, with so many boxes and the start `\"swedish\"` or `\"icelandic\"`; or from a drawing, or a record such as `\"2x2 a1b1 b1b2\"`.",
        ("margin(boxes(2, 2))", "2"),
        |call| match call.arguments {
            [Value::Number(_)] => fail!("give the rows and the columns, or a drawing as text"),
            [_] => call.get(0, |text| match joined(text, "\n")? {
                text if Record::is_in(&text) || Record::has_size(&text) => {
                    Ok(Record::parse(&text)?.into())
                }
                text => Ok(Boxes::from(Board::parse(&text)?).into()),
            }),
            _ => Ok(Boxes::from(start(call)?).into()),
        },
    ),
    builtin(
        "drawings(rows, columns, start?)",
        "The pool of all positions of Dots and Boxes on that board, without the finished one.",
        ("len(drawings(2, 2))", "4095"),
        |call| Ok(Pool::drawings(start(call)?).into()),
    ),
    builtin(
        "nimstring(p)",
        "The Nim heap that a position equals when taking the last box loses, or `\"loony\"` if the mover wins beside every heap.",
        ("nimstring(boxes(3, 3))", "2"),
        |call| Ok(boxes(call)?.nimstring().map_or("loony".into(), |n| i64::from(n).into())),
    ),
    builtin(
        "chains(p)",
        "The lengths of the chains: runs of boxes that have two open sides.",
        ("chains(boxes(\"+-+-+-+/......./+-+-+-+\"))", "[3]"),
        |call| lengths(call, false),
    ),
    builtin(
        "loops(p)",
        "The lengths of the runs that close on themselves.",
        ("loops(boxes(2, 2, \"swedish\"))", "[4]"),
        |call| lengths(call, true),
    ),
    builtin(
        "line_scores(p)",
        "Each open line, with the margin that the mover gets by drawing it.",
        ("line_scores(boxes(\"+-+-+/|..../+-+-+\"))", "[[\"b1b2\", 2], [\"c1c2\", -2]]"),
        |call| {
            let boxes = boxes(call)?;
            let row = |line| {
                Value::from_iter([
                    Value::from(boxes.line_name(line)),
                    i64::from(boxes.margin_of(line)).into(),
                ])
            };
            Ok(boxes.open_lines().map(row).collect())
        },
    ),
];

fn start(call: &Call) -> Result<Board> {
    let start = call.optional(2, |name| Ok(name.as_text()?.parse()?))?;
    Ok(Board::new(call.count(0)?, call.count(1)?, start.unwrap_or_default())?)
}

fn boxes<'a>(call: &'a Call) -> Result<&'a Boxes> {
    Ok(call.get(0, Value::as_boxes)?.0)
}

fn lengths(call: &Call, is_loop: bool) -> Result<Value> {
    let chains = boxes(call)?.chains();
    Ok(chains.iter().filter(|chain| chain.is_loop == is_loop).map(|chain| chain.length()).collect())
}
