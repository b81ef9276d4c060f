//! Exact rational numbers: a machine word, growing into a big number.

mod arithmetic;
mod text;

use crate::budget;
use dashu_int::ops::{BitTest, PowerOfTwo, UnsignedAbs};
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;
use std::borrow::Cow;
use std::cmp::Ordering;
use std::num::NonZeroU32;
use std::sync::Arc;

/// An exact rational number.
///
/// ```
/// use hanner::Number;
///
/// let third: Number = "1/3".parse()?;
/// assert_eq!((third + "0.5".parse::<Number>()?).to_string(), "5/6");
/// assert_eq!((Number::from(i64::MAX) + Number::ONE).to_string(), "9223372036854775808");
/// # Ok::<(), hanner::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Number(Repr);

/// In lowest terms, and `Big` only where `Small` cannot hold it: equal numbers look the same.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Repr {
    Small(i64, NonZeroU32),
    Big(Arc<RBig>),
}

const _: () = assert!(size_of::<Number>() == 16);

impl Number {
    /// 0.
    pub const ZERO: Number = Number::integer(0);
    /// 1.
    pub const ONE: Number = Number::integer(1);
    /// The most bits in a numerator or a denominator: about five million digits. One operation on
    /// longer numbers would take too long to interrupt.
    pub const MAX_BITS: usize = 1 << 24;

    /// The integer `n`.
    #[inline]
    pub const fn integer(n: i64) -> Number {
        Number(Repr::Small(n, NonZeroU32::MIN))
    }

    /// `numerator / 2^exponent`.
    #[inline]
    pub fn dyadic(numerator: impl Into<IBig>, exponent: usize) -> Number {
        let numerator = numerator.into();
        if let (Ok(numerator), ..64) = (i64::try_from(&numerator), exponent) {
            return Number::from_wide(numerator.into(), 1 << exponent);
        }
        check_size(exponent);
        let denominator = UBig::ONE << exponent;
        check_common_factor(&numerator, &denominator);
        Number::from_big(RBig::from_parts(numerator, denominator))
    }

    /// A fraction whose denominator is positive.
    #[inline]
    fn from_wide(numerator: i128, denominator: u64) -> Number {
        let common = if denominator.is_power_of_two() {
            1 << numerator.trailing_zeros().min(denominator.trailing_zeros())
        } else {
            gcd((numerator.unsigned_abs() % u128::from(denominator)) as u64, denominator)
        };
        let (numerator, denominator) = if common.is_power_of_two() {
            (numerator >> common.trailing_zeros(), denominator >> common.trailing_zeros())
        } else {
            (numerator / i128::from(common), denominator / common)
        };
        Number::small(numerator.try_into().ok(), denominator.try_into().ok()).unwrap_or_else(|| {
            Number::from_big(RBig::from_parts(numerator.into(), denominator.into()))
        })
    }

    #[inline]
    fn small(numerator: Option<i64>, denominator: Option<u32>) -> Option<Number> {
        Some(Number(Repr::Small(numerator?, NonZeroU32::new(denominator?)?)))
    }

    fn from_big(x: RBig) -> Number {
        Number::small(x.numerator().try_into().ok(), x.denominator().try_into().ok())
            .unwrap_or_else(|| {
                let bits = x.numerator().bit_len().max(x.denominator().bit_len());
                check_size(bits);
                budget::spend(bits / 64);
                Number(Repr::Big(Arc::new(x)))
            })
    }

