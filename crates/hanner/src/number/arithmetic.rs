//! The field operations, rounding and powers.

use super::{MAX_CANCELLED_BITS, Number, check_common_factor, check_size, too_long_to_cancel};
use crate::error::{Error, Result, undefined};
use dashu_int::IBig;
use dashu_int::ops::{BitTest, UnsignedAbs};
use dashu_ratio::RBig;
use std::iter::Sum;
use std::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};

/// Implements an operator for every mix of values and references. `$numerator` is that of
/// `a/b op c/d` over the denominator `b * d`; 64 bits by 32 cannot overflow 128.
macro_rules! operator {
    ($Trait:ident, $method:ident, $checked:ident, $check_big:ident, $numerator:expr) => {
        impl $Trait<&Number> for &Number {
            type Output = Number;

            #[inline]
            fn $method(self, other: &Number) -> Number {
                #[inline(never)]
                fn general(x: &Number, y: &Number) -> Number {
                    let (Some((a, b)), Some((c, d))) = (x.to_small(), y.to_small()) else {
                        let (x, y) = (x.to_big(), y.to_big());
                        $check_big(&x, &y);
                        return Number::from_big((&*x).$method(&*y));
                    };
                    let numerator: fn(i128, i128, i128, i128) -> i128 = $numerator;
                    let denominator = u64::from(b) * u64::from(d);
                    Number::from_wide(numerator(a.into(), b.into(), c.into(), d.into()), denominator)
                }
                let integers = self.to_i64().zip(other.to_i64());
                match integers.and_then(|(a, b)| a.$checked(b)) {
                    Some(n) => Number::integer(n),
                    None => general(self, other),
                }
            }
        }
        operator!(@owned $Trait, $method, Number, Number);
        operator!(@owned $Trait, $method, Number, &Number);
        operator!(@owned $Trait, $method, &Number, Number);
    };
    (@owned $Trait:ident, $method:ident, $Left:ty, $Right:ty) => {
        impl $Trait<$Right> for $Left {
            type Output = Number;

            #[inline]
            fn $method(self, other: $Right) -> Number {
                <&Number as $Trait<&Number>>::$method(&self, &other)
            }
        }
    };
}
operator!(Add, add, checked_add, check_sum, |a, b, c, d| a * d + c * b);
operator!(Sub, sub, checked_sub, check_sum, |a, b, c, d| a * d - c * b);
operator!(Mul, mul, checked_mul, check_product, |a, _, c, _| a * c);

fn check_sum(x: &RBig, y: &RBig) {
    if x.denominator().bit_len().min(y.denominator().bit_len()) > MAX_CANCELLED_BITS {
        too_long_to_cancel();
    }
}

fn check_product(x: &RBig, y: &RBig) {
    check_common_factor(x.numerator(), y.denominator());
    check_common_factor(y.numerator(), x.denominator());
}

impl AddAssign<&Number> for Number {
    #[inline]
    fn add_assign(&mut self, other: &Number) {
        *self = &*self + other;
    }
}

impl SubAssign<&Number> for Number {
    #[inline]
    fn sub_assign(&mut self, other: &Number) {
        *self = &*self - other;
    }
}

impl Neg for &Number {
    type Output = Number;

    #[inline]
    fn neg(self) -> Number {
        Number::ZERO - self
    }
}

impl Neg for Number {
    type Output = Number;

    #[inline]
    fn neg(self) -> Number {
        -&self
    }
}

impl Sum for Number {
    fn sum<I: Iterator<Item = Number>>(numbers: I) -> Number {
        numbers.fold(Number::ZERO, Add::add)
    }
}

impl Number {
    /// The distance from 0.
    pub fn abs(&self) -> Number {
        if self.is_negative() { -self } else { self.clone() }
    }

    /// Half of this number.
    pub fn half(&self) -> Number {
        self * Number::from_wide(1, 2)
    }

    /// The greatest integer that is not above this number.
    pub fn floor(&self) -> Number {
        match self.to_small() {
            Some((n, d)) => Number::integer(n.div_euclid(d.into())),
            None => self.to_big().floor().into(),
        }
    }

    /// The least integer that is not below this number.
    pub fn ceil(&self) -> Number {
        -(-self).floor()
    }

    /// The exact quotient.
    pub fn divide(&self, divisor: &Number) -> Result<Number> {
        if divisor.is_zero() {
            return Err(Error::DivisionByZero);
        }
        if let (Some((a, b)), Some((c, d))) = (self.to_small(), divisor.to_small())
            && let Some(denominator) = c.unsigned_abs().checked_mul(b.into())
        {
            let numerator = i128::from(a) * i128::from(d) * i128::from(c.signum());
            return Ok(Number::from_wide(numerator, denominator));
        }
        let (x, y) = (self.to_big(), divisor.to_big());
        check_common_factor(x.numerator(), &y.numerator().unsigned_abs());
        check_common_factor(&x.denominator().clone().into(), y.denominator());
        Ok(Number::from_big(&*x / &*y))
    }

    /// The quotient rounded down, and the remainder, which has the divisor's sign.
    #[inline]
    pub fn divide_with_remainder(&self, divisor: &Number) -> Result<(Number, Number)> {
        if let (Some(a), Some(b @ 1..)) = (self.to_i64(), divisor.to_i64()) {
            return Ok((Number::integer(a.div_euclid(b)), Number::integer(a.rem_euclid(b))));
        }
        let quotient = if self.is_integer() && divisor.is_integer() && !divisor.is_zero() {
            // Dividing as fractions would first look for a common factor, which is far slower.
            let dividend = if divisor.is_negative() { -self } else { self.clone() };
            dashu_int::ops::DivEuclid::div_euclid(dividend.numerator(), divisor.abs().numerator())
                .into()
        } else {
            self.divide(divisor)?.floor()
        };
        let remainder = self - &quotient * divisor;
        Ok((quotient, remainder))
    }

    /// This number to an integer power.
    pub fn pow(&self, exponent: &Number) -> Result<Number> {
        if !exponent.is_integer() {
            return undefined(format!("an exponent must be an integer, not {exponent}"));
        }
        if exponent.is_negative() {
            return Number::ONE.divide(self)?.pow(&-exponent);
        }
        let exponent = exponent.numerator();
        // Powers of 0, 1 and -1 repeat, so their exponents may be of any size.
        let n = if self.bits() <= 1 && exponent > IBig::ONE {
            2 + exponent.unsigned_abs() % 2_usize
        } else {
            usize::try_from(exponent).unwrap_or(usize::MAX)
        };
        check_size((self.bits() - 1).saturating_mul(n));
        Ok(Number::from_big(RBig::pow(&self.to_big(), n as _)))
    }
}
