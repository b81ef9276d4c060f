//! From Rust's types to values, and back with an error that says what was needed.

use super::{List, Pool, Value};
use crate::error::fail;
use crate::{Error, Result};
use hanner::rules::go::Go;
use hanner::scoring::{Class, Form};
use hanner::{Game, Number, Outcome, Player, Position, Thermograph, budget};
use std::sync::Arc;

macro_rules! values_from {
    ($($name:ident: $Type:ty => $value:expr),* $(,)?) => {$(
        impl From<$Type> for Value {
            #[inline]
            fn from($name: $Type) -> Value {
                $value
            }
        }
    )*};
}

values_from! {
    x: Number => Value::Number(x),
    n: i64 => Value::Number(Number::integer(n)),
    n: u64 => Value::Number(n.into()),
    n: usize => Value::Number(n.into()),
    game: Game => game.as_number().map_or(Value::Game(game), |x| Value::Number(x.clone())),
    form: Form => Value::Form(form),
    position: Position => if position.parts().is_empty() { position.rest().into() } else { Value::Position(Arc::new(position)) },
    board: Go => Value::Go(Arc::new(board)),
    truth: bool => Value::Bool(truth),
    text: &str => Value::Text(text.into()),
    text: String => Value::Text(text.into()),
    outcome: Outcome => outcome.to_string().into(),
    player: Player => player.letter().into(),
    list: List => Value::List(list),
    pool: Pool => Value::Pool(Arc::new(pool)),
    thermograph: Thermograph => Value::Thermograph(thermograph),
}

impl<T: Into<Value>> FromIterator<T> for Value {
    #[inline]
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Value {
        Value::List(items.into_iter().map(Into::into).collect())
    }
}

impl Value {
    /// The value, named for an error message.
    pub(crate) fn described(&self) -> String {
        match self {
            Value::Bool(_) | Value::Check(_) => self.brief(),
            Value::List(_)
            | Value::Pool(_)
            | Value::Tally(_)
            | Value::Report(_)
            | Value::Thermograph(_) => {
                format!("a {}", self.kind())
            }
            _ => format!("the {} {}", self.kind(), self.brief()),
        }
    }

    #[cold]
    pub(crate) fn is_not(&self, wanted: &str) -> Error {
        Error::new(format!("expected {wanted}, found {}", self.described()))
    }

    /// For a game that was probably meant as a product or a power: how to write those.
    pub(crate) fn notation_hint(&self) -> Option<String> {
        let Value::Game(game) = self else { return None };
        let nus = game.as_number_up_star()?;
        let x = &nus.number;
        match (nus.ups, nus.nimber) {
            (0, n) if n > 1 || !x.is_zero() => Some(format!(
                "`{x}*{n}` without spaces is the game {x} + *{n}; the product is `{x} * {n}`"
            )),
            (n @ 1.., 0) if !x.is_zero() => {
                Some(format!("`{x}^{n}` is the game {x} plus {n} ups; the power is `{x}**{n}`"))
            }
            _ => None,
        }
    }

    /// The number, or an error.
    #[inline]
    pub fn to_number(&self) -> Result<Number> {
        match self {
            Value::Number(x) => Ok(x.clone()),
            Value::Form(form) if let Some(score) = form.as_number() => Ok(score.clone()),
            Value::Position(_) | Value::Go(_) | Value::Endgame(_)
                if let Some(x) = self.to_game()?.as_number() =>
            {
                Ok(x.clone())
            }
            _ => Err(self.is_not("a number").with_hint(self.notation_hint())),
        }
    }

    pub(crate) fn to_integer(&self) -> Result<Number> {
        Some(self.to_number()?).filter(Number::is_integer).ok_or_else(|| self.is_not("an integer"))
    }

    /// A size or a count.
    pub(crate) fn to_count(&self) -> Result<usize> {
        let n = self.to_integer()?;
        if n.is_negative() {
            return Err(self.is_not("an integer that is not negative"));
        }
        match n.to_i64().and_then(|n| usize::try_from(n).ok()) {
            Some(n) => Ok(n),
            None => fail!("{} is too large here: it must be below 2^63", self.brief()),
        }
    }

