//! Positions from files, as people save them. Every line and cell is read, is a title, or is refused.

mod boxes;
mod file;
mod grid;
mod header;
mod numbers;
mod sgf;
mod title;

use crate::error::fail;
use crate::{Error, Result, Value};
use file::{File, uncommented};
use hanner::rules::board::Cells;
use hanner::rules::coins::Coins;
use hanner::rules::octal::Octal;
use hanner::rules::{
    amazons, clobber, domineering, go, hackenbush, heaps, konane, toads_and_frogs,
};
use std::io::{self, Read};
use std::path::Path;
use std::sync::mpsc;
use std::time::Duration;
use title::{Data, Title, words};

/// Ten million coins fit.
const MAX_FILE_BYTES: u64 = 1 << 27;

type Reader = fn(&File) -> Result<Value>;

/// The games that a file can hold, each with the word that names it.
const GAMES: &[(&str, Reader)] = &[
    ("coins", |file| Ok(Coins::new(numbers::rows(file)?).into())),
    ("nim", |file| Ok(heaps::nim(&numbers::sizes(file)?).into())),
    ("kayles", |file| Ok(heaps::heaps(Octal::from_code("0.77")?, &numbers::sizes(file)?).into())),
    ("boxes", boxes::read),
    ("domineering", |file| {
        Ok(grid::read(file, domineering::LETTERS, domineering::domineering)?.into())
    }),
    ("cram", |file| Ok(grid::read(file, domineering::LETTERS, domineering::cram)?.into())),
    ("clobber", |file| Ok(grid::read(file, clobber::LETTERS, clobber::clobber)?.into())),
    ("konane", |file| Ok(grid::read(file, konane::LETTERS, konane::konane)?.into())),
    ("amazons", |file| Ok(grid::read(file, amazons::LETTERS, amazons::amazons)?.into())),
    ("go", |file| Ok(grid::read_with(file, go::LETTERS, go::Go::parse)?.into())),
    ("toads", |file| Ok(grid::read_with(file, toads_and_frogs::LETTERS, strips)?.into())),
    ("hackenbush", |file| {
        Ok(grid::read_with(file, hackenbush::LETTERS, hackenbush::strings)?.into())
    }),
];

/// Games whose numbers must not be taken for coins.
const WITHOUT_FILES: &[&str] = &["col", "snort", "octal", "subtraction", "switching"];

/// Words with which a title changes the rules.
const OTHER_RULES: &[&str] = &[
    "misère",
    "misere",
    "dawson",
    "wythoff",
    "fibonacci",
    "moore",
    "lasker",
    "staircase",
    "circular",
    "take 1",
    "at most",
    "torus",
    "toroidal",
    "cylind",
    "komi",
    "chinese",
    "area scoring",
];

fn strips(text: &str) -> hanner::Result<hanner::Position> {
    let cells = Cells::parse(text, toads_and_frogs::LETTERS)?;
    if cells.columns() == 1 && cells.rows() > 1 {
        let problem =
            "each line is a strip, and these have one square each; write a strip on one line";
        return Err(hanner::Error::Board { row: 2, column: 1, problem: problem.into() });
    }
    Ok(toads_and_frogs::toads_and_frogs(&cells))
}

/// The games that a line or a file's name mentions.
fn named_in(text: &str) -> Vec<&'static str> {
    let text: String = text.chars().take(400).flat_map(char::to_lowercase).collect();
    let text = text.replace('ō', "o").replace("to go", "");
    let times =
        |name: &str| text.split(|c: char| !c.is_alphabetic()).filter(|word| *word == name).count();
    // A header may have `col` for each column.
    let is_named = |name: &&str| if *name == "col" { times(name) == 1 } else { times(name) > 0 };
    GAMES.iter().map(|game| game.0).chain(WITHOUT_FILES.iter().copied()).filter(is_named).collect()
}

fn names_game(line: &str) -> bool {
    !named_in(line).is_empty()
}

/// What the file's letters suggest that it holds, and the games that it may then be, likeliest first.
fn suggested_by(file: &File) -> (Data, &'static [&'static str]) {
    let lines = || file.text().lines();
    let last = lines().map(uncommented).rfind(|line| words(line).next().is_some());
    if boxes::is_in(file) {
        return (Data::Boxes, &["boxes"]);
    } else if last
        .is_some_and(|line| line.contains(|c: char| c.is_ascii_digit()) && !line.contains(".."))
    {
        return (Data::Numbers, &["coins", "nim", "kayles"]);
    }
    let is_row =
        |line: &&str| words(line).flat_map(str::chars).all(|c| "./#xotflreXOTFLRE".contains(c));
    let board: String = lines().filter(is_row).chain(last).collect();
    let letters = board.to_lowercase();
    if board.contains(['x', 'o']) && board.contains(['X', 'O']) {
        (Data::Squares(go::LETTERS), &["go", "clobber", "konane", "amazons"])
    } else if letters.contains(['x', 'o']) {
        (Data::Squares(go::LETTERS), &["clobber", "konane", "amazons", "go"])
    } else if letters.contains(['t', 'f']) {
        (Data::Squares(toads_and_frogs::LETTERS), &["toads"])
    } else if letters.contains(['l', 'r', 'e']) && !letters.contains(['.', '#']) {
        (Data::Squares(hackenbush::LETTERS), &["hackenbush"])
    } else {
        (Data::Squares(domineering::LETTERS), &["domineering", "cram"])
    }
}

