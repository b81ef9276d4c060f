//! The table of built-in functions. It feeds the evaluator, `help`, completion and the reference
//! page, and its examples run as tests.

mod census;
mod endgames;
mod general;
mod lists;
mod normal;
mod positions;
mod scoring;

use crate::eval::{Callee, Globals, Library, Loaded, Machine};
use crate::syntax::Code;
use crate::{Result, Value, games};
use std::fmt::Write;
use std::sync::LazyLock;

pub use crate::eval::{Builtin, Cases, Gives, Group};

pub(crate) static LIBRARY: LazyLock<Library> = LazyLock::new(|| {
    let group = |(title, builtins): (_, &'static [Builtin])| Group {
        title,
        builtins: builtins.iter().collect(),
    };
    let general = [
        ("Lists and pools", lists::BUILTINS),
        ("Census", census::BUILTINS),
        ("Any value", general::BUILTINS),
        ("Normal play", normal::BUILTINS),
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
        static NOTHING: LazyLock<(Globals, Code)> =
            LazyLock::new(|| (Globals::new(&LIBRARY), Code::default()));
        Machine::new(&NOTHING.0, &NOTHING.1, Some(&Loaded::default()))
            .apply(&Callee::Builtin(self), arguments)
    }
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
    }
    page
}