    pub(crate) fn to_big(&self) -> Cow<'_, RBig> {
        match &self.0 {
            Repr::Small(n, d) => Cow::Owned(RBig::from_parts((*n).into(), d.get().into())),
            Repr::Big(x) => Cow::Borrowed(x),
        }
    }

    /// The numerator and denominator, if they fit in machine words.
    #[inline]
    pub fn to_small(&self) -> Option<(i64, u32)> {
        match self.0 {
            Repr::Small(n, d) => Some((n, d.get())),
            Repr::Big(_) => None,
        }
    }

    /// The value, if it is an integer that fits.
    #[inline]
    pub fn to_i64(&self) -> Option<i64> {
        self.to_small().filter(|&(_, d)| d == 1).map(|(n, _)| n)
    }

    /// The nearest float, for drawing and for guesses only.
    pub fn to_f64(&self) -> f64 {
        match self.to_small() {
            Some((n, d)) if n.unsigned_abs() < 1 << f64::MANTISSA_DIGITS => n as f64 / f64::from(d),
            _ => self.to_big().to_f64().value(),
        }
    }

    /// The numerator in lowest terms.
    pub fn numerator(&self) -> IBig {
        self.to_big().numerator().clone()
    }

    /// The denominator in lowest terms.
    pub fn denominator(&self) -> UBig {
        self.to_big().denominator().clone()
    }

    /// Whether the denominator is 1.
    #[inline]
    pub fn is_integer(&self) -> bool {
        self.dyadic_exponent() == Some(0)
    }

    /// Whether this is 0.
    #[inline]
    pub fn is_zero(&self) -> bool {
        *self == Number::ZERO
    }

    /// Whether this is below 0.
    #[inline]
    pub fn is_negative(&self) -> bool {
        *self < Number::ZERO
    }

    /// Whether this is above 0.
    #[inline]
    pub fn is_positive(&self) -> bool {
        *self > Number::ZERO
    }

    /// The `k` for which the denominator is `2^k`, if there is one.
    #[inline]
    pub fn dyadic_exponent(&self) -> Option<usize> {
        match &self.0 {
            Repr::Small(_, d) => d.is_power_of_two().then_some(d.trailing_zeros() as usize),
            Repr::Big(x) => {
                x.denominator().is_power_of_two().then(|| x.denominator().bit_len() - 1)
            }
        }
    }

    /// The bits of the longer of numerator and denominator.
    fn bits(&self) -> usize {
        self.numerator().unsigned_abs().bit_len().max(self.denominator().bit_len())
    }
}

fn check_size(bits: usize) {
    if bits > Number::MAX_BITS {
        budget::too_large("a number may have at most 2^24 bits, about five million digits");
    }
}

/// Finding a common factor takes quadratic time and cannot be interrupted. At this length it takes under a second.
const MAX_CANCELLED_BITS: usize = 1 << 20;

#[cold]
fn too_long_to_cancel() -> ! {
    budget::too_large(
        "a fraction cannot be reduced where two numbers with over 2^20 bits, about 300,000 digits, meet",
    )
}

/// Stops unless a few steps of Euclid's algorithm leave a number that is short enough.
fn check_common_factor(a: &IBig, b: &UBig) {
    if a.bit_len().min(b.bit_len()) <= MAX_CANCELLED_BITS {
        return;
    }
    let (mut a, mut b) = (a.unsigned_abs(), b.clone());
    for _ in 0..64 {
        budget::spend(b.bit_len());
        (b, a) = (a % &b, b);
        if b.bit_len() <= MAX_CANCELLED_BITS {
            return;
        }
    }
    too_long_to_cancel()
}

fn gcd(mut a: u64, mut b: u64) -> u64 {
    while a != 0 {
        (a, b) = (b % a, a);
    }
    b
}

impl Default for Number {
    fn default() -> Number {
        Number::ZERO
    }
}

macro_rules! from_integers {
    ($($integer:ty),*) => {$(
        impl From<$integer> for Number {
            #[inline]
            fn from(n: $integer) -> Number {
                Number::from_wide(n as i128, 1)
            }
        }
    )*};
}
from_integers!(i32, i64, i128, u32, u64, usize);

impl From<IBig> for Number {
    fn from(n: IBig) -> Number {
        Number::from_big(n.into())
    }
}

impl From<UBig> for Number {
    fn from(n: UBig) -> Number {
        Number::from_big(n.into())
    }
}

impl Ord for Number {
    #[inline]
    fn cmp(&self, other: &Number) -> Ordering {
        match (self.to_small(), other.to_small()) {
            (Some((a, b)), Some((c, d))) if b == d => a.cmp(&c),
            (Some((a, b)), Some((c, d))) => {
                (i128::from(a) * i128::from(d)).cmp(&(i128::from(c) * i128::from(b)))
            }
            _ => self.to_big().cmp(&other.to_big()),
        }
    }
}

impl PartialOrd for Number {
    #[inline]
    fn partial_cmp(&self, other: &Number) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
