//! The table of built-in functions. It feeds the evaluator, `help`, completion and the reference
//! page, and its examples run as tests.

mod census;
mod endgames;
mod general;
mod graphs;
mod lists;
mod loopy;
mod normal;
mod numbers;
mod patterns;
mod plot;
mod pools;
mod positions;
mod scoring;

use crate::eval::{Callee, Globals, Library, Loaded, Machine};
use crate::{Function, Result, Value, games};
use std::fmt::Write;
use std::sync::LazyLock;

pub use crate::eval::{Builtin, CONSTANTS, Cases, Gives, Group};

pub(crate) static LIBRARY: LazyLock<Library> = LazyLock::new(|| {
    let group = |(title, builtins): (_, &'static [Builtin])| Group {
        title,
        builtins: builtins.iter().collect(),
    };
    let general = [
        ("Lists and texts", lists::BUILTINS),
        ("Numbers", numbers::BUILTINS),
        ("Pools", pools::BUILTINS),
        ("Graphs", graphs::BUILTINS),
        ("Census", census::BUILTINS),
        ("Patterns", patterns::BUILTINS),
        ("Any value", general::BUILTINS),
        ("Normal play", normal::BUILTINS),
        ("Loopy games", loopy::BUILTINS),
        ("Scoring", scoring::BUILTINS),
    ];
    let on_games = [("Endgames", endgames::BUILTINS), ("Positions", positions::BUILTINS)];
    Library::new(
        general.map(group).into_iter().chain(games::groups()).chain(on_games.map(group)).collect(),
    )
});

/// Every built-in.
pub fn all() -> impl Iterator<Item = &'static Builtin> {
    LIBRARY.all()
}

/// The built-in of that name, whatever its case and underscores.
pub fn find(name: &str) -> Option<&'static Builtin> {
    LIBRARY.find(name)
}

impl Builtin {
    /// Calls the function, with whatever budget and solver are in force.
    pub fn call(&'static self, arguments: &[Value]) -> Result<Value> {
        self.call_with_names(arguments, &[])
    }

    /// The same, with further arguments by the names of their parameters.
    pub fn call_with_names(
        &'static self,
        arguments: &[Value],
        named: &[(&str, Value)],
    ) -> Result<Value> {
        call_from_outside(&Callee::Builtin(self), arguments, named)
    }
}

impl From<&'static Builtin> for Value {
    fn from(builtin: &'static Builtin) -> Value {
        Callee::Builtin(builtin).into()
    }
}

impl Function {
    /// Calls it, with whatever budget and solver are in force. One of a user's must come from
    /// [`Session::eval_here`](crate::Session::eval_here), which gives it the definitions that it uses.
    pub fn call(&self, arguments: &[Value], named: &[(&str, Value)]) -> Result<Value> {
        call_from_outside(self.callee(), arguments, named)
    }
}

fn call_from_outside(
    callee: &Callee,
    arguments: &[Value],
    named: &[(&str, Value)],
) -> Result<Value> {
    static NOTHING: LazyLock<Globals> = LazyLock::new(|| Globals::new(&LIBRARY));
    let loaded = Loaded::default();
    let machine = Machine::outside(&NOTHING, Some(&loaded));
    if named.is_empty() {
        return machine.apply(callee, arguments);
    }
    machine.apply_with_names(callee, arguments, named)
}

/// The reference page, in Markdown.
pub fn reference() -> String {
    let mut page = String::from(
        "# Built-in functions\n\n\
         <!-- Generated from the table of built-ins by `hanner reference`. -->\n\n\
         Names ignore case and underscores, and `x.f(y)` is `f(x, y)`. A parameter with `?` is optional.\n\
         A parameter named `cases` takes a list, a pool or a comprehension.\n",
    );
    for group in &LIBRARY.groups {
        let _ = write!(
            page,
            "\n## {}\n\n| Function | Result | Example |\n|---|---|---|\n",
            group.title
        );
        for Builtin { signature, doc, example: (input, output), .. } in &group.builtins {
            let example = if output.is_empty() {
                format!("`{input}`")
            } else {
                format!("`{input}` gives `{output}`")
            };
            let _ = writeln!(
                page,
                "| `{signature}` | {} | {} |",
                doc.replace('|', "\\|"),
                example.replace('|', "\\|")
            );
        }
        for builtin in &group.builtins {
            let Some(definition) = builtin.definition else { continue };
            let _ = write!(page, "\n### `{}`\n\n```\n{definition}\n```\n", builtin.signature);
        }
    }
    page
}
