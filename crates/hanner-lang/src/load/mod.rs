//! Positions from files, as people save them.

mod boxes;
mod coins;
mod grid;
mod sgf;

use crate::error::fail;
use crate::source::Source;
use crate::{Error, Result, Value};
use hanner::rules::{amazons, clobber, domineering, go, hackenbush, konane, toads_and_frogs};
use std::io::Read;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

/// Ten million coins fit.
const MAX_FILE_BYTES: u64 = 1 << 27;

/// The text of a file, with `\n` between its lines.
pub(crate) struct File(Arc<Source>);

impl File {
    pub(crate) fn new(name: &str, text: &str) -> File {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        File(Arc::new(Source { name: name.into(), text, first_line: 1 }))
    }

    fn lines(&self) -> impl Iterator<Item = &str> {
        self.0.text.lines()
    }

    /// Where `part`, a slice of the text, lies in it.
    fn span(&self, part: &str) -> Range<usize> {
        let start = part.as_ptr() as usize - self.0.text.as_ptr() as usize;
        start..start + part.len()
    }

    /// An error that points at `part`, a slice of the text.
    fn error(&self, part: &str, message: impl std::fmt::Display) -> Error {
        let (line, _) = self.0.position(self.span(part).start);
        Error::new(format!("{}, line {line}: {message}", self.0.name)).at(&self.0, self.span(part))
    }
}

type Reader = fn(&File) -> Result<Value>;

/// The games that a file can hold, each with the word that names it.
const GAMES: &[(&str, Reader)] = &[
    ("coins", |file| coins::read(file).map(Value::from)),
    ("boxes", boxes::read),
    ("domineering", |file| {
        Ok(domineering::domineering(&grid::read(file, domineering::LETTERS)?).into())
    }),
    ("cram", |file| Ok(domineering::cram(&grid::read(file, domineering::LETTERS)?).into())),
    ("clobber", |file| Ok(clobber::clobber(&grid::read(file, clobber::LETTERS)?).into())),
    ("konane", |file| Ok(konane::konane(&grid::read(file, konane::LETTERS)?).into())),
    ("amazons", |file| Ok(amazons::amazons(&grid::read(file, amazons::LETTERS)?).into())),
    ("go", |file| {
        Ok(go::Go::from_cells(&grid::read(file, go::LETTERS)?)
            .map_err(|error| grid::locate(file, error))?
            .into())
    }),
    ("toads", |file| {
        Ok(toads_and_frogs::toads_and_frogs(&grid::read(file, toads_and_frogs::LETTERS)?).into())
    }),
    ("hackenbush", |file| Ok(hackenbush::strings(&grid::text(file))?.into())),
];

/// The game that a title or a file's name mentions, if it mentions just one.
fn named_in(text: &str) -> Option<&'static str> {
    let text = text.to_lowercase().replace('ō', "o");
    let words: Vec<&str> = text.split(|c: char| !c.is_alphabetic()).collect();
    let mut named = GAMES.iter().map(|game| game.0).filter(|name| words.contains(name));
    named.next().filter(|_| named.next().is_none())
}

/// The games that the file's letters suggest.
fn suggested_by(file: &File) -> &'static [&'static str] {
    let board = grid::text(file);
    let letters = board.to_lowercase();
    let last_line = file
        .lines()
        .filter(|line| !line.trim_start().starts_with("# "))
        .filter(|line| line.contains(|c: char| c.is_alphanumeric() || c == '.'))
        .last();
    match () {
        _ if boxes::is_in(file) => &["boxes"],
        _ if last_line.is_some_and(|line| line.contains(|c: char| c.is_ascii_digit()))
            && !letters.starts_with(['.', '#', 'x', 'o']) =>
        {
            &["coins"]
        }
        _ if board.contains(['x', 'o']) && board.contains(['X', 'O']) => {
            &["go", "clobber", "konane", "amazons"]
        }
        _ if letters.contains(['x', 'o']) => &["clobber", "konane", "amazons", "go"],
        _ if letters.contains(['t', 'f']) => &["toads"],
        _ if letters.contains(['.', '#']) => &["domineering", "cram"],
        _ if letters.contains(['l', 'r', 'e']) => &["hackenbush"],
        _ => &[],
    }
}

/// The position in the file at `path`. Its game is the one that `game` names, or else the one that
/// its letters show, with the help of its title or its name.
pub(crate) fn load(path: &Path, game: Option<&str>, moves: Option<usize>) -> Result<Value> {
    let (name, mut bytes) = (path.display().to_string(), Vec::new());
    match std::fs::File::open(path)
        .and_then(|file| file.take(MAX_FILE_BYTES).read_to_end(&mut bytes))
    {
        Ok(size) if (size as u64) < MAX_FILE_BYTES => from_bytes(&name, &bytes, game, moves),
        Ok(_) => fail!("cannot read {name}: it is larger than 128 MiB"),
        Err(error) => fail!("cannot read {name}: {error}"),
    }
}

/// The position in a file that is at hand. For SGF, `moves` says how many moves to make.
pub fn from_bytes(
    name: &str,
    bytes: &[u8],
    game: Option<&str>,
    moves: Option<usize>,
) -> Result<Value> {
    let text = sgf::charset(bytes).decode(bytes).0;
    match sgf::tree(&text) {
        Some(tree) => sgf::read(tree, moves)
            .map(Value::from)
            .map_err(|error| Error::new(format!("{name}: {error}"))),
        None if moves.is_some() || name.to_lowercase().ends_with(".sgf") => {
            fail!("{name} is not SGF: it has no `(;`")
        }
        None => read(&File::new(name, &text), game),
    }
}

fn read(file: &File, game: Option<&str>) -> Result<Value> {
    let title = file.lines().take_while(|line| grid::is_title(line)).collect::<Vec<_>>().join(" ");
    let file_name = Path::new(&*file.0.name).file_name().unwrap_or_default().to_string_lossy();
    let (candidates, shown) = (suggested_by(file), &file.0.name);
    let hinted =
        named_in(&title).or_else(|| named_in(&file_name).filter(|name| candidates.contains(name)));
    let name = match (game, hinted, candidates) {
        (Some(game), ..) => named_in(game).ok_or_else(|| {
            let names: Vec<&str> = GAMES.iter().map(|game| game.0).collect();
            Error::new(format!(
                "`{game}` is no game that a file can hold: choose {}",
                names.join(", ")
            ))
            .in_argument(1)
        })?,
        (_, _, []) => fail!("{shown} holds no position"),
        (_, _, [only @ ("coins" | "boxes")]) => only,
        (_, Some(name), _) => name,
        (_, _, [name] | [name @ ("domineering" | "go"), ..]) => name,
        _ => {
            let hint = format!(
                "put the game's name on the first line, or write `load(path, \"{}\")`",
                candidates[0]
            );
            return Err(Error::new(format!(
                "{shown} could be a board of {}",
                candidates.join(", ")
            ))
            .with_hint(hint));
        }
    };
    GAMES.iter().find(|game| game.0 == name).expect("the names are from the table").1(file)
}
