//! Functions of any value, and those that write for a person.

use crate::error::{did_you_mean, fail};
use crate::eval::{Builtin, Call, Callee, Gives, Library, builtin};
use crate::value::{Block, Table};
use crate::{Error, Result, Value, analysis};
use std::cmp::Ordering;

const LINE_LENGTH: usize = 90;
pub(super) const UNSEEN: &str = "(a picture: see it with `hanner draw` or `hanner serve`)";

pub(super) const BUILTINS: &[Builtin] = &[
    builtin(
        "text(x, style?)",
        Gives::Text,
        "What a value prints as, in the style `\"ascii\"` unless another is named. A text stays as it is.",
        ("text(^ + *)", "\"^*\""),
        |call| {
            let style = call.optional(1, |name| Ok(name.as_text()?.parse()?))?;
            call.arguments[0].to_words(style.unwrap_or_default()).map(Value::from)
        },
    ),
    builtin(
        "full_text(x)",
        Gives::Text,
        "A text that reads back with all that a value holds: also the record that a position came from, that a number is a scoring game, and the definitions of your own games.",
        ("full_text(cool(<1|-1>, 2))", "\"form(0)\""),
        full_text,
    ),
    builtin(
        "compare(g, h, class?)",
        Gives::Text,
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
        Gives::Report,
        "A line for a person: the arguments with spaces between, and texts without their quotes.",
        ("print(\"up star is\", ^ + *)", "up star is ^*"),
        |call| Ok(Block::Line(call.arguments.iter().cloned().collect()).into()),
    ),
    builtin(
        "table(rows, header?)",
        Gives::Report,
        "A list of rows, set in columns.",
        ("table([[g, outcome(g)] for g in day(1)], [\"game\", \"winner\"])", ""),
        table,
    ),
    builtin(
        "analyze(x, ...)",
        Gives::Report,
        "The report of `hanner analyze`, on the sum of the arguments.",
        ("analyze({2|0}, +-3)", ""),
        |call| analysis::report(call.arguments).map(Value::from),
    )
    .by_terms(|sum, others| {
        others.is_empty().then(|| analysis::report_on_terms(sum).ok())?.map(Value::from)
    }),
    builtin(
        "draw(x, ...)",
        Gives::Report,
        "The picture of `hanner draw`: a thermograph, a board or a chart. Several thermographs are laid over one another.",
        ("draw({2|0}, {3|-1}, {2|0} + {3|-1})", ""),
        |call| {
            let all = Value::from_iter(call.arguments.to_vec());
            let subject = if let [only] = call.arguments { only } else { &all };
            Ok(Block::Picture(subject.to_picture(analysis::PATIENCE)?, UNSEEN.into()).into())
        },
    ),
    builtin(
        "tree(g)",
        Gives::Report,
        "A picture of the canonical form, or of a scoring game, with each subgame once. Left's moves are blue, Right's red and dashed, and shared ones green. One that closes a cycle has an arrow.",
        ("tree({2|1||0})", ""),
        |call| Ok(Block::Picture(call.get(0, Value::to_worth)?.tree()?, UNSEEN.into()).into()),
    ),
    builtin(
        "help(name?)",
        Gives::Report,
        "What a function does, or the names of them all.",
        ("help(cool)", ""),
        help,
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
    let width =
        if header.is_empty() { rows.first().map_or(0, |row| row.len()) } else { header.len() };
    if let Some(i) = rows.iter().position(|row| row.len() != width) {
        fail!("row {} has {} cells, but the table has {width} columns", i + 1, rows[i].len());
    }
    Ok(Block::Table(Table { key: Table::ROWS, header, rows }).into())
}

fn help(call: &Call) -> Result<Value> {
    let library = call.library();
    let Some(subject) = call.arguments.first() else { return Ok(overview(library)) };
    if let Value::Text(name) = subject {
        return library.find(name).map(entry).ok_or_else(|| {
            Error::new(format!("no built-in is named `{name}`"))
                .with_hint(did_you_mean(name, library.all().map(Builtin::name)))
        });
    }
    let no_function = || Err(subject.is_not("a function").in_argument(0));
    let Value::Function(function) = subject else { return no_function() };
    match function.callee() {
        Callee::Builtin(builtin) => Ok(entry(builtin)),
        callee @ Callee::User(user) => {
            Ok(Block::Text(format!("{} = {}", callee.signature(), user.body_text())).into())
        }
        Callee::Closed(_) | Callee::Game(_) => Ok(Block::Text(subject.to_full_text()?).into()),
        Callee::Foreign(_) => no_function(),
    }
}

fn entry(builtin: &Builtin) -> Value {
    let (input, output) = builtin.example;
    let result = if output.is_empty() { String::new() } else { format!("\n  {output}") };
    let definition = builtin.definition.map(|text| format!("\n\n{text}")).unwrap_or_default();
    Block::Text(format!(
        "{}\n  {}\n\n  > {input}{result}{definition}",
        builtin.signature, builtin.doc
    ))
    .into()
}

fn overview(library: &Library) -> Value {
    let mut text = String::from(
        "Type a game, such as {2|1||0}, ^*, +-1 or Tiny(2), or ask about one: temperature({4|0}).\n\
         Test a claim on every small value: check(g + g >= g for g in day(2) if g > 0).\n\
         help(name) explains a function.\n",
    );
    for group in &library.groups {
        let mut line = format!("\n{}:", group.title);
        for builtin in &group.builtins {
            if line.len() + builtin.name().len() > LINE_LENGTH {
                text += &std::mem::replace(&mut line, "\n ".into());
            }
            line = line + " " + builtin.name();
        }
        text += &line;
    }
    Block::Text(text).into()
}

fn full_text(call: &Call) -> Result<Value> {
    let Some(text) = call.closed(&call.arguments[0])?.to_readable_text()? else {
        fail!("no text can hold a function or a ruleset of another language, such as Python")
    };
    Ok(text.into())
}
