//! What a built-in function is, and the library that a session finds them in.

use super::Call;
use crate::error::normalised;
use crate::{Result, Value};
use hanner::normal::Summands;
use rustc_hash::FxHashMap;

/// One built-in function.
pub struct Builtin {
    /// The name and parameters. `x?` is optional, and `...` stands for any number more.
    /// A parameter after that must be named.
    pub signature: &'static str,
    /// The type of its result.
    pub gives: Gives,
    /// What it does.
    pub doc: &'static str,
    /// An input, and what it prints.
    pub example: (&'static str, &'static str),
    /// How far it reads a comprehension case by case. `None` if it needs a list.
    pub cases: Option<Cases>,
    /// Whether it may read a file.
    pub reads_files: bool,
    /// The statement that defines its game, if the language does.
    pub definition: Option<&'static str>,
    /// The boards that it takes, if it builds a position from one.
    pub(crate) boards: Option<Boards>,
    pub(super) run: fn(&Call) -> Result<Value>,
    arity: (usize, usize),
    /// Whether an argument may be named though one before it is left out.
    pub(super) skips: bool,
    pub(super) shortcut: Option<Shortcut>,
    pub(super) of_terms: Option<OfTerms>,
}

/// A built-in's result from the terms of its first argument, and its other arguments. `None` has the terms
/// added up after all.
pub(crate) type OfTerms = fn(&Summands, &[Value]) -> Option<Value>;

/// The letters of a game's boards, the first being an empty cell.
#[derive(Clone, Copy)]
pub(crate) enum Boards {
    Any(&'static str),
    /// Some boards of these letters are refused.
    Some(&'static str),
}

/// The built-ins that inner loops are made of. The evaluator does their usual cases itself.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Shortcut {
    Length,
    Least,
    Greatest,
    Distance,
    Range,
    Enumerate,
    Sum,
}

/// The type of a result, for the languages that have types.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Gives {
    Any,
    Truth,
    /// A count or a size.
    Integer,
    /// A figure, such as a mean.
    Number,
    Text,
    /// A normal-play value, though it may equal a number.
    Game,
    ScoringGame,
    Position,
    Endgame,
    Thermograph,
    Check,
    Tally,
    Report,
    Function,
    List(&'static Gives),
    Pool(&'static Gives),
    /// A list or a pool.
    Sequence(&'static Gives),
    Either(&'static Gives, &'static Gives),
}

/// How many of its cases a census needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cases {
    /// Every one.
    All,
    /// The first.
    First,
    /// Those up to the first with this truth value.
    Until(bool),
}

/// The built-ins of one topic.
pub struct Group {
    /// The topic.
    pub title: &'static str,
    /// Its functions.
    pub builtins: Vec<&'static Builtin>,
}

pub(crate) const fn builtin(
    signature: &'static str,
    gives: Gives,
    doc: &'static str,
    example: (&'static str, &'static str),
    run: fn(&Call) -> Result<Value>,
) -> Builtin {
    let bytes = signature.as_bytes();
    let (mut listed, mut optional, mut open_ended, mut i) = (0, 0, false, 1);
    while i < bytes.len() && !open_ended {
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
        gives,
        doc,
        example,
        cases: None,
        reads_files: false,
        definition: None,
        boards: None,
        run,
        arity: (listed - optional, if open_ended { usize::MAX } else { listed }),
        skips: false,
        shortcut: None,
        of_terms: None,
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

    /// The same, taking a comprehension case by case.
    pub(crate) const fn streaming(self, cases: Cases) -> Builtin {
        Builtin { cases: Some(cases), ..self }
    }

    /// The same, for one that reads its optional arguments by [`Call::optional`] or [`Call::named`] alone.
    pub(crate) const fn skipping(self) -> Builtin {
        Builtin { skips: true, ..self }
    }

    pub(crate) const fn defined_by(self, definition: &'static str) -> Builtin {
        Builtin { definition: Some(definition), ..self }
    }

    pub(crate) const fn on(self, boards: Boards) -> Builtin {
        Builtin { boards: Some(boards), ..self }
    }

    pub(crate) const fn with_shortcut(self, shortcut: Shortcut) -> Builtin {
        Builtin { shortcut: Some(shortcut), ..self }
    }

    /// The same, for one that need not have a sum added up.
    pub(crate) const fn by_terms(self, of_terms: OfTerms) -> Builtin {
        Builtin { of_terms: Some(of_terms), ..self }
    }

    /// Whether the parameter at this place comes after the `...`.
    pub(super) fn must_be_named(&self, place: usize) -> bool {
        let listed =
            self.signature.split_once("...").map(|(listed, _)| listed.matches(',').count());
        listed.is_some_and(|listed| place >= listed)
    }

    pub(crate) const fn reading_files(self) -> Builtin {
        Builtin { reads_files: true, ..self }
    }
}

/// All built-ins, by topic and by name.
pub(crate) struct Library {
    pub(crate) groups: Vec<Group>,
    by_name: FxHashMap<String, &'static Builtin>,
}

impl Library {
    pub(crate) fn new(groups: Vec<Group>) -> Library {
        let mut by_name = FxHashMap::default();
        for &builtin in groups.iter().flat_map(|group| &group.builtins) {
            let other = by_name.insert(normalised(builtin.name()), builtin);
            debug_assert!(other.is_none(), "two built-ins are named {}", builtin.name());
        }
        Library { groups, by_name }
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = &'static Builtin> {
        self.groups.iter().flat_map(|group| &group.builtins).copied()
    }

    /// The built-in of that name, whatever its case and underscores.
    pub(crate) fn find(&self, name: &str) -> Option<&'static Builtin> {
        self.by_name.get(&normalised(name)).copied()
    }
}
