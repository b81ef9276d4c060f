//! The text of a rule, such as `x(o.)*o. -> .(..)*.x`.

use crate::error::abridged;
use std::ops::Range;

/// A fault in a rule.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("in the rule {:?}, column {}: {problem}", abridged(rule.clone()), rule[..span.start].chars().count() + 1)]
pub struct Fault {
    /// The whole rule.
    pub rule: String,
    /// The bytes of it that are wrong.
    pub span: Range<usize>,
    /// What is wrong there.
    pub problem: String,
}

/// The letters that a cell may hold before a move.
#[derive(Clone, Debug)]
pub(super) struct Class {
    pub(super) letters: Vec<char>,
    /// Whether it is all letters but those.
    pub(super) is_inverted: bool,
}

/// A cell, and the letter that a move writes there, if any.
pub(super) type Cell = (Class, Option<char>);

/// A rule as it was written.
#[derive(Clone, Debug)]
pub(super) struct Written {
    pub(super) rows: Vec<Vec<Cell>>,
    /// The cells of the only row that repeat.
    pub(super) group: Option<Range<usize>>,
}

const MAX_LENGTH: usize = 4096;

/// One side of the arrow.
#[derive(Default)]
struct Side {
    rows: Vec<Vec<Class>>,
    /// The text of each row.
    spans: Vec<Range<usize>>,
    /// Its cells, and its text.
    group: Option<(Range<usize>, Range<usize>)>,
}

struct Reader<'a> {
    rule: &'a str,
    letters: std::iter::Peekable<std::vec::IntoIter<(usize, char)>>,
}

fn fault<T>(rule: &str, span: Range<usize>, problem: impl Into<String>) -> Result<T, Fault> {
    Err(Fault { rule: rule.into(), span, problem: problem.into() })
}

fn is_letter(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || matches!(letter, '.' | '#')
}

pub(super) fn read(rule: &str) -> Result<Written, Fault> {
    if rule.len() > MAX_LENGTH {
        return fault(
            rule,
            0..rule.len(),
            format!("too large: a rule may have {MAX_LENGTH} bytes"),
        );
    }
    let Some((arrow, text)) = rule.match_indices("->").chain(rule.match_indices('→')).next()
    else {
        return fault(rule, 0..rule.len(), "a rule needs an arrow, as `xo -> .x` has");
    };
    let before = side(rule, 0..arrow, true)?;
    let after = side(rule, arrow + text.len()..rule.len(), false)?;
    check_shapes(rule, &before, &after)?;
    let row = |(before, after): (Vec<Class>, Vec<Class>)| {
        before.into_iter().zip(after.iter().map(|class| class.letters.first().copied())).collect()
    };
    let rows = before.rows.into_iter().zip(after.rows).map(row).collect();
    Ok(Written { rows, group: before.group.map(|(cells, _)| cells) })
}

fn check_shapes(rule: &str, before: &Side, after: &Side) -> Result<(), Fault> {
    let whole = after.spans[0].start..after.spans[after.spans.len() - 1].end;
    let differ = |span, what: &str, own: usize, other: usize| {
        let plural = if own == 1 { "" } else { "s" };
        fault(
            rule,
            span,
            format!("this has {own} {what}{plural}, but before the arrow there are {other}"),
        )
    };
    if before.rows.len() != after.rows.len() {
        return differ(whole, "row", after.rows.len(), before.rows.len());
    }
    match (&before.group, &after.group) {
        (Some((_, span)), None) | (None, Some((_, span))) => {
            return fault(rule, span.clone(), "the other side of the arrow needs a group too");
        }
        (Some((other, _)), Some((own, span))) if own.len() != other.len() => {
            return differ(span.clone(), "cell", own.len(), other.len());
        }
        (Some((other, _)), Some((own, span))) if own != other => {
            return fault(
                rule,
                span.clone(),
                "the group must start at the same cell on both sides",
            );
        }
        _ => {}
    }
    if before.rows[0].len() != after.rows[0].len() {
        return differ(after.spans[0].clone(), "cell", after.rows[0].len(), before.rows[0].len());
    }
    Ok(())
}

