//! The functions of Dots and Boxes.

use super::boards::as_boxes;
use crate::error::fail;
use crate::eval::{Builtin, Call, Gives, builtin};
use crate::value::{Numbered, Pool};
use crate::{Result, Value};
use dashu_int::UBig;
use hanner::games::boxes::{Board, Boxes, Record};
use hanner::rules::board::Bits;

pub(super) const BUILTINS: &[Builtin] = &[
    builtin(
        "boxes(rows, columns?, start?)",
        Gives::Position,
        "Dots and Boxes, with so many boxes and the start `\"swedish\"` or `\"icelandic\"`; or from a drawing, or a record such as `\"2x2 a1b1 b1b2\"`.",
        ("margin(boxes(2, 2))", "2"),
        |call| match call.arguments {
            [Value::Number(_)] => fail!("give the rows and the columns, or a drawing as text"),
            [_] => call.get(0, |text| match text.joined("\n")? {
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
        Gives::Pool(&Gives::Position),
        "The pool of all positions of Dots and Boxes on that board, without the finished one.",
        ("len(drawings(2, 2))", "4095"),
        drawings,
    ),
    builtin(
        "nimstring(p)",
        Gives::Either(&Gives::Integer, &Gives::Text),
        "The Nim heap that a position equals when taking the last box loses, or `\"loony\"` if the mover wins beside every heap.",
        ("nimstring(boxes(3, 3))", "2"),
        |call| Ok(boxes(call)?.nimstring().map_or("loony".into(), |n| i64::from(n).into())),
    ),
    builtin(
        "chains(p)",
        Gives::List(&Gives::Integer),
        "The lengths of the chains: runs of boxes that have two open sides.",
        ("chains(boxes(\"+-+-+-+/......./+-+-+-+\"))", "[3]"),
        |call| lengths(call, false),
    ),
    builtin(
        "loops(p)",
        Gives::List(&Gives::Integer),
        "The lengths of the runs that close on themselves.",
        ("loops(boxes(2, 2, \"swedish\"))", "[4]"),
        |call| lengths(call, true),
    ),
    builtin(
        "line_scores(p)",
        Gives::List(&Gives::List(&Gives::Either(&Gives::Number, &Gives::Any))),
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
    call.get(0, as_boxes)
}

fn lengths(call: &Call, is_loop: bool) -> Result<Value> {
    let chains = boxes(call)?.chains();
    Ok(chains.iter().filter(|chain| chain.is_loop == is_loop).map(|chain| chain.length()).collect())
}

/// What can follow a position. Bit i of the index draws open line i.
#[derive(Debug, PartialEq, Eq, Hash)]
struct Drawings {
    start: Board,
    open_lines: Vec<usize>,
}

impl Numbered for Drawings {
    fn item(&self, index: &[u64]) -> Value {
        let mut board = self.start.clone();
        for (lines, word) in self.open_lines.chunks(u64::BITS as usize).zip(index) {
            word.members().for_each(|bit| board.draw(lines[bit as usize]));
        }
        Boxes::from(board).into()
    }
}

fn drawings(call: &Call) -> Result<Value> {
    let start = start(call)?;
    let open_lines: Vec<usize> = start.open_lines().collect();
    let length = (UBig::ONE << open_lines.len()) - UBig::ONE;
    Ok(Pool::numbered(Drawings { start, open_lines }, length).into())
}
