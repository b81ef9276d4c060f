//! Numbers.

use crate::eval::census::Collect;
use crate::eval::{Builtin, Call, Cases, Gives, Shortcut, builtin};
use crate::{Result, Value};
use dashu_int::UBig;
use hanner::normal::mex;
use hanner::{Number, budget};

pub(super) const BUILTINS: &[Builtin] = &[
    builtin(
        "abs(x)",
        Gives::Number,
        "The distance of a number from 0.",
        ("abs(-3/4)", "3/4"),
        |call| Ok(call.number(0)?.abs().into()),
    )
    .with_shortcut(Shortcut::Distance),
    builtin(
        "floor(x)",
        Gives::Integer,
        "The greatest integer that is not above a number.",
        ("floor(-3/4)", "-1"),
        |call| Ok(call.number(0)?.floor().into()),
    ),
    builtin(
        "ceil(x)",
        Gives::Integer,
        "The least integer that is not below a number.",
        ("ceil(1/3)", "1"),
        |call| Ok(call.number(0)?.ceil().into()),
    ),
    builtin(
        "numerator(x)",
        Gives::Integer,
        "The numerator in lowest terms.",
        ("numerator(6/8)", "3"),
        |call| Ok(Number::from(call.number(0)?.numerator()).into()),
    ),
    builtin(
        "denominator(x)",
        Gives::Integer,
        "The denominator in lowest terms.",
        ("denominator(6/8)", "4"),
        |call| Ok(Number::from(call.number(0)?.denominator()).into()),
    ),
    builtin(
        "mex(cases, ...)",
        Gives::Integer,
        "The least whole number that is none of the cases, or none of the arguments.",
        ("mex([0, 1, 3])", "2"),
        |call| {
            let cases = cases(call)?;
            // One that passes a word is too large to matter.
            let word = |case| Ok(u64::try_from(natural(case)?).unwrap_or(u64::MAX));
            let words = cases.iter().map(word).collect::<Result<Vec<_>>>()?;
            Ok(mex(words.len(), words.into_iter()).into())
        },
    )
    .streaming(Cases::All),
    builtin(
        "xor(cases, ...)",
        Gives::Integer,
        "The Nim-sum of whole numbers: their sum in binary without carries.",
        ("xor(3, 5, 7)", "1"),
        |call| {
            let sum = cases(call)?
                .iter()
                .try_fold(UBig::ZERO, |sum, case| natural(case).map(|n| sum ^ n))?;
            Ok(Number::from(sum).into())
        },
    )
    .streaming(Cases::All),
    builtin(
        "gcd(cases, ...)",
        Gives::Integer,
        "The greatest common divisor of integers.",
        ("gcd(12, 18)", "6"),
        |call| {
            cases(call)?
                .iter()
                .try_fold(Number::ZERO, |a, b| gcd(a, &b.to_integer()?))
                .map(Value::from)
        },
    )
    .streaming(Cases::All),
    builtin(
        "lcm(cases, ...)",
        Gives::Integer,
        "The least common multiple of integers.",
        ("lcm(4, 6)", "12"),
        |call| {
            cases(call)?
                .iter()
                .try_fold(Number::ONE, |a, b| lcm(a, &b.to_integer()?))
                .map(Value::from)
        },
    )
    .streaming(Cases::All),
];

fn cases(call: &Call) -> Result<Vec<Value>> {
    match call.arguments {
        [Value::Number(_), ..] => Ok(call.arguments.to_vec()),
        _ => Ok(call.census(Collect::default())?.0),
    }
}

fn natural(case: &Value) -> Result<UBig> {
    budget::tick();
    if let Some(n) = case.as_small().and_then(|n| u64::try_from(n).ok()) {
        return Ok(n.into());
    }
    if let Value::Number(x) = case
        && x.is_integer()
        && let Ok(n) = UBig::try_from(x.numerator())
    {
        return Ok(n);
    }
    let hint = case.is_normal_play().then(|| "`grundy(g)` gives the size of a Nim heap".to_owned());
    Err(case.is_not("an integer that is not negative").with_hint(hint))
}

/// Cancelling a fraction keeps to the limits on the sizes of numbers.
fn gcd(a: Number, b: &Number) -> Result<Number> {
    budget::tick();
    if b.is_zero() {
        return Ok(a.abs());
    }
    Ok(b.abs().divide(&a.divide(b)?.denominator().into())?)
}

fn lcm(a: Number, b: &Number) -> Result<Number> {
    budget::tick();
    if b.is_zero() {
        return Ok(Number::ZERO);
    }
    Ok(a.abs() * Number::from(a.divide(b)?.denominator()))
}