    /// The normal-play value, or an error.
    #[inline]
    pub fn to_game(&self) -> Result<Game> {
        match self {
            Value::Game(game) => Ok(*game),
            Value::Number(x) => Ok(Game::number(x)?),
            Value::Position(position) => Ok(position.value()?),
            Value::Go(_) | Value::Endgame(_) => Ok(self.to_endgame()?.0.into_iter().sum()),
            _ if self.is_scoring() => {
                Err(self.is_not("a normal-play game").with_hint(self.mixing_hint()))
            }
            _ => Err(self.is_not("a game")),
        }
    }

    /// Whether this is a normal-play game, and not a plain number.
    pub(crate) fn is_normal_play(&self) -> bool {
        matches!(self, Value::Game(_) | Value::Position(_) | Value::Go(_) | Value::Endgame(_))
    }

    /// A normal-play game with whatever moves it has kept, or an error.
    pub fn to_position(&self) -> Result<Position> {
        match self {
            Value::Position(position) => Ok(Position::clone(position)),
            _ => self.to_game().map(Position::from),
        }
    }

    /// Whether this is a game of which a sum keeps more than the value.
    pub(crate) fn keeps_moves(&self) -> bool {
        matches!(self, Value::Position(_) | Value::Go(_) | Value::Endgame(_)) || self.is_scoring()
    }

    pub(crate) fn as_go(&self) -> Result<&Go> {
        if let Value::Go(board) = self { Ok(board) } else { Err(self.is_not("a Go board")) }
    }

    /// The value of a game of either kind: its canonical form.
    pub(crate) fn to_value(&self) -> Result<Value> {
        match self {
            Value::Number(_) => Ok(self.clone()),
            _ if self.is_scoring() => Ok(Class::Guaranteed.canonical(self.to_form()?)?.into()),
            _ => self.to_game().map(Value::from),
        }
    }

    /// The truth value, or an error: nothing else counts as true or false.
    #[inline]
    pub fn to_bool(&self) -> Result<bool> {
        match self {
            Value::Bool(truth) => Ok(*truth),
            Value::Check(check) => Ok(check.holds()),
            _ => Err(self.is_not("true or false")),
        }
    }

    pub(crate) fn as_text(&self) -> Result<&str> {
        match self {
            Value::Text(text) => Ok(text),
            _ => Err(self.is_not("text in quotes")),
        }
    }

    /// The player that a text names, or an error.
    pub fn to_player(&self) -> Result<Player> {
        match self.as_text().map(str::to_lowercase).as_deref() {
            Ok("l" | "left" | "black") => Ok(Player::Left),
            Ok("r" | "right" | "white") => Ok(Player::Right),
            _ => Err(self.is_not("a player, \"L\" or \"R\"")),
        }
    }

    /// The items, made on demand: of a list or a pool, the keys of a tally, the letters of a text.
    pub fn to_pool(&self) -> Result<Pool> {
        match self {
            Value::Pool(pool) => Ok(Pool::clone(pool)),
            _ => self.to_list().map(Pool::from),
        }
    }

    /// The items, all at hand.
    pub fn to_list(&self) -> Result<List> {
        match self {
            Value::List(list) => Ok(list.clone()),
            Value::Pool(pool) => pool.to_list(),
            Value::Tally(tally) => Ok(tally.rows().map(|(key, _)| key.clone()).collect()),
            Value::Text(text) => {
                budget::reserve::<[Value; 2]>(text.len());
                Ok(text.chars().map(|letter| letter.to_string().into()).collect())
            }
            _ => Err(self.is_not("a list")),
        }
    }

    pub(crate) fn is_sequence(&self) -> bool {
        matches!(self, Value::List(_) | Value::Pool(_))
    }

    /// Converts each item of a list.
    pub(crate) fn to_vec<T>(&self, convert: impl FnMut(&Value) -> Result<T>) -> Result<Vec<T>> {
        self.to_list()?.iter().inspect(|_| budget::tick()).map(convert).collect()
    }
}
