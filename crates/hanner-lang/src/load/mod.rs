//! Positions from files, as people save them. Every line and cell is read, is a title, or is refused.

#[cfg(feature = "native")]
mod disk;
pub(crate) mod file;
mod grid;
mod guess;
mod header;
mod names;
pub(crate) mod numbers;
mod reader;
pub(crate) mod sgf;
pub(crate) mod title;

use crate::error::fail;
use crate::{Error, Result, Value};
use file::File;

#[cfg(feature = "native")]
pub(crate) use disk::read;
pub(crate) use names::Name;
pub(crate) use reader::{Data, Reader, SgfReader};

#[cfg(not(feature = "native"))]
pub(crate) fn read(_: &std::path::Path) -> Result<Vec<u8>> {
    fail!("files cannot be read from here")
}

/// The position in a file, of the game that `game` names or else of the one that the file shows.
pub(crate) fn position(
    readers: &[&'static Reader],
    (name, bytes): (&str, &[u8]),
    game: Option<&str>,
    moves: Option<isize>,
) -> Result<Value> {
    let names = readers.iter().map(|reader| &reader.name).collect();
    let file = File::new(name, &sgf::charset(bytes).decode(bytes).0, names);
    let chosen = game.map(|game| named(&file, readers, game)).transpose()?;
    if let Some(start) = sgf::start(file.text())
        && let Some(reader) = readers.iter().find(|reader| reader.sgf.is_some())
        && let Some(sgf) = &reader.sgf
    {
        return match chosen.or_else(|| guess::rival(&file, &file.text()[..start], readers, reader))
        {
            Some(other) if other.sgf.is_none() => {
                let (title, other, own) = (sgf.title, other.name.word, reader.name.word);
                let hint = format!("to read it as {title}, write `load(path, \"{own}\")`");
                Err(Error::new(format!("{name} is SGF, which holds {title} and not {other}"))
                    .with_hint(hint))
            }
            _ => (sgf.read)(&file, start, moves),
        };
    }
    if moves.is_some() || name.to_lowercase().ends_with(".sgf") {
        fail!("{name} is not SGF: it has no `(;`")
    }
    chosen.map_or_else(|| guess::game_of(&file, readers), Ok)?.read(&file)
}

fn named<'a>(file: &File, readers: &[&'a Reader], game: &str) -> Result<&'a Reader> {
    if let [only] = file.games_named_in(game)[..]
        && readers[only].has_files()
    {
        return Ok(readers[only]);
    }
    let names: Vec<&str> =
        readers.iter().filter(|reader| reader.has_files()).map(|reader| reader.name.word).collect();
    let message = format!("`{game}` is no game that a file can hold: choose {}", names.join(", "));
    Err(Error::new(message).in_argument(1))
}
