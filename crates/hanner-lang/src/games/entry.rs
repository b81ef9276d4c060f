//! What a game adds to the language.

use crate::eval::Builtin;
use crate::load::Reader;

/// One game, or one family of them.
pub(super) struct Entry {
    /// Its heading in the reference. Neighbours with the same one share it.
    pub(super) topic: &'static str,
    pub(super) builtins: &'static [Builtin],
    pub(super) readers: &'static [Reader],
    pub(super) editors: &'static [Editor],
    pub(super) flags: &'static [Flag],
}

impl Entry {
    pub(super) const EMPTY: Entry =
        Entry { topic: "Games", builtins: &[], readers: &[], editors: &[], flags: &[] };
}

/// How the workbench sets a game up. The rules are the position's.
#[derive(Clone, Copy, Debug)]
pub struct Editor {
    /// The function that builds a position from its cells.
    pub name: &'static str,
    /// What people call the game.
    pub title: &'static str,
    /// How the cells are drawn.
    pub layout: Layout,
    /// What a click makes of a cell, in turn. The first is an empty one.
    pub letters: &'static str,
    /// What letters other than `.#xo` stand for.
    pub pieces: &'static [(char, &'static str)],
    /// The first position shown, with `/` between its rows.
    pub start: &'static str,
    /// How to set one up.
    pub hint: &'static str,
    /// Left's name and Right's.
    pub players: [&'static str; 2],
    /// Whether a move is worth a final score, and not a value.
    pub is_scored: bool,
}

/// How cells are drawn.
#[derive(Clone, Copy, Debug)]
pub enum Layout {
    /// As squares.
    Squares,
    /// As the crossings of lines. Their columns have these letters.
    Points(&'static str),
    /// As dots, the lines between them and what those enclose. Only lines are clicked.
    Lines,
    /// As rows of numbers to type. Each row is an argument of the function.
    Numbers,
}

impl Editor {
    /// For black and white stones on squares.
    pub(super) const fn new(
        name: &'static str,
        title: &'static str,
        letters: &'static str,
        start: &'static str,
    ) -> Editor {
        Editor {
            name,
            title,
            layout: Layout::Squares,
            letters,
            pieces: &[],
            start,
            hint: "Click a cell to change it. Left is black.",
            players: ["Left", "Right"],
            is_scored: false,
        }
    }
}

/// A flag of the command line that applies the function of its name to the position and some of its points.
#[derive(Clone, Copy, Debug)]
pub struct Flag {
    /// The name of both.
    pub name: &'static str,
    /// What it does.
    pub help: &'static str,
}
