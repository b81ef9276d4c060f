//! The one rule by which every reader tells a title from data: a line on top is a title only if it
//! has words and cannot be taken for data. Every other line is the reader's to account for.

use super::file::{File, offset, uncommented};
use super::names::TITLE_LENGTH;
use crate::Result;

/// The lines on top of a file, and the text below them.
pub(crate) struct Title<'a> {
    pub(crate) lines: Vec<&'a str>,
    pub(crate) body: &'a str,
}

/// Letters that people use for pieces in one game or another, so that they prove no title.
const COLOURS: &str = "bwgr";

pub(crate) fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(|c: char| c.is_whitespace() || ",;:|\"()[]".contains(c))
        .filter(|word| !word.is_empty())
}

/// An underline, or the rule under the header of a Markdown table.
pub(super) fn is_rule(line: &str) -> bool {
    (line.contains("===") || line.contains("---"))
        && words(line).all(|word| word.chars().all(|c| c == '-' || c == '='))
}

/// Whether a word is a number, perhaps mistyped, with a unit, or one that a program failed to write.
fn is_numeric(word: &str) -> bool {
    word.chars().find(|c| c.is_alphanumeric()).is_some_and(|c| c.is_numeric())
        || word.len() > 1 && word.starts_with('#')
        || ["nan", "n/a", "na", "inf", "null"].iter().any(|name| word.eq_ignore_ascii_case(name))
}

/// Whether neighbouring words hold two or more of what `weight` counts.
pub(crate) fn has_run(line: &str, weight: impl Fn(&str) -> usize) -> bool {
    let mut run = 0;
    words(line).map(weight).any(|weight| {
        run = if weight == 0 { 0 } else { run + weight };
        run >= 2
    })
}

/// Whether a word has two letters that are none of `own`, or is in a script with a sign for a word.
fn is_prose(word: &str, own: &str) -> bool {
    let is_own = |c: &char| own.contains(*c) || own.contains(c.to_ascii_uppercase());
    let mut strange =
        word.chars().flat_map(char::to_lowercase).filter(|c| c.is_alphabetic() && !is_own(c));
    strange.next().is_some_and(|first| first >= '\u{3000}' || strange.any(|other| other != first))
}

pub(crate) fn says_something(file: &File, line: &str, own: &str) -> bool {
    size_in(line).is_some()
        || !file.games_named_in(line).is_empty()
        || words(line).any(|word| is_prose(word, own))
}

fn is_comment(line: &str) -> bool {
    uncommented(line).trim().is_empty()
}

fn is_title_of_numbers(line: &str) -> bool {
    // Markdown's rule may be too short to be one anywhere else.
    if line.contains('|') && words(line).all(|word| word.trim_matches('-').is_empty()) {
        return true;
    }
    let line = uncommented(line);
    let mut cells = line.split([',', ';', '\t', '|', ':']);
    let has_data = cells.any(|cell| words(cell).next().is_some_and(is_numeric))
        || has_run(line, |word| is_numeric(word).into());
    // These letters are typed for 1 and 0.
    let letters = line.chars().filter(|c| c.is_alphabetic() && !"lIoO".contains(*c));
    !has_data && letters.count() >= 2
}

/// `width` is the number of marks in the file's last line.
fn is_title_of_board(file: &File, line: &str, letters: &str, width: usize) -> bool {
    // Dashes as wide as the board could be a row of empty squares.
    if is_rule(line) {
        return line.contains('=') || marks(line) != width;
    }
    let is_name_of = |(word, column): (&str, char)| word.eq_ignore_ascii_case(&column.to_string());
    if words(line).count() > 1 && words(line).zip('a'..='z').all(is_name_of) {
        return true;
    }
    let is_square = |c: char| letters.chars().any(|own| own.eq_ignore_ascii_case(&c));
    if has_run(line, |word| if word.chars().all(is_square) { word.len() } else { 0 }) {
        return false;
    }
    // One word as wide as the board is a row in other letters, unless it is written as a name.
    let word = line.trim();
    let is_name =
        word.starts_with(char::is_uppercase) && word.chars().skip(1).all(char::is_lowercase);
    let fits = word.is_ascii() && word.len() == width && words(line).count() == 1 && !is_name;
    !file.games_named_in(line).is_empty()
        || !fits && says_something(file, line, &format!("{letters}{COLOURS}"))
}

fn marks(line: &str) -> usize {
    words(line).map(|word| word.chars().count()).sum()
}

impl<'a> Title<'a> {
    pub(super) fn of_numbers(file: &'a File) -> Title<'a> {
        Title::with_comments(file, is_title_of_numbers)
    }

    pub(super) fn of_board(file: &'a File, letters: &str) -> Title<'a> {
        let width = file.text().lines().rev().map(marks).find(|&count| count > 0).unwrap_or(0);
        Title::of(file, |line| is_title_of_board(file, line, letters, width))
    }

    /// The lines on top that pass the test, or that are comments or rules.
    pub(crate) fn with_comments(file: &'a File, is_title: impl Fn(&str) -> bool) -> Title<'a> {
        Title::of(file, |line| is_rule(line) || is_comment(line) || is_title(line))
    }

    fn of(file: &'a File, is_title: impl Fn(&str) -> bool) -> Title<'a> {
        let text = file.text();
        let mut title = Title { lines: Vec::new(), body: text };
        for line in text.lines().filter(|line| words(line).next().is_some()) {
            hanner::budget::spend(line.len() / 16 + 1);
            if !is_title(line) {
                break;
            }
            title.lines.push(line);
            title.body = &text[offset(text, line) + line.len()..];
        }
        title
    }

    /// The rows and columns that the title gives, with the line that gives them.
    pub(crate) fn size(&self, file: &File) -> Result<Option<(Size, &'a str)>> {
        let mut sizes = self.lines.iter().filter_map(|&line| Some((size_in(line)?, line)));
        let first = sizes.next();
        match sizes.find(|other| Some(other.0) != first.map(|first| first.0)) {
            Some((_, line)) => Err(file.error(line, "the title gives two different sizes")),
            None => Ok(first),
        }
    }
}

/// Rows and columns.
pub(crate) type Size = (usize, usize);

/// A size such as `3x4`, `3 × 4` or `3 by 4`.
pub(crate) fn size_in(line: &str) -> Option<Size> {
    let letters: Vec<char> =
        line.chars().take(TITLE_LENGTH).map(|c| c.to_ascii_lowercase()).collect();
    let runs = letters.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let runs: Vec<String> = runs.map(String::from_iter).collect();
    runs.windows(3).find_map(|run| {
        let size = (run[0].parse().ok()?, run[2].parse().ok()?);
        (["x", "×", "*", "by", "-by-"].contains(&run[1].trim()) && size.0 > 0 && size.1 > 0)
            .then_some(size)
    })
}
