//! Guesses at the pattern in a list.

use super::plot::grundy_values;
use crate::eval::{Builtin, Call, Gives, builtin};
use crate::value::Report;
use crate::{Result, Value, Worth};
use hanner::pattern::{self, Guess, MAX_CLASSES, MAX_DEGREE, MAX_ORDER, Pattern};
use hanner::{Game, Number, Style};

pub(super) const BUILTINS: &[Builtin] = &[
    builtin(
        "guess(xs, start?)",
        Gives::Report,
        "The simplest pattern that the first terms fix and all the others follow: a period with or without a saltus, a polynomial for each remainder, or a linear recurrence. It is no proof. The first term has the index `start`, or 0. `r[key]` gives a line of the report.",
        ("guess([grundy(kayles(n)) for n in range(200)])[\"period\"]", "12"),
        guess,
    ),
    builtin(
        "plot(xs, kind?)",
        Gives::Report,
        "A chart of a list of numbers or of points `[x, y]`, or a heat map of a list of rows or of cells `[i, j, value]`. `kind` is `\"scatter\"`, `\"line\"`, `\"rows\"` or `\"cells\"`.",
        ("plot([grundy(kayles(n)) for n in range(200)])", ""),
        super::plot::plot,
    ),
];

fn guess(call: &Call) -> Result<Value> {
    let terms = call.get(0, |terms| terms.to_vec(|term| term.clone().into_key()))?;
    let first = call.optional(1, Value::to_count)?.unwrap_or(0);
    let (mut report, grundy) = (Report::default(), grundy_values(&terms));
    let number = |term: &Value| if let Value::Number(x) = term { Some(x.clone()) } else { None };
    let game = |term: &Value| {
        matches!(term, Value::Number(_) | Value::Worth(Worth::Normal(_)))
            .then(|| term.to_game().ok())?
    };
    let remark = if grundy.is_some() { "in the Grundy values" } else { "" };
    let (found, tried) = if let Some(numbers) =
        grundy.or_else(|| terms.iter().map(number).collect())
    {
        let tried = format!(
            "periods with any saltus, polynomials to degree {MAX_DEGREE} in up to {MAX_CLASSES} classes, and recurrences to order {MAX_ORDER}"
        );
        (pattern::in_numbers(&numbers).map(as_values), tried)
    } else if let Some(games) = terms.iter().map(game).collect::<Option<Vec<Game>>>() {
        (pattern::in_games(&games).map(as_values), "periods with any saltus".into())
    } else {
        (pattern::period(&terms), "periods".into())
    };
    let Some(Guess { pattern, start, fitted }) = found else {
        let most = pattern::most_fitted(terms.len());
        report.remark(
            "guess",
            "Guess",
            "none",
            &format!(
                "nothing that the first {most} of {} terms fix holds for the rest",
                terms.len()
            ),
        );
        report.fact("kind", "Kind", "none");
        report.fact("tried", "Tried", tried);
        return Ok(report.into());
    };
    let start = Number::from(start) + Number::from(first);
    describe(&mut report, pattern, (&start, first), remark)?;
    report.fact("preperiod", "Preperiod", start);
    report.remark("fitted", "Fitted on", fitted, "the first terms");
    report.remark("tested", "Tested on", terms.len() - fitted, "all the others; this is no proof");
    Ok(report.into())
}

fn as_values<T: Into<Value>>(Guess { pattern, start, fitted }: Guess<T>) -> Guess<Value> {
    let pattern = match pattern {
        Pattern::Periodic { period, saltus } => {
            Pattern::Periodic { period, saltus: saltus.map(Into::into) }
        }
        Pattern::Polynomials(classes) => Pattern::Polynomials(classes),
        Pattern::Recurrence(coefficients) => Pattern::Recurrence(coefficients),
    };
    Guess { pattern, start, fitted }
}

/// `start` is the index from which the pattern holds, and `first` that of the list's first term.
fn describe(
    report: &mut Report,
    pattern: Pattern<Value>,
    (start, first): (&Number, usize),
    remark: &str,
) -> Result<()> {
    let mut head = |formula: String, start: &Number, kind: &str| {
        report.remark("guess", "Guess", format!("{formula} for n >= {start}"), remark);
        report.fact("kind", "Kind", kind);
    };
    match pattern {
        Pattern::Periodic { period, saltus } => {
            let rise = match &saltus {
                Some(Value::Number(x)) if x.is_negative() => format!(" - {}", x.abs()),
                Some(saltus) => format!(" + {}", saltus.to_text(Style::Ascii)?),
                None => String::new(),
            };
            let kind = if saltus.is_some() { "arithmetic periodic" } else { "periodic" };
            head(format!("a(n + {period}) = a(n){rise}"), start, kind);
            report.fact("period", "Period", period);
            report.fact("saltus", "Saltus", saltus.unwrap_or(0_i64.into()));
        }
        Pattern::Polynomials(mut classes) => {
            let count = classes.len();
            classes.rotate_right(first % count);
            let classes: Vec<Vec<Number>> =
                classes.into_iter().map(|own| delayed(own, first)).collect();
            let texts: Vec<String> = classes.iter().map(|own| polynomial(own)).collect();
            let formula = if count == 1 {
                texts[0].clone()
            } else {
                format!("[{}][n % {count}]", texts.join(", "))
            };
            head(format!("a(n) = {formula}"), start, "polynomial");
            report.fact("period", "Period", count);
            report.fact(
                "coefficients",
                "Coefficients",
                Value::from_iter(classes.into_iter().map(Value::from_iter)),
            );
        }
        Pattern::Recurrence(coefficients) => {
            let terms =
                (1..).zip(&coefficients).map(|(back, weight)| (weight, format!("a(n - {back})")));
            head(
                format!("a(n) = {}", combination(terms)),
                &(start + Number::from(coefficients.len())),
                "recurrence",
            );
            report.fact("coefficients", "Coefficients", Value::from_iter(coefficients));
        }
    }
    Ok(())
}

/// The coefficients of p(n - by), by Horner's scheme.
fn delayed(mut coefficients: Vec<Number>, by: usize) -> Vec<Number> {
    for done in 0..coefficients.len() {
        for i in (done..coefficients.len() - 1).rev() {
            coefficients[i] = &coefficients[i] - Number::from(by) * &coefficients[i + 1];
        }
    }
    coefficients
}

fn polynomial(coefficients: &[Number]) -> String {
    let power = |power: usize| match power {
        0 => String::new(),
        1 => "n".into(),
        _ => format!("n**{power}"),
    };
    combination(coefficients.iter().enumerate().rev().map(|(i, weight)| (weight, power(i))))
}

/// A sum of multiples, as the language writes it. An empty name stands for 1.
fn combination<'a>(terms: impl Iterator<Item = (&'a Number, String)>) -> String {
    let mut text = String::new();
    for (weight, name) in terms.filter(|(weight, _)| !weight.is_zero()) {
        text += match (text.is_empty(), weight.is_negative()) {
            (true, false) => "",
            (true, true) => "-",
            (false, false) => " + ",
            (false, true) => " - ",
        };
        text += &match weight.abs() {
            weight if name.is_empty() => weight.to_string(),
            weight if weight == Number::ONE => name,
            weight => format!("{weight} * {name}"),
        };
    }
    if text.is_empty() { "0".into() } else { text }
}
