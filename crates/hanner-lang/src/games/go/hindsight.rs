//! The rest of a game as texts, so that a position that is stored keeps it.

use crate::{Result, Value};
use hanner::games::go::{Go, Hindsight};

const FORM: &str = "`[moves, marked, result, alive, dead, contested]`";

/// A move is `[player, point]`, and what is not known is an empty list.
pub(super) fn to_value(board: &Go, hindsight: &Hindsight) -> Value {
    let Hindsight { later, marked, result, alive, dead, contested } = hindsight;
    let step = |&(player, point): &(hanner::Player, Option<usize>)| {
        Value::from_iter([player.into(), Value::from(board.names(point.as_slice()))])
    };
    let known: [Value; 3] = [
        later.iter().map(step).collect(),
        marked.iter().map(|points| board.names(points)).collect(),
        result.iter().cloned().collect(),
    ];
    known
        .into_iter()
        .chain([alive, dead, contested].map(|points| board.names(points).into()))
        .collect()
}

pub(super) fn from_value(board: &Go, value: &Value) -> Result<Hindsight> {
    let [later, marked, result, alive, dead, contested] = &value.to_list()?[..] else {
        return Err(value.is_not(FORM));
    };
    let points = |names: &Value| Ok(board.named(names.as_text()?)?);
    let step = |step: &Value| match &step.to_list()?[..] {
        [player, name] if let named @ ([] | [_]) = &points(name)?[..] => {
            Ok((player.to_player()?, named.first().copied()))
        }
        _ => Err(step.is_not("a move `[player, point]`")),
    };
    Ok(Hindsight {
        later: later.to_vec(step)?,
        marked: marked.to_vec(points)?.pop(),
        result: result.to_vec(|text| Ok(text.as_text()?.to_owned()))?.pop(),
        alive: points(alive)?,
        dead: points(dead)?,
        contested: points(contested)?,
    })
}
