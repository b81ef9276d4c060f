//! Figures that may be known only between bounds.

use crate::Number;
use std::fmt;
use std::iter::Sum;
use std::ops::{Add, Neg};

/// The least and the most that a figure can be.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Interval {
    pub low: Number,
    pub high: Number,
}

impl Interval {
    /// The figure, if the bounds meet.
    pub fn exact(&self) -> Option<&Number> {
        (self.low == self.high).then_some(&self.low)
    }

    /// The least that holds both.
    pub fn hull(&self, other: &Interval) -> Interval {
        Interval {
            low: (&self.low).min(&other.low).clone(),
            high: (&self.high).max(&other.high).clone(),
        }
    }

    /// Bounds on the greater of two figures.
    pub fn greater(&self, other: &Interval) -> Interval {
        Interval {
            low: (&self.low).max(&other.low).clone(),
            high: (&self.high).max(&other.high).clone(),
        }
    }

    /// How far apart the bounds are.
    pub fn width(&self) -> Number {
        &self.high - &self.low
    }

    /// Half way between them.
    pub fn middle(&self) -> Number {
        (&self.low + &self.high).half()
    }
}

impl From<Number> for Interval {
    fn from(figure: Number) -> Interval {
        Interval { low: figure.clone(), high: figure }
    }
}

impl Add for Interval {
    type Output = Interval;

    fn add(self, other: Interval) -> Interval {
        Interval { low: self.low + other.low, high: self.high + other.high }
    }
}

impl Neg for Interval {
    type Output = Interval;

    fn neg(self) -> Interval {
        Interval { low: -self.high, high: -self.low }
    }
}

impl Sum for Interval {
    fn sum<I: Iterator<Item = Interval>>(all: I) -> Interval {
        all.fold(Interval::default(), Add::add)
    }
}

impl fmt::Display for Interval {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.exact() {
            Some(figure) => write!(f, "{figure}"),
            None => write!(f, "{} to {}", self.low, self.high),
        }
    }
}
