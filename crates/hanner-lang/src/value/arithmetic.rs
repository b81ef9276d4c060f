//! The operators that compute.

use super::{Pool, Regions, Value};
use crate::error::fail;
use crate::syntax::Operator;
use crate::{Error, Result};
use hanner::rules::heaps::nim;
use hanner::scoring::Form;
use hanner::{Number, budget};
use std::sync::Arc;

impl Value {
    #[inline]
    pub(crate) fn operate(&self, operator: Operator, other: &Value) -> Result<Value> {
        match (self, other) {
            (Value::Number(a), Value::Number(b)) => on_numbers(operator, a, b).map(Value::Number),
            _ => match operator {
                Operator::Add => self.plus(other),
                Operator::Subtract => {
                    self.plus(&other.negated().map_err(|error| error.in_argument(1))?)
                }
                Operator::Multiply => self.times(other),
                _ => {
                    let a = self.to_number().map_err(|error| error.in_argument(0))?;
                    let b = other.to_number().map_err(|error| error.in_argument(1))?;
                    on_numbers(operator, &a, &b).map(Value::Number)
                }
            },
        }
    }

    /// The language's `+`.
    pub fn plus(&self, other: &Value) -> Result<Value> {
        Ok(match (self, other) {
            (Value::Number(a), Value::Number(b)) => Value::Number(a + b),
            (Value::Number(_) | Value::Game(_), Value::Number(_) | Value::Game(_)) => {
                (self.to_game()? + other.to_game()?).into()
            }
            _ if self.keeps_moves() || other.keeps_moves() => self.clone().plus_in_place(other)?,
            (Value::Text(a), Value::Text(b)) => {
                budget::reserve::<[u8; 2]>(a.len() + b.len());
                [&**a, b].concat().into()
            }
            _ if self.is_sequence() && other.is_sequence() => {
                let (a, b) = (self.to_list()?, other.to_list()?);
                budget::reserve::<Value>(a.len() + b.len());
                a.iter().chain(b.iter()).cloned().collect()
            }
            _ => fail!("cannot add {} and {}", self.described(), other.described()),
        })
    }

    /// The sum of games, in time proportional to their number even where the sum keeps them all.
    pub fn sum(games: impl IntoIterator<Item = Value>) -> Result<Value> {
        let mut games = games.into_iter();
        let first = games.next().unwrap_or(Value::Number(Number::ZERO));
        games.try_fold(first, |sum, game| budget::deeper(|| sum.plus_in_place(&game)))
    }

    fn is_regions(&self) -> bool {
        matches!(self, Value::Go(_) | Value::Endgame(_))
    }

    fn plus_in_place(self, other: &Value) -> Result<Value> {
        match (self, other) {
            (Value::Go(own), Value::Go(other)) => Ok(own.beside(other)?.into()),
            (Value::Go(mut own), Value::Number(points)) => {
                Arc::make_mut(&mut own).score += points;
                Ok(Value::Go(own))
            }
            (own @ Value::Number(_), Value::Go(_)) => other.clone().plus_in_place(&own),
            (own, _) if own.is_regions() || other.is_regions() => {
                let both = [&own, other].map(|game| match game {
                    Value::Endgame(regions) => regions.parts.clone(),
                    _ => vec![game.clone()],
                });
                let parts = both.into_iter().flatten().filter(|part| *part != 0_i64.into());
                Regions::new(&parts.collect::<Vec<_>>()).map(Value::from)
            }
            (own, _) if own.is_scoring() || other.is_scoring() => own.plus_scoring(other),
            (Value::Position(mut own), _) => {
                Arc::make_mut(&mut own).add(&other.to_position()?)?;
                Ok(Value::Position(own))
            }
            (own, Value::Position(_)) => other.clone().plus_in_place(&own),
            (own, _) => own.plus(other),
        }
    }

