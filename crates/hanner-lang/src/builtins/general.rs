//! Functions of any value, and those that write for a person.

use super::{Builtin, GROUPS, all, builtin, find};
use crate::error::{did_you_mean, fail};
use crate::eval::{Call, Function};
use crate::output::Report;
use crate::{Error, Result, Value, analysis};
use hanner::draw;
use std::cmp::Ordering;

const UNSEEN: &str = "(a picture: see it with `hanner draw` or `hanner serve`)";

pub(super) const BUILTINS: &[Builtin] = &[
    builtin(
        "text(x, style?)",
        "What a value prints as, in the style `\"ascii\"` unless another is named. A text stays as it is.",
        ("text(^ + *)", "\"^*\""),
        |call| {
            let style = call.optional(1, |name| Ok(name.as_text()?.parse()?))?;
            call.arguments[0].to_words(style.unwrap_or_default()).map(Value::from)
        },
    ),
    builtin(
        "full_text(x)",
        "A text that reads back with all that a value holds: also the record that a position came from, and that a number is a scoring game.",
        ("full_text(cool(<1|-1>, 2))", "\"form(0)\""),
        |call| call.arguments[0].to_full_text().map(Value::from),
    ),
    builtin(
        "compare(g, h, class?)",
        "`\"<\"`, `\">\"`, `\"=\"`, or `\"||\"` if neither is at least the other. Scoring games compare within a class, as for `canonical`.",
        ("compare(^, *)", "\"||\""),
        |call| {
            let (g, h) = (&call.arguments[0], &call.arguments[1]);
            Ok(sign_of(if call.arguments.len() == 2 {
                g.compare(h)?
            } else {
                g.compare_in(super::scoring::class(call, 2)?, h)?
            }))
        },
    ),
    builtin(
        "print(...)",
        "A line for a person: the arguments with spaces between, and texts without their quotes.",
        ("print(\"up star is\", ^ + *)", "up star is ^*"),
        |call| Ok(Report::default().line(call.arguments.iter().cloned()).into()),
    ),
    builtin(
        "table(rows, header?)",
        "A list of rows, set in columns.",
        ("table([[g, outcome(g)] for g in day(1)], [\"game\", \"winner\"])", ""),
        table,
    ),
    builtin(
        "analyze(x, ...)",
        "The report of `hanner analyze`, on the sum of the arguments.",
        ("analyze({2|0}, +-3)", ""),
        |call| analysis::report(call.arguments).map(Value::from),
    ),
    builtin(
        "draw(x, ...)",
        "The picture of `hanner draw`: a thermograph, a board or a chart. Several thermographs are laid over one another.",
        ("draw({2|0}, {3|-1}, {2|0} + {3|-1})", ""),
        |call| {
            let all = Value::from_iter(call.arguments.to_vec());
            let subject = if let [only] = call.arguments { only } else { &all };
            Ok(Report::default().picture(subject.to_picture(analysis::PATIENCE)?, UNSEEN).into())
        },
    ),
    builtin(
        "tree(g)",
        "A picture of the canonical form, or of a scoring game, with each subgame once. Left's moves are blue, Right's red and dashed, and shared ones green.",
        ("tree({2|1||0})", ""),
        |call| {
            let picture =
                call.get(0, |g| g.by_kind(draw::game_tree, |g| Ok(draw::form_tree(g.to_form()?))))?;
            Ok(Report::default().picture(picture?, UNSEEN).into())
        },
    ),
    builtin(
        "help(name?)",
        "What a function does, or the names of them all.",
        ("help(cool)", ""),
        |call| match call.arguments.first() {
            None => Ok(overview()),
            Some(Value::Function(Function::Builtin(builtin))) => Ok(entry(builtin)),
            Some(Value::Function(Function::User(function))) => {
                let signature = Function::User(function.clone()).signature();
                Ok(Report::default()
                    .text(format!("{signature} = {}", function.code.text(function.body)))
                    .into())
            }
            Some(Value::Text(name)) => find(name).map(entry).ok_or_else(|| {
                Error::new(format!("no built-in is named `{name}`"))
                    .with_hint(did_you_mean(name, all().map(Builtin::name)))
            }),
            Some(other) => Err(other.is_not("a function").in_argument(0)),
        },
    ),
];

fn sign_of(order: Option<Ordering>) -> Value {
    Value::from(match order {
        Some(Ordering::Less) => "<",
        Some(Ordering::Equal) => "=",
        Some(Ordering::Greater) => ">",
        None => "||",
    })
}

fn table(call: &Call) -> Result<Value> {
    let rows = call.get(0, |rows| rows.to_vec(Value::to_list))?;
    let header = call
        .optional(1, |names| names.to_vec(|name| name.to_words(Default::default())))?
        .unwrap_or_default();
    let width = rows.first().filter(|_| header.is_empty()).map_or(header.len(), |row| row.len());
    if let Some(i) = rows.iter().position(|row| row.len() != width) {
        fail!("row {} has {} cells, but the table has {width} columns", i + 1, rows[i].len());
    }
    Ok(Report::default().table("rows", header, rows).into())
}

fn entry(builtin: &Builtin) -> Value {
    let (input, output) = builtin.example;
    let result = if output.is_empty() { String::new() } else { format!("\n  {output}") };
    Report::default()
        .text(format!("{}\n  {}\n\n  > {input}{result}", builtin.signature, builtin.doc))
        .into()
}

fn overview() -> Value {
    let mut text = String::from(
        "Type a game, such as {2|1||0}, ^*, +-1 or Tiny(2), or ask about one: temperature({4|0}).\n\
         Test a claim on every small value: check(g + g >= g for g in day(2) if g > 0).\n\
         help(name) explains a function.\n",
    );
    for group in GROUPS {
        let mut line = format!("\n{}:", group.title);
        for builtin in group.builtins {
            if line.len() + builtin.name().len() > 90 {
                text += &std::mem::replace(&mut line, "\n ".into());
            }
            line = line + " " + builtin.name();
        }
        text += &line;
    }
    Report::default().text(text).into()
}
