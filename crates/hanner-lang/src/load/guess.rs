//! Which game a file holds, where the user has not said.

use super::file::{File, uncommented};
use super::reader::{Data, Reader};
use super::title::words;
use crate::{Error, Result};
use std::collections::BTreeSet;
use std::path::Path;
use std::ptr;

/// Words with which a title changes the rules of any game.
const OTHER_RULES: &[&str] = &["misère", "misere", "torus", "toroidal", "cylind"];

/// The letters other than those of an empty and a blocked cell, whatever their case.
fn pieces(letters: &str) -> BTreeSet<char> {
    letters.chars().filter(|c| c.is_alphabetic()).map(|c| c.to_ascii_lowercase()).collect()
}

/// The games of which `board` could be one, and whether the first is so for certain.
fn games_of_board<'a>(board: &str, readers: &[&'a Reader]) -> (Vec<&'a Reader>, bool) {
    let alphabets = || readers.iter().filter_map(|reader| reader.letters());
    let found = pieces(board);
    let fits = |letters: &&str| {
        let has_cells = letters.contains('.') || !board.contains(['.', '#']);
        has_cells && !pieces(letters).is_disjoint(&found)
    };
    let own = alphabets().find(fits).map(pieces).unwrap_or_default();
    let mut games = readers.to_vec();
    games.retain(|reader| reader.letters().map(pieces).as_ref() == Some(&own));
    // Pieces in both cases are those of a game that tells the cases apart.
    let has_both_cases = |text: &str| {
        own.iter().any(|&c| text.contains(c))
            && own.iter().any(|c| text.contains(c.to_ascii_uppercase()))
    };
    let cased = games.iter().position(|reader| reader.letters().is_some_and(has_both_cases));
    if let Some(cased) = cased
        && has_both_cases(board)
    {
        games[..=cased].rotate_right(1);
        return (games, true);
    }
    (games, false)
}

/// The games that the file's letters allow, the likeliest first, and whether that one is certain.
fn suggested_by<'a>(file: &File, readers: &[&'a Reader]) -> (Vec<&'a Reader>, bool) {
    let is_own = |reader: &&&Reader| matches!(reader.data, Data::Own { is_in, .. } if is_in(file));
    if let Some(reader) = readers.iter().find(is_own) {
        return (vec![reader], true);
    }
    let last = file.text().lines().map(uncommented).rfind(|line| words(line).next().is_some());
    if last.is_some_and(|line| line.contains(|c: char| c.is_ascii_digit()) && !line.contains(".."))
    {
        let mut games = readers.to_vec();
        games.retain(|reader| matches!(reader.data, Data::Numbers(_)));
        games.sort_by_key(|reader| !reader.is_usual);
        return (games, false);
    }
    let letters: String = readers.iter().filter_map(|reader| reader.letters()).collect();
    let is_letter = |c: char| c == '/' || letters.chars().any(|own| own.eq_ignore_ascii_case(&c));
    let is_row = |line: &&str| words(line).flat_map(str::chars).all(is_letter);
    games_of_board(&file.text().lines().filter(is_row).chain(last).collect::<String>(), readers)
}

/// The game that the title names. `likeliest` tells the title from the data.
fn titled<'a>(
    file: &File,
    readers: &[&'a Reader],
    likeliest: &Reader,
) -> Result<Option<&'a Reader>> {
    let variants = readers.iter().flat_map(|reader| reader.name.variants);
    let other_rules: Vec<&str> = OTHER_RULES.iter().chain(variants).copied().collect();
    let mut titled: Option<&Reader> = None;
    for line in likeliest.title(file).lines {
        let named: Vec<&Reader> =
            file.games_named_in(line).into_iter().map(|i| readers[i]).collect();
        let text = line.to_lowercase();
        if let Some(word) = other_rules.iter().find(|word| text.contains(*word)) {
            let problem = format!(
                "`{word}` may mean other rules than a file can give; to load the bare position, name its game as in `load(path, \"{}\")`",
                named.first().unwrap_or(&likeliest).name.word
            );
            return Err(file.error(line, problem));
        }
        for reader in named {
            let name = reader.name.word;
            if !reader.has_files() {
                return Err(
                    file.error(line, format!("a file cannot hold this game; call `{name}(...)`"))
                );
            }
            if let Some(other) = titled.replace(reader).map(|other| other.name.word)
                && other != name
            {
                let problem = format!(
                    "the title names both {other} and {name}; write `load(path, \"{other}\")` to choose"
                );
                return Err(file.error(line, problem));
            }
        }
    }
    Ok(titled)
}

/// The game that the title names. Failing that, the one that the letters show, with the help of the file's name.
pub(super) fn game_of<'a>(file: &File, readers: &[&'a Reader]) -> Result<&'a Reader> {
    let (candidates, is_certain) = suggested_by(file, readers);
    let likeliest = *candidates.first().ok_or_else(|| file.no_position())?;
    if let Some(reader) = titled(file, readers, likeliest)? {
        return Ok(reader);
    }
    let is_among = |games: &[&Reader], one: &Reader| games.iter().any(|game| ptr::eq(*game, one));
    let mut hinted = named_by_path(file, readers);
    let is_bare = likeliest.letters().is_some_and(|letters| pieces(letters).is_empty());
    if is_bare && !hinted.iter().any(|game| is_among(&candidates, game)) {
        // A board on which nobody has played yet has no letters to show its game.
        hinted.retain(|game| game.letters().is_some_and(|letters| letters.contains('.')));
    } else {
        hinted.retain(|game| is_among(&candidates, game));
    }
    if let [only] = hinted[..] {
        return Ok(only);
    }
    if !hinted.is_empty() && !is_among(&hinted, likeliest) {
        return Err(doubt(file, &hinted));
    }
    if is_certain || likeliest.is_usual || candidates.len() == 1 {
        return Ok(likeliest);
    }
    Err(doubt(file, &candidates))
}

/// A game that has the pieces of `reader`'s, and that the file's name or `title` mentions in its place.
pub(super) fn rival<'a>(
    file: &File,
    title: &str,
    readers: &[&'a Reader],
    reader: &Reader,
) -> Option<&'a Reader> {
    let mut named = named_by_path(file, readers);
    named.extend(file.games_named_in(title).into_iter().map(|i| readers[i]));
    let own = reader.letters().map(pieces);
    named.into_iter().find(|game| !ptr::eq(*game, reader) && game.letters().map(pieces) == own)
}

fn named_by_path<'a>(file: &File, readers: &[&'a Reader]) -> Vec<&'a Reader> {
    let name = Path::new(file.name()).file_name().unwrap_or_default().to_string_lossy();
    file.games_named_in(&name).into_iter().map(|i| readers[i]).collect()
}

fn doubt(file: &File, games: &[&Reader]) -> Error {
    let names: Vec<&str> = games.iter().map(|reader| reader.name.word).collect();
    let hint =
        format!("put the game's name on the first line, or write `load(path, \"{}\")`", names[0]);
    Error::new(format!("{} could be a board of {}", file.name(), names.join(", "))).with_hint(hint)
}