/// The game that the title names. Failing that, the one that the letters show, with the help of the file's name.
fn game_of(file: &File) -> Result<&'static str> {
    let (data, candidates) = suggested_by(file);
    let mut titled: Option<&str> = None;
    for line in Title::of(file, data).lines {
        let text = line.to_lowercase();
        if let Some(word) = OTHER_RULES.iter().find(|word| text.contains(*word)) {
            let problem = format!(
                "`{word}` may mean other rules than a file can give; to load the bare position, name its game as in `load(path, \"{}\")`",
                named_in(line).first().unwrap_or(&candidates[0])
            );
            return Err(file.error(line, problem));
        }
        for name in named_in(line) {
            if WITHOUT_FILES.contains(&name) {
                return Err(
                    file.error(line, format!("a file cannot hold this game; call `{name}(...)`"))
                );
            }
            if let Some(other) = titled.replace(name).filter(|&other| other != name) {
                let problem = format!(
                    "the title names both {other} and {name}; write `load(path, \"{other}\")` to choose"
                );
                return Err(file.error(line, problem));
            }
        }
    }
    let mut hinted =
        named_in(&Path::new(file.name()).file_name().unwrap_or_default().to_string_lossy());
    hinted.retain(|name| candidates.contains(name));
    match (titled, &hinted[..], candidates) {
        (Some(name), ..) | (_, &[name], _) => Ok(name),
        (.., [first @ "clobber", ..]) => {
            let hint = format!(
                "put the game's name on the first line, or write `load(path, \"{first}\")`"
            );
            let message = format!("{} could be a board of {}", file.name(), candidates.join(", "));
            Err(Error::new(message).with_hint(hint))
        }
        _ => Ok(candidates[0]),
    }
}

/// The position in the file at `path`. Its game is the one that `game` names, or else the one that the file shows.
pub(crate) fn load(path: &Path, game: Option<&str>, moves: Option<usize>) -> Result<Value> {
    let name = path.display().to_string();
    match bytes_at(path) {
        Ok(bytes) if (bytes.len() as u64) < MAX_FILE_BYTES => {
            from_bytes(&name, &bytes, game, moves)
        }
        Ok(_) => fail!("cannot read {name}: it is larger than 128 MiB"),
        Err(error) => fail!("cannot read {name}: {error}"),
    }
}

/// A pipe may stall, so another thread reads while this one keeps to the budget.
fn bytes_at(path: &Path) -> io::Result<Vec<u8>> {
    let (path, (sender, receiver)) = (path.to_owned(), mpsc::channel());
    std::thread::Builder::new().spawn(move || {
        let mut bytes = Vec::new();
        let read = std::fs::File::open(path)
            .and_then(|file| file.take(MAX_FILE_BYTES).read_to_end(&mut bytes));
        let _ = sender.send(read.map(|_| bytes));
    })?;
    loop {
        if let Ok(bytes) = receiver.recv_timeout(Duration::from_millis(20)) {
            return bytes;
        }
        hanner::budget::spend(usize::MAX);
    }
}

/// The position in a file that is at hand. For SGF, `moves` says how many moves to make.
pub fn from_bytes(
    name: &str,
    bytes: &[u8],
    game: Option<&str>,
    moves: Option<usize>,
) -> Result<Value> {
    let file = File::new(name, &sgf::charset(bytes).decode(bytes).0);
    let game = match game.map(named_in).as_deref() {
        None => None,
        Some(&[game]) if !WITHOUT_FILES.contains(&game) => Some(game),
        Some(_) => {
            let names: Vec<&str> = GAMES.iter().map(|game| game.0).collect();
            let message = format!(
                "`{}` is no game that a file can hold: choose {}",
                game.unwrap_or_default(),
                names.join(", ")
            );
            return Err(Error::new(message).in_argument(1));
        }
    };
    match (sgf::start(file.text()), game) {
        (Some(start), None | Some("go")) => sgf::read(&file, start, moves).map(Value::from),
        (Some(_), Some(game)) => fail!("{name} is SGF, which holds Go and not {game}"),
        (None, _) if moves.is_some() || name.to_lowercase().ends_with(".sgf") => {
            fail!("{name} is not SGF: it has no `(;`")
        }
        (None, _) => {
            let name = game.map_or_else(|| game_of(&file), Ok)?;
            GAMES.iter().find(|game| game.0 == name).expect("the names are from the table").1(&file)
        }
    }
}
