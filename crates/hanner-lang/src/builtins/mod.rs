//! The table of built-in functions. It feeds the evaluator, `help`, completion and the reference
//! page, and its examples run as tests.

mod boxes;
mod census;
mod coins;
mod endgames;
mod games;
mod general;
mod lists;
mod normal;
mod positions;
mod scoring;

use crate::eval::Call;
use crate::{Result, Value};
use rustc_hash::FxHashMap;
use std::fmt::Write;
use std::sync::LazyLock;

/// One built-in function.
pub struct Builtin {
    /// The name and parameters. `x?` is optional, and `...` stands for any number more.
    pub signature: &'static str,
    /// What it does.
    pub doc: &'static str,
    /// An input, and what it prints.
    pub example: (&'static str, &'static str),
    pub(crate) run: fn(&Call) -> Result<Value>,
    arity: (usize, usize),
}

/// The built-ins of one topic.
pub struct Group {
    /// The topic.
    pub title: &'static str,
    /// Its functions.
    pub builtins: &'static [Builtin],
}

/// All built-ins, by topic.
pub const GROUPS: &[Group] = &[
    Group { title: "Lists and pools", builtins: lists::BUILTINS },
    Group { title: "Census", builtins: census::BUILTINS },
    Group { title: "Any value", builtins: general::BUILTINS },
    Group { title: "Normal play", builtins: normal::BUILTINS },
    Group { title: "Scoring", builtins: scoring::BUILTINS },
    Group { title: "Coin rows", builtins: coins::BUILTINS },
    Group { title: "Games", builtins: games::BUILTINS },
    Group { title: "Dots and Boxes", builtins: boxes::BUILTINS },
    Group { title: "Endgames and Go", builtins: endgames::BUILTINS },
    Group { title: "Positions", builtins: positions::BUILTINS },
];

const fn builtin(
    signature: &'static str,
    doc: &'static str,
    example: (&'static str, &'static str),
    run: fn(&Call) -> Result<Value>,
) -> Builtin {
    let bytes = signature.as_bytes();
    let (mut listed, mut optional, mut open_ended, mut i) = (0, 0, false, 1);
    while i < bytes.len() {
        match (bytes[i - 1], bytes[i]) {
            (b'(' | b' ', b'.') => open_ended = true,
            (b'(' | b' ', b'a'..=b'z') => listed += 1,
            (_, b'?') => optional += 1,
            _ => {}
        }
        i += 1;
    }
    Builtin {
        signature,
        doc,
        example,
        run,
        arity: (listed - optional, if open_ended { usize::MAX } else { listed }),
    }
}

impl Builtin {
    /// The name.
    pub fn name(&self) -> &'static str {
        self.signature.split('(').next().unwrap_or_default()
    }

    /// The names of the parameters.
    pub fn parameters(&self) -> impl Iterator<Item = &'static str> {
        let words = self.signature.split(['(', ',', ' ', '?', '.', ')']);
        words.skip(1).filter(|word| !word.is_empty())
    }

    #[inline]
    pub(crate) fn accepts(&self, arguments: usize) -> bool {
        (self.arity.0..=self.arity.1).contains(&arguments)
    }

    /// Whether it takes a comprehension case by case, and needs no list.
    pub(crate) fn streams(&self) -> bool {
        self.signature.contains("(cases")
    }
}

/// Every built-in.
pub fn all() -> impl Iterator<Item = &'static Builtin> {
    GROUPS.iter().flat_map(|group| group.builtins)
}

pub(crate) fn normalised(name: &str) -> String {
    name.to_lowercase().replace('_', "")
}

/// The built-in of that name, whatever its case and underscores.
pub fn find(name: &str) -> Option<&'static Builtin> {
    static BY_NAME: LazyLock<FxHashMap<String, &Builtin>> =
        LazyLock::new(|| all().map(|builtin| (normalised(builtin.name()), builtin)).collect());
    BY_NAME.get(&normalised(name)).copied()
}

/// The reference page, in Markdown.
pub fn reference() -> String {
    let mut page = String::from(
        "# Built-in functions\n\n\
         <!-- Generated from the table of built-ins by `hanner reference`. -->\n\n\
         Names ignore case and underscores, and `x.f(y)` is `f(x, y)`. A parameter with `?` is optional.\n\
         A parameter named `cases` takes a list, a pool or a comprehension.\n",
    );
    for group in GROUPS {
        let _ = write!(
            page,
            "\n## {}\n\n| Function | Result | Example |\n|---|---|---|\n",
            group.title
        );
        for Builtin { signature, doc, example: (input, output), .. } in group.builtins {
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
