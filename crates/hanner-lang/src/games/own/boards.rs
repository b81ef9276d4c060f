//! The pool of all boards of any game on a grid.

use crate::eval::{Boards, Call, Callee};
use crate::value::Pool;
use crate::{Error, Result, Value};
use dashu_int::UBig;
use dashu_int::ops::DivRem;
use hanner::budget;
use hanner::rules::board::Cells;

pub(super) fn boards(call: &Call) -> Result<Value> {
    let game = call.get(0, |game| call.closure(game))?;
    let (usual, is_choosy) = match game.callee() {
        Callee::Game(own) if let Some(named) = own.letters() => (named, false),
        Callee::Builtin(builtin) if let Some(Boards::Any(letters)) = builtin.boards => {
            (letters.into(), false)
        }
        Callee::Builtin(builtin) if let Some(Boards::Some(letters)) = builtin.boards => {
            (letters.into(), true)
        }
        Callee::Game(_)
        | Callee::Builtin(_)
        | Callee::User(_)
        | Callee::Closed(_)
        | Callee::Foreign(_) => {
            let hint = "for states of your own, call the ruleset on each of `words(letters, n)`";
            return Err(call.arguments[0]
                .is_not("a game that is built from a board")
                .with_hint(hint.to_owned())
                .in_argument(0));
        }
    };
    let size = (call.count(1)?, call.count(2)?);
    Cells::check_size(size.0, size.1)?;
    let letters: Vec<char> = call.optional(3, Value::as_text)?.unwrap_or(&usual).chars().collect();
    let refuse = |message: String| Err(Error::new(message).in_argument(3));
    for (i, letter) in letters.iter().enumerate() {
        if letters[..i].iter().any(|other| {
            other == letter || other.eq_ignore_ascii_case(letter) && !usual.contains(*letter)
        }) {
            return refuse(format!("`{letter}` is there twice"));
        }
        // A game may need some other piece on its board.
        let is_taken_beside = |other| game.call(&[format!("{letter}{other}").into()]).is_ok();
        if letter.is_whitespace()
            || "|/".contains(*letter)
            || !".".chars().chain(usual.chars()).any(is_taken_beside)
        {
            return refuse(format!("`{}` is no letter of this game", letter.escape_debug()));
        }
    }
    let count = UBig::from(letters.len()).pow(size.0 * size.1);
    let board = move |index: UBig| game.call(&[text(index, &letters, size)]);
    if is_choosy {
        budget::reserve::<[Value; 4]>(usize::try_from(&count).unwrap_or(usize::MAX));
        let indices = 0..u64::try_from(count).unwrap_or(u64::MAX);
        return Ok(indices.filter_map(|index| board(index.into()).ok()).collect());
    }
    if count > UBig::ZERO {
        board(UBig::ZERO)?;
    }
    Ok(Pool::from_fn(count, move |index| {
        board(index).expect("the game takes these letters and this size")
    })
    .into())
}

/// The board with this index. The first cell changes fastest.
fn text(mut index: UBig, letters: &[char], (rows, columns): (usize, usize)) -> Value {
    let mut text = String::new();
    for cell in 0..rows * columns {
        let digit;
        (index, digit) = index.div_rem(letters.len());
        text.extend((cell > 0 && cell % columns == 0).then_some('|'));
        text.push(letters[digit]);
    }
    budget::spend(text.len());
    text.into()
}