fn side(rule: &str, span: Range<usize>, is_before: bool) -> Result<Side, Fault> {
    let letters = rule[span.clone()].char_indices().map(|(at, letter)| (span.start + at, letter));
    let letters: Vec<_> = letters.filter(|(_, letter)| !letter.is_whitespace()).collect();
    let (mut reader, mut side) =
        (Reader { rule, letters: letters.into_iter().peekable() }, Side::default());
    loop {
        let start = reader.letters.peek().map_or(span.end, |first| first.0);
        let (row, end) = reader.row(&mut side, start, is_before)?;
        if row.is_empty() {
            return fault(rule, start..start, "a cell is missing here");
        }
        if let Some(first) = side.rows.first().filter(|first| first.len() != row.len()) {
            let problem = format!(
                "the rows must be equally long: this has {}, and the first {}",
                row.len(),
                first.len()
            );
            return fault(rule, start..end, problem);
        }
        side.rows.push(row);
        side.spans.push(start..end);
        if reader.letters.next().is_none() {
            break;
        }
    }
    match &side.group {
        Some((_, span)) if side.rows.len() > 1 => {
            fault(rule, span.clone(), "only a rule of one row may have a group")
        }
        _ => Ok(side),
    }
}

impl Reader<'_> {
    /// The cells up to a `/` or the end, and where their text ends.
    fn row(
        &mut self,
        side: &mut Side,
        start: usize,
        is_before: bool,
    ) -> Result<(Vec<Class>, usize), Fault> {
        let (mut row, mut end, mut open) = (Vec::new(), start, None);
        while let Some((at, letter)) = self.letters.next_if(|next| !matches!(next.1, '/' | '|')) {
            end = at + letter.len_utf8();
            let refuse = |problem: &str| fault(self.rule, at..at + letter.len_utf8(), problem);
            match letter {
                _ if is_letter(letter) => {
                    row.push(Class { letters: vec![letter], is_inverted: false })
                }
                '?' => row.push(Class { letters: Vec::new(), is_inverted: true }),
                '[' if !is_before => {
                    return refuse("after the arrow a cell is one letter, or `?` for unchanged");
                }
                '[' => {
                    let class;
                    (class, end) = self.class(at)?;
                    row.push(class);
                }
                '(' if open.is_some() || side.group.is_some() => {
                    return refuse("a side may have only one group");
                }
                '(' => open = Some((row.len(), at)),
                ')' => {
                    let Some((first, opener)) = open.take() else {
                        return refuse("this closes no group");
                    };
                    let Some((star, _)) = self.letters.next_if(|next| next.1 == '*') else {
                        return refuse("a group needs a `*` after it");
                    };
                    end = star + 1;
                    if first == row.len() {
                        return fault(self.rule, opener..end, "this group is empty");
                    }
                    side.group = Some((first..row.len(), opener..end));
                }
                '*' => return refuse("only a group repeats, as in `(.)*`"),
                '-' | '→' if !is_before => {
                    return refuse("a rule has one arrow; several rules go in a list");
                }
                ',' | ';' => {
                    return refuse("several rules go in a list, each as a text of its own");
                }
                _ => {
                    return refuse(&format!(
                        "`{}` is no cell; write a letter, `.`, `#` or `?`",
                        letter.escape_debug()
                    ));
                }
            }
        }
        match open {
            Some((_, opener)) => {
                fault(self.rule, opener..opener + 1, "this group is not closed in its row")
            }
            None => Ok((row, end)),
        }
    }

    /// The class whose `[` is at `opener`, and where its text ends.
    fn class(&mut self, opener: usize) -> Result<(Class, usize), Fault> {
        let is_inverted = self.letters.next_if(|next| next.1 == '^').is_some();
        let mut letters = Vec::new();
        while let Some((_, letter)) = self.letters.next_if(|next| is_letter(next.1)) {
            letters.push(letter);
        }
        match self.letters.next() {
            Some((at, ']')) if letters.is_empty() => {
                fault(self.rule, opener..at + 1, "this class is empty")
            }
            Some((at, ']')) => Ok((Class { letters, is_inverted }, at + 1)),
            Some((at, letter)) => fault(
                self.rule,
                at..at + letter.len_utf8(),
                "a class holds letters, `.` and `#`, and ends with `]`",
            ),
            None => fault(self.rule, opener..opener + 1, "this class is never closed"),
        }
    }
}
