//! The one list of games. It feeds the evaluator, `load`, the command line, the workbench and Python.

mod adjacency;
mod boxes;
mod coins;
mod colouring;
mod domineering;
mod entry;
mod fox_and_geese;
mod go;
mod graph;
mod grid;
mod hackenbush;
mod heaps;
mod library;
mod own;
mod switching;
mod toads_and_frogs;

use crate::eval::{Boards, Group};
use crate::load::{self, Reader};
use crate::{Playable, Result, Value};
use entry::Entry;
use grid::stones;
use hanner::games as engine;

pub use entry::{Editor, Flag, Layout};

/// Where the letters of a file fit several games, the order here decides which come into question.
static ENTRIES: &[Entry] = &[
    domineering::ENTRY,
    stones! {
        name: "clobber",
        title: "Clobber",
        spellings: [],
        doc: "Clobber. Left is `x` and Right `o`.",
        example: ("value(clobber(\"xxo\"))", "^"),
        letters: engine::clobber::LETTERS,
        build: |cells| Ok(engine::clobber::clobber(cells)),
        boards: Boards::Any(".xo"),
        clicks: ".xo",
        start: "xoxo/oxox/xo..",
    },
    stones! {
        name: "konane",
        title: "Kōnane",
        spellings: ["kōnane"],
        doc: "Kōnane. A move is one or more jumps in one straight line.",
        example: ("value(konane(\"xo.o.\"))", "1"),
        letters: engine::konane::LETTERS,
        build: |cells| Ok(engine::konane::konane(cells)),
        boards: Boards::Any(".xo"),
        clicks: ".xo#",
        start: "xoxo./ox..o/xoxox/.xox.",
    },
    stones! {
        name: "amazons",
        title: "Amazons",
        spellings: [],
        doc: "Amazons.",
        example: ("value(amazons(\"x.o\"))", "*"),
        letters: engine::amazons::LETTERS,
        build: |cells| Ok(engine::amazons::amazons(cells)),
        boards: Boards::Any(".xo#"),
        clicks: ".xo#",
        start: "x.../..../#..o",
    },
    stones! {
        name: "nogo",
        title: "NoGo",
        spellings: ["no go", "anti atari go"],
        doc: "NoGo. A move places a stone, and may leave no chain of either colour without a liberty.",
        example: ("value(nogo(\"...\"))", "+-1"),
        letters: engine::nogo::LETTERS,
        build: engine::nogo::nogo,
        boards: Boards::Some(".xo"),
        clicks: ".xo#",
        start: ".x../..#o",
    },
    toads_and_frogs::ENTRY,
    fox_and_geese::ENTRY,
    hackenbush::ENTRY,
    colouring::ENTRY,
    switching::ENTRY,
    heaps::ENTRY,
    coins::ENTRY,
    boxes::ENTRY,
    go::ENTRY,
    own::ENTRY,
    adjacency::ENTRY,
    library::heaps::ENTRY,
    library::grids::ENTRY,
    library::others::ENTRY,
];

/// The games' built-ins, by topic.
pub(crate) fn groups() -> impl Iterator<Item = Group> {
    ENTRIES.chunk_by(|a, b| a.topic == b.topic).map(|entries| Group {
        title: entries[0].topic,
        builtins: entries.iter().flat_map(|entry| entry.builtins).collect(),
    })
}

/// The games that have a board in the workbench.
pub fn editors() -> impl Iterator<Item = &'static Editor> {
    ENTRIES.iter().flat_map(|entry| entry.editors)
}

/// The flags that games add to the commands which take a position.
pub fn flags() -> impl Iterator<Item = &'static Flag> {
    ENTRIES.iter().flat_map(|entry| entry.flags)
}

fn readers() -> impl Iterator<Item = &'static Reader> {
    ENTRIES.iter().flat_map(|entry| entry.readers)
}

/// The position in a file that is at hand. Its game is the one that `game` names, or else the one
/// that the file shows. For SGF, `moves` says how many moves to make, or if it is negative how many to leave.
pub fn from_bytes(
    name: &str,
    bytes: &[u8],
    game: Option<&str>,
    moves: Option<isize>,
) -> Result<Value> {
    load::position(&readers().collect::<Vec<_>>(), (name, bytes), game, moves)
}

impl Value {
    /// The position and its report as a file of SGF, which reads back as this position.
    pub fn to_sgf(&self) -> Result<String> {
        self.known(Playable::to_sgf)?.ok_or_else(|| self.is_not_of_sgf())
    }

    /// The file of SGF that this position is from, with a review of the moves after it written in.
    pub fn annotate(&self, name: &str, record: &[u8]) -> Result<Vec<u8>> {
        self.known(|position| position.annotate(name, record))?.ok_or_else(|| self.is_not_of_sgf())
    }

    fn is_not_of_sgf(&self) -> crate::Error {
        let games: Vec<&str> =
            readers().filter_map(|reader| Some(reader.sgf.as_ref()?.title)).collect();
        self.is_not(&format!("a {} board", games.join(" or ")))
    }
}
