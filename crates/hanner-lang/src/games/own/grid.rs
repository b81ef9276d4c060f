//! Games on a grid from rules, and the pools of any grid game's boards.

use super::label::Label;
use crate::error::fail;
use crate::eval::{Boards, Call, Callee, Closure, Constructor};
use crate::value::{Numbered, Pool, Writer};
use crate::{Error, Result, Value};
use dashu_int::UBig;
use dashu_int::ops::DivRem;
use hanner::games::rewriting::Rewriting;
use hanner::rules::{self, board::Cells};
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

struct OnGrid {
    rules: Arc<Rewriting>,
    /// Left's rules, Right's if given, and whether they are turned.
    arguments: (Value, Option<Value>, bool),
    label: Label,
    head: OnceLock<rules::Call>,
}

pub(super) fn rewriting(call: &Call) -> Result<Value> {
    let texts = |rules: &Value| match rules.as_text() {
        Ok(only) => Ok(vec![only.to_owned()]),
        Err(_) if rules.is_sequence() => rules.to_vec(|rule| rule.as_text().map(String::from)),
        Err(_) => Err(rules.is_not("a rule in quotes, or a list of them")),
    };
    let (left, right) = (call.get(0, texts)?, call.optional(1, texts)?);
    let is_turned = call.optional(2, Value::to_bool)?.unwrap_or(true);
    let rules = Rewriting::new(left, right, is_turned)
        .map_err(|fault| Error::new(fault.to_string()).within(fault.rule, fault.span))?;
    let arguments =
        (call.arguments[0].clone(), call.optional(1, |right| Ok(right.clone()))?, is_turned);
    let game =
        OnGrid { rules: Arc::new(rules), arguments, label: Label::None, head: OnceLock::new() };
    hanner::budget::spend(crate::eval::WORTH_REMEMBERING);
    Ok(Callee::Game(Arc::new(game)).into())
}

impl OnGrid {
    fn labelled(&self, label: Label) -> Arc<dyn Constructor> {
        Arc::new(OnGrid {
            rules: self.rules.clone(),
            arguments: self.arguments.clone(),
            label,
            head: OnceLock::new(),
        })
    }
}

impl Constructor for OnGrid {
    fn position(self: Arc<Self>, arguments: &[Value]) -> Result<Value> {
        let at = |index| move |error: Error| error.in_argument(index);
        let cells = match arguments {
            [rows, columns] => Cells::filled(
                rows.to_count().map_err(at(0))?,
                columns.to_count().map_err(at(1))?,
                '.',
            )?,
            [board] if !matches!(board, Value::Number(_)) => {
                let text = board.joined("/").map_err(at(0))?;
                Cells::parse(&text, &self.rules.alphabet()).map_err(Error::from).map_err(at(0))?
            }
            _ => fail!("give the board as text, or the rows and the columns of an empty one"),
        };
        // The head holds a copy of the game, since one that held this would never be freed.
        let head = self
            .head
            .get()
            .cloned()
            .unwrap_or_else(|| self.label.head(|| self.labelled(self.label.clone())));
        Ok(self.rules.position(&cells, self.head.get_or_init(|| head))?.into())
    }

    fn name(&self) -> Option<&str> {
        self.label.name()
    }

    fn named(&self, name: &str) -> Arc<dyn Constructor> {
        self.labelled(Label::Name(name.into()))
    }

    fn as_builtin(&self, head: rules::Call) -> Arc<dyn Constructor> {
        self.labelled(Label::Builtin(head))
    }

    fn address(&self) -> *const () {
        Arc::as_ptr(&self.rules).cast()
    }

    fn letters(&self) -> Option<String> {
        Some(self.rules.named_letters())
    }

    fn write(&self, writer: &mut Writer) -> Result<()> {
        let (left, right, is_turned) = &self.arguments;
        writer.means("rewriting", None)?;
        writer.name("rewriting");
        writer.push("(");
        writer.value(left)?;
        if let Some(right) = right {
            writer.push(", ");
            writer.value(right)?;
        }
        if !is_turned {
            writer.push(", ");
            writer.name("turned");
            writer.push("=");
            writer.value(&false.into())?;
        }
        writer.push(")");
        Ok(())
    }
}

/// All boards of one size. The first cell changes fastest.
struct AllBoards {
    game: Closure,
    letters: Vec<char>,
    size: (usize, usize),
}

impl AllBoards {
    fn text(&self, index: &[u64]) -> Value {
        let mut rank = index.iter().rev().fold(UBig::ZERO, |rank, &word| (rank << 64) + word);
        let ((rows, columns), mut text) = (self.size, String::new());
        for cell in 0..rows * columns {
            let digit;
            (rank, digit) = rank.div_rem(self.letters.len());
            text.extend((cell > 0 && cell % columns == 0).then_some('|'));
            text.push(self.letters[digit]);
        }
        hanner::budget::spend(text.len());
        text.into()
    }
}

impl Numbered for AllBoards {
    fn item(&self, index: &[u64]) -> Value {
        self.game.call(&[self.text(index)]).expect("the game takes every board of these letters")
    }
}

impl PartialEq for AllBoards {
    fn eq(&self, other: &AllBoards) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for AllBoards {}

impl Hash for AllBoards {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.letters, self.size).hash(state);
    }
}

impl fmt::Debug for AllBoards {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "boards of {:?} with {:?}", self.size, self.letters)
    }
}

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
        if letter.is_whitespace()
            || "|/".contains(*letter)
            || game.call(&[format!("{letter}.").into()]).is_err()
        {
            return refuse(format!("`{}` is no letter of this game", letter.escape_debug()));
        }
    }
    let count = UBig::from(letters.len()).pow(size.0 * size.1);
    let all = AllBoards { game, letters, size };
    if is_choosy {
        hanner::budget::reserve::<[Value; 4]>(usize::try_from(&count).unwrap_or(usize::MAX));
        let indices = 0..u64::try_from(count).unwrap_or(u64::MAX);
        return Ok(indices.filter_map(|index| all.game.call(&[all.text(&[index])]).ok()).collect());
    }
    if count > UBig::ZERO {
        all.game.call(&[all.text(&[0])])?;
    }
    Ok(Pool::numbered(all, count).into())
}