    /// The language's unary `-`.
    pub fn negated(&self) -> Result<Value> {
        match self {
            Value::Number(x) => Ok(Value::Number(-x)),
            Value::Game(game) => Ok(Value::Game(-*game)),
            Value::Position(_) => Ok((-self.to_position()?).into()),
            Value::Go(board) => Ok((-board.as_ref().clone()).into()),
            Value::Endgame(regions) => {
                Regions::of(regions.parts.iter().map(Value::negated).collect::<Result<_>>()?)
                    .map(Value::from)
            }
            Value::Form(form) => Ok(Value::Form(-*form)),
            Value::Scored(scored) => Ok(scored.board.negated(-&scored.points)),
            _ => Err(self.is_not("a number or a game")),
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
            Value::Game(game) => game
                .times(copies)
                .map_err(|e| Error::from(e).with_hint(thing.notation_hint()))?
                .into(),
            Value::Form(form) if let Some(score) = form.as_number() => {
                Value::Form(Form::number(copies * score))
            }
            // The empty game itself: the number 0 would be a value that has forgotten its moves.
            Value::Position(position) if copies.is_zero() && position.has_value() => {
                nim(&[]).into()
            }
            Value::Position(position) => {
                let copied = position.repeated(Value::from(copies.abs()).to_count()?)?;
                if copies.is_negative() { -copied } else { copied }.into()
            }
            _ if thing.is_regions() || thing.as_boxes().is_ok() => {
                let one = if copies.is_negative() { thing.negated()? } else { thing.clone() };
                Value::sum(std::iter::repeat_n(one, Value::from(copies.abs()).to_count()?))?
            }
            Value::Form(_) | Value::Scored(_) => thing.times_scoring(copies)?,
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
            _ => fail!("cannot multiply {} by a number", thing.described()),
        })
    }

    /// The language's `xs[i]`.
    pub fn item(&self, index: &Value) -> Result<Value> {
        match (self, index) {
            (Value::Tally(tally), _) => return tally.count_of(index).map(Value::from),
            (Value::List(list), Value::Number(i)) => {
                if let Some(item) = i.to_i64().and_then(|i| list.get(usize::try_from(i).ok()?)) {
                    return Ok(item.clone());
                }
            }
            _ => {}
        }
        let pool = self.to_pool().map_err(|error| error.in_argument(0))?;
        let (i, length) =
            (index.to_integer().map_err(|error| error.in_argument(1))?, Number::from(pool.len()?));
        let from_start = if i.is_negative() { &i + &length } else { i };
        if from_start.is_negative() || from_start >= length {
            let message = format!(
                "index {} is out of range: the length is {}",
                index.brief(),
                Value::from(length).brief()
            );
            return Err(Error::new(message).in_argument(1));
        }
        pool.get(&from_start.numerator().into_parts().1)
    }

    /// The language's `xs[start:stop:step]`, with Python's rules.
    pub(crate) fn slice(&self, [start, stop, step]: [Option<Number>; 3]) -> Result<Value> {
        let pool = self.to_pool()?;
        let (length, step) = (Number::from(pool.len()?), step.unwrap_or(Number::ONE));
        let first = if step.is_negative() { -Number::ONE } else { Number::ZERO };
        let last = &first + &length;
        let clamped = |i: Number| {
            if i.is_negative() { i + &length } else { i }.clamp(first.clone(), last.clone())
        };
        let (from, to) = if step.is_negative() { (&last, &first) } else { (&first, &last) };
        let indices = Pool::range(
            start.map_or(from.clone(), clamped),
            &stop.map_or(to.clone(), clamped),
            step,
        )?;
        let items = Value::from(indices)
            .to_vec(|i| pool.get(&i.to_number()?.numerator().into_parts().1))?;
        match self {
            Value::Text(_) => {
                items.iter().map(Value::as_text).collect::<Result<String>>().map(Value::from)
            }
            _ => Ok(Value::List(items.into())),
        }
    }
}

#[inline]
fn on_numbers(operator: Operator, a: &Number, b: &Number) -> Result<Number> {
    Ok(match operator {
        Operator::Add => a + b,
        Operator::Subtract => a - b,
        Operator::Multiply => a * b,
        Operator::Divide => a.divide(b)?,
        Operator::FloorDivide => a.divide_with_remainder(b)?.0,
        Operator::Remainder => a.divide_with_remainder(b)?.1,
        Operator::Power => a.pow(b)?,
    })
}
