//! The operators that compute.

use super::{Convention, Regions, Text, Value, Worth};
use crate::error::fail;
use crate::syntax::Operator;
use crate::{Error, Result};
use hanner::scoring::Form;
use hanner::{Number, budget};
use std::sync::Arc;

impl Value {
    #[inline]
    pub(crate) fn operate(&self, operator: Operator, other: &Value) -> Result<Value> {
        if let (Value::Number(a), Value::Number(b)) = (self, other) {
            return on_numbers(operator, a, b);
        }
        match operator {
            Operator::Add => self.plus(other),
            Operator::Subtract => {
                self.plus(&other.negated().map_err(|error| error.in_argument(1))?)
            }
            Operator::Multiply => self.times(other),
            Operator::Sides => self.and(other),
            Operator::Divide | Operator::FloorDivide | Operator::Remainder | Operator::Power => {
                let a = self.to_number().map_err(|error| error.in_argument(0))?;
                let b = other.to_number().map_err(|error| error.in_argument(1))?;
                on_numbers(operator, &a, &b)
            }
        }
    }

    /// The language's `+`.
    pub fn plus(&self, other: &Value) -> Result<Value> {
        Ok(match (self, other) {
            (Value::Number(a), Value::Number(b)) => Value::Number(a + b),
            (Value::Worth(Worth::Normal(a)), Value::Worth(Worth::Normal(b))) => (*a + *b).into(),
            (Value::Text(a), Value::Text(b)) => Value::Text(Text::joined(a, b)),
            _ if self.keeps_moves() || other.keeps_moves() => self.clone().plus_in_place(other)?,
            _ if self.is_game() && other.is_game() => (self.to_loopy()? + other.to_loopy()?).into(),
            _ if self.is_sequence() && other.is_sequence() => {
                let (a, b) = (self.to_list()?, other.to_list()?);
                budget::reserve::<Value>(a.len() + b.len());
                a.iter().chain(b.iter()).cloned().collect()
            }
            _ => fail!("cannot add {} and {}", self.described(), other.described()),
        })
    }

    /// The language's `&`: the game with this onside and that offside.
    pub fn and(&self, offside: &Value) -> Result<Value> {
        let side = |i, game: &Value| game.to_loopy().map_err(|error| error.in_argument(i));
        Ok(side(0, self)?.and(side(1, offside)?)?.into())
    }

    /// The sum of games, in time proportional to their number even where the sum keeps them all.
    pub fn sum(games: impl IntoIterator<Item = Value>) -> Result<Value> {
        let mut games = games.into_iter();
        let first = games.next().unwrap_or(Value::Number(Number::ZERO));
        games.try_fold(first, |sum, game| budget::deeper(|| sum.plus_in_place(&game)))
    }

    /// Has a position take in `other`, and tells whether it did.
    fn absorb(&mut self, other: &Value) -> Result<bool> {
        let Value::Position(position) = self else { return Ok(false) };
        if Arc::get_mut(position).is_none() {
            *position = (**position).shared();
        }
        Arc::get_mut(position).expect("it was just copied").absorb(other)
    }

    fn plus_in_place(mut self, other: &Value) -> Result<Value> {
        if self.absorb(other)? {
            return Ok(self);
        }
        if !self.keeps_moves() {
            let mut sum = other.clone();
            if sum.absorb(&self)? {
                return Ok(sum);
            }
        }
        let both = [&self, other];
        let has = |convention| both.iter().any(|game| game.convention() == Some(convention));
        if has(Convention::Endgame) {
            let parts = both.into_iter().flat_map(|game| match game.position_of::<Regions>() {
                Some(regions) => regions.parts.clone(),
                None => vec![game.clone()],
            });
            let parts: Vec<Value> = parts.filter(|part| *part != 0_i64.into()).collect();
            return Regions::new(&parts).map(Value::from);
        }
        if !has(Convention::Scoring) {
            debug_assert!(!self.keeps_moves() && !other.keeps_moves());
            return self.plus(other);
        }
        if let Some(stranger) = both.into_iter().find(|game| game.is_normal_play()) {
            return stranger.to_form().map(Value::from);
        }
        if let Some(reason) = self.stands_apart().or(other.stands_apart()) {
            fail!("{reason}");
        }
        Ok((self.to_form()? + other.to_form()?).into())
    }

