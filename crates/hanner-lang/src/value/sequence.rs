//! The lengths, items and slices of lists, pools and texts.

use super::{Pool, Value};
use crate::{Error, Result};
use hanner::Number;
use std::ops::Range;

/// The place that an index means among `length` items, if there is one. A negative one counts from the end.
#[inline]
pub(crate) fn place(index: i64, length: usize) -> Option<usize> {
    let from_start = if index < 0 { index + length as i64 } else { index };
    usize::try_from(from_start).ok().filter(|&place| place < length)
}

/// The places of a slice with no step, by Python's rules.
#[inline]
pub(crate) fn span([start, stop]: [Option<i64>; 2], length: usize) -> Range<usize> {
    let clamped =
        |i: i64| if i < 0 { i + length as i64 } else { i }.clamp(0, length as i64) as usize;
    let start = start.map_or(0, clamped);
    start..stop.map_or(length, clamped).max(start)
}

impl Value {
    /// The length of a list, a text or a tally.
    #[inline]
    pub(crate) fn length_at_hand(&self) -> Option<usize> {
        if let Value::List(items) = self {
            Some(items.len())
        } else if let Value::Text(text) = self {
            Some(text.letters())
        } else if let Value::Tally(tally) = self {
            Some(tally.rows().len())
        } else {
            None
        }
    }

    /// The language's `len`.
    pub(crate) fn length(&self) -> Result<Number> {
        match self.length_at_hand() {
            Some(length) => Ok(length.into()),
            None => Ok(self.to_pool()?.len()?.into()),
        }
    }

    /// The language's `xs[i]`.
    #[inline]
    pub fn item(&self, index: &Value) -> Result<Value> {
        let among = |length| place(index.as_small()?, length);
        if let Value::List(items) = self
            && let Some(place) = among(items.len())
        {
            Ok(items[place].clone())
        } else if let Value::Text(text) = self
            && let Some(place) = among(text.letters())
        {
            Ok(Value::Text(text.letter(place)))
        } else {
            self.any_item(index)
        }
    }

    fn any_item(&self, index: &Value) -> Result<Value> {
        if let Value::Tally(tally) = self {
            return tally.count_of(index).map(Value::from);
        }
        if let (Value::Report(report), Value::Text(key)) = (self, index) {
            return report.fact_named(key).map_err(|error| error.in_argument(1));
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

    /// A slice with no step, if this is a list or a text.
    #[inline]
    pub(crate) fn run(&self, bounds: [Option<i64>; 2]) -> Option<Value> {
        if let Value::List(items) = self {
            Some(Value::List(items[span(bounds, items.len())].into()))
        } else if let Value::Text(text) = self {
            Some(text.part(span(bounds, text.letters())).into())
        } else {
            None
        }
    }

    /// The language's `xs[start:stop:step]`, with Python's rules.
    pub(crate) fn slice(&self, [start, stop, step]: [Option<Number>; 3]) -> Result<Value> {
        let (length, step) = (self.length()?, step.unwrap_or(Number::ONE));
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
        // A tally's own index gives counts, and a slice keys.
        let source = if let Value::Tally(_) = self { &self.to_list()?.into() } else { self };
        let items = Value::from(indices).to_vec(|i| source.item(i))?;
        if let Value::Text(_) = self {
            return items.iter().map(Value::as_text).collect::<Result<String>>().map(Value::from);
        }
        Ok(Value::List(items.into()))
    }
}
