//! Dots and Boxes from a file: a drawing or a game record.

use super::file::{File, uncommented};
use super::title::{Data, Title, words};
use crate::{Error, Result, Value};
use hanner::Player;
use hanner::rules::boxes::{Board, Boxes, Record};

pub(super) fn is_in(file: &File) -> bool {
    // A board of stones may have rows such as `o . o`, but not with an `x` in reach.
    let is_stones =
        |line: &str| line.contains(['x', 'X']) && line.chars().all(|c| "xXoO.# \t".contains(c));
    let lines = || file.text().lines();
    lines().any(Board::is_top_row) && !lines().any(is_stones) || Record::is_in(file.text())
}

pub(super) fn read(file: &File) -> Result<Value> {
    let title = Title::of(file, Data::Boxes);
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
            let mut after = words.iter().skip(player.map_or(words.len(), |i| i + 1));
            let verb = after.find(|word| !["moves", "plays", "goes", "to"].contains(word));
            match player.filter(|_| verb.is_some_and(|verb| FIRST.contains(verb))) {
                Some(i) if words[i].starts_with('l') => heading.push("Left starts".into()),
                Some(_) => heading.push("Right starts".into()),
                None => {
                    return Err(file.error(
                        line,
                        "cannot tell who starts; write `Left starts` or `Right starts`",
                    ));
                }
            }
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