    pub(super) fn stands_apart(&self) -> Option<&'static str> {
        self.as_position()?.stands_apart()
    }

    /// So many copies of a game, added one by one.
    pub(crate) fn added_up(self, copies: &Number) -> Result<Value> {
        let one = if copies.is_negative() { self.negated()? } else { self };
        Value::sum(std::iter::repeat_n(one, Value::from(copies.abs()).to_count()?))
    }

    /// The language's unary `-`.
    pub fn negated(&self) -> Result<Value> {
        match self {
            Value::Number(x) => Ok(Value::Number(-x)),
            Value::Worth(worth) => Ok(Value::Worth(-*worth)),
            Value::Position(position) => position.negated(),
            Value::Bool(_)
            | Value::Check(_)
            | Value::Text(_)
            | Value::List(_)
            | Value::Pool(_)
            | Value::Tally(_)
            | Value::Thermograph(_)
            | Value::Function(_)
            | Value::Report(_) => Err(self.is_not("a number or a game")),
        }
    }

    /// The language's `*`: a product of numbers, or so many copies of something.
    pub fn times(&self, other: &Value) -> Result<Value> {
        let ((Value::Number(copies), thing) | (thing, Value::Number(copies))) = (self, other)
        else {
            let hint = self.notation_hint().or_else(|| other.notation_hint());
            let error = Error::new(format!(
                "cannot multiply {} by {}",
                self.described(),
                other.described()
            ));
            return Err(error.with_hint(
                hint.unwrap_or_else(|| "one factor must be a number; see also `norton`".into()),
            ));
        };
        let repeats = || {
            let copies = Value::from(copies.clone()).to_integer()?;
            Value::from(copies.max(Number::ZERO)).to_count()
        };
        Ok(match thing {
            Value::Number(x) => Value::Number(copies * x),
            Value::Worth(Worth::Scoring(form)) if let Some(score) = form.as_number() => {
                Form::number(copies * score).into()
            }
            Value::Worth(worth) => worth
                .times(copies)
                .map_err(|e| Error::from(e).with_hint(thing.notation_hint()))?
                .into(),
            Value::Position(position) => position.times(copies)?,
            Value::Text(text) => {
                budget::reserve::<[u8; 2]>(text.len().saturating_mul(repeats()?));
                text.repeat(repeats()?).into()
            }
            Value::List(_) | Value::Pool(_) => {
                let items = thing.to_list()?;
                let length = items.len().saturating_mul(repeats()?);
                budget::reserve::<Value>(length);
                (0..length).map(|i| items[i % items.len()].clone()).collect()
            }
            Value::Bool(_)
            | Value::Check(_)
            | Value::Tally(_)
            | Value::Thermograph(_)
            | Value::Function(_)
            | Value::Report(_) => fail!("cannot multiply {} by a number", thing.described()),
        })
    }
}

#[inline]
fn on_numbers(operator: Operator, a: &Number, b: &Number) -> Result<Value> {
    Ok(Value::Number(match operator {
        Operator::Add => a + b,
        Operator::Subtract => a - b,
        Operator::Multiply => a * b,
        Operator::Divide => a.divide(b)?,
        Operator::FloorDivide => a.divide_with_remainder(b)?.0,
        Operator::Remainder => a.divide_with_remainder(b)?.1,
        Operator::Power => a.pow(b)?,
        Operator::Sides => return Value::from(a.clone()).and(&b.clone().into()),
    }))
}
