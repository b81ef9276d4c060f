//! What a game tells about its files.

use super::file::File;
use super::grid;
use super::names::Name;
use super::title::Title;
use crate::{Result, Value};

pub(crate) struct Reader {
    pub(crate) name: Name,
    pub(crate) data: Data,
    /// Whether a file that several games could have written, and that names none, is of this one.
    pub(crate) is_usual: bool,
    pub(crate) sgf: Option<SgfReader>,
}

/// Reads SGF that starts at an offset, after so many moves or else where it seems meant.
pub(crate) struct SgfReader {
    /// What the game is called in a sentence.
    pub(crate) title: &'static str,
    pub(crate) read: fn(&File, usize, Option<isize>) -> Result<Value>,
}

/// What the lines of a game's files hold.
#[derive(Clone, Copy)]
pub(crate) enum Data {
    /// It has no files, though its numbers must not be taken for another game's.
    Nothing,
    Numbers(fn(&File) -> Result<Value>),
    /// A board of these letters, and what its rows are built into.
    Squares(&'static str, fn(&str) -> hanner::Result<Value>),
    /// A format of its own, which it can tell from all others.
    Own {
        is_in: fn(&File) -> bool,
        title: fn(&File) -> Title,
        read: fn(&File) -> Result<Value>,
    },
}

impl Reader {
    pub(crate) const fn new(word: &'static str, data: Data) -> Reader {
        Reader { name: Name::new(word), data, is_usual: false, sgf: None }
    }

    pub(super) fn has_files(&self) -> bool {
        !matches!(self.data, Data::Nothing)
    }

    /// The letters of its boards, if it has any.
    pub(super) fn letters(&self) -> Option<&'static str> {
        if let Data::Squares(letters, _) = self.data { Some(letters) } else { None }
    }

    pub(super) fn title<'a>(&self, file: &'a File) -> Title<'a> {
        match self.data {
            Data::Nothing | Data::Numbers(_) => Title::of_numbers(file),
            Data::Squares(letters, _) => Title::of_board(file, letters),
            Data::Own { title, .. } => title(file),
        }
    }

    pub(super) fn read(&self, file: &File) -> Result<Value> {
        match self.data {
            Data::Nothing => Err(file.no_position()),
            Data::Numbers(read) | Data::Own { read, .. } => read(file),
            Data::Squares(letters, build) => grid::read(file, letters, build),
        }
    }
}
