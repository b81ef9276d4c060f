//! Numbers as text.

use super::{Number, Repr, check_size};
use crate::error::{Error, Result};
use dashu_int::UBig;
use std::fmt;
use std::str::FromStr;

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Repr::Small(n, d) if d.get() == 1 => n.fmt(f),
            Repr::Small(n, d) => f.pad(&format!("{n}/{d}")),
            Repr::Big(x) => f.pad(&x.to_string()),
        }
    }
}

impl fmt::Debug for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Reads `3`, `-3/4`, `0.5` or `1e6`, exactly.
impl FromStr for Number {
    type Err = Error;

    fn from_str(text: &str) -> Result<Number> {
        if let Ok(n) = text.parse() {
            return Ok(Number::integer(n));
        }
        let read = |part| decimal(part).ok_or_else(|| Error::NotANumber(text.into()));
        let (negative, unsigned) = match text.strip_prefix('-') {
            Some(rest) => (true, rest),
            None => (false, text.strip_prefix('+').unwrap_or(text)),
        };
        let size = match unsigned.split_once('/') {
            Some((numerator, denominator)) => read(numerator)?.divide(&read(denominator)?)?,
            None => read(unsigned)?,
        };
        Ok(if negative { -size } else { size })
    }
}

fn decimal(text: &str) -> Option<Number> {
    let (mantissa, exponent) = match text.split_once(['e', 'E']) {
        Some((mantissa, exponent)) => (mantissa, exponent.parse::<i64>().ok()?),
        None => (text, 0),
    };
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits = [whole, fraction].concat();
    if !digits.bytes().all(|b| b.is_ascii_digit()) {
        return None;
    }
    check_size(digits.len().saturating_mul(3));
    let scale = Number::from(10).pow(&(Number::from(exponent) - Number::from(fraction.len())));
    Some(Number::from(digits.parse::<UBig>().ok()?) * scale.ok()?)
}

impl Number {
    /// The number with a decimal point, if that is exact within `max_digits` digits.
    pub fn to_decimal(&self, max_digits: usize) -> Option<String> {
        let mut scaled = self.abs();
        let mut places = 0;
        while !scaled.is_integer() && places < max_digits {
            scaled = scaled * Number::from(10);
            places += 1;
        }
        let mut digits = format!("{scaled:0>width$}", width = places + 1);
        if !scaled.is_integer() || digits.len() > max_digits {
            return None;
        }
        if places > 0 {
            digits.insert(digits.len() - places, '.');
        }
        Some(if self.is_negative() { format!("-{digits}") } else { digits })
    }
}
