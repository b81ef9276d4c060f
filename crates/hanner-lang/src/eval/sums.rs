//! The first argument of a built-in that adds over sums, such as `mean`. If it is written as a sum or a
//! multiple, its terms are kept apart, since their canonical sum may be out of reach.

use super::census::Sum;
use super::{Frame, Machine, Shortcut};
use crate::syntax::{Id, Node, Operator};
use crate::value::Worth;
use crate::{Result, Value};
use hanner::normal::Summands;
use hanner::{Game, Number, budget};

/// A value, or a sum of normal-play values that is not added up yet.
pub(crate) enum Lazy {
    Whole(Value),
    Terms(Box<Summands>),
}

impl Lazy {
    pub(crate) fn into_value(self) -> Value {
        match self {
            Lazy::Whole(value) => value,
            Lazy::Terms(terms) => terms.value().into(),
        }
    }

    fn as_game(&self) -> Option<Game> {
        match self {
            Lazy::Whole(Value::Worth(Worth::Normal(game))) => Some(*game),
            Lazy::Whole(Value::Number(x)) => Game::number(x).ok(),
            Lazy::Whole(_) | Lazy::Terms(_) => None,
        }
    }

    /// Whether it is a normal-play value that may be no number.
    fn is_game(&self) -> bool {
        matches!(self, Lazy::Terms(_) | Lazy::Whole(Value::Worth(Worth::Normal(_))))
    }

    fn is_term(&self) -> bool {
        self.is_game() || self.as_game().is_some()
    }

    fn as_integer(&self) -> Option<&Number> {
        if let Lazy::Whole(Value::Number(x)) = self { x.is_integer().then_some(x) } else { None }
    }

    /// It must be a term.
    fn into_terms(self) -> Box<Summands> {
        if let Lazy::Terms(terms) = self {
            terms
        } else {
            Box::new(self.as_game().into_iter().collect())
        }
    }

    /// Both must be terms.
    fn plus_times(self, other: Lazy, copies: &Number) -> Lazy {
        let mut sum = self.into_terms();
        sum.add_times(&other.into_terms(), copies);
        Lazy::Terms(sum)
    }

    fn times(self, copies: &Number) -> Lazy {
        Lazy::Terms(Box::default()).plus_times(self, copies)
    }

    fn operate(self, operator: Operator, other: Lazy) -> Result<Lazy> {
        let is_long_sum = || {
            (self.is_game() || other.is_game())
                && self.is_term()
                && other.is_term()
                && self.as_game().zip(other.as_game()).is_none_or(|(g, h)| !g.adds_quickly_to(h))
        };
        Ok(match (operator, self.as_integer(), other.as_integer()) {
            (Operator::Add, ..) if is_long_sum() => self.plus_times(other, &Number::ONE),
            (Operator::Subtract, ..) if is_long_sum() => self.plus_times(other, &-Number::ONE),
            (Operator::Multiply, Some(copies), _) if other.is_game() => other.times(copies),
            (Operator::Multiply, _, Some(copies)) if self.is_game() => self.times(copies),
            _ => Lazy::Whole(self.into_value().operate(operator, &other.into_value())?),
        })
    }
}

impl Machine<'_> {
    /// What [`eval`](Self::eval) gives, but perhaps as its terms.
    pub(crate) fn lazily(&self, id: Id, frame: &mut Frame) -> Result<Lazy> {
        let result = if let Node::Binary(operator, a, b) = self.nodes[id] {
            budget::deeper(|| self.lazily(a, frame)?.operate(operator, self.lazily(b, frame)?))
        } else if let Some((Shortcut::Sum, &[cases])) = self.shortcut(id) {
            budget::deeper(|| self.census_of(cases, frame, Sum::default())).and_then(
                |sum| match sum.summands().filter(|terms| !terms.is_simple()) {
                    Some(terms) => Ok(Lazy::Terms(Box::new(terms))),
                    None => sum.total().map(Lazy::Whole),
                },
            )
        } else {
            return self.eval(id, frame).map(Lazy::Whole);
        };
        result.map_err(|error| self.locate(id, error))
    }
}
