//! Dots and Boxes from a file: a drawing or a game record.

use crate::load::file::{File, uncommented};
use crate::load::title::{Title, has_run, says_something, size_in, words};
use crate::{Error, Result, Value};
use hanner::Player;
use hanner::games::boxes::{Board, Boxes, DASHES, DOTS, Record};

pub(super) fn is_in(file: &File) -> bool {
    // A board of stones may have rows such as `o . o`, but not with an `x` in reach.
    let is_stones =
        |line: &str| line.contains(['x', 'X']) && line.chars().all(|c| "xXoO.# \t".contains(c));
    let lines = || file.text().lines();
    lines().any(Board::is_top_row) && !lines().any(is_stones) || Record::is_in(file.text())
}

/// Whether a word is a move such as `a1b1`, perhaps mistyped.
fn is_like_move(word: &str) -> bool {
    let shape = |digits: &str| -> String {
        let marks = word.chars().filter(|c| c.is_alphanumeric()).take(8);
        marks.map(|c| if c.is_ascii_digit() || digits.contains(c) { '1' } else { 'a' }).collect()
    };
    size_in(word).is_none()
        && (strsim::levenshtein(&shape(""), "a1a1") <= 1 || shape("lI") == "a1a1")
}

pub(super) fn title(file: &File) -> Title<'_> {
    let is_drawn = |c: char| c == '.' || DOTS.contains(c) || DASHES.contains(c);
    let dots = |word: &str| {
        if word.chars().all(is_drawn) { word.matches(|c| DOTS.contains(c)).count() } else { 0 }
    };
    Title::with_comments(file, |line| {
        !has_run(line, dots) && !words(line).any(is_like_move) && says_something(file, line, "o")
    })
}

pub(super) fn read(file: &File) -> Result<Value> {
    let title = title(file);
    let lines: Vec<&str> = title.body.lines().map(uncommented).collect();
    let text = lines.join("\n");
    if Record::is_in(&text) || text.trim().is_empty() {
        let record = Record::parse(&format!("{}\n{text}", heading(file, &title)?));
        return record.map(Value::from).map_err(|error| locate(file, &lines, 1, error));
    }
    let board = Board::parse(&text).map_err(|error| locate(file, &lines, 0, error))?;
    let names_a_side = |line: &&&str| {
        let text = line.to_lowercase();
        ["left:", "right:", "is left", "is right", "left is", "right is", "left =", "right ="]
            .iter()
            .any(|words| text.contains(words))
    };
    if let Some(line) = title.lines.iter().find(names_a_side)
        && Player::BOTH.map(|p| board.initial(p)) != ['L', 'R']
    {
        return Err(file.error(
            line,
            "a title cannot give the initials their sides; mark the boxes `L` and `R`",
        ));
    }
    let (rows, columns) = board.size();
    // The drawing shows whether the title counts boxes or dots.
    let sizes = [0, 1].map(|more| [(rows + more, columns + more), (columns + more, rows + more)]);
    match title.size(file)? {
        Some((size, line)) if !sizes.as_flattened().contains(&size) => Err(file.error(
            line,
            format!("the title gives another size than the drawing's, {rows} by {columns} boxes"),
        )),
        _ => Ok(Boxes::from(board).into()),
    }
}

/// What the title says about the game, in the words of a record.
fn heading(file: &File, title: &Title) -> Result<String> {
    const FIRST: &[&str] =
        &["starts", "begins", "opens", "first", "started", "began", "opened", "start"];
    let (mut heading, size) = (Vec::new(), title.size(file)?);
    for &line in &title.lines {
        let text = line
            .to_lowercase()
            .replace("dots and boxes", "")
            .replace("dots & boxes", "")
            .replace("dots-and-boxes", "");
        let words: Vec<&str> = words(&text).map(|word| word.trim_end_matches(['.', '!'])).collect();
        let has = |wanted: &[&str]| words.iter().any(|word| wanted.contains(word));
        if let Some(((rows, columns), _)) = size.filter(|size| size.1 == line) {
            let dots = usize::from(has(&["dots", "dot", "points"]));
            heading.push(format!("{}x{}", rows - dots, columns - dots));
        } else if size.is_none() && has(&["size", "rows", "columns"]) {
            return Err(file.error(line, "give the size in boxes, such as `3x3`"));
        }
        heading.extend(
            words
                .iter()
                .filter(|word| ["swedish", "icelandic"].contains(word))
                .map(|word| word.to_string()),
        );
        // `Right moves first` is read. Any other line on the order of play is not guessed at.
        let player = words.iter().position(|word| ["left", "l", "right", "r", "b"].contains(word));
        if has(&FIRST[..3]) || player.is_some() && (has(FIRST) || has(&["second", "move", "play"]))
        {
            let unclear = || {
                file.error(line, "cannot tell who starts; write `Left starts` or `Right starts`")
            };
            let player = player.ok_or_else(unclear)?;
            let verb = words[player + 1..]
                .iter()
                .find(|word| !["moves", "plays", "goes", "to"].contains(word));
            if !verb.is_some_and(|verb| FIRST.contains(verb)) {
                return Err(unclear());
            }
            heading.push(
                if words[player].starts_with('l') { "Left starts" } else { "Right starts" }.into(),
            );
        }
    }
    Ok(heading.join(" "))
}

/// Points an error at its place. The text that was read had `added` more lines on top.
fn locate(file: &File, lines: &[&str], added: usize, error: hanner::Error) -> Error {
    let hanner::Error::Board { row, column, problem } = &error else { return error.into() };
    let Some(line) = row.checked_sub(1 + added).and_then(|row| lines.get(row)) else {
        return file.error(&file.text()[..0], problem);
    };
    let (start, letter) = line.char_indices().take(*column).last().unwrap_or((0, '\0'));
    file.error(line.get(start..start + letter.len_utf8()).unwrap_or(line), problem)
}
