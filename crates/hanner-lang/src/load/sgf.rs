//! The main line of an SGF file, with the place of each property.

use super::file::File;
use crate::Result;
use encoding_rs::{Encoding, UTF_8};
use hanner::budget;

const MAX_NODES: usize = 100_000;

pub(crate) struct Property<'a> {
    /// Its capital letters. Older files spell a name out, as in `SiZe`.
    pub(crate) name: String,
    pub(crate) values: Vec<&'a str>,
    /// Its whole text.
    pub(crate) place: &'a str,
}

pub(crate) type Node<'a> = Vec<Property<'a>>;

#[derive(Default)]
pub(crate) struct MainLine<'a> {
    pub(crate) nodes: Vec<Node<'a>>,
    /// The first node in whose place a variation could be played.
    pub(crate) first_fork: Option<usize>,
}

/// The name of the property that `text` starts with.
fn name_at(text: &str) -> Option<&str> {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_alphabetic());
    let name = &text[..text.len() - rest.len()];
    (!name.is_empty() && rest.trim_start().starts_with('[')).then_some(name)
}

/// Where the first game starts. Some programs leave out the semicolon of its root.
pub(crate) fn start(text: &str) -> Option<usize> {
    text.match_indices('(').map(|(i, _)| i).find(|i| {
        let rest = text[i + 1..].trim_start();
        rest.starts_with(';') || rest.starts_with(char::is_uppercase) && name_at(rest).is_some()
    })
}

/// Whether a value has swallowed the property after it. Its own bracket is then lost: to a
/// backslash, or to a letter in an encoding that the file does not declare.
fn runs_on(value: &str) -> bool {
    let Some((before, _)) = value.rsplit_once('[').filter(|(_, after)| !after.contains(']')) else {
        return false;
    };
    let unnamed = before.trim_end_matches(|c: char| c.is_ascii_uppercase());
    let text = unnamed.trim_end_matches(|c: char| c.is_ascii_whitespace() || ";()".contains(c));
    unnamed.len() < before.len() && text.ends_with(|c: char| c == ']' || !c.is_ascii())
}

/// The property at the start of `text`.
fn property<'a>(file: &File, text: &'a str) -> Result<Property<'a>> {
    let Some(written) = name_at(text) else {
        let mark = &text[..text.ceil_char_boundary(1)];
        return Err(file.error(mark, "expected a property such as `B[aa]`; if a comment ends here, declare its encoding with `CA`"));
    };
    let name = written.replace(|c: char| c.is_ascii_lowercase(), "");
    if name.is_empty() {
        return Err(file.error(written, "the name of a property is written in capitals"));
    }
    let (mut rest, mut values) = (&text[written.len()..], Vec::new());
    while let Some(open) = rest.trim_start().strip_prefix('[') {
        budget::tick();
        let mut is_escaped = false;
        let closes = |c: char| {
            let closes = c == ']' && !is_escaped;
            is_escaped = c == '\\' && !is_escaped;
            closes
        };
        let Some((value, after)) = open.split_once(closes) else {
            return Err(file.error(written, "this property has no closing bracket"));
        };
        if runs_on(value) {
            let problem = "this text runs on into the next property; declare the file's true encoding with `CA`, or take out the backslash at its end";
            return Err(file.error(value, problem));
        }
        values.push(value.trim());
        rest = after;
    }
    Ok(Property { name, values, place: &text[..text.len() - rest.len()] })
}

/// Reads the game at `start`. Text around it is skipped, unless it looks like more SGF.
pub(crate) fn main_line(file: &File, start: usize) -> Result<MainLine<'_>> {
    let (before, mut rest) = file.text().split_at(start);
    let mut line = MainLine::default();
    // For each open bracket of the main line, the node that it starts.
    let (mut forks, mut depth, mut is_main) = (Vec::new(), 0, true);
    loop {
        budget::tick();
        rest = rest.trim_start();
        let mut length = 1;
        match rest.chars().next() {
            None => return Err(file.error(rest, "the file ends before the game's last `)`")),
            Some('(') if is_main => {
                forks.push(line.nodes.len());
                depth += 1;
            }
            Some('(') => {
                if depth + 1 == forks.len() {
                    line.first_fork = forks.last().copied();
                }
                depth += 1;
            }
            Some(')') => {
                forks.truncate(depth);
                (depth, is_main) = (depth - 1, false);
            }
            Some(';') if line.nodes.len() == MAX_NODES => {
                return Err(file.error(
                    &rest[..1],
                    format!("too large: a game may have at most {MAX_NODES} nodes"),
                ));
            }
            Some(';') if is_main => line.nodes.push(Node::new()),
            Some(';') => {}
            Some(_) => {
                let property = property(file, rest)?;
                length = property.place.len();
                if is_main {
                    if forks.last() == Some(&line.nodes.len()) {
                        line.nodes.push(Node::new());
                    }
                    line.nodes.last_mut().expect("a node is open").push(property);
                }
            }
        }
        rest = &rest[length..];
        if depth == 0 {
            break;
        }
    }
    if let Some(second) = self::start(rest) {
        return Err(file.error(
            &rest[second..=second],
            "another game starts here; save the one to study in a file of its own",
        ));
    }
    for outside in [before, rest] {
        let is_named =
            |(i, _): &(usize, &str)| outside[..*i].ends_with(|c: char| c.is_ascii_uppercase());
        if let Some((_, bracket)) = outside.match_indices('[').find(is_named) {
            return Err(file.error(bracket, "this property is outside the game's brackets"));
        }
    }
    Ok(line)
}

/// The encoding that the `CA` property names. In some, a letter's second byte can look like a bracket.
pub(crate) fn charset(bytes: &[u8]) -> &'static Encoding {
    let start =
        bytes.windows(4).position(|word| !word[0].is_ascii_uppercase() && &word[1..] == b"CA[");
    let label = start.and_then(|start| bytes[start + 4..].split(|&byte| byte == b']').next());
    let label = String::from_utf8_lossy(label.unwrap_or_default()).to_lowercase();
    let encoding = match label.strip_prefix("cp").and_then(|page| page.parse().ok()) {
        Some(page) => codepage::to_encoding_no_replacement(page),
        None => Encoding::for_label_no_replacement(label.as_bytes()),
    };
    encoding.map_or(UTF_8, Encoding::output_encoding)
}
