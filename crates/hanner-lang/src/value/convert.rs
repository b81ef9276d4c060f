//! From Rust's types to values, and back with an error that says what was needed.

use super::{Convention, Kind, List, Playable, Pool, Regions, Value, Worth};
use crate::error::fail;
use crate::{Error, Result};
use hanner::rules::Diagram;
use hanner::scoring::{Class, Form};
use hanner::{Game, Loopy, Number, Outcome, Player, Position, Thermograph, budget};
use std::any::Any;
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
    game: Game => game.as_number().map_or(Value::Worth(Worth::Normal(game)), |x| Value::Number(x.clone())),
    form: Form => Value::Worth(Worth::Scoring(form)),
    game: Loopy => Worth::from(game).into(),
    worth: Worth => match worth { Worth::Normal(game) => game.into(), Worth::Loopy(_) | Worth::Scoring(_) => Value::Worth(worth) },
    position: Position => if position.parts().is_empty() { position.rest().into() } else { Value::position(position) },
    regions: Regions => Value::position(regions),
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
    /// A position of any game as a value.
    #[inline]
    pub fn position(position: impl Playable) -> Value {
        Value::Position(Arc::new(position))
    }

    /// The position, if this is one.
    #[inline]
    pub fn as_position(&self) -> Option<&dyn Playable> {
        if let Value::Position(position) = self { Some(&**position) } else { None }
    }

    /// The position, if it is of that type.
    #[inline]
    pub fn position_of<P: Playable>(&self) -> Option<&P> {
        (self.as_position()? as &dyn Any).downcast_ref()
    }

    /// Any game as one that can be played: a value has the moves of its form.
    pub fn playable(&self) -> Result<Arc<dyn Playable>> {
        if let Value::Position(position) = self {
            return Ok(position.clone());
        }
        Ok(if self.is_scoring() {
            Arc::new(self.to_form()?)
        } else {
            Arc::new(self.to_position()?)
        })
    }

    /// How it is won. `None` for a plain number, which any convention takes, and for what is no game.
    #[inline]
    pub(crate) fn convention(&self) -> Option<Convention> {
        if let Value::Worth(worth) = self {
            return Some(worth.convention());
        }
        self.as_position().map(Playable::convention)
    }

    /// Whether this is a scoring game, and not a plain number.
    #[inline]
    pub fn is_scoring(&self) -> bool {
        self.convention() == Some(Convention::Scoring)
    }

    /// The value, named for an error message.
    pub(crate) fn described(&self) -> String {
        let kind = self.kind();
        match kind {
            Kind::Boolean => self.brief(),
            Kind::List | Kind::Tally | Kind::Report | Kind::Thermograph => {
                format!("a {}", kind.name())
            }
            Kind::Number
            | Kind::Game
            | Kind::ScoringGame
            | Kind::Position
            | Kind::Endgame
            | Kind::Text
            | Kind::Function => format!("the {} {}", kind.name(), self.brief()),
        }
    }

    #[cold]
    pub(crate) fn is_not(&self, wanted: &str) -> Error {
        Error::new(format!("expected {wanted}, found {}", self.described()))
    }

    /// For a game that was probably meant as a product or a power: how to write those.
    pub(crate) fn notation_hint(&self) -> Option<String> {
        let Value::Worth(Worth::Normal(game)) = self else { return None };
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

    /// A plain number, or a scoring game that is one.
    #[inline]
    pub(crate) fn as_score(&self) -> Option<&Number> {
        if let Value::Worth(worth) = self {
            return worth.as_number();
        }
        if let Value::Number(x) = self { Some(x) } else { None }
    }

    /// The number, or an error.
    #[inline]
    pub fn to_number(&self) -> Result<Number> {
        if let Some(x) = self.as_score() {
            return Ok(x.clone());
        }
        if self.is_normal_play()
            && let Some(x) = self.to_worth()?.as_number()
        {
            return Ok(x.clone());
        }
        Err(self.is_not("a number").with_hint(self.notation_hint()))
    }

    pub(crate) fn to_integer(&self) -> Result<Number> {
        let x = self.to_number()?;
        if x.is_integer() { Ok(x) } else { Err(self.is_not("an integer")) }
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

    /// What a game of any kind is worth. A number such as 1/3 can only be a score.
    #[inline]
    pub(crate) fn to_worth(&self) -> Result<Worth> {
        match self {
            Value::Worth(worth) => Ok(*worth),
            Value::Position(position) => position.worth(),
            Value::Number(x) if x.dyadic_exponent().is_none() => {
                Ok(Worth::Scoring(Form::number(x.clone())))
            }
            Value::Number(x) => Ok(Worth::Normal(Game::number(x)?)),
            Value::Bool(_)
            | Value::Check(_)
            | Value::Text(_)
            | Value::List(_)
            | Value::Pool(_)
            | Value::Tally(_)
            | Value::Thermograph(_)
            | Value::Function(_)
            | Value::Report(_) => Err(self.is_not("a game")),
        }
    }

    /// The value of a short normal-play game, or an error.
    #[inline]
    pub fn to_game(&self) -> Result<Game> {
        if let Value::Number(x) = self {
            return Ok(Game::number(x)?);
        }
        let value = self.to_loopy()?;
        value.as_short().ok_or_else(|| {
            Error::new(format!(
                "expected a short game, found the loopy game {}",
                Value::from(value).brief()
            ))
        })
    }

    /// The value of any normal-play game, or an error.
    #[inline]
    pub fn to_loopy(&self) -> Result<Loopy> {
        if let Value::Worth(Worth::Normal(game)) = self {
            Ok((*game).into())
        } else if let Value::Number(x) = self {
            Ok(Game::number(x)?.into())
        } else {
            self.normal_worth()
        }
    }

    fn normal_worth(&self) -> Result<Loopy> {
        match (!self.is_scoring()).then(|| self.to_worth()).transpose()? {
            Some(Worth::Normal(game)) => Ok(game.into()),
            Some(Worth::Loopy(game)) => Ok(game),
            Some(Worth::Scoring(_)) | None => {
                Err(self.is_not("a normal-play game").with_hint(self.mixing_hint()))
            }
        }
    }

    /// The value, if this is a game that equals no short one. Other games are not valued to find that out.
    #[inline]
    pub(crate) fn as_loopy(&self) -> Result<Option<Loopy>> {
        let may_be = matches!(self, Value::Worth(Worth::Loopy(_)))
            || self.position_of().is_some_and(|own: &Position| !own.is_sure_to_end());
        Ok(may_be.then(|| self.to_loopy()).transpose()?.filter(|game| game.as_short().is_none()))
    }

    /// The tree of a scoring game or a number.
    pub fn to_form(&self) -> Result<Form> {
        if let Value::Number(score) = self {
            return Ok(Form::number(score.clone()));
        }
        if self.is_scoring()
            && let Worth::Scoring(form) = self.to_worth()?
        {
            return Ok(form);
        }
        Err(self.is_not("a scoring game").with_hint(self.mixing_hint()))
    }

    /// A tree that equals this game in `class`, and may be far smaller than its own.
    pub(crate) fn to_form_in(&self, class: Class) -> Result<Form> {
        self.known(|position| position.form_in(class))?.map_or_else(|| self.to_form(), Ok)
    }

    fn mixing_hint(&self) -> Option<String> {
        let hint = "normal-play and scoring games do not mix: `embed(g)` makes a normal-play game a scoring one, and `skeleton(g)` drops the scores";
        self.convention().is_some().then(|| hint.into())
    }

    /// Whether this is a normal-play game, and not a plain number.
    #[inline]
    pub(crate) fn is_normal_play(&self) -> bool {
        matches!(self.convention(), Some(Convention::Normal | Convention::Endgame))
    }

    /// Whether this is a game of any kind, or a number.
    #[inline]
    pub(crate) fn is_game(&self) -> bool {
        matches!(self, Value::Number(_) | Value::Worth(_) | Value::Position(_))
    }

    /// A normal-play game with whatever moves it has kept, or an error.
    pub fn to_position(&self) -> Result<Position> {
        match self.position_of::<Position>() {
            Some(position) => Ok(position.clone()),
            None => self.to_loopy().map(Position::from),
        }
    }

    /// Whether this is a game of which a sum keeps more than the value.
    #[inline]
    pub(crate) fn keeps_moves(&self) -> bool {
        matches!(self, Value::Position(_) | Value::Worth(Worth::Scoring(_)))
    }

    /// The value of a game of any kind: its canonical form.
    pub(crate) fn to_value(&self) -> Result<Value> {
        if let Value::Number(_) = self {
            return Ok(self.clone());
        }
        Ok(self.to_worth()?.canonical()?.into())
    }

    /// The truth value, or an error: nothing else counts as true or false.
    #[inline]
    pub fn to_bool(&self) -> Result<bool> {
        if let Value::Bool(truth) = self {
            Ok(*truth)
        } else if let Value::Check(check) = self {
            Ok(check.holds())
        } else {
            Err(self.is_not("true or false"))
        }
    }

    pub(crate) fn as_text(&self) -> Result<&str> {
        if let Value::Text(text) = self { Ok(text) } else { Err(self.is_not("text in quotes")) }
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
        if let Value::Pool(pool) = self {
            Ok(Pool::clone(pool))
        } else {
            self.to_list().map(Pool::from)
        }
    }

    /// The items, all at hand.
    pub fn to_list(&self) -> Result<List> {
        match self {
            Value::List(list) => Ok(list.clone()),
            Value::Pool(pool) => pool.to_list(),
            Value::Tally(tally) => Ok(tally.rows().map(|(key, _)| key.clone()).collect()),
            Value::Text(text) => {
                budget::reserve::<Value>(text.len());
                Ok((0..text.letters()).map(|place| Value::Text(text.letter(place))).collect())
            }
            Value::Number(_)
            | Value::Worth(_)
            | Value::Position(_)
            | Value::Bool(_)
            | Value::Check(_)
            | Value::Thermograph(_)
            | Value::Function(_)
            | Value::Report(_) => Err(self.is_not("a list")),
        }
    }

    pub(crate) fn is_sequence(&self) -> bool {
        matches!(self, Value::List(_) | Value::Pool(_))
    }

    /// A text, or a list of texts with `separator` put between them.
    pub(crate) fn joined(&self, separator: &str) -> Result<String> {
        if let Value::List(_) = self {
            return Ok(self.to_vec(|row| row.as_text().map(String::from))?.join(separator));
        }
        self.as_text().map(String::from)
    }

    /// A board, from a text with `|`, `/` or a new line between its rows, or a list of texts or of lists of letters.
    pub fn to_diagram(&self) -> Result<Diagram> {
        if let Value::Text(text) = self {
            return Ok(Diagram::of_rows(&text.split(['|', '/', '\n']).collect::<Vec<_>>())?);
        }
        let letter = |cell: &Value| {
            let text = cell.to_words(Default::default())?;
            if text.chars().count() == 1 {
                Ok(text)
            } else {
                Err(cell.is_not("one letter or digit for each cell"))
            }
        };
        let row = |row: &Value| match row.as_text() {
            Ok(text) => Ok(text.to_owned()),
            Err(_) if row.is_sequence() => Ok(row.to_vec(letter)?.concat()),
            Err(_) => Err(row.is_not("a row of letters")),
        };
        if !self.is_sequence() {
            return Err(self.is_not("rows of letters"));
        }
        Ok(Diagram::of_rows(&self.to_vec(row)?)?)
    }

    /// Converts each item of a list.
    pub(crate) fn to_vec<T>(&self, convert: impl FnMut(&Value) -> Result<T>) -> Result<Vec<T>> {
        self.to_list()?.iter().inspect(|_| budget::tick()).map(convert).collect()
    }
}
